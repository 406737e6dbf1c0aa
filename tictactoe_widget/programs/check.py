"""`check_program`: tell which kind of file it is, and check it as that."""

import os
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from .. import causes
from ..checker.progress import Progress, Say, progress_display
from ..drawing.words import brief, clip
from ..guard.guard import read_time_limit
from .console.check import check_console_game
from .cs50.check import check_cs50_file, is_cs50_file
from .facts import facts_of, faults_of_form
from .process import Job, behind_a_boundary
from .program import Program, UnreadableProgram
from .report import Failure, ProgramReport
from .rubric import (
    CONSOLE_GAME,
    CS50_FILE,
    FORM_ITEMS,
    items_for,
    kinds_for,
    read_rubric,
    usual_rubric,
)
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
    path: str | os.PathLike[str],
    *,
    rubric: Mapping[str, float] | str | os.PathLike[str] | None = None,
    time_limit: float | None = None,
) -> ProgramReport:
    """Check a console game, or the tictactoe.py of CS50 AI, as it was written.

    `rubric` gives each item its points. It is a dict, or the name of a TOML file.
    """
    points = None if rubric is None else read_rubric(rubric)
    job = Job(_file_at(path), read_time_limit(time_limit), rubric=points)
    try:
        with progress_display() as say:
            return behind_a_boundary(check_here, job, say)
    except (UnreadableProgram, OutOfTime) as why:
        return _not_read(_blank(job), why, job)


def check_here(job: Job, say: Say, refused: Sequence[str]) -> ProgramReport:
    """The check itself, in this process. `refused` gains each action that a boundary refuses."""
    blank = _blank(job)
    actions: list[str] = []
    try:
        program = Program.read(job.file)
        blank = replace(_blank(job, is_cs50_file(program)), facts=facts_of(program))
        _require_input_and_print(program)
        check = check_cs50_file if blank.kind == CS50_FILE else check_console_game
        with running(program, job.time_limit, job.scratch) as runner:
            actions = runner.refused
            report, with_faults_placed = check(runner, blank, Progress(say))
            if not (report.failures and (refused or actions)):
                return _with_form_judged(_placed_or_not(report, with_faults_placed))
    except (UnreadableProgram, OutOfTime) as why:
        report = _not_read(blank, why, job)
    if actions := [*refused, *actions]:
        words = (
            f"It tried to {actions[0]}. A check runs it thousands of times, so it may change no "
            "real file, start no program and use no network. What went wrong next may be no fault "
            "of its own, so nothing was judged. To check the rest, leave that step out."
        )
        return replace(blank, unreadable=words)
    return report


def _placed_or_not(report: ProgramReport, place: Callable[[], ProgramReport]) -> ProgramReport:
    """No mark may be lost to an experiment, however odd the code that it meets."""
    try:
        return place()
    except Exception as error:
        words = (
            f"The search for the faulty lines stopped with {type(error).__name__}, of our own. "
            "That is no fault of yours, and it changes no points."
        )
        return replace(report, remarks=(*report.remarks, words))


def _not_read(blank: ProgramReport, why: Exception, job: Job) -> ProgramReport:
    if isinstance(why, UnreadableProgram):
        return replace(blank, unreadable=str(why), defect=why.cause)
    longer = f"{max(60, 4 * (job.time_limit or 0)):g}"
    words = f"Time ran out before it was all tried. For longer, give a time limit of {longer}."
    return replace(blank, unreadable=words)


def _blank(job: Job, looks_like_cs50: bool = False) -> ProgramReport:
    """A rubric that fits one kind of file settles the kind, so that all have the same total."""
    kind = CS50_FILE if looks_like_cs50 else CONSOLE_GAME
    rubric = job.rubric or usual_rubric(kind)
    if kind not in (fitting := kinds_for(rubric)):
        (kind,) = fitting
    items = dict.fromkeys(items_for(kind, rubric))
    return ProgramReport(clip(job.file.name, 100), kind, items, rubric)


def _with_form_judged(report: ProgramReport) -> ProgramReport:
    assert report.facts
    asked, faults = [i for i in report.items if i in FORM_ITEMS], faults_of_form(report.facts)
    return replace(
        report,
        items=report.items | {item: item not in faults for item in asked},
        failures=(*report.failures, *(Failure(i, faults[i]) for i in asked if i in faults)),
    )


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
    if not program.source.strip():
        words = "The file is empty. Save your work, and try again."
        raise UnreadableProgram(words, causes.UNREADABLE)
    for each in program.with_modules():
        if found := _STARTS_A_PROCESS.search(each.source):
            raise UnreadableProgram(
                f"It uses `{found[1]}`, which starts another program, so it was not run."
            )
    if name := min(program.libraries & _BEYOND_INPUT.keys(), default=""):
        raise UnreadableProgram(
            f"It imports `{name}`, which {_BEYOND_INPUT[name]}, so it was not run. Only a game "
            "that is played through `input()` and `print()` can be checked."
        )
