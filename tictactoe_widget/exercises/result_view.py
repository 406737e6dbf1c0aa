"""An exercise's result as text and as HTML."""

from ..checker.finding_view import search_html, search_text
from ..drawing import html
from ..drawing.boards import board_html
from ..drawing.display import as_html, as_text
from ..drawing.html import Html, join, paragraph, tag
from ..strategy.decision_view import decision_html, decision_text
from .result import ExerciseResult

_TITLES = "Your answer", "Right answer"


@as_text.register
def result_text(result: ExerciseResult) -> str:
    search = search_text(result.search, result.search.words) if result.search else ""
    parts = [
        result.headline,
        *result.remarks,
        search,
        "" if result.board is None else str(result.board),
    ]
    for title, answer in zip(_TITLES, result.answers, strict=False):
        parts.append(f"{title}:" + ("\n" if "\n" in answer else " ") + answer)
    printed = f"It printed:\n{result.printed.rstrip()}" if result.printed else ""
    decision = decision_text(result.decision) if result.decision else ""
    return "\n".join(filter(None, [*parts, result.advice, printed, decision]))


@as_html.register
def result_html(result: ExerciseResult) -> Html:
    is_bad = result.status == "wrong" and not result.score
    tone: html.Tone = "good" if result else "bad" if is_bad else "plain"
    remarks = [paragraph(html.prose(each)) for each in result.remarks]
    headline = html.banner(tone, paragraph(tag("b", result.headline)), *remarks)
    answers = [
        html.figure(join(paragraph(title), html.code(answer)))
        for title, answer in zip(_TITLES, result.answers, strict=False)
    ]
    words = join(*answers, html.message(result.advice), html.printout(result.printed))
    if result.board is not None:
        words = html.beside(board_html(result.board), words)
    search = search_html(result.search, result.search.words) if result.search else ""
    decision = decision_html(result.decision) if result.decision else ""
    return tag("div", headline, search, words, decision, style="max-width:820px")
