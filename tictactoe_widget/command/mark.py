"""The options of `tictactoe mark`, and what it says. marking/ does the work."""

import argparse
import os
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

MOST_JOBS = 8  # By default. Each is a kernel, with its memory.

_ABOUT = (
    "Mark every lesson notebook under a folder, each in a fresh kernel. This runs students' code "
    "with all your rights, and is no sandbox: use an account that has nothing to lose."
)


def add_command(commands: Any, folder: Callable[[str], Path]) -> None:
    parser = commands.add_parser("mark", description=_ABOUT, allow_abbrev=False)
    parser.set_defaults(run=_run)
    about = "a class's downloads, or your own lessons"
    parser.add_argument("folder", type=folder, metavar="FOLDER", help=about)
    about = "where to write marks.csv, class.html and feedback/ (default: only print the marks)"
    parser.add_argument("--out", type=folder, metavar="DIR", help=about)
    parser.add_argument("--overwrite", action="store_true", help="replace earlier marks in DIR")
    about, jobs = "notebooks at a time (default: %(default)s)", min(os.cpu_count() or 1, MOST_JOBS)
    parser.add_argument("--jobs", type=_up_to(64), default=jobs, metavar="N", help=about)
    about = "the limit for each statement in a cell. A check gets ten times this (default: 30)"
    parser.add_argument("--timeout", type=_up_to(3600), default=30, metavar="SECONDS", help=about)


def _up_to(most: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not (text.isdecimal() and 1 <= int(text) <= most):
            raise argparse.ArgumentTypeError(f"give a whole number from 1 to {most}")
        return int(text)

    return number


def _run(options: argparse.Namespace) -> None:
    # These load nbclient, which the other commands have no use for.
    from ..marking.folder import grade_students
    from ..marking.output import ClassResults, earlier_results
    from ..marking.submissions import CLASS_PAGE, FEEDBACK, SHEET, is_notebook, submissions

    folder, out = options.folder, options.out
    if not os.path.exists(folder):
        sys.exit(f"tictactoe: there is no folder {folder}.")
    students = submissions(folder, out)
    if not any(is_notebook(path) for paths in students.values() for path in paths):
        sys.exit(f"tictactoe: there is no notebook in {folder}. A .zip must be unpacked first.")
    results = ClassResults(list(students), out)
    try:
        if out:
            if earlier_results(out) and not options.overwrite:
                sys.exit(f"tictactoe: {out} has marks in it. Choose another, or add --overwrite.")
            out.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=out).close()  # Better to find out now than at the end.
        try:
            grade_students(students, results, options.jobs, options.timeout)
        finally:
            try:
                results.write()
            finally:
                print(results.summary())
            if out and len(results):
                print(f"Wrote {SHEET}, {CLASS_PAGE} and {FEEDBACK}/ in {out}.")
    except OSError as error:
        if isinstance(error, BrokenPipeError):
            raise
        cause = "a file has that name" if isinstance(error, FileExistsError) else error.strerror
        sys.exit(f"tictactoe: cannot write to {error.filename or out} ({cause}).")
