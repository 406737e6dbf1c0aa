"""A decision as text and as HTML: the ladder of rules tried, and what the move does."""

from ..drawing import html
from ..drawing.boards import board_html
from ..drawing.display import as_html, as_text
from ..drawing.html import Html, faint, join, paragraph, tag
from ..drawing.words import label, labels, table_text
from .decision import Decision

_USED = "✓"


@as_text.register
def decision_text(decision: Decision) -> str:
    rows = [[("-> " if sign == _USED else "   ") + name, w] for sign, name, w in _rungs(decision)]
    printed = f"It printed:\n{decision.printed.rstrip()}" if decision.printed else ""
    lines = [f"{_title(decision)}.", table_text(rows), *_sentences(decision)]
    return "\n".join(filter(None, [*lines, printed, decision.note]))


@as_html.register
def decision_html(decision: Decision) -> Html:
    return html.beside(
        board_html(decision.board.after(decision.picked), last=decision.picked),
        paragraph(tag("b", _title(decision))),
        reasons_html(decision),
        html.banner("plain", decision.note) if decision.note else "",
    )


def reasons_html(decision: Decision) -> Html:
    """The part of a decision that goes in a reasoning log."""
    rungs = [_rung_html(*rung) for rung in _rungs(decision)]
    style = "border-collapse:collapse;margin:4px 0;width:100%;font-size:13px"
    ladder = tag("table", *rungs, role="presentation", class_="ttt-ladder", style=style)
    sentences = map(paragraph, _sentences(decision))
    return join(ladder if rungs else "", *sentences, html.printout(decision.printed))


def _title(decision: Decision) -> str:
    return f"{decision.board.turn} plays {label(decision.picked)}"


def _rungs(decision: Decision) -> list[tuple[str, str, str]]:
    """A sign, the rule's name and what became of it, for each rule."""
    used, names = decision.answer.rung, decision.ladder
    if used is None:
        return []
    return [
        *(("✗", name, "does not apply") for name in names[:used]),
        (_USED, names[used], decision.rule_words or "applies"),
        *(("·", name, "not reached") for name in names[used + 1 :]),
    ]


def _rung_html(sign: str, name: str, words: str) -> Html:
    cells = [tag("span", sign, aria_hidden="true"), tag("b", name, " "), join(words)]
    shade = f"rgba({html.TONES['good']},0.18)"
    if sign != _USED:
        cells, shade = [faint(cells[0]), faint(name, " "), faint(tag("i", words))], "transparent"
    style = "padding:1px 4px;line-height:1.45;text-align:left;vertical-align:top;width:"
    widths = "20px", "116px", "auto"
    row = (tag("td", cell, style=style + width) for cell, width in zip(cells, widths, strict=True))
    return tag("tr", *row, style=f"background-color:{shade}")


def _sentences(decision: Decision) -> list[str]:
    """What is said under the ladder."""
    others = [square for square in decision.squares if square != decision.picked]
    tie = f" It also offered {labels(others, 'and')}." if others else ""
    return [each for each in (decision.answer.words, decision.fact + tie) if each]
