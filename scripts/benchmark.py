"""Measure speed beside a peer, in one run. docs/figures.md explains each row.

Usage: python scripts/benchmark.py   (needs the `benchmark` extra, npm, and Chromium on PATH)
"""

import gc
import re
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from inspect import getsource
from pathlib import Path
from statistics import median
from time import perf_counter

import benchmark_diagnosis
import benchmark_marking
import benchmark_programs
import benchmark_site
import benchmark_state
from benchmark_state import row

from tictactoe_widget import LINES, Board, check, explain, solve, trace
from tictactoe_widget.guard.hooks import call_with_hook

sys.path.insert(0, str(Path(__file__).parent.parent / "tests" / "browser"))

RUNS = 15
GAMES = 500


def five_rules(board):
    """Win, block, centre, corner, side. It reads a Board and a plain list alike."""
    marks = list(board)
    me, them = ("X", "O") if marks.count(None) % 2 else ("O", "X")
    for mark in (me, them):
        for a, b, c in LINES:
            line = [marks[a], marks[b], marks[c]]
            if line.count(mark) == 2 and None in line:
                return (a, b, c)[line.index(None)]
    return next(square for square in (4, 0, 2, 6, 8, 1, 3, 5, 7) if marks[square] is None)


def minimax(board):
    def value(board):
        if board.is_over:
            return -1 if board.winner else 0
        return max(-value(board.after(square)) for square in board.free)

    return max(board.free, key=lambda square: -value(board.after(square)))


def alpha_beta(board, alpha=-1, beta=1):
    if board.is_over:
        return -1 if board.winner else 0
    for square in board.free:
        alpha = max(alpha, -alpha_beta(board.after(square), -beta, -alpha))
        if alpha >= beta:
            break
    return alpha


def cost_of_a_full_trace():
    """The megabytes that tracing a whole minimax adds at its peak, and the widgets that it does."""
    import resource

    from ipywidgets.widgets.widget import _instances as widgets

    def peak():
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000  # Linux counts in kB.

    trace(minimax, "XOX OO. .X.")
    small, before = len(widgets), peak()
    assert trace(minimax, Board()).count == 549_946
    return peak() - before, len(widgets) - small, small


def tracing_in_a_passing_check():
    calls = Counter()

    def count(frame, event, argument):
        if event == "call":
            calls[frame.f_code] += 1

    call_with_hook("profile", count, lambda: check(minimax, start="X.. .O. ..."))
    is_tracing = re.compile(r"tictactoe_widget/(tracing|diagnosis/search)/").search
    return sum(times for code, times in calls.items() if is_tracing(code.co_filename))


def bare_walk(state, marks, seat, counts):
    """Count the results of `five_rules` in one seat: no guard, no diagnosis."""
    if state.is_terminal():
        counts[int(state.returns()[seat])] += 1
        return counts
    player = state.current_player()
    for square in [five_rules(marks)] if player == seat else state.legal_actions():
        after = [*marks[:square], "XO"[player], *marks[square + 1 :]]
        bare_walk(state.child(square), after, seat, counts)
    return counts


def time_once(name):
    """Seconds for one piece of work in this process, imports left out."""
    import pyspiel
    from open_spiel.python.algorithms.minimax import alpha_beta_search

    game = pyspiel.load_game("tic_tac_toe")
    work = {
        "solve": lambda: solve(Board()),
        "alpha-beta": lambda: alpha_beta_search(game),
        "check": lambda: str(check(five_rules)),
        "walk": lambda: [
            bare_walk(game.new_initial_state(), [None] * 9, s, [0] * 3) for s in (0, 1)
        ],
        "guarded": lambda: explain(minimax, Board()),
        "unguarded": lambda: minimax(Board()),
        "traced": lambda: trace(alpha_beta, Board()),
        "untraced": lambda: alpha_beta(Board()),
    }[name.removesuffix(" again")]
    if name.endswith(" again"):
        work()
    gc.collect()  # Or a sweep of all that was imported adds 15 ms to whichever work it lands in.
    started = perf_counter()
    work()
    return perf_counter() - started


def in_fresh_processes(*names):
    """The median milliseconds of each piece of work, taking turns."""
    runs = [
        [float(subprocess.check_output([sys.executable, __file__, name])) for name in names]
        for _ in range(RUNS)
    ]
    return [1000 * median(times) for times in zip(*runs, strict=True)]


# In a kernel, which has loaded ipywidgets' own imports already.
FIRST_USE = """
import ipywidgets, time
times = [time.perf_counter()]
from tictactoe_widget import play
play(five_rules)
times.append(time.perf_counter())
from tictactoe_widget import check
str(check(five_rules))
print(times[1] - times[0], time.perf_counter() - times[1])
"""


def first_use():
    """The median milliseconds to import and make a board, and then for the first check."""
    with tempfile.TemporaryDirectory() as folder:
        script = Path(folder, "first_use.py")
        script.write_text(f"LINES = {LINES}\n{getsource(five_rules)}{FIRST_USE}")
        runs = [subprocess.check_output([sys.executable, script]).split() for _ in range(RUNS)]
    return [1000 * median(map(float, times)) for times in zip(*runs, strict=True)]


