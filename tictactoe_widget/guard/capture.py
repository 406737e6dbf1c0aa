"""Keep a student's code away from the notebook's output, keyboard, clock and kernel.

Only the calling thread is diverted, and only during a call: a click can be handled beside a
running cell, and `redirect_stdout` would steal that cell's prints.

>>> with Capture() as capture:
...     capture.typed = iter(["4"])
...     capture.begin()
...     print("You chose", input("Square? "))
>>> capture.printed.splitlines()
['Square? 4', 'You chose 4']
"""

import builtins
import io
import os
import random
import re
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from threading import get_ident
from typing import Any, Self

from ..drawing.words import clip
from . import chance
from .locations import is_student_frame
from .reach import Reach
from .slots import swapped, swapped_global

MOST_SHOWN = 2000
MOST_KEPT = 100_000

_COLOUR = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")


class NoInput(BaseException):
    """The code called `input()`, and there is nothing to give it."""


def notebook_shell() -> Any:
    """The running IPython shell, or None. This never imports IPython."""
    ipython = sys.modules.get("IPython")
    return ipython.get_ipython() if hasattr(ipython, "get_ipython") and ipython else None


def in_kernel() -> bool:
    """Whether a notebook is showing our output."""
    return hasattr(notebook_shell(), "kernel")


class Capture:
    """Use in a `with` block, with `begin` and `end` around each call."""

    def __init__(self) -> None:
        self.typed: Iterator[str] = iter(())  # What `input()` answers.
        self.no_input: NoInput | None = None
        self.on_clear: Callable[[bool], None] = lambda wait: None  # For `clear_output`.
        self.text = ""  # What the last call printed, with what was typed for it.
        self.inputs: list[tuple[int, int]] = []  # Where in the text each typed line is.
        self.files_written: set[str] = set()
        self.files_read: set[str] = set()
        self._swaps = ExitStack()
        self._thread: int | None = None
        self._diverted: list[tuple[Any, str, Any, Any]] = []

    def __enter__(self) -> Self:
        self._divert(sys.stdout, "write", self._write)
        self._divert(sys.stderr, "write", self._write)
        self._divert(builtins, "input", self._input)
        if shell := notebook_shell():
            self._divert(shell, "ask_exit", sys.exit)  # A notebook's exit() ends the kernel.
            self._divert(shell.display_pub, "publish", self._display)
            self._divert(shell.display_pub, "clear_output", lambda wait=False: self.on_clear(wait))
        return self

    def __exit__(self, *error: object) -> None:
        self.end()
        self._swaps.close()
        for owner, name, own_value, switch in reversed(self._diverted):
            # If something has replaced our switch since, leave its work alone.
            if vars(owner).get(name) is switch:
                if own_value is None:
                    delattr(owner, name)
                else:
                    setattr(owner, name, own_value)
        self._diverted = []

    def divert_pauses(self, code: object, pause: Callable[[float], None]) -> None:
        """Send the student's calls of `time.sleep` to `pause`, however they imported it."""
        sleep = time.sleep

        def divert_if_students(seconds: float) -> None:
            # A debugger sleeps in this thread too. The caller is frame 2, behind `switch` below.
            is_students = is_student_frame(sys._getframe(2)) and seconds >= 0
            (pause if is_students else sleep)(seconds)

        self._divert(time, "sleep", divert_if_students)
        for slot in Reach(code, "").outside_tables:
            if slot.size() == 1 and any(each is sleep for each in slot.read()):
                self._swaps.enter_context(swapped(slot, sleep, time.sleep))

    def watch_for_chance(self) -> None:
        """Notice draws from any random generator, and not only from the shared one."""

        def noting(original: Callable[..., Any]) -> Callable[..., Any]:
            def noted(*args: Any) -> Any:
                chance.note_draw()
                return original(*args)

            return noted

        for kind in (random.Random, random.SystemRandom):
            for name in ("random", "getrandbits"):
                self._divert(kind, name, noting(getattr(kind, name)))
        # This is where a new generator, such as NumPy's `default_rng()`, gets its seed.
        self._divert(random, "_urandom", noting(os.urandom))
        self._divert(os, "urandom", noting(os.urandom))

    def watch_for_files(self) -> None:
        """Note the files that the code opens. What it keeps there cannot be put back."""
        original = io.open

        def noted(file: Any, mode: str = "r", *args: Any, **options: Any) -> Any:
            if isinstance(file, str | os.PathLike) and file != os.devnull:
                name = clip(os.path.basename(file), 60)
                if set(mode) & set("wax+"):
                    self.files_written.add(name)
                if set(mode) & set("r+"):
                    self.files_read.add(name)
            return original(file, mode, *args, **options)

        self._divert(builtins, "open", noted)
        self._divert(io, "open", noted)
        shell = notebook_shell()
        # IPython gives a notebook an `open` of its own.
        if shell and shell.user_ns.get("open", noted) is shell.user_ns_hidden.get("open"):
            self._swaps.enter_context(swapped_global(shell.user_ns, "open", builtins.open))

    def begin(self) -> None:
        self.text, self.inputs, self.no_input, self._thread = "", [], None, get_ident()

    def end(self) -> None:
        self._thread = None

    @property
    def printed(self) -> str:
        """What the last call printed, cut short enough to show."""
        more = "\n(The rest is not shown.)\n" if len(self.text) > MOST_SHOWN else ""
        return clip(self.text, MOST_SHOWN) + more if self.text else ""

    def _divert(self, owner: Any, name: str, replacement: Callable[..., Any]) -> None:
        """Send calls of `owner.name` to `replacement`, if they come from the student's call."""
        if not hasattr(owner, "__dict__"):
            return
        original = getattr(owner, name, replacement)  # A browser's shell has no ask_exit.

        def switch(*args: Any, **options: Any) -> Any:
            return (replacement if get_ident() == self._thread else original)(*args, **options)

        self._diverted.append((owner, name, vars(owner).get(name), switch))
        setattr(owner, name, switch)

    def _write(self, text: str) -> int:
        if len(self.text) <= MOST_KEPT:
            self.text += _COLOUR.sub("", text[:MOST_KEPT])
        return len(text)

    def _display(self, data: dict[str, str], *args: Any, **options: Any) -> None:
        self._write(data.get("text/plain", "") + "\n")

    def _input(self, prompt: object = "") -> str:
        entry = next(self.typed, None)
        if entry is None:
            self.no_input = NoInput()
            raise self.no_input
        self._write(str(prompt))
        self.inputs.append((len(self.text), len(self.text) + len(entry) + 1))
        self._write(f"{entry}\n")
        return entry
