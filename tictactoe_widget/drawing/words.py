"""Plain text: values, lists, counts and tables."""

import re
import reprlib
from collections.abc import Iterable, Sequence
from fractions import Fraction

# Unicode keeps these characters for a program's own use. See numbering.py for ours.
LABELS = [chr(0xFDD0 + square) for square in range(9)]

_short = reprlib.Repr()
_short.maxlist = _short.maxtuple = _short.maxset = 10
_short.maxstring = _short.maxother = 60


def brief(value: object) -> str:
    """A value as Python would show it, cut short enough to quote in a message."""
    try:
        return clip(_short.repr(value), 2000)
    except Exception:  # Python refuses to write out a number with thousands of digits.
        return f"a huge {type(value).__name__}"


def clip(text: str, most: int) -> str:
    """A user's text, cut to about `most` characters, with no label and nothing UTF-8 lacks."""
    text = text if len(text) <= most else text[:most] + "..."
    return re.sub(f"[{LABELS[0]}-{LABELS[8]}]", "?", text).encode(errors="replace").decode()


def series(items: Iterable[object], word: str = "or") -> str:
    """Items as a person would list them: "1, 3 or 5"."""
    *most, last = map(str, items)
    return f"{', '.join(most)} {word} {last}" if most else last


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