# The browser usually handles all of a click's updates before it paints.
ECHO = """import ipywidgets
echo = ipywidgets.Button(description="0").add_class("echo")
echo.on_click(lambda _: setattr(echo, "description", str(int(echo.description) + 1)))
echo"""

PAGE_TOOLS = """() => {
    const all = (css) => [...document.querySelectorAll(css)];
    const pause = (ms) => new Promise((done) => setTimeout(done, ms));
    const until = (test) => new Promise((done) => {
        const observer = new MutationObserver(() => test() && (observer.disconnect(), done()));
        observer.observe(document.body, {subtree: true, childList: true, attributes: true});
    });
    // A message posted in an animation frame arrives just after that frame is painted.
    const painted = () => new Promise((done) => requestAnimationFrame(() => {
        const channel = new MessageChannel();
        channel.port1.onmessage = done;
        channel.port2.postMessage(0);
    }));
    const time = async (button, test) => {
        await pause(150 + 17 * Math.random());
        const started = performance.now(), changed = until(test);
        button.click();
        await changed;
        await painted();
        return performance.now() - started;
    };
    const moves = () => all(".ttt-move").length;
    const press = (button) => {
        const before = moves(), changed = until(() => moves() !== before);
        button.click();
        return changed;
    };
    const newGame = () => press(all(".ttt-button").find((b) => b.textContent === "New game"));
    const isOver = () => /win|draw/.test(all(".ttt-status b")[0].textContent);
    window.playGames = async (games) => {
        for (let game = 0; game < games; game++) {
            while (!isOver()) await press(all(".ttt-free")[0]);
            await newGame();
        }
    };
    window.timeClicks = async (games) => {
        const times = [], echo = all(".echo")[0];
        for (let game = 0; game < games; game++) {
            for (let replies = 1; replies <= 3; replies++) {
                const text = echo.textContent;
                times.push([
                    await time(all(".ttt-free")[0], () => all(".ttt-o").length === replies),
                    await time(echo, () => echo.textContent !== text),
                ]);
            }
            await newGame();
        }
        return times;
    };
}"""


def in_lab(opponent):
    """Median click and echo times, at first and after many games, and the memory gained."""
    from lab import Notebook, serve, write_notebook
    from playwright.sync_api import sync_playwright

    def clicks():
        return [median(times) for times in zip(*page.evaluate("timeClicks(40)"), strict=True)]

    def megabytes():
        code = "import psutil; psutil.Process().memory_info().rss"
        return int(notebook.run(2, code).locator(".jp-OutputArea-output").inner_text()) / 1e6

    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        lessons = Path(folder, "tictactoe-lessons")
        lessons.mkdir()
        game = f"from tictactoe_widget import *\n{getsource(five_rules)}play({opponent}, seed=1)"
        write_notebook(lessons / "1-play.ipynb", ECHO, game, "")
        with serve(Path(folder)) as address:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            page = browser.new_page(viewport={"width": 1400, "height": 1100})
            notebook = Notebook(page, address)
            notebook.run(0)
            notebook.view(1)
            page.evaluate(PAGE_TOOLS)
            before, first = megabytes(), clicks()
            page.evaluate(f"playGames({GAMES})")
            return first, clicks(), megabytes() - before


def main():
    added, widgets, small = cost_of_a_full_trace()  # First, as it reads this process's peak.
    print(f"{'Work':44}{'Ours':>11}{'Beside':>11}{'Ratio':>7}")
    for opponent in ("strategies.classic", "five_rules"):
        (click, echo), (later, _), gained = in_lab(opponent)
        row(f"Click, {opponent}, beside an echo", click, echo)
        row(f"  after {GAMES} games, beside at first", later, click)
        print(f"{'  kernel memory gained':44}{gained:8.1f} MB")
    print("Importing and making a board: {:.0f} ms. Then a check: {:.0f} ms".format(*first_use()))
    names = "solve", "alpha-beta", "check", "walk", "check again"
    solved, search, checked, walk, again = in_fresh_processes(*names)
    row("First solve, beside alpha-beta", solved, search)
    row("First check, beside that and a bare walk", checked, search + walk)
    row("The check again, beside the bare walk", again, walk)
    row("Minimax, guarded beside unguarded", *in_fresh_processes("guarded", "unguarded"))
    row("Alpha-beta, traced beside plain", *in_fresh_processes("traced", "untraced"))
    row("  each for the second time", *in_fresh_processes("traced again", "untraced again"))
    print(f"Calls into the tracing code, in a passing check: {tracing_in_a_passing_check()}")
    print(f"A full minimax, traced: {added:.0f} MB, {widgets} widgets beside {small}")
    benchmark_state.main()
    benchmark_diagnosis.main()
    benchmark_programs.main()
    benchmark_marking.main()
    benchmark_site.main()


if __name__ == "__main__":
    if sys.argv[1:]:
        print(time_once(sys.argv[1]))
    else:
        main()
