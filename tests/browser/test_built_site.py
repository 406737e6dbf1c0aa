"""Build the no-install site, and use it at a desk and on a phone."""

import subprocess
import sys
import zipfile
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from console_games import ONE_GAME, RULES
from lab import (
    RUN_BUTTON,
    Notebook,
    View,
    edit_break_and_mend,
    expect_to_be_told_to_run,
    serve_files,
)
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
def site(tmp_path_factory):
    """The address of a newly built site, under a sub-path of a plain file server."""
    top = tmp_path_factory.mktemp("site")
    folder = top / "some" / "course"
    subprocess.run([sys.executable, PROJECT / "scripts/build_site.py", folder], check=True)
    for lesson in PROJECT.glob("notebooks/[!._]*"):
        assert (folder / "files" / lesson.name).read_bytes() == students_copy(lesson)
    for name in "python_stdlib.zip", "ipython-*.whl", "tictactoe_widget-*.whl":
        with zipfile.ZipFile(next(folder.glob(f"static/pyodide/{name}"))) as archive:
            assert any(each.endswith(".pyc") for each in archive.namelist())
    with serve_files(top) as address:
        yield f"{address}some/course/"


@pytest.fixture
def new_visitor(browser):
    """A page that has none of the files and tabs that the site keeps for earlier visitors."""
    with browser.browser.new_context(viewport={"width": 1400, "height": 1000}) as context:
        yield context.new_page()


def test_on_a_phone_taps_alone_lead_from_the_sites_address_to_a_win(site, browser):
    size = {"width": 390, "height": 750}
    with browser.browser.new_context(viewport=size, has_touch=True, is_mobile=True) as phone:
        page = phone.new_page()
        page.goto(site)
        cell = page.locator(".jp-Cell").first
        expect(cell).to_contain_text("This is only a picture", timeout=90_000)
        expect(page.locator("#filebrowser")).to_be_hidden()
        page.wait_for_function("cell => cell.offsetWidth > 370", arg=cell.element_handle())
        code = cell.locator(".cm-scroller")
        expect(code).to_contain_text("press ▶")
        assert code.evaluate("code => code.scrollWidth <= code.clientWidth")

        page.locator(RUN_BUTTON).tap()
        view = View(cell.locator(".ttt"), by_touch=True)
        expect(view.status).to_contain_text("Your turn", timeout=120_000)
        expect(view.status).to_be_in_viewport(ratio=1)
        view.take(0)
        expect(view.reasoning.get_by_text("Take the centre").first).to_be_in_viewport(ratio=1)
        view.new_game()
        view.beat_classic()

        page.get_by_role("menuitem", name="View", exact=True).tap()
        page.get_by_role("menuitem", name="File Browser").first.tap()
        expect(page.locator("#filebrowser").get_by_title("your-own-program")).to_be_visible()
        page.touchscreen.tap(370, 400)
        expect(page.locator("#filebrowser")).to_be_hidden()
        page.set_viewport_size({"width": 900, "height": 390})
        expect(page.locator(".jp-SideBar.jp-mod-left")).to_be_visible()


def test_a_cell_that_is_run_the_moment_that_it_shows_is_not_skipped(site, new_visitor):
    new_visitor.goto(site)
    run = """() => document.querySelector(".jp-Cell") &&
        !!jupyterapp.commands.execute("notebook:run-cell-and-select-next")"""
    new_visitor.wait_for_function(run, timeout=90_000)
    expect(new_visitor.locator(".ttt-status")).to_contain_text("Your turn", timeout=120_000)


def test_a_student_uploads_a_game_reads_its_report_and_wins_the_replay(site, new_visitor, tmp_path):
    page = new_visitor
    notebook = Notebook(page, f"{site}lab/index.html?path=your-own-program.ipynb")
    (mine := tmp_path / "my game.py").write_text(RULES.replace('print("Drawn")', "print(drawn)"))
    with page.expect_file_chooser() as chooser:
        page.locator('#filebrowser [data-jp-item-name="uploader"]').click()
    chooser.value.set_files(mine)
    expect(page.locator(".jp-FileEditor")).to_contain_text("LINES")  # Lab opens what is uploaded.
    page.get_by_role("tab", name="your-own-program.ipynb").click()

    source = notebook.cell(1).locator(".cm-line").all_inner_texts()
    report = notebook.run(1, "\n".join(source).replace("sample_game.py", "my game.py"))
    expect(report).to_contain_text("Failed: my game.py fails", timeout=120_000)
    expect(report).to_contain_text("line 51")
    expect(report).to_contain_text('replay(check_program("my game.py"))')

    view = notebook.view(3)
    expect(view.root).to_contain_text("You are X, and the computer in my game.py is O.")
    view.press("Play from here")
    game = View(view.root.locator(".ttt"))
    game.take(0)
    game.take(2)
    game.squares.nth(1).click()
    expect(game.status).to_contain_text("You win!")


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
