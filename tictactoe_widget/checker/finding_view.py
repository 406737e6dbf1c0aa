"""A finding as text and as HTML, for a report or an exercise's result.

Its parts come in one order: where the fault is, the student's own lines, why, and one picture.
"""

from collections.abc import Sequence

from ..drawing import html
from ..drawing.boards import board_html
from ..drawing.html import Html, join, tag
from ..drawing.trees import tree_html, tree_text
from ..drawing.words import clip
from .report import Finding, Listing

MOST_LINES = 24  # Of a function. Of a longer one, only those near a marked line are shown.
MOST_LINES_AS_TEXT = 7


def finding_text(finding: Finding) -> str:
    where, why = _where_and_why(finding)
    parts = [where, *(_listing_text(each) for each in finding.listings)]
    if finding.tree:
        return "\n".join(
            filter(None, [*parts, f"{finding.heading}.", why, tree_text(finding.tree)])
        )
    return "\n".join(filter(None, [*parts, why]))


def finding_html(finding: Finding, has_picture: bool = True) -> Html:
    where, why = _where_and_why(finding)
    parts = [html.message(where), *map(_listing_html, finding.listings)]
    if finding.tree and has_picture:
        parts += [html.heading(finding.heading), html.message(why), tree_html(finding.tree)]
    elif finding.board is not None and has_picture:
        picture = board_html(finding.board, numbers=fit_a_square(finding.own_numbers))
        parts.append(html.beside(picture, html.message(why)))
    else:
        parts.append(html.message(why))
    return join(*parts)


def hints_html(findings: Sequence[Finding]) -> Html:
    """The edits, folded away: it teaches more to find one than to read it."""
    hints = [html.message(each.hint) for each in findings if each.hint]
    words = html.paragraph(html.faint("It was tried on a copy. Your code is as you left it."))
    return html.fold("Last hint: show the change", *hints, words) if hints else Html()


def fit_a_square(own_numbers: Sequence[str]) -> bool:
    """Whether a picture has room for what a program calls its squares."""
    return all(len(each) == 1 for each in own_numbers)


def _where_and_why(finding: Finding) -> tuple[str, str]:
    """If an experiment placed it, the first line of its words says where."""
    where, _, why = finding.words.partition("\n")
    return (where, why) if finding.listings else ("", finding.words)


def _rows(listing: Listing, most: int) -> list[tuple[int, str]]:
    """The lines to show, with their numbers. The first is always there, and a gap has number 0."""
    first, lines, marked = listing.first, listing.lines, listing.marked
    margin = min((len(line) - len(line.lstrip()) for line in lines if line.strip()), default=0)
    texts = {first + at: clip(line[margin:], 160) for at, line in enumerate(lines) if line.strip()}
    nearest = sorted(texts, key=lambda n: (n != first, min(abs(n - each) for each in marked)))
    shown, rows = set(nearest[: max(most, len(marked) + 1)]), list[tuple[int, str]]()
    for lineno, text in texts.items():
        if lineno in shown:
            rows.append((lineno, text))
        elif rows[-1][0]:
            rows.append((0, "..."))
    return rows


def _numbered(listing: Listing, lineno: int, text: str) -> str:
    width = len(str(listing.first + len(listing.lines)))
    return f"{'>' if lineno in listing.marked else ' '} {lineno or '':>{width}}  {text}"


def _listing_text(listing: Listing) -> str:
    return "\n".join(_numbered(listing, *row) for row in _rows(listing, MOST_LINES_AS_TEXT))


def _listing_html(listing: Listing) -> Html:
    shade = "background-color:rgba(255,200,0,0.28);font-weight:bold"
    rows = [
        tag("div", _numbered(listing, n, text), style=shade if n in listing.marked else "")
        for n, text in _rows(listing, MOST_LINES)
    ]
    return html.code(join(*rows))
