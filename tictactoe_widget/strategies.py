"""The four built-in players, weakest first.

A strategy is a function from a board to a square, or to a list of equally good squares.
`priorities` builds one that follows the first rule with something to offer.
"""

from . import rules
from .logic.board import Board
from .logic.solver import quickest, solve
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


def look_ahead(board: Board) -> tuple[list[int], str]:
    """Try every game to its end."""
    reasons = {
        "win": "I can force a win, and nothing wins sooner than this.",
        "draw": "Best play ends in a draw, and this keeps it.",
        "loss": "Best play beats me now, and nothing lasts longer than this.",
    }
    return quickest(board), reasons[solve(board).result]


perfect = priorities(look_ahead)
