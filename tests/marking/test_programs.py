"""`tictactoe mark --program`: whose each .py file is, which one counts, and what it earns."""

import ast
import csv
import json
import re
import zipfile
from contextlib import asynccontextmanager
from dataclasses import asdict
from pathlib import Path

import pytest
from classroom import bare_lesson, hand_in, marks, words_of, zipped

from tictactoe_widget.command import cli
from tictactoe_widget.exercises.course import own_program_files
from tictactoe_widget.marking import folder
from tictactoe_widget.marking.grades import Checked
from tictactoe_widget.marking.kernel import KernelLost, from_json
from tictactoe_widget.programs.report import Facts
from tictactoe_widget.programs.rubric import (
    CONSOLE_GAME,
    CS50_FILE,
    CS50_ITEMS,
    items_for,
    usual_rubric,
)

TAG = "<img src=x onerror=alert(1)>"
NOTEBOOK = bare_lesson(4)
HELPER = "def ask():\n    return input()\n"
MAIN = "import helper\nhelper.ask()\n"
WINDOW = "import tkinter\ntkinter.Tk()\n# unreadable"
RUNNER = "import pygame\nimport tictactoe as ttt\npygame.init()\n# unreadable"
TESTS = "import unittest, game\nunittest.main()\n# unreadable"
SAMPLE = own_program_files()[1].read_text()
DATE = "2026-10-10-10-22-0"


def game(note=""):
    """The stand-in for a kernel takes its report from the note."""
    return f"input()\n# {note}"


def cs50(note=""):
    return "".join(f"def {name}(board): ...\n" for name in CS50_ITEMS) + f"# {note}"


def report_on(source, rubric=None):
    note = source.partition("# ")[2]
    kind = CS50_FILE if "def minimax" in source else CONSOLE_GAME
    rubric = rubric or usual_rubric(kind)
    items = {i: None if f"no {i}" in note else i not in note for i in items_for(kind, rubric)}
    if "unreadable" in note:
        items = dict.fromkeys(items)
    return Checked(
        kind,
        items,
        rubric,
        (),
        f"It printed {TAG}." if "unreadable" in note else "",
        "",
        "<div>Made by Ada Lovelace</div>",
        "Made by\rAda Lovelace",
        {"winner": "XXXOO...."} if "winner" in note else {},
        "0 to 8",
        {"blocks": True, "centre": False} if kind == CONSOLE_GAME else {},
        Facts(("show", "won"), (), ("board",), has_top_comment=True),
        "tried to use the network" if "refused" in note else "",
    )


class StandIn:
    """A kernel that runs nothing. It reads the copy that a real one would be given."""

    def __init__(self, home):
        self.home = home

    async def ask(self, kind, seconds, request, name, rubric):
        source = (self.home / name).read_text()
        if "dies" in source:
            raise KernelLost("killed the kernel")
        assert source != MAIN or (self.home / "helper.py").exists()
        return from_json(kind, json.loads(json.dumps(asdict(report_on(source, rubric)))))


