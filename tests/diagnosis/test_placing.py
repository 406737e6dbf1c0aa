"""An experiment names the faulty line, and never names right code."""

import pickle
import random

import pytest
import stateful
from faults import CACHED, GLOBAL, MEMO, MINIMAX, NEGAMAX, PAIR, UNDONE
from players import PLAYERS, RULES, outcome_of, slips_of
from styles import STYLES, edited

from tictactoe_widget import check, exercises
from tictactoe_widget.check_strategy import check_in_widget
from tictactoe_widget.strategy.live import LiveStrategy

pytestmark = [pytest.mark.experiments, pytest.mark.usefixtures("whole_diagnosis")]

START = "X.. .O. ..."
EVERY = STYLES | {"rules": RULES}


def report_on(cell, style, *changes, start=START):
    source = edited(EVERY[style], *changes)
    report = check(cell(source)["mine"], start=None if style == "rules" else start)
    assert not report
    return report, source


def lines_with(source, text):
    return [at for at, line in enumerate(source.split("\n"), 1) if text in line]


def placed(result):
    return [(each.function, each.line) for each in result.findings if each.function or each.line]


@pytest.mark.sampled(every=18)
@pytest.mark.parametrize(
    ("style", "old", "new", "function"),
    [
        (MINIMAX, "return min(values)", "return max(values)", "value"),
        (MINIMAX, "return -1", "return 1 ", "final_value"),
        (MINIMAX, 'winner == "O"', 'winner == "0"', "final_value"),
        (MINIMAX, "if board.is_over:", "if board.winner:", "value"),
        (NEGAMAX, "if worth > top", "if worth >= top", "mine"),  # Not pruning, switched off.
        (NEGAMAX, "-100, -top", "-100, top", "mine"),
        (CACHED, "max(-worth(", "max(worth(", "worth"),
        (MEMO, "key = (text, turn, me)", "key = (text, turn, turn)", "worth"),
        (GLOBAL, "search(False, -2", "search(True, -2", "computer_move"),
        (GLOBAL, "if not free(cells):", "if free(cells) is None:", "search"),
        (
            UNDONE,
            "best, move = score, i\n        if",
            "score, move = best, i\n        if",
            "minimax",
        ),
        (PAIR, "[row[:] for row in grid]", "grid.copy()", "result"),
        (PAIR, "[row[:] for row in grid]", "grid ", "result"),
        (PAIR, 'cells[a] != " " and cells[a] ==', "cells[a]  ==", "winner"),
        (
            "rules",
            "if move is not None:\n        return move\n    move",
            "if move is None:\n        return move\n    move",
            "choose",
        ),
        ("rules", "range(9)", "range(8)", "completing"),
        ("rules", "cells[b] == mark", "cells[a] == mark ", "has_won"),
        ("rules", "(2, 4, 6)]", "(2, 4, 7)]", None),
    ],
)
def test_a_fault_gets_its_function_and_its_line(cell, style, old, new, function):
    report, source = report_on(cell, style, old, new)
    changed = zip(EVERY[style].split("\n"), source.split("\n"), strict=True)
    (line,) = (at for at, (before, after) in enumerate(changed, 1) if before != after)
    assert placed(report) == [(function, line)]
    assert report.findings[0].message.startswith(f"A small change to line {line} of `")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("changes", "function", "text"),
    [
        (
            (
                'a: min_value(result(grid, a, "X',
                'a: max_value(result(grid, a, "X',
                'a: max_value(result(grid, a, "O',
                'a: min_value(result(grid, a, "O',
            ),
            "minimax",
            "lambda a",
        ),
        (('float("-inf")', "0", 'float("inf")', "0"), None, "= 0"),
        (
            ("    return v", "        return v", "    return w\n", "        return w\n"),
            None,
            "   return ",
        ),
    ],
    ids=["the root calls its own side", "both start at 0", "both return in the loop"],
)
def test_a_fault_that_is_written_for_both_sides(cell, changes, function, text):
    report, source = report_on(cell, PAIR, *changes)
    finding = report.findings[0]
    marked = sorted(line for listing in finding.listings for line in listing.marked)
    assert len(marked) == 2 and set(marked) <= set(lines_with(source, text))
    assert finding.function == (function or finding.listings[0].name)
    assert ("needs no change" in finding.message) == bool(function)
    assert not (function and "Look at" in finding.message)  # It would point to right code.


