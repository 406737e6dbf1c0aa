"""How an exercise went, as data. result_view.py draws it."""

from dataclasses import dataclass
from typing import Literal

from .. import causes
from ..checker.report import Finding
from ..drawing.display import Displayable
from ..logic.board import Board
from ..strategy.decision import Decision


@dataclass(frozen=True, repr=False)
class ExerciseResult(Displayable):
    """How an exercise went. It is true when the answer is right."""

    status: Literal["right", "wrong", "not yet", "blocked"]
    cause: str | None  # A short code. If it is blocked, this names the earlier exercise.
    headline: str
    advice: str = ""
    board: Board | None = None
    answers: tuple[str, ...] = ()  # The student's, then a right one.
    printed: str = ""
    score: float = 0.0  # From 0 to 1.
    pointer: str = ""  # A line that may be worth a look. It is dropped once the fault is placed.
    observations: tuple[Finding, ...] = ()  # As in a report.
    decision: Decision | None = None  # The move that was predicted.
    remarks: tuple[str, ...] = ()  # On a memo's old answers, on time, and on what was not put back.

    def __bool__(self) -> bool:
        return self.status == "right"

    @property
    def findings(self) -> list[Finding]:
        """What was observed about the code, most useful first."""
        return [each for each in self.observations if each.cause]


def not_yet(advice: str) -> ExerciseResult:
    return ExerciseResult("not yet", causes.UNWRITTEN, "Not yet.", advice)
