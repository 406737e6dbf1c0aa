"""Mark every student in a folder, several notebooks at a time."""

import asyncio
import signal
import sys
from collections.abc import Iterator
from pathlib import Path

from tqdm import tqdm

from ..drawing.words import clip, series
from .grades import GradedWork
from .notebook import grade_notebook
from .output import ClassResults
from .submissions import is_notebook

_BAR = "[{bar:30}] {n} of {total} notebooks, {remaining} left"
_STOPS = signal.SIGINT, signal.SIGTERM


def grade_students(
    students: dict[str, list[Path]], results: ClassResults, jobs: int, seconds: float
) -> None:
    """Enter each student in the results as they are finished. After Ctrl-C, enter what there is."""
    run = _ClassRun(students, results, seconds)
    before = {sign: signal.getsignal(sign) for sign in _STOPS}
    try:
        asyncio.run(run.run(jobs))
    except asyncio.CancelledError:
        before = {}  # The command is ending, and the marks are still to be written.
        raise KeyboardInterrupt from None
    except ExceptionGroup as group:  # Such as a full disk.
        raise group.exceptions[0] from None
    finally:
        for sign, handler in before.items():
            signal.signal(sign, handler)
        for student in list(run.works):
            run.enter(student)
        run.bar.close()


class _ClassRun:
    def __init__(
        self, students: dict[str, list[Path]], results: ClassResults, seconds: float
    ) -> None:
        self._files, self._results, self._seconds = students, results, seconds
        self._notebooks = {name: list(filter(is_notebook, students[name])) for name in students}
        self._total = sum(map(len, self._notebooks.values()))
        self.bar = tqdm(total=self._total, file=sys.stdout, bar_format=_BAR, ascii=" #")
        self.works: dict[str, dict[Path, GradedWork]] = {}  # Of the students who are under way.

    async def run(self, jobs: int) -> None:
        _cancel_when_stopped()
        for student, notebooks in self._notebooks.items():
            if not notebooks:
                others = [clip(p.name, 80) for p in self._files[student] if p.name[0] != "."]
                found = f", only {series(others[:3], 'and')}" if others else ""
                self._results.enter(student, GradedWork(problems=[f"There is no notebook{found}."]))
        waiting = ((name, path) for name, paths in self._notebooks.items() for path in paths)
        async with asyncio.TaskGroup() as group:
            for _ in range(min(jobs, self._total)):
                group.create_task(self._work(waiting))

    def enter(self, student: str) -> None:
        """Their files are taken in order of name, whichever was finished first."""
        works = self.works.pop(student)
        whole = GradedWork(is_complete=len(works) == len(self._notebooks[student]))
        for path in sorted(works):
            whole.add(clip(path.name, 200), works[path])
        self._results.enter(student, whole)

    async def _work(self, waiting: Iterator[tuple[str, Path]]) -> None:
        for student, path in waiting:
            try:
                work = await grade_notebook(path, self._files[student], self._seconds)
            except Exception as error:  # Such as a kernel that will not start.
                why = f"It could not be marked ({type(error).__name__}: {clip(str(error), 200)})."
                work = GradedWork(problems=[why], is_complete=False)
            self.works.setdefault(student, {})[path] = work
            if len(self.works[student]) == len(self._notebooks[student]):
                self.enter(student)
            self.bar.update()


def _cancel_when_stopped() -> None:
    """Only once: a second Ctrl-C would cut the clearing up short, and leave kernels behind."""
    loop, (task,) = asyncio.get_running_loop(), asyncio.all_tasks()

    def stop(*signal_and_frame: object) -> None:
        for sign in _STOPS:
            signal.signal(sign, signal.SIG_IGN)
        loop.call_soon_threadsafe(task.cancel)

    for sign in _STOPS:
        signal.signal(sign, stop)