@pytest.mark.slow
def test_a_missing_line_that_takes_a_move_back(cell):
    report, source = report_on(cell, UNDONE, '        cells[i] = " "\n', "")
    finding = report.findings[0]
    assert finding.function == "minimax" and finding.message.startswith("One more line after")
    assert finding.hint.endswith('add:\n    cells[i] = " "')


def test_a_helper_is_known_by_its_answers_and_is_told_as_lesson_2_would(cell):
    gives_up = "cells[a] == cells[b] == cells[c]:\n            return cells[a].strip() or None"
    old = 'cells[a] != " " and cells[a] == cells[b] == cells[c]:\n            return cells[a]'
    report, _ = report_on(cell, GLOBAL, old, gives_up, "winner", "is_full", start="... .O. ..X")
    finding = report.findings[0]
    assert (finding.cause, finding.function, len(finding.board.free)) == ("helper", "is_full", 4)
    assert "who has won" in finding.message and "some line is all empty" in finding.message
    assert not any(
        "Look at" in each.message or "Either" in each.message for each in report.findings
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    ("old", "new", "function", "words"),
    [
        ("is not None or not actions(grid)", "is not None", "terminal", "it is a draw"),
        (
            "for c in range(3) if",
            "for c in range(3) if r + c < 4 and",
            "actions",
            "squares are free",
        ),
        ("[row[:] for row in grid]", "list(grid)", "result", "still shares its rows"),
        ('"O": -1', '"O": 1', "utility", "who has won"),
    ],
)
def test_each_kind_of_helper(cell, old, new, function, words):
    finding = report_on(cell, PAIR, old, new)[0].findings[0]
    assert (finding.cause, finding.function) == ("helper", function) and words in finding.message


@pytest.mark.slow
def test_whose_turn_it_is(cell, monkeypatch):
    # The search for a wrong call makes most of its calls here, and only that count should end it.
    monkeypatch.setattr("tictactoe_widget.checker.budget.SECONDS", 200)
    counts = 'def player(grid):\n    return "X" if flat(grid).count(" ") % 4 == 1 else "O"\n'
    changes = "def flat", counts + "def flat", "[action[1]] = mark", "[action[1]] = player(grid)"
    report, _ = report_on(cell, PAIR, *changes)
    assert [function for function, _ in placed(report)] == ["player"]
    assert "whose turn it is" in report.findings[0].message


@pytest.mark.slow
def test_several_faults_are_placed_one_at_a_time(cell):
    changes = (
        "in LINES:",
        "in LINES[:6]:",
        "[row[:] for row in grid]",
        "grid[:]",
        "w = min(",
        "w = max(",
    )
    report, _ = report_on(cell, PAIR, *changes)
    assert sorted(function for function, _ in placed(report)) == ["min_value", "result", "winner"]
    assert "put right, a small change" in report.findings[2].message


IN_PARTS = """
def rows(cells, mark):
    return any(cells[n : n + 3] == [mark] * 3 for n in (0, 3, 6))
def columns(cells, mark):
    return any(cells[n::3] == [mark] * 3 for n in (0, 1, 2))
def diagonals(cells, mark):
    return [mark] * 3 in (cells[::4], cells[2:8:3])
def has_won(cells, mark):
    return rows(cells, mark) or columns(cells, mark) or diagonals(cells, mark)
"""


@pytest.mark.slow
def test_a_helper_for_the_rows_alone_is_not_blamed_for_the_diagonals(cell):
    report = check(cell(RULES)(IN_PARTS)["mine"])
    assert [function for function, _ in placed(report)] == ["diagonals"]
    assert "from this line" not in str(report)  # The `return` of its mistakes is right.


