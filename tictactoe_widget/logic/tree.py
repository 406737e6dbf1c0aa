"""The game tree: its positions, its games, and the positions that only look different."""

from functools import cache
from operator import itemgetter

from .board import Board
from .solver import legal_squares

# Each row lists where the nine squares come from, after a turn or a flip of the board.
_SYMMETRIES = [
    itemgetter(0, 1, 2, 3, 4, 5, 6, 7, 8),
    itemgetter(6, 3, 0, 7, 4, 1, 8, 5, 2),
    itemgetter(8, 7, 6, 5, 4, 3, 2, 1, 0),
    itemgetter(2, 5, 8, 1, 4, 7, 0, 3, 6),
    itemgetter(2, 1, 0, 5, 4, 3, 8, 7, 6),
    itemgetter(6, 7, 8, 3, 4, 5, 0, 1, 2),
    itemgetter(0, 3, 6, 1, 4, 7, 2, 5, 8),
    itemgetter(8, 5, 2, 7, 4, 1, 6, 3, 0),
]


@cache
def shape(board: Board) -> tuple[str, ...]:
    """A key that two boards share when one is the other, turned or flipped."""
    cells = [mark or "." for mark in board]
    return (board.turn, *max([symmetry(cells) for symmetry in _SYMMETRIES]))


@cache
def simplest_first(board: Board) -> tuple[int, str]:
    """A sort key: few marks first, and then X before O before free, in reading order."""
    return -len(board._free), "".join([{"X": "a", "O": "b", None: "c"}[mark] for mark in board])


@cache
def positions() -> tuple[Board, ...]:
    """Every position that a game can reach when X starts, simplest first."""
    found: set[Board] = set()
    layer = {Board()}
    while layer:
        found |= layer
        layer = {board.after(square) for board in layer for square in legal_squares(board)}
    return tuple(sorted(found, key=simplest_first))


@cache
def unfinished_positions() -> tuple[Board, ...]:
    """The positions in which there is still a move to make, simplest first."""
    return tuple(board for board in positions() if not board.is_over)


@cache
def count_games(board: Board) -> int:
    """The number of different ways in which a game can go on from this board."""
    return 1 if board.is_over else sum(count_games(board.after(square)) for square in board.free)
