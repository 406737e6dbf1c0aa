"""What was found at one call of a search. telling.py puts it into words."""

from dataclasses import dataclass
from typing import Literal, get_args

from ...guard.calls import Call

Kind = Literal[
    "stray marks",
    "wrong turn",
    "played on",
    "own end",
    "wrong end",
    "guess too far",
    "not over",
    "wrong pick",
    "no move's score",
    "wrong square",
    "no square",
    "skipped",
    "given bound",
    "tied bound",
    "remembered",
    "unsettled",
    "horizon",
    "cut off",
]

ORDER: tuple[Kind, ...] = get_args(Kind)  # An earlier kind of fault can look like a later one.


@dataclass(frozen=True)
class Verdict:
    kind: Kind
    path: tuple[Call, ...]  # From the top of a tree down to the call.
    square: int | None = None  # The move that it should have heeded.
    other: Call | None = None  # A second call that is part of the evidence.
    helper: Call | None = None  # The helper that did the call's work, if it is not the usual one.

    @property
    def call(self) -> Call:
        return self.helper or self.path[-1]
