"""What `check` found, as data. report_view.py draws it."""

from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Any

from ..drawing.display import Displayable
from ..drawing.words import brief, series
from ..guard.errors import StrategyError
from ..logic.board import Board
from ..logic.mistakes import Mistake
from ..logic.tree import Squares
from ..strategy.answers import Strategy
from ..strategy.decision import Decision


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


@dataclass(frozen=True, repr=False)
class Report(Displayable):
    """The result of `check`. It is true when there was no loss and no error."""

    name: str
    start: Board
    seats: tuple[Seat, ...]
    exact: bool  # There was no sign of chance or memory.
    finished: bool
    error_groups: tuple[ErrorGroup, ...]
    distinct_mistakes: tuple[Mistake, ...]
    lost_games: tuple[Loss, ...]  # The shortest comes first.
    patterns: tuple[str, ...]
    notes: tuple[str, ...]
    stale_note: str
    strategy: Strategy | None = field(compare=False)  # For a replay to play on against.

    def __bool__(self) -> bool:
        return not self.error_groups and not any(seat.losses for seat in self.seats)

    @property
    def proved(self) -> bool:
        """Whether it passed, with no sign of chance or memory."""
        return bool(self) and self.exact

    @property
    def mistakes(self) -> list[Mistake]:
        """Moves from a safe position to a lost one. Turned or flipped boards count once."""
        return list(self.distinct_mistakes)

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
