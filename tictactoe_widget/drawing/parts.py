"""What a result shows. It is described once, as parts, and each part is both text and HTML.

>>> shown = stack(verdict("good", "Right."), sentences("`win` found every square."))
>>> print(shown.text)
Right.
`win` found every square.
>>> "<code>win</code>" in shown.html
True
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from textwrap import indent
from typing import Any

from . import html
from .html import Html, Tone, join, paragraph, prose, tag
from .words import numbered, table_text, with_names


@dataclass(frozen=True)
class Part:
    """It is false if it shows nothing. A picture may have no text, and a pointer no HTML."""

    text: str = ""
    html: Html = Html()

    def __bool__(self) -> bool:
        return bool(self.text or self.html)

    def in_text(self, text: str) -> "Part":
        """The same on a page, with other words where there is only text."""
        return replace(self, text=text)

    def with_names(self, names: Sequence[str]) -> "Part":
        """The same, with a program's own name for each square."""
        escaped = [join(name) for name in names]
        return Part(with_names(self.text, names), Html(with_names(self.html, escaped)))


class Displayable:
    """A result that reads well at a prompt, in a notebook and in a failed assert."""

    def _describe(self) -> Part:
        raise NotImplementedError

    def __repr__(self) -> str:
        return numbered(self._describe().text)

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(repr(self))

    def _repr_html_(self) -> str:
        return numbered(self._describe().html)


def stack(*parts: Part, gap: str = "\n") -> Part:
    """One under another. `gap` goes between their texts."""
    text = gap.join(each.text for each in parts if each.text)
    return Part(text, join(*(each.html for each in parts)))


def box(*parts: Part, gap: str = "\n", style: str = "") -> Part:
    """The same, as one element of a page."""
    inside = stack(*parts, gap=gap)
    return Part(inside.text, tag("div", inside.html, style=style))


def verdict(tone: Tone, headline: str, *parts: Part, gap: str = "\n") -> Part:
    whole = stack(Part(headline, paragraph(tag("b", headline))), *parts, gap=gap)
    return Part(whole.text, html.banner(tone, whole.html))


def heading(words: str, text_ends: str = "") -> Part:
    return Part(words + text_ends, html.heading(words))


def sentences(*texts: str) -> Part:
    """A paragraph for each."""
    return stack(*(Part(text, paragraph(prose(text))) for text in texts if text))


def aside(words: str) -> Part:
    return Part(words, paragraph(html.faint(prose(words)))) if words else Part()


def notice(words: str) -> Part:
    return Part(words, html.banner("plain", prose(words))) if words else Part()


def message(text: str) -> Part:
    """Several lines, of which the indented ones are code."""
    return Part(text, html.message(text))


def code(text: str) -> Part:
    return Part(indent(text, "    "), html.code(text))


def printout(printed: str, lead: str = "It printed:") -> Part:
    return Part(f"{lead}\n{printed.rstrip()}", html.printout(printed)) if printed else Part()


def table(rows: Sequence[Sequence[str]]) -> Part:
    """A cell that is `Html` gives its words alone to the text."""
    words = [[html.text_of(c) if isinstance(c, Html) else c for c in row] for row in rows]
    return Part(table_text(words), html.table(rows))


def picture(drawn: Html, text: str = "") -> Part:
    return Part(text, drawn)


def beside(drawn: Part, *parts: Part) -> Part:
    words = stack(*parts)
    return Part(stack(drawn, words).text, html.beside(drawn.html, words.html))


def fold(title: str, *parts: Part) -> Part:
    """On a page it is hidden until its title is clicked. Text has no folds, and shows it."""
    inside = stack(*parts)
    return Part(inside.text, html.fold(title, inside.html)) if inside else Part()
