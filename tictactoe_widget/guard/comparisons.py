"""See what a student's code compares the squares of a board with."""

import re
import sys
from collections.abc import Callable

from ..logic.board import Board
from ..logic.solver import legal_squares
from .places import Place, is_their_frame

_ALSO_FREE = r"is (not )?None|is_free|not \w+\[| or \w*['\"]"
_ADVICE = {
    '"0" (zero), but the mark is the letter "O"': ({"0"}, "O"),
    'a small "x", but the mark is the capital "X"': ({"x"}, "X"),
    'a small "o", but the mark is the capital "O"': ({"o"}, "O"),
    '"{}", but a free square is `None`: test `board.is_free(square)`': ({*" -_.", ""}, None),
}


def wrong_comparison(board: Board, run: Callable[[Board], object]) -> str:
    """Words on a line that compares a square with text that no board holds, or ""."""
    seen: dict[Place, list[object]] = {}

    def note(other: object) -> None:
        frame = sys._getframe(2)
        if is_their_frame(frame) and isinstance(other, str | None):
            seen.setdefault(Place(frame.f_code, frame.f_lineno), []).append(other and str(other))

    class Spy(str):
        """A mark that notes what it is compared with."""

        __hash__ = str.__hash__

        def __eq__(self, other: object) -> bool:
            note(other)
            return str.__eq__(self, other)

        def __ne__(self, other: object) -> bool:
            note(other)
            return str.__ne__(self, other)

    marks = tuple(mark and Spy(mark) for mark in board)
    for square in legal_squares(board):
        board.after(square)  # The copy shares these, so no spy gets into a real board.
    spy = object.__new__(Board)
    vars(spy).update(vars(board), _marks=marks)
    run(spy)
    for place, others in seen.items():
        for words, (wrong, right) in _ADVICE.items():
            # A line that tests for the right thing as well is only being generous.
            is_generous = right in others or (right is None and re.search(_ALSO_FREE, place.text))
            if (found := [each for each in others if each in wrong]) and not is_generous:
                return f"It compares a square with {words.format(found[0])}. {place.quote()}"
    return ""
