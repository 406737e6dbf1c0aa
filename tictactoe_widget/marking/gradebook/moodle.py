"""Moodle's offline grading worksheet. Its headers are in the teacher's language.

The columns up to the grade depend on the assignment, and each has the grade's maximum after it:

    usual       Identifier, Full name, Email address, Status, Grade, Maximum grade
    groups      Identifier, Full name, Email address, Status, Group, Grade, Maximum grade
    anonymous   Identifier, Status, Grade, Maximum grade
"""

import re

from ...drawing.words import series
from ..submissions.by_system import MOODLE
from ..submissions.names import letters
from ..submissions.submission import Submission
from .attachments import Feedback
from .sheet import Gradebook, Person, Sheet, maximum_in, number_in, plain, quoted

_IDENTIFIER = re.compile(r"\s*([^\W\d]\D*?)\s*(\d+)\s*")  # Participant 101, Teilnehmer/in101
_GRADE, _MAXIMUM = ("Grade", "Bewertung"), ("Maximum grade", "Bestwertung")
_MODIFIED = "Last modified (grade)", "Zuletzt geändert (Bewertung)"
_DRAFT, _LATE = ("draft", "entwurf"), re.compile(r"\b(late|spät|später)\b")
ADVICE = (
    'When you upload gradebook.csv, tick "Allow updating records that have been modified more '
    'recently in Moodle than in the spreadsheet". Or Moodle skips the rows that it thinks stale.'
)
_WHERE = (
    'From Moodle, give the assignment\'s "Download grading worksheet". '
    "From Canvas, give the gradebook's export."
)

Rows = dict[Submission, list[Person]]


def read(sheet: Sheet, column_name: str | None) -> Gradebook:
    rows, headers = sheet.filled_rows(), sheet.rows[0]
    if not rows:
        raise sheet.error("has no students")
    ids = sheet.column_called("Identifier", "ID") or 0
    found = {at: _IDENTIFIER.fullmatch(row[ids]) for at, row in rows.items()}
    if sum(map(bool, found.values())) <= len(found) / 2:
        raise sheet.error("has neither Canvas's headers nor Moodle's participant numbers", _WHERE)
    if sheet.column_called("Scale", "Skala") is not None:
        raise sheet.error("is graded on a scale", "Set its grade to points, and download it again.")
    if sheet.column_called(*_GRADE) is not None and sheet.column_called(*_MODIFIED) is None:
        raise sheet.error(f'lacks the column "{_MODIFIED[0]}", which Moodle needs')
    column = _grade_column(sheet, column_name)
    top = sheet.column_called(*_MAXIMUM) or column + 1
    if top >= len(headers) or column in (ids, top):
        raise sheet.error(f"has no maximum grade beside {quoted(headers[column])}", _WHERE)
    people, maximums, can_change = [], set(), sheet.column_called("Grade can be changed")
    for at, row in rows.items():
        if not (match := found[at]):
            raise sheet.error(f"has {quoted(row[ids])} in row {at + 1}, for a participant's number")
        if row[column].strip() and number_in(row[column]) is None:
            cause = f"has {quoted(row[column])} in row {at + 1} of {quoted(headers[column])}"
            raise sheet.error(cause, "Moodle would take that for 0, so empty the cell.")
        maximums.add(maximum_in(sheet, row[top]))
        is_fixed = bool(can_change and plain(row[can_change]) == "no")
        people.append(_with_status(Person(at, match[2], row[ids].strip(), is_fixed), sheet))
    if len(maximums) > 1:
        raise sheet.error("has different maximum grades")
    # An anonymous sheet has no names. There the second column is the status, which repeats.
    names = [row[ids + 1] for row in rows.values()] if ids + 1 < column else []
    has_room_for_names = column - ids > 2  # As well as for the status.
    if has_room_for_names and len(set(names)) > len(rows) / 2:
        people = [each._replace(name=name) for each, name in zip(people, names, strict=True)]
    return Gradebook(MOODLE.name, sheet, column, maximums.pop(), people)


def _with_status(person: Person, sheet: Sheet) -> Person:
    """The person, with whether they are late or have only a draft. Only in English and German."""
    column = sheet.column_called("Status")
    if column is None or sheet.column_called(*_GRADE) is None:
        return person
    status = plain(sheet.rows[person.row][column])
    is_late = bool(_LATE.search(status)) if status else None
    return person._replace(is_draft=status.startswith(_DRAFT), is_late=is_late)


