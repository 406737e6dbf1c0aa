import numpy as np
import pytest

from tictactoe_widget import Board, InvalidBoard, StrategyError, adapt, check, explain, solve

BOARD = Board("XO. .X. ...")
NAMES = ["top-L", "top-M", "top-R", "mid-L", "mid-M", "mid-R", "low-L", "low-M", "low-R"]


@pytest.mark.parametrize(
    ("empty", "answer", "seen"),
    [
        ([" "] * 9, 5, list("XO  X    ")),
        ([None] * 9, (1, 2), list(BOARD)),
        ((0,) * 9, [1, 2], ("X", "O", 0, 0, "X", 0, 0, 0, 0)),
        (list(range(9)), 5, ["X", "O", 2, 3, "X", 5, 6, 7, 8]),
        (list("#123456789"), 6, list("#XO34X6789")),
        ([["-"] * 3] * 3, (1, 2), [list("XO-"), list("-X-"), list("---")]),
        ([[1, 2, 3], [4, 5, 6], [7, 8, 9]], 6, [["X", "O", 3], [4, "X", 6], [7, 8, 9]]),
        (dict.fromkeys([7, 8, 9, 4, 5, 6, 1, 2, 3], " "), 6, dict(enumerate("XO  X    ", 1))),
        (dict.fromkeys(NAMES, " "), "mid-R", dict(zip(NAMES, "XO  X    ", strict=True))),
        ("." * 9, 5, "XO..X...."),
        (["..."] * 3, (1, 2), ["XO.", ".X.", "..."]),
    ],
)
def test_each_format(empty, answer, seen):
    boards = []
    assert adapt(lambda board: boards.append(board) or answer, empty)(BOARD) == 5
    assert boards == [seen]


def test_numpy_with_other_marks():
    def first_zero(grid):
        assert grid.tolist() == [[1, -1, 0], [0, 1, 0], [0, 0, 0]]
        return np.argwhere(grid == 0)[0]

    assert adapt(first_zero, np.zeros((3, 3), int), marks=(1, -1))(BOARD) == 2
    with pytest.raises(InvalidBoard, match=r"marks=\(1, -1\)"):
        adapt(first_zero, np.zeros((3, 3), int))


def test_the_cell_that_it_filled_in_is_its_answer_and_each_copy_is_fresh():
    def fill(grid):
        grid[2][0] = "O"

    empty = [[" "] * 3] * 3
    strategy = adapt(fill, empty)
    assert [strategy(BOARD), strategy(BOARD)] == [6, 6] and empty == [[" "] * 3] * 3
    assert adapt(lambda text: text[:8] + "O", "." * 9)(BOARD) == 8


def test_plays_lets_a_one_sided_program_take_both_seats():
    def always_o(cells):
        return solve(Board(cells, turn="O")).best[0]

    assert not check(adapt(always_o, [None] * 9), seats="X")
    assert check(adapt(always_o, [None] * 9, plays="O")).proved


def test_pass_mark_and_sets_of_squares():
    def best(grid, mark):
        return {divmod(square, 3) for square in solve(Board(grid, turn=mark)).best}

    assert check(adapt(best, [[None] * 3] * 3, pass_mark=True))["O"].wins == 5856


def test_other_arguments_are_never_guessed():
    def minimax(board, depth, maximising): ...

    with pytest.raises(StrategyError) as caught:
        adapt(minimax, [" "] * 9)
    assert "lambda board: minimax(board, depth=..., maximising=...)" in str(caught.value)


@pytest.mark.parametrize(
    ("answer", "words"),
    [(None, "no place"), (9, "from 0 to 8"), (-1, "no place"), ((3, 0), "no place"), (0, "taken")],
)
def test_a_bad_answer_is_quoted(answer, words):
    with pytest.raises(StrategyError, match=words):
        explain(adapt(lambda board: answer, [" "] * 9), BOARD)


@pytest.mark.parametrize("empty", [None, [], [" "] * 8, [[" "] * 4] * 4, list("X        "), {1: 1}])
def test_a_bad_empty_board_is_refused(empty):
    with pytest.raises(InvalidBoard):
        adapt(lambda board: 0, empty)


WRITES = """
def choose(cells):
    square = strategies.expert(Board(cells, turn="O"))[0]
    is_block = square in Board(cells, turn="O").winning_squares("X")
    cells[square] = MARK
    return ANSWER
mine = adapt(choose, [" "] * 9, plays="O")
"""


@pytest.mark.parametrize("answer", ["square", "None", "cells"])
@pytest.mark.parametrize("mark", ["'X'", "'0'", "'X' if is_block else 'O'"])
def test_a_program_that_writes_the_wrong_mark_is_told_so(cell, mark, answer):
    report = cell(WRITES.replace("MARK", mark).replace("ANSWER", answer))("r = check(mine)")["r"]
    assert not report and "but its own mark is 'O'" in report.errors[0].message
    assert not report.findings


@pytest.mark.parametrize("mark", ["'O'", "'X' if is_block else ' '"])
def test_its_own_mark_or_a_trial_block_that_it_returns_is_no_fault(cell, mark):
    assert cell(WRITES.replace("MARK", mark).replace("ANSWER", "square"))("r = check(mine)")[
        "r"
    ].proved
