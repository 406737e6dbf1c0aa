"""Install or build from scratch, as a teacher would, and play on the result."""

import json
import subprocess
import sys
import threading
import venv
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from console_games import ONE_GAME, RULES
from lab import Notebook, edit_break_and_mend, expect_to_be_told_to_run, serve
from playwright.sync_api import expect

from tictactoe_widget.command.lessons import students_copy

PROJECT = Path(__file__).resolve().parents[2]

OBSERVED = {
    "first = [4]\ncheck(lambda b: first.pop() if first else strategies.expert(b))": "is taken by X",
    "import time\ncheck(lambda b: time.sleep(9) or strategies.expert(b))": "Proved",
    "import time\nexplain(lambda b: time.sleep(99), Board(), time_limit=1)": "still running",
    "import random\ncheck(lambda b: random.choice(b.free))": "about: win",
    "def f(b):\n    b.free[0]\ncheck(f)": "without reaching a return",
    "check(adapt(lambda cells: cells.index(0) + 1, [0] * 9))": "counts squares from 1",
    "def worth(b):\n    if b.is_over: return -1 if b.winner else 0\n"
    "    return min(-worth(b.after(s)) for s in b.free)\n"
    "check(lambda b: {s: -worth(b.after(s)) for s in b.free}, start='X.. .O. ...')": "wrong choice",
    "trace(worth, 'XOX OO. .X.')": "after 14 calls",
    "learning_curve(strategies.classic, int, 10)": "Games that it can lose",
    "exercises.evaluate(lambda b: b[3::7].count('X') - b[3::7].count('O'))": "Correct! With it",
}


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    subprocess.run(
        [sys.executable, "-m", "pip", "wheel", "--no-deps", PROJECT], cwd=folder, check=True
    )
    return next(folder.glob("*.whl"))


def test_the_wheel_has_the_package_and_the_lessons_and_nothing_else(wheel):
    tracked = subprocess.check_output(["git", "ls-files"], cwd=PROJECT, text=True).split()
    expected = {name for name in tracked if name.startswith("tictactoe_widget/")}
    expected |= {f"tictactoe_widget/{name}" for name in tracked if name.startswith("notebooks/")}
    shipped = {name for name in zipfile.ZipFile(wheel).namelist() if ".dist-info/" not in name}
    assert shipped == expected and "tictactoe_widget/py.typed" in shipped


def test_a_clean_install_opens_the_lessons_from_a_wheel_and_from_git(wheel, tmp_path, page):
    venv.create(env := tmp_path / "env", with_pip=True)
    # uv fetches what the wheel asks for in a tenth of pip's time. pip installs the package itself.
    uv = sys.executable, "-m", "uv", "pip"
    subprocess.run([*uv, "install", "--quiet", "--python", env, wheel], check=True)
    subprocess.run([*uv, "uninstall", "--python", env, "tictactoe_widget"], check=True)
    pip = env / "bin/pip", "--quiet"
    for name, source in {"wheel": wheel, "git": f"git+{PROJECT.as_uri()}"}.items():
        subprocess.run([*pip, "install", "--no-compile", source], check=True)
        with serve(tmp_path / name, [env / "bin/tictactoe"]) as address:
            notebook = Notebook(page, address)
            notebook.view(0).beat_classic()
            where = notebook.run(0, "import tictactoe_widget; tictactoe_widget.__file__")
            expect(where).to_contain_text(str(env))
        assert len(list((tmp_path / name / "tictactoe-lessons").glob("*.ipynb"))) == 10
        subprocess.run([*pip, "uninstall", "--yes", "tictactoe_widget"], check=True)


@pytest.fixture
def site(tmp_path):
    """The address of a newly built site, under a sub-path of a plain file server."""
    folder = tmp_path / "some" / "course"
    subprocess.run([sys.executable, PROJECT / "scripts/build_site.py", folder], check=True)
    for lesson in PROJECT.glob("notebooks/*.ipynb"):
        assert (folder / "files" / lesson.name).read_bytes() == students_copy(lesson)
    for name in "python_stdlib.zip", "ipython-*.whl", "tictactoe_widget-*.whl":
        with zipfile.ZipFile(next(folder.glob(f"static/pyodide/{name}"))) as archive:
            assert any(each.endswith(".pyc") for each in archive.namelist())
    config = json.loads((folder / "jupyter-lite.json").read_text())
    config["jupyter-config-data"]["exposeAppInBrowser"] = True
    (folder / "jupyter-lite.json").write_text(json.dumps(config))
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/some/course/"
        server.shutdown()


# One game writes as usual, and one by a route that no stand-in covers.
SAVED_FILES = f"""\
import logging, os, pathlib, sqlite3
os.mkdir("saves")
real = pathlib.Path("saves/log.txt").absolute()
real.write_text("old")
start = f"import io, logging, os, sqlite3\\nREAL = {{str(real)!r}}\\n"
writes = '''assert os.listdir("saves") == ["log.txt"] and open(REAL).read() == "old"
open(REAL, "w").close(), sqlite3.connect(REAL + ".db").execute("create table t (a)")
logging.getLogger("game").addHandler(logging.FileHandler("saves/log.txt"))
'''
for name, step in ("usual.py", writes), ("raw.py", "io.FileIO(REAL, 'w')\\n"):
    pathlib.Path(name).write_text(start + step + {ONE_GAME!r})
usual, raw = check_program("usual.py"), check_program("raw.py")
assert usual and "It tried to change /drive/saves/log.txt" in raw.unreadable, (usual, raw)
assert real.read_text() == "old" and os.listdir("saves") == ["log.txt"]
assert not logging.getLogger("game").handlers and real.write_text("new")
print("All is", "whole")
"""

