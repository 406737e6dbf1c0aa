"""Whose file it is, which lesson it is, and whether an answer is borrowed. No kernel is needed."""

import json

import pytest
from classroom import hand_in, lesson, without_ids

from tictactoe_widget.exercises.course import EXERCISES
from tictactoe_widget.marking.cells import Unreadable, read_cells, statements_of
from tictactoe_widget.marking.giveaways import giveaways_used
from tictactoe_widget.marking.submissions import submissions
from tictactoe_widget.marking.which_lesson import Cell, lessons, recognise

ONE, FOUR = "1-play.ipynb", "4-your-own-strategy.ipynb"


@pytest.mark.parametrize(
    ("files", "students"),
    [
        (
            [f"ada/{ONE}", f"ada/week 2/{FOUR}", "Émile/x.ipynb", "fay/a.py"],
            ["ada", "Émile", "fay"],
        ),
        ([f"submitted/ada/lab/{ONE}", f"source/lab/{ONE}", f"release/lab/{ONE}"], ["ada"]),
        ([f"ada+lab+2026-12-25 10:00:00.1 UTC+abc/{ONE}"], ["ada"]),
        ([f"Lab 1/Ada L_7_assignsubmission_file/{ONE}"], ["Ada L"]),
        ([f"Ada L_{n}_assignsubmission_file_{ONE}" for n in (7, 8)], ["Ada L (7)", "Ada L (8)"]),
        (
            [f"lada_12_3456_{ONE}", "lada_LATE_12_3499_x-1.ipynb", "ben_13_3500_a.pdf"],
            ["ben", "lada"],
        ),
        ([f"ada_{ONE}", "4_Your_Own_Strategy - ada (1).IPYNB", "ben.ipynb.json"], ["ada", "ben"]),
        ([f"1234567-{FOUR}", f"Jo Golden {FOUR}", "notes.txt"], ["1234567", "Jo Golden"]),
        (["Zoe\u0308/a.ipynb", "Zo\u00eb.ipynb", "__MACOSX/._a.ipynb"], ["Zo\u00eb"]),
        (["ada.ipynb", "marks.csv", "class.html", "feedback/ada.html"], ["ada"]),
        ([ONE, FOUR, "1-play-Copy1.ipynb", "Untitled.ipynb", "data/a.txt"], ["class"]),
        (
            [f"ada/{ONE}", "old/marks.csv", "old/class.html", "env/pyvenv.cfg", "env/a.ipynb"],
            ["ada"],
        ),
    ],
)
def test_whose_files_they_are(files, students, tmp_path):
    folder = hand_in(tmp_path / "class", dict.fromkeys(files, ""))
    assert list(submissions(folder, None)) == students


def test_an_empty_folder_is_a_student_who_handed_in_nothing(tmp_path):
    (hand_in(tmp_path, {f"ada/{ONE}": ""}) / "ben").mkdir()
    assert list(submissions(tmp_path, None)) == ["ada", "ben"]


@pytest.fixture
def read(tmp_path):
    return lambda text: read_cells(hand_in(tmp_path, {"a": text}) / "a")


@pytest.mark.parametrize("number", range(1, 10))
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
    with pytest.raises(Unreadable):
        read(text)


@pytest.mark.parametrize(
    "source", ["def f(:", "if 1:\nx", "(" * 999, "x = '\0", "  a\n b", "-" * 10**5]
)
def test_any_syntax_error_costs_its_own_cell(source):
    statements, errors = statements_of([Cell("", True, source), Cell("", True, "\n\nx = 1")])
    assert list(errors) == [1] and [each.where for each in statements] == [
        "Cell 2, line 3, `x = 1`,"
    ]


@pytest.mark.parametrize(
    ("name", "source", "uses"),
    [
        ("win", "def win(b): return b.winning_squares(b.turn)", ["Board.winning_squares"]),
        (
            "win",
            "from tictactoe_widget.rules import win as w\ndef win(b): return w(b)",
            ["rules.win"],
        ),
        (
            "block",
            "import tictactoe_widget as t\nblock = lambda b: t.rules.block(b)",
            ["rules.block"],
        ),
        (
            "value",
            "def value(b):\n    from tictactoe_widget import solve as s\n    s(b)",
            ["solve"],
        ),
        ("best_move", "def h(b): return solve(b).best\ndef best_move(b): return h(b)", ["solve"]),
        ("champion", "champion = strategies.expert", ["strategies.expert"]),
        ("check_winner", "def check_winner(b): return Board(b).winner", ["Board.winner"]),
        ("print_board", "def print_board(b): print(Board(b))", ["Board"]),
        ("check_winner", "def check_winner(b):\n    winner = b[0]\n    return winner", []),
        ("fork", "def fork(b): return rules.win(b) and b.winning_squares('X')", []),
        (
            "value",
            "def solve(b): return 0\ndef value(b): return solve(b)  # strategies.perfect",
            [],
        ),
        ("champion", "champion = priorities(rules.win, lambda b: solve(b).best)", []),
        ("make_game", "def make_game(): Game().play(explain(strategies.classic, 0).square)", []),
    ],
)
def test_what_an_answer_borrows(name, source, uses, cell):
    assert giveaways_used(EXERCISES[name], cell(source)[name]) == uses
