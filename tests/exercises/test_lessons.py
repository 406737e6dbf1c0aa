"""The lessons' exercises, taken from the notebooks themselves. nbval checks their outputs."""

import json
import re
from fractions import Fraction

import pytest

from tictactoe_widget import LINES, Board, check, exercises
from tictactoe_widget.exercises.course import EXERCISES, course, lesson_files
from tictactoe_widget.exercises.lesson_5_looking_ahead import ceiling

pytestmark = pytest.mark.usefixtures("whole_diagnosis")

# For each exercise: a slip, as an edit to the notebook's solution, and what it must be told.
SLIPS = {
    "beat_classic": [
        ("8, 2, 6", "8, 1, 6", "did not play as classic"),
        (", 3, 7]", "]", "not won"),
    ],
    "print_board": [("cells.append(square)", "cells.append(square + 1)", "Square 0 shows 1")],
    "check_winner": [
        ("board[a] is not None and ", "", "some line is all empty"),
        (
            "    for a, b",
            '    if None not in board:\n        return "draw"\n    for a, b',
            "ninth move",
        ),
        ("in LINES", "in LINES[:7]", "diagonal from top right"),
        ("board[a] is not None", 'board[a] == "X"', "every win by O, and none by X"),
        ('return "draw"', "return None", 'the answer is "draw"'),
        ("return board[a]", "return True", "exactly one of"),
        ("return board[a]", "print(board[a])", "printed the right answer, but returned None"),
    ],
    "read_move": [
        ("not text.isdecimal() or int(text) > 8", "not 0 <= int(text) <= 8", "typed 'four'"),
        ("board[int(text)] is not None", "False", "Keep asking"),
        ("return int(text)", "return text", "as a number"),
        ("> 8", "> 7", "it asked again"),
    ],
    "computer_move": [("choice(free)", "choice(range(9))", "holds None")],
    "play_game": [
        ('turn = "O" if turn == "X" else "X"', "pass", "take turns"),
        ("while check_winner(board) is None", "while None in board", "This game is over"),
        ("        print_board(board)\n", "", "the last one too"),
        ("return result", "return 1", "return what"),
        ("x_player(board)", "x_player()", "x_player() missing"),
        (
            "        print_board(board)\n",
            "        check_winner(board) and print_board(board)\n",
            "every move",
        ),
        ("x_player(board)", "read_move(board)", "x_player(board)"),
    ],
    "check_winner_3x3": [("grid[0] + grid[1]", "grid[1] + grid[0]", "diagonal")],
    "side": [("in board.free", "in range(9)", "is taken"), ("7)]", "7)][:1]", "missed 3")],
    "win": [("board.turn", '"X"', "board.turn")],
    "block": [("board.opponent", "board.turn", "board.opponent")],
    "fork": [(">= 2", ">= 1", "two winning squares")],
    "block_fork": [
        ("return safe", "return board.fork_squares(board.opponent)", "can fork at"),
        ("== []:\n        return []", "is None:\n        return []", "no fork square here"),
        ("return safe", "safe", "offered nothing"),
    ],
    "champion": [
        ("index(max(chances))", "index(min(chances))", "ceiling"),
        ('.result != "win"', '.result != "loss"', "max()"),
    ],
    "value": [('max(values) if board.turn == "X" else min(values)', "max(values)", "the smallest")],
    "mended_value": [("best = -1 if", "best = 0 if", "comes from none of them")],
    "best_move": [("== best", ">= best", "leads to a")],
    "quickest_move": [(" * (1 + len(board.free))", "", "wins sooner")],
    "remembered_value": [("if board in memory", "if False", "worked out again")],
    "promising_first": [
        ("4, 0, 2, 6, 8, 1, 3, 5, 7", "0, 1, 2, 3, 4, 5, 6, 7, 8", "16,811 positions")
    ],
    "alpha_beta": [
        ("            break", "            pass", "misses a cut too"),
        ("alpha=-1,", "alpha=0,", "default values"),
        ("alpha >= beta", "alpha > beta", "misses a cut too"),
        ("square), alpha, beta)", "square))", "it was passed others"),
        ("alpha >= beta", "alpha <= beta", "skipped move"),
        ("beta = min(", "beta = max(", "the smallest"),
        (
            "    for square",
            "    return (1 if board.turn == 'X' else -1) * "
            "{'win': 1, 'draw': 0, 'loss': -1}[solve(board).result]\n    for square",
            "no `solve`",
        ),
    ],
    "random_game": [
        ("random.choice(board.free)", "board.free[0]", "games ended alike"),
        ("random.choice(board.free)", "random.choice(board.free[:2])", "equally likely"),
        ("not board.is_over", "board.free", "The game is over"),
        ("while not", "if not", "Play on until"),
        ("return board.winner", "return board", "`.winner`"),
        ("return board.winner", "return board.winner or 'draw'", "None for a draw"),
    ],
    "random_scores": [
        ("total / games", "total", "are the totals"),
        (", board.turn)", ", board.opponent)", "and not for the side to move"),
        (", board.turn)", ", 'X')", "Its scores are those for X"),
        ("        total = 0\n", "        total = total if scores else 0\n", "never reset"),
        ("random_game(board.after(square))", "random_game(board)", "after"),
        ("return scores", "return list(scores.values())", "Return a dictionary"),
        ("    return scores", "        return scores", "all of them"),
    ],
    "tree_search": [
        ("points(winner, board.opponent)", "points(winner, board.turn)", "a square that loses"),
        ("points(winner, board.opponent)", "points(winner, 'O')", "a square that loses"),
        ("range(2000)", "range(20)", "a square that loses"),
        ("visits.get(board, 0)", "visits[board]", "KeyError"),
    ],
    "update": [
        ("values[board] =", "return", "It returned the right value"),
        ("values[board] =", "new =", "The table did not change"),
        ("target - old", "old - target", "moved away"),
        ("values.get(board, 0.5)", "values.get(board, 0)", "starts from 0.5"),
        ("values.get(board, 0.5)", "values.get(board) or 0.5", "0 is a value"),
        ("values.get(board, 0.5)", "values[board]", "KeyError"),
        ("(target - old)", "target", "The gap is"),
        ("values[board] =", "values[board.canonical] =", "another entry"),
    ],
    "learn_from_game": [
        ("1 - values[board]", "values[board]", "which is for the other side"),
        ("        target = 1 - values[board]\n", "", "Only the last board"),
        ("1 - values[board]", "1 - target", "Only the last board"),
        ("reversed(boards)", "reversed(boards[1:])", "for this board 0 times"),
        ("reversed(boards)", "boards", "was for the first board"),
        ("reversed(boards)", "reversed(boards + boards[-1:])", "for this board 2 times"),
        ("0.5 if", "0 if", "It is a draw, so its target is 0.5"),
        ("else 1", 'else int(boards[-1].winner == "X")', "O moved to it and won"),
        ("update(values, ", "update(values := dict(values), ", "The table did not change"),
        ("    for board", "    values[Board()] = 1\n    for board", "another entry"),
        (
            "        update(values, board, target)\n        target = 1 - values[board]",
            "        old = values.get(board, 0.5)\n        update(values, board, target)\n"
            "        target = 1 - old",
            "the next board's old value",
        ),
    ],
    "explore_or_best": [
        ("< exploring", "> exploring", "the wrong way round"),
        ("< exploring", "< 0.2", "must never explore"),
        ("< exploring", "< exploring / 2", "explore in 100% of them"),
        ("list(found)", "list(found.values())", "one of the scores"),
        ("list(found)", "found.keys()", "TypeError"),
        ("random.random()", "random.random", "add brackets"),
        ("return square", "return highest", "Right answer: 5\n"),
        ("list(found)", "range(9)", "which are its keys"),
        ("    highest = max(found.values())", "    return max(found)", "the largest number"),
        ("max(found.values())", "min(found.values())", "always take a best square"),
    ],
    "evaluate": [
        ("return total", "return -total", "With its sign changed, it wins"),
        ("return total", "return total if board.turn == 'X' else -total", "where O is to move"),
        ("return total", "return total if board.turn == 'O' else -total", "where X is to move"),
        ("total -=", "total +=", "never went below 0"),
        ("total +=", "total -=", "never went above 0"),
        ("return total", "return 0", "the same value for all"),
        ("return total", "return total * WIN", "for a real win"),
        ("return total", "return total > 0", "Return one number"),
        ("return total", "return random.random() - 0.5", "does not show that it helps"),
        ("def evaluate", "from tictactoe_widget import LINES\ndef evaluate", "the eight `LINES`"),
        ("[0, 1, 3, 9]", "[0, 1, 3]", "The board was:"),
        ("return total", "return len(board.winning_squares('X'))", "That has .turn"),
        ("return total", "return total + board.free.pop()", "changed the board"),
    ],
    "deepening": [
        ("        budget -= calls\n", "", "for all the searches together"),
        ("evaluate, budget)\n        if", "evaluate, inf)\n        if", "still going"),
        ("return answer", "return found, depth", "scores of the last search"),
        ("return answer", "return answer[0], depth", "They are the scores of depth 2"),
        ("return answer", "return answer[0]", "is two things"),
        ("(None) + 1", "(None)", "No call of `search` was made"),
        (
            "for depth in range(1, ",
            "answer = None, 0\n    for depth in range(",
            "depth 1 always fits",
        ),
        ("depth, evaluate, budget)", "depth, evaluate(board), budget)", "search(board, 1, 0, 83)"),
        ("search(board,", "search(board.marks,", "what `search` is given. In deepening, line 4"),
        ("= found, depth", "= depth, found", "scores first"),
        ("board.marks.count(None) + 1", "43", "no search can go deeper than 1"),
        ("board.marks.count(None) + 1", "min(5, board.marks.count(None)) + 1", "allows depth 11"),
        ("depth, evaluate, budget)", "depth, no_idea, budget)", "never called the `evaluate`"),
    ],
    "make_grid": [
        ("on_square(square)\n", "on_square(8)\n", "Every button tells 8"),
        ("on_square(square)\n", "on_square(square + 1)\n", "on_square(1)"),
        ("on_click(tell)", "on_click(tell(button))", "before any click"),
        ("on_click(tell)", "on_click(on_square)", "the button itself"),
        ("button.on_click(tell)", "pass", "nothing happened"),
        ("def tell(clicked)", "def tell()", "takes 0 positional"),
        ("GridBox(buttons, layout=THREE_COLUMNS)", "GridBox(buttons)", "no columns"),
        ("return GridBox", "GridBox", "returned nothing"),
        ("range(9)", "range(8)", "GridBox: 8"),
    ],
    "make_game": [
        ("not game.board.is_free(square)", "False", "which is taken"),
        ("            if game.board.is_over:", "            if False:", "after the game was over"),
        ("if not game.board.is_over:", "if True:", "game is over"),
        ("show(game.board, grid)", "pass", "should then show X there"),
        ("with moves:", "if True:", "outside any Output"),
        ("with reasons:", "with moves:", "an Output of its own"),
        ("print(decision.reason)", "print(decision.square)", "`.reason`"),
        ("[grid, moves, reasons]", "[grid, moves]", "two Outputs"),
        ("    game = Game()", "    game = example", "should then show X there"),
    ],
}


