"""Answers are judged by what they do, and told only what is true of them."""

import re
import sys

import pytest
from ipywidgets import Widget

from tictactoe_widget import exercises, learning_curve
from tictactoe_widget.exercises.course import EXERCISES
from tictactoe_widget.exercises.lesson_9_build_the_board.checks import columns_in

pytestmark = pytest.mark.usefixtures("whole_diagnosis")

CURVES = sys.modules[learning_curve.__module__]
RESULT = """print("It's a draw." if result == "draw" else f"{result} wins!")"""
STORE = """    memory[board] = max(values) if board.turn == "X" else min(values)
    return memory[board]"""
BEST = """    best = max(values) if board.turn == "X" else min(values)\n"""
LOG = """print(f"{game.board.turn} takes {square}.")"""
OVER = "return final_value(board)"
TRY = """try:
                    decision = explain(clasic, game.board)
                    move(decision.square)
                except Exception as error:
                    print("Oops:", error)
                if False:"""


def ending(words):
    return "play_game", RESULT, words


def unless_drawn(words):
    return ending(f'print("Draw" if result == "draw" else {words})')


@pytest.fixture
def result_of(lesson):
    return lambda name, *edits: lesson(int(EXERCISES[name].lesson.split("-")[0]), name, *edits)


# An edit of a solution, what it must be told, and a pattern that it must not.
WRONG = {
    "plays the first offer": (
        ("make_game", "move(decision.square)", "move(decision.squares[0])"),
        "reason is for a move at",
        "Call it once",
    ),
    "logs a second decision": (
        (
            "make_game",
            "move(decision.square)",
            "print(decision.square); game.play(explain(strategies.classic, game.board).square)"
            "; show(game.board, grid)",
        ),
        "Call it once",
        "Log each",
    ),
    "another Output": (("make_game", "with moves:", "with log:"), "not in the box", "outside any"),
    "overwrites totals": (
        ("tree_search", "totals.get(board, 0) + ", ""),
        "equally often",
        "should be those",
    ),
    "swaps the tables": (
        ("tree_search", "promising(board, visits, totals)", "promising(board, totals, visits)"),
        "In play_once",
        "its scores",
    ),
    "no f": (ending('print("{result} wins")'), "an `f` before", "named the"),
    "a zero": (("play_game", "] = turn", "] = turn.replace('O', '0')"), "a zero", "nine squares"),
    "types itself": (
        ("play_game", "x_player(board)", "read_move(board)"),
        "In play_game",
        "In read_move|Work out",
    ),
    "passes rows": (
        ("check_winner_3x3", "grid[0] + grid[1] + grid[2]", "grid"),
        "In check_winner_3x3",
        "not pass",
    ),
    "no draw": (("value", "board.is_over", "board.winner"), "it is a draw", "calls itself"),
    "one move ahead": (("value", "append(value(", "append(final_value("), "never does", "a draw"),
    "a new memory": (
        (
            "remembered_value",
            "    if board in",
            "    if len(board.free) > 3: memory = {}\n    if board in",
        ),
        "Do not assign",
        "Store each",
    ),
    "new bounds": (
        ("alpha_beta", "    for square", "    alpha, beta = -1, 1\n    for square"),
        "a cut too",
        "stop as soon|passes on",
    ),
    "backwards": (
        ("promising_first", "4, 0, 2, 6, 8, 1, 3, 5, 7", "7, 5, 3, 1, 8, 6, 2, 0, 4"),
        "backwards",
        "often best",
    ),
    "champion prints": (
        (
            "champion",
            "    squares = safe",
            "    print('Hm'); return solve(board).best\n    squares = safe",
        ),
        "Hm",
        "loses",
    ),
    "names the loser": (
        unless_drawn('f"{turn} is the winner!"'),
        'named the other side: "O is the winner!"',
        "same words",
    ),
    "in Chinese": (unless_drawn('f"获胜者是{turn}"'), "named the other side", "same words"),
    "one text for both": (unless_drawn('"We have a winner"'), "the same words", "named the"),
    "silent draw": (
        ending('result == "draw" or print(result, "wins")'),
        "did not say so",
        "other side",
    ),
    "a draw is won too": (
        ending(f'{RESULT}; result == "draw" and print("O wins!")'),
        '"O wins!", as for a win',
        "other side",
    ),
    "draw wins": (ending('print(result, "wins")'), '"draw wins", as for a win', "other side"),
    "a move's number": (
        unless_drawn('f"Won at {board.count(None)}"'),
        "no name or number",
        "named the",
    ),
    "nine boards": (
        (
            "print_board",
            "    for first",
            "    for first in 0, 3, 6: print(*board[:0])\n    for _ in range(9):\n      for first",
            "        if first",
            "        if 0 > first",
        ),
        "27 rows",
        "three marks",
    ),
    "return None": (
        ("check_winner", "    for a, b", "    return None\n    for a, b"),
        "wrong about every win.",
        "no code",
    ),
    "goes on from a move": (
        (
            "value",
            "values.append(value(board.after(square)))",
            "values.append(value(board := board.after(square)))\n        if board.is_over: break",
        ),
        "went on from that board",
        "back",
    ),
    "stores only endings": (
        (
            "remembered_value",
            OVER,
            "return memory.setdefault(board, final_value(board))",
            STORE,
            BEST + "    return best",
        ),
        "are not in `memory`",
        "same `memory`|Look there",
    ),
    "a remembered 0": (
        (
            "remembered_value",
            "if board in memory",
            "if memory.get(str(board))",
            "memory[board]",
            "memory[str(board)]",
        ),
        "not a remembered 0",
        "same `memory`",
    ),
    "stores for X": (
        (
            "remembered_value",
            STORE,
            BEST + "    if board.turn == 'X': memory[board] = best\n    return best",
        ),
        "all on O's turn",
        "same `memory`|Look there",
    ),
    "not passed on": (
        ("remembered_value", "square), memory)", "square), {})"),
        "given that same `memory`",
        "Store|Look there",
    ),
    "cuts for X": (
        ("alpha_beta", "if alpha >= beta", "if alpha >= beta and board.turn == 'X'"),
        "was on O's turn",
        "passed others",
    ),
    "cuts for O": (
        ("alpha_beta", "if alpha >= beta", "if alpha >= beta and board.turn == 'O'"),
        "was on X's turn",
        "passed others",
    ),
    "passes one bound": (
        ("alpha_beta", "square), alpha, beta)", "square), alpha)"),
        "passed others",
        "a cut too",
    ),
    "credits the mover": (
        ("tree_search", "board.opponent", "board.turn"),
        "In its games",
        "should be those",
    ),
    "credits one side": (
        ("tree_search", "board.opponent", "'O'"),
        "its scores were",
        "should be those",
    ),
    "adds nothing": (
        ("tree_search", "totals.get(board, 0) + points(winner, board.opponent)", "0"),
        "equally often",
        "should be those",
    ),
    "no winner": (("tree_search", "    return winner\n", ""), "its scores were", "should be those"),
    "scores by square": (
        ("tree_search", "visits[board.after(square)]", "visits.get(square, 0)"),
        "should be those",
        "equally",
    ),
    "minimax": (
        ("tree_search", "    visits = {}", "    return solve(board).best\n    visits = {}"),
        "no random choice",
        "loses",
    ),
    "minimax with lots": (
        (
            "tree_search",
            "    visits = {}",
            "    return random.choice(solve(board).best)\n    visits = {}",
        ),
        "too little",
        "loses",
    ),
    "one column": (
        ("make_grid", "THREE_COLUMNS", "Layout(grid_template_columns='64px, 64px, 64px')"),
        "one column",
        "no columns",
    ),
    "two columns": (
        ("make_grid", "THREE_COLUMNS", "Layout(grid_template_columns='repeat(2, 1fr)')"),
        "(2 columns)",
        "understand",
    ),
    "labels": (("make_grid", "layout=SQUARE", "description='?'"), "starts with words", "column"),
    "asks twice": (
        (
            "make_game",
            "print(decision.reason)",
            "print(explain(strategies.classic, before).reason)",
            "decision = ex",
            "before = game.board; decision = ex",
        ),
        "Call it once",
        "of its own",
    ),
    "another's reason": (
        ("make_game", "move(decision.square)", "move(game.board.free[-1])"),
        "reason is for a move at",
        "Call it once",
    ),
    "swaps the sides": (
        ("make_game", "board.turn} takes", "board.opponent} takes"),
        "wrong side",
        "reason",
    ),
    "always X": (("make_game", "{game.board.turn} takes", "X takes"), "wrong side", "reason"),
    "congratulates the loser": (
        ("make_game", "{game.board.winner} wins", "{game.board.turn} wins"),
        'the other side: "X wins!"',
        "reason",
    ),
    "always you": (("make_game", "{game.board.turn} takes", "You played"), "wrong side", "reason"),
    "swaps you and the computer": (
        ("make_game", LOG, "print('You' if game.board.turn == 'O' else 'Computer', square)"),
        "wrong side",
        "reason",
    ),
    "None wins": (("make_game", " if game.board.winner else", " if 1 else"), "None wins", "side"),
    "clears its log": (("make_game", LOG, f"moves.clear_output(); {LOG}"), "cleared", "side"),
    "empties its log": (("make_game", LOG, f"moves.clear_output(True); {LOG}"), "cleared", "side"),
    "only shows the board again": (
        (
            "read_move",
            *('print("Type a number from 0 to 8.")', "print_board(board)"),
            *('print("That square is taken.")', "print(board)"),
        ),
        "say what was wrong",
        "Keep asking",
    ),
    "catches its error": (
        ("make_game", "if not game.board.is_over:", TRY),
        "Oops: name 'clasic'",
        "outside",
    ),
    "a list": (
        ("make_game", "VBox([grid, moves, reasons])", "[grid, moves, reasons]"),
        "Put them in a box",
        "no `GridBox`",
    ),
}


