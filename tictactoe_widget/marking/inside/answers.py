"""Find the student's answers as their notebook runs, and judge each with our own check.

An answer is whatever the notebook gives to a check, as things stand at that point. After the last
cell, it is the last written function that has the exercise's name. The best of them counts.
"""

import ast
import inspect
import os
import re
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from typing import Any

from ... import causes, exercises
from ...drawing.words import clip
from ...exercises.course import EXERCISES
from ...exercises.result import ExerciseResult
from ...guard.reach import Reach, is_unwritten
from ...guard.version import Version
from ...strategy.names import is_built_in
from ..grades import Code, Grade, Judged, Outcome, Standing, marks_of
from ..standings import standings_of
from .shell import MarkingShell
from .statements import Statements

MOST_PIECES = 15  # Of code, to show for one answer.
LONGEST_PIECE = 10_000  # Characters.
_IMPORTS = ast.Import, ast.ImportFrom


class Answers:
    def __init__(self, shell: MarkingShell, statements: Statements) -> None:
        self._shell, self._statements = shell, statements
        self._globals: dict[str, Any] = shell.user_ns
        self._to_judge: set[str] = set()  # The exercises that have no right answer yet.
        self._stand_ins: list[str] = []
        self._written: dict[str, Any] = {}  # The last written function of each exercise's name.
        self._best: dict[str, Grade] = {}
        self._last_judged: dict[str, Version] = {}

    def begin(self, names: list[str], stand_ins: list[str]) -> None:
        """Start on the notebook, to judge these exercises. Stand-ins will hold right answers."""
        for name in EXERCISES:
            setattr(exercises, name, self._noting_check(name))
        for name in self._written.keys() | set(stand_ins):
            self._globals.pop(name, None)
        self._to_judge, self._stand_ins = set(names), stand_ins
        self._written, self._best, self._last_judged = {}, {}, {}
        self._note_written()

    def run(self, index: int, seconds: float) -> Outcome:
        outcome = self._statements.run(self._statements.all[index], seconds, self._to_judge)
        self._note_written()
        return outcome

    def judge(self, name: str) -> Judged:
        """Call this after the last statement."""
        self._globals.update(self._written)  # A later cell may have used a name for something else.
        variable = EXERCISES[name].variable
        answer = self._globals.get(variable) if variable else self._written.get(name)
        if answer is not None and name in self._to_judge:
            last = self._last_judged.get(name)
            if not last or any(Version(answer, name).differences(last)):
                self._note(name, answer, EXERCISES[name].check(answer))
        lacks = self._statements.module_lacking(variable or name)
        missing = Grade(0, causes.MISSING, "", is_written=False, lacks=lacks)
        return Judged(self._best.get(name, missing), self._shell.take_refusals())

    def standings(self, names: list[str]) -> list[Standing]:
        self._globals.update(self._written)
        found = standings_of(self._globals, names)
        self._shell.take_refusals()
        return found

    def _noting_check(self, name: str) -> Callable[..., ExerciseResult]:
        real_check = EXERCISES[name].check

        @wraps(real_check)
        def check(*arguments: Any, **options: Any) -> ExerciseResult:
            with self._statements.unguarded():
                result = real_check(*arguments, **options)
                answer = [*arguments, options.get("function", options.get("moves"))][0]
                # `exercises.win(rules.win)` only shows what passing looks like.
                is_ours = is_built_in(answer) and answer is not self._globals.get(name)
                if name in self._to_judge and not is_ours:
                    self._note(name, answer, result)
                    if "time_limit" in options:  # It may yet pass with the usual one.
                        del self._last_judged[name]
            return result

        return check

    def _note(self, name: str, answer: object, result: ExerciseResult) -> None:
        grade = Grade(
            round(result.score, 2),
            result.cause or "",
            result._repr_html_(),
            is_written=result.cause != causes.UNWRITTEN,
            board=marks_of(result.board),
            is_blocked=result.status == "blocked",
            code=_marked_code(answer, self._statements, self._globals, self._stand_ins),
            lacks=self._module_lacking(name, result),
        )
        self._last_judged[name] = Version(answer, name)
        self._best[name] = max(grade, self._best.get(name, grade), key=lambda each: each.merit)
        if result:
            self._to_judge.discard(name)

    def _note_written(self) -> None:
        """A later blank, or an import of ours, does not replace the student's function."""
        self._globals.update({name: EXERCISES[name].stand_in for name in self._stand_ins})
        for name in EXERCISES:
            held = self._globals.get(name)
            is_later = name in self._written and name not in self._stand_ins
            if callable(held) and not (is_later and (is_unwritten(held) or is_built_in(held))):
                self._written[name] = held

    def _module_lacking(self, name: str, result: ExerciseResult) -> str:
        """The module that a check failed for want of. The student's computer may have it."""
        if result.cause == causes.UNWRITTEN:  # The real answer was to be imported over this one.
            return self._statements.module_lacking(name)
        if found := re.search(r"ModuleNotFoundError: No module named '(.+?)'", result.advice):
            return found[1]
        found = re.search(r"NameError: name '(.+?)' is not defined", result.advice)
        return self._statements.module_lacking(found[1]) if found else ""


def _marked_code(
    answer: object, statements: Statements, variables: dict[str, Any], stand_ins: list[str]
) -> list[Code]:
    """For the student's page: the answer, and then their functions and variables that it uses."""
    reach, set_by = Reach(answer, ""), statements.set_by
    holders = [set_by[name] for name in set_by if name != "_" and variables.get(name) is answer]
    # A plain function's code is its `def`, whatever other names it was given.
    kinds = ast.FunctionDef if inspect.isfunction(answer) else ast.FunctionDef | ast.Assign
    written = [each.code for each in holders if isinstance(each.node, kinds)]
    functions = [_source(function, statements) for _, function in reach.functions]
    # An answer with no code of its own, such as one that is imported from this package.
    others = [] if written or any(functions) else [*holders, statements.running][:1]
    pieces = [*written, *functions, *(each.code for each in others if each)]
    used = [slot.name for slot in reach.slots if slot.name not in stand_ins]
    data = [
        set_by[name].code
        for name in used
        if name in set_by and not isinstance(set_by[name].node, _IMPORTS)
    ]
    whole = dict.fromkeys(filter(None, [*pieces, *data]))
    return [
        Code(each.file, each.cell, each.lineno, clip(each.text, LONGEST_PIECE))
        for each in list(whole)[:MOST_PIECES]
    ]


def _source(function: Any, statements: Statements) -> Code | None:
    code = function.__code__
    for each in statements.all:
        if each.file == code.co_filename and code.co_firstlineno in each.linenos:
            return each.code
    with suppress(OSError, ValueError, SyntaxError):
        text_rows, lineno = inspect.getsourcelines(code)
        return Code(os.path.relpath(code.co_filename), 0, lineno, "".join(text_rows).rstrip())
    return None