# The longest experiments use no exercise, so nbval's run of them is enough.
SAME_FOR_ANY_ANSWER = re.compile(
    r"experiment\(|from_itself|losses_at|assert losses ==|two_ahead, gambler|short_m"
)


# Each sentence that asks for an edit outside an exercise, and that edit of a cell or an answer.
ASKED = [
    ("change `board.free[0]` to", "cell-04", "[0]", "[-1]"),
    ("Break it: `return 9`", "cell-04", "board.free[0]", "9"),
    (
        "Add `rules.opposite_corner`",
        "cell-43",
        "rules.centre,",
        "rules.centre, rules.opposite_corner,",
    ),
    ("put it in this cell", "cell-34", "1", "3"),
    ("change 100 to 1", "cell-18", "100", "1000"),
    ("Choose 10, 20 or 40", "cell-45", "my_rival, 20", "my_rival, 10"),
    ("Now give it `strategies.expert`", "make_game", "classic, game", "expert, game"),
]


def cells_of(path):
    return json.loads(path.read_text(encoding="utf-8"))["cells"]


@pytest.mark.sampled(every=3)
@pytest.mark.parametrize(
    "path",
    [
        pytest.param(p, marks=[pytest.mark.slow] * (p.name[:2] in ("5-", "7-", "8-", "10")))
        for p in lesson_files()
    ],
    ids=lambda path: path.stem,
)
def test_each_solution_passes_and_its_starter_does_not(path, cell):
    sources = {each["id"]: "".join(each["source"]) for each in cells_of(path)}

    ran = sources.copy()

    def marked(name, code):
        *setup, last = sources[f"{name}-check"].splitlines()
        return eval(last, cell(code)("\n".join(setup)))

    for each in cells_of(path):
        name, _, role = each["id"].rpartition("-")
        if role == "starter":
            solution = re.search(r"```python\n(.*)```", sources[f"{name}-solution"], re.S)[1]
            starter = marked(name, sources[each["id"]])
            assert starter.status == ("wrong" if name == "mended_value" else "not yet"), name
            result = marked(name, ran.setdefault(name, solution))
            assert result, result
            assert "Hint 2" in sources[f"{name}-hints"]
        elif each["cell_type"] == "code" and role != "check":
            source = sources[each["id"]]
            cell("" if SAME_FOR_ANY_ANSWER.search(source) else source)
        for words, cell_id, old, new in ASKED:
            if words in sources[each["id"]]:
                edited = ran[cell_id].replace(old, new)
                assert edited != ran[cell_id]
                assert marked(cell_id, edited) if cell_id in EXERCISES else cell(edited)
    # The last cell of code is the checklist, and by now every exercise on it has been solved.
    last = [sources[each["id"]] for each in cells_of(path) if each["cell_type"] == "code"][-1]
    done = eval(last.split("\n\n")[-1], cell)
    starters = {name.removesuffix("-starter") for name in sources if name.endswith("-starter")}
    assert done and {name for name, _ in done.rows} == starters
    for name in set(cell) & {"my_player", "graduate"}:
        assert check(cell[name]).proved


