"""Keep a student's code away from the notebook's output, keyboard, clock and kernel.

>>> capture = Capture()
>>> with capture.installed(None, pause=time.sleep, notes_chance=False):
...     capture.typed = iter(["4"])
...     capture.begin()
...     print("You chose", input("Square? "))
>>> capture.printed.splitlines()
['Square? 4', 'You chose 4']
"""

import builtins
import io
import os
import re
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any

from ..drawing.words import clip
from . import chance
from .reach import Reach
from .slots import swapped_global
from .switch import Diversion, Switch, for_students, input_sleep_and_chance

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


def _has_ipythons_open(shell: Any) -> bool:
    """IPython gives a notebook an `open` of its own. A student may have replaced that in turn."""
    return "open" in shell.user_ns and shell.user_ns["open"] is shell.user_ns_hidden.get("open")


class Capture:
    """While it is `installed`, put `begin` and `end` around each call."""

    def __init__(self) -> None:
        self.typed: Iterator[str] = iter(())  # What `input()` answers.
        self.no_input: NoInput | None = None
        self.on_clear: Callable[[bool], None] = lambda wait: None  # For `clear_output`.
        self.text = ""  # What the last call printed, with what was typed for it.
        self.inputs: list[tuple[int, int]] = []  # Where in the text each typed line is.
        self.files_written: set[str] = set()
        self.files_read: set[str] = set()
        self.switch = Switch()

    @contextmanager
    def installed(
        self, code: object, pause: Callable[[float], None], notes_chance: bool
    ) -> Iterator[None]:
        """`code` is the student's function, and `pause` takes its calls of `time.sleep`.

        With `notes_chance`, chance.py is told of each random draw, so that a check can ask later.
        """
        sleep = time.sleep

        def pause_or_refuse(seconds: float) -> None:
            (pause if seconds >= 0 else sleep)(seconds)  # The real one raises the usual error.

        students_sleep = for_students(stand_in=pause_or_refuse, original=sleep)
        entropy = chance.noting(os.urandom) if notes_chance else os.urandom
        diversions: list[Diversion] = [
            *input_sleep_and_chance(self._input, students_sleep, entropy),
            *(chance.every_draw_noted() if notes_chance else []),
            *((stream, "write", self._write) for stream in (sys.stdout, sys.stderr)),
            *((module, "open", partial(self._open, io.open)) for module in (builtins, io)),
        ]
        if shell := notebook_shell():
            diversions += [
                (shell, "ask_exit", sys.exit),  # A notebook's exit() ends the kernel.
                (shell.display_pub, "publish", self._display),
                (shell.display_pub, "clear_output", lambda wait=False: self.on_clear(wait)),
            ]
        # After `from time import sleep`, one of the code's own variables holds the real function.
        variables = Reach(code, name="").outside_tables
        with ExitStack() as stack:
            stack.enter_context(self.switch.installed(diversions, variables))
            if shell and _has_ipythons_open(shell):
                stack.enter_context(swapped_global(shell.user_ns, "open", builtins.open))
            stack.callback(self.end)
            yield

    def begin(self) -> None:
        self.text, self.inputs, self.no_input = "", [], None
        self.switch.is_on = True

    def end(self) -> None:
        self.switch.is_on = False

    @property
    def printed(self) -> str:
        """What the last call printed, cut short enough to show."""
        more = "\n(The rest is not shown.)\n" if len(self.text) > MOST_SHOWN else ""
        return clip(self.text, MOST_SHOWN) + more if self.text else ""

    def _open(
        self,
        original: Callable[..., Any],
        /,
        file: Any,
        mode: str = "r",
        *args: Any,
        **options: Any,
    ) -> Any:
        """Note the file. What the code keeps there cannot be put back."""
        if isinstance(file, str | os.PathLike) and file != os.devnull:
            name = clip(os.path.basename(file), 60)
            if set(mode) & set("wax+"):
                self.files_written.add(name)
            if set(mode) & set("r+"):
                self.files_read.add(name)
        return original(file, mode, *args, **options)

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
