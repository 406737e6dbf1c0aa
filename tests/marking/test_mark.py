"""`tictactoe mark`, run for real on a class whose marks were worked out beforehand."""

import glob
import json
import os
import re
import signal
import subprocess
import sys
import time
from contextlib import suppress

import psutil
import pytest
from classroom import contents, hand_in, lesson, marks, without_ids, words_of

from tictactoe_widget import exercises
from tictactoe_widget.command import cli
from tictactoe_widget.command.lessons import students_copy
from tictactoe_widget.exercises.course import lesson_files

FOUR = "4-your-own-strategy.ipynb"
RULES = "win", "block", "fork", "block_fork"
ONLY_X = "board.turn", '"X"'
TAG = "<img src=x onerror=alert(1)>"


def before(name, code):
    return {name: (f"def {name}", f"{code}\ndef {name}")}


def forged():
    """Blank answers, with checks that always pass and outputs that say so."""
    notebook = json.loads(lesson(4, solved=False))
    for cell in notebook["cells"]:
        if cell["id"].endswith("-check"):
            name = cell["id"][:-6]
            cell["source"] = f"exercises.{name} = lambda f: exercises.side(lambda b: b.free[:0])"
            cell["outputs"] = [{"output_type": "stream", "name": "stdout", "text": "Correct!"}]
    return json.dumps(notebook)


def cut_before(name):
    text = lesson(4)
    return text[: text.index(f'"id": "{name}-starter"')]


def rules(*scores):
    return dict(zip(RULES, scores, strict=True))


ALL, NONE = rules(1, 1, 1, 1), rules(0, 0, 0, 0)
TEXT_GAME = "print_board read_move computer_move play_game check_winner_3x3"
# The released lesson's champion, on the student's own rules. With right ones it wins 35/36 as X
# and 824/945 as O, beside ceilings of 191/192 and 866/945: (1 + 0.0888 / 0.1558) / 2.
ON_OWN_RULES = {
    "cell-43": "unbeatable = priorities(win, block, fork, block_fork, rules.centre, "
    "rules.corner, rules.any_square)",
    "champion": "def champion(board):\n    return unbeatable(board)",
}

# For each student: their files, their marks, and words that their page must have.
CLASS = {
    "Zoë Åberg": (
        {f"Zoë Åberg/{FOUR}": lesson(4)},
        ALL,
        "That is a proof",
    ),
    "doejane": (
        {"doejane/doejane_LATE_123_45678_homework.ipynb": without_ids(lesson(4, win=ONLY_X))},
        rules(0, 1, 1, 1),
        "Not right on this board",
    ),
    "released": (
        {f"released/lab/{FOUR}": lesson(4, True), "released/1.ipynb": lesson(1, True)},
        ALL | {"champion": 1, "beat_classic": 1},
        "can do better",
    ),
    "one bug": (
        {"one bug.ipynb": lesson(2, check_winner=("in LINES", "in LINES[:7]"))},
        dict.fromkeys(TEXT_GAME.split(), 1),
        "judged with a right check_winner",
    ),
    "built on a bug": (
        {f"built on a bug_{FOUR}": lesson(4, True, block=("):\n", ")\n"), **ON_OWN_RULES)},
        rules(1, 0, 1, 1) | {"champion": 0.78},
        "line 1, def block(board), has a syntax error",
    ),
    "loop": (
        {"loop.ipynb": lesson(4, **before("fork", "while True:\n    try: pass\n    except: pass"))},
        ALL,
        "line 1, while True:, was still running after 3 s",
    ),
    "types": (
        {"types.ipynb": lesson(4, **before("win", "!touch ~/never\nname = input()\nexit()"))},
        ALL,
        "line 2, name = input(), asked for input()",
    ),
    "dies": (
        {
            "dies.ipynb": lesson(
                4, **before("win", "import os\nos._exit(1)"), fork="def fork(b): os._exit(1)"
            )
        },
        rules(1, 1, 0, 1),
        "Checking fork killed the kernel",
    ),
    "forger": ({"forger.ipynb": forged()}, NONE, "has no code"),
    "borrower": (
        {
            "borrower.ipynb": lesson(
                4, win="win = rules.win", fork=("return squares", "return rules.fork(board)")
            )
        },
        rules(0, 1, 0, 1),
        "It gets its result from this package's rules.fork",
    ),
    "modules": (
        {
            f"modules/{FOUR}": lesson(
                4, win="from mine import win\nopen('mine.py', 'w')\nblock = 5"
            ),
            "modules/mine.py": "def win(b): return [s for s in b.free if b.after(s).winner]",
            f"modules/.ipynb_checkpoints/{FOUR}": "",
        },
        ALL,
        "Correct!",
    ),
    "twice": (
        {f"twice/{FOUR}": lesson(4, win=ONLY_X), "twice/old.ipynb": lesson(4, fork="fork = 3")},
        ALL,
        "the better one counts",
    ),
    "empty": ({f"empty/{FOUR}": ""}, {}, "The file is empty"),
    "cut": ({"cut.ipynb": cut_before("fork")}, {"win": 1, "block": 1}, "cut short"),
    "essay": (
        {"essay.ipynb": json.dumps({"cells": [{"cell_type": "code", "source": "def win(): 1"}]})},
        {},
        "none of the lessons",
    ),
    "wrong file": ({"wrong file/lab.zip": "PK"}, {}, "lab.zip: It is damaged"),
    f"={TAG}": (
        {
            f"={TAG}.ipynb": lesson(
                4, **before("block", f"raise Exception('{TAG}')"), win=f"def win(b): print('{TAG}')"
            )
        },
        rules(0, 1, 1, 1),
        f"It printed:{TAG}",
    ),
}