@pytest.mark.sampled(every=9)
@pytest.mark.parametrize("path", lesson_files(), ids=lambda path: path.stem)
def test_after_run_all_only_each_answer_and_its_check_need_be_run(path, cell):
    sources = {each["id"]: "".join(each["source"]) for each in cells_of(path)}
    code = [sources[each["id"]] for each in cells_of(path) if each["cell_type"] == "code"]
    cell.clear()
    for source in code:
        cell("" if SAME_FOR_ANY_ANSWER.search(source) else source)
    for name in (each.name for each in course() if each.lesson == path.stem):
        cell(re.search(r"```python\n(.*)```", sources[f"{name}-solution"], re.S)[1])
        cell(sources[f"{name}-check"])
    assert eval(code[-1].split("\n\n")[-1], cell)


@pytest.mark.sampled(every=8)
@pytest.mark.parametrize(
    ("name", "old", "new", "words"), [(name, *slip) for name in SLIPS for slip in SLIPS[name]]
)
def test_a_typical_slip_fails_and_is_told_why(name, old, new, words, lesson):
    result = lesson(int(EXERCISES[name].lesson.split("-")[0]), name, old, new)
    assert not result and words in str(result), result


def test_the_exercises_records_match_the_lessons_and_the_exported_checks():
    in_lessons = [
        (path.stem, each["id"].removesuffix("-starter"))
        for path in lesson_files()
        for each in cells_of(path)
        if each["id"].endswith("-starter")
    ]
    assert [(each.lesson, each.name) for each in course()] == in_lessons
    assert set(EXERCISES) == set(SLIPS)
    assert set(exercises.__all__) - set(EXERCISES) == {"checklist", "predict", "try_out"}
    for each in course():
        assert each.check is getattr(exercises, each.name)
        assert each.check.__module__.split(".")[2] == f"lesson_{each.lesson.replace('-', '_')}"


