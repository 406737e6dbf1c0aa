"""Each finding is shown where it is true, and is silent where it is not."""

import itertools
import random

import pytest
from test_faults import by_lines

from tictactoe_widget import LINES, Board, adapt, check, explain, priorities, rules, strategies
from tictactoe_widget.diagnosis.wrong_adapt import wrong_adapt

pytestmark = pytest.mark.usefixtures("whole_diagnosis")

ABOUT_THE_CODE = {"memory", "adapt", "own mark", "missed lines"}

# A program from elsewhere: wins, blocks, then takes its favourite square.
PROGRAM = """
LINES = {lines}
def best(cells, me, them):
    for mark in (me, them):
        for line in LINES:
            three = [cells[s] for s in line]
            if three.count(mark) == 2 and {empty!r} in three:
                return line[three.index({empty!r})]
    return next(s for s in (4, 0, 2, 6, 8, 1, 3, 5, 7) if cells[s] == {empty!r})
def choose({parameters}):
    return {answer}
board = [{empty!r}] * 9
"""
SEARCH = """
from functools import cache
LINES = {lines}
def won(b):
    return any(b[i] != " " and b[i] == b[j] == b[k] for i, j, k in LINES)
def put(b, i, mark):
    return b[:i] + mark + b[i + 1:]
@cache
def worth(b, me):
    if {ended}:
        return -won(b)
    them = "O" if me == "X" else "X"
    return max(({sign}worth(put(b, i, me), them) for i in range(9) if b[i] == " "), default=0)
def choose(b, me):
    them = "O" if me == "X" else "X"
    return max((i for i in range(9) if b[i] == " "), key=lambda i: -worth(put(b, i, me), them))
mine = adapt(choose, " " * 9, pass_mark=True)
"""


def causes(strategy, **options):
    return {finding.cause for finding in check(strategy, **options).findings} & ABOUT_THE_CODE


def program(answer, parameters="cells", empty=" "):
    return PROGRAM.format(lines=LINES, answer=answer, parameters=parameters, empty=empty)


def search(cell, lines=LINES, ended="won(b)", sign="-"):
    return cell(SEARCH.format(lines=lines, ended=ended, sign=sign))["mine"]


FOUR = rules.win, rules.block, rules.centre, rules.corner
ALL = *FOUR, rules.fork, rules.block_fork, rules.opposite_corner
ORDERS = [order for size in range(5) for order in itertools.permutations(FOUR, size)]
ORDERS += [random.Random(seed).sample(ALL, 3 + seed % 5) for seed in range(25)]


@pytest.mark.sampled(every=45)
@pytest.mark.parametrize("order", ORDERS, ids=lambda order: "-".join(r.__name__ for r in order))
def test_no_order_of_right_rules_is_blamed_on_the_code(order):
    ours = priorities(*order, rules.any_square)
    assert not causes(lambda board: ours(board)[0])
    assert not causes(adapt(lambda c, m: ours(Board(c, turn=m))[-1], [None] * 9, pass_mark=True))


SLOW_ONCE = """
from time import process_time
ours, pauses = priorities(rules.corner, rules.win, rules.block, rules.any_square), []
def choose(cells, mark):
    until = process_time() + (pauses.pop() if pauses else 0)
    while process_time() < until:
        pass
    return ours(Board(cells, turn=mark))[-1]
"""


def test_one_slow_answer_is_not_taken_for_a_wrong_one(cell, monkeypatch):
    def after_a_pause(*arguments):  # As when Python stops to collect its garbage.
        cell["pauses"].append(1)
        found.append(wrong_adapt(*arguments))

    found = []
    monkeypatch.setattr("tictactoe_widget.diagnosis.findings.wrong_adapt", after_a_pause)
    check(adapt(cell(SLOW_ONCE)["choose"], [None] * 9, pass_mark=True))
    assert found == [None]


@pytest.mark.sampled(every=3)
@pytest.mark.parametrize(
    "strategy",
    [
        lambda board: print(*board, sep=" ", end="") or board.free[0],
        lambda board: next(s for s in range(9) if board[s] in (None, " ")),
        lambda board: next(s for s in range(9) if board[s] is None or board[s] == " "),
        lambda board: " ".join(["x", "0"]) and None,
        lambda board: random.choice(board.free),
        lambda board: 0 if board.is_free(0) else strategies.classic(board),
        adapt(lambda cells: cells.index(" "), [" "] * 9),
        adapt(lambda cells: random.choice([s for s in range(9) if not cells[s]]), [""] * 9),
    ],
)
def test_weak_or_broken_code_gets_no_invented_cause(strategy):
    assert not causes(strategy)


@pytest.mark.sampled(every=3)
@pytest.mark.parametrize("fault", [{"sign": ""}, {"ended": "' ' not in b"}, {"ended": "False"}])
def test_a_faulty_search_is_not_blamed_on_its_call_or_its_lines(cell, fault):
    assert not causes(search(cell, **fault))


def test_a_bug_that_wrong_marks_would_hide_is_still_a_bug(cell):
    cell(program("best(cells, 'O', 'X')").replace("return line[", "return 1 // 0 + line["))
    assert not causes(adapt(cell["choose"], [" "] * 9, plays="O"))


def test_a_program_that_blocks_before_it_wins_keeps_its_verdict(cell):
    cell(program("best(cells, 'X', 'O')").replace("4, 0, 2", "0, 2, 4"))
    assert not causes(adapt(cell["choose"], [" "] * 9, plays="O"))
    assert "blocks before it wins" in check(adapt(cell["choose"], [" "] * 9)).findings[0].message


