"""The checks that the lessons call. Each is named after what the student writes.

A check returns a result that is true when the answer is right, so it works in `assert`.
Students' saved lessons call these, so none may ever be removed or renamed.
"""

from .first_game import beat_classic
from .looking_ahead import best_move, promising_first, quickest_move, remembered_value, value
from .own_strategy import block, block_fork, champion, fork, win
from .rule_order import side
from .text_game import (
    check_winner,
    check_winner_3x3,
    computer_move,
    play_game,
    print_board,
    read_move,
)

__all__ = [
    "beat_classic",
    "best_move",
    "block",
    "block_fork",
    "champion",
    "check_winner",
    "check_winner_3x3",
    "computer_move",
    "fork",
    "play_game",
    "print_board",
    "promising_first",
    "quickest_move",
    "read_move",
    "remembered_value",
    "side",
    "value",
    "win",
]