def test_an_exercise_builds_on_the_earlier_ones_that_have_a_right_answer():
    assert EXERCISES["block"].builds_on(EXERCISES) == ["print_board", "check_winner", "win"]


@pytest.mark.parametrize("path", lesson_files(), ids=lambda path: path.stem)
def test_stored_outputs_are_there_and_need_no_kernel(path):
    # nbval would pass a notebook with no outputs, having compared nothing.
    code = [each for each in cells_of(path) if each["cell_type"] == "code"]
    assert [each["execution_count"] for each in code] == list(range(1, len(code) + 1))
    text = path.read_text(encoding="utf-8")
    assert "widget-view" not in text and "Not yet." in text
    links = re.findall(r"\]\((.*?\.ipynb)\)", text)
    assert links and all((path.parent / link).exists() for link in links)


@pytest.mark.parametrize("path", lesson_files(), ids=lambda path: path.stem)
def test_no_proof_is_shown_while_the_exercises_are_blank(path):
    assert "Proved" not in json.dumps([each.get("outputs") for each in cells_of(path)])


def test_the_ceiling():
    assert (ceiling(Board(), "X"), ceiling(Board(), "O")) == (
        Fraction(191, 192),
        Fraction(866, 945),
    )


def test_any_right_answer_is_accepted():
    def boxed(board):
        print("The board")
        for row in (0, 3, 6):
            print("+---+\n", *(f"[{board[s] or s}]" for s in range(row, row + 3)))

    assert exercises.print_board(boxed)
    assert exercises.win(lambda b: max((s for s in b.free if b.after(s).winner), default=None))


def test_checks_run_under_the_guard():
    def stuck(board):
        while True:
            pass

    assert "still running" in str(exercises.check_winner(stuck, time_limit=0.1))
    assert "changed the list" in str(exercises.check_winner(lambda board: board.clear()))


def test_an_unwritten_helper_is_not_yet(cell):
    cell("def helper(board): ...\ndef mine(grid): return helper(grid)")
    assert "uses helper, which has no code" in str(exercises.check_winner_3x3(cell["mine"]))


def test_a_failure_shows_the_simplest_board_and_both_answers():
    def stops_at_empties(board):
        for a, b, c in LINES:
            if board[a] == board[b] == board[c]:
                return board[a]
        return None if None in board else "draw"

    text = str(exercises.check_winner(stops_at_empties))
    assert text.count("X |") + text.count("| X\n") == 3
    assert "Your answer: None\nRight answer: 'X'" in text