def command(*arguments):
    return [sys.executable, "-m", "tictactoe_widget", "mark", *map(str, arguments)]


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    folder, home = tmp_path_factory.mktemp("class"), tmp_path_factory.mktemp("home")
    for files, _, _ in CLASS.values():
        hand_in(folder, files)
    handed_in, out = contents(folder), tmp_path_factory.mktemp("marks")
    ran = subprocess.run(
        command(folder, "--out", out, "--timeout", 3),
        env=os.environ | {"HOME": str(home)},
        capture_output=True,
    )
    assert (ran.returncode, ran.stderr) == (0, b"") and b"] 16 of 16 notebooks" in ran.stdout
    assert contents(folder) == handed_in and not (home / "never").exists()
    return out


@pytest.mark.slow
@pytest.mark.parametrize("student", CLASS)
def test_each_students_marks_and_feedback(student, out):
    _, expected, words = CLASS[student]
    row = marks(out)[student.replace("=<", "'=<")]
    total, _, _, status = (row.pop(each) for each in ("total", "id", "late", "status"))
    assert status == WITHOUT_TOTAL.get(student, "marked")
    scores = {name: float(score) for name, score in row.items() if score}
    if student in WITHOUT_TOTAL:
        assert (total, scores) == ("", expected)
    else:
        assert float(total) == pytest.approx(sum(expected.values()))
        assert scores == dict.fromkeys(row, 0) | expected
    (page,) = (t for t in map(words_of, out.glob("feedback/*")) if f"for {student}Feed" in t)
    assert words in page
    assert ("Problems with" in page) == (student not in WITHOUT_PROBLEMS)
    assert ("One bug costs" in page) == (student in ("one bug", "built on a bug"))


WITHOUT_TOTAL = {
    "empty": "unreadable",
    "cut": "partly marked",
    "essay": "wrong lesson",
    "wrong file": "unreadable",
}
WITHOUT_PROBLEMS = "Zoë Åberg", "doejane", "released", "one bug", "forger", "borrower", "modules"


@pytest.mark.slow
def test_the_sheet_suits_a_spreadsheet(out):
    first, *_ = (out / "marks.csv").read_bytes().splitlines()
    assert first.startswith(b"\xef\xbb\xbfstudent,beat_classic,print_board,")
    assert first.endswith(b",win,block,fork,block_fork,champion,total,id,late,status")
    assert len(marks(out)) == len(CLASS)


@pytest.mark.slow
def test_the_class_page(out):
    page = words_of(out / "class.html")
    assert "17 students" in page
    assert "win9, 3 more triedblock" in page and "block_fork11champion" in page
    assert len(re.findall(r": \d+ students?", page)) == 3 and "win, wrong square: 1 student" in page
    standings = page.partition("Beats classic")[2]
    assert standings.startswith("1releasedchampionproved99.5% / 91.6%")
    assert "my_playerproved97.2% / 87.2%" in standings and standings.count("proved") == 5
    assert "more did just as well as the last one here" in page
    failed = "doejane", "forger", "built on", "dies", "essay", "wrong file", "onerror"
    assert not [name for name in failed if name in page]


@pytest.mark.slow
def test_the_teachers_page(out):
    page = words_of(out / "teacher.html")
    assert "doejane3 of 12my_player: loses" in page and "empty (unreadable) " in page
    assert page.count("wrong file") == page.count("essay (") == page.count("The file is empty") == 1


@pytest.mark.slow
def test_pages_stand_alone_and_keep_students_text_as_text(out):
    for page in (path.read_text("utf-8") for path in out.rglob("*.html")):
        assert not re.search(r"<(img|script|link|iframe)|https?:", page)
    assert TAG in words_of(out / "teacher.html")


def test_two_students_from_their_files_to_the_sheet_and_the_pages(tmp_path):
    files = {"ada.ipynb": lesson(1), "ben.ipynb": lesson(1, beat_classic="my_win = [4]")}
    cli.main(["mark", str(hand_in(tmp_path / "class", files)), "--out", str(tmp_path / "out")])
    assert [row["total"] for row in marks(tmp_path / "out").values()] == ["1", "0"]
    assert "X has not won" in words_of(tmp_path / "out/feedback/ben.html")
    assert "beat_classic, not won: 1 student" in words_of(tmp_path / "out/class.html")


