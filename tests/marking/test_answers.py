"""An answer that passes after Run All earns its mark, and its page shows where it is."""

import json

import pytest
from classroom import bare_lesson, hand_in, lesson, marks, words_of

from tictactoe_widget.command import cli

pytestmark = pytest.mark.slow

START = "from tictactoe_widget import Board, exercises"
SPIN = """def spin():
    end = time.process_time() + 2.2
    while time.process_time() < end: pass"""
SIDE = "def side(board):\n    return [s for s in {} if board.is_free(s)]"
RIGHT, WRONG, FROM_SIDES = (SIDE.format(each) for each in ("(1, 3, 5, 7)", "(1, 3)", "SIDES"))
CHECK = "exercises.side(side)"


def cells(*sources):
    return {"3.ipynb": bare_lesson(3, START, *sources)}


# Each student's files, their points for `side`, and words that their page must have.
STUDENTS = {
    "other name": (
        cells(RIGHT.replace("side", "my_side"), "exercises.side(my_side)"),
        "1",
        "3.ipynb, cell 3, line 1:def my_side",
    ),
    "lambda": (
        cells("assert exercises.side(lambda b: [s for s in b.free if s % 2])"),
        "1",
        "line 1:assert exercises.side(lambda",
    ),
    "imported check": (
        cells(RIGHT.replace("side", "f"), "from tictactoe_widget.exercises import side\nside(f)"),
        "1",
        "def f",
    ),
    "global changed below": (
        cells("\n\nSIDES = 1, 3, 5, 7", FROM_SIDES, CHECK, "SIDES = []"),
        "1",
        "cell 3, line 3:SIDES = 1, 3",
    ),
    "broken below": (cells(RIGHT, CHECK, WRONG), "1", "(1, 3, 5, 7)"),
    "mended below": (cells(WRONG, CHECK, RIGHT), "1", "cell 5, line 1:def side"),
    "global set below": (cells(FROM_SIDES, CHECK, "SIDES = 1, 3, 5, 7"), "1", "Correct!"),
    "never right": (cells(WRONG, CHECK, "side = 3", CHECK), "0", "cell 3, line 1:def side"),
    "checks the wrong thing": (
        cells(WRONG, "exercises.win(side)", "exercises.side(print)"),
        "0",
        "def side",
    ),
    "first of two": (
        cells(RIGHT, "f = side", WRONG, "for each in f, side: exercises.side(each)"),
        "1",
        "(1, 3, 5, 7)",
    ),
    "tries until right": (
        cells(RIGHT, "f, side = side, len", "if not exercises.side(side): exercises.side(f)"),
        "1",
        "Correct!",
    ),
    "while it holds": (
        cells(FROM_SIDES, f"if 1:\n SIDES = 1, 3, 5, 7\n {CHECK}\n SIDES = ()"),
        "1",
        "Correct!",
    ),
    "loops after": (
        cells(RIGHT, f"if {CHECK}:\n while True: pass"),
        "1",
        "still running after 2 s",
    ),
    "slow check": (
        cells(
            "import time",
            RIGHT.replace(":", ":\n    if board == Board(): spin()", 1),
            SPIN,
            f"print({CHECK})",
        ),
        "1",
        "Correct!",
    ),
    "in a test": (
        cells(RIGHT.replace("side", "f"), "t = lambda: exercises.side(f)\nassert t()"),
        "1",
        "def f",
    ),
    "last value": (cells("1, 3, 5, 7", "SIDES = _", FROM_SIDES, "ls -l"), "1", "runs a command"),
    "future": (
        cells(
            "from __future__ import annotations", RIGHT.replace("board)", "board: Later)"), CHECK
        ),
        "1",
        "Later",
    ),
    "await": (
        cells("import asyncio\nSIDES = await asyncio.sleep(0, (1, 3, 5, 7))", FROM_SIDES),
        "1",
        "await",
    ),
    "bare pip": (
        cells("pip list", RIGHT),
        "1",
        "line 1, pip list, runs a command, which marking skips.",
    ),
    "magics": (
        cells(f"%%capture\n%%time\n1 / 0\n{RIGHT}", "%load_ext autoreload\n%autoreload 2"),
        "1",
        "cell 3, line 4:def side",
    ),
    "writes a module": (
        cells(f"%%writefile mine.py\n{RIGHT}", "from mine import side"),
        "1",
        "mine.py, line 1:def side",
    ),
    "subfolder": (
        {
            "lab/3.ipynb": bare_lesson(3, "from lib.mine import side"),
            "lab/lib/mine.py": f"# Mine\n{RIGHT}",
        },
        "1",
        "lib/mine.py, line 2:def side",
    ),
    "data": (
        cells("import json\nSIDES = json.load(open('sides.json'))", FROM_SIDES)
        | {"sides.json": json.dumps([1, 3, 5, 7])},
        "1",
        "sides.json: not marked, but there",
    ),
    "shadows": (
        cells("import random", RIGHT) | {"random.py": "1 / 0", "ctypes.py": "1 / 0"},
        "1",
        "Correct!",
    ),
    "needs a library": (
        cells("import absent as a", "SIDES = a.odd()", FROM_SIDES, CHECK),
        "",
        "needs the module absent",
    ),
    "imports inside": (cells("def side(b):\n    import absent"), "", "needs the module absent"),
    "forgot the module": (
        cells("def side(b): ...", "from mine import side"),
        "",
        "needs the module mine",
    ),
    "wrong anyway": (cells("from google.colab import drive", FROM_SIDES), "0", "NameError"),
    "syntax": (cells(RIGHT.replace(":", "")), "0", "cell 3, line 1:def side(board)\n"),
    "odd syntax": (
        cells("if 1:\nx", "(" * 999, "x = '\0", "  a\n b", "-" * 10**5, RIGHT),
        "1",
        "Cell 7, line 1, ---",
    ),
    "garbles the reply": (
        cells(
            "import gc, io",
            "[each.write(b'1') for each in gc.get_objects() if type(each) is io.BufferedWriter]",
            RIGHT,
        ),
        "1",
        "kept the marker from answering",
    ),
    "exported": ({"3.html": lesson(3), "3.py": RIGHT}, "", "no notebook, only 3.html and 3.py"),
}


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    folder, out = tmp_path_factory.mktemp("class"), tmp_path_factory.mktemp("out")
    for student, (files, _, _) in STUDENTS.items():
        hand_in(folder / student, files)
    cli.main(["mark", str(folder), "--out", str(out), "--exercises", "side", "--timeout", "2"])
    return out