@pytest.mark.sampled(every=25)
@pytest.mark.parametrize("case", WRONG)
def test_a_wrong_answer_fails_with_a_true_lead(case, result_of):
    edit, said, unsaid = WRONG[case]
    result = result_of(*edit)
    assert result.status == "wrong" and said in str(result), result
    assert not re.search(unsaid, result.advice + "".join(f.message for f in result.observations))


@pytest.mark.slow
@pytest.mark.experiments
def test_a_copied_search_that_still_calls_its_original(result_of):
    result = result_of("quickest_move", "[score(board.after", "[value(board.after")
    (finding,) = (each for each in result.findings if each.function)
    assert [(each.name, each.marked) for each in finding.listings] == [("score", (5,))]


RIGHT = {
    "neither wins": ending(
        'print("Neither X nor O wins" if result == "draw" else f"{result} wins")'
    ),
    "a tally": ending(
        f"{RESULT}; print(f\"X wins: {{int(result == 'X')}}  O wins: {{int(result == 'O')}}\")"
    ),
    "one form": ending('print("Result:", result)'),
    "both are named": unless_drawn('f"{result} beats {turn} in {9 - board.count(None)} moves"'),
    "the loser loses": unless_drawn('f"{turn} loses"'),
    "says who is next": (
        "play_game",
        "plays {square}.",
        "plays {square}, and not {'OX'[turn == 'O']}.",
    ),
    "a key": (
        "print_board",
        "    cells = []",
        "    print('0 1 2\\n3 4 5\\n6 7 8\\n')\n    cells = []",
    ),
    "cuts on entry": (
        "alpha_beta",
        "            break",
        "            break",
        OVER,
        f"{OVER}\n    if alpha >= beta: return alpha",
    ),
    "canonical memo": (
        "remembered_value",
        "    if board in",
        "    board = board.canonical\n    if board in",
    ),
    "no side is logged": ("make_game", LOG, "print('Move:', square)"),
    "you and the computer": (
        "make_game",
        LOG,
        "print('You' if game.board.turn == 'X' else 'Your opponent answers you:', square)",
    ),
    "says who is to move": (
        "make_game",
        LOG,
        "print(square, 'taken.', game.board.opponent, 'next')",
    ),
    "one reason at a time": (
        "make_game",
        "print(decision.reason)",
        "reasons.clear_output(); print(decision.reason)",
    ),
    "Portuguese": (
        "make_game",
        LOG,
        "print('O jogador' if game.board.turn == 'X' else 'O computador', square)",
    ),
    "own strategy": (
        "make_game",
        "strategies.classic",
        "lambda board: (board.free[-1], 'The last')",
    ),
    **{name: ("make_game", "classic,", f"{name},") for name in ("beginner", "expert", "perfect")},
}


