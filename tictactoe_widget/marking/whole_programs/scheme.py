"""How programs are marked: each attempt is checked in a kernel of its own, and the best counts."""

import re
from collections import Counter

from ... import causes
from ...drawing.html import Html
from ...drawing.parts import Part
from ...drawing.words import clip, series
from ...programs.report import VERDICTS
from ...programs.rubric import ITEMS, Rubric, items_for, kinds_for
from ..grades import Checked, GradedWork
from ..homework import MARKED, Result, points_text, without_total
from ..kernel import KernelLost, NewKernel
from ..notebook import on_the_clock
from ..scheme import Works
from ..submissions.download import File
from ..submissions.forms import PROGRAM
from ..submissions.submission import Submission, name_of_copy
from .pages import program_cells, program_feedback, program_parts
from .script import Scripts

MOST_ATTEMPTS = 8  # For one student.
_COUNTED = {"functions": "number of functions"}


class ProgramScheme:
    form = PROGRAM
    total = 100.0  # Whatever the points add up to, as the two kinds have different items.

    def __init__(self, students: list[Submission], rubric: Rubric | None) -> None:
        self._rubric = rubric
        self._scripts = {each: Scripts(each.files) for each in students}
        kinds = Counter(kind for each in self._scripts.values() for kind in each.kinds)
        fitting = kinds_for(rubric or {})[::-1]
        self._usual_kind = max(fitting, key=kinds.__getitem__)

    def files_to_mark(self, student: Submission) -> list[File]:
        return self._scripts[student].attempts(self._usual_kind)[:MOST_ATTEMPTS]

    async def grade(self, file: File, new_kernel: NewKernel, seconds: float) -> GradedWork:
        try:
            async with new_kernel() as kernel:
                request = "program", name_of_copy(file), self._rubric
                checked = await kernel.ask(Checked, on_the_clock(seconds), *request)
        except KernelLost as lost:
            return GradedWork(problems=[f"Checking it {_in_a_line(str(lost))}."], has_unmarked=True)
        work = GradedWork(program=checked, program_file=file.shown)
        if checked.score is None:
            work.problems.append(f"It could not be read. {_gist(checked.unreadable)}")
        if checked.refusals:
            work.problems.append(f"It {_in_a_line(checked.refusals)}.")
        work.has_unmarked = checked.score is None
        return work

    def combined(self, student: Submission, works: dict[File, GradedWork]) -> GradedWork:
        problems = [f"{each.shown}: {each.problem}" for each in student.files if each.problem]
        if not student.has_work:
            problems.append(f"{student.lacking(PROGRAM)} Hand in the file that Python runs.")
        if not works:
            return GradedWork(problems=problems)
        best = max(works, key=lambda each: _merit(works[each]))
        scripts, whole = self._scripts[student], works[best]
        own = [best, *scripts.modules_of(best)]  # Its modules need not stand alone.
        rivals = {file: work for file, work in works.items() if file not in own}
        for file, work in {best: whole, **rivals}.items():
            problems += [f"{file.shown}: {words}" for words in work.problems]
            if file is not best and (score := _score(work)) is not None:
                problems.append(
                    f"{file.shown}: {self._earns(score)}. Only the best program counts."
                )
        if others := [each for each in scripts.programs if each not in [*works, *own]]:
            names = series(
                [each.shown for each in others[:3]] + (["others"] if others[3:] else []), "and"
            )
            problems.append(f"{names}: Not checked, as {best.shown} seems to be what was set.")
        # A poor draft must not give the total, if the real attempt could not be read.
        doubts = [
            *(each.has_unmarked for each in [whole, *rivals.values()]),
            *(each.may_count for each in student.files if each.problem),
            len(scripts.attempts(self._usual_kind)) > MOST_ATTEMPTS,
        ]
        if (score := _score(whole)) is not None and score < 1 and any(doubts):
            whole.has_unmarked = True
            problems.append(f"{best.shown}: {self._earns(score)}, which may be too low to be fair.")
        whole.problems, whole.program_file = problems, best.shown
        return whole

    def result(self, student: Submission, work: GradedWork) -> Result:
        score, points = _score(work), work.program.points if work.program else {}
        if work.is_finished and score is not None and not work.has_unmarked:
            return Result(points, self._points(score), MARKED)
        defect = "" if self.files_to_mark(student) else causes.UNREADABLE
        defect = work.program.defect if work.program else defect
        return without_total(student, work, points, PROGRAM, defect)

    def feedback(self, student: Submission, work: GradedWork, result: Result) -> list[Part]:
        scripts, attempts = self._scripts[student], self.files_to_mark(student)
        best = [each for each in attempts if each.shown == work.program_file][:1]
        used = [*best, *scripts.modules_of(best[0])] if best else []
        return program_feedback(student, work, used, attempts)

    def shrink(self, student: Submission, work: GradedWork) -> None:
        if work.program:
            work.program.page = work.program.text = ""

    def columns(self, works: Works) -> list[str]:
        kinds = [kind for kind in ITEMS if kind in _kinds(works).values()]
        return list({item: None for kind in kinds for item in items_for(kind, self._rubric or {})})

    def sheet_cells(self, work: GradedWork) -> dict[str, str]:
        kind = work.program.kind if work.program and work.program.score is not None else ""
        cells = {"file": _in_a_line(work.program_file), "kind": kind, **program_cells(work)}
        if "functions" in (self._rubric or {}):  # That item's points have this header.
            return {_COUNTED.get(header, header): cell for header, cell in cells.items()}
        return cells

    def teachers_cells(self, work: GradedWork) -> dict[str, str]:
        cells = program_cells(work)
        return {
            each.capitalize(): cells[each] for each in ("fails", "not judged", "computer follows")
        }

    def breakdown(self, work: GradedWork, result: Result) -> list[list[str]]:
        assert work.program
        return [["file", "", work.program_file]] + [
            [item, points_text(result.points.get(item)), VERDICTS[holds]]
            for item, holds in work.program.items.items()
        ]

    def lists(self, works: Works, results: dict[str, Result]) -> dict[str, list[str]]:
        kinds = _kinds(works)
        usual = max(ITEMS, key=list(kinds.values()).count)
        programs = {name: work.program for name, work in works.items() if work.program}
        return {
            "No fault was found, but some items could not be judged, so check these marks": [
                name for name, each in programs.items() if each.hidden and not each.failing
            ],
            f"Handed in no {usual}, unlike others, so marked by their own kind's items": [
                name for name, kind in kinds.items() if kind != usual
            ],
        }

    def class_parts(self, works: Works) -> list[Html]:
        return program_parts([each.program for each in works.values() if each.program], len(works))

    def _earns(self, score: float) -> str:
        return f"It would earn {self._points(score):g} of {self.total:g}"

    def _points(self, score: float) -> float:
        return round(score * self.total, 2)


def _score(work: GradedWork) -> float | None:
    return work.program.score if work.program else None


def _merit(work: GradedWork) -> tuple[bool, bool, float]:
    """Of two programs, the one with more of this counts."""
    return work.program is not None, _score(work) is not None, _score(work) or 0


def _kinds(works: Works) -> dict[str, str]:
    """Of each student whose program was read."""
    return {n: w.program.kind for n, w in works.items() if w.program and _score(w) is not None}


def _gist(message: str) -> str:
    """Without the code or the screen that it quotes, which the student's page has."""
    words = message.partition("\n    ")[0]
    return _in_a_line(re.sub(r"(?<=[.\n])[^.\n]{0,80}:$", "", words))


def _in_a_line(text: str) -> str:
    return clip(" ".join(text.split()), 500)
