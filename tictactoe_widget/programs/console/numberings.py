"""The ways in which a program may want a square typed. Which one it wants is found by trying.

>>> [each.moves[5] for each in NUMBERINGS[:2]], NUMBERINGS[2].moves[5]
([('6',), ('5',)], ('2', '3'))
"""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

Move = tuple[str, ...]  # The one or two lines that are typed for a square.

WORD, ENTER, DECIMAL, TWO_DIGITS = "hello", "", "1.5", "12"
NO_NUMBERS = WORD, ENTER, DECIMAL


class Numbering(NamedTuple):
    moves: tuple[Move, ...]  # In reading order, though a program may turn or flip that.
    outside: tuple[Move, ...] = ()  # Each has one number that is out of range.
    words: tuple[Move, ...] = tuple(zip(NO_NUMBERS))
    beyond: tuple[tuple[Move, ...], ...] = ()  # The rows that a larger board would have as well.


class _Axis(NamedTuple):
    inside: str
    outside: tuple[str, ...]


def move_text(move: Move) -> str:
    return " then ".join(f"`{key}`" if key else "Enter" for key in move)


def of_keys(keys: Sequence[str], *outside: str) -> Numbering:
    return Numbering(tuple((key,) for key in keys), tuple((key,) for key in outside))


def _of_pairs(first: _Axis, second: _Axis, between: str | None) -> Numbering:
    """With nothing `between` them, the two parts are typed at two prompts."""

    def move(a: str, b: str) -> Move:
        return (a, b) if between is None else (f"{a}{between}{b}",)

    a, b = first.inside[1], second.inside[1]
    outside = [*product(first.outside, b), *product(a, second.outside)]
    outside += [(TWO_DIGITS, b)] * a.isdigit() + [(a, TWO_DIGITS)] * b.isdigit()
    if between is None:
        words = [pair for each in NO_NUMBERS for pair in (move(each, b), move(a, each))]
    else:
        words = [(WORD,), move("one", "two"), (ENTER,), (DECIMAL,), (TWO_DIGITS,)]
    return Numbering(
        tuple(move(*pair) for pair in product(first.inside, second.inside)),
        # With nothing between them, a part that is two characters long would make another move.
        tuple(move(*pair) for pair in outside if between != "" or len("".join(pair)) == 2),
        tuple(words),
        tuple(tuple(move(row, each) for each in second.inside) for row in first.outside),
    )


def _numberings() -> Iterator[Numbering]:
    yield of_keys("123456789", "10", "0", "-1", TWO_DIGITS)
    yield of_keys("012345678", "9", "-1", TWO_DIGITS)
    one, zero = _Axis("123", ("4", "0")), _Axis("012", ("3", "-1"))
    letters = _Axis("abc", ("d",)), _Axis("ABC", ("D",))
    for between in (None, " ", ",", "", ", ", "-"):
        yield from (_of_pairs(axis, axis, between) for axis in (one, zero))
    for between, letter, digit in product(("", None, " ", ","), letters, (one, zero)):
        yield from (_of_pairs(letter, digit, between), _of_pairs(digit, letter, between))
    yield from map(of_keys, ["abcdefghi", "ABCDEFGHI", "qweasdzxc"])


NUMBERINGS = list(_numberings())