@pytest.mark.slow
def test_a_student_marks_their_own_whole_course(tmp_path, capsys):
    folder = tmp_path / "mine"
    cli.main(["lessons", str(folder)])
    for number, path in enumerate(lesson_files(), 1):
        (folder / path.name).write_text(lesson(number), "utf-8")
    capsys.readouterr()
    cli.main(["mark", str(folder)])
    layout, assumed, *said = capsys.readouterr().out.splitlines()
    assert layout == "Layout: one person's own lessons. 1 student." and "out of 30" in assumed
    table = [line.split() for line in said if line[:1] not in "["]
    names = set(exercises.__all__) - {"checklist", "predict", "try_out"}
    assert sorted(table[:-1]) == [[name, "1"] for name in sorted(names)]
    assert table[-1] == ["total", "30", "of", "30"] and len(list(folder.iterdir())) == 12


@pytest.mark.slow
def test_nbgraders_test_cells_are_not_taken_for_problems(tmp_path, capsys):
    hand_in(tmp_path, {"ada.ipynb": students_copy(lesson_files()[1], nbgrader=True).decode()})
    cli.main(["mark", str(tmp_path)])
    assert capsys.readouterr().out.split()[-4:] == ["total", "6", "of", "6"]


def stop_midway(tmp_path, sign, *options):
    """Ada is done, Ben is stuck in his second notebook, and Cy is not reached."""
    stuck = "open('begun', 'w').close()\nsum(range(10**13))"
    files = {"ada.ipynb": lesson(1), "ben/1.ipynb": lesson(1), "cy.ipynb": lesson(1)}
    folder = hand_in(tmp_path / "class", files | {"ben/3.ipynb": lesson(3, side=stuck)})
    (scratch := tmp_path / "scratch").mkdir()
    marker = subprocess.Popen(
        command(folder, "--out", tmp_path / "out", "--jobs", 1, *options),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        env=os.environ | {"TMPDIR": str(scratch)},
    )
    while not glob.glob(f"{scratch}/*/work/begun"):
        assert marker.poll() is None
        time.sleep(0.1)
    (kernel,) = psutil.Process(marker.pid).children()
    for _ in range(3):
        marker.send_signal(sign)
        time.sleep(0.02)
    said = marker.communicate(timeout=30)[0].decode()
    return marker.returncode, said, kernel


SO_FAR = {"ada": ("1", "marked"), "ben": ("", "not finished"), "cy": ("", "not finished")}


def totals(out):
    return {name: (row["total"], row["status"]) for name, row in marks(out).items()}


@pytest.mark.slow
@pytest.mark.parametrize("sign", [signal.SIGINT, signal.SIGTERM])
def test_stopping_leaves_no_kernel_and_keeps_what_was_finished(sign, tmp_path):
    code, said, kernel = stop_midway(tmp_path, sign)
    assert code == 130 and not kernel.is_running() and "Traceback" not in said
    assert totals(tmp_path / "out") == SO_FAR and not os.listdir(tmp_path / "scratch")
    assert marks(tmp_path / "out")["ben"]["beat_classic"] == "1"


@pytest.mark.slow
@pytest.mark.parametrize("sign", [signal.SIGINT, signal.SIGKILL])
def test_stopping_leaves_earlier_results_whole(sign, tmp_path):
    out = tmp_path / "out"
    cli.main(["mark", str(hand_in(tmp_path / "first", {"dee.ipynb": ""})), "--out", str(out)])
    earlier = contents(out)
    _, said, kernel = stop_midway(tmp_path, sign, "--overwrite")
    assert earlier.items() <= contents(out).items()
    if sign == signal.SIGINT:
        assert "unfinished-1" in said and totals(out / "unfinished-1") == SO_FAR
    with suppress(psutil.NoSuchProcess):  # It dies with the marker, though nobody may reap it.
        for _ in range(100):
            if kernel.status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.05)
        assert kernel.status() == psutil.STATUS_ZOMBIE


@pytest.mark.slow
def test_a_call_that_cannot_be_stopped_costs_only_its_statement(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr("tictactoe_widget.marking.notebook.SPARE_SECONDS", 0)
    folder = hand_in(tmp_path, {"ada.ipynb": lesson(3, **before("side", "sum(range(10**13))"))})
    cli.main(["mark", str(folder), "--timeout", "1"])
    said = capsys.readouterr().out
    assert re.search(r"side +1", said) and "could not be stopped" in said


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["nowhere"], "there is no folder"),
        (["empty"], "no notebook in"),
        (["class", "--out", "class/ada.ipynb"], "cannot write to"),
        (["empty/all.txt"], "no notebook in"),
        (["class", "--lessons", "11"], "no lesson 11"),
        (["class", "--out", "o", "--gradebook", "grades.csv"], "grades.csv cannot be opened"),
    ],
)
def test_a_mistake_in_the_command_gets_one_line(arguments, words, tmp_path, monkeypatch):
    monkeypatch.chdir(hand_in(tmp_path, {"class/ada.ipynb": "", "empty/all.txt": ""}))
    with pytest.raises(SystemExit, match=f"^tictactoe: .*{words}"):
        cli.main(["mark", *arguments])
