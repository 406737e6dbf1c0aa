"""The truth about a position, when both sides play perfectly from it."""

from dataclasses import dataclass
from functools import cache

from .board import Board, as_board
from .lines import ALL_SQUARES, COMPLETING, SQUARES_IN

# A score is for the side to move: 0 for a draw, else 1 + the squares left free at the end,
# positive for a win and negative for a loss. So a quicker win, or a slower loss, scores more.


@dataclass(frozen=True)
class Solution:
    """What the side to move can force. A ply is one move by one side."""

    result: str
    plies: int
    results: dict[int, str]
    best: list[int]


def solve(board: object) -> Solution:
    """The result that the side to move can force, and the result of each free square.

    >>> solve(Board("X.. .O. ..X")).best
    [1, 3, 5, 7]
    """
    board = as_board(board)
    results = {square: result(board, square) for square in legal_squares(board)}
    outcome, value = result(board), score(board)
    plies = len(board.free) - (abs(value) - 1 if value else 0)
    return Solution(outcome, plies, results, [s for s in results if results[s] == outcome])


def legal_squares(board: Board) -> tuple[int, ...]:
    """The squares that may be played: the free ones, until the game is over."""
    return () if board.is_over else board._free


def result(board: Board, square: int | None = None) -> str:
    """The result for the side to move, or its result if it takes `square`."""
    value = score(board) if square is None else -score(board.after(square))
    return "win" if value > 0 else "loss" if value < 0 else "draw"


def quickest(board: Board) -> list[int]:
    """The best squares that win soonest, or lose latest."""
    return [s for s in legal_squares(board) if -score(board.after(s)) == score(board)]


def score(board: Board) -> int:
    """The score of a position for the side to move."""
    return -1 - len(board._free) if board.winner else _search(board._mine, board._theirs)


@cache
def _search(mine: int, theirs: int) -> int:
    """Minimax on two sets of squares, neither of which holds a line yet."""
    free = ALL_SQUARES ^ mine ^ theirs
    left = free.bit_count()
    if not free or COMPLETING[mine] & free:
        return left
    # When they threaten to win, any move but a block loses at once and need not be tried.
    threats = COMPLETING[theirs] & free
    if threats.bit_count() > 1:
        return 1 - left
    squares = SQUARES_IN[threats or free]
    for square in squares:
        if (COMPLETING[mine | 1 << square] & free).bit_count() > 1:
            return left - 2  # A fork wins on my next turn, and nothing can be quicker.
    if left <= 3:
        return 0  # With no win now and no fork, there is no time left to force one.
    return -min([_search(theirs, mine | 1 << square) for square in squares])
