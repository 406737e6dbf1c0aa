"""The options of `tictactoe mark`, and what it says. marking/ does the work."""

import argparse
import os
import signal
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

MOST_JOBS = 8  # By default. Each is a kernel, with its memory.

_ABOUT = (
    "Mark the lessons or the programs in a class's download. Each runs in a fresh kernel that is "
    "confined: it cannot reach your files, the network or other programs."
)


def add_command(commands: Any, path: Callable[[str], Path]) -> None:
    parser = commands.add_parser("mark", description=_ABOUT, allow_abbrev=False)
    parser.set_defaults(run=_run, error=parser.error)
    about = "a zip or a folder: a class's download, or your own work"
    parser.add_argument("download", type=path, metavar="DOWNLOAD", help=about)
    about = "where to write marks.csv and the pages (default: only print the marks)"
    parser.add_argument("--out", type=path, metavar="DIR", help=about)
    parser.add_argument("--overwrite", action="store_true", help="replace earlier marks in DIR")
    about = "the lessons that were set, with a point for each exercise"
    parser.add_argument("--lessons", action="append", default=[], metavar="4,5", help=about)
    about = "more exercises, or other points for some"
    parser.add_argument(
        "--exercises", action="append", default=[], metavar="win,fork=2", help=about
    )
    about = "mark .py files as whole programs, by the items of `tictactoe check`"
    parser.add_argument("--program", action="store_true", help=about)
    about = "with --program: a TOML file that gives each item's points"
    parser.add_argument("--rubric", type=path, metavar="FILE", help=about)
    about = "Moodle's grading worksheet or Canvas's export, to fill in as DIR/gradebook.csv"
    parser.add_argument("--gradebook", type=path, metavar="FILE", help=about)
    parser.add_argument("--column", metavar="NAME", help="the gradebook's column to fill")
    about = "run the students' code with all your rights, where it cannot be confined"
    parser.add_argument("--unconfined", action="store_true", help=about)
    about, jobs = "files at a time (default: %(default)s)", min(os.cpu_count() or 1, MOST_JOBS)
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
    # The other commands have no use for these, and they take a while to load.
    from ..marking.errors import CannotMark
    from ..marking.folder import STOPS, Limits
    from ..marking.homework import set_homework
    from ..marking.output import printable
    from ..marking.run import Request, mark
    from ..programs.rubric import read_rubric

    if options.program and (options.lessons or options.exercises):
        options.error(
            "--program marks .py files, but --lessons and --exercises are for notebooks. "
            "If you set both, mark each by itself, with its own --out."
        )
    if options.rubric and not options.program:
        options.error("--rubric goes with --program. For notebooks, give points with --exercises.")
    try:
        rubric = read_rubric(options.rubric) if options.rubric else None
    except ValueError as error:
        options.error(printable(str(error)))
    if options.gradebook and not options.out:
        options.error("--gradebook needs --out DIR, to write gradebook.csv and feedback.zip in.")
    if options.column and not options.gradebook:
        options.error("--column names a column of the --gradebook, so give that too.")
    if not os.path.exists(options.download):
        sys.exit(f"tictactoe: there is no folder or zip {options.download}.")
    handlers = {sign: signal.getsignal(sign) for sign in STOPS}
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that it clears up too.
    try:
        is_set = options.lessons or options.exercises
        request = Request(
            options.download,
            options.out,
            options.overwrite,
            set_homework(options.lessons, options.exercises) if is_set else None,
            options.program,
            rubric,
            options.gradebook,
            options.column,
            Limits(options.jobs, options.timeout, is_confined=not options.unconfined),
        )
        mark(request)
    except CannotMark as error:
        sys.exit(f"tictactoe: {printable(str(error))}")
    except KeyboardInterrupt:
        handlers = {}  # The command is ending, and another Ctrl-C would only print a traceback.
        raise
    except OSError as error:
        if isinstance(error, BrokenPipeError):
            raise
        cause = "a file has that name" if isinstance(error, FileExistsError) else error.strerror
        sys.exit(f"tictactoe: cannot write to {error.filename or options.out} ({cause}).")
    finally:
        for sign, handler in handlers.items():
            signal.signal(sign, handler)
