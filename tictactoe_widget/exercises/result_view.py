"""An exercise's result as text and as HTML."""

from ..checker.finding_view import finding_html, finding_text, hints_html
from ..checker.report import Finding
from ..drawing import html
from ..drawing.boards import board_html
from ..drawing.display import as_html, as_text
from ..drawing.html import Html, join, paragraph, tag
from ..drawing.words import count
from ..strategy.decision_view import decision_html, decision_text
from .result import ExerciseResult

_TITLES = "Your answer", "Right answer"


@as_text.register
def result_text(result: ExerciseResult) -> str:
    lead = _lead(result)
    board = "" if result.board is None else repr(result.board) if lead else str(result.board)
    parts = [result.headline, finding_text(lead) if lead else "", board]
    for title, answer in zip(_TITLES, result.answers, strict=False):
        parts.append(f"{title}:" + ("\n" if "\n" in answer else " ") + answer)
    printed = f"It printed:\n{result.printed.rstrip()}" if result.printed else ""
    decision = decision_text(result.decision) if result.decision else ""
    hint = "The change is in `.findings[0].hint`." if lead and lead.hint else ""
    parts += [result.advice, result.pointer, printed, decision, hint, *result.remarks]
    return "\n".join(filter(None, parts))


@as_html.register
def result_html(result: ExerciseResult) -> Html:
    is_bad = result.status == "wrong" and not result.score
    tone: html.Tone = "good" if result else "bad" if is_bad else "plain"
    headline = html.banner(tone, paragraph(tag("b", result.headline)))
    answers = [
        html.figure(join(paragraph(title), html.code(answer)))
        for title, answer in zip(_TITLES, result.answers, strict=False)
    ]
    printed = html.printout(result.printed)
    if result and printed:
        printed = html.fold("What it printed, the last time that it ran", printed)
    words = join(*answers, html.message(result.advice), html.message(result.pointer), printed)
    if result.board is not None:
        words = html.beside(board_html(result.board), words)
    if lead := _lead(result):
        others = [finding_html(each, bool(each.tree)) for each in result.findings[1:]]
        more = html.fold(count(len(others), "more finding"), *others) if others else ""
        if lead.tree:  # One picture is enough.
            words = join(finding_html(lead), html.fold("The board, and a right answer", words))
        else:
            words = join(finding_html(lead, has_picture=False), words)
        words = join(words, more, hints_html(result.findings))
    decision = decision_html(result.decision) if result.decision else ""
    remarks = [paragraph(html.prose(each)) for each in result.remarks]
    return tag("div", headline, words, decision, *remarks, style="max-width:820px")


def _lead(result: ExerciseResult) -> Finding | None:
    return next(iter(result.observations), None)