@pytest.mark.parametrize("student", STUDENTS)
def test_the_points_and_the_page(student, out):
    _, points, words = STUDENTS[student]
    page = words_of(out / "feedback" / f"{student.replace(' ', '_')}.html")
    assert marks(out)[student]["total"] == points and words in page
    assert ("still running" in page) == (student == "loops after")
    assert ("syntax error" in page) == ("syntax" in student)
    assert ("needs the module" in page) == ("needs the module" in words)


def test_this_packages_own_rule_does_not_take_the_place_of_a_wrong_answer(tmp_path):
    wrong = "def win(board): return []\nexercises.win(win)"
    files = {
        "imports.ipynb": bare_lesson(4, START, wrong, "from tictactoe_widget.rules import *"),
        "peeks.ipynb": bare_lesson(4, f"{START}, rules", "exercises.win(rules.win)", wrong),
    }
    cli.main(["mark", str(hand_in(tmp_path, files)), "--out", str(tmp_path), "--exercises", "win"])
    assert [row["total"] for row in marks(tmp_path).values()] == ["0", "0"]


def test_installing_is_no_problem(tmp_path):
    installs = "%pip install --no-deps tictactoe_widget-0.4.0-py3-none-any.whl", "!pip -q install a"
    hand_in(tmp_path, {"ada.ipynb": bare_lesson(3, *installs, START, RIGHT)})
    cli.main(["mark", str(tmp_path), "--out", str(tmp_path)])
    assert marks(tmp_path)["ada"]["total"] == "1"
    assert "Problems" not in words_of(tmp_path / "feedback/ada.html")


@pytest.mark.slow
def test_a_stand_in_is_not_held_against_an_answer_and_does_not_do_its_work(tmp_path):
    signed = '{"win": 1, "draw": 0, "loss": -1}[solve(b).result] * (1 if b.turn == "X" else -1)'
    passing_on = {
        "mended_value": "def mended_value(board): return value(board)",
        "champion": "def champion(board): return best_move(board)",
    }
    files = {
        "wrong.ipynb": lesson(5, value="def value(board): return 0"),
        "borrowed.ipynb": lesson(5, value=f"def value(b): return {signed}"),
        "blank.ipynb": lesson(5, solved=False, **passing_on),
        "untouched.ipynb": lesson(5, solved=False),
    }
    folder, out = hand_in(tmp_path / "in", files), tmp_path / "out"
    names = "value", "mended_value", "best_move", "champion"
    cli.main(["mark", str(folder), "--exercises", ",".join(names), "--out", str(out)])
    points = {student: "".join(row[each] for each in names) for student, row in marks(out).items()}
    assert points == {"wrong": "0111", "borrowed": "0111", "blank": "0000", "untouched": "0000"}
    assert "this package" not in words_of(out / "feedback/wrong.html")
    assert "mended_value2, 1 more triedbest_move" in words_of(out / "class.html")


def test_a_failure_that_would_name_its_student_stays_off_the_projector(tmp_path):
    answers = {
        "Ada Lovelace": "print('by alovelace'); return [0]",
        "Li": "return open('C:/Users/xyz/a.txt')",
        "Ben": "print('Anyone could print this'); return []",
    }
    files = {f"{n}.ipynb": bare_lesson(3, f"def side(b): {code}") for n, code in answers.items()}
    cli.main(["mark", str(hand_in(tmp_path, files)), "--out", str(tmp_path)])
    page = words_of(tmp_path / "class.html")
    assert page.count(": 1 student") == 3 and "Anyone could print this" in page
    assert "lovelace" not in page and "xyz" not in page


def test_one_bug_in_lesson_8_costs_one_point_and_its_old_edition_gets_no_total(tmp_path):
    def answers(names, **edits):
        texts = {cell["id"]: cell["source"] for cell in json.loads(lesson(8, **edits))["cells"]}
        checked = [f"{texts[f'{name}-starter']}\nexercises.{name}({name})" for name in names]
        return bare_lesson(8, START, "import random", *checked)

    names = "update", "learn_from_game", "explore_or_best"
    files = {
        "ada.ipynb": answers(names, update=("0.3 *", "0.5 *")),
        "ben.ipynb": answers(names[:1]),
    }
    folder, out = hand_in(tmp_path / "in", files), tmp_path / "out"
    cli.main(["mark", str(folder), "--lessons", "8", "--out", str(out)])
    ada, ben = marks(out)["ada"], marks(out)["ben"]
    assert [ada[name] for name in (*names, "total")] == ["0", "1", "1", "2"]
    assert (ben["update"], ben["total"], ben["status"]) == ("1", "", "partly marked")
    assert "--exercises learn_from_game=0,explore_or_best=0" in words_of(out / "teacher.html")
