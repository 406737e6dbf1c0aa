"""Call a student's code so that its bugs cost nothing: each becomes a `StrategyError`.

>>> def mine(board): return board.free[9]
>>> with Guard(mine, time_limit=1) as guard:
...     guard.run(Board(), mine, Board())  # doctest: +ELLIPSIS
Traceback (most recent call last):
tictactoe_widget.guard.errors.StrategyError: The code stopped with IndexError: ...
"""

import re
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cached_property
from threading import get_ident
from typing import Any, Self, TypeVar

from ..drawing.words import brief
from ..logic.board import Board
from ..reading.numbers import whole_number
from . import advice
from .capture import Capture
from .counting import TooManyCalls
from .errors import StrategyError
from .locations import route_of
from .speed import slowness
from .timer import OutOfMemory, Stop, TimedOut, Timer

T = TypeVar("T")

# These are for an ordinary laptop, and stretch on a slower machine. A `time_limit` does not.
SECONDS_A_MOVE = 5
SECONDS_ON_THE_EMPTY_BOARD = 30  # An honest search from here visits half a million positions.

MOST_ADDED = 3  # Times the limit, for the work of a hook of ours.

_NUMBER = re.compile(r"\d+")
_guarded_threads: set[int] = set()


def read_time_limit(time_limit: Any) -> float | None:
    if time_limit is None:
        return None
    seconds = time_limit if isinstance(time_limit, float) else whole_number(time_limit)
    if seconds is None or not seconds > 0:
        raise ValueError(f"time_limit is a number of seconds above 0, not {brief(time_limit)}.")
    return min(seconds, 10**9)


@contextmanager
def _shallow_recursion() -> Iterator[None]:
    """Make endless recursion raise before the real stack runs out, which kills the kernel.

    A browser has a small stack, and recursion through `functools.cache` uses a lot of it.
    """
    limit = old = sys.getrecursionlimit()
    try:
        sys.setrecursionlimit(1)
    except RecursionError as refusal:
        # Python's message gives the current depth. In a browser, counting frames would not.
        depth = max(map(int, _NUMBER.findall(str(refusal))), default=old)
        limit = min(old, depth + (150 if sys.platform == "emscripten" else 3000))
    sys.setrecursionlimit(limit)
    try:
        yield
    finally:
        if sys.getrecursionlimit() == limit:
            sys.setrecursionlimit(old)


class Guard:
    """Use in a `with` block, and `run` any number of calls of `code` inside it.

    If it `is_checking`, `time.sleep` is skipped and any use of chance is noted.
    """

    def __init__(self, code: object, time_limit: float | None, is_checking: bool = False) -> None:
        self._code, self._is_checking = code, is_checking
        self.time_limit = read_time_limit(time_limit)
        self._timer = Timer(self._extended)
        self._seconds_added: Callable[[], float] | None = None
        self._stack = ExitStack()
        self.capture = Capture()
        self.expects_search = True  # So a call on the empty board gets the longer limit.
        # During an experiment this is told of each call first. Nobody reads the errors of those.
        self.in_experiment: Callable[[Board], None] | None = None

    def __enter__(self) -> Self:
        # A strategy may itself call `explain`. The guard around the strategy covers that.
        if get_ident() not in _guarded_threads:
            with ExitStack() as stack:
                pause = (lambda seconds: None) if self._is_checking else self._timer.pause
                stack.enter_context(self.capture.installed(self._code, pause, self._is_checking))
                stack.enter_context(self._timer)
                stack.enter_context(_shallow_recursion())
                stack.callback(_guarded_threads.discard, get_ident())
                _guarded_threads.add(get_ident())
                self._stack = stack.pop_all()
        return self

    def __exit__(self, *error: object) -> None:
        self._stack.close()

    @contextmanager
    def suspended(self) -> Iterator[None]:
        """Inside a call: step aside for this block, which may then have a guard of its own."""
        with self._timer.stopped():
            self._stack.close()
            try:
                yield
            finally:
                self.__enter__()
                self.capture.begin()

    @contextmanager
    def allowing(self, seconds_added: Callable[[], float]) -> Iterator[None]:
        """In this block a hook of ours watches the call, and its time is not the student's."""
        self._seconds_added = seconds_added
        try:
            yield
        finally:
            self._seconds_added = None

    def _extended(self, seconds: float) -> float:
        own = seconds if self.time_limit else seconds * self._slowness
        added = self._seconds_added  # Another thread asks this, while the block may be ending.
        return own + min(added() * self._slowness, MOST_ADDED * own) if added else own

    @cached_property
    def _slowness(self) -> float:
        return slowness()

    def run(self, board: Board, function: Callable[..., T], *arguments: Any) -> T:
        """The result of `function(*arguments)`, which is at work on this board."""
        long = self.expects_search and len(board.free) == 9
        seconds = self.time_limit or (SECONDS_ON_THE_EMPTY_BOARD if long else SECONDS_A_MOVE)
        if self.in_experiment:
            self.in_experiment(board)
        self.capture.begin()
        try:
            return self._timer.call(function, arguments, seconds)
        except (KeyboardInterrupt, Stop):
            raise
        except BaseException as caught:
            error = self._in_plain_words(caught, seconds)
        finally:
            self.capture.end()
        error.board, error.printed = board, self.capture.printed
        raise error

    def _in_plain_words(self, caught: BaseException, seconds: float) -> StrategyError:
        if isinstance(caught, OutOfMemory | MemoryError):
            return advice.out_of_memory(caught)
        if isinstance(caught, TooManyCalls):
            error = StrategyError("The code made too many calls.")
            error.ran_out_of = "calls"
            return error
        if self.in_experiment and not isinstance(caught, TimedOut):
            return StrategyError("The code failed.")
        if self.capture.no_input:
            error = advice.asked_for_input(self.capture.no_input)
        elif isinstance(caught, TimedOut):
            error = advice.timed_out(caught, seconds)
        elif isinstance(caught, StrategyError):
            error = StrategyError(caught.message, kind=caught.kind)
            error.lacks_source = caught.lacks_source
        else:
            error = advice.crashed(caught)
        error.route = route_of(caught)
        error.ran_out_of = "time" if isinstance(caught, TimedOut) else ""
        return error
