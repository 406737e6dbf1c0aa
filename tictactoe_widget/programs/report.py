"""What `check_program` found, as data. report_view.py draws it."""

from collections.abc import Callable
from dataclasses import dataclass, field

from ..checker.report import Finding
from ..drawing.display import Displayable
from ..logic.board import Board
from ..logic.tree import Squares
from .rubric import Rubric


@dataclass(frozen=True)
class Failure:
    """Why one item fails, with the simplest case that shows it."""

    item: str
    message: str  # What it did, and what it should have done. Indented lines are code.
    keys: tuple[str, ...] = ()  # For a console game: each line that was typed,
    transcript: str = ""  # and all that was on the screen.
    board: Board | None = None  # What a CS50 AI function was given, or a computer had to play on.
    findings: tuple[Finding, ...] = ()  # Where the fault is, and why.

    @property
    def function(self) -> str | None:
        return self.findings[0].function if self.findings else None

    @property
    def line(self) -> int | None:
        return self.findings[0].line if self.findings else None


@dataclass(frozen=True)
class Computer:
    """How a program's computer player did, after one set of answers to its first questions."""

    message: str
    can_be_beaten: bool | None  # None if no win was found, but some games were not seen.
    start: Board
    loss: Squares = ()  # Its shortest.
    keys: tuple[str, ...] = ()


@dataclass(frozen=True)
class Facts:
    """What assignments often ask about a program's form."""

    functions: tuple[str, ...]
    classes: tuple[str, ...]
    global_variables: tuple[str, ...]  # Those that change, and that a function uses.
    has_top_comment: bool


@dataclass(frozen=True, repr=False)
class ProgramReport(Displayable):
    """The result of `check_program`. It is true if it earns every point and no item fails."""

    name: str
    kind: str  # A key of ITEMS.
    items: dict[str, bool | None] = field(hash=False)
    rubric: Rubric = field(hash=False)
    unreadable: str = ""  # Why it could not be read. Every item is then None.
    defect: str = ""  # A short code, if that is because nobody could run the file.
    failures: tuple[Failure, ...] = ()
    not_judged: dict[str, str] = field(default_factory=dict, hash=False)  # Why an item is None.
    ruled_out: tuple[str, ...] = ()  # The items that are None because its design has no such case.
    reading: str = ""  # How its board and its numbering were read. Indented lines are code.
    numbering: str = ""  # What to type for the first square and the last, such as "0 to 8".
    computers: tuple[Computer, ...] = ()
    priorities: dict[str, bool | None] = field(default_factory=dict, hash=False)  # Its computer's.
    facts: Facts | None = None
    remarks: tuple[str, ...] = ()

    @property
    def points(self) -> dict[str, float]:
        """What each item of the rubric earns. One that a fault hid earns nothing."""
        earned = {item for item, holds in self.items.items() if holds} | set(self.ruled_out)
        return {item: worth if item in earned else 0 for item, worth in self.rubric.items()}

    @property
    def score(self) -> float | None:
        """The share of the rubric's points that it earns."""
        return None if self.unreadable else sum(self.points.values()) / sum(self.rubric.values())

    @property
    def findings(self) -> list[Finding]:
        return [finding for each in self.failures for finding in each.findings]

    def __bool__(self) -> bool:
        return self.score == 1 and not self.failures


# The report on a program as it was handed in, and a way to get it with its faults placed.
Checked = tuple[ProgramReport, Callable[[], ProgramReport]]
