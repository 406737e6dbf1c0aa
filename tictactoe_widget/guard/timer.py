"""Stop a call that runs too long, without slowing one that does not.

No one way works everywhere, so there are three:

- Python 3.12+: a watchdog thread switches `sys.monitoring` on at the deadline. From then on
  every line raises, so no `except:` can hold the call.
- Python 3.12+ with no threads (in a browser): `sys.monitoring` watches the clock throughout.
- Python 3.11: the watchdog has the interpreter raise in the call's thread.

None can cut short `time.sleep` or one long call into C: the stop comes when that returns.
"""

import sys
import threading
from collections.abc import Callable
from math import inf
from time import monotonic
from types import CodeType, FrameType
from typing import Any, Self, TypeVar

from .places import PACKAGE_FOLDER

T = TypeVar("T")

_monitoring: Any = getattr(sys, "monitoring", None)


class Stop(BaseException):
    """Raised inside the call. It is no `Exception`, so `except Exception:` lets it by."""


class TimedOut(Exception):
    """Raised to the caller, with the traceback of the place where the call was stopped."""


class Timer:
    """Use in a `with` block, inside which `call` is cheap enough to use thousands of times."""

    def __init__(self) -> None:
        self._thread = threading.get_ident()
        self._deadline = inf
        self._fired = False
        self._lock = threading.Lock()
        self._finished = threading.Event()
        self._tool: int | None = None
        self._old_trace = sys.gettrace()

    def __enter__(self) -> Self:
        try:
            threading.Thread(target=self._watch, daemon=True).start()
        except RuntimeError:
            if _monitoring:
                self._monitor(lines=False)
        return self

    def __exit__(self, *error: object) -> None:
        self._finished.set()
        if self._tool is not None:
            _monitoring.set_events(self._tool, 0)
            for event in ("JUMP", "PY_START", "LINE"):
                _monitoring.register_callback(self._tool, getattr(_monitoring.events, event), None)
            _monitoring.free_tool_id(self._tool)

    def call(self, function: Callable[..., T], arguments: tuple[Any, ...], seconds: float) -> T:
        self._fired = False
        try:
            try:
                self._deadline = monotonic() + seconds
                answer = function(*arguments)
            finally:
                self._deadline = inf
                if self._fired or self._lock.locked():
                    self._settle()
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            if not self._fired:
                raise
            raise TimedOut().with_traceback(error.__traceback__) from None
        finally:
            if self._fired and not _monitoring:
                sys.settrace(self._old_trace)
        if self._fired:  # The code caught the stop and returned.
            raise TimedOut
        return answer

    def _settle(self) -> None:
        """Let a stop that is on its way land here, where it is caught, and not later."""
        with self._lock:
            _nothing()

    def _watch(self) -> None:
        while not self._finished.wait(0.05):
            with self._lock:
                if monotonic() > self._deadline:
                    if _monitoring:
                        self._monitor(lines=True)
                    else:
                        self._raise_in_thread()

    def _monitor(self, lines: bool) -> None:
        events = _monitoring.events
        if self._tool is None:
            self._tool = next(n for n in (4, 3, 5, 2, 1, 0) if _monitoring.get_tool(n) is None)
            _monitoring.use_tool_id(self._tool, "tictactoe_widget")
            for event in (events.JUMP, events.PY_START, events.LINE):
                _monitoring.register_callback(self._tool, event, self._on_event)
        _monitoring.set_events(self._tool, events.JUMP | events.PY_START | (events.LINE * lines))

    def _on_event(self, code: CodeType, *where: int) -> Any:
        if code.co_filename.startswith(PACKAGE_FOLDER):
            return _monitoring.DISABLE  # Our own loops end, and our clean-up must run.
        if monotonic() > self._deadline and threading.get_ident() == self._thread:
            if not self._fired:
                self._fired = True
                self._monitor(lines=True)
            raise Stop
        return None

    def _raise_in_thread(self) -> None:
        import ctypes

        timer = self

        class Insistent(Stop):
            # A bare `except:` throws the stop away, which runs this. Tracing then raises a
            # new one on the next line, which is outside that `try`.
            def __del__(self) -> None:
                if monotonic() > timer._deadline and threading.get_ident() == timer._thread:
                    frame = sys._getframe().f_back
                    while frame and frame.f_code.co_filename != __file__:
                        frame.f_trace, frame = trace, frame.f_back
                    sys.settrace(trace)

        def trace(frame: FrameType, event: str, argument: object) -> Any:
            if event == "line" and monotonic() > timer._deadline:
                raise Insistent

        self._fired = True
        thread, stop = ctypes.c_ulong(self._thread), ctypes.py_object(Insistent)
        ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, stop)


def _nothing() -> None:
    """Python looks for a waiting exception whenever it starts a function."""
