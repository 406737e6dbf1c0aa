"""The `tictactoe` command."""

import argparse
import os
import sys
import tempfile
from difflib import get_close_matches
from pathlib import Path

from . import __version__, console, strategies
from .drawing import count
from .lab import start_lab, why_lab_cannot_run
from .lessons import copy_lessons, originals

_COMMANDS_HELP = """other commands:
  tictactoe lessons DIR   only copy the lessons
  tictactoe console       play in this terminal

Any other --option goes to JupyterLab, such as --port=8890."""
_CONSOLE_OPTIONS = "--two-player", "--opponent", "--first", "--seed", "--numbering"


def main(arguments: list[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    try:
        if arguments and arguments[0] in _COMMANDS:
            _COMMANDS[arguments[0]](arguments[1:])
        else:
            _lab(arguments)
        if sys.stdout:
            sys.stdout.flush()
    except BrokenPipeError:
        # Whoever was reading has gone. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        return 130
    return 0


def _lab(arguments: list[str]) -> None:
    parser = _copying_parser("tictactoe", "Copy the lessons into a folder and open JupyterLab.")
    parser.epilog = _COMMANDS_HELP
    parser.add_argument(
        "--dir", type=Path, default="tictactoe-lessons", help="the folder (default: %(default)s)"
    )
    parser.add_argument("--version", action="version", version=f"tictactoe {__version__}")
    options, for_lab = parser.parse_known_args(arguments)
    for before, word in zip(["", *for_lab], for_lab, strict=False):
        if word.split("=")[0] in _CONSOLE_OPTIONS:
            parser.error(f"{word} is for the text game. Start with `tictactoe console`.")
        close = get_close_matches(word, _COMMANDS, 1, 0.75)
        is_value = before.startswith("-") and "=" not in before and not close
        if not word.startswith("-") and not is_value:
            guess = f"Did you mean `tictactoe {close[0]}`?" if close else ""
            parser.error(
                f"{word!r} is not a command here. "
                + (guess or "The commands are lessons and console, and they come first.")
            )
    if problem := why_lab_cannot_run():
        sys.exit(f"tictactoe: {problem}")
    _copy(options)
    print("Starting JupyterLab. If no browser opens, use the address below. Ctrl-C stops it.")
    sys.stdout.flush()
    start_lab(options.dir.expanduser(), originals()[0].name, for_lab)


def _lessons(arguments: list[str]) -> None:
    parser = _copying_parser("tictactoe lessons", "Copy the lessons into a folder.")
    parser.add_argument("dir", type=Path, metavar="DIR", help="the folder")
    options = parser.parse_args(arguments)
    _copy(options)


def _copying_parser(name: str, description: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        name,
        description=f"{description}\nA file that is already there is never overwritten.",
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument("--no-solutions", action="store_true", help="leave out the solutions")
    return parser


def _copy(options: argparse.Namespace) -> None:
    folder = options.dir.expanduser()
    try:
        copied = copy_lessons(folder, solutions=not options.no_solutions)
        tempfile.TemporaryFile(dir=folder).close()  # Work could not be saved there otherwise.
    except OSError as error:
        cause = "a file has that name" if isinstance(error, FileExistsError) else error.strerror
        sys.exit(f"tictactoe: cannot write to {folder} ({cause}). Choose another folder.")
    kept = len(originals()) - len(copied)
    print(f"Copied {count(len(copied), 'lesson')} to {folder}.")
    if kept:
        warning = ", with any solutions in them" if options.no_solutions else ""
        print(f"Kept {count(kept, 'lesson')} already there{warning}.")


def _console(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser("tictactoe console", description="Play in this terminal.")
    parser.add_argument("--two-player", action="store_true", help="two people, and no computer")
    parser.add_argument("--opponent", choices=strategies.__all__, help="default: classic")
    parser.add_argument(
        "--first", choices=["you", "computer", "random"], help="who starts, as X (default: you)"
    )
    parser.add_argument("--seed", type=int, help="a whole number that makes games repeat")
    parser.add_argument(
        "--numbering",
        type=int,
        choices=[0, 1],
        help="the first square's number (default: 0, or 1 with --two-player)",
    )
    options = parser.parse_args(arguments)
    numbering = int(options.two_player) if options.numbering is None else options.numbering
    if not options.two_player:
        opponent = getattr(strategies, options.opponent or "classic")
        console.against_computer(opponent, options.first or "you", numbering, options.seed)
    elif options.opponent or options.first:
        parser.error("--two-player has no computer, so leave out --opponent and --first.")
    else:
        console.two_players(numbering)


_COMMANDS = {"lessons": _lessons, "console": _console}
