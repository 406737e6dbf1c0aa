"""Give a strategy a clock that can be moved on, to see whether its answers depend on the time.

It jumps only between answers, so a search that times itself sees nothing odd.

>>> def mine(board): return time.time()
>>> clock, switch = Clock(), Switch()
>>> with clock.installed(switch, Reach(mine, "mine")), switch.set_to(True):
...     before, clock.is_moving = mine(Board()), True
...     clock.before_an_answer()
...     mine(Board()) - before > 60
True
"""

import builtins
import datetime
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from functools import partial
from types import ModuleType
from typing import Any

from ...guard import chance
from ...guard.reach import Reach
from ...guard.slots import swapped_everywhere
from ...guard.switch import Diversion, Switch, for_students

LONGEST_JUMP = 24 * 3600  # Seconds.
FURTHEST = 3650 * LONGEST_JUMP  # It then starts again, or a float could not time a short call.

_COUNTERS = "time", "monotonic", "perf_counter", "process_time"
_CALENDARS = "localtime", "gmtime", "ctime"


class Clock:
    def __init__(self) -> None:
        self.was_read = self.has_moved = self.is_moving = False
        self._ahead, self._jumps = 0.0, chance.generator(0)

    def before_an_answer(self) -> None:
        if self.is_moving and self.was_read:
            self._ahead = (self._ahead + self._jumps.uniform(0, LONGEST_JUMP)) % FURTHEST
            self.has_moved = True

    def stop(self) -> None:
        """Go back to the true time."""
        self.is_moving, self._ahead = False, 0.0

    @contextmanager
    def moving(self) -> Iterator[None]:
        self.is_moving = True
        try:
            yield
        finally:
            self.stop()

    @contextmanager
    def installed(self, switch: Switch, reach: Reach) -> Iterator[None]:
        """For code that can reach the `time` or the `datetime` module, or a part of one."""
        slots = reach.outside_tables
        with ExitStack() as stack:
            if id(time) in reach.seen:
                stack.enter_context(switch.installed(_for_students(time, self._in_time()), slots))
            if any(id(each) in reach.seen for each in (datetime, datetime.date, datetime.datetime)):
                moved = ModuleType("datetime")
                vars(moved).update(vars(datetime))
                for real in datetime.date, datetime.datetime:
                    setattr(moved, real.__name__, stand_in := _DateClass(real, self._now))
                    stack.enter_context(swapped_everywhere(slots, real, stand_in))
                stack.enter_context(swapped_everywhere(slots, datetime, moved))
                imports = {"__import__": partial(_import, builtins.__import__, moved)}
                stack.enter_context(switch.installed(_for_students(builtins, imports)))
            yield

    def _now(self, true_time: Callable[[], float] = time.time) -> float:
        self.was_read = True
        return true_time() + self._ahead

    def _in_time(self) -> dict[str, Callable[..., Any]]:
        """A stand-in for each function of `time` that reads a clock."""
        localtime, strftime = time.localtime, time.strftime

        def nanoseconds(true_time: Callable[[], float]) -> int:
            return int(self._now(true_time) * 1e9)

        def shown(show: Callable[[float], Any], seconds: float | None = None) -> Any:
            return show(self._now() if seconds is None else seconds)

        return {
            **{name: partial(self._now, getattr(time, name)) for name in _COUNTERS},
            **{f"{name}_ns": partial(nanoseconds, getattr(time, name)) for name in _COUNTERS},
            **{name: partial(shown, getattr(time, name)) for name in _CALENDARS},
            "strftime": lambda form, at=None: strftime(form, at or localtime(self._now())),
        }


class _DateClass:
    """Stands in for `date` or `datetime`, which are written in C and do not ask `time`."""

    def __init__(self, real: type[datetime.date], now: Callable[[], float]) -> None:
        self._real = real
        self.now = self.today = lambda *zone, **named: real.fromtimestamp(now(), *zone, **named)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._real, name)

    def __call__(self, *arguments: Any, **named: Any) -> datetime.date:
        return self._real(*arguments, **named)

    def __instancecheck__(self, value: object) -> bool:
        return isinstance(value, self._real)


def _import(
    usual: Callable[..., Any], moved: ModuleType, name: str, *args: Any, **options: Any
) -> Any:
    """For an `import datetime` inside a function. Libraries must keep the real module."""
    return moved if name == "datetime" else usual(name, *args, **options)


def _for_students(module: ModuleType, stand_ins: Mapping[str, Any]) -> list[Diversion]:
    return [(module, n, for_students(each, getattr(module, n))) for n, each in stand_ins.items()]