BY_HAS_WON = """
def worth(cells, me):
    them = "O" if me == "X" else "X"
    if has_won(cells, them):
        return -1
    free = [square for square in range(9) if cells[square] == " "]
    return max((-worth(cells[:s] + [me] + cells[s + 1 :], them) for s in free), default=0)
def choose(cells, me):
    them, free = "O" if me == "X" else "X", [s for s in range(9) if cells[s] == " "]
    return max(free, key=lambda s: -worth(cells[:s] + [me] + cells[s + 1 :], them))
mine = adapt(choose, [" "] * 9, pass_mark=True)
"""
TOO_EAGER = """
def mine(board):
    for mark in (board.turn, board.opponent):
        if board.winning_squares(mark):
            return board.winning_squares(mark)
    for square in board.free:
        if len(board.after(square).winning_squares(board.turn)) > 0:
            return square
    return solve(board).best
"""


@pytest.mark.slow
def test_a_rule_that_fires_too_easily_gets_its_test_and_is_not_switched_off(cell):
    assert placed(check(cell(TOO_EAGER)["mine"])) == [("mine", 7)]


ON_PURPOSE = {
    "rules that lose to forks": RULES,
    "right rules in a poor order": """
def win(board):
    return board.winning_squares(board.turn)
def block(board):
    return board.winning_squares(board.opponent)
mine = priorities(block, win, rules.any_square)
""",
    "the first free square": "def mine(board):\n    return board.free[0]",
    "it plays at random now and then": STYLES[CACHED]
    + """
import random
best = mine
def mine(board):
    toss = random.random()
    if toss < 0.3:
        return random.choice(board.free)
    return best(board)
""",
    "a depth limit": """
def search(board, depth):
    if board.winner:
        return -100
    if depth == 0 or board.is_over:
        return 0
    return max(-search(board.after(square), depth - 1) for square in board.free)
def mine(board):
    return {square: -search(board.after(square), 2) for square in board.free}
""",
    "a few random games": """
import random
def playout(board):
    while not board.is_over:
        board = board.after(random.choice(board.free))
    return board.winner
def mine(board):
    return {s: sum(playout(board.after(s)) != board.opponent for _ in range(3)) for s in board.free}
""",
    "one game, played out by a rule": """
def playout(board):
    while not board.is_over:
        board = board.after([*board.winning_squares(board.turn), *board.free][0])
    return board.winner
def mine(board):
    return {s: int(playout(board.after(s)) != board.opponent) for s in board.free}
""",
    "whether one random game is won": """
import random
def is_won(board):
    while not board.is_over and random.random() < 0.5:
        board = board.after(random.choice(board.free))
    return board.winner is not None
def mine(board):
    return {s: int(is_won(board.after(s))) for s in board.free}
""",
    "it counts from 1": RULES.replace("adapt(choose", "adapt(lambda c, m: choose(c, m) + 1"),
}


@pytest.mark.sampled(every=9)
@pytest.mark.parametrize("name", ON_PURPOSE)
def test_right_code_that_loses_gets_no_blame(cell, name):
    report = check(cell(ON_PURPOSE[name])["mine"])
    assert not report and placed(report) == [] and "small change" not in str(report)


def test_a_passing_check_runs_no_experiment(cell, monkeypatch):
    copied = []
    monkeypatch.setattr(
        "tictactoe_widget.diagnosis.experiments.function_bench.copy_of", copied.append
    )
    assert check(cell(STYLES[CACHED])["mine"], start=START) and exercises.best_move(cell["mine"])
    assert not copied
    assert not check(cell(edited(STYLES[CACHED], "-1 if", "1 if"))["mine"], start=START) and copied


@pytest.mark.slow
@pytest.mark.parametrize("style", PLAYERS)
def test_generated_slips_are_placed(style):
    slips = [each for each in slips_of(style) if each.kind != "dropped line"][:3]
    assert {outcome_of(style, slip, START) for slip in slips} - {None} == {"line"}


