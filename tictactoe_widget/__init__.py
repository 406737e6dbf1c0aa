"""Learn how a game-playing program thinks.

Play it, read why it moved, change it, and check it against every possible game.
The names in `__all__` are public. The packages inside this one are private.
"""

import importlib
from typing import TYPE_CHECKING, Any

from . import exercises, rules, strategies
from .check import check
from .checker.compare import compare
from .checker.learning_curve import learning_curve
from .guard.errors import StrategyError
from .logic.board import Board, IllegalMove
from .logic.game import Game
from .logic.lines import LINES
from .logic.solver import solve
from .programs.check import check_program
from .reading.boards import InvalidBoard
from .strategy.adapt import adapt
from .strategy.explain import explain
from .strategy.priorities import priorities

# Importing a view is what gives its kind of result a text and a picture.
for _view in (
    "checker.comparison",
    "checker.curve",
    "checker.report",
    "exercises.result",
    "programs.report",
    "strategy.decision",
):
    importlib.import_module(f".{_view}_view", __name__)

if TYPE_CHECKING:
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


# The views load ipywidgets, which a grader or a terminal has no use for, so they wait to be used.
def __getattr__(name: str) -> Any:
    if name not in ("explore", "play", "replay", "trace", "watch", "workbench"):
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    file = "replay" if name == "watch" else name
    return getattr(importlib.import_module(f".widgets.{file}", __name__), name)


def __dir__() -> list[str]:
    return sorted(__all__)
