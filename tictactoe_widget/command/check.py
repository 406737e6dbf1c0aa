"""`tictactoe check FILE`."""

import argparse
import re
from contextlib import suppress
from typing import Any

from ..guard.guard import read_time_limit
from ..programs.check import check_program


def add_command(commands: Any) -> None:
    about = (
        "Play a console game through every position, or check each function of CS50 AI's "
        "tictactoe.py. The file is run as it is, so check only code that you would run. The exit "
        "status is 0 only if it earns every point and no item fails."
    )
    parser = commands.add_parser("check", description=about, allow_abbrev=False)
    parser.set_defaults(run=_run, error=parser.error)
    parser.add_argument("file", metavar="FILE", help="the .py file that starts the game")
    parser.add_argument(
        "--rubric", metavar="FILE", help="a TOML file that gives each item's points"
    )
    parser.add_argument("--hints", action="store_true", help="show each change that mends a fault")
    about = "for one run of the file (default: 5, or 30 if it searches)"
    parser.add_argument("--time-limit", type=seconds, metavar="SECONDS", help=about)


def seconds(text: str) -> float | None:
    return read_time_limit(float(text))


def _run(options: argparse.Namespace) -> int:
    try:
        report = check_program(options.file, rubric=options.rubric, time_limit=options.time_limit)
    except (ValueError, OSError) as error:
        options.error(str(error))
    text = re.sub(r"`time_limit=(\S+)` to the call that ran it", r"`--time-limit \1`", str(report))
    hints = [finding.hint for finding in report.findings if finding.hint]
    with suppress(BrokenPipeError):  # The status must be right even if nobody reads to the end.
        print(text)
        if hints:
            print("", *hints if options.hints else ["To see each change, add --hints."], sep="\n")
    return 0 if report else 1
