"""Grade one notebook, so that whatever goes wrong in it costs as little as it can.

Say that `win` is wrong, `fork` calls it, and one statement kills the kernel:

1. The statements run one by one, until the kernel dies.
2. A fresh kernel runs them without that one. Each exercise is checked where the notebook checks
   it, and again at the end if it has changed. `win` and `fork` fail.
3. They run once more with our `win` in place of the student's. `fork` passes, and earns its point.
"""

import re
from dataclasses import replace
from typing import TypeVar

from .. import causes
from ..drawing import html
from ..drawing.words import clip
from ..exercises.course import EXERCISES, starter_of
from ..guard.speed import slowness
from .cells import read_cells
from .grades import Code, Grade, GradedWork, Judged, Outcome, Outline, Standing
from .kernel import Kernel, KernelLost, NewKernel
from .submissions.download import File
from .which_lesson import Cell

T = TypeVar("T")

MOST_KERNELS = 12
MOST_PROBLEMS = 12
SPARE_SECONDS = 20  # Added to each limit on the clock, for a busy machine.
_STANDINGS = "standings"
_Step = int | str  # A statement's index, an exercise's name, the standings, or "" for our own work.


async def grade_notebook(
    file: File, wanted: list[str], new_kernel: NewKernel, seconds: float
) -> GradedWork:
    """Grade these exercises of its lesson. `seconds` is the limit for one statement."""
    assert file.path and file.lesson
    cells, damage = read_cells(file.path)
    run = _NotebookRun(cells, file.lesson.exercises, wanted, seconds)
    await run.grade_all(new_kernel)
    work = GradedWork(standings=run.standings or [], problems=damage)
    for name in wanted:
        grade = run.grade_of(name)
        if grade and grade.lacks:
            work.problems.append(
                f"`{name}` was not marked, as it needs the module `{clip(grade.lacks, 80)}`, which "
                "was not handed in and is not installed where the marking ran."
            )
        elif grade and (grade.is_written or not damage):
            code = [_in_file(each, file) for each in grade.code]
            work.grades[name] = replace(
                grade, code=code, is_the_starter=_is_the_starter(name, code)
            )
    work.has_unmarked = len(work.grades) < len(wanted)
    work.problems += [*run.outline.syntax_errors.values(), *run.problems.values()]
    if (more := len(work.problems) - MOST_PROBLEMS) > 1:
        work.problems[MOST_PROBLEMS:] = [f"There were {more} more problems."]
    return work


def on_the_clock(seconds: float) -> float:
    """The guard stops Python code sooner. This limit is for a whole check, or a call into C."""
    return 10 * seconds * slowness() + SPARE_SECONDS


def _in_file(code: Code, notebook: File) -> Code:
    return replace(code, file=code.file or str(notebook.name))


def _is_the_starter(name: str, pieces: list[Code]) -> bool:
    """Some starters have code to mend. The fault may be anywhere in the answer's cell."""
    starter = "".join(starter_of(name).split())
    own = ["".join(each.text.split()) for each in pieces if each.cell == pieces[0].cell]
    return bool(own) and all(text in starter for text in own)


def _zero(cause: str, why: str, is_written: bool = False) -> Grade:
    return Grade(0, cause, html.banner("bad", html.message(why)), is_written)


