"""Match a class's work to the rows of a gradebook, fill in its column, and zip the feedback."""

import zipfile
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from ..homework import Result
from ..results_folder import FEEDBACK_ZIP, GRADEBOOK
from ..submissions.by_system import CANVAS
from ..submissions.submission import ClassWork, Submission
from . import canvas, moodle
from .attachments import Feedback
from .sheet import Gradebook, number_in, quoted, read_sheet

_GROUPS = "Perhaps groups. Canvas gives the grade of the member in brackets to all of them"
_IN_A_GROUP = "No work under their own id, so left as they were. A group's members get its grade"


def read_gradebook(path: Path, column: str | None) -> Gradebook:
    sheet = read_sheet(path)
    return canvas.read(sheet, column) if canvas.is_canvas(sheet) else moodle.read(sheet, column)


class Filling:
    """Making one raises `CannotMark` if the gradebook is not this download's.

    It also tells each submission whether it is late, where the gradebook says.
    """

    def __init__(self, book: Gradebook, class_work: ClassWork, total: float) -> None:
        if class_work.layout != book.system:
            raise book.sheet.error(
                f"is from {book.system}, but the download's layout is {class_work.layout}",
                f"Give the zip as {book.system} made it, since its names hold the students' ids.",
            )
        self._book, self._total = book, total  # The most that the work can earn.
        self._system = canvas if book.system == CANVAS.name else moodle
        self._rows = self._system.rows_of(book, class_work.submissions)
        if not any(self._rows.values()):
            way_out = "Download both from the same assignment."
            raise book.sheet.error("has none of the students who are in the download", way_out)
        self.advice: str = self._system.ADVICE  # On uploading.
        for student, people in self._rows.items():
            if said := [each.is_late for each in people if each.is_late is not None]:
                student.is_late = bool(student.is_late) or any(said)

    def __str__(self) -> str:
        book = self._book
        return f"{quoted(book.sheet.rows[0][book.column])}, scaled to {book.maximum:g}"

    def as_shown(self, student: Submission, result: Result) -> tuple[str, str]:
        """Their name, and their grade if they will get one, as the gradebook will show them."""
        people = self._rows[student]
        name = people[0].name if people and not self._is_a_group(student) else student.name
        if result.total is None or all(each.is_fixed for each in people):
            return name, ""
        return name, f"{self._scaled(result.total)} of {self._book.maximum:g}"

    def write(
        self,
        results: dict[Submission, Result],
        feedback_for: Callable[[Submission], Feedback],
        folder: Path,
    ) -> dict[str, list[str]]:
        """Write both files. Returns what the teacher should look at, as lists under titles."""
        changed = self._write_sheet(results, folder / GRADEBOOK)
        no_page = self._write_zip(feedback_for, folder / FEEDBACK_ZIP)
        matched = [(student, p) for student, people in self._rows.items() for p in people]
        absent = sorted(set(self._book.people) - {person for _, person in matched})
        graded = [(s, p) for s, p in matched if results[s].total is not None and not p.is_fixed]
        groups = [(s, p) for s, p in matched if self._system is canvas and self._is_a_group(s)]
        no_work = _IN_A_GROUP if groups else "Handed in nothing, so left as they were"
        return {
            no_work: [f"{p.name} (id {p.id})" for p in absent],
            "Work with no row in the gradebook": [s.name for s in self._rows if not self._rows[s]],
            "Excused or locked, so left as they were": [p.name for _, p in matched if p.is_fixed],
            "Graded, though Moodle has it as a draft": [p.name for _, p in graded if p.is_draft],
            "Had another grade": changed,
            _GROUPS: [f"{student.name} [{person.name}]" for student, person in groups],
            f"Not in {FEEDBACK_ZIP}, so send their pages yourself": no_page,
        }

    def _write_sheet(self, results: dict[Submission, Result], path: Path) -> list[str]:
        """Returns the grades that it changed, in words."""
        column, changed = self._book.column, []
        rows = [row.copy() for row in self._book.sheet.rows]
        for student, people in self._rows.items():
            for person in people:
                if (total := results[student].total) is not None and not person.is_fixed:
                    old, new = rows[person.row][column].strip(), self._scaled(total)
                    rows[person.row][column] = new
                    if old and number_in(old) != float(new):
                        changed.append(f"{person.name} ({old} is now {new})")
        replace(self._book.sheet, rows=rows).write(path)
        return changed

    def _write_zip(self, feedback_for: Callable[[Submission], Feedback], path: Path) -> list[str]:
        """Returns the students who have a row, but whose pages cannot be uploaded."""
        left_out = []
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            for student in filter(self._rows.get, self._rows):
                people, feedback = self._rows[student], feedback_for(student)
                if file := self._system.feedback_file(self._book, student, people, feedback):
                    name, content = file
                    archive.writestr(name.encode(errors="replace").decode(), content)
                else:
                    left_out.append(student.name)
        return left_out

    def _scaled(self, total: float) -> str:
        """With a decimal point, as Moodle in English reads 50,57 as 50. It skips one too high."""
        maximum = self._book.maximum
        return f"{min(round(total / self._total * maximum, 2), maximum):.10g}"

    def _is_a_group(self, student: Submission) -> bool:
        return bool(self._system.is_a_group(student, self._rows[student]))
