"""Grade one notebook, so that whatever goes wrong in it costs as little as it can.

Say that `win` is wrong, `fork` calls it, and one statement kills the kernel:

1. The statements run one by one, until the kernel dies.
2. A fresh kernel runs them without that one, and each exercise is checked. `win` and `fork` fail.
3. They run once more with our `win` in place of the student's. `fork` passes, and earns its point.
"""

import re
from dataclasses import replace
from pathlib import Path
from typing import Any

from .. import causes
from ..drawing import html
from ..exercises.course import EXERCISES
from ..guard.speed import slowness
from .cells import Statement, Unreadable, read_cells, statements_of
from .grades import Grade, GradedWork, Standing
from .kernel import Kernel, KernelLost, fresh_kernel
from .which_lesson import named_in, recognise

MOST_KERNELS = 12
MOST_PROBLEMS = 12
MOST_MODULES, MOST_MODULE_BYTES = 20, 1_000_000
SPARE_SECONDS = 20  # Added to each limit on the clock, for a busy machine.
_STANDINGS = "standings"


async def grade_notebook(path: Path, others: list[Path], seconds: float) -> GradedWork:
    """`others` are the student's other files, and `seconds` is the limit for one statement."""
    try:
        cells, problems = read_cells(path)
    except Unreadable as error:
        return _unread(path, str(error))
    lesson = recognise(cells, path.name)
    if not lesson:
        if problems:
            return _unread(path, problems[0])
        return GradedWork(problems=["It is none of the lessons, so it was not run."])
    statements, errors = statements_of(cells)
    run = _NotebookRun(lesson.exercises, statements, seconds)
    for number, error_words in errors.items():
        for name in lesson.exercises:
            start = EXERCISES[name].variable or f"def +{name}"
            if re.search(rf"(?m)^\s*{start}\b", cells[number - 1].source):
                run.unparsed[name] = error_words
    await run.grade_all(_modules(path, others))
    problems += [*errors.values(), *run.problems.values()]
    if len(problems) > MOST_PROBLEMS:
        problems[MOST_PROBLEMS:] = [f"There were {len(problems) - MOST_PROBLEMS} more problems."]
    return GradedWork(run.grades, run.standings or [], problems, [lesson.name])


def _unread(path: Path, why: str) -> GradedWork:
    lesson = named_in(path.name)
    names = lesson.exercises if lesson else []
    return GradedWork({name: _zero(causes.UNREADABLE, why) for name in names}, problems=[why])


def _zero(cause: str, why: str) -> Grade:
    return Grade(0, cause, html.banner("bad", html.message(why)), is_written=False)


def _modules(path: Path, others: list[Path]) -> list[Path]:
    """The student's own modules, which the notebook may import."""
    beside = [p for p in others if p.parent == path.parent and p.suffix == ".py" and p.is_file()]
    return [p for p in beside if p.stat().st_size < MOST_MODULE_BYTES][:MOST_MODULES]


class _NotebookRun:
    """If a step loses the kernel, a fresh one runs the notebook again, and leaves that step out."""

    def __init__(self, names: list[str], statements: list[Statement], seconds: float) -> None:
        self._names, self._statements, self._seconds = names, statements, seconds
        self.unparsed: dict[str, str] = {}  # The syntax error in each exercise's cell.
        self.grades: dict[str, Grade] = {}
        self.standings: list[Standing] | None = None
        self.problems: dict[Statement | str, str] = {}
        self._left_out: set[Statement] = set()
        self._tried_again: set[str] = set()
        self._step: Statement | str = ""

    async def grade_all(self, modules: list[Path]) -> None:
        for _ in range(MOST_KERNELS):
            try:
                async with fresh_kernel(modules) as kernel:
                    await self._with_own_code(kernel)
                    await self._with_stand_ins(kernel)
                return
            except KernelLost as lost:
                self._leave_out(str(lost))
        why = f"The kernel was lost {MOST_KERNELS} times, so marking stopped."
        self.problems = {"": why} | self.problems
        for name in self._names:
            self.grades.setdefault(name, _zero(causes.LOST_THE_KERNEL, why))

    async def _with_own_code(self, kernel: Kernel) -> None:
        await self._run_cells(kernel, [])
        for name in self._names:
            if name not in self.grades:
                self.grades[name] = await self._judge(kernel, name)
        if self.standings is None:
            found = await self._ask(kernel, _STANDINGS, "standings", self._names)
            self.standings = [Standing(**each) for each in found]

    async def _with_stand_ins(self, kernel: Kernel) -> None:
        """One bug costs one point. All the cells run again, as any may have kept the wrong code."""
        for name in self._names:
            first = self.grades[name]
            earlier = [each for each in EXERCISES[name].builds_on if each in self._names]
            wrong = [each for each in earlier if self.grades[each].score < 1]
            if first.score < 1 and first.is_written and wrong and name not in self._tried_again:
                await self._run_cells(kernel, wrong)
                self._tried_again.add(name)
                second = await self._judge(kernel, name)
                if second.score > first.score or first.is_blocked:
                    self.grades[name] = replace(
                        second, giveaways_used=first.giveaways_used, stand_ins=wrong
                    )

    async def _run_cells(self, kernel: Kernel, stand_ins: list[str]) -> None:
        await self._ask(kernel, "", "begin", stand_ins)
        for each in self._statements:
            if each not in self._left_out:
                request = "run", each.cell, each.source, each.index_in_cell, self._seconds
                why, is_slow = await self._ask(kernel, each, *request)
                if why and not stand_ins:
                    self.problems[each] = f"{each.where} {why}."
                if is_slow:
                    self._left_out.add(each)

    async def _judge(self, kernel: Kernel, name: str) -> Grade:
        found = await self._ask(kernel, name, "judge", name)
        if name in self.unparsed and not (found and found["is_written"]):
            return _zero(causes.SYNTAX_ERROR, self.unparsed[name])
        if not found:
            variable = EXERCISES[name].variable
            wanted = f"list called `{variable}`" if variable else f"function called `{name}`"
            return _zero(causes.MISSING, f"Running the notebook's cells gave no {wanted}.")
        return Grade(**found)

    async def _ask(self, kernel: Kernel, step: Statement | str, *request: object) -> Any:
        # The guard stops Python code sooner. This limit is for one long call into C.
        self._step = step
        seconds = self._seconds * (3 if isinstance(step, Statement) else 10) * slowness()
        return await kernel.ask(seconds + SPARE_SECONDS, *request)

    def _leave_out(self, why: str) -> None:
        step = self._step
        if isinstance(step, Statement):
            self._left_out.add(step)
            self.problems[step] = f"{step.where} {why}. The rest was run again without it."
        elif step == _STANDINGS:
            self.standings = []
            self.problems[step] = f"Playing its strategy {why}, so that is not in the standings."
        elif step and step not in self.grades:
            self.problems[step] = words = f"Checking `{step}` {why}."
            self.grades[step] = replace(_zero(causes.LOST_THE_KERNEL, words), is_written=True)
