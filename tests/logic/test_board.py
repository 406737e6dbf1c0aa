import copy
import pickle

import numpy as np
import pytest

from tictactoe_widget import LINES, Board, Game, IllegalMove, InvalidBoard, explain, strategies
from tictactoe_widget.drawing.boards import board_text
from tictactoe_widget.drawing.words import numbered
from tictactoe_widget.logic.tree import positions

N = None
MARKS = ["O", "X", N, N, "X", N, N, N, N]


@pytest.mark.parametrize(
    "position",
    [
        "OX. .X. ...",
        "ox..x....",
        "0x_/_x_/___",
        "OX-\n-X-\n---",
        "\ufeffO X .\r\n. X .\r\n. . .\r\n",
        "O,X,.,.,X,.,.,.,.",
        "O,X,,,X,,,,",
        "O\u00a0X\u00a0.\t.X. ...",
        "O | X | 2\n---------\n3 | X | 5\n---------\n6 | 7 | 8",
        "\n  0 | X | 3\n  ---------\n  4 | X | 6\n  ---------\n  7 | 8 | 9\n",
        " O | X |  \n---+---+---\n   | X |  \n---+---+---\n   |   |  ",
        "0 | X | .\n---------\n. | X | .\n---------\n. | . | .",
        MARKS,
        ("o", "x", "", " ", "X", N, ".", "-", "_"),
        [["0", "X", " "], [" ", "X", " "], [" ", " ", " "]],
        ["OX.", ".X.", "..."],
        ["O", "X", 2, 3, "X", 5, 6, 7, 8],
        np.array([["O", "X", ""], ["", "X", ""], ["", "", ""]]),
    ],
)
def test_reads_a_position_as_people_write_it(position):
    assert list(Board(position)) == MARKS


@pytest.mark.slow
def test_every_position_reads_back_from_each_way_we_print_it():
    for board in positions():
        assert (
            Board(str(board)) == Board(numbered(board_text(board), 1)) == eval(repr(board)) == board
        )


@pytest.mark.parametrize(
    ("position", "cause"),
    [
        ("", "has 0"),
        ("XO. ...", "has 6"),
        ("X O      ", "A space only separates"),
        ("XO. .Z. ...", "'Z' is not"),
        ("XXX ... ...", "take turns"),
        ("XXX OOO ...", "both have a line"),
        ("XXX OO. O..", 'turn="O"'),
        ("OOO XX. XX.", "cannot have moved last"),
        ("0 X 2 3 0 5 6 7 X", "could be an O"),
        ("X 1 3 4 5 6 7 8 9", "its own number"),
        ([0] * 9, "could mean O"),
        ([[N] * 3, [N] * 4, [N] * 2], "3, 4, 2"),
        ([True] + [N] * 8, "not X, O"),
        ([10**5000] + [N] * 8, "not X, O"),
        (42, "text or a list"),
        ({"X"}, "text or a list"),
        ("." * 10**7, "too many"),
        ([N] * 10**6, "1,000,000"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "list",
)
def test_refuses_with_the_cause(position, cause):
    with pytest.raises(InvalidBoard, match=cause):
        Board(position)


def test_turn_follows_the_counts_and_is_part_of_the_board():
    assert [Board(text).turn for text in ("XO.......", "X........", "O........")] == list("XOX")
    o_started = Board("XO.......", turn="O")
    assert o_started != Board("XO.......")
    assert eval(repr(o_started)) == Board(o_started) == o_started
    with pytest.raises(InvalidBoard, match="it is O's turn"):
        Board("X........", turn="X")


@pytest.mark.parametrize("square", [4, -1, 9, True, np.True_, 4.5, 1.0, "1", None, (0, 1), [1]])
def test_an_illegal_move_changes_nothing(square):
    game = Game()
    game.play(4)
    game.board.after(1)
    for move in (game.play, game.board.after):
        with pytest.raises(IllegalMove):
            move(square)
    assert game.moves == [4]


def test_a_game_ends_and_can_be_undone():
    game = Game()
    for square in np.array([0, 3, 1, 4, 2]):
        game.play(square)
    assert (game.board.winner, game.board.winning_line) == ("X", (0, 1, 2))
    assert {type(square) for square in game.moves} == {int}
    with pytest.raises(IllegalMove, match="X has won"):
        game.play(8)
    for _ in range(5):
        game.undo()
    assert game.board == Board()
    with pytest.raises(IllegalMove, match="no move to undo"):
        game.undo()


def test_a_board_cannot_be_changed():
    board = Board("X........")
    with pytest.raises(TypeError, match=r"board.after\(4\)"):
        board[4] = "O"
    with pytest.raises(AttributeError):
        board.turn = "X"
    with pytest.raises(AttributeError):
        del board.turn
    board.free.clear()
    assert board.free == list(range(1, 9))
    assert {board: 1}[pickle.loads(pickle.dumps(board))] == 1
    assert copy.deepcopy(board) == board


def test_questions_that_would_be_silently_false_raise():
    with pytest.raises(TypeError, match="board.free"):
        assert 4 in Board()
    with pytest.raises(IllegalMove):
        Board().is_free("4")
    with pytest.raises(ValueError, match="capital"):
        Board().winning_squares("0")
    assert None in Board() and "X" not in Board()


def test_winning_and_fork_squares_agree_with_a_plain_count():
    def winning(marks, mark):
        ready = [line for line in LINES if [marks[s] for s in line].count(mark) == 2]
        return sorted({s for line in ready for s in line if marks[s] is None})

    for board in positions():
        for mark in "XO":
            assert board.winning_squares(mark) == winning(board, mark)
            trials = {s: [*board[:s], mark, *board[s + 1 :]] for s in board.free}
            assert board.fork_squares(mark) == [s for s in trials if winning(trials[s], mark)[1:]]


def test_boards_that_are_turned_or_flipped_share_one_canonical_board():
    for board in positions():
        rows, views = [board[first : first + 3] for first in (0, 3, 6)], set()
        for _ in range(4):
            rows = [list(row) for row in zip(*rows[::-1], strict=True)]
            views |= {Board(rows), Board(rows[::-1])}
        assert {view.canonical for view in views} == {board.canonical} <= views
    assert Board("... ... .OX", turn="O").canonical == Board("XO. ... ...", turn="O")


def test_a_decision_or_a_game_is_told_which_part_is_wanted():
    game = Game()
    with pytest.raises(IllegalMove, match=r"whole Decision, and not a square. Give its `\.square`"):
        game.play(explain(strategies.classic, game.board))
    with pytest.raises(InvalidBoard, match=r"whole Game. Give its `\.board`"):
        explain(strategies.classic, game)
