"""Read a student's file into cells, keeping all that is whole."""

import json
import re
from pathlib import Path
from typing import Any

from .which_lesson import Cell

MOST_BYTES = 100_000_000
MOST_CODE = 200_000  # Characters in all the cells. A solved lesson has under 10,000.


class BadNotebook(Exception):
    """The message says why."""


def read_cells(path: Path) -> tuple[list[Cell], list[str]]:
    """The cells, and any problem that was met."""
    try:
        if path.stat().st_size > MOST_BYTES:
            raise BadNotebook("It is over 100 MB. Clear its outputs, and hand it in again.")
        text = path.read_text("utf-8-sig", "replace")
    except OSError as error:
        raise BadNotebook(f"It could not be opened ({error.strerror}).") from None
    if not text.strip():
        raise BadNotebook("The file is empty. Save the notebook, and hand it in again.")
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
        raise BadNotebook("It is not a notebook. Hand in the file that Jupyter saves.") from None
    if sum(len(cell.source) for cell in read if cell.is_code) > MOST_CODE:
        raise BadNotebook(f"It has over {MOST_CODE:,} characters of code, which is no lesson.")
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
