"""Divert calls such as `input()` to stand-ins, while a student's code runs.

Only one thread is diverted, and only while the switch is on: a click can be handled beside a
running cell, and `redirect_stdout` would steal that cell's prints.

>>> switch = Switch()
>>> with switch.installed([(builtins, "input", lambda prompt: "4")]), switch.set_to(True):
...     input("Square? ")
'4'
"""

import builtins
import getpass
import os
import random
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import cache, partial
from threading import get_ident
from types import CodeType, FunctionType
from typing import Any, Self

from .locations import is_student_frame
from .slots import Slot, swapped_everywhere

_Function = Callable[..., Any]
Diversion = tuple[Any, str, _Function]  # An owner, the name of its function, and the stand-in.


def input_sleep_and_chance(ask: _Function, pause: _Function, entropy: _Function) -> list[Diversion]:
    """`entropy` gives random bytes, from which a new generator such as NumPy's takes its seed."""
    return [
        (builtins, "input", ask),
        (getpass, "getpass", ask),
        (time, "sleep", pause),
        (os, "urandom", entropy),
        (random, "_urandom", entropy),
    ]


def for_students(stand_in: _Function, original: _Function) -> _Function:
    """A stand-in for the student's own calls alone. A debugger, say, sleeps in this thread too."""

    def either(*args: Any, **options: Any) -> Any:
        caller = sys._getframe(2)  # Frame 1 is the switch.
        return (stand_in if is_student_frame(caller) else original)(*args, **options)

    return either


class Switch:
    """It belongs to the thread that makes it."""

    def __init__(self) -> None:
        self.is_on, self._thread = False, get_ident()
        self._earlier: list[bool] = []

    @contextmanager
    def installed(
        self, diversions: Iterable[Diversion], slots: Sequence[Slot] = ()
    ) -> Iterator[None]:
        """`slots` may hold these functions too, as after `from time import sleep`."""
        with ExitStack() as stack:
            variables = [
                slot for slot in slots if slot.size() == 1 and any(map(callable, slot.read()))
            ]
            for owner, name, stand_in in diversions:
                if hasattr(owner, "__dict__"):  # `sys.stdout` may be None.
                    original = getattr(owner, name, stand_in)  # A browser's shell has no ask_exit.
                    switched = self._either(original, stand_in)
                    stack.enter_context(_replaced(owner, name, switched))
                    stack.enter_context(swapped_everywhere(variables, original, switched))
            yield

    def set_to(self, is_on: bool) -> Self:
        """Use in a `with`. A stop would be raised again in `contextlib`, and lose its line."""
        self._earlier.append(self.is_on)
        self.is_on = is_on
        return self

    def __enter__(self) -> None:
        pass

    def __exit__(self, *error: object) -> None:
        self.is_on = self._earlier.pop()

    def _either(self, original: _Function, stand_in: _Function) -> _Function:
        def switched(*args: Any, **options: Any) -> Any:
            is_diverted = self.is_on and get_ident() == self._thread
            return (stand_in if is_diverted else original)(*args, **options)

        return switched


@contextmanager
def _replaced(owner: Any, name: str, new: object) -> Iterator[None]:
    """In this block `owner.name` is `new`. If something else replaces that, its work is left."""
    own = vars(owner).get(name)
    setattr(owner, name, new)
    try:
        yield
    finally:
        if vars(owner).get(name) is new:
            delattr(owner, name) if own is None else setattr(owner, name, own)


@contextmanager
def code_diverted(function: Any, to: _Function) -> Iterator[None]:
    """In this block `to` is called in its place, and is given the real function first.

    The function's code is swapped, so it does not matter by what name anyone holds it.
    """
    code, defaults, closure = function.__code__, function.__defaults__, function.__closure__
    real = FunctionType(code, function.__globals__, None, defaults, closure)
    real.__kwdefaults__ = function.__kwdefaults__
    blank = _code_that_passes_on(len(code.co_freevars))
    constants = [partial(to, real) if each == "stand-in" else each for each in blank.co_consts]
    try:
        function.__code__ = blank.replace(co_consts=tuple(constants))
        yield
    finally:
        function.__code__ = code


@cache
def _code_that_passes_on(free_variables: int) -> CodeType:
    """A function's code can only be swapped for code with as many free variables."""
    names = ", ".join(f"free_{at}" for at in range(free_variables))
    source = f"""
def outer({names}):
    def pass_on(*arguments, **options):
        {f"nonlocal {names}" if names else ""}
        to = "stand-in"
        return to(*arguments, **options)
    return pass_on
"""
    exec(compile(source, __file__, "exec"), namespace := dict[str, Any]())
    code: CodeType = namespace["outer"](*range(free_variables)).__code__
    return code
