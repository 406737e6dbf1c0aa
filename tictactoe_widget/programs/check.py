"""`check_program`: tell which kind of file it is, and check it as that."""

import os
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ..checker.progress import Progress, Say, progress_display
from ..drawing.words import brief, clip
from ..guard.guard import read_time_limit
from .console.check import check_console_game
from .cs50.check import check_cs50_file, is_cs50_file
from .facts import facts_of
from .process import Job, behind_a_boundary
from .program import Program, Unreadable
from .report import CONSOLE_GAME, CS50_FILE, ITEMS, ProgramReport
from .runner import OutOfTime, running

_WINDOWS = """tkinter Tkinter customtkinter turtle pygame pyglet arcade kivy wx gi PyQt5 PyQt6
    PySide2 PySide6 PySimpleGUI FreeSimpleGUI dearpygui easygui guizero graphics simplegui cv2
    streamlit flask"""
_STARTS_A_PROCESS = re.compile(r"\b(Popen|startfile|os\.fork|os\.spawn\w+)\(")
WINDOW_MODULES = _WINDOWS.split()
_BEYOND_INPUT = {
    **dict.fromkeys(WINDOW_MODULES, "opens a window"),
    **dict.fromkeys(("curses", "msvcrt", "keyboard", "pynput", "termios"), "reads single keys"),
    **dict.fromkeys(("socket", "requests", "urllib", "smtplib"), "talks to other computers"),
    **dict.fromkeys(("webbrowser", "multiprocessing", "threading"), "starts other work"),
}


def check_program(
    path: str | os.PathLike[str], *, time_limit: float | None = None
) -> ProgramReport:
    """Check a console game, or the tictactoe.py of CS50 AI, as it was written."""
    file, time_limit = _file_at(path), read_time_limit(time_limit)
    try:
        with progress_display() as say:
            return behind_a_boundary(check_here, Job(file, time_limit), say)
    except (Unreadable, OutOfTime) as why:
        return replace(_blank(file, CONSOLE_GAME), unreadable=_words_for(why, time_limit))


def check_here(job: Job, say: Say, refused: Sequence[str]) -> ProgramReport:
    """The check itself, in this process. `refused` gains each action that a boundary refuses."""
    blank = _blank(job.file, CONSOLE_GAME)
    by_libraries: list[str] = []
    try:
        program = Program.read(job.file)
        kind = CS50_FILE if is_cs50_file(program) else CONSOLE_GAME
        blank = replace(_blank(job.file, kind), facts=facts_of(program))
        _require_input_and_print(program)
        check = check_cs50_file if kind == CS50_FILE else check_console_game
        with running(program, job.time_limit, job.scratch) as runner:
            by_libraries = runner.refused
            report = check(runner, blank, Progress(say))
    except (Unreadable, OutOfTime) as why:
        report = replace(blank, unreadable=_words_for(why, job.time_limit))
    if (actions := [*refused, *by_libraries]) and not report:
        words = (
            f"It tried to {actions[0]}. A check runs it thousands of times, so it may change no "
            "real file, start no program and use no network. What went wrong next may be no fault "
            "of its own, so nothing was judged. To check the rest, leave that step out."
        )
        return replace(blank, unreadable=words)
    return report


def _words_for(why: Exception, time_limit: float | None) -> str:
    if isinstance(why, Unreadable):
        return str(why)
    longer = f"{max(60, 4 * (time_limit or 0)):g}"
    return f"Time ran out before it was all tried. For longer, give a time limit of {longer}."


def _blank(file: Path, kind: str) -> ProgramReport:
    return ProgramReport(clip(file.name, 100), kind, dict.fromkeys(ITEMS[kind]))


def _file_at(path: object) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise TypeError(
            f'{brief(path)} is not the name of a file. Write `check_program("game.py")`, or use '
            "`check` for a function."
        )
    file = Path(os.path.abspath(os.path.expanduser(path)))
    if os.path.isdir(file):
        raise ValueError(f"{brief(str(path))} is a folder. Give the .py file that starts the game.")
    if not os.path.isfile(file):
        raise ValueError(f"There is no file {brief(file.name)} in {clip(str(file.parent), 200)}.")
    if file.suffix.lower() == ".ipynb":
        raise ValueError(f"{file.name} is a notebook. Copy the game's code into a .py file.")
    return file


def _require_input_and_print(program: Program) -> None:
    for each in program.with_modules():
        if found := _STARTS_A_PROCESS.search(each.source):
            raise Unreadable(
                f"It uses `{found[1]}`, which starts another program, so it was not run."
            )
    if name := min(program.libraries & _BEYOND_INPUT.keys(), default=""):
        raise Unreadable(
            f"It imports `{name}`, which {_BEYOND_INPUT[name]}, so it was not run. Only a game "
            "that is played through `input()` and `print()` can be checked."
        )
