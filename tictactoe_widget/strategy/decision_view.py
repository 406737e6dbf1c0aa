"""A decision as text and as HTML: the ladder of rules tried, and what the move does."""

from ..drawing import html
from ..drawing.boards import board_html, scores_html, scores_text
from ..drawing.display import as_html, as_text
from ..drawing.html import Html, faint, join, paragraph, tag
from ..drawing.words import label, labels, short_number, table_text
from ..logic.solver import result, solve
from .decision import Decision

_USED = "✓"


@as_text.register
def decision_text(decision: Decision) -> str:
    rows = [
        [("-> " if sign == _USED else "   ") + name, w] for sign, name, w in _rule_rows(decision)
    ]
    printed = f"It printed:\n{decision.printed.rstrip()}" if decision.printed else ""
    parts = [f"{_title(decision)}.", table_text(rows), *_sentences(decision)]
    if scores := _scores(decision):
        parts += [_scores_title(decision), scores_text(decision.board, scores, decision.picked)]
    parts.append(_source(decision))
    return "\n".join(filter(None, [*parts, printed, decision.note]))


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
    rows = [_rule_html(*row) for row in _rule_rows(decision)]
    style = "border-collapse:collapse;margin:4px 0;width:100%;font-size:13px"
    ladder = tag("table", *rows, role="presentation", class_="ttt-ladder", style=style)
    parts = [ladder if rows else "", *map(paragraph, _sentences(decision))]
    if scores := _scores(decision):
        parts.append(paragraph(faint(_scores_title(decision))))
        parts.append(scores_html(decision.board, scores, decision.picked))
    return join(*parts, html.message(_source(decision)), html.printout(decision.printed))


def _scores(decision: Decision) -> dict[int, str]:
    board, scores = decision.board, decision.scores or {}
    if decision.is_solved:
        outcomes = {s: f"{result(board, s)} in {1 + solve(board.after(s)).plies}" for s in scores}
        return {s: "draw" if scores[s] == 0 else words for s, words in outcomes.items()}
    shown = {square: short_number(score) for square, score in scores.items()}
    # Rounding must not make a lower score look like the highest.
    close = [square for square in scores if shown[square] == shown[decision.picked]]
    if len({scores[square] for square in close}) > 1:
        shown |= {square: f"just under {shown[square]}" for square in close}
        shown |= {square: short_number(scores[square]) for square in decision.squares}
    return shown


def _scores_title(decision: Decision) -> str:
    if decision.is_solved:
        return (
            f"How each square ends for {decision.board.turn}, and in how many moves by both sides:"
        )
    return "Its scores, of which the highest is played:"


def _source(decision: Decision) -> str:
    source = decision.answer.source
    return f"The answer came from {source.removeprefix('In ')}" if source else ""


def _title(decision: Decision) -> str:
    return f"{decision.board.turn} plays {label(decision.picked)}"


def _rule_rows(decision: Decision) -> list[tuple[str, str, str]]:
    """A sign, the rule's name and what became of it, for each rule."""
    used, names = decision.answer.rule_index, decision.rule_names
    if used is None:
        return []
    return [
        *(("✗", name, "does not apply") for name in names[:used]),
        (_USED, names[used], decision.rule_words or "applies"),
        *(("·", name, "not reached") for name in names[used + 1 :]),
    ]


def _rule_html(sign: str, name: str, words: str) -> Html:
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
