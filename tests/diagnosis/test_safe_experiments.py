"""Edited code touches nothing of the student's, reaches no file, and cannot run away."""

import ast
import importlib
import sys
import tracemalloc

import pytest
from faults import CACHED, MEMO
from styles import STYLES, edited

from tictactoe_widget import Board, check
from tictactoe_widget.diagnosis.experiments import mending
from tictactoe_widget.diagnosis.experiments.outside import way_out
from tictactoe_widget.diagnosis.experiments.program_copy import copy_of
from tictactoe_widget.diagnosis.experiments.steps import Steps, counted
from tictactoe_widget.guard.counting import TooManyCalls
from tictactoe_widget.guard.snapshot import Snapshot

pytestmark = pytest.mark.experiments

START = "X.. .O. ..."
FAULTY = edited(STYLES[CACHED], "max(-worth(", "max(worth(")

KEEPERS = {
    "a global": "seen = []\ndef mine(board):\n    seen.append(1)\n    return len(seen)",
    "a default": "def mine(board, seen=[]):\n    seen.append(1)\n    return len(seen)",
    "a closure": """
def make():
    calls = 0
    def mine(board):
        nonlocal calls
        calls += 1
        return calls
    return mine
mine = make()
""",
    "classes": """
from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple
class Mark(Enum):
    X = 1
class Move(NamedTuple):
    square: int
class Base:
    seen = []
    @classmethod
    def note(cls):
        cls.seen.append(Mark.X)
    @property
    def total(self):
        return len(self.seen)
@dataclass
class Player(Base):
    moves: list = field(default_factory=list)
    def move(self, board):
        super().note()
        self.moves.append(Move(self.total))
        return self.moves[-1].square
mine = Player().move
""",
    "a bound method of a list": """
from functools import partial
seen = []
note = partial(seen.append, 1)
mine = priorities(lambda board: note() or len(seen))
""",
}


@pytest.mark.parametrize("name", KEEPERS)
def test_a_copy_works_as_the_program_does_and_shares_nothing(cell, name):
    mine = cell(KEEPERS[name])["mine"]
    before, copied = Snapshot(mine, "mine"), copy_of(mine).code
    answers = [copied(Board()), copied(Board())]
    assert before.changed() == [] and way_out(copied) == ""
    assert answers == [mine(Board()), mine(Board())] and answers[0] != answers[1]


def test_the_students_code_is_not_swapped_even_for_a_moment(cell, monkeypatch):
    cell(edited(STYLES[MEMO], "turn == me else min", "turn != me else min"))
    method, seen, trial = cell["Player"].worth, set(), mending.Mender._trial

    def watched(*arguments):
        seen.add((cell["Player"].worth, method.__code__, len(cell["mine"].__self__.memo)))
        if len(seen) == 1 and (calls.append(1) or len(calls) == 50):
            raise KeyboardInterrupt
        return trial(*arguments)

    calls, own = [], (method, method.__code__, 0)
    monkeypatch.setattr(mending.Mender, "_trial", watched)
    with pytest.raises(KeyboardInterrupt):
        check(cell["mine"], start=START)
    assert seen == {own} and len(calls) == 50


@pytest.mark.parametrize(
    ("imports", "line", "name"),
    [
        ("", "open(PATH, 'w').close()", "open"),
        ("import os", "os.remove(PATH)", "os"),
        ("from os import remove", "remove(PATH)", "posix"),
        ("import pathlib; where = pathlib.Path(PATH)", "where.unlink()", "pathlib"),
        ("import shutil; jobs = [shutil.rmtree]", "jobs[0](PATH)", "shutil"),
        ("", "import subprocess; subprocess.run(['rm', PATH])", "subprocess"),
        ("", "eval('open')(PATH, 'w')", "eval"),
        ("from itertools import count; numbers = count()", "list(numbers)", "count"),
        ("import logging; log = logging.getLogger()", "log.error(PATH)", "logging"),
    ],
)
def test_code_that_reaches_files_or_processes_is_not_edited(cell, tmp_path, imports, line, name):
    (kept := tmp_path / "kept.txt").write_text("notes")
    never = f"def worth(board):\n    if len(board.free) > 9:\n        {line}\n"
    cell(f"PATH = {str(kept)!r}\n{imports}")(FAULTY.replace("def worth(board):\n", never))
    report = check(cell["mine"], start="XO. .X. ...")
    assert not any(each.function or each.line for each in report.findings)
    assert way_out(copy_of(cell["mine"]).code) == name and kept.read_text() == "notes"


