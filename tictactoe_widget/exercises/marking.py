"""Run one exercise's test on a student's function, and say how it went."""

import dis
from collections.abc import Callable
from dataclasses import replace
from functools import wraps
from inspect import iscode
from time import monotonic
from types import FunctionType
from typing import Any

from ..checker.interview import Examination, examine
from ..drawing.words import brief
from ..guard.errors import StrategyError
from ..logic.board import Board
from ..logic.tree import unfinished_positions
from ..strategy.answers import read_answer, require_function
from ..strategy.names import own_name
from .result import ExerciseResult


class Wrong(Exception):
    """Raised by a test at the simplest board on which the answer is wrong."""

    def __init__(self, board: Board, yours: str, right: str, advice: str = "") -> None:
        to_move = "" if board.is_over else f", {board.turn} to move"
        headline = f"Not right on this board{to_move}."
        self.yours = yours
        self.result = ExerciseResult("bad", headline, advice, board, (yours, right))


class Attempt:
    """A student's function, to be called under the same guard as a strategy."""

    def __init__(self, function: Callable[..., Any], exam: Examination) -> None:
        self.function, self.name = function, own_name(function)
        self.exam, self.guard = exam, exam.guard
        self.only_printed: set[Board] = set()  # Where it printed something and returned None.

    def __call__(self, board: Board, *arguments: Any) -> Any:
        """Its answer for these arguments, which stand for this board."""
        answer = self.run(board, self.function, *arguments)
        if answer is None and self.guard.capture.printed:
            self.only_printed.add(board)
        return answer

    def run(self, board: Board, function: Callable[..., Any], *arguments: Any) -> Any:
        self.exam.progress.step(monotonic(), self.name)
        return self.guard.run(board, function, *arguments)


def exercise(test: Callable[[Attempt], str]) -> Callable[..., ExerciseResult]:
    """Make a check from a test that raises `Wrong`, or else returns what it has shown."""

    @wraps(test, assigned=("__name__", "__qualname__", "__module__", "__doc__"))
    def check(function: Callable[..., Any], *, time_limit: float | None = None) -> ExerciseResult:
        require_function(function, "Your answer")
        name = own_name(function)
        if _is_unwritten(function):
            return not_yet(f"{name} has no code. Replace its `...`, then run both cells again.")
        try:
            with examine(time_limit) as exam:
                attempt = Attempt(function, exam)
                return ExerciseResult("good", f"Correct! {test(attempt)}")
        except Wrong as wrong:
            result = wrong.result
            if result.board in attempt.only_printed and wrong.yours == "None":
                advice = "It printed something, but returned None. To give an answer, `return` it."
                result = replace(result, advice=advice)
        except StrategyError as error:
            headline = f"{name} failed on this board."
            result = ExerciseResult("bad", headline, error.message, error.board)
        if helper := _unwritten_helper(function):
            return not_yet(f"{name} uses {helper}, which has no code. Finish that exercise first.")
        return result

    delattr(check, "__wrapped__")  # Or help() would show the test's signature.
    return check


def check_rule(
    attempt: Attempt,
    right_rule: Callable[[Board], list[int]],
    what: str,
    matters: Callable[[Board], bool] = lambda board: True,
    every: bool = False,
) -> str:
    """Any of the right squares will do, unless `every`. Where there are none, none will."""
    boards = list(filter(matters, unfinished_positions()))
    for board in boards:
        answer, right = attempt(board, board), right_rule(board)
        squares, _ = attempt.run(board, read_answer, answer, board, attempt.name)
        kind = what.format(
            me=f"{board.turn} (`board.turn`)", them=f"{board.opponent} (`board.opponent`)"
        )
        if extra := [square for square in squares if square not in right]:
            raise Wrong(board, brief(answer), str(right), f"{extra[0]} is not {kind}.")
        missed = [square for square in right if square not in squares]
        if missed and (every or not squares):
            raise Wrong(board, brief(answer), str(right), f"It missed {missed[0]}, {kind}.")
    return f"It is right in all {len(boards):,} positions where it could be asked."


def not_yet(advice: str) -> ExerciseResult:
    return ExerciseResult("plain", "Not yet.", advice)


def _is_unwritten(function: object) -> bool:
    """Whether a function's body is only `...`, `pass` or a docstring."""
    if not isinstance(function, FunctionType):
        return False
    steps = dis.get_instructions(function)
    return all(
        step.opname in ("RESUME", "NOP", "RETURN_VALUE", "POP_TOP")
        or ("CONST" in step.opname and step.argval in (None, ...))
        for step in steps
    )


def _unwritten_helper(function: object) -> str:
    if not isinstance(function, FunctionType):
        return ""
    codes = [function.__code__, *filter(iscode, function.__code__.co_consts)]
    names = [
        step.argval
        for c in codes
        for step in dis.get_instructions(c)
        if step.opname == "LOAD_GLOBAL"
    ]
    return next((name for name in names if _is_unwritten(function.__globals__.get(name))), "")