def test_the_edit_is_only_a_folded_hint_and_really_passes(cell):
    report, source = report_on(cell, CACHED, "max(-worth(", "max(worth(")
    *_, old, _, new = (line.strip() for line in report.findings[0].hint.splitlines())
    assert check(cell(source.replace(old, new))["mine"]).proved
    shown, _, folded = report._repr_html_().partition("<details")
    assert old in str(report) and new not in str(report) and new not in shown and new in folded
    assert "Wins" not in shown and "Wins" in folded and shown.count("ttt-tree") == 1
    assert shown.index("Beaten") < shown.index("def worth") < shown.index("The first wrong call")
    assert str(pickle.loads(pickle.dumps(report))) == str(report)


@pytest.mark.slow
def test_the_report_is_the_same_on_a_slower_machine(cell, slower_machine):
    report, _ = report_on(cell, CACHED, "-1 if", "1 if")
    slower_machine(3)
    again, _ = report_on(cell, CACHED, "-1 if", "1 if")
    assert str(again) == str(report) and placed(report)


def test_the_verdict_shows_before_the_experiments(cell, monkeypatch):
    events = []
    monkeypatch.setattr(
        "tictactoe_widget.diagnosis.experiments.function_bench.copy_of", events.append
    )
    check_in_widget(LiveStrategy(cell(RULES)["mine"]), None, events.append)
    assert events[-2].startswith("Beaten: ") and events[-1] is cell["mine"]


@pytest.mark.sampled(every=5)
@pytest.mark.parametrize(
    ("name", "source", "function"),
    [
        (
            "win",
            "def win(board):\n    return [s for s in board.free\n"
            "        if board.after(s).winner == board.opponent]",
            ("win", 3),
        ),
        ("value", edited(STYLES[MINIMAX], "return -1", "return 1"), ("final_value", 6)),
        (
            "best_move",
            edited(STYLES[MINIMAX], "def mine", "def best_move", "max if", "min if"),
            ("best_move", 20),
        ),
        (
            "check_winner",
            "def check_winner(board):\n    for a, b, c in LINES:\n"
            "        if board[a] and board[a] == board[b] == board[c]:\n"
            "            return board[0]\n    return None if None in board else 'draw'",
            ("check_winner", 4),
        ),
        (
            "champion",
            edited(STYLES[CACHED], "def mine", "def champion", "max(-worth(", "max(worth("),
            ("worth", 8),
        ),
    ],
    ids=lambda each: each if isinstance(each, str) and each.isidentifier() else "",
)
def test_an_exercise_gets_the_same(cell, name, source, function):
    result = getattr(exercises, name)(cell(source)[name])
    assert result.status == "wrong" and placed(result) == [function]
    assert "came out of this line" not in str(result) and "Last hint" in result._repr_html_()
    assert len(str(result).splitlines()) <= 30


@pytest.mark.slow
def test_the_students_own_chance_is_left_alone(cell):
    before = random.getstate()
    assert placed(report_on(cell, "rules", "completing(cells, them)", "completing(cells, me)")[0])
    assert random.getstate() == before


@pytest.mark.slow
def test_a_helper_that_is_far_from_its_fact_is_named_in_a_search(cell):
    cell(RULES.partition("def completing")[0].replace("] == mark and", "] and"))
    report = check(cell(BY_HAS_WON)["mine"], start=START)
    assert report.findings[0].function == "has_won" and report.findings[0].cause == "helper"


@pytest.mark.slow
def test_a_fact_that_only_switches_a_rule_off_names_no_helper(cell):
    threatens = (
        "def forks(board, mark):\n    return len(board.winning_squares(mark)) in (1, 5, 6)\n"
    )
    source = TOO_EAGER.replace(
        "len(board.after(square).winning_squares(board.turn)) > 0",
        "forks(board.after(square), board.turn)",
    )
    report = check(cell(threatens + source)["mine"])
    assert not report and "helper" not in [each.cause for each in report.findings]


@pytest.mark.slow
def test_an_edit_that_reaches_only_the_lesser_goal_stops_no_check(cell):
    late_slip = stateful.Case("history", "class", "STATE[LATE:]", late=120)
    report = check(cell(late_slip.source())["mine"])
    assert not report and report.findings[0].function == "mine"
