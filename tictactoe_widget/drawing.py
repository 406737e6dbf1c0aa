"""Text and HTML pictures, made from plain data. All escaping happens here.

Styles are inline and colours suit both themes, because a notebook that Jupyter does not
trust yet keeps simple HTML but loses its style sheets and SVG.
"""

import html
import re
import reprlib
from collections.abc import Collection, Iterable, Sequence
from typing import Any, Literal

Marks = Sequence[str | None]
Step = Literal["passed", "used", "unreached"]
Tone = Literal["good", "bad", "plain"]

_INK = {"X": "#2878d8", "O": "#cc5a0a"}
_TONES = {"good": "46,160,67", "bad": "229,72,77", "plain": "128,128,128"}
_STEPS = {"passed": ("✗", "does not apply"), "used": ("✓", ""), "unreached": ("·", "not reached")}

_short = reprlib.Repr()
_short.maxlist = _short.maxtuple = _short.maxset = 10
_short.maxstring = _short.maxother = 60


def brief(value: object) -> str:
    """A value as Python would show it, cut short enough to quote in a message."""
    try:
        return _short.repr(value)
    except Exception:  # Python refuses to write out a number with thousands of digits.
        return f"a huge {type(value).__name__}"


def clip(text: str, most: int) -> str:
    """The text, cut to about `most` characters, with nothing that UTF-8 cannot carry."""
    text = text if len(text) <= most else text[:most] + "..."
    return text.encode(errors="replace").decode()


def series(items: Iterable[object], word: str = "or") -> str:
    """Items as a person would list them: "1, 3 or 5"."""
    *most, last = map(str, items)
    return f"{', '.join(most)} {word} {last}" if most else last


def squares_text(squares: Iterable[int], numbering: int = 0, word: str = "or") -> str:
    """Squares as a person would list them, counted from `numbering`."""
    return series((square + numbering for square in squares), word)


def count(number: int, noun: str) -> str:
    """A number with its noun: "1 game", "1,072 games"."""
    plural = noun + ("es" if noun.endswith("s") else "s")
    return f"{number:,} {noun if number == 1 else plural}"


def board_line(marks: Marks) -> str:
    """A board on one line: "XO. .X. ..."."""
    return " ".join("".join(mark or "." for mark in marks[row : row + 3]) for row in (0, 3, 6))


def board_text(marks: Marks, numbering: int = 0) -> str:
    """A board as a ruled grid, in which a free square shows its number."""
    cells = [mark or str(square + numbering) for square, mark in enumerate(marks)]
    return "\n---------\n".join(" | ".join(cells[row : row + 3]) for row in (0, 3, 6))


class Html(str):
    """Text that is already HTML. Any other text is escaped before it goes on a page."""


def join(*parts: str) -> Html:
    """The parts in a row, with all that is not `Html` escaped."""
    return Html("".join(part if isinstance(part, Html) else html.escape(part) for part in parts))


def tag(name: str, *parts: str, **attributes: str) -> Html:
    """One HTML element. Write `class_` for class, and `aria_label` for aria-label."""
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{html.escape(value)}"'
        for key, value in attributes.items()
        if value
    )
    return Html(f"<{name}{written}>{join(*parts)}</{name}>")


def text_of(page: Html) -> str:
    """The words of some HTML that was made here, a block to a line."""
    text = html.unescape(re.sub(r"<[^>]*>", "", re.sub(r"</?(div|tr)[^>]*>", "\n", page)))
    return re.sub(r"\n+", "\n", text).strip()


def prose(text: str) -> Html:
    """A sentence, with each `quoted piece` set as code."""
    pieces = re.split(r"`([^`\n]+)`", text)
    return join(*(tag("code", piece) if at % 2 else piece for at, piece in enumerate(pieces)))


def paragraph(*parts: str) -> Html:
    return tag("div", *parts, style="margin:4px 0;line-height:1.45")


def heading(text: str) -> Html:
    return tag("div", tag("b", text), style="margin:12px 0 2px")


def faint(*parts: str) -> Html:
    return tag("span", *parts, style="opacity:0.75")


def code(text: str) -> Html:
    """Code or printed output, with its spaces and line breaks kept."""
    style = (
        "font-family:monospace;white-space:pre-wrap;overflow-wrap:anywhere;line-height:1.35;"
        "margin:4px 0;padding:4px 8px;background-color:rgba(128,128,128,0.12)"
    )
    return tag("div", text, style=style)


def message(text: str) -> Html:
    """A message of several lines, in which the indented lines are code."""
    lines = text.splitlines()
    return join(*(code(s[4:]) if s.startswith("    ") else paragraph(prose(s)) for s in lines))


