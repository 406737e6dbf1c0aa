"""Which lesson a file is. No kernel is needed."""

import json
from pathlib import Path

import pytest
from classroom import hand_in, lesson, without_ids

from tictactoe_widget.marking.cells import BadNotebook, read_cells
from tictactoe_widget.marking.which_lesson import Cell, lessons, recognise

ONE, FOUR = "1-play.ipynb", "4-your-own-strategy.ipynb"
RELEASED = sorted((Path(__file__).parents[1] / "release").glob("format-[23]/lessons/*"))


@pytest.fixture
def read(tmp_path):
    return lambda text: read_cells(hand_in(tmp_path, {"a": text}) / "a")


@pytest.mark.parametrize("number", range(1, 11))
def test_a_lesson_is_known_without_its_ids_its_title_or_its_name(number, read):
    cells, _ = read(without_ids(lesson(number)))
    for kept in (cells, [cell for cell in cells if cell.is_code]):
        assert recognise(kept, ONE) == lessons()[number - 1]


@pytest.mark.parametrize("number", range(1, 6))
def test_a_released_lesson_has_its_own_exercises(number, read):
    cells, _ = read(text := lesson(number, released=True))
    starters = {cell.id[:-8] for cell in cells if cell.id.endswith("-starter")}
    found = recognise(read(without_ids(text))[0], "renamed.ipynb")
    assert (found.name, set(found.exercises)) == (lessons()[number - 1].name, starters)


@pytest.mark.parametrize("path", RELEASED, ids=lambda path: f"{path.parts[-3]} {path.stem}")
def test_a_lesson_of_a_later_release_has_its_own_exercises(path, read):
    cells, _ = read(text := path.read_text("utf-8"))
    starters = [cell.id[:-8] for cell in cells if cell.id.endswith("-starter")]
    found = recognise(read(without_ids(text))[0], "renamed.ipynb")
    assert (found.name, found.exercises) == (path.stem, starters)


def test_bare_answers_need_the_lessons_name():
    cells = [Cell("a", True, "def win(board): ...")]
    assert recognise(cells, FOUR) == lessons()[3] and not recognise(cells, "scratch.ipynb")


def test_a_file_saved_on_windows_reads_alike(read):
    assert read("\ufeff" + lesson(3).replace("\n", "\r\n")) == read(lesson(3))


def test_a_file_cut_anywhere_keeps_its_whole_cells(read):
    cells, _ = read(text := lesson(1))
    for size in range(20, len(text), 97):
        kept, (problem,) = read(text[:size])
        assert kept == cells[: len(kept)] and len(kept) >= text[:size].count('"cell_type"') - 1
        assert f"after cell {len(kept)}" in problem


@pytest.mark.parametrize(
    "text",
    ["def win(): 1", "[]", "{}", '{"cells": 3}', '{"cells": [3]}', "[" * 10**5, "\0" * 99]
    + [json.dumps({"cells": [{"cell_type": "code", "source": s}]}) for s in (None, "1\n" * 10**6)],
    ids=lambda text: repr(text[:50]),
)
def test_what_is_no_notebook_is_refused(text, read):
    with pytest.raises(BadNotebook):
        read(text)
