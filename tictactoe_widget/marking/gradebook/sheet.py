"""A gradebook as rows of text, which are written back in the form that they came in."""

import csv
import io
import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from ...drawing.words import clip
from ..errors import CannotMark

MOST_BYTES = 50_000_000
_BOM = "\ufeff"
_AGAIN = "Download it again, and give it as it comes."


@dataclass
class Sheet:
    path: Path
    rows: list[list[str]]  # The first is the headers, and all are as long as it.
    delimiter: str
    newline: str
    has_bom: bool

    def column_called(self, *headers: str) -> int | None:
        wanted = set(map(plain, headers))
        found = [at for at, header in enumerate(self.rows[0]) if plain(header) in wanted]
        if len(found) > 1:
            raise self.error(f"has two columns called {quoted(self.rows[0][found[0]])}")
        return found[0] if found else None

    def filled_rows(self) -> dict[int, list[str]]:
        """Those under the headers, by their index."""
        return {at: row for at, row in enumerate(self.rows) if at and "".join(row).strip()}

    def error(self, cause: str, way_out: str = _AGAIN) -> CannotMark:
        return CannotMark(f"the gradebook {self.path} {cause}. {way_out}")

    def write(self, path: Path) -> None:
        with path.open("w", encoding="utf-8", newline="") as file:
            file.write(_BOM if self.has_bom else "")
            writer = csv.writer(file, delimiter=self.delimiter, lineterminator=self.newline)
            writer.writerows(self.rows)


class Person(NamedTuple):
    row: int
    id: str
    name: str
    is_fixed: bool = False  # The grade is locked, or the student is excused.
    is_draft: bool = False  # They have not yet said that their work is final.
    is_late: bool | None = None  # None where the sheet does not say.


@dataclass
class Gradebook:
    system: str
    sheet: Sheet
    column: int
    maximum: float
    people: list[Person]

    def __post_init__(self) -> None:
        seen: dict[str, Person] = {}
        for person in self.people:
            if (first := seen.setdefault(person.id, person)) is not person:
                rows = f"rows {first.row + 1} and {person.row + 1}"
                raise self.sheet.error(f"has the id {person.id} twice, in {rows}")
        if not self.people:
            raise self.sheet.error("has no students")


def read_sheet(path: Path) -> Sheet:
    sheet = Sheet(path, [], ",", "\n", False)
    if path.suffix.lower() in (".xlsx", ".xls", ".ods", ".numbers"):
        raise sheet.error("is a spreadsheet's own file", "Give the .csv that you downloaded.")
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
        if len(data) > MOST_BYTES:
            raise sheet.error("is over 50 MB, far more than any class's")
        text = data.decode()
    except OSError as error:
        raise sheet.error(f"cannot be opened ({error.strerror})", "Check its name.") from None
    except UnicodeError:
        way_out = 'Save it as "CSV UTF-8", or download it again and give it as it comes.'
        raise sheet.error("is not UTF-8 text", way_out) from None
    sheet.has_bom, text = text.startswith(_BOM), text.removeprefix(_BOM)
    headers = re.sub(r'"[^"]*"', "", text.lstrip()[:100_000].partition("\n")[0])
    delimiter = max(",;\t", key=headers.count)
    sheet.delimiter = "," if delimiter == "\t" else delimiter  # Canvas takes no tabs.
    sheet.newline = "\r\n" if headers.endswith("\r") else "\n"
    csv.field_size_limit(MOST_BYTES)  # Moodle puts a student's online text in a cell.
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, strict=True)
    try:
        sheet.rows = [row for row in reader if row]
    except csv.Error as error:
        raise sheet.error(f"is damaged at line {reader.line_num} ({error})") from None
    if not sheet.rows or sum(bool(each.strip()) for each in sheet.rows[0]) < 3:
        raise sheet.error("does not start with a row of headers")
    width = len(sheet.rows[0])
    if len(sheet.rows[-1]) < width and not text.endswith(("\n", "\r")):
        raise sheet.error("is cut short, in the middle of its last row")
    for number, row in enumerate(sheet.rows, 1):
        if "".join(row[width:]).strip():
            raise sheet.error(f"has more cells in row {number} than it has headers")
        row[:] = [*row, *[""] * width][:width]  # Spreadsheets may drop the last, if empty.
    return sheet


def maximum_in(sheet: Sheet, text: str) -> float:
    """The highest grade, with either decimal sign."""
    if re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", text.strip()):
        way_out = "That has two readings, so write it with no separator for thousands or decimals."
        raise sheet.error(f"gives the maximum grade as {quoted(text)}", way_out)
    if not text.strip():
        raise sheet.error("has an empty cell for the maximum grade")
    if not (number := number_in(text)):
        way_out = "Give the assignment a number of points, and download the sheet again."
        raise sheet.error(f"gives the maximum grade as {quoted(text)}", way_out)
    return number


def number_in(text: str) -> float | None:
    """
    >>> number_in("7,5"), number_in("1,000.00"), number_in("1.000,00"), number_in("10%")
    (7.5, 1000.0, 1000.0, None)
    """
    found = re.fullmatch(
        r"(\d{1,9}|\d{1,3}(?:[.,'\s]\d{3}){1,2}(?=[.,]))(?:[.,](\d+))?", text.strip()
    )
    return float(re.sub(r"\D", "", found[1]) + "." + (found[2] or "0")) if found else None


def plain(text: str) -> str:
    """For comparing what people type: no case, and single spaces."""
    return " ".join(unicodedata.normalize("NFC", text).casefold().split())


def quoted(text: str) -> str:
    return f'"{clip(" ".join(text.split()), 60)}"'
