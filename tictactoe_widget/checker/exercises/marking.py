"""Run one exercise's test on a student's function, and say how it went."""

import dis
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import wraps
from inspect import iscode
from time import monotonic
from types import FunctionType
from typing import Any

from ... import drawing
from ...drawing import Shown, paragraph
from ...logic.board import Board
from ...running.answers import require_function
from ...running.errors import StrategyError
from ...running.guard import Guard
from ...running.names import own_name
from ..player import examination
from ..progress import Progress, progress_line


@dataclass(frozen=True, repr=False)
class Result(Shown):
    """How an exercise went. It is true when the answer is right."""

    _tone: drawing.Tone
    _headline: str
    _advice: str = ""
    _board: Board | None = None
    _answers: tuple[str, str] | None = None  # The student's, then a right one.

    def __bool__(self) -> bool:
        return self._tone == "good"

    def __str__(self) -> str:
        lines = [self._headline, "" if self._board is None else str(self._board)]
        for title, answer in self._titled_answers():
            lines.append(f"{title}:" + ("\n" if "\n" in answer else " ") + answer)
        return "\n".join(filter(None, [*lines, self._advice]))

    def _repr_html_(self) -> str:
        headline = drawing.banner(self._tone, paragraph(drawing.tag("b", self._headline)))
        answers = [
            drawing.figure(drawing.join(paragraph(title), drawing.code(answer)))
            for title, answer in self._titled_answers()
        ]
        words = drawing.join(*answers, drawing.message(self._advice))
        if self._board is not None:
            words = drawing.beside(drawing.board_html(list(self._board)), words)
        return drawing.tag("div", headline, words, style="max-width:820px")

    def _titled_answers(self) -> Iterable[tuple[str, str]]:
        return zip(("Your answer", "Right answer"), self._answers or (), strict=False)


class Wrong(Exception):
    """Raised by a test at the simplest board on which the answer is wrong."""

    def __init__(self, board: Board, yours: str, right: str, advice: str = "") -> None:
        headline = "Not right on this board" + (
            "." if board.is_over else f", {board.turn} to move."
        )
        self.yours = yours
        self.result = Result("bad", headline, advice, board, (yours, right))


class Attempt:
    """A student's function, to be called under the same guard as a strategy."""

    def __init__(self, function: Callable[..., Any], guard: Guard, progress: Progress) -> None:
        self.function, self.name = function, own_name(function)
        self.guard, self.progress = guard, progress
        self.only_printed: set[Board] = set()  # Where it printed something and returned None.

    def __call__(self, board: Board, *arguments: Any) -> Any:
        """Its answer for these arguments, which stand for this board."""
        answer = self.run(board, self.function, *arguments)
        if answer is None and self.guard.capture.printed:
            self.only_printed.add(board)
        return answer

    def run(self, board: Board, function: Callable[..., Any], *arguments: Any) -> Any:
        self.progress.step(monotonic(), self.name)
        return self.guard.run(board, function, *arguments)


def exercise(test: Callable[[Attempt], str]) -> Callable[..., Result]:
    """Make a check from a test that raises `Wrong`, or else returns what it has shown."""

    @wraps(test, assigned=("__name__", "__qualname__", "__module__", "__doc__"))
    def check(function: Callable[..., Any], *, time_limit: float | None = None) -> Result:
        require_function(function, "Your answer")
        name = own_name(function)
        if _is_unwritten(function):
            return not_yet(f"{name} has no code. Replace its `...`, then run both cells again.")
        try:
            with progress_line() as progress, examination(time_limit) as guard:
                attempt = Attempt(function, guard, progress)
                return Result("good", f"Correct! {test(attempt)}")
        except Wrong as wrong:
            result = wrong.result
            if result._board in attempt.only_printed and wrong.yours == "None":
                advice = "It printed something, but returned None. To give an answer, `return` it."
                result = replace(result, _advice=advice)
        except StrategyError as error:
            result = Result("bad", f"{name} failed on this board.", error.message, error.board)
        if helper := _unwritten_helper(function):
            return not_yet(f"{name} uses {helper}, which has no code. Finish that exercise first.")
        return result

    delattr(check, "__wrapped__")  # Or help() would show the test's signature.
    return check


def not_yet(advice: str) -> Result:
    return Result("plain", "Not yet.", advice)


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