class _NotebookRun:
    """If a step loses the kernel, a fresh one runs the notebook again, and leaves that step out."""

    def __init__(
        self, cells: list[Cell], exercises: list[str], wanted: list[str], seconds: float
    ) -> None:
        self._cells, self._wanted, self._seconds = cells, wanted, seconds
        earlier = {each for name in wanted for each in EXERCISES[name].builds_on(exercises)}
        self._names = [name for name in exercises if name in wanted or name in earlier]
        self.outline = Outline([], {})
        self.standings: list[Standing] | None = None
        self.problems: dict[_Step, str] = {}
        self._grades: dict[str, Grade] = {}
        self._tried_again: set[str] = set()
        self._left_out: set[int] = set()
        self._step: _Step = ""
        self._has_ended = False

    async def grade_all(self, new_kernel: NewKernel) -> None:
        for _ in range(MOST_KERNELS):
            self._step = ""
            try:
                async with new_kernel() as kernel:
                    await self._with_own_code(kernel)
                    await self._with_stand_ins(kernel)
                self._has_ended = True
                return
            except KernelLost as lost:
                if self._step == "":  # Another kernel would go the same way.
                    why = f"Getting ready to run it {lost}, so marking stopped."
                    break
                self._leave_out(str(lost))
                why = f"The kernel was lost {MOST_KERNELS} times, so marking stopped."
        self.problems = {"": why, **self.problems}

    def grade_of(self, name: str) -> Grade | None:
        """None if marking stopped before that was settled."""
        grade = self._grades.get(name)
        if not grade or not (self._has_ended or grade.score == 1):
            return None
        return grade if grade.is_written or grade.lacks else self._unwritten(name, grade)

    def _unwritten(self, name: str, grade: Grade) -> Grade:
        variable = EXERCISES[name].variable
        for number, cell in enumerate(self._cells, 1):
            error = self.outline.syntax_errors.get(str(number))
            if error and re.search(rf"(?m)^[ \t]*{variable or f'def +{name}'}\b", cell.source):
                code = Code("", number, 1, clip(cell.source, 10_000))
                return replace(_zero(causes.SYNTAX_ERROR, error, is_written=True), code=[code])
        if grade.cause != causes.MISSING:
            return grade
        wanted = f"list called `{variable}`" if variable else f"function called `{name}`"
        return _zero(causes.MISSING, f"Running the notebook's cells gave no {wanted}.")

    async def _with_own_code(self, kernel: Kernel) -> None:
        cells = [(number, c.source) for number, c in enumerate(self._cells, 1) if c.is_code]
        self.outline = await self._ask(kernel, "", Outline, "read", cells)
        await self._run_all(kernel, [name for name in self._names if name not in self._grades], [])
        if self.standings is None:
            earning = [name for name in self._wanted if self._grades[name].score]
            own = [name for name in earning if self._grades[name].cause != causes.NOT_OWN_WORK]
            request = "standings", own
            self.standings = await self._ask(kernel, _STANDINGS, list[Standing], *request)

    async def _with_stand_ins(self, kernel: Kernel) -> None:
        """One bug costs one point. All the cells run again, as any may have kept the wrong code.

        No right answer stands in where it would do the whole exercise.
        """
        for name in self._names:
            own = self._grades[name]
            earlier = EXERCISES[name].builds_on(self._names)
            wrong = [each for each in earlier if self._grades[each].score < 1]
            if wrong and own.score < 1 and own.is_written and name not in self._tried_again:
                await self._run_all(kernel, [name], wrong)

    async def _run_all(self, kernel: Kernel, names: list[str], stand_ins: list[str]) -> None:
        await self._ask(kernel, "", type(None), "begin", names, stand_ins)
        for index, place in enumerate(self.outline.places):
            if index not in self._left_out:
                outcome = await self._ask(kernel, index, Outcome, "run", index, self._seconds)
                if outcome.problem and not stand_ins:
                    self.problems[index] = f"{place} {outcome.problem}."
                if outcome.is_slow:
                    self._left_out.add(index)
        for name in names:
            if stand_ins:
                self._tried_again.add(name)
            judged = await self._ask(kernel, name, Judged, "judge", name)
            if judged.problem:
                self.problems[name] = f"`{name}` {judged.problem}."
            own, new = self._grades.setdefault(name, judged.grade), judged.grade
            if stand_ins and (new.merit > own.merit or own.is_blocked):
                self._grades[name] = replace(new, stand_ins=stand_ins)

    async def _ask(self, kernel: Kernel, step: _Step, kind: type[T], *request: object) -> T:
        self._step = step
        return await kernel.ask(kind, on_the_clock(self._seconds), *request)

    def _leave_out(self, why: str) -> None:
        step = self._step
        if isinstance(step, int):
            self._left_out.add(step)
            place = self.outline.places[step]
            self.problems[step] = f"{place} {why}. The rest was run again without it."
        elif step == _STANDINGS:
            self.standings = []
            self.problems[step] = f"Playing its strategy {why}, so that is not in the standings."
        elif step not in self._grades:
            self.problems[step] = words = f"Checking `{step}` {why}."
            self._grades[step] = _zero(causes.LOST_THE_KERNEL, words, is_written=True)
