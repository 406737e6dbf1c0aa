"""How lessons are marked: each notebook that has an exercise that was set, for its points."""

import re

from ..drawing.html import Html, text_of
from ..drawing.parts import Part
from ..drawing.words import series
from ..exercises.course import EXERCISES, in_course_order
from .grades import GradedWork
from .homework import Homework, Result, points_text
from .kernel import NewKernel
from .lesson_pages import Example, lesson_feedback, lesson_parts
from .notebook import grade_notebook
from .scheme import Works
from .standings import safety
from .submissions.download import File
from .submissions.forms import NOTEBOOK
from .submissions.submission import Submission

_LEFT_OUT = "Handed in only part of what was set, and got 0 for the rest"


class LessonScheme:
    form = NOTEBOOK

    def __init__(self, homework: Homework) -> None:
        self._homework, self.total = homework, homework.total
        self._examples: dict[Example, str] = {}

    def files_to_mark(self, student: Submission) -> list[File]:
        return [each for each in student.notebooks if self._wanted(each)]

    async def grade(self, file: File, new_kernel: NewKernel, seconds: float) -> GradedWork:
        return await grade_notebook(file, self._wanted(file), new_kernel, seconds)

    def combined(self, student: Submission, works: dict[File, GradedWork]) -> GradedWork:
        notebooks = self.files_to_mark(student)
        found = {name for each in notebooks for name in self._wanted(each)}
        missing = self._homework.points.keys() - found
        hiding = [each for each in student.files if missing and each.may_hide(missing)]
        outdated = [words for each in notebooks if (words := _never_asked(each, missing))]
        problems = _left_unmarked(student, notebooks, hiding) + outdated
        whole = GradedWork(problems=problems, has_unmarked=bool(hiding or outdated))
        for file, work in works.items():
            whole.add(file.shown, work)
        return whole

    def result(self, student: Submission, work: GradedWork) -> Result:
        return self._homework.result(student, work)

    def feedback(self, student: Submission, work: GradedWork, result: Result) -> list[Part]:
        return lesson_feedback(student, work, result, self._homework)

    def shrink(self, student: Submission, work: GradedWork) -> None:
        for name, grade in work.grades.items():
            if grade.score < 1 and grade.is_tried and not _is_named(student, grade.page):
                self._examples.setdefault(Example(name, grade.cause, grade.board), grade.page)
            grade.page, grade.code = "", []

    def columns(self, works: Works) -> list[str]:
        return list(self._homework.points)

    def sheet_cells(self, work: GradedWork) -> dict[str, str]:
        return {}

    def teachers_cells(self, work: GradedWork) -> dict[str, str]:
        return {"Strategy": "; ".join(f"{each.name}: {safety(each)}" for each in work.standings)}

    def breakdown(self, work: GradedWork, result: Result) -> list[list[str]]:
        causes = {name: grade.cause for name, grade in work.grades.items()}
        return [
            [name, points_text(result.points.get(name)) or "?", causes.get(name, "")]
            for name in self._homework.points
        ]

    def lists(self, works: Works, results: dict[str, Result]) -> dict[str, list[str]]:
        return {
            _LEFT_OUT: sorted(
                name
                for name, result in results.items()
                if result.total is not None and len(works[name].grades) < len(result.points)
            )
        }

    def class_parts(self, works: Works) -> list[Html]:
        return lesson_parts(works, self._homework, self._examples)

    def _wanted(self, notebook: File) -> list[str]:
        assert notebook.lesson
        return [each for each in notebook.lesson.exercises if each in self._homework.points]


def _left_unmarked(student: Submission, marked: list[File], hiding: list[File]) -> list[str]:
    """Why each notebook that is not marked is not, and each file that could not be opened."""
    problems = []
    for file in student.files:
        why = file.problem
        if file.is_notebook and not why and file not in marked:
            what = (
                f"lesson {file.lesson.name}, which was not set"
                if file.lesson
                else "none of the lessons"
            )
            why = f"It is {what}, so it was not marked."
        elif file in hiding and not why and student.has_work:
            why = "It may hold the work that is missing, but only a notebook can be marked."
        if why:
            problems.append(f"{file.shown}: {why}")
    if not student.has_work:
        problems.append(f"{student.lacking(NOTEBOOK)} Hand in the .ipynb file that Jupyter saves.")
    return problems


def _never_asked(notebook: File, missing: set[str]) -> str:
    """Words on what was set, and is in today's edition of this lesson but not in this copy."""
    assert notebook.lesson
    names = [n for n in in_course_order(missing) if EXERCISES[n].lesson == notebook.lesson.name]
    if not names:
        return ""
    return (
        f"{notebook.shown}: It has no {series(f'`{name}`' for name in names)}, as in an earlier "
        "edition of the lesson, so there is no total. To leave that out, the teacher can add "
        f"`--exercises {','.join(f'{name}=0' for name in names)}`."
    )


def _is_named(student: Submission, page: str) -> bool:
    """Their code may print their name or their laptop's folder, and the class's page must not."""
    text = text_of(Html(page)).casefold()
    words = re.findall(r"[^\W_]{2,}", f"{student.given_name} {student.id}".casefold())
    signs = [word if len(word) > 3 else rf"(?<![^\W_]){word}(?![^\W_])" for word in words]
    return bool(re.search("|".join([*signs, r"[/\\](users|home)[/\\]", r"\w@\w"]), text))
