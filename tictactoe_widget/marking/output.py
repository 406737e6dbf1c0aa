"""Collect the class's grades, and write marks.csv and the pages."""

import csv
import re
from pathlib import Path

from ..drawing.words import count, series, table_text
from ..exercises.course import in_course_order
from .grades import GradedWork
from .pages import SIGNATURE, Example, class_page, feedback_page
from .submissions import CLASS_PAGE, FEEDBACK, SHEET


def earlier_results(out: Path) -> list[Path]:
    return [
        path
        for path in (out / SHEET, out / CLASS_PAGE, *out.glob(f"{FEEDBACK}/*.html"))
        if path.exists()
    ]


class ClassResults:
    """With no `out`, it writes nothing."""

    def __init__(self, students: list[str], out: Path | None) -> None:
        self._students, self._out = students, out
        self._works: dict[str, GradedWork] = {}
        self._examples: dict[Example, str] = {}
        self._pages = _page_names(students)

    def __len__(self) -> int:
        return len(self._works)

    def enter(self, student: str, work: GradedWork) -> None:
        """A student's page is written at once, so that a large class takes little memory."""
        if self._out:
            (self._out / FEEDBACK).mkdir(exist_ok=True)
            (self._out / self._pages[student]).write_text(feedback_page(student, work), "utf-8")
        for name, grade in work.grades.items():
            if grade.score < 1 and grade.is_written:
                self._examples.setdefault(Example(name, grade.cause, grade.board), grade.page)
            grade.page = ""
        self._works[student] = work

    def write(self) -> None:
        if not self._out or not self._works:
            return
        # Excel needs the BOM of utf-8-sig, to read accents rightly.
        with (self._out / SHEET).open("w", encoding="utf-8-sig", newline="") as file:
            csv.writer(file).writerows([_as_text(name), *rest] for name, *rest in self._rows())
        page = class_page(self._in_order(), self._pages, self._examples, self._unfinished())
        (self._out / CLASS_PAGE).write_text(page, "utf-8")
        current = {self._out / self._pages[student] for student in self._works}
        for path in set(self._out.glob(f"{FEEDBACK}/*.html")) - current:
            if SIGNATURE.encode() in path.read_bytes():  # It would pass for one of this run's.
                path.unlink()

    def summary(self) -> str:
        """One student sees each exercise, and a class sees its totals."""
        top, *rows = self._rows()
        if len(self._students) == len(rows) == 1:
            (grades,) = (work.grades for work in self._works.values())
            table = [[name, f"{grades[name].score:g}", grades[name].cause] for name in top[1:-1]]
            table.append(["total", rows[0][-1], f"of {len(table)}"])
        else:
            table = [[row[0], f"{row[-1] or '?'} of {len(top) - 2}"] for row in rows]
        text_rows = table_text(table).splitlines()
        for student, work in self._in_order().items():
            text_rows += [f"{student}: {words}" for words in [*work.problems, *work.flags]]
        if unfinished := self._unfinished():
            some = series([*unfinished[:5], "others"] if len(unfinished) > 5 else unfinished, "and")
            text_rows.append(f"Not finished: {count(len(unfinished), 'student')} ({some}).")
        # A file's name or an error's words could otherwise send commands to the terminal.
        return "\n".join(re.sub(r"[\x00-\x1f\x7f-\x9f]", "?", text_row) for text_row in text_rows)

    def _in_order(self) -> dict[str, GradedWork]:
        return {name: self._works[name] for name in self._students if name in self._works}

    def _unfinished(self) -> list[str]:
        works = self._works
        return [name for name in self._students if not (name in works and works[name].is_complete)]

    def _rows(self) -> list[list[str]]:
        """What was not handed in scores 0. What was not reached is left blank."""
        names = in_course_order({name for each in self._works.values() for name in each.grades})
        rows = [["student", *names, "total"]]
        for student, work in self._in_order().items():
            grades, absent = work.grades, "0" if work.is_complete else ""
            scores = [f"{grades[name].score:g}" if name in grades else absent for name in names]
            rows.append([student, *scores, f"{work.total:g}" if work.is_complete else ""])
        return rows


def _as_text(name: str) -> str:
    """A spreadsheet would take these for the start of a formula. Some also split at `;`."""
    return re.sub(r"(^|;\s*)(?=[-=+@])", r"\1'", name)


def _page_names(students: list[str]) -> dict[str, str]:
    """A file for each student, safe and distinct on any system."""
    pages: dict[str, str] = {}
    taken = {"con", "prn", "aux", "nul"}  # Windows keeps these for itself.
    for student in students:
        stem = name = re.sub(r"[^\w-]+", "_", student).strip("_-")[:60] or "student"
        number = 1
        while name.casefold() in taken:
            number += 1
            name = f"{stem}-{number}"
        taken.add(name.casefold())
        pages[student] = f"{FEEDBACK}/{name}.html"
    return pages
