"""How an exercise went, and how that is shown."""

from dataclasses import dataclass
from typing import Literal

from .. import causes
from ..checker.finding import Finding, finding_part, hints_part, more_findings_part
from ..drawing import html, parts
from ..drawing.boards import board_html
from ..drawing.parts import Displayable, Part, stack
from ..logic.board import Board
from ..strategy.decision import Decision, decision_part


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

    def _describe(self) -> Part:
        is_bad = self.status == "wrong" and not self.score
        return parts.box(
            parts.verdict("good" if self else "bad" if is_bad else "plain", self.headline),
            _with_findings(self) if self.observations else _what_happened(self),
            decision_part(self.decision) if self.decision else Part(),
            parts.sentences(*self.remarks),
            style="max-width:820px",
        )


def not_yet(advice: str) -> ExerciseResult:
    return ExerciseResult("not yet", causes.UNWRITTEN, "Not yet.", advice)


def _what_happened(result: ExerciseResult) -> Part:
    titles = "Your answer", "Right answer"
    answers = [_answer(*each) for each in zip(titles, result.answers, strict=False)]
    printed = parts.printout(result.printed)
    if result:
        printed = parts.fold("What it printed, the last time that it ran", printed)
    words = stack(*answers, parts.message(result.advice), parts.message(result.pointer), printed)
    if result.board is None:
        return words
    as_text = repr(result.board) if result.observations else str(result.board)
    return parts.beside(parts.picture(board_html(result.board), as_text), words)


def _answer(title: str, answer: str) -> Part:
    figure = html.figure(html.join(html.paragraph(title), html.code(answer)))
    return parts.picture(figure, f"{title}:" + ("\n" if "\n" in answer else " ") + answer)


def _with_findings(result: ExerciseResult) -> Part:
    lead, happened = result.observations[0], _what_happened(result)
    if lead.tree:  # One picture is enough.
        happened = parts.fold("The board, and a right answer", happened)
    return stack(
        finding_part(lead, shows_board=False),
        happened,
        more_findings_part(result.findings[1:]),
        hints_part(result.findings),
    )
