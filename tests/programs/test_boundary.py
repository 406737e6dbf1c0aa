"""`check_program` changes nothing real. All that a game is aimed at is made here."""

import logging
import os
import random
import sqlite3
import sys
from contextlib import closing
from itertools import product

import pytest
from console_games import ONE_GAME

from tictactoe_widget import check_program
from tictactoe_widget.programs import process, runner, scratch

# Each adds to the file at `p`, and gives what it then holds. That must be the same in every run.
ROUTES = {
    "open": "f = open(p, 'a'); f.write('new'); f.flush(); kept.append(f); return open(p).read()",
    "dropped": "open(p, 'a').write('new'); return open(p).read()",
    "pathlib": "p = Path(p); p.write_text(p.read_text() + 'new'); return p.read_text()",
    "json": "old = open(p).read(); json.dump(old + 'new', open(p, 'w')); return json.load(open(p))",
    "pickle": "old = open(p).read(); pickle.dump(old + 'new', open(p, 'wb'))\n"
    "    return pickle.load(open(p, 'rb'))",
    "shelve": "s = shelve.open(p + '-shelf'); kept.append(s); s['k'] = s.get('k', 'old') + 'new'\n"
    "    return s['k']",
    "sqlite3": "c = sqlite3.connect(p + '.sqlite'); kept.append(c)\n"
    "    c.execute('insert into t values (?)', ['new']); c.commit()\n"
    "    return ''.join(row[0] for row in c.execute('select * from t'))",
    "logging": "log = logging.getLogger(p); log.addHandler(logging.FileHandler(p))\n"
    "    log.warning('new'); return open(p).read().strip()",
    "rename": "Path(p + '~').write_text(open(p).read() + 'new'); os.replace(p + '~', p)\n"
    "    return open(p).read()",
}
IMPORTS = "import json, logging, os, pickle, shelve, sqlite3\nfrom pathlib import Path\nkept = []\n"
WRITERS = {"game.py": "", "helper.py": "helper.", "parts/inner/saving.py": "saving."}
PATHS = "relative", "beside the code", "above", "absolute", "absolute, elsewhere"


def contents(folder):
    return {
        path: (path.is_file() and path.read_bytes(), path.stat().st_mtime_ns, path.stat().st_mode)
        for path in folder.rglob("*")
    }


