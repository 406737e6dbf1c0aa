"""Which exercises are done, from the last result of each check."""

from dataclasses import dataclass

from ..drawing import html, parts
from ..drawing.html import paragraph, tag
from ..drawing.parts import Displayable, Part
from ..drawing.words import brief, series, table_text
from ..strategy.live import LiveStrategy
from .course import EXERCISES
from .result import ExerciseResult

# Each exercise's last result, with the code that it was for.
_latest: dict[str, tuple[ExerciseResult, LiveStrategy | None]] = {}

_DONE = "Done"
_UNCHECKED = "Not checked yet"
_AFTER_A_RESTART = (
    "Only checks that have run since the kernel started are counted. "
    "To run them all, choose Run ▸ Run All Cells."
)


def record(name: str, result: ExerciseResult, code: LiveStrategy | None = None) -> ExerciseResult:
    _latest[name] = result, code
    return result


@dataclass(frozen=True, repr=False)
class Checklist(Displayable):
    """It is true when every exercise on it is done."""

    rows: tuple[tuple[str, str], ...]  # Each name, and how it stands.

    def __bool__(self) -> bool:
        return all(words == _DONE for _, words in self.rows)

    def _describe(self) -> Part:
        states = [words for _, words in self.rows]
        rows = [
            paragraph("✓ " if words == _DONE else "○ ", tag("b", name), ": ", html.prose(words))
            for name, words in self.rows
        ]
        return parts.verdict(
            "good" if self else "plain",
            f"Exercises done: {states.count(_DONE)} of {len(states)}.",
            Part(table_text(self.rows), html.join(*rows)),
            parts.aside(_AFTER_A_RESTART if _UNCHECKED in states else ""),
        )


def checklist(*names: str) -> Checklist:
    """Show which of these exercises passed when they were last checked."""
    if not names:
        raise TypeError('Name the exercises, like this: `exercises.checklist("win", "block")`.')
    for name in names:
        if not isinstance(name, str) or name not in EXERCISES:
            known = series(f'"{each}"' for each in sorted(EXERCISES))
            raise ValueError(f"{brief(name)} is not the name of an exercise. Use {known}.")
    return Checklist(tuple((name, _status_of(name)) for name in names))


def _status_of(name: str) -> str:
    if not (latest := _latest.get(name)):
        return _UNCHECKED
    result, code = latest
    if code and (edits := code.edits()):
        return f"{edits} Run its check again."
    if result.status == "blocked":
        return f"Waiting for `{result.cause}`"
    if result.status == "wrong":
        return f"Partly done: {result.score:.0%} of the marks" if result.score else "Not right yet"
    return _DONE if result else "Not written yet"