@pytest.fixture
def mark(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(files, *options, download="class"):
        hand_in(tmp_path / "class", files)
        assert cli.main(["mark", download, "--program", "--out", "out", *options]) == 0
        return marks(tmp_path / "out")

    return run


@pytest.fixture
def no_kernels(tmp_path_factory, monkeypatch):
    @asynccontextmanager
    async def stand_in(is_confined, furnish):
        yield StandIn(furnish(tmp_path_factory.mktemp("kernel")))

    monkeypatch.setattr(folder, "fresh_kernel", stand_in)
    monkeypatch.setattr("tictactoe_widget.marking.run.require_confinement", lambda private: None)


def totals(rows):
    return {name: row["total"] or row["status"] for name, row in rows.items()}


@pytest.mark.parametrize(
    ("ada", "ben", "cy"),
    [
        (
            "Ada_1_assignsubmission_file/",
            "Ben_2_assignsubmission_file/",
            "Cy_3_assignsubmission_x/",
        ),
        (
            "Ada_1_assignsubmission_file_",
            "Ben_2_assignsubmission_file_",
            "Cy_3_assignsubmission_x_",
        ),
        ("Ada_1_1{}_", "Ben_LATE_2_2{}_", "Cy_3_3{}_"),
        [f"Lab 2_{name}_attempt_{DATE}1_" for name in ("Ada", "Ben", "Cy")],
        [f"{n}-5 - {name} - Oct 10, 2026 1022 AM/" for n, name in enumerate(["Ada", "Ben", "Cy"])],
        ("submitted/Ada/lab/", "submitted/Ben/lab/", "submitted/Cy/lab/"),
        ("week 3/Ada/", "week 3/late/Ben/", "week 3/Cy/"),
    ],
)
def test_each_layout_gives_everyone_their_own_program(mark, no_kernels, ada, ben, cy):
    files = {
        ada.format(1) + "helper.py": HELPER,
        ada.format(2) + "main.py": MAIN,
        ben.format(1) + "game.py": game("wins"),
        cy.format(1) + "lab.ipynb": NOTEBOOK,
    }
    rows = mark({"all.zip": zipped(files)}, download="class/all.zip")
    assert totals(rows) == {"Ada": "100", "Ben": "88.89", "Cy": "no program"}
    assert [row["file"].rpartition("/")[2] for row in rows.values()] == ["main.py", "game.py", ""]


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (
            {"ada.py": MAIN, "helper.py": HELPER, "ben.py": game("wins"), "cy.ipynb": NOTEBOOK},
            {"ada": "100", "ben": "88.89", "cy": "no program"},
        ),
        (
            {"ada_tictactoe.py": cs50(), "ada_runner.py": RUNNER, "ben.py.txt": cs50("winner")},
            {"ada": "100", "ben": "85.71"},
        ),
        (
            {"ada.zip": zipped({"g/game.py": game()}), "ben.zip": "cut short", "cy.pdf": ""},
            {"ada": "100", "ben": "unreadable", "cy": "no program"},
        ),
        ({"ada/game.py": game(), "ben.ipynb": ""}, {"ada": "100", "ben": "no program"}),
        ({"game_01.py": game(), "game_02.py": game("wins")}, {"01": "100", "02": "88.89"}),
        (
            {"ada.py": game("wins"), "ben.py": "import ada\n" + game()},
            {"ada": "88.89", "ben": "100"},
        ),
        ({"ada/main.py": MAIN, "ada/helper.py": HELPER}, {"ada": "100"}),
        ({"tictactoe.py": cs50(), "runner.py": RUNNER}, {"class": "100"}),
        ({"game.py": "# unreadable"}, {"class": "not marked"}),
        (
            {
                "ada/game.py": game("wins"),
                "ada/mended.py": SAMPLE.replace("5, 7)", "5, 8)").replace("\n", "\r\n"),
                "ada/notepad.py": SAMPLE.encode("utf-16"),
                "ben/sample_game.py": game(),
                "cy/sample_game.py": SAMPLE,
            },
            {"ada": "88.89", "ben": "100", "cy": "no program"},
        ),
    ],
)
def test_files_gathered_by_hand(mark, no_kernels, files, expected):
    assert totals(mark(files)) == expected


def test_a_single_file_shows_each_item(mark, no_kernels, capsys):
    rows = mark({"ada.py": game("wins, no play again")}, download="class/ada.py")
    assert totals(rows) == {"ada": "88.89"}
    assert [rows["ada"][item] for item in ("turns", "wins", "play again")] == ["1", "0", ""]
    printed = " ".join(capsys.readouterr().out.split())
    assert "wins 0 FAILS" in printed and "play again not judged total 88.89 of 100" in printed


def test_a_rubric_gives_the_points_and_what_a_fault_hid_earns_none(mark, no_kernels):
    Path("rubric.toml").write_text('wins = 3\n"play again" = 1\nfunctions = 4\n')
    programs = {"ada.py": game("turns"), "ben.py": game("no wins, turns"), "cy.py": game("no wins")}
    rows = mark(programs, "--rubric", "rubric.toml")
    assert totals(rows) == {"ada": "100", "ben": "62.5", "cy": "62.5"}
    headers = "turns", "wins", "functions", "number of functions", "fails", "not judged"
    assert [rows["ben"][each] for each in headers] == ["", "0", "4", "2", "turns", "wins"]
    assert 'that was not so for "wins"' in words_of(Path("out/feedback/ben.html"))
    assert words_of(Path("out/teacher.html")).endswith("so check these marks: 1cy")


