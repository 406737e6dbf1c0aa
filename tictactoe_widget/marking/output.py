"""Collect the class's grades, and write marks.csv, the pages and the terminal's summary."""

import csv
import re
from pathlib import Path

from ..drawing.words import clip, table_text
from ..exercises.course import own_program_files
from .gradebook.attachments import Feedback
from .gradebook.filling import Filling
from .grades import GradedWork
from .homework import MARKED, Result, points_text
from .pages import StudentRow, class_page, feedback_for, teachers_page
from .results_folder import CLASS_PAGE, FEEDBACK, SHEET, TEACHERS_PAGE
from .scheme import Scheme, Works
from .submissions.download import File
from .submissions.submission import ClassWork, Submission

MOST_LISTED = 40  # Names to a list, in the terminal. The teacher's page has them all.
_LATE = {True: "yes", False: "no", None: ""}


def _is_as_we_gave_it(file: File) -> bool:
    """Under another name, one of our own files may be all that some student handed in."""
    return file.is_ours and file.name.name in {each.name for each in own_program_files()}


class ClassResults:
    """With no `folder`, it writes nothing."""

    def __init__(
        self, class_work: ClassWork, scheme: Scheme, folder: Path | None, filling: Filling | None
    ) -> None:
        self.class_work, self.scheme = class_work, scheme
        self._folder, self._filling = folder, filling
        self._texts: dict[Submission, str] = {}  # Of the feedback, for a system that wants text.
        self._works: dict[Submission, GradedWork] = {}
        self._results: dict[Submission, Result] = {}
        self._pages = _page_names(class_work.submissions)
        self._gradebooks_lists: dict[str, list[str]] = {}

    def enter(self, student: Submission, work: GradedWork) -> None:
        """A student's page is written at once, so that a large class takes little memory."""
        self._results[student] = result = self.scheme.result(student, work)
        if self._folder:
            shown = self._filling.as_shown(student, result) if self._filling else (student.name, "")
            page, self._texts[student] = feedback_for(student, work, result, self.scheme, *shown)
            _write(self._folder / self._pages[student], page)
        self.scheme.shrink(student, work)
        self._works[student] = work

    def write(self, is_finished: bool) -> None:
        folder, students, works = self._folder, self.class_work.submissions, self._named_works()
        if not folder:
            return
        # Excel needs the BOM of utf-8-sig, to read accents rightly.
        with (folder / SHEET).open("w", encoding="utf-8-sig", errors="replace", newline="") as file:
            csv.writer(file).writerows(self._rows())
        if self._filling and is_finished:
            self._gradebooks_lists = self._filling.write(self._results, self._feedback, folder)
        _write(folder / CLASS_PAGE, class_page(works, self.scheme))
        rows = [
            StudentRow(s.name, self._pages[s], self._total(s), self._results[s].status == MARKED)
            for s in students
        ]
        _write(folder / TEACHERS_PAGE, teachers_page(rows, works, self._lists(), self.scheme))

    def summary(self) -> str:
        """One student sees each exercise or item, and a class sees its totals."""
        students = self.class_work.submissions
        if len(students) == 1 and (result := self._results[students[0]]).points:
            table = self.scheme.breakdown(self._works[students[0]], result)
            table.append(["total", points_text(result.total) or "?", f"of {self.scheme.total:g}"])
        else:
            table = [[each.name, self._total(each, "no total: ")] for each in students]
        text_rows = table_text(table).splitlines()
        for student in students:
            work = self._works[student]
            text_rows += [f"{student.name}: {words}" for words in work.problems]
        for title, names in self._lists().items():
            if names:
                some = names[:MOST_LISTED] + ["others"] * (len(names) > MOST_LISTED)
                text_rows.append(f"{title} ({len(names)}): {'; '.join(some)}.")
        return "\n".join(map(printable, text_rows))

    def _feedback(self, student: Submission) -> Feedback:
        assert self._folder
        page = (self._folder / self._pages[student]).read_text("utf-8")
        return Feedback(page, self._texts[student])

    def _named_works(self) -> Works:
        return {each.name: self._works[each] for each in self.class_work.submissions}

    def _lists(self) -> dict[str, list[str]]:
        results = {each.name: self._results[each] for each in self.class_work.submissions}
        return {
            **self._gradebooks_lists,
            **self.scheme.lists(self._named_works(), results),
            "Files that are no student's, and were not marked": [
                clip(str(each.name), 200) + (f" ({each.clutter})" if each.clutter else "")
                for each in self.class_work.nobodys
                if not _is_as_we_gave_it(each)
            ],
        }

    def _total(self, student: Submission, if_none: str = "") -> str:
        result, late = self._results[student], ", late" if student.is_late else ""
        if result.status != MARKED:
            return f"{if_none}{result.status}{late}"
        return f"{result.total:g} of {self.scheme.total:g}{late}"

    def _rows(self) -> list[list[str]]:
        columns = self.scheme.columns(self._named_works())
        last_headers = self.scheme.sheet_cells(GradedWork())
        rows = [["student", *columns, "total", "id", "late", "status", *last_headers]]
        for student in self.class_work.submissions:
            result = self._results[student]
            numbers = [*map(result.points.get, columns), result.total]
            about = [student.id, _LATE[student.is_late], result.status]
            about += self.scheme.sheet_cells(self._works[student]).values()
            rows.append([_as_text(student.name), *map(points_text, numbers), *map(_as_text, about)])
        return rows


def printable(text: str) -> str:
    """A file's name or an error's words could otherwise send commands to the terminal."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", "?", text)


def _write(path: Path, page: str) -> None:
    path.write_text(page, "utf-8", "replace")


def _as_text(name: str) -> str:
    """A spreadsheet would take these for the start of a formula. Some also split at `;`."""
    return re.sub(r"(^|;\s*)(?=[-=+@])", r"\1'", name)


def _page_names(students: list[Submission]) -> dict[Submission, str]:
    """A file for each student, safe and distinct on any system."""
    pages: dict[Submission, str] = {}
    taken = {"con", "prn", "aux", "nul"}  # Windows keeps these for itself.
    for student in students:
        stem = name = re.sub(r"[^\w-]+", "_", student.name).strip("_-")[:60] or "student"
        number = 1
        while name.casefold() in taken:
            number += 1
            name = f"{stem}-{number}"
        taken.add(name.casefold())
        pages[student] = f"{FEEDBACK}/{name}.html"
    return pages
