"""What the course is made of: its lessons' files, and one record for each exercise.

An exercise's record is made where its check is written, usually by harness.py's `@exercise`. That
file is loaded when the record is first asked for, so a student loads only the lesson in hand.
"""

import json
from collections.abc import Callable, Collection, Iterator, Mapping
from copy import deepcopy
from dataclasses import dataclass
from functools import cache, cached_property, wraps
from importlib import import_module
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
    "exercises.search_checks.value_of",
    *(f"logic.solver.{name}" for name in ("score", "result", "quickest")),
}

# The exercises in the order in which a student meets them, by the file that has their checks.
_FILES = {
    "lesson_1_play": "beat_classic",
    "lesson_2_the_rules.checks": (
        "print_board check_winner read_move computer_move play_game check_winner_3x3"
    ),
    "lesson_3_how_the_computer_thinks": "side",
    "lesson_4_your_own_strategy": "win block fork block_fork",
    "lesson_5_looking_ahead": "value mended_value best_move quickest_move champion",
    "lesson_6_searching_less": "remembered_value alpha_beta promising_first",
    "lesson_7_random_games": "random_game random_scores tree_search",
    "lesson_8_learning": "update learn_from_game explore_or_best",
    "lesson_9_build_the_board.checks": "make_grid make_game",
    "lesson_10_a_game_too_big_to_prove.evaluation": "evaluate",
    "lesson_10_a_game_too_big_to_prove.deepening": "deepening",
}
_FILE_OF = {name: file for file, names in _FILES.items() for name in names.split()}

_PACKAGE = Path(__file__).parent.parent


@dataclass(frozen=True)
class Exercise:
    """All that the checks, the checklist, the marker and nbgrader know of one exercise."""

    name: str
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
    def lesson(self) -> str:
        """The notebook's name, such as "4-your-own-strategy"."""
        return _FILE_OF[self.name].partition(".")[0].removeprefix("lesson_").replace("_", "-")

    def builds_on(self, names: Collection[str]) -> list[str]:
        """Of these, the earlier exercises for which a right answer may stand in, in this one."""
        order = list(EXERCISES)
        earlier = [name for name in order[: order.index(self.name)] if name in names]
        return [n for n in earlier if EXERCISES[n].right_answer and n not in self.done_by]

    @cached_property
    def stand_in(self) -> Callable[..., Any]:
        """The right answer, called from here, so that it is no giveaway of the student's."""
        right_answer = self.right_answer
        assert right_answer

        @wraps(right_answer)
        def stand_in(*arguments: Any, **options: Any) -> Any:
            return right_answer(*arguments, **options)

        return stand_in


class _Course(Mapping[str, Exercise]):
    """The exercises by name, in order. Only asking for a record loads a lesson."""

    def __getitem__(self, name: str) -> Exercise:
        if name not in _loaded:
            import_module(f".{_FILE_OF[name]}", __package__)
        return _loaded[name]

    def __contains__(self, name: object) -> bool:
        return name in _FILE_OF

    def __iter__(self) -> Iterator[str]:
        return iter(_FILE_OF)

    def __len__(self) -> int:
        return len(_FILE_OF)


EXERCISES = _Course()
_loaded: dict[str, Exercise] = {}


def register(exercise: Exercise) -> None:
    _loaded[exercise.name] = exercise


def course() -> list[Exercise]:
    return list(EXERCISES.values())


def in_course_order(names: Collection[str]) -> list[str]:
    return [name for name in EXERCISES if name in names]


def _lessons_folder() -> Path:
    """In a checkout it is beside the package, not inside it."""
    inside = _PACKAGE / "notebooks"
    return inside if inside.is_dir() else _PACKAGE.parent / "notebooks"


def lesson_files() -> list[Path]:
    """The lessons, in order."""
    notebooks = _lessons_folder().glob("*-*.ipynb")
    lessons = [path for path in notebooks if path.name.split("-")[0].isdecimal()]
    return sorted(lessons, key=lambda path: int(path.name.split("-")[0]))


def own_program_files() -> tuple[Path, Path]:
    """The notebook that checks a student's program, which is no lesson, and its sample game."""
    return _lessons_folder() / "your-own-program.ipynb", _lessons_folder() / "sample_game.py"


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
