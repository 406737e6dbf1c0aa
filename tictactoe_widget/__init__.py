"""Learn how a game-playing program thinks.

Play it, read why it moved, change it, and check it against every possible game.
The names in `__all__` are public. The packages inside this one are private.
"""

import importlib
from typing import TYPE_CHECKING, Any

from . import rules, strategies
from .guard.errors import StrategyError
from .logic.board import Board, IllegalMove
from .logic.game import Game
from .logic.lines import LINES
from .logic.solver import solve
from .reading.boards import InvalidBoard
from .strategy.adapt import adapt
from .strategy.explain import explain
from .strategy.priorities import priorities

if TYPE_CHECKING:
    from . import exercises
    from .check_strategy import check
    from .checker.compare import compare
    from .checker.learning_curve import learning_curve
    from .programs.check import check_program
    from .widgets.explore import explore
    from .widgets.play import play
    from .widgets.replay import replay, watch
    from .widgets.trace import trace
    from .widgets.workbench import workbench

__version__ = "0.4.0"

__all__ = [
    "LINES",
    "Board",
    "Game",
    "IllegalMove",
    "InvalidBoard",
    "StrategyError",
    "adapt",
    "check",
    "check_program",
    "compare",
    "exercises",
    "explain",
    "explore",
    "learning_curve",
    "play",
    "priorities",
    "replay",
    "rules",
    "solve",
    "strategies",
    "trace",
    "watch",
    "workbench",
]

# A game needs no tool, and a grader needs no ipywidgets. So these load when they are first used.
_HOMES = {
    "check": "check_strategy",
    "check_program": "programs.check",
    "compare": "checker.compare",
    "explore": "widgets.explore",
    "learning_curve": "checker.learning_curve",
    "play": "widgets.play",
    "replay": "widgets.replay",
    "trace": "widgets.trace",
    "watch": "widgets.replay",
    "workbench": "widgets.workbench",
}


def __getattr__(name: str) -> Any:
    if name == "exercises":
        return importlib.import_module(".exercises", __name__)
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f".{_HOMES[name]}", __name__), name)


def __dir__() -> list[str]:
    return sorted(__all__)
