"""What was set and for how many points, and so each student's total.

>>> set_homework(["4"], ["fork=2", "block_fork=0"]).points
{'win': 1, 'block': 1, 'fork': 2.0}
"""

import re
from collections import Counter
from dataclasses import dataclass
from difflib import get_close_matches

from .. import causes
from ..drawing.words import clip, count, series
from ..exercises.course import EXERCISES, in_course_order
from .errors import CannotMark
from .grades import GradedWork
from .submissions.forms import NOTEBOOK, Form
from .submissions.submission import Submission
from .which_lesson import lessons, named_in

MARKED = "marked"


@dataclass(frozen=True)
class Result:
    """One row of the sheet. What could not be marked has no points, and leaves no total."""

    points: dict[str, float]
    total: float | None
    status: str


@dataclass(frozen=True)
class Homework:
    points: dict[str, float]  # For each exercise that counts, in the course's order.

    @property
    def total(self) -> float:
        return round(sum(self.points.values()), 2)

    def __str__(self) -> str:
        names = [n if worth == 1 else f"{n} ({worth:g} points)" for n, worth in self.points.items()]
        return f"{series(names, 'and')}, out of {self.total:g}" if names else "nothing"

    def result(self, submission: Submission, work: GradedWork) -> Result:
        points = {
            name: round(work.grades[name].score * worth, 2)
            for name, worth in self.points.items()
            if name in work.grades
        }
        is_whole = len(points) == len(self.points) or not work.has_unmarked
        if work.is_finished and points and is_whole:  # A lesson that was not handed in earns 0.
            total = round(sum(points.values()), 2)
            return Result(dict.fromkeys(self.points, 0.0) | points, total, MARKED)
        defect = "" if submission.notebooks else causes.UNREADABLE
        defect = defect if work.has_unmarked else "wrong lesson"
        return without_total(submission, work, points, NOTEBOOK, defect)


def without_total(
    student: Submission, work: GradedWork, points: dict[str, float], form: Form, defect: str
) -> Result:
    """`defect` is the status if what they handed in is itself why nothing was marked."""
    if not work.is_finished:
        status = "not finished"
    elif points:
        status = "partly marked"
    elif not student.has_work:
        status = f"no {form.name}"
    else:
        status = defect or "not marked"
    return Result(points, None, status)


def points_text(points: float | None) -> str:
    return "" if points is None else f"{points:g}"


def set_homework(lesson_texts: list[str], exercise_texts: list[str]) -> Homework:
    """From what was typed after --lessons and --exercises. The second adds to the first."""
    points: dict[str, float] = {}
    for item in _items(lesson_texts, "-"):
        for number in _lesson_numbers(item):
            points |= dict.fromkeys(lessons()[number - 1].exercises, 1)
    given: dict[str, float] = {}
    for item in _items(exercise_texts, "="):
        name, worth = _exercise(item)
        if given.setdefault(name, worth) != worth:
            raise CannotMark(f"--exercises gives {name} two different numbers of points.")
    points |= given
    counted = {name: points[name] for name in in_course_order(points) if points[name]}
    if not counted:
        raise CannotMark(
            "nothing is worth any points. Write --lessons 4, or --exercises win,fork=2."
        )
    return Homework(counted)


def assumed_homework(submissions: list[Submission]) -> Homework:
    """Every exercise that anyone handed in, for a point each."""
    names = {name for each in submissions for name in _handed_in(each)}
    return Homework(dict.fromkeys(in_course_order(names), 1))


def differences(submissions: list[Submission]) -> str:
    """Who handed in what, in words, or "" if all those with any lesson have the same."""
    kinds = Counter(filter(None, map(_handed_in, submissions)))
    if len(kinds) < 2:
        return ""
    groups = [f"{count(n, 'student')} with {_named(names)}" for names, n in kinds.most_common()]
    more = "; and others" if len(groups) > 5 else ""
    return f"Students handed in different lessons: {'; '.join(groups[:5])}{more}."


def _handed_in(submission: Submission) -> frozenset[str]:
    found = [each.lesson for each in submission.files if each.lesson]
    return frozenset(name for lesson in found for name in lesson.exercises)


def _named(names: frozenset[str]) -> str:
    whole = {n: each for n, each in enumerate(lessons(), 1) if names >= set(each.exercises)}
    others = in_course_order(names - {name for each in whole.values() for name in each.exercises})
    numbers = f"lesson{'s' if len(whole) > 1 else ''} {series(whole, 'and')}" if whole else ""
    return ", ".join(filter(None, [numbers, *others]))


def _items(texts: list[str], joiner: str) -> list[str]:
    text = re.sub(rf"\s*{joiner}\s*", joiner, " ".join(texts).replace("\u2013", "-"))
    return re.findall(r"[^\s,;]+", text)


def _lesson_numbers(item: str) -> range:
    if lesson := named_in(item):
        item = lesson.name.split("-")[0]
    found = re.fullmatch(r"(\d{1,2})(?:-(\d{1,2}))?", item)
    first, last = (int(found[1]), int(found[2] or found[1])) if found else (0, 0)
    if not 1 <= first <= last <= len(lessons()):
        raise CannotMark(
            f"there is no lesson {clip(item, 40)}. They go from 1 to {len(lessons())}: "
            "write --lessons 4,5 or --lessons 4-6."
        )
    return range(first, last + 1)


def _exercise(item: str) -> tuple[str, float]:
    typed, has_points, worth = item.partition("=")
    name = typed.lower().replace("-", "_").removesuffix("()")
    if name not in EXERCISES:
        near = get_close_matches(name, EXERCISES, 1)
        advice = (
            f"Did you mean {near[0]}?" if near else f"Use {series(in_course_order(EXERCISES))}."
        )
        advice = "For part of a point, write fork=1.5." if name.isdecimal() else advice
        raise CannotMark(f"there is no exercise called {clip(typed, 40)}. {advice}")
    if has_points and not re.fullmatch(r"\d{1,4}(\.\d\d?)?|\.\d\d?", worth):
        raise CannotMark(
            f"{clip(item, 40)} needs a number of points, such as {name}=2 or {name}=0.5."
        )
    return name, float(worth) if has_points else 1
