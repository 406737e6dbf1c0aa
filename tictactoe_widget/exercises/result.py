"""How an exercise went, as data. result_view.py draws it."""

from dataclasses import dataclass
from typing import Literal

from ..drawing.display import Displayable
from ..logic.board import Board


@dataclass(frozen=True, repr=False)
class ExerciseResult(Displayable):
    """How an exercise went. It is true when the answer is right."""

    tone: Literal["good", "bad", "plain"]
    headline: str
    advice: str = ""
    board: Board | None = None
    answers: tuple[str, ...] = ()  # The student's, then a right one.

    def __bool__(self) -> bool:
        return self.tone == "good"
