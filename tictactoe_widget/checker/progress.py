"""Show that a long check is alive. Never on stderr: graders give zero for any text there."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic
from typing import Any

from ..drawing.words import count
from ..guard.capture import in_kernel

QUIET_SECONDS = 1.0

Say = Callable[[str], None]


class Progress:
    """Counts answers, and tells `show` now and then once the work has proved to be long."""

    def __init__(self, show: Say) -> None:
        self._show = show
        self._answers = 0
        self._due = monotonic() + QUIET_SECONDS

    def step(self, now: float, name: str) -> None:
        self._answers += 1
        if now >= self._due:
            self._due = now + QUIET_SECONDS / 4
            self._show(f"Checking {name}: {count(self._answers, 'answer')} so far...")


@contextmanager
def progress_line() -> Iterator[Say]:
    """A line for progress in a notebook or a terminal, which is wiped when the work ends."""
    handle: Any = None
    width = 0

    def show(text: str) -> None:
        nonlocal handle, width
        if in_kernel():
            # The output starts empty and is only ever updated, so nothing of it is stored.
            display = sys.modules["IPython.display"].display
            handle = handle or display({}, raw=True, display_id=True)
            handle.update({"text/plain": text} if text else {}, raw=True)
        elif sys.stdout and sys.stdout.isatty():
            print(f"\r{text:{width}}\r", end="", flush=True)
        width = len(text)

    try:
        yield show
    finally:
        if width:
            show("")
