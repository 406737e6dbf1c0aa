"""Know the two files that come with the lessons but are nobody's work, whatever they are called."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from ...exercises.course import own_program_files
from ..cells import read_cells
from ..which_lesson import Cell
from .forms import source_of

MOSTLY = 0.8  # Of the sample's lines. A student may have mended it, but it is still not theirs.


def is_the_own_program_notebook(cells: Sequence[Cell]) -> bool:
    return _title(cells) == _our_title()


def is_the_sample_game(path: Path) -> bool:
    ours = _samples_lines()
    return len(ours & _lines_of(path)) >= MOSTLY * len(ours)


def _title(cells: Sequence[Cell]) -> str:
    texts = (cell.source.strip() for cell in cells if not cell.is_code)
    return next(texts, "").partition("\n")[0].strip()


def _lines_of(path: Path) -> set[str]:
    return {line.strip() for line in source_of(path).splitlines()} - {""}


@cache
def _our_title() -> str:
    notebook, _ = own_program_files()
    return _title(read_cells(notebook)[0])


@cache
def _samples_lines() -> set[str]:
    _, sample = own_program_files()
    return _lines_of(sample)
