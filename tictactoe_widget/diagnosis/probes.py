"""Small experiments on a strategy, which give a finding its evidence, and their budget.

A probe is a board on which the side to move has a line to complete or one to block.
Messages call them test boards.
"""

from functools import cache
from typing import NamedTuple, TypeVar

from ..checker.budget import Allowance, Budget, Meter
from ..guard.counting import CallCounter
from ..guard.errors import StrategyError
from ..logic.board import Board
from ..logic.effects import lines_completed
from ..logic.lines import Line
from ..logic.solver import result, solve
from ..logic.tree import Squares, unfinished_positions
from ..strategy.answers import Strategy
from ..strategy.priorities import answer_of

T = TypeVar("T")

WORK = "the search for a cause"
MOST_CALLS = 500_000  # For one answer of a variant, which may never give one.


class Skills(NamedTuple):
    """How a strategy did on some probes."""

    always: set[tuple[str, str]]  # What it never failed at: "win", "block" or "legal", and as whom.
    share_met: float  # Of the probes, how many it met.


class OutOfBudget(Exception):
    """The experiments have used up their calls, memory or time, and the rest are dropped."""


def give_up_after(error: StrategyError, allowance: Allowance) -> None:
    """A slow answer must not pass for a wrong one, and memory may run away only once."""
    if error.ran_out_of == "time":
        allowance.cut_short()
    if error.ran_out_of in ("time", "memory"):
        raise OutOfBudget from None


def spread(items: list[T], most: int) -> list[T]:
    """No more than `most` of them, evenly spaced."""
    return items[:: len(items) // most + 1]


class Probe(NamedTuple):
    board: Board
    kind: str  # "win" or "block".
    line: Line

    def is_met_by(self, squares: Squares) -> bool:
        """Whether these squares keep the best result. A slower win will do."""
        return bool(squares) and all(result(self.board, s) == result(self.board) for s in squares)


@cache
def all_probes() -> list[Probe]:
    """Those late in a game, which even a plain search answers quickly."""
    found = []
    for board in unfinished_positions():
        if 3 <= len(board.free) <= 5 and len(best := solve(board).best) == 1:
            wins = lines_completed(board, board.turn, best[0])
            lines = wins or lines_completed(board, board.opponent, best[0])
            if len(lines) == 1:
                found.append(Probe(board, "win" if wins else "block", lines[0]))
    return found


@cache
def some_probes(seats: str) -> list[Probe]:
    """A few for each seat, kind and line."""
    groups: dict[object, list[Probe]] = {}
    for probe in all_probes():
        if probe.board.turn in seats:
            groups.setdefault((probe.board.turn, probe.kind, probe.line), []).append(probe)
    return [probe for group in groups.values() for probe in spread(group, 4)]


class ProbeRunner:
    """Runs the experiments of one check. A strategy that needs more calls gets no finding."""

    def __init__(self, budget: Budget) -> None:
        self._meter, self.allowance = Meter(budget), budget.allow(1 / 2, WORK, share_of_time=1)

    def ask(self, strategy: Strategy, board: Board, is_variant: bool = False) -> Squares:
        """The squares offered, or none if it fails."""
        if self.allowance.is_spent():
            raise OutOfBudget
        question = answer_of, strategy, board, "", False
        try:
            if is_variant:
                counter = CallCounter(MOST_CALLS, stops_the_code=True)
                return self._meter.count(counter, board, *question).squares
            return self._meter.run(board, *question).squares
        except StrategyError as error:
            give_up_after(error, self.allowance)
            return ()

    def skills(self, strategy: Strategy, seats: str, to_beat: Skills | None = None) -> Skills:
        """With skills `to_beat` it is a variant of ours, and is dropped as soon as it cannot."""
        is_variant = to_beat is not None
        always = {(kind, mark) for kind in ("win", "block", "legal") for mark in seats}
        met = 0
        for probe in some_probes(seats):
            squares = self.ask(strategy, probe.board, is_variant)
            if not squares and is_variant:
                return Skills(set(), 0)
            if not squares:
                always.discard(("legal", probe.board.turn))
            if probe.is_met_by(squares):
                met += 1
            else:
                always.discard((probe.kind, probe.board.turn))
            if to_beat and not always > to_beat.always:
                return Skills(set(), 0)
        return Skills(always, met / len(some_probes(seats)))
