"""Mark every student in a folder, several notebooks at a time."""

import asyncio
import signal
import sys
from collections.abc import Iterator
from pathlib import Path

from ...drawing.words import clip, count, series
from .marks import Script
from .notebook import mark_notebook
from .submissions import is_notebook
from .writing import Markbook

BAR = 30  # Characters.
_STOPS = signal.SIGINT, signal.SIGTERM


def mark_students(
    students: dict[str, list[Path]], book: Markbook, jobs: int, seconds: float
) -> None:
    """Enter each student in the book as they are finished. After Ctrl-C, enter what there is."""
    marking = _Marking(students, book, seconds)
    before = {sign: signal.getsignal(sign) for sign in _STOPS}
    try:
        asyncio.run(marking.run(jobs))
    except asyncio.CancelledError:
        before = {}  # The command is ending, and the marks are still to be written.
        raise KeyboardInterrupt from None
    except ExceptionGroup as group:  # Such as a full disk.
        raise group.exceptions[0] from None
    finally:
        for sign, handler in before.items():
            signal.signal(sign, handler)
        for student in list(marking.scripts):
            marking.enter(student)
        _wipe_bar()


class _Marking:
    def __init__(self, students: dict[str, list[Path]], book: Markbook, seconds: float) -> None:
        self._files, self._book, self._seconds = students, book, seconds
        self._notebooks = {name: list(filter(is_notebook, students[name])) for name in students}
        self._done, self._total = 0, sum(map(len, self._notebooks.values()))
        self.scripts: dict[str, dict[Path, Script]] = {}  # Of the students who are under way.

    async def run(self, jobs: int) -> None:
        _cancel_when_stopped()
        for student, notebooks in self._notebooks.items():
            if not notebooks:
                others = [clip(p.name, 80) for p in self._files[student] if p.name[0] != "."]
                found = f", only {series(others[:3], 'and')}" if others else ""
                self._book.enter(student, Script(problems=[f"There is no notebook{found}."]))
        waiting = ((name, path) for name, paths in self._notebooks.items() for path in paths)
        self._show_bar()
        async with asyncio.TaskGroup() as group:
            for _ in range(min(jobs, self._total)):
                group.create_task(self._work(waiting))

    def enter(self, student: str) -> None:
        """Their files are taken in order of name, whichever was finished first."""
        scripts = self.scripts.pop(student)
        whole = Script(is_complete=len(scripts) == len(self._notebooks[student]))
        for path in sorted(scripts):
            whole.add(clip(path.name, 200), scripts[path])
        self._book.enter(student, whole)

    async def _work(self, waiting: Iterator[tuple[str, Path]]) -> None:
        for student, path in waiting:
            try:
                script = await mark_notebook(path, self._files[student], self._seconds)
            except Exception as error:  # Such as a kernel that will not start.
                why = f"It could not be marked ({type(error).__name__}: {clip(str(error), 200)})."
                script = Script(problems=[why], is_complete=False)
            self.scripts.setdefault(student, {})[path] = script
            if len(self.scripts[student]) == len(self._notebooks[student]):
                self.enter(student)
            self._done += 1
            self._show_bar()

    def _show_bar(self) -> None:
        filled = BAR * self._done // self._total
        bar = f"[{'#' * filled:{BAR}}] {self._done} of {count(self._total, 'notebook')}"
        if sys.stdout.isatty():
            print(f"\r{bar}", end="", flush=True)
        elif filled > BAR * (self._done - 1) // self._total:  # A log gets a line for each step.
            print(bar, flush=True)


def _cancel_when_stopped() -> None:
    """Only once: a second Ctrl-C would cut the clearing up short, and leave kernels behind."""
    loop, (task,) = asyncio.get_running_loop(), asyncio.all_tasks()

    def stop(*signal_and_frame: object) -> None:
        for sign in _STOPS:
            signal.signal(sign, signal.SIG_IGN)
        loop.call_soon_threadsafe(task.cancel)

    for sign in _STOPS:
        signal.signal(sign, stop)


def _wipe_bar() -> None:
    if sys.stdout.isatty():
        print(f"\r{'':{BAR + 40}}\r", end="")