def banner(tone: Tone, *parts: str) -> Html:
    """A box that stands out. Its words must say what its colour says."""
    rgb = _TONES[tone]
    style = (
        f"border-left:4px solid rgb({rgb});background-color:rgba({rgb},0.1);"
        "padding:4px 10px;margin:4px 0"
    )
    return tag("div", *parts, style=style)


def board_html(
    marks: Marks,
    *,
    last: int | None = None,
    line: Collection[int] = (),
    numbering: int | None = 0,
    size: int = 36,
) -> Html:
    """A board, with the last move underlined and a line shaded. No numbering, no numbers."""

    def cell(square: int) -> Html:
        mark = marks[square]
        style = (
            f"width:{size}px;min-width:{size}px;height:{size}px;padding:0;line-height:1;"
            "text-align:center;vertical-align:middle;border:1px solid #999;"
        )
        if square in line or square == last:
            style += "background-color:rgba(255,200,0,0.2);"
        if mark is None:
            number = "" if numbering is None else str(square + numbering)
            return tag("td", faint(number), style=style + "font-size:11px")
        style += f"color:{_INK[mark]};font-weight:bold;font-size:{max(19, size * 3 // 5)}px"
        return tag("td", tag("u", mark) if square == last else mark, style=style)

    rows = [
        tag("tr", *map(cell, range(row, row + 3)), style="background-color:transparent")
        for row in (0, 3, 6)
    ]
    spoken = "; ".join(", ".join(m or "free" for m in marks[row : row + 3]) for row in (0, 3, 6))
    picture = tag("table", *rows, style="border-collapse:collapse;margin:0;width:auto")
    return tag("div", picture, role="img", aria_label=f"Board, row by row: {spoken}")


def figure(picture: Html, caption: str = "") -> Html:
    """A picture with words under it. Several in a row wrap like words."""
    words = tag("div", caption, style="font-size:12px;line-height:1.6;text-align:center")
    style = "display:inline-block;vertical-align:top;margin:4px 9px 4px 0"
    return tag("div", picture, words, style=style)


def beside(picture: Html, *parts: str) -> Html:
    """A picture with words to its right, or under it where the page is narrow."""
    style = "display:inline-block;vertical-align:top;max-width:460px"
    return tag("div", figure(picture), tag("div", *parts, style=style))


def table(rows: Sequence[Sequence[str]]) -> Html:
    """A table whose first row and first column are headings."""
    style = "padding:3px 8px;text-align:left;line-height:1.4;border-bottom:1px solid #999;"
    style += "overflow-wrap:normal"
    body = [
        tag(
            "tr",
            *(tag("td" if r and c else "th", text, style=style) for c, text in enumerate(row)),
            style="background-color:transparent",
        )
        for r, row in enumerate(rows)
    ]
    return tag("table", *body, style="border-collapse:collapse;margin:6px 0;font-size:13px")


def table_text(rows: Sequence[Sequence[str]]) -> str:
    """A table in columns of plain text."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("   ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def ladder_html(ladder: Iterable[tuple[str, Step, str]]) -> Html:
    """The rules in order, each as (name, what became of it, its own words)."""

    def rung(name: str, step: Step, words: str) -> Html:
        sign, note = _STEPS[step]
        cells = [tag("span", sign, aria_hidden="true"), join(name, " "), tag("i", note)]
        if step == "used":
            cells[1:] = tag("b", name, " "), join(words or "applies")
            shade = f"rgba({_TONES['good']},0.18)"
        else:
            cells, shade = [faint(cell) for cell in cells], "transparent"
        style = "padding:1px 4px;line-height:1.45;text-align:left;vertical-align:top;width:"
        widths = "20px", "116px", "auto"
        row = (tag("td", c, style=style + width) for c, width in zip(cells, widths, strict=True))
        return tag("tr", *row, style=f"background-color:{shade}")

    rungs = [rung(*each) for each in ladder]
    style = "border-collapse:collapse;margin:4px 0;width:100%;font-size:13px"
    return tag("table", *rungs, role="presentation", style=style) if rungs else Html()


def ladder_text(ladder: Iterable[tuple[str, Step, str]]) -> str:
    """The same ladder in plain text."""
    return table_text(
        [
            [f"-> {name}", words or "applies"]
            if step == "used"
            else [f"   {name}", _STEPS[step][1]]
            for name, step, words in ladder
        ]
    )


class Shown:
    """A result that reads as its `str` at a prompt, in a notebook and in a failed assert."""

    def __repr__(self) -> str:
        return str(self)

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))