def _grade_column(sheet: Sheet, name: str | None) -> int:
    """By its header, or else as the column of numbers or blanks beside an unchanging maximum."""
    known = sheet.column_called(*_GRADE)
    column = sheet.column_called(name) if name else known
    if column is not None and known is not None and known != column:
        cause = f"has its grades in {quoted(sheet.rows[0][known])}, where Moodle reads them"
        raise sheet.error(cause, "Leave out --column.")
    if column is not None:
        return column
    headers, cells = sheet.rows[0], list(zip(*sheet.filled_rows().values(), strict=True))
    likely = [
        at
        for at in range(1, len(headers) - 1)
        if all(not each.strip() or number_in(each) is not None for each in cells[at])
        and len(maximums := set(map(number_in, cells[at + 1]))) == 1
        and all(maximums)
    ]
    if len(likely) == 1 and not name:
        return likely[0]
    choices = series(quoted(headers[at]) for at in likely or range(len(headers))[:12])
    cause = f"has no column called {quoted(name)}" if name else "has no clear column of points"
    raise sheet.error(cause, f"Name it with --column: {choices}.")


def rows_of(book: Gradebook, submissions: list[Submission]) -> Rows:
    """Each submission's rows: by its id or, as a group's id is no student's, by its name."""
    if (column := _group_column(book, submissions)) is not None:
        return _rows_of_groups(book, submissions, column)
    by_id = {each.id: each for each in book.people}
    rows = {each: [by_id[each.id]] if each.id in by_id else [] for each in submissions}
    # An anonymous download calls everyone "Participant". Otherwise some name should agree: the
    # download's may be spread over a row's columns, or have more in it than the sheet's.
    is_anonymous = len({each.given_name for each in submissions}) == 1 < len(submissions)
    agrees = (
        letters(student.given_name) in letters("".join(book.sheet.rows[person.row]))
        or letters(person.name) in letters(student.given_name)
        for student in rows
        for person in rows[student]
    )
    if any(rows.values()) and not (is_anonymous or any(agrees)):
        raise book.sheet.error("has ids that are in the download, but with none of their names")
    return rows


def _group_column(book: Gradebook, submissions: list[Submission]) -> int | None:
    """The column that has most of the download's names. None if those are single students'."""
    ids = {(each.id, letters(each.name)) for each in book.people}
    if any((each.id, letters(each.given_name)) in ids for each in submissions):
        return None
    names = {letters(each.given_name) for each in submissions}
    for at in range(2, book.column):  # After the identifier and the person's own name.
        cells = {letters(book.sheet.rows[each.row][at]) for each in book.people}
        if len(names & cells) >= len(names) / 2:
            return at
    return None


def _rows_of_groups(book: Gradebook, groups: list[Submission], column: int) -> Rows:
    rows: Rows = {}
    for group in groups:
        name = letters(group.given_name)
        rows[group] = [p for p in book.people if letters(book.sheet.rows[p.row][column]) == name]
        spellings = {book.sheet.rows[each.row][column] for each in rows[group]}
        if len(spellings) > 1 or sum(letters(each.given_name) == name for each in groups) > 1:
            raise book.sheet.error(
                f"cannot tell apart the groups that are called {quoted(group.given_name)}",
                "Give them names that differ by a letter or a digit, and download both again.",
            )
    return rows


def is_a_group(student: Submission, rows: list[Person]) -> bool:
    return len(rows) > 1 or rows[0].id != student.id


def feedback_file(
    book: Gradebook, student: Submission, rows: list[Person], feedback: Feedback
) -> tuple[str, bytes] | None:
    """Its name and content in the zip, or None if it could reach someone else."""
    # Older versions of Moodle take a group's id for a student's.
    with_that_id = [each for each in book.people if each.id == student.id]
    if not student.id or not set(with_that_id) <= set(rows):
        return None
    name = re.sub(r"[_/\\]", " ", student.given_name)  # Moodle splits the name at underscores.
    return f"{name}_{student.id}_assignsubmission_file/feedback.html", feedback.page.encode()
