"""Plain text: squares, values, lists, counts and tables.

Squares count from 0 in code, but a view or the console may count them from 1. So a sentence
holds a `label` for each square, and `numbered` fills them in when it is shown.
"""

import re
import reprlib
from collections.abc import Iterable, Sequence
from fractions import Fraction

_short = reprlib.Repr()
_short.maxlist = _short.maxtuple = _short.maxset = 10
_short.maxstring = _short.maxother = 60


def label(square: int) -> str:
    """What stands for a square's number until the text is `numbered`."""
    return chr(0xFDD0 + square)  # Unicode keeps these characters for a program's own use.


def labels(squares: Iterable[int], word: str = "or") -> str:
    """Squares as a person would list them."""
    return series(map(label, squares), word)


def numbered(text: str, numbering: int = 0) -> str:
    """The text, with each label turned into a number. The first square gets `numbering`."""
    for square in range(9):
        text = text.replace(label(square), str(square + numbering))
    return str(text)  # Never a subclass, such as Html, which marimo would refuse.


def with_names(text: str, names: Sequence[str]) -> str:
    """The text, with each label turned into a program's own name for that square, if any."""
    return text.translate({ord(label(square)): name for square, name in enumerate(names)})


def brief(value: object) -> str:
    """A value as Python would show it, cut short enough to quote in a message."""
    try:
        return clip(_short.repr(value), 2000)
    except Exception:  # Python refuses to write out a number with thousands of digits.
        return f"a huge {type(value).__name__}"


def short_number(value: float) -> str:
    """A score, in few enough characters to fit a square."""
    if abs(value) > 1e300:  # A whole number can be too large for a float.
        size = "inf" if isinstance(value, float) else "huge"
        return f"-{size}" if value < 0 else size
    return str(value) if isinstance(value, int) and abs(value) < 10**6 else f"{value + 0.0:.3g}"


def clip(text: str, most: int) -> str:
    """A user's text, cut to about `most` characters, with no label and nothing UTF-8 lacks."""
    text = text if len(text) <= most else text[:most] + "..."
    return re.sub(f"[{label(0)}-{label(8)}]", "?", text).encode(errors="replace").decode()


def series(items: Iterable[object], word: str = "or") -> str:
    """Items as a person would list them: "1, 3 or 5"."""
    *most, last = map(str, items)
    return f"{', '.join(most)} {word} {last}" if most else last


def code_names(names: Iterable[object], word: str = "and") -> str:
    """Names as a person would list them, each set as code. It is "" if there are none."""
    quoted = [f"`{name}`" for name in names]
    return series(quoted, word) if quoted else ""


def count(number: int, noun: str) -> str:
    """A number with its noun: "1 game", "1,072 games"."""
    plural = noun + ("es" if noun.endswith("s") else "s")
    return f"{number:,} {noun if number == 1 else plural}"


def percent(chance: Fraction | float) -> str:
    """A chance as a percentage, never rounded to 0% or 100% unless it is that."""
    if chance in (0, 1):
        return f"{float(chance):.0%}"
    return f"{min(max(float(chance), 0.001), 0.999):.1%}"


def table_text(rows: Sequence[Sequence[str]]) -> str:
    """A table in columns of plain text."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("   ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