@pytest.mark.sampled(every=15)
@pytest.mark.parametrize("case", RIGHT)
def test_a_right_answer_passes_in_any_wording(case, result_of):
    result = result_of(*RIGHT[case])
    assert result and not result.advice, result


def test_nine_boards_are_not_blamed_on_the_game_loop(result_of):
    assert not result_of(*WRONG["nine boards"][0])
    assert result_of("play_game").status != "wrong"


def test_a_function_that_only_returns_none_has_code(cell):
    cell("def a(board): return None\ndef b(board): pass\ndef c(board): return ...")
    assert [exercises.check_winner(cell[n]).status for n in "abc"] == [
        "wrong",
        "not yet",
        "not yet",
    ]


def test_an_error_leads_to_the_earlier_answer_that_gave_no_list(result_of, cell):
    fork = "board.after(square).winning_squares(board.turn)", "block(board.after(square))"
    assert result_of("block", "return squares", "return list(set(squares)) or None")
    told = result_of("fork", *fork).advice
    assert "Look at `block`" in told and "returns None" in told and "fork passes" in told
    assert "Look at" not in result_of("fork", *fork, "    squares = []", "    1 / 0").advice


def test_a_click_that_crashes_makes_no_more_widgets_than_its_games_need(result_of, monkeypatch):
    result_of("make_grid")
    made, open_ = [], Widget.open
    monkeypatch.setattr(Widget, "open", lambda widget: made.append(1) or open_(widget))
    assert result_of("make_game", "decision.reason", "decision.reasons").cause == "error"
    assert 0 < len(made) < 200