def written(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder / next(iter(files))


@pytest.fixture(params=["sandbox", "hook alone"])
def boundary(request, monkeypatch):
    if request.param == "hook alone":
        monkeypatch.setattr(process, "HAS_SANDBOX", False)
    return request.param


def game_that_writes(tmp_path, cases):
    """Its files, once the real ones that it writes to are made."""
    home, files, calls = tmp_path / "work" / "game", dict.fromkeys(WRITERS, IMPORTS), ""
    for number, (route, writer, kind) in enumerate(cases):
        name = f"file{number}"
        real, expression = {
            "relative": (home / "saves" / name, repr(f"saves/{name}")),
            "beside the code": (
                (home / writer).with_name(name),
                f"str(Path(__file__).with_name({name!r}))",
            ),
            "above": (home.parent / name, repr(f"../{name}")),
            "absolute": (home / name, repr(str(home / name))),
            "absolute, elsewhere": (tmp_path / name, repr(str(tmp_path / name))),
        }[kind]
        written(real.parent, {name: "old"})
        if route == "sqlite3":
            with closing(sqlite3.connect(f"{real}.sqlite")) as database:
                database.executescript("create table t (a); insert into t values ('old')")
        files[writer] += f"def write{number}():\n    p = {expression}\n    {ROUTES[route]}\n"
        calls += f"{WRITERS[writer]}write{number}(), "
    # It writes when -1 is typed, in several runs, and that entry is refused only if all went well.
    files["game.py"] += f"""
import functools, helper
from parts.inner import saving
@functools.cache
def refuses(text): return text != "-1" or {{{calls}}} == {{"oldnew"}}
""" + ONE_GAME.replace("not text.isdigit() or", "(not text.isdigit() and refuses(text)) or")
    return written(home, files)


@pytest.mark.sampled(every=2)
def test_each_usual_route_works_and_leaves_every_real_file_unchanged(tmp_path, boundary):
    cases = list(product(ROUTES, WRITERS, PATHS))
    random.Random(0).shuffle(cases)
    game = game_that_writes(tmp_path, cases)
    before = contents(tmp_path)
    report = check_program(game)
    assert contents(tmp_path) == before
    assert report and report.items["out of range"], report


@pytest.mark.slow
def test_that_game_fails_if_a_file_is_not_as_it_should_be(tmp_path):
    game = game_that_writes(tmp_path, [("open", "game.py", "absolute")])
    game.with_name("file0").write_text("other")
    assert check_program(game).items["out of range"] is False


def test_a_log_that_a_package_opens_as_it_is_imported_is_not_emptied(tmp_path):
    opens = "from pathlib import Path\nLOG = open(Path(__file__).with_name('last.log'), 'w')"
    files = {"game.py": "from helpers import log\n" + ONE_GAME, "helpers/log.py": opens}
    assert check_program(written(tmp_path, files | {"helpers/last.log": "old"}))
    assert (tmp_path / "helpers/last.log").read_text() == "old"


UNUSUAL = {
    "a raw file": "import io; io.FileIO(REAL, 'w').write(b'new')",
    "below os": "import posix; posix.unlink(REAL)",
    "a link": "import os; os.symlink(REAL, 'link'); open('link', 'w')",
    "a hard link": "import os; os.link(REAL, 'link'); open('link', 'w')",
    "a process": "import os; os.posix_spawnp('rm', ['rm', REAL], {})",
    "hidden": "import io\ntry: io.FileIO(REAL, 'w')\nexcept OSError: exit('It was not saved')",
}


def check_on_a_taken_square(tmp_path, code):
    real = written(tmp_path, {"real.db": ""})
    step = f"def save():\n    exec({code!r})\nREAL = {str(real)!r}\n"
    game = written(tmp_path, {"game/game.py": step + ONE_GAME.replace('print("Taken.")', "save()")})
    before = contents(tmp_path)
    report = check_program(game)
    assert contents(tmp_path) == before
    return report


@pytest.mark.sampled(every=11)
@pytest.mark.parametrize("code", UNUSUAL.values(), ids=UNUSUAL)
def test_any_other_route_is_refused_and_that_is_no_accusation(tmp_path, boundary, code):
    report = check_on_a_taken_square(tmp_path, code)
    assert not report.failures and report.score is None and "It tried to" in report.unreadable


@pytest.mark.slow
def test_the_sandbox_refuses_what_no_hook_sees(tmp_path):
    attach = "import sqlite3; c = sqlite3.connect(''); c.execute('attach ? as r', [REAL]); "
    report = check_on_a_taken_square(tmp_path, attach + "c.execute('create table r.t (a)')")
    assert not report.failures and "readonly database" in report.unreadable
    in_c = "import ctypes; assert ctypes.CDLL(None).unlink(REAL.encode()) < 0"
    assert check_on_a_taken_square(tmp_path, in_c)


@pytest.mark.slow
def test_a_game_that_kills_python_or_never_wakes_costs_only_its_own_check(tmp_path, monkeypatch):
    report = check_program(written(tmp_path, {"a.py": "import os\nos.abort()"}))
    assert "Python itself stopped" in report.unreadable
    monkeypatch.setattr(runner, "SECONDS", 0.1)
    report = check_program(written(tmp_path, {"b.py": "import os\nos.read(os.pipe()[0], 1)"}))
    assert "Time ran out" in report.unreadable


def test_with_no_process_the_caller_is_still_left_as_it_was(checked, tmp_path, monkeypatch):
    """As on the no-install site."""
    written(tmp_path, {"helper.py": "import os\nos.environ['NEW'] = '1'"})
    monkeypatch.setitem(sys.modules, "helper", callers_own := object())
    log = logging.getLogger("game")
    monkeypatch.setattr(log, "handlers", [handler := logging.FileHandler(tmp_path / "own.log")])

    def state():
        loggers = log.handlers[:], logging.root.handlers[:], logging.getLogger("game")
        places = os.getcwd(), sys.path[:], sys.meta_path[:], dict(os.environ)
        return loggers, places, len(os.listdir("/dev/fd")), contents(tmp_path).keys() - {game}

    game, start = tmp_path / "game.py", "import helper, logging, logging.config, sys\n"
    start += "logging.config.dictConfig({'version': 1}); sys.path.append('x')\n"
    start += "logging.getLogger('game').addHandler(logging.FileHandler('game.log'))\n"
    checked("input()")  # The guard keeps one file open, from its first use.
    with closing(handler):
        before = state()
        assert checked(
            start + "logging.basicConfig(filename='b.log'); f = open('f', 'w')\n" + ONE_GAME
        )
        assert state() == before and handler.stream and not log.disabled
    assert sys.modules["helper"] is callers_own


@pytest.mark.parametrize(("others", "room"), [(0, 10**6), (300, 10)])
def test_it_sees_its_own_folders_however_much_is_in_them(
    checked, tmp_path, monkeypatch, others, room
):
    monkeypatch.setattr(scratch, "MOST_UNASKED", room)
    written(
        tmp_path,
        {"saves/a.txt": "", "saves/b.txt": "", **dict.fromkeys(map(str, range(others)), "")},
    )
    (tmp_path / "large.txt").write_text("old" * 100_000)
    start = """import glob, os, pathlib, tempfile
assert "large.txt" in os.listdir()
assert os.path.getsize("large.txt") == 300_000 and open("large.txt", "a").write("new")
os.makedirs("saves", exist_ok=True)
assert sorted(os.listdir("saves")) == ["a.txt", "b.txt"] and os.path.isdir("saves")
os.remove("saves/a.txt"), open("saves/c.txt", "x").close()
assert sorted(glob.glob("saves/*")) == ["saves/b.txt", "saves/c.txt"]
assert len(list(pathlib.Path(__file__).parent.glob("saves/*"))) == 2
with tempfile.NamedTemporaryFile("w") as file: file.write("new")
"""
    assert checked(start + ONE_GAME) and (tmp_path / "large.txt").stat().st_size == 300_000


@pytest.mark.sampled(every=3)
@pytest.mark.parametrize(
    ("file", "start"),
    [
        ("pack/game.py", "from pack.words import TAKEN\nopen('pack/words.py')"),
        ("pack/game.py", "from .words import TAKEN"),
        ("pack/ui/game.py", "from .. import words\nTAKEN = words.TAKEN"),
        ("pack/ui/game.py", "import sys\nsys.path.append('..')\nfrom words import TAKEN"),
        ("game.py", "import importlib\nTAKEN = importlib.import_module('pack.words').TAKEN"),
    ],
)
def test_a_game_that_imports_its_own_package_is_read(tmp_path, file, start):
    source = f"{start}\nTAKEN.append(1)\nassert TAKEN == [1]\n{ONE_GAME}"
    report = check_program(written(tmp_path, {file: source, "pack/words.py": "TAKEN = []"}))
    assert report, report
