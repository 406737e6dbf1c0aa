"""Watch one call of a student's code, to see which line returned. The call runs at full speed."""

import ast
import sys
from collections.abc import Callable
from functools import cache
from inspect import CO_GENERATOR
from threading import get_ident
from types import CodeType, FrameType, FunctionType
from typing import Any

from .hooks import call_with_hook
from .locations import Location, is_student_frame

TOOL = 3  # Our number in `sys.monitoring`. Python sets aside all but this and the timer's 4.

_monitoring: Any = getattr(sys, "monitoring", None)
_waiting: dict[tuple[int, int], list[FrameType]] = {}  # By thread, and by the id of the code.


class ReturnSite:
    """Where a call returned from. A finished frame still knows its last line and its variables.

    The frame is not kept, as it would keep every one of its callers' too.
    """

    def __init__(self, frame: FrameType, value: object) -> None:
        self._offset, self._gave_none = frame.f_lasti, value is None
        # Reading a generator that has been closed crashes Python 3.13.0.
        self._variables = {} if frame.f_code.co_flags & CO_GENERATOR else frame.f_locals.copy()
        self.location = Location(frame.f_code, frame.f_lineno or frame.f_code.co_firstlineno)

    @property
    def fell_off(self) -> bool:
        """Whether it is known to have run past its last line, meeting no `return`."""
        lineno, _, column, _ = list(self.location.code.co_positions())[self._offset // 2]
        nodes = self.location.function()
        if not nodes or lineno is None or column is None:
            return False
        return not any(
            (node.lineno, node.col_offset)
            <= (lineno, column)
            <= (node.end_lineno or lineno, node.end_col_offset or column)
            for node in nodes
            if isinstance(node, ast.Return)
        )

    def parameter(self, index: int) -> object:
        """What a parameter held when the call ended."""
        return self._variables.get(self.location.code.co_varnames[index])

    def describe(self) -> str:
        """The line that returned, or the fact that none did."""
        words = self.location.quote()
        if self.fell_off:
            words = (
                f"It ended without reaching a `return`, which gives None. This ran last. {words}"
            )
        return words + self._skipped_zero() if self._gave_none else words

    def _skipped_zero(self) -> str:
        """Words on an `if square: return square` whose variable holds 0."""
        for node in self.location.function():
            if isinstance(node, ast.If) and isinstance(node.test, ast.Name):
                name = node.test.id
                value = self._variables.get(name)
                returns_it = f"return {name}" in map(ast.unparse, node.body)
                if type(value) is int and value == 0 and returns_it:
                    return (
                        f"\n`{name}` is 0 here, which counts as false, so `if {name}:` skips it "
                        f"on line {node.lineno}. Test `{name} is not None`."
                    )
        return ""


def watch(function: Callable[..., Any], *arguments: Any) -> tuple[Any, ReturnSite | None]:
    """What the call returns, and how it ended if it was a student's function that ran."""
    if sys.getprofile():  # Leave a profiler alone.
        return function(*arguments), None
    value, frame = _call_for_frame(function, *arguments)
    site = ReturnSite(frame, value) if frame and is_student_frame(frame) else None
    del frame  # It leads back to this call's frame, and such a cycle waits for the collector.
    return value, site


def _call_for_frame(function: Callable[..., Any], *arguments: Any) -> tuple[Any, FrameType | None]:
    """The result of `function(*arguments)`, and the frame of the first Python code that ran."""
    frames: list[FrameType] = []
    # From Python 3.12, setting a profile hook rewrites all the code that is running. That takes
    # longer than a quick answer does, so where possible only the function's own code is monitored.
    if type(function) is FunctionType and _can_monitor():
        value = _call_monitored(frames, function, arguments)
    else:
        value = _call_profiled(frames, function, arguments)
    return value, frames.pop() if frames else None


def _call_profiled(frames: list[FrameType], function: Any, arguments: tuple[Any, ...]) -> Any:
    def keep_first(frame: FrameType, event: str, argument: object) -> None:
        if event == "call":
            frames.append(frame)
            sys.setprofile(None)

    return call_with_hook("profile", keep_first, function, *arguments)


def _call_monitored(
    frames: list[FrameType], function: FunctionType, arguments: tuple[Any, ...]
) -> Any:
    code = function.__code__
    key = get_ident(), id(code)
    try:
        _waiting[key] = frames
        _monitoring.set_local_events(TOOL, code, _monitoring.events.PY_START)
        return function(*arguments)
    finally:
        if _waiting.pop(key, None) is not None:  # It never started.
            _monitoring.set_local_events(TOOL, code, 0)


def _on_start(code: CodeType, offset: int) -> None:
    frames = _waiting.pop((get_ident(), id(code)), None)
    if frames is not None:
        frames.append(sys._getframe(1))
        _monitoring.set_local_events(TOOL, code, 0)


@cache
def _can_monitor() -> bool:
    """Whether `sys.monitoring` is there, and our number is free. If so, this takes it for good."""
    if not _monitoring or _monitoring.get_tool(TOOL) is not None:
        return False
    _monitoring.use_tool_id(TOOL, "tictactoe_widget")
    _monitoring.register_callback(TOOL, _monitoring.events.PY_START, _on_start)
    return True
