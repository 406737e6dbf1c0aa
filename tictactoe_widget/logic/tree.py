"""The game tree: its positions and its games."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache

from .board import Board
from .solver import legal_squares

Squares = tuple[int, ...]
MovesFrom = Callable[[Board], Sequence[int]]  # Which moves to follow from each board.


@cache
def simplest_first(board: Board) -> tuple[int, str]:
    """A sort key: few marks first, and then X before O before free, in reading order."""
    return -len(board.free), "".join([{"X": "a", "O": "b", None: "c"}[mark] for mark in board])


def layers(start: Board, moves: MovesFrom) -> Iterator[list[Board]]:
    """The start, then the boards that are one move away, then two, and so on."""
    layer = [start]
    while layer:
        yield layer
        layer = list(dict.fromkeys(board.after(s) for board in layer for s in moves(board)))


def routes(start: Board, moves: MovesFrom) -> dict[Board, Squares]:
    """One way to reach each board from the start, shortest first."""
    found: dict[Board, Squares] = {start: ()}
    waiting = [start]
    for board in waiting:  # The list grows as new boards are found.
        for square in sorted(moves(board)):
            after = board.after(square)
            if after not in found:
                found[after] = (*found[board], square)
                waiting.append(after)
    return found


@cache
def positions() -> tuple[Board, ...]:
    """Every position that a game can reach when X starts, simplest first."""
    found = [board for layer in layers(Board(), legal_squares) for board in layer]
    return tuple(sorted(found, key=simplest_first))


@cache
def unfinished_positions() -> tuple[Board, ...]:
    """The positions in which there is still a move to make, simplest first."""
    return tuple(board for board in positions() if not board.is_over)


@cache
def count_games(board: Board) -> int:
    """The number of different ways in which a game can go on from this board."""
    return 1 if board.is_over else sum(count_games(board.after(square)) for square in board.free)