SEVERAL = {
    "resubmitted": ({"main-1.py": MAIN, "helper-1.py": HELPER}, "main-1.py", "100"),
    "tested": ({"game.py": game("wins"), "test_game.py": TESTS}, "game.py", "88.89"),
    "runner": ({"runner.py": RUNNER, "tictactoe.py": cs50("winner")}, "tictactoe.py", "85.71"),
    "attempts": ({"a.py": game("wins draws"), "b.py": game("wins")}, "b.py", "88.89"),
    "equals": ({"game.py": game(), "game_old.py": game()}, "game.py", "100"),
    "zipped too": ({"a.zip": zipped({"g.py": game("wins")}), "g.py": game()}, "g.py", "100"),
    "both kinds": ({"game.py": game("wins"), "tictactoe.py": cs50()}, "game.py", "88.89"),
    "cs50 played": ({"a.py": game("wins"), "b.py": "input()\n" + cs50()}, "b.py", "100"),
    "helper starts": (
        {"main.py": "import helper\n" + game("wins"), "helper.py": game("unreadable")},
        "main.py",
        "88.89",
    ),
    "right anyway": ({"a.py": game(), "b.py": game("unreadable")}, "a.py", "100"),
    "draft": ({"a.py": game("wins"), "b.py": game("unreadable")}, "a.py", "partly marked"),
    "builds on draft": (
        {"a.py": game("wins"), "b.py": "import a\n" + game("unreadable")},
        "a.py",
        "partly marked",
    ),
    "typo": ({"a.py": game("wins"), "b.py": "if\n" + game("unreadable")}, "a.py", "partly marked"),
    "window": ({"a.py": game("wins"), "b.py": WINDOW}, "a.py", "partly marked"),
    "bad zip": ({"a.py": game("wins"), "b.zip": "cut short"}, "a.py", "partly marked"),
    "refused": ({"a.py": game("unreadable refused")}, "a.py", "not marked"),
    "lost": ({"a.py": game("dies")}, "a.py", "not marked"),
}


def test_the_right_file_counts_and_a_doubtful_one_gives_no_total(mark, no_kernels):
    files = {
        f"{name}_{id_}_assignsubmission_file/{file}": text
        for id_, (name, (own, *_)) in enumerate(SEVERAL.items())
        for file, text in own.items()
    }
    rows = mark(files)
    found = {name: (rows[name]["file"], total) for name, total in totals(rows).items()}
    assert found == {name: case[1:] for name, case in SEVERAL.items()}
    page = words_of(Path("out/feedback/attempts.html"))
    assert "The file b.py was marked" in page and "a.py: It would earn 77.78 of 100" in page
    page = words_of(Path("out/teacher.html"))
    assert "for you to mark: 7" in page and "by their own kind's items: 2cs50 playedrunner" in page


def test_the_gradebook_and_the_pages(mark, no_kernels):
    files = {
        "lada_1_11_=1+1.py": game("wins, no play again"),
        f"ben_2_12_{TAG}.py": game("unreadable"),
        "cyrus_3_13_helper.py": HELPER,
        "cyrus_3_14_tictactoe.py": cs50("winner"),
    }
    sheet = "Student,ID,Lab (7)\nPoints Possible,,20\nAda L,1,\nBen,2,\nCyrus,3,\n"
    Path("grades.csv").write_text(sheet)
    rows = mark(files, "--gradebook", "grades.csv")
    with open("out/gradebook.csv", encoding="utf-8-sig") as file:
        assert [row[2] for row in csv.reader(file)][2:] == ["17.78", "", "17.14"]
    with zipfile.ZipFile("out/feedback.zip") as pages:
        names = "ben_2_12", "cyrus_3_14", "lada_1_11"
        assert pages.namelist() == [f"{each}_feedback.py" for each in names]
        text = pages.read("lada_1_11_feedback.py").decode()
    assert not ast.parse(text).body and "Lovelace" in text
    assert text.startswith("# Feedback for Ada L\n#\n# 17.78 of 20, scaled from 88.89 of 100.")
    assert list(rows["lada"].values())[-10:] == [
        *("'=1+1.py", CONSOLE_GAME, "2", "0", "1", "yes", "0 to 8", "wins", "", "blocks")
    ]
    assert not any("<img" in page.read_text("utf-8") for page in Path("out").rglob("*.html"))
    teachers, projected = words_of(Path("out/teacher.html")), words_of(Path("out/class.html"))
    assert "Computer follows" in teachers and f"could not be read. It printed {TAG}" in teachers
    assert len(re.findall(r"(?i)ben\b", teachers)) == 1
    assert "wins: 1 student" in projected and "This board shows it" in projected
    assert not any(each in projected.lower() for each in ("ada", "ben", "cyrus", ".py"))


