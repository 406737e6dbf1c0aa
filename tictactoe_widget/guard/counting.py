"""Count the calls that a student's code makes: a measure of its work that no machine changes.

>>> def mine(board): return [board.is_free(square) for square in (0, 4)]
>>> counter = CallCounter(most=100)
>>> counter.call(mine, Board()), counter.calls
([True, True], 7)
"""

import copy
import sys
from collections import defaultdict
from collections.abc import Callable
from inspect import CO_GENERATOR
from types import CodeType, FrameType
from typing import Any

from ..logic.board import Board
from .hooks import call_with_hook
from .locations import PACKAGE_FOLDER, is_student_file

# What a library does inside varies between Pythons, and what we do varies with what is cached. So
# a call that the student's code makes into either counts as a fixed number of its own calls.
LIBRARY_CALL = 3  # Or a method of `Board`.
PACKAGE_CALL = 40  # Such as a rule, or a whole strategy.

_COMPREHENSIONS = "<listcomp>", "<setcomp>", "<dictcomp>"  # From Python 3.12 these are no calls.


class TooManyCalls(BaseException):
    """Raised inside a call that has used up its count. `except Exception:` lets it by."""


class CallCounter:
    """Past `most` calls it stops counting, or, if it `stops_the_code`, stops the call itself."""

    def __init__(self, most: int, stops_the_code: bool = False) -> None:
        self.calls = 0
        self.student_frames: list[FrameType] = []  # The first call of each of their functions.
        self._most, self._stops_the_code = most, stops_the_code
        self._events = 0
        self._own: dict[int, int] = {}  # By the id of the code, what a call of it counts as.
        self._others: dict[int, int] = {}
        self._calls_of: dict[int, int] = defaultdict(int)
        self._codes: list[CodeType] = []  # Kept alive, or new code could get the same id.

    def call(self, function: Callable[..., Any], *arguments: Any) -> Any:
        return call_with_hook("trace", self._on_call, function, *arguments)

    def calls_of(self, code: CodeType) -> int:
        return self._calls_of[id(code)]

    def seconds_added(self) -> float:
        """About what the counting has taken."""
        return self._events * 0.7e-6

    def _on_call(self, frame: FrameType, event: str, argument: object) -> None:
        self._events += 1
        code, caller = frame.f_code, frame.f_back
        if id(code) in self._own:
            self.calls += self._own[id(code)]
            self._calls_of[id(code)] += 1
        elif id(code) not in self._others:
            self._add(frame)
            return self._on_call(frame, event, argument)
        elif code is copy.deepcopy.__code__:  # Many a search spends most of its time in here.
            self.calls += 1
        elif caller and id(caller.f_code) in self._own:
            self.calls += self._others[id(code)]
        else:
            return None
        # A generator may only be being closed, where Python would ignore an exception.
        if self.calls > self._most and not code.co_flags & CO_GENERATOR:
            if self._stops_the_code:
                raise TooManyCalls
            sys.settrace(None)
        return None

    def _add(self, frame: FrameType) -> None:
        code = frame.f_code
        self._codes.append(code)
        if is_student_file(code.co_filename):
            self._own[id(code)] = 0 if code.co_name in _COMPREHENSIONS else 1
            if not code.co_flags & CO_GENERATOR:  # Reading a closed one crashes Python 3.13.0.
                self.student_frames.append(frame)
        else:
            self._others[id(code)] = PACKAGE_CALL if _is_large(code) else LIBRARY_CALL


def _is_large(code: CodeType) -> bool:
    is_of_board = code.co_filename == Board.after.__code__.co_filename
    return code.co_filename.startswith(PACKAGE_FOLDER) and not is_of_board