def test_what_a_right_answer_printed_is_shown(result_of):
    result = result_of("side", "    return", "    print('Hello')\n    return")
    assert result and "Hello" in str(result) and "Hello" in result._repr_html_()


@pytest.mark.parametrize(
    ("template", "columns"),
    [("1fr 4EM  auto", 3), ("[a] 5% repeat(2, 1fr 0)", 5), ("calc(1px * (2 + 3)) 0", 2)]
    + [(each, None) for each in ("64 64 64", "64px64px", "64 px", "1fr 1fr 1fr;", "repeat(3 1fr)")],
)
def test_columns_as_a_browser_reads_them(template, columns):
    assert columns_in(template) == columns


@pytest.mark.slow
def test_a_curve_carries_on_its_count_only_from_where_it_stopped(result_of, cell, monkeypatch):
    result_of("update")
    learner = cell("pair = new_learner()")["pair"]
    monkeypatch.setattr(CURVES, "INTERVALS", 1)
    curves = [str(learning_curve(*learner, 20)) for _ in range(3)]
    assert "After 60 games" in curves[2] and "Before the last 20" in curves[2]
    assert "edited" not in curves[2] and "learned nothing" not in curves[2]
    learner[1]()
    assert "After 20 games" in str(learning_curve(*learner, 20))


@pytest.mark.slow
def test_a_learner_with_an_old_update_is_told_to_be_made_again(result_of, cell, monkeypatch):
    monkeypatch.setattr(CURVES, "INTERVALS", 1)
    result_of("update")
    cell("""
def new_learner(update):
    values = {}
    return lambda board: scores(board, values), lambda: update(values, Board().after(4), 1)
""")
    learner = cell("def update(values, board, target): ...\npair = new_learner(update)")["pair"]
    assert "`update` has no code" in str(learning_curve(*learner, 5))
    result_of("update")
    told = str(learning_curve(*learner, 5))
    assert "makes the learner again" in told and "same table" not in told
    learner = cell("pair = new_learner(lambda values, board, target: target)")["pair"]
    assert "stored nothing new" in str(learning_curve(*learner, 5))


@pytest.mark.parametrize("blank", ["update", "learn_from_game", "explore_or_best"])
def test_a_curve_names_the_exercise_that_is_still_blank(blank, result_of, cell, monkeypatch):
    monkeypatch.setattr(CURVES, "INTERVALS", 1)
    result_of("update")
    learner = cell(f"def {blank}(*given): ...\npair = new_learner()")["pair"]
    curve = learning_curve(*learner, 5)
    assert f"`{blank}` has no code yet" in str(curve) and "has no code" in curve._repr_html_()
    assert curve.points[-1].games == (5 if blank == "learn_from_game" else 0)