def test_a_misread_move_is_no_stray_mark():
    def place(cells):
        square = cells.index(" ")
        cells[square] = "O"
        return square + 1

    assert "board changed" not in [f.cause for f in check(adapt(place, [" "] * 9)).findings]


def test_a_strategy_that_knows_only_one_mark():
    def always_o(board):
        return board.winning_squares("O") or board.winning_squares("X") or board.free[0]

    finding = check(always_o).findings[0]
    assert finding.cause == "own mark" and "not as X" in finding.message
    assert finding.board.turn == "X" and "`board.turn`" in finding.message


def test_missing_lines_are_all_named_through_a_search(cell):
    lines = [line for line in LINES if line not in [(3, 4, 5), (1, 4, 7)]]
    finding = check(search(cell, lines)).findings[0]
    assert "3-4-5 (the middle row) and 1-4-7 (the middle column)." in finding.message


@pytest.mark.sampled(every=7)
@pytest.mark.parametrize("seed", range(20))
def test_a_typo_is_placed_rightly_or_not_at_all(seed):
    picker, lines = random.Random(seed), list(LINES)
    at, place = picker.randrange(8), picker.randrange(3)
    typo = list(lines[at])
    typo[place] = picker.choice([square for square in range(9) if square not in typo])
    lines[at] = tuple(typo)
    named = {"missed lines": LINES[at]}
    for finding in check(by_lines(lines)).findings:
        if finding.cause in ABOUT_THE_CODE:
            assert "-".join(map(str, named[finding.cause])) in finding.message


@pytest.mark.parametrize(
    ("source", "given", "words"),
    [
        (program("best(cells, 'o', 'x')"), "", "marks=('x', 'o'), plays='O'"),
        (program("best(cells, me, -me)", "cells, me", 0), ", pass_mark=True", "marks=(1, -1)"),
        (program("best(cells, 'O', 'X') + 1"), ", plays='O'", "choose(board) - 1"),
        (program("0, best(cells, 'O', 'X')"), ", plays='O'", "choose(board)[1]"),
        (program("best(cells, 'O', 'X'), -1"), "", "choose(board)[0]"),
        (program("[n + 1 for n in divmod(best(cells, 'O', 'X'), 3)]"), ", plays='O'", "n - 1"),
        (program("best(board, 'O', 'X')"), ", plays='O'", "lambda: choose(board)"),
    ],
    ids=range(7),
)
def test_a_call_that_does_not_fit_gets_the_line_to_write(cell, source, given, words):
    report = cell(source)(f"report = check(adapt(choose, board{given}))")["report"]
    finding = report.findings[0]
    assert not report and "Beaten" not in str(report) and "typo" not in str(report)
    assert finding.cause == "adapt" and words in finding.message
    cell(f"fitted = check({finding.message.splitlines()[1].strip()})")
    assert [cell["fitted"][mark].losses for mark in "XO"] == [0, 12]


def test_a_right_search_that_is_always_o(cell):
    search(cell)
    cell("always_o = lambda board: choose(board, 'O')\nreport = check(adapt(always_o, ' ' * 9))")
    line = "adapt(always_o, ' ' * 9, plays='O')"
    assert line in str(cell["report"]) and "typo" not in str(cell["report"])
    assert eval(f"check({line})", cell).proved


@pytest.mark.parametrize("empty", ["board", "[' '] * 9"])
def test_a_function_that_reads_a_global_board(cell, empty):
    cell(program("best(board, 'O', 'X')", ""))("ORDER = list(range(9))\nown = board")
    cell(f"report = check(adapt(choose, {empty}, plays='O'))")
    assert cell["report"]["O"].losses == 12 and cell["report"]["O"].win_chance is not None
    assert cell["board"] is cell["own"] and cell["own"] == [" "] * 9


@pytest.mark.slow
def test_squares_are_given_once_as_the_program_counts_them():
    def first(grid):
        return next((r, c) for r in range(3) for c in range(3) if grid[r][c] == " ")

    for function, empty, played, better in [
        (first, [[" "] * 3] * 3, "(0, 1)", "(1, 1)"),
        (lambda cells: cells.index(" ", 1), [" "] * 10, "2", "5"),
        (lambda cells: cells.index(" "), [" "] * 9, "1", "4"),
    ]:
        report = check(adapt(function, empty))
        for shown in (str(report), report._repr_html_()):
            assert f"O played {played}, " in shown and f"Playing {better} would" in shown
            assert "In the program" not in shown


@pytest.mark.parametrize("strategy", [strategies.beginner, lambda board: 1 // len(board.free[3:])])
def test_a_failing_report_fits_one_screen(strategy):
    rows = str(check(strategy)).splitlines()
    assert sum(len(row) // 100 + 1 for row in rows) <= 30


@pytest.mark.parametrize("undoes", [False, True])
def test_trial_moves_left_on_the_board_keep_the_verdict_and_warn(undoes):
    def choose(cells, mark):
        square = strategies.expert(Board(cells, turn=mark))[0]
        for trial in [s for s in range(9) if not cells[s]]:
            cells[trial] = None if undoes and trial != square else mark
        return square

    report = check(adapt(choose, [None] * 9, pass_mark=True))
    assert report.proved and [f.cause for f in report.findings] == ["board changed"] * (not undoes)


def test_a_tie_is_only_said_to_be_offered():
    decision = explain(lambda board: [1, 2], "X.. .O. ..X")  # 1 draws, and 2 loses.
    assert str(decision).splitlines()[1].endswith(f". It also offered {3 - decision.square}.")
