"""Read a student's file into cells, and its cells into statements, keeping all that is whole."""

import ast
import json
import re
from pathlib import Path
from typing import Any, NamedTuple

from IPython.core.inputtransformer2 import TransformerManager

from ..drawing.words import clip
from .which_lesson import Cell

MOST_BYTES = 100_000_000
MOST_CODE = 200_000  # Characters in all the cells. A solved lesson has under 10,000.

_INSTALLS = re.compile(r"get_ipython\(\)\.(system|run_line_magic\('(pip|conda|mamba|uv)')")


class Unreadable(Exception):
    """The message says why."""


class Statement(NamedTuple):
    """One statement at the top level of a cell. Cells count from 1, as in Lab's status bar."""

    cell: int
    source: str  # Of the whole cell.
    index_in_cell: int
    where: str


def read_cells(path: Path) -> tuple[list[Cell], list[str]]:
    """The cells, and any problem that was met."""
    try:
        if not path.is_file():
            raise Unreadable("It is not a file that can be opened.")
        if path.stat().st_size > MOST_BYTES:
            raise Unreadable("It is over 100 MB. Clear its outputs, and hand it in again.")
        text = path.read_text("utf-8-sig", "replace")
    except OSError as error:
        raise Unreadable(f"It could not be opened ({error.strerror}).") from None
    if not text.strip():
        raise Unreadable("The file is empty. Save the notebook, and hand it in again.")
    problems = []
    try:
        try:
            cells = json.loads(text)["cells"]
        except json.JSONDecodeError:
            cells = _whole_cells(text)
            problems = [
                f"The file is cut short or damaged after cell {len(cells)}, so the rest is not "
                "marked. Save the notebook, and hand it in again."
            ]
        read = [
            Cell(str(cell.get("id")), cell["cell_type"] == "code", "".join(cell.get("source", "")))
            for cell in cells
        ]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise Unreadable("It is not a notebook. Hand in the file that Jupyter saves.") from None
    if sum(len(cell.source) for cell in read if cell.is_code) > MOST_CODE:
        raise Unreadable(f"It has over {MOST_CODE:,} characters of code, which is no lesson.")
    return read, problems


def _whole_cells(text: str) -> list[Any]:
    """The cells before the place where a file breaks off."""
    cells, decoder, gap = [], json.JSONDecoder(), re.compile(r"[\s,]*")
    at = text.index("[", text.index('"cells"')) + 1
    while space := gap.match(text, at):
        try:
            cell, at = decoder.raw_decode(text, space.end())
        except json.JSONDecodeError:
            break
        cells.append(cell)
    return cells


def statements_of(cells: list[Cell]) -> tuple[list[Statement], dict[int, str]]:
    """What can be run, and a message for each cell that has a syntax error."""
    statements, errors = [], {}
    for number, cell in enumerate(cells, 1):
        if not cell.is_code:
            continue
        try:
            source = TransformerManager().transform_cell(cell.source)
            # That drops blank lines at the top, and the student will count them.
            source = "\n" * cell.source[: -len(cell.source.lstrip())].count("\n") + source
            body = ast.parse(source).body
        except (SyntaxError, ValueError, RecursionError, RuntimeError, MemoryError) as error:
            where = _where(number, getattr(error, "lineno", 1), getattr(error, "text", ""))
            why = clip(str(getattr(error, "msg", error)), 200)
            errors[number] = f"{where} has a syntax error ({why}), so that cell could not run."
            continue
        text_rows = source.split("\n")
        for index_in_cell, node in enumerate(body):
            # A student's `%pip install` is not for the teacher's computer.
            if not _INSTALLS.match(text_row := text_rows[node.lineno - 1]):
                statements.append(
                    Statement(number, source, index_in_cell, _where(number, node.lineno, text_row))
                )
    return statements, errors


def _where(cell: int, lineno: int | None, text: str | None) -> str:
    quoted = clip((text or "").strip().replace("`", "'"), 80)
    return f"Cell {cell}, line {lineno or 1}" + (f", `{quoted}`," if quoted else "")
