"""What `check` found, as data. report_view.py draws it."""

from dataclasses import dataclass, field
from enum import IntEnum
from fractions import Fraction
from functools import cached_property
from typing import Any

from ..drawing.cards import Card
from ..drawing.display import Displayable
from ..drawing.words import brief, numbered, series, with_names
from ..guard.errors import StrategyError
from ..logic.board import Board
from ..logic.mistakes import Mistake
from ..logic.tree import Squares
from ..strategy.decision import Decision
from ..strategy.live import LiveStrategy


class Verdict(IntEnum):
    """What a check concludes, best first. `Proof.verdict` decides it."""

    PROVED = 1
    NO_LOSS_FOUND = 2
    BEATEN = 3
    ERROR = 4


@dataclass(frozen=True)
class Seat:
    """The games of one seat. The chances are against a uniformly random opponent."""

    wins: int
    draws: int
    losses: int
    win_chance: Fraction | None
    draw_chance: Fraction | None
    loss_chance: Fraction | None
    shortest_loss: list[int] | None = field(hash=False)
    mark: str = field(repr=False, compare=False)
    why_no_chances: str = field(repr=False, compare=False)
    sample: tuple[int, ...] = field(repr=False)  # Wins, draws and losses in random games, if any.


@dataclass(frozen=True)
class Loss:
    """One lost game, with the decisions that the strategy made in it."""

    mark: str
    squares: Squares
    decisions: tuple[Decision, ...]


@dataclass(frozen=True)
class ErrorGroup:
    """The simplest error of one kind, and how many positions have that kind."""

    message: str
    board: Board
    printed: str
    positions: int


@dataclass(frozen=True)
class Listing:
    """One of the student's functions, or a table, as they wrote it."""

    name: str
    first: int  # The number of its first line.
    lines: tuple[str, ...]
    marked: tuple[int, ...]


@dataclass(frozen=True)
class Return:
    """A line that was seen to return a value. That does not make it the faulty one."""

    function: str
    lineno: int


@dataclass(frozen=True, repr=False)
class Finding:
    """Something that was observed about the code, with the evidence for it."""

    cause: str
    words: str
    board: Board | None = None
    tree: Card | None = None  # For a search: the calls that show it, and what to head them with.
    heading: str = ""
    returns: tuple[Return, ...] = ()  # The lines behind the calls in the words.
    is_no_bug: bool = False  # It explains the failure with no fault in the code.

    # These are set only by an experiment.
    function: str | None = None
    line: int | None = None
    listings: tuple[Listing, ...] = ()
    hint: str = ""  # The edit that was tried.

    own_numbers: tuple[str, ...] = ()  # As in a report.

    @property
    def message(self) -> str:
        return numbered(with_names(self.words, self.own_numbers))

    def __repr__(self) -> str:
        return f"<Finding {self.cause!r}: {self.message}>"


@dataclass(frozen=True, repr=False)
class Report(Displayable):
    """The result of `check`. It is true when there was no loss and no error."""

    name: str
    start: Board
    verdict: Verdict
    seats: tuple[Seat, ...]
    exact: bool  # Each board always has one answer.
    method: str  # Why it was sampled, or why its state allows a proof.
    ran_out_of: str  # "time" or "memory", if the check was cut short.
    error_groups: tuple[ErrorGroup, ...]
    distinct_mistakes: tuple[Mistake, ...]
    lost_games: tuple[Loss, ...]  # The shortest comes first.
    notes: tuple[str, ...]
    remarks: tuple[str, ...]  # On old code, on time, and on what was not put back.
    own_numbers: tuple[str, ...]  # What an adapted program calls each square, if not 0-8.
    time_limit: float | None
    observations: tuple[Finding, ...] = ()  # The findings, and any search's tree with no cause.
    strategy: LiveStrategy | None = field(default=None, compare=False)  # For a replay to play.

    def __bool__(self) -> bool:
        return self.verdict in (Verdict.PROVED, Verdict.NO_LOSS_FOUND)

    @property
    def proved(self) -> bool:
        """Whether it passed with no use of chance, and with a reason to trust any state it has."""
        return self.verdict == Verdict.PROVED

    @property
    def mistakes(self) -> list[Mistake]:
        """Moves from a safe position to a lost one. Turned or flipped boards count once."""
        return list(self.distinct_mistakes)

    @property
    def findings(self) -> list[Finding]:
        """What was observed about the code, most useful first."""
        return [each for each in self.observations if each.cause]

    @cached_property
    def errors(self) -> list[StrategyError]:
        """One error of each kind, on the simplest board that causes it."""
        return [StrategyError(e.message, e.board, printed=e.printed) for e in self.error_groups]

    def __getitem__(self, mark: str) -> Seat:
        for seat in self.seats:
            if seat.mark == mark:
                return seat
        seats = series(f'report["{seat.mark}"]' for seat in self.seats)
        raise KeyError(f"{brief(mark)} is not a seat that was checked. Use {seats}.")

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"strategy": None}  # A pickle holds no code.