def test_a_method_that_the_player_never_names_does_not_count(cell):
    draws = "    def show(self):\n        os.system('clear')\n\n    def move"
    assert (
        way_out(
            copy_of(cell("import os" + edited(STYLES[MEMO], "    def move", draws))["mine"]).code
        )
        == ""
    )


@pytest.mark.parametrize(
    "source",
    [
        "while True:\n    try:\n        while True: pass\n    except: pass",
        "moves = [0]\nfor move in moves: moves.append(move)",
        "text = 'XO'\nwhile True: text += text",
        "def f(text): return f(text[:-1] + text)\nf('XO')",
        "best = 10 ** 9\n[None] * best",
        "best = 10 ** 9\nlist(range(best))",
        "best = 10 ** 9\nbest ** best",
        "import itertools\n[n for n in itertools.count()]",
        "from itertools import count as numbers\nlist(numbers())",
        "import itertools\n0 in itertools.cycle([1])",
        "import itertools\nmax(itertools.product(range(9), repeat=20))",
        "sum(iter(int, 1))",
        "def f(n): return n and f(n - 1) + f(n - 1)\nf(99)",
    ],
)
def test_code_that_runs_away_is_stopped_by_a_count(source):
    steps = Steps(builtins := dict(vars(sys.modules["builtins"])))
    builtins.update(steps.for_edits())
    steps.allow(10_000)
    tracemalloc.start()
    try:
        with pytest.raises(TooManyCalls):
            exec(compile(counted(ast.parse(source)), "<edit>", "exec"), {"__builtins__": builtins})
        assert tracemalloc.get_traced_memory()[1] < 1e6
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("call", ["count()", "it.repeat(0)"])
def test_a_copy_cannot_list_what_the_notebook_imported(cell, call):
    cell("import itertools as it\nfrom itertools import count")
    copied = copy_of(cell(f"def mine(): return list({call})")["mine"])
    copied.steps.allow(1000)
    with pytest.raises(TooManyCalls):
        copied.code()


@pytest.fixture
def module(tmp_path, monkeypatch):
    (tmp_path / "faulty_search.py").write_text(
        "import math\n" + FAULTY.replace("-1 if", "-math.ceil(1) if")
    )
    monkeypatch.syspath_prepend(tmp_path)
    yield importlib.import_module("faulty_search")
    del sys.modules["faulty_search"]


def test_a_file_is_edited_only_in_a_copy(cell, module, tmp_path):
    before = (tmp_path / "faulty_search.py").read_text()
    cell("import faulty_search\ndef mine(board):\n    return faulty_search.mine(board)")
    finding = check(cell["mine"], start=START).findings[0]
    assert (finding.function, finding.line) == ("worth", 9)
    assert (tmp_path / "faulty_search.py").read_text() == before


def test_a_file_that_has_changed_since_its_import_is_not_quoted(module, tmp_path):
    (tmp_path / "faulty_search.py").write_text("import math\n" + STYLES[CACHED])
    findings = check(module.mine, start=START).findings
    assert findings and "worth" not in [each.function for each in findings]


def test_an_edit_that_removes_a_lambda_leaves_python_standing(cell):
    cell(FAULTY)("own = lambda cells, mark: mine(Board(cells, turn=mark))")
    cell("player = adapt(lambda c, m: own(c, m), [None for _ in range(9)], pass_mark=True)")
    assert check(cell["player"], start=START).findings[0].function == "worth"
