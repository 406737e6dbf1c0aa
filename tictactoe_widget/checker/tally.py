"""Add up the games of a tree, and the chances of their results."""

from collections.abc import Callable
from fractions import Fraction

from ..logic.board import Board

Squares = tuple[int, ...]

# Chances are counted in whole parts of this, which is far quicker than with fractions.
# A game splits its chance at most nine times, each time into nine shares or fewer.
_CERTAIN = 2520**9


class Tally:
    """One seat's results, where `moves` gives the equally likely moves from each board."""

    def __init__(self, seat: str, moves: Callable[[Board], Squares]) -> None:
        self._seat, self._moves = seat, moves
        # Games won, drawn and lost, then the chances of a win and of a loss.
        self._totals: dict[Board, tuple[int, int, int, int, int]] = {}
        self._losses: dict[Board, Squares] = {}

    def games(self, board: Board) -> tuple[int, int, int]:
        """The numbers of games won, drawn and lost."""
        return self._total(board)[:3]

    def chances(self, board: Board) -> tuple[Fraction, Fraction, Fraction]:
        """The chances of a win, a draw and a loss."""
        win, loss = (Fraction(part, _CERTAIN) for part in self._total(board)[3:])
        return win, 1 - win - loss, loss

    def shortest_loss(self, board: Board) -> Squares | None:
        """The fewest moves that lead from this board to a loss."""
        if not self._total(board)[2]:
            return None
        if board not in self._losses:
            ends = {
                square: self.shortest_loss(board.after(square)) for square in self._moves(board)
            }
            lost = [(square, *end) for square, end in ends.items() if end is not None]
            self._losses[board] = min(lost, key=shortest_first, default=())
        return self._losses[board]

    def _total(self, board: Board) -> tuple[int, int, int, int, int]:
        if board.is_over:
            if board.winner is None:
                return 0, 1, 0, 0, 0
            return (1, 0, 0, _CERTAIN, 0) if board.winner == self._seat else (0, 0, 1, 0, _CERTAIN)
        if board not in self._totals:
            wins = draws = losses = win = loss = 0
            squares = self._moves(board)
            for square in squares:
                below = self._total(board.after(square))
                wins, draws, losses = wins + below[0], draws + below[1], losses + below[2]
                win, loss = win + below[3], loss + below[4]
            ways = len(squares) or 1
            self._totals[board] = wins, draws, losses, win // ways, loss // ways
        return self._totals[board]


def shortest_first(game: Squares) -> tuple[int, Squares]:
    return len(game), game