@pytest.mark.parametrize(
    "change",
    [{"kind": "Ada"}, {"items": {"Ada": True}}, {"boards": {"wins": "Ada"}}, {"facts": 3}]
    + [{"rubric": {"wins": -1}}, {"priorities": {"Ada": True}}, {"defect": "Ada"}]
    + [{"items": dict.fromkeys(items_for(CONSOLE_GAME, {}), 5)}],
)
def test_a_reply_of_the_wrong_shape_is_refused(change):
    reply = json.loads(json.dumps(asdict(report_on(game()))))
    assert "<img" not in from_json(Checked, reply | {"page": TAG}).page
    with pytest.raises((TypeError, ValueError, KeyError)):
        from_json(Checked, reply | change)


@pytest.mark.parametrize(
    ("files", "options", "words"),
    [
        (["ada.py"], ["--program", "--lessons", "4"], "--exercises are for notebooks"),
        (["ada.py"], ["--program", "--exercises", "win"], "--exercises are for notebooks"),
        (["ada.py"], ["--rubric", "a.toml"], "--rubric goes with --program"),
        (["ada.py"], ["--program", "--rubric", "a.toml"], "a.toml cannot be opened"),
        (["ada.py"], [], "add --program"),
        (["ada.ipynb"], ["--program"], "leave out --program"),
        (["ada.py", "game.py"], ["--program"], "does not say whose it is"),
        (["a/ada.py", "a/ben.py", "b/cy.py"], ["--program"], "would both count as"),
        (["sam.py", "sam (1).py"], ["--program"], "from one student or from two"),
    ],
)
def test_it_stops_before_running_anything(tmp_path, capsys, files, options, words):
    hand_in(tmp_path, dict.fromkeys(files, game()))
    with pytest.raises(SystemExit) as stop:
        cli.main(["mark", str(tmp_path), *options])
    assert words in f"{stop.value} {capsys.readouterr().err}"


# A real game, against a computer that takes the first free square, so that it is soon covered.
RULES = """
LINES = ["012", "345", "678", "036", "147", "258", "048", "246"]
def won(board, mark):
    return any(all(board[int(at)] == mark for at in line) for line in LINES)
"""
GAME = """
from rules import won
board = list("123456789")
def show():
    for at in 0, 3, 6:
        print(" | ".join(board[at : at + 3]))
while not (won(board, "X") or won(board, "O")) and any(map(str.isdigit, board)):
    show()
    key = input("Square: ")
    if not (key.isdigit() and key in board):
        print("Try again.")
        continue
    board[int(key) - 1] = "X"
    free = [each for each in board if each.isdigit()]
    if free and not won(board, "X"):
        board[int(free[0]) - 1] = "O"
show()
print("X wins" if won(board, "X") else "O wins" if won(board, "O") else "A draw")
"""


@pytest.mark.slow
def test_real_programs_are_confined_and_each_costs_only_its_own_student(mark, tmp_path):
    (secret := tmp_path / "secret.txt").write_text("The teacher's")
    programs = {
        "ada": GAME,
        "ben": GAME.replace("key.isdigit() and key in board", "str(int(key)) in board"),
        "cy": f"print(open({str(secret)!r}).read())\n{GAME}",
        "di": f"import os\nos.abort()\n{GAME}",
        "ed": WINDOW,
        "flo": GAME.replace("def show():", "def show()"),
        "gus": "",
    }
    files = {f"{name}_{id_}_1{id_}_game.py": programs[name] for id_, name in enumerate(programs)}
    files |= {f"{name}_{id_}_2{id_}_rules-1.py": RULES for id_, name in enumerate(programs)}
    rows = mark(files)
    assert totals(rows) == {
        "ada": "100",
        "ben": "88.89",
        "cy": "not marked",
        "di": "not marked",
        "ed": "not marked",
        "flo": "syntax error",
        "gus": "unreadable",
    }
    assert "ValueError" in words_of(Path("out/feedback/ben.html"))
    page = words_of(Path("out/feedback/cy.html"))
    assert "not allowed in marking" in page and "The teacher's" not in page


@pytest.mark.slow
def test_a_program_that_cannot_be_stopped_has_no_total(mark, monkeypatch):
    monkeypatch.setattr("tictactoe_widget.marking.whole_programs.scheme.on_the_clock", lambda _: 1)
    rows = mark({"ada.py": f"import os\nos.read(os.pipe()[0], 1)\n{game()}"})
    assert totals(rows) == {"ada": "not marked"}
    assert "could not be stopped" in words_of(Path("out/teacher.html"))
