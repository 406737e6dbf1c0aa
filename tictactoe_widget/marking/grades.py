"""What marking found, as data. All but `GradedWork` comes back from a kernel as JSON."""

import re
from dataclasses import dataclass, field

from .. import causes
from ..checker.report import Verdict
from ..logic.board import Board
from ..programs.report import Facts, ProgramReport
from ..programs.rubric import ITEMS, Rubric, items_for, read_rubric

_BOARD = re.compile(r"[XO.]{9}")
_FOREIGN_TAG = re.compile(r"<(?!/?(b|i|u|div|span|code|table|tr|th|td|details|summary)[ >])")


@dataclass
class Outline:
    """A notebook's statements."""

    places: list[str]  # The start of a sentence about each.
    syntax_errors: dict[str, str]  # By the number of the cell.


@dataclass
class Outcome:
    """How one statement went."""

    problem: str = ""  # The end of a sentence.
    is_slow: bool = False  # It ran out of time or memory, so it is not worth running again.


@dataclass(frozen=True)
class Code:
    """A piece of a student's code, in a cell or else in a module."""

    file: str
    cell: int
    lineno: int
    text: str


@dataclass
class Grade:
    """How one exercise went."""

    score: float
    cause: str  # "" if it is right.
    page: str  # What the student would have seen, as HTML.
    is_written: bool = True
    is_the_starter: bool = False  # It is the code that the lesson gave, untouched.
    board: str = ""  # The one that it failed on, such as "X.O......".
    is_blocked: bool = False
    stand_ins: list[str] = field(default_factory=list)  # The right answers that it was given.
    code: list[Code] = field(default_factory=list)  # What was marked.
    lacks: str = ""  # A module that it needs, and could not import.

    def __post_init__(self) -> None:
        if not 0 <= self.score <= 1 or not _BOARD.fullmatch(self.board or "." * 9):
            raise ValueError("No check gives this result.")
        self.page = _tamed(self.page)

    @property
    def is_tried(self) -> bool:
        return self.is_written and not self.is_the_starter

    @property
    def merit(self) -> tuple[float, bool, bool]:
        """Of two answers to an exercise, the one with more of this counts."""
        return self.score, bool(self.lacks), self.is_written


@dataclass
class Judged:
    """An exercise's best answer in one run of the notebook."""

    grade: Grade
    problem: str  # The end of a sentence.


@dataclass
class Standing:
    """How one strategy does against every game."""

    name: str
    verdict: Verdict
    losses: int
    is_exact: bool  # It always moves, and all of its games were seen.
    wins: dict[str, list[float]]  # Against each fixed opponent, as X and as O. Only if exact.
    ran_out_of_time: bool

    def __post_init__(self) -> None:
        if not all(0 <= chance <= 1 for each in self.wins.values() for chance in each):
            raise ValueError("That is no chance.")


@dataclass
class Checked:
    """What `check_program` said of one file."""

    kind: str
    items: dict[str, bool | None]
    rubric: Rubric
    ruled_out: tuple[str, ...]
    unreadable: str
    defect: str
    page: str  # The whole report, as HTML,
    text: str  # and as text.
    boards: dict[str, str]  # The one that an item failed on, such as "X.O......".
    numbering: str
    priorities: dict[str, bool | None]
    facts: Facts | None
    refusals: str  # What confinement did not allow, as the end of a sentence.

    def __post_init__(self) -> None:
        # These reach the sheet and the projector, so they may hold no words of a student's.
        if (
            list(self.items) != items_for(self.kind, read_rubric(self.rubric))
            or not self.priorities.keys() <= ITEMS[self.kind].keys()
            or self.defect not in ("", causes.UNREADABLE, causes.SYNTAX_ERROR)
            or not all(map(_BOARD.fullmatch, self.boards.values()))
        ):
            raise ValueError("No check gives this report.")
        self.page = _tamed(self.page)

    @property
    def points(self) -> dict[str, float]:
        """For each item that has any. There are none if it could not be read."""
        points = {item: earned for item, earned in self._report.points.items() if self.rubric[item]}
        return {} if self.unreadable else points

    @property
    def score(self) -> float | None:
        return self._report.score

    @property
    def failing(self) -> list[str]:
        return [item for item, holds in self.items.items() if holds is False]

    @property
    def hidden(self) -> list[str]:
        """The items that lose their points without failing."""
        return [i for i, earned in self.points.items() if not earned and self.items[i] is None]

    @property
    def _report(self) -> ProgramReport:
        parts = self.kind, self.items, self.rubric, self.unreadable
        return ProgramReport("", *parts, ruled_out=self.ruled_out)


@dataclass
class GradedWork:
    """The marked work of one file, or of one student."""

    grades: dict[str, Grade] = field(default_factory=dict)
    standings: list[Standing] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    has_unmarked: bool = False  # An exercise with no grade may be in what could not be marked.
    is_finished: bool = True  # False if marking was stopped before all of it was seen.
    program: Checked | None = None  # With --program, this is in place of the grades,
    program_file: str = ""  # and this is the file that it is about.

    def add(self, file: str, other: "GradedWork") -> None:
        """Take in one more file. Where an exercise is in two, the better answer counts."""
        self.problems += [f"{file}: {problem}" for problem in other.problems]
        if self.grades.keys() & other.grades.keys():
            words = "another file has the same lesson. For each exercise, the better one counts."
            self.problems.append(f"{file}: {words}")
        for name, new in other.grades.items():
            self.grades[name] = max(self.grades.get(name, new), new, key=lambda each: each.merit)
        self.has_unmarked |= other.has_unmarked
        self.standings += [each for each in other.standings if each not in self.standings]


def marks_of(board: Board | None) -> str:
    return "" if board is None else "".join(mark or "." for mark in board)


def _tamed(page: str) -> str:
    """A student's code could have written this HTML."""
    return _FOREIGN_TAG.sub("&lt;", page)