# A sample that its count of calls ends, an old cache, a count of games, and a fault to place.
# IPython would drop a blank first line, and so number the lines differently.
SAME_ANYWHERE = """\
import functools, random
def playout(b): return b.winner if b.is_over else playout(b.after(random.choice(b.free)))
def gambler(b):
    return max(b.free, key=lambda s: [playout(b.after(s)) for _ in range(9)].count(b.turn))
pick, log = strategies.expert, []
cached = functools.lru_cache(9)(lambda b: pick(b))
cached(Board("X.. .O. ..X"))
pick = strategies.classic
def counts(b): return log.append(b) or strategies.expert(b)[len(log) // 10**6]
def worth(b):
    if b.is_over: return -1 if b.winner else 0
    return max(worth(b.after(s)) for s in b.free)
faulty = check(lambda b: {s: -worth(b.after(s)) for s in b.free}, start="X.. .O. ..X")
assert faulty.findings[0].line
reports = check(gambler, seats="O"), check(cached), check(counts), faulty
text = str(reports)
"""


@pytest.mark.experiments
def test_the_site_needs_nothing_from_outside_and_keeps_saved_work(site, page, cell):
    outside = []
    page.context.route(
        lambda url: urlsplit(url).netloc != urlsplit(site).netloc,
        lambda route: (outside.append(route.request.url), route.abort()),
    )
    notebook = Notebook(page, f"{site}lab/index.html?path=1-play.ipynb")
    notebook.view(0).beat_classic()

    notebook.command("notebook:insert-cell-above")
    notebook.run(0, "")
    notebook.select(0)
    notebook.command("notebook:insert-cell-above")
    edit_break_and_mend(notebook)
    expect(notebook.run(1, "check(mine)")).to_contain_text("58 games as X and 429 games as O")

    cached = "import functools\n@functools.cache\ndef deep(board): return deep(board)\ncheck(deep)"
    expect(notebook.run(1, cached)).to_contain_text("kept calling itself")

    expect(notebook.run(1, "check(lambda board: exit())")).to_contain_text("called exit()")

    for source, words in OBSERVED.items():
        expect(notebook.run(1, source)).to_contain_text(words)

    there = notebook.run(1, SAME_ANYWHERE + "print(text)").locator(".jp-OutputArea-output pre").last
    expect(there).to_contain_text("Shortest loss", timeout=120_000)
    assert there.text_content() == cell(SAME_ANYWHERE)["text"] + "\n"

    program = RULES.replace("(2, 5, 8)", "(2, 5, 7)")
    program = program.replace('print("Taken.")', "while True: print('Taken.')")
    saved = f"import pathlib; pathlib.Path('game.py').write_text({program!r})\n"
    report = notebook.run(1, saved + "check_program('game.py')")
    expect(report).to_contain_text('A small change to line 2 makes "wins" hold', timeout=120_000)
    expect(report).to_contain_text("printed thousands of lines")

    expect(notebook.run(1, SAVED_FILES)).to_contain_text("All is whole", timeout=120_000)

    text_game = "exercises.try_out(lambda x, o: x(0), lambda b: int(input()), min)"
    for source, typed, words in [
        ("print('Hello,', input())", "Ada", "Hello, Ada"),
        (text_game, "quit", "You gave up"),
    ]:
        notebook.select(1, source)
        page.evaluate("() => { jupyterapp.commands.execute('notebook:run-cell'); }")  # It waits.
        page.locator(".jp-Stdin-input").fill(typed)
        page.keyboard.press("Enter")
        expect(notebook.cell(1)).to_contain_text(words)
        # Half a second after an input, Lab selects that cell again.
        page.evaluate("new Promise((done) => setTimeout(done, 1500))")

    count = "import ipywidgets; print(len(ipywidgets.widgets.widget._instances), 'widgets')"
    counts = set()
    for _ in range(3):
        notebook.view(2)
        expect(counted := notebook.run(1, count).locator(".jp-OutputArea")).to_contain_text("widg")
        counts.add(counted.inner_text())
    assert len(counts) == 1

    notebook.cell(2).locator(".ttt-status").click()
    page.keyboard.type("x4")
    expect(notebook.cell(2)).to_contain_text("1. You: X at 4")

    notebook.session("restartKernel()")
    expect_to_be_told_to_run(notebook.cell(2))
    notebook.wait_until_ready()
    notebook.view(2).take(4)
    notebook.reload()
    expect(notebook.cell(0)).to_contain_text("def mine(board)")
    expect_to_be_told_to_run(notebook.cell(2))
    notebook.view(2).take(4)
    assert outside == []
