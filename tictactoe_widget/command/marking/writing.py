"""Collect the class's marks, and write the sheet and the pages."""

import csv
import re
from pathlib import Path

from ...drawing.words import count, series, table_text
from .marks import Script
from .pages import SIGNATURE, Example, class_page, feedback_page
from .submissions import CLASS_PAGE, FEEDBACK, SHEET
from .syllabus import in_course_order


def earlier_marks(out: Path) -> list[Path]:
    return [
        path
        for path in (out / SHEET, out / CLASS_PAGE, *out.glob(f"{FEEDBACK}/*.html"))
        if path.exists()
    ]


class Markbook:
    """With no `out`, it writes nothing."""

    def __init__(self, students: list[str], out: Path | None) -> None:
        self._students, self._out = students, out
        self._scripts: dict[str, Script] = {}
        self._examples: dict[Example, str] = {}
        self._pages = _page_names(students)

    def __len__(self) -> int:
        return len(self._scripts)

    def enter(self, student: str, script: Script) -> None:
        """A student's page is written at once, so that a large class takes little memory."""
        if self._out:
            (self._out / FEEDBACK).mkdir(exist_ok=True)
            (self._out / self._pages[student]).write_text(feedback_page(student, script), "utf-8")
        for name, mark in script.marks.items():
            if mark.score < 1 and mark.is_written:
                self._examples.setdefault(Example(name, mark.cause, mark.board), mark.page)
            mark.page = ""
        self._scripts[student] = script

    def write(self) -> None:
        if not self._out or not self._scripts:
            return
        # With the mark at the start of utf-8-sig, Excel reads accents rightly.
        with (self._out / SHEET).open("w", encoding="utf-8-sig", newline="") as file:
            csv.writer(file).writerows([_as_text(name), *rest] for name, *rest in self._rows())
        page = class_page(self._in_order(), self._pages, self._examples, self._unfinished())
        (self._out / CLASS_PAGE).write_text(page, "utf-8")
        current = {self._out / self._pages[student] for student in self._scripts}
        for path in set(self._out.glob(f"{FEEDBACK}/*.html")) - current:
            if SIGNATURE.encode() in path.read_bytes():  # It would pass for one of this run's.
                path.unlink()

    def summary(self) -> str:
        """One student sees each exercise, and a class sees its totals."""
        top, *rows = self._rows()
        if len(self._students) == len(rows) == 1:
            (marks,) = (script.marks for script in self._scripts.values())
            table = [[name, f"{marks[name].score:g}", marks[name].cause] for name in top[1:-1]]
            table.append(["total", rows[0][-1], f"of {len(table)}"])
        else:
            table = [[row[0], f"{row[-1] or '?'} of {len(top) - 2}"] for row in rows]
        lines = table_text(table).splitlines()
        for student, script in self._in_order().items():
            lines += [f"{student}: {words}" for words in [*script.problems, *script.flags]]
        if unfinished := self._unfinished():
            some = series([*unfinished[:5], *["others"] * (len(unfinished) > 5)], "and")
            lines.append(f"Not finished: {count(len(unfinished), 'student')} ({some}).")
        # A file's name or an error's words could otherwise send commands to the terminal.
        return "\n".join(re.sub(r"[\x00-\x1f\x7f-\x9f]", "?", line) for line in lines)

    def _in_order(self) -> dict[str, Script]:
        return {name: self._scripts[name] for name in self._students if name in self._scripts}

    def _unfinished(self) -> list[str]:
        scripts = self._scripts
        return [
            name for name in self._students if not (name in scripts and scripts[name].is_complete)
        ]

    def _rows(self) -> list[list[str]]:
        """What was not handed in scores 0. What was not reached is left blank."""
        names = in_course_order({name for each in self._scripts.values() for name in each.marks})
        rows = [["student", *names, "total"]]
        for student, script in self._in_order().items():
            marks, absent = script.marks, "0" if script.is_complete else ""
            scores = [f"{marks[name].score:g}" if name in marks else absent for name in names]
            rows.append([student, *scores, f"{script.total:g}" if script.is_complete else ""])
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
