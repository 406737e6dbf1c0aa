"""The four built-in players, weakest first.

A strategy is a function from a board to a square, to a list of equally good squares, or to a
score for each square, of which the highest is played.
`priorities` builds one that follows the first rule with something to offer.
"""

from . import rules
from .logic.board import Board
from .logic.solver import score, solve
from .strategy.priorities import priorities

__all__ = ["beginner", "classic", "expert", "perfect"]

beginner = priorities(rules.any_square)

classic = priorities(rules.win, rules.block, rules.centre, rules.corner, rules.any_square)

expert = priorities(
    rules.win,
    rules.block,
    rules.fork,
    rules.block_fork,
    rules.centre,
    rules.opposite_corner,
    rules.corner,
    rules.any_square,
)


def look_ahead(board: Board) -> tuple[dict[int, int], str]:
    """Try every game to its end."""
    reasons = {
        "win": "I can force a win, and nothing wins sooner than this.",
        "draw": "Best play ends in a draw, and this keeps it.",
        "loss": "Best play beats me now, and nothing lasts longer than this.",
    }
    # `score` is for whoever moves next, and what is good for them is bad for me.
    scores = {square: -score(board.after(square)) for square in board.free}
    return scores, reasons[solve(board).result]


perfect = priorities(look_ahead)
