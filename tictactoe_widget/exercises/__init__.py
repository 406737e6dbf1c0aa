"""The checks that the lessons call. Each is named after what the student writes.

A check returns a result that is true when the answer is right, so it works in `assert`.
Students' saved lessons call these, so none may ever be removed or renamed.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from .checklist import checklist
from .course import EXERCISES

if TYPE_CHECKING:  # For editors. When it runs, `__getattr__` loads one lesson at a time.
    from .lesson_1_play import beat_classic
    from .lesson_2_the_rules.checks import (
        check_winner,
        check_winner_3x3,
        computer_move,
        play_game,
        print_board,
        read_move,
    )
    from .lesson_2_the_rules.try_out import try_out
    from .lesson_3_how_the_computer_thinks import predict, side
    from .lesson_4_your_own_strategy import block, block_fork, fork, win
    from .lesson_5_looking_ahead import best_move, champion, mended_value, quickest_move, value
    from .lesson_6_searching_less import alpha_beta, promising_first, remembered_value
    from .lesson_7_random_games import random_game, random_scores, tree_search
    from .lesson_8_learning import explore_or_best, learn_from_game, update
    from .lesson_9_build_the_board.checks import make_game, make_grid
    from .lesson_10_a_game_too_big_to_prove.deepening import deepening
    from .lesson_10_a_game_too_big_to_prove.evaluation import evaluate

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
    "deepening",
    "evaluate",
    "explore_or_best",
    "fork",
    "learn_from_game",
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

# These two belong to a lesson, but are no exercise's check.
_GUIDES = {"try_out": ".lesson_2_the_rules.try_out", "predict": ".lesson_3_how_the_computer_thinks"}


def __getattr__(name: str) -> object:
    if name in EXERCISES:
        return EXERCISES[name].check
    if name in _GUIDES:
        return getattr(import_module(_GUIDES[name], __name__), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
