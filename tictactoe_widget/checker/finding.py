"""A finding about a student's code, and how a report or an exercise's result shows it.

Its parts come in one order: where the fault is, the student's own lines, why, and one picture.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from ..drawing import html, parts
from ..drawing.boards import board_html
from ..drawing.html import join, tag
from ..drawing.parts import Part, stack
from ..drawing.trees import Card, tree_html, tree_text
from ..drawing.words import clip, count, numbered, with_names
from ..logic.board import Board

MOST_LINES = 24  # Of a function. Of a longer one, only those near a marked line are shown.
MOST_LINES_AS_TEXT = 7


@dataclass(frozen=True)
class Listing:
    """One of the student's functions, or a table, as they wrote it."""

    name: str
    first: int  # The number of its first line.
    lines: tuple[str, ...]
    marked: tuple[int, ...]


@dataclass(frozen=True)
class Return:
    """A line that was seen to return a value. That does not make it the faulty one."""

    function: str
    lineno: int


@dataclass(frozen=True, repr=False)
class Finding:
    """Something that was observed about the code, with the evidence for it."""

    cause: str
    words: str
    board: Board | None = None
    tree: Card | None = None  # For a search: the calls that show it, and what to head them with.
    heading: str = ""
    returns: tuple[Return, ...] = ()  # The lines behind the calls in the words.
    is_no_bug: bool = False  # It explains the failure with no fault in the code.

    # These are set only by an experiment.
    function: str | None = None
    line: int | None = None
    listings: tuple[Listing, ...] = ()
    hint: str = ""  # The edit that was tried.

    own_numbers: tuple[str, ...] = ()  # As in a report.

    @property
    def message(self) -> str:
        return numbered(with_names(self.words, self.own_numbers))

    def __repr__(self) -> str:
        return f"<Finding {self.cause!r}: {self.message}>"


def finding_part(finding: Finding, shows_board: bool = True) -> Part:
    """Without `shows_board` it has a picture only if that is a tree."""
    where, _, why = finding.words.partition("\n")  # If an experiment placed it.
    if not finding.listings:
        where, why = "", finding.words
    words = parts.message(why)
    if finding.tree:
        tree = parts.picture(tree_html(finding.tree), tree_text(finding.tree))
        words = stack(parts.heading(finding.heading, "."), words, tree)
    elif finding.board is not None and shows_board:
        board = board_html(finding.board, numbers=fit_a_square(finding.own_numbers))
        words = parts.beside(parts.picture(board), words)
    return stack(parts.message(where), *map(_listing_part, finding.listings), words)


def more_findings_part(findings: Sequence[Finding]) -> Part:
    shown = [finding_part(each, shows_board=False) for each in findings]
    return parts.fold(count(len(findings), "more finding"), *shown).in_text("")


def hints_part(findings: Sequence[Finding]) -> Part:
    """The edits, folded away: it teaches more to find one than to read it."""
    hints = [parts.message(each.hint) for each in findings if each.hint]
    if not hints:
        return Part()
    words = parts.aside("It was tried on a copy. Your code is as you left it.")
    pointer = "The change is in `.findings[0].hint`." if findings[0].hint else ""
    return parts.fold("Last hint: show the change", *hints, words).in_text(pointer)


def fit_a_square(own_numbers: Sequence[str]) -> bool:
    """Whether a picture has room for what a program calls its squares."""
    return all(len(each) == 1 for each in own_numbers)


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


def _listing_part(listing: Listing) -> Part:
    text_rows = [_numbered(listing, *row) for row in _rows(listing, MOST_LINES_AS_TEXT)]
    shade = "background-color:rgba(255,200,0,0.28);font-weight:bold"
    rows = [
        tag("div", _numbered(listing, n, text), style=shade if n in listing.marked else "")
        for n, text in _rows(listing, MOST_LINES)
    ]
    return Part("\n".join(text_rows), html.code(join(*rows)))
