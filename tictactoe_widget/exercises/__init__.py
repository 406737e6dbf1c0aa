"""The checks that the lessons call. Each is named after what the student writes.

A check returns a result that is true when the answer is right, so it works in `assert`.
Students' saved lessons call these, so none may ever be removed or renamed.
"""

from .done import checklist
from .first_game import beat_classic
from .keyboard import try_out
from .learning import update
from .looking_ahead import best_move, mended_value, quickest_move, value
from .own_board import make_game, make_grid
from .own_strategy import block, block_fork, champion, fork, win
from .prediction import predict
from .random_games import random_game, random_scores, tree_search
from .rule_order import side
from .searching_less import alpha_beta, promising_first, remembered_value
from .text_game import (
    check_winner,
    check_winner_3x3,
    computer_move,
    play_game,
    print_board,
    read_move,
)

__all__ = [
    "alpha_beta",
    "beat_classic",
    "best_move",
    "block",
    "block_fork",
    "champion",
    "check_winner",
    "check_winner_3x3",
    "checklist",
    "computer_move",
    "fork",
    "make_game",
    "make_grid",
    "mended_value",
    "play_game",
    "predict",
    "print_board",
    "promising_first",
    "quickest_move",
    "random_game",
    "random_scores",
    "read_move",
    "remembered_value",
    "side",
    "tree_search",
    "try_out",
    "update",
    "value",
    "win",
]
