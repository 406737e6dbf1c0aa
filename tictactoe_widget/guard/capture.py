"""Keep a student's code away from the notebook's output, keyboard and kernel.

Only the calling thread is diverted, and only during a call: a click can be handled beside a
running cell, and `redirect_stdout` would steal that cell's prints.
"""

import builtins
import random
import sys
from collections.abc import Callable, Iterator
from threading import get_ident
from typing import Any, Self

from ..drawing.words import clip

MOST_PRINTED = 2000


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
        self.draws = 0  # How often a `random.Random` of the student's own has been used.
        self._text = ""
        self._thread: int | None = None
        self._diverted: list[tuple[Any, str, Any, Any]] = []

    def __enter__(self) -> Self:
        self._divert(sys.stdout, "write", self._write)
        self._divert(sys.stderr, "write", self._write)
        self._divert(builtins, "input", self._input)
        if shell := notebook_shell():
            self._divert(shell, "ask_exit", sys.exit)  # A notebook's exit() ends the kernel.
            self._divert(shell.display_pub, "publish", self._display)
            self._divert(shell.display_pub, "clear_output", lambda *args, **options: None)
        return self

    def __exit__(self, *error: object) -> None:
        self.end()
        for owner, name, own_value, switch in reversed(self._diverted):
            # If something has replaced our switch since, leave its work alone.
            if vars(owner).get(name) is switch:
                if own_value is None:
                    delattr(owner, name)
                else:
                    setattr(owner, name, own_value)

    def watch_for_chance(self) -> None:
        """Notice any use of a `random.Random`, which the module's own state would not show."""

        def noting(original: Callable[..., Any]) -> Callable[..., Any]:
            def noted(*args: Any) -> Any:
                self.draws += 1
                return original(*args)

            return noted

        if not self._diverted:  # Some other capture is in charge.
            return
        for kind in (random.Random, random.SystemRandom):
            for name in ("random", "getrandbits"):
                self._divert(kind, name, noting(getattr(kind, name)))

    def begin(self) -> None:
        self._text, self.no_input, self._thread = "", None, get_ident()

    def end(self) -> None:
        self._thread = None

    @property
    def printed(self) -> str:
        """What the last call printed, capped."""
        more = "\n(The rest is not shown.)\n" if len(self._text) > MOST_PRINTED else ""
        return clip(self._text, MOST_PRINTED) + more if self._text else ""

    def _divert(self, owner: Any, name: str, replacement: Callable[..., Any]) -> None:
        if not hasattr(owner, "__dict__"):
            return
        original = getattr(owner, name, replacement)  # A browser's shell has no ask_exit.

        def switch(*args: Any, **options: Any) -> Any:
            return (replacement if get_ident() == self._thread else original)(*args, **options)

        self._diverted.append((owner, name, vars(owner).get(name), switch))
        setattr(owner, name, switch)

    def _write(self, text: str) -> int:
        if len(self._text) <= MOST_PRINTED:
            self._text += text[: MOST_PRINTED + 1]
        return len(text)

    def _display(self, data: dict[str, str], *args: Any, **options: Any) -> None:
        self._write(data.get("text/plain", "") + "\n")

    def _input(self, prompt: object = "") -> str:
        line = next(self.typed, None)
        if line is None:
            self.no_input = NoInput()
            raise self.no_input
        self._write(f"{prompt}{line}\n")
        return line
