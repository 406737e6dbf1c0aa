"""The faults that learners really have, and what each must be told."""

import random
from contextvars import ContextVar

import pytest

from tictactoe_widget import LINES, Board, check, priorities, rules, solve
from tictactoe_widget.guard import timer
from tictactoe_widget.strategies import classic, expert

pytestmark = pytest.mark.usefixtures("whole_diagnosis")


def by_lines(lines=LINES):
    """A student's win and block, then centre, corner and any square."""

    def strategy(board):
        for mark in (board.turn, board.opponent):
            for line in lines:
                marks = [board[square] for square in line]
                if marks.count(mark) == 2 and None in marks:
                    return line[marks.index(None)]
        return priorities(rules.centre, rules.corner, rules.any_square)(board)

    return strategy


BY_LINES = f"""\
LINES = {list(LINES)}
def mine(board):
    for mark in (board.turn, "O" if board.turn == "X" else "X"):
        for line in LINES:
            marks = [board[square] for square in line]
            for square in line:
                if marks.count(mark) == 2 and board[square] is None:
                    return square
    return board.free[0]
"""


def test_loses_to_a_fork():
    (mistake,) = check(classic, seats="O", start="X.. .O. ..X").mistakes
    assert (mistake.square, mistake.cause, mistake.better) == (2, "fork allowed", [1, 3, 5, 7])
    assert "No later block" in str(mistake) and "1, 3, 5 or 7 would have held the draw" in str(
        mistake
    )


def test_a_game_that_was_lost_before_the_block():
    def side_first(board):
        return 1 if board == Board("X.. ... ...") else expert(board)

    report = check(side_first, seats="O")
    assert [(m.board, m.square, m.better) for m in report.mistakes] == [
        (Board("X........"), 1, [4])
    ]
    assert "Move 2 lost the game. O played 1" in str(report)
    assert "the mistake came earlier" in str(check(expert, seats="O", start="XO. X.. ..."))


def test_blocks_before_winning():
    nervous = priorities(rules.block, rules.win, rules.any_square)
    assert "O plays 2, but 5 wins at once" in str(check(nervous, seats="O", start="XX. OO. X.."))


def test_a_slower_win_is_a_note():
    def patient(board):
        return 6 if board == Board("XO. .X. .O.") else expert(board)

    report = check(patient, seats="X", start="XO. .X. .O.")
    assert report.proved and "A slower win in 1 position, which is not a failure" in str(report)


def test_hard_codes_its_side():
    def always_o(board):
        return board.winning_squares("O") or (expert(board) if board.turn == "O" else board.free[0])

    assert "one seat only: as X" in str(check(always_o))


@pytest.mark.experiments
@pytest.mark.sampled(every=3)
@pytest.mark.parametrize(
    ("old", "new", "line"),
    [("(2, 4, 6)", "(2, 5, 6)", 1), ('"O"', '"0"', 3), ("is None", '== " "', 7)],
)
def test_a_typo_gets_its_line(cell, old, new, line):
    assert check(cell(BY_LINES.replace(old, new, 1))["mine"]).findings[0].line == line


def test_a_line_that_is_left_out_is_named():
    assert "one line, 2-4-6" in str(check(by_lines(LINES[:7])))


@pytest.mark.parametrize(
    "strategy", [by_lines(), lambda board: board.free[0], priorities(rules.win, rules.any_square)]
)
def test_no_line_is_said_to_be_missed_where_none_is(strategy):
    assert "missed lines" not in [each.cause for each in check(strategy).findings]


def test_skips_square_zero():
    def truthy(board):
        for square in board.free:
            if square:
                return square
        return None

    (error,) = check(truthy).errors
    assert error.board.free == [0] and "`if square:` skips it" in error.message
    assert repr(error.board) in str(check(truthy))


@pytest.mark.parametrize("answer", [-1, (1, 2), 9, "4", 4])
def test_returns_something_else(answer):
    (error,) = check(lambda board: answer).errors
    assert f"returned {answer!r}" in error.message


def test_writes_to_the_board():
    def writer(board):
        board[4] = "O"

    (error,) = check(writer).errors
    assert "board.after(4)" in error.message and "adapt" in error.message


def test_retries_for_ever():
    def corners(board):
        while True:
            square = random.choice([0, 2, 6, 8])
            if board.is_free(square):
                return square

    assert "    while True:" in check(corners, time_limit=0.2).errors[0].message


def test_a_right_but_slow_search_passes(monkeypatch):

    clock = ContextVar("clock", default=0)
    monkeypatch.setattr(timer, "monotonic", clock.get)
    monkeypatch.setattr(timer, "work_time", clock.get)

    def slow(board):
        if board == Board():
            clock.set(clock.get() + 12)
        return solve(board).best[0]

    assert check(slow).proved
    assert not check(slow, time_limit=5)
