"""Squares count from 0 in code, but a view or the console may count them from 1.

So a sentence holds a `label` for each square, and `numbered` fills them in when it is shown.
"""

from collections.abc import Iterable

from .words import LABELS, series


def label(square: int) -> str:
    """What stands for a square's number until the text is `numbered`."""
    return LABELS[square]


def labels(squares: Iterable[int], word: str = "or") -> str:
    """Squares as a person would list them."""
    return series(map(label, squares), word)


def numbered(text: str, numbering: int = 0) -> str:
    """The text, with each label turned into a number. The first square gets `numbering`."""
    for square in range(9):
        text = text.replace(label(square), str(square + numbering))
    return text
