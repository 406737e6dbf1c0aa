"""Stop a call that runs too long or takes too much memory, without slowing one that does not.

No one way works everywhere, so there are three:

- Python 3.12+: a watchdog thread switches `sys.monitoring` on at the deadline. From then on
  every line raises, so no `except:` can hold the call.
- Python 3.12+ with no threads (in a browser): `sys.monitoring` watches the clock throughout.
- Python 3.11: the watchdog has the interpreter raise in the call's thread.

None can cut short one long call into C: the stop comes when that returns.

The limit is on processor time and pauses, so a busy machine or a debugger does not use it up.

>>> def stuck():
...     while True:
...         pass
>>> with Timer() as timer:
...     timer.call(stuck, (), seconds=0.05)
Traceback (most recent call last):
tictactoe_widget.guard.timer.TimedOut
"""

import signal
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from math import inf
from time import monotonic, sleep
from types import CodeType, FrameType
from typing import Any, Self, TypeVar

from .locations import PACKAGE_FOLDER
from .memory import MemoryWatch
from .speed import work_time

T = TypeVar("T")

WALL_CLOCK_FACTOR = 20  # Code that only waits is stopped at so many times the limit.

_EVENTS = "JUMP", "PY_START", "LINE", "INSTRUCTION"
_monitoring: Any = getattr(sys, "monitoring", None)


class Stop(BaseException):
    """Raised inside the call. It is no `Exception`, so `except Exception:` lets it by."""


class TimedOut(Exception):
    """Raised to the caller, with the traceback of the place where the call was stopped."""


class OutOfMemory(TimedOut):
    """The same, when it was stopped for the memory that it took."""


