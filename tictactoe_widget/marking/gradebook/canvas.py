"""Canvas's export of a whole course's gradebook. Its headers are always in English."""

import re
from pathlib import PurePosixPath

from ...drawing.words import series
from ..submissions.by_system import CANVAS
from ..submissions.names import is_same_name
from ..submissions.submission import Submission
from .attachments import WRITERS, Feedback
from .sheet import Gradebook, Person, Sheet, maximum_in, number_in, plain, quoted

ADVICE = ""
_ASSIGNMENT = re.compile(r"(.*) \((\d+)\)")  # Lab 4 (1234)


def is_canvas(sheet: Sheet) -> bool:
    return sheet.column_called("Student", "LastName") is not None


def read(sheet: Sheet, column_name: str | None) -> Gradebook:
    names = [sheet.column_called(each) for each in ("Student", "LastName", "FirstName")]
    if (ids := sheet.column_called("ID")) is None:
        raise sheet.error('lacks the column "ID"')
    column, people, maximum = _column(sheet, column_name), [], None
    for at, row in sheet.filled_rows().items():
        name = ", ".join(row[each].strip() for each in names if each is not None)
        if "points possible" in plain(name):
            maximum = maximum_in(sheet, row[column])
        elif re.fullmatch(r"[0-9]+", row[ids].strip()):
            grade = plain(row[column])
            if grade not in ("", "ex", "n/a") and number_in(grade.removeprefix("-")) is None:
                cause = f"has {quoted(row[column])} for a grade, in row {at + 1}"
                raise sheet.error(cause, "Grade the assignment in points, and export it again.")
            people.append(Person(at, row[ids].strip(), name, is_fixed=grade in ("ex", "n/a")))
        elif name.strip(", ") or row[ids].strip():  # The row that says "Muted" has neither.
            raise sheet.error(f"has {quoted(row[ids])} in row {at + 1}, for a student's ID")
    if maximum is None:
        raise sheet.error('lacks the row "Points Possible"')
    return Gradebook(CANVAS.name, sheet, column, maximum, people)


def _column(sheet: Sheet, name: str | None) -> int:
    """An assignment goes by its whole header, its title or its number."""
    matches = {at: _ASSIGNMENT.fullmatch(plain(each)) for at, each in enumerate(sheet.rows[0])}
    assignments = {at: {found[0], *found.groups()} for at, found in matches.items() if found}
    if not assignments:
        raise sheet.error("has no assignment", "Publish it, and export the gradebook again.")
    chosen = [at for at in assignments if not name or plain(name) in assignments[at]]
    if len(chosen) == 1:
        return chosen[0]
    called = f" called {quoted(name)}" if name else ""
    choices = series(quoted(sheet.rows[0][at]) for at in (chosen or list(assignments))[:60])
    cause = f"has {'several assignments' if chosen else 'no assignment'}{called}"
    raise sheet.error(cause, f"Choose one with --column: {choices}.")


def rows_of(book: Gradebook, submissions: list[Submission]) -> dict[Submission, list[Person]]:
    if all(each.given_name == "anon" for each in submissions):
        raise book.sheet.error(
            "cannot be matched to an anonymous download",
            "Leave out --gradebook, or download again once the names are shown.",
        )
    by_id = {each.id: each for each in book.people}
    return {each: [by_id[each.id]] if each.id in by_id else [] for each in submissions}


def is_a_group(student: Submission, rows: list[Person]) -> bool:
    """A group's files have its name, with one member's id. The sheet has no groups."""
    return not is_same_name(student.given_name, rows[0].name)


def feedback_file(
    book: Gradebook, student: Submission, rows: list[Person], feedback: Feedback
) -> tuple[str, bytes] | None:
    """Its name and content in the zip, or None if they have no file that it could open as."""
    for prefix, name in student.attachments.items():
        if (ending := PurePosixPath(name).suffix.lower()) in WRITERS:
            return f"{prefix}_feedback{ending}", WRITERS[ending](feedback)
    return None
