"""The part of marking that runs inside a student's kernel, beside their code.

It is imported before their first cell, so it keeps the real checks whatever their cells assign.
"""

import ast
import json
import linecache
import sys
from contextlib import suppress
from dataclasses import asdict
from types import FunctionType
from typing import Any

from .. import causes, exercises
from ..drawing.words import clip
from ..exercises.course import EXERCISES
from ..exercises.result import ExerciseResult
from ..guard.capture import notebook_shell
from ..guard.errors import StrategyError
from ..guard.guard import Guard
from ..guard.locations import PACKAGE_FOLDER
from ..guard.reach import is_unwritten
from ..logic.board import Board
from .giveaways import giveaways_used
from .grades import Grade
from .standings import standings_of

REPLY = "application/vnd.tictactoe.reply"

_answers: dict[str, Any] = {}  # The last written function that each exercise's name has held.
_stand_ins: list[str] = []
_DEFERRED_RESULT = ExerciseResult("right", None, "This is checked after the last cell.", score=1.0)


def reply(request: str) -> None:
    """Call one of the functions below, and send its result to the marker."""
    name, *arguments = json.loads(request)
    answer = json.dumps(globals()[name](*arguments), default=asdict)
    sys.modules["IPython.display"].display({REPLY: answer}, raw=True)


def begin(stand_ins: list[str]) -> None:
    """Start on the notebook. These exercises' names will hold right answers throughout."""
    for name in exercises.__all__:  # The notebook's own checks do not count, so they are skipped.
        setattr(exercises, name, lambda *arguments, **options: _DEFERRED_RESULT)
    _stand_ins[:] = stand_ins
    for name in _answers.keys() | set(stand_ins):
        _names().pop(name, None)
    _answers.clear()
    _note_answers()


def run(cell: int, source: str, index_in_cell: int, seconds: float) -> tuple[str, bool]:
    """Run one statement. Returns what went wrong, and whether it would be slow to try again."""
    file, node = f"<cell {cell}>", ast.parse(source).body[index_in_cell]
    linecache.cache[file] = len(source), None, source.splitlines(keepends=True), file
    if _only_shows(node):
        return "", False
    try:
        with Guard(None, seconds) as guard:
            return guard.run(Board(), _execute, node, file), False
    except StrategyError as error:
        if guard.capture.no_input:
            return "asked for `input()`, and nobody was there to type", bool(error.ran_out_of)
        if error.ran_out_of == "time":
            return f"was still running after {seconds:g} s, so it was stopped", True
        return ("ran out of memory", True) if error.ran_out_of else ("called `exit()`", False)
    finally:
        _note_answers()


def judge(name: str) -> Grade | None:
    """None if the notebook has no answer of that name."""
    _names().update(_answers)  # A later cell may have used a name for something else.
    exercise = EXERCISES[name]
    answer = _names().get(exercise.variable) if exercise.variable else _answers.get(name)
    if answer is None:
        return None
    result = exercise.check(answer)
    return Grade(
        round(result.score, 2),
        result.cause or "",
        result._repr_html_(),
        board="" if result.board is None else repr(result.board),
        is_written=result.cause != causes.UNWRITTEN,
        is_blocked=result.status == "blocked",
        giveaways_used=giveaways_used(exercise, answer),
    )


def standings(names: list[str]) -> object:
    return standings_of(_names(), names)


def _names() -> dict[str, Any]:
    names: dict[str, Any] = notebook_shell().user_ns
    return names


def _note_answers() -> None:
    names = _names()
    names.update({name: EXERCISES[name].right_answer for name in _stand_ins})
    for name in EXERCISES:
        if callable(held := names.get(name)) and not (name in _answers and is_unwritten(held)):
            _answers[name] = held


def _execute(node: ast.stmt, file: str) -> str:
    try:
        exec(compile(ast.Module([node], []), file, "exec"), _names())
    except MemoryError:
        raise
    except (Exception, KeyboardInterrupt) as error:
        words = clip(" ".join(str(error).split()), 200).rstrip(".")
        return f"stopped with {type(error).__name__}" + (f": {words}" if words else "")
    return ""


def _only_shows(node: ast.stmt) -> bool:
    """Whether it defines nothing: an `assert`, or a bare call of a check or a view of ours."""
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
        first, *rest = ast.unparse(node.value.func).split(".")
        with suppress(Exception):
            called = _names()[first]
            for attribute in rest:
                called = vars(called)[attribute]
            return type(called) is FunctionType and called.__code__.co_filename.startswith(
                PACKAGE_FOLDER
            )
    return isinstance(node, ast.Assert)