class Timer:
    """Use in a `with` block, inside which `call` is cheap enough to use thousands of times.

    When a call has had its seconds, `extended` is asked how many it may have in all.
    """

    def __init__(self, extended: Callable[[float], float] = lambda seconds: seconds) -> None:
        self._extended = extended
        self._thread = threading.get_ident()
        self._deadline = inf
        self._seconds = self._work_before = 0.0
        self._fired = self._out_of_memory = self._interrupted = False
        self._has_watchdog = True
        self._old_handler: Any = None
        self._lock = threading.Lock()
        self._tool: int | None = None
        self._old_trace = sys.gettrace()

    def __enter__(self) -> Self:
        self._finished = threading.Event()
        try:
            threading.Thread(
                target=self._watch, args=[MemoryWatch(), self._finished], daemon=True
            ).start()
        except RuntimeError:
            self._has_watchdog = False
            if _monitoring:
                self._monitor(eagerly=False)
        if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
            with suppress(ValueError):  # Only the main thread hears signals.
                self._old_handler = signal.signal(signal.SIGINT, self._on_interrupt)
        return self

    def __exit__(self, *error: object) -> None:
        self._finished.set()
        if self._old_handler:
            signal.signal(signal.SIGINT, self._old_handler)
        if self._tool is not None:
            _monitoring.set_events(self._tool, 0)
            for event in _EVENTS:
                _monitoring.register_callback(self._tool, getattr(_monitoring.events, event), None)
            _monitoring.free_tool_id(self._tool)
            self._tool = None

    def call(self, function: Callable[..., T], arguments: tuple[Any, ...], seconds: float) -> T:
        self._fired = self._out_of_memory = False
        self._seconds, self._work_before = seconds, work_time()
        try:
            try:
                self._deadline = monotonic() + seconds
                answer = function(*arguments)
                is_late = self._must_stop()
            finally:
                self._deadline = inf
                if self._fired or self._lock.locked():
                    self._receive_pending_stop()
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            if not self._fired and not self._interrupted:
                raise
            stop = self._reason().with_traceback(error.__traceback__)
            traceback.clear_frames(error.__traceback__)  # They may hold all that memory.
            raise stop from None
        finally:
            if self._fired and not _monitoring:
                sys.settrace(self._old_trace)
            elif self._fired and self._has_watchdog and self._tool is not None:
                _monitoring.set_events(self._tool, 0)
        if self._fired or is_late:  # The code caught the stop, or returned before it came.
            raise self._reason()
        return answer

    @contextmanager
    def stopped(self) -> Iterator[None]:
        """Inside a call: this block's time is not counted."""
        left, work_done = self._deadline - monotonic(), work_time() - self._work_before
        self._deadline = inf
        try:
            yield
        finally:
            self._work_before = work_time() - work_done
            self._deadline = monotonic() + left

    def pause(self, seconds: float) -> None:
        """Sleep inside a call, for no longer than the limit allows."""
        until = monotonic() + seconds
        while (left := until - monotonic()) > 0:
            # In a browser, sleeping runs other tasks, and the stop would land in one of those.
            if sys.platform != "emscripten":
                sleep(min(left, 0.02))
                self._work_before -= min(left, 0.02)
            if self._must_stop():
                self._fired = True
                raise Stop

    def _must_stop(self) -> bool:
        if self._out_of_memory or self._interrupted:
            return self._deadline < inf
        late = monotonic() - self._deadline
        if late <= 0:
            return False
        in_debugger = self._old_trace or (_monitoring and _monitoring.get_tool(0))
        seconds = self._extended(self._seconds)
        has_only_waited = work_time() - self._work_before < seconds
        return not has_only_waited or (late > WALL_CLOCK_FACTOR * seconds and not in_debugger)

    def _reason(self) -> BaseException:
        if self._interrupted:
            return KeyboardInterrupt()
        return OutOfMemory() if self._out_of_memory else TimedOut()

    def _on_interrupt(self, *signal_and_frame: object) -> None:
        self._interrupted = True  # A bare `except:` may swallow what is raised here.
        raise KeyboardInterrupt

    def _receive_pending_stop(self) -> None:
        """The watchdog may have just sent a stop. Let it be raised here, inside the `try`."""
        with self._lock:
            _nothing()

    def _watch(self, memory: MemoryWatch, finished: threading.Event) -> None:
        while not finished.wait(0.01):
            with self._lock:
                if memory.has_run_away() and self._deadline < inf:
                    self._out_of_memory = True
                if self._must_stop():
                    if _monitoring:
                        self._monitor(eagerly=True)
                    else:
                        self._raise_in_thread()

    def _monitor(self, eagerly: bool) -> None:
        events = _monitoring.events
        if self._tool is None:
            self._tool = next(n for n in (4, 3, 5, 2, 1, 0) if _monitoring.get_tool(n) is None)
            _monitoring.use_tool_id(self._tool, "tictactoe_widget")
            for event in _EVENTS:
                _monitoring.register_callback(self._tool, getattr(events, event), self._on_event)
        wanted = events.JUMP | events.PY_START
        if eagerly:
            wanted |= events.LINE
        # By the next line, a loop on one line would have doubled its memory once more.
        if self._out_of_memory:
            wanted |= events.INSTRUCTION
        _monitoring.set_events(self._tool, wanted)

    def _on_event(self, code: CodeType, *where: int) -> Any:
        if code.co_filename.startswith((PACKAGE_FOLDER, "<frozen importlib")):
            return _monitoring.DISABLE  # These loops end, and their clean-up must run.
        if self._must_stop() and threading.get_ident() == self._thread:
            if not self._fired:
                self._fired = True
                self._monitor(eagerly=True)
            raise Stop
        return None

    def _raise_in_thread(self) -> None:
        import ctypes

        timer = self

        class RepeatingStop(Stop):
            # A bare `except:` throws the stop away, which runs this. Tracing then raises a
            # new one on the next line, which is outside that `try`.
            def __del__(self) -> None:
                if timer._must_stop() and threading.get_ident() == timer._thread:
                    frame = sys._getframe().f_back
                    while frame and frame.f_code.co_filename != __file__:
                        frame.f_trace, frame = trace, frame.f_back
                    sys.settrace(trace)

        def trace(frame: FrameType, event: str, argument: object) -> Any:
            if event == "line" and timer._must_stop():
                raise RepeatingStop

        self._fired = True
        thread, stop = ctypes.c_ulong(self._thread), ctypes.py_object(RepeatingStop)
        ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, stop)


def _nothing() -> None:
    """Python looks for a waiting exception whenever it starts a function."""
