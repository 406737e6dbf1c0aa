"""Notice code that compares a square with text that no board holds.

The strategy is given a board whose marks record each `==`. So `board[square] == " "` is caught
as it runs, on any square that has a mark, and its line is quoted.
"""

import re
import sys
from collections.abc import Callable

from .. import causes
from ..checker.report import Finding
from ..guard.locations import Location, is_student_frame
from ..logic.board import Board
from ..logic.solver import legal_squares
from ..strategy.answers import Strategy
from .probes import ProbeRunner, some_probes

_ALSO_FREE = r"is (not )?None|is_free|not \w+\[| or \w*['\"]"
_ADVICE = {
    '"0" (zero), but the mark is the letter "O"': ({"0"}, "O"),
    'a small "x", but the mark is the capital "X"': ({"x"}, "X"),
    'a small "o", but the mark is the capital "O"': ({"o"}, "O"),
    '"{}", but a free square is `None`: test `board.is_free(square)`': ({*" -_.", ""}, None),
}


def wrong_text(strategy: Strategy, boards: list[Board], runner: ProbeRunner) -> Finding | None:
    """`boards` are some on which it failed."""
    for board in [*boards, some_probes("XO")[0].board]:
        if words := _wrong_comparison(board, lambda spy: runner.ask(strategy, spy)):
            return Finding(causes.WRONG_TEXT, words, board)
    return None


def _wrong_comparison(board: Board, run: Callable[[Board], object]) -> str:
    """Words on a line that compares a square with text that no board holds, or ""."""
    seen: dict[Location, list[object]] = {}

    def note(other: object) -> None:
        frame = sys._getframe(2)
        if is_student_frame(frame) and isinstance(other, str | None):
            seen.setdefault(Location(frame.f_code, frame.f_lineno), []).append(other and str(other))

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
        board.after(square)  # Build these now, or the shared Boards would get spy marks.
    spy = object.__new__(Board)  # `Board(...)` would give the shared one, with plain marks.
    vars(spy).update(vars(board), _marks=marks)
    run(spy)
    for location, others in seen.items():
        for words, (wrong, right) in _ADVICE.items():
            # Code such as `cell in (None, " ")` tests for the right value too.
            accepts_both = right in others or (
                right is None and re.search(_ALSO_FREE, location.text)
            )
            if (found := [each for each in others if each in wrong]) and not accepts_both:
                return f"It compares a square with {words.format(found[0])}. {location.quote()}"
    return ""
