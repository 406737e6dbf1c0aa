"""What the course is made of: its lessons' files, and one record for each exercise.

An exercise's record is made where its check is written, usually by harness.py's `@exercise`.
"""

import json
from collections.abc import Callable, Collection
from copy import deepcopy
from dataclasses import dataclass
from functools import cache, cached_property, wraps
from pathlib import Path
from typing import Any

from .. import strategies
from ..logic.board import Board
from ..strategy.answers import Strategy
from .attempt import Attempt
from .result import ExerciseResult

Test = Callable[[Attempt], str]  # It raises `Wrong`, or else returns what it has shown.

# Parts of this package, by their names inside it.
PLAYERS = frozenset(f"strategies.{name}" for name in strategies.__all__)
SOLVERS = PLAYERS | {
    "solve",
    "strategies.look_ahead",
    "exercises.lesson_5_looking_ahead.minimax.value_of",
    *(f"logic.solver.{name}" for name in ("score", "result", "quickest")),
}

_PACKAGE = Path(__file__).parent.parent


@dataclass(frozen=True)
class Exercise:
    """All that the checks, the checklist, the marker and nbgrader know of one exercise."""

    name: str
    lesson: str  # The notebook's name, such as "4-your-own-strategy".
    check: Callable[..., ExerciseResult]  # What a student calls.
    test: Test | None = None  # What that runs, if the answer is a function.
    right_answer: Callable[..., Any] | None = None  # To stand in, if others may build on this one.
    giveaways: Collection[str] = SOLVERS  # The parts of this package that would do its work.
    done_by: Collection[str] = ()  # Earlier exercises whose right answers would do its work too.
    variable: str = ""  # The variable that holds the answer, if that is a list and no function.
    players: tuple[str, ...] = ()  # Variables that may then hold a strategy, for the standings.
    as_strategy: Callable[[Any], Strategy] | None = None  # If its test is to play every game.
    has_partial_credit: bool = False
    is_open_ended: bool = False  # To fall short of it is no slip, so no edit is tried.
    board_as: Callable[[Board], object] = Board  # What its function is given for a board.
    more_arguments: tuple[object, ...] = ()  # What its function may be given after the board.

    def arguments(self, board: Board) -> tuple[object, ...]:
        return self.board_as(board), *deepcopy(self.more_arguments)

    @property
    def builds_on(self) -> list[str]:
        """The earlier exercises for which a right answer may stand in, when this one is marked."""
        earlier = course()[: course().index(self)]
        return [e.name for e in earlier if e.right_answer and e.name not in self.done_by]

    @cached_property
    def stand_in(self) -> Callable[..., Any]:
        """The right answer, called from here, so that it is no giveaway of the student's."""
        right_answer = self.right_answer
        assert right_answer

        @wraps(right_answer)
        def stand_in(*arguments: Any, **options: Any) -> Any:
            return right_answer(*arguments, **options)

        return stand_in


EXERCISES: dict[str, Exercise] = {}  # By name. A lesson's checks are written in its own order.


def register(exercise: Exercise) -> None:
    EXERCISES[exercise.name] = exercise


def course() -> list[Exercise]:
    """Every exercise, in the order in which a student meets them."""
    return sorted(EXERCISES.values(), key=lambda each: _number_of(each.lesson))


def in_course_order(names: Collection[str]) -> list[str]:
    return [each.name for each in course() if each.name in names]


def _lessons_folder() -> Path:
    """In a checkout it is beside the package, not inside it."""
    inside = _PACKAGE / "notebooks"
    return inside if inside.is_dir() else _PACKAGE.parent / "notebooks"


def lesson_files() -> list[Path]:
    """The lessons, in order."""
    notebooks = _lessons_folder().glob("*-*.ipynb")
    lessons = [path for path in notebooks if path.name.split("-")[0].isdecimal()]
    return sorted(lessons, key=lambda path: _number_of(path.name))


def given_cells(lesson: str) -> dict[str, str]:
    """By their ids, the cells of code that a lesson gives the student, who is not to edit them."""
    return {id_: code for id_, code in _code_cells(lesson).items() if not id_.endswith("-starter")}


def starter_of(name: str) -> str:
    """The cell in which the student is to write this exercise."""
    return _code_cells(EXERCISES[name].lesson).get(f"{name}-starter", "")


@cache
def _code_cells(lesson: str) -> dict[str, str]:
    cells = json.loads((_lessons_folder() / f"{lesson}.ipynb").read_bytes())["cells"]
    return {cell["id"]: "".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"}


def _number_of(lesson: str) -> int:
    return int(lesson.split("-")[0])
