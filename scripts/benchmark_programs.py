"""Time the check of a two-player game: as a command, with files beside it, and beside bare runs."""

import io
import shutil
import subprocess
import sys
import tempfile
from contextlib import redirect_stdout, suppress
from pathlib import Path
from statistics import median
from time import perf_counter, process_time
from unittest.mock import patch

sys.path.insert(0, str(Path(__file__).parent.parent / "tests" / "support"))

from console_games import FUNCTIONS

from tictactoe_widget.programs.check import check_here
from tictactoe_widget.programs.process import Job
from tictactoe_widget.programs.program import Program
from tictactoe_widget.programs.runner import Runner, running
from tictactoe_widget.programs.terminal import typed


def check(path):
    return check_here(Job(path, None), lambda progress: None, [])


def command(path):
    arguments = sys.executable, "-m", "tictactoe_widget", "check", path
    subprocess.run(arguments, check=True, capture_output=True)


def set_up(path):
    """The only part of a check that files beside the game add to. A whole check varies by more."""
    with running(Program.read(path), None) as runner:
        runner.run((0,))


def copy(path):
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(path.parent, folder, dirs_exist_ok=True)


def paths_through(path):
    paths, run = [], Runner.run
    with patch.object(Runner, "run", lambda self, keys: paths.append(keys) or run(self, keys)):
        assert check(path)
    return [typed(keys) for keys in paths]


def bare(source, paths):
    code = compile(source, "game.py", "exec")
    for keys in map(iter, paths):

        def typing(prompt="", keys=keys):
            sys.stdout.write(prompt)
            return next(keys)

        with redirect_stdout(io.StringIO()), suppress(StopIteration, ValueError):
            exec(code, {"__name__": "__main__", "input": typing})


def seconds(function, *arguments, clock=process_time):
    started = clock()
    function(*arguments)
    return clock() - started


def with_files_beside(path):
    for number in (0, 10, 100, 1000, 10_000):
        for each in range(number):
            path.with_name(f"{each}.txt").write_text("x" * 10_000)
        whole, ours, copying = (
            median(seconds(work, path, clock=perf_counter) for _ in range(5))
            for work in (command, set_up, copy)
        )
        print(
            f"With {number:,} files beside it: the command {whole:.2f} s, of which setting up "
            f"{1000 * ours:.0f} ms, beside {1000 * copying:.0f} ms to copy them"
        )


def main():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "game.py")
        path.write_text(FUNCTIONS, "utf-8")
        paths = paths_through(path)
        times = [(seconds(check, path), seconds(bare, FUNCTIONS, paths)) for _ in range(5)]
        with_files_beside(path)
    ours, beside = map(median, zip(*times, strict=True))
    print(
        f"A two-player game of {FUNCTIONS.count(chr(10))} lines, in {len(paths):,} runs: "
        f"{ours:.2f} s beside {beside:.2f} s bare, {ours / beside:.2f} times"
    )


if __name__ == "__main__":
    main()
