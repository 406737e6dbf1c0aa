"""Find out by experiment whether an answer takes its result from this package.

A giveaway is a part of the package that would do an exercise's work. An answer that passes, and
called one, is tested again with that taken away. If it then gives no answer, it may only have been
comparing, so the giveaway is made to answer wrongly. Only a wrong answer accuses it.
"""

import os
import sys
from collections.abc import Callable, Collection, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from functools import cache, partial
from pkgutil import resolve_name
from types import FrameType, FunctionType
from typing import Any

from .. import causes, strategies
from ..drawing.words import code_names
from ..guard.locations import PACKAGE_FOLDER, is_student_file
from ..guard.slots import swapped_global
from ..guard.switch import code_diverted
from ..logic.board import Board
from ..reading.boards import InvalidBoard
from ..strategy.priorities import answer_of
from .course import PLAYERS
from .result import ExerciseResult

# Code that only compares may stop, or give no answer, when the two differ.
_NO_ANSWER = {causes.ERROR, causes.OUT_OF_TIME, causes.OUT_OF_MEMORY}
_NO_ANSWER |= {causes.MISSED_SQUARE, causes.WRONG_KIND}

Function = Callable[..., Any]
# It is given a part's name and the real one, and gives what the answer is to call instead.
Substitute = Callable[[str, Function], Function]

_PACKAGE = __name__.partition(".")[0]
_PASSING_ON = "pass_on", "ask"  # These stand between a caller and `call`.


def own_result(
    giveaways: Collection[str], answer: Function, run: Callable[[bool], ExerciseResult]
) -> ExerciseResult:
    """The result that the answer earns by its own work. `run` is told if it is the first run."""
    used: set[str] = set()

    def noted(name: str, real: Function) -> Function:
        used.add(name)
        return real

    with _substituted(giveaways, answer, noted):
        result = run(True)
    if not (used and result.score):
        return result
    for substitute in _taken_away, _for_the_same_squares, _for_other_squares:
        with _substituted(used, answer, substitute):
            without = run(False)
        if without.score >= result.score and substitute is _taken_away:
            break  # It does as well without them.
        # There is no other board to give `play`, and nothing to compare it with.
        if without.score < result.score and (without.cause not in _NO_ANSWER or "play" in used):
            return _borrowed(used, without.score)
    return result


def _borrowed(used: set[str], score: float) -> ExerciseResult:
    shown = {name.removesuffix(".__str__") for name in used}
    shown = {name.rpartition(".")[2] if name.count(".") > 1 else name for name in shown}
    names = code_names(sorted(shown))
    without = "it did worse, and that score is what counts" if score else "it no longer passed"
    advice = (
        f"It gets its result from this package's {names}. When we took that away, {without}. "
        "Work the result out in your own code. You may still call the package to print its "
        "answer, or to compare it with yours."
    )
    headline = "Not right yet: the package is doing this exercise for you."
    return ExerciseResult("wrong", causes.NOT_OWN_WORK, headline, advice, score=score)


def _taken_away(name: str, real: Function) -> Function:
    def nothing(*arguments: Any, **options: Any) -> list[int]:
        if _is_a_rule(name):
            return []
        raise LookupError(f"{name} was taken away.")

    return nothing


def _is_a_rule(name: str) -> bool:
    return name.startswith("rules.") or name.endswith("_squares")


def _for_the_same_squares(name: str, real: Function) -> Function:
    """The other board has the same free squares, for code that looks each of them up.

    A rule offers all of them, as it would offer none on most other boards.
    """
    if _is_a_rule(name):
        return lambda board, *others, **options: Board(board).free
    return partial(_on_another_board, real, False)


def _for_other_squares(name: str, real: Function) -> Function:
    """This is for an exercise in which any free square is right."""
    return partial(_on_another_board, real, True)


def _on_another_board(real: Function, moves_gaps: bool, *arguments: Any, **options: Any) -> Any:
    position, *rest = arguments or [options.pop("board")]
    return real(_another(Board(position), moves_gaps), *rest, **options)


@cache
def _another(board: Board, moves_gaps: bool) -> Board:
    """The board with each mark moved along by some squares, if that gives a position."""
    squares = [square for square in range(9) if moves_gaps or board[square]]
    for shift in range(1, len(squares)):
        source = dict(zip(squares, squares[shift:] + squares[:shift], strict=True))
        with suppress(InvalidBoard):
            other = Board([board[source.get(s, s)] for s in range(9)], turn=board.turn)
            if other is not board and (board.is_over or not other.is_over):
                return other
    return board


@contextmanager
def _substituted(
    names: Collection[str], answer: Function, substitute: Substitute
) -> Iterator[None]:
    """In this block, the answer gets substitutes for these. The check itself gets the real ones."""

    def call(name: str, real: Function, /, *arguments: Any, **options: Any) -> Any:
        is_for_answer = _is_for_the_answer(sys._getframe(1))
        return (substitute(name, real) if is_for_answer else real)(*arguments, **options)

    players = {id(getattr(strategies, n.partition(".")[2])): n for n in PLAYERS if n in names}

    def ask(real: Function, strategy: object, *arguments: Any, **options: Any) -> Any:
        if name := players.get(id(strategy)):
            return call(name, partial(real, strategy), *arguments, **options)
        return real(strategy, *arguments, **options)

    with ExitStack() as stack:
        stack.enter_context(code_diverted(answer_of, ask))
        for name in set(names) - PLAYERS:
            stack.enter_context(_part_diverted(name, answer, partial(call, name)))
        yield


def _is_for_the_answer(frame: FrameType | None) -> bool:
    """Whether this call comes from the student's code, or from the guard, which runs only that."""
    while frame:
        file = frame.f_code.co_filename
        room = file.removeprefix(PACKAGE_FOLDER).partition(os.sep)[0]
        if is_student_file(file):
            return True
        is_our_own = file.startswith(PACKAGE_FOLDER) and room != "strategy"
        if is_our_own and frame.f_code.co_name not in _PASSING_ON:
            return room == "guard"
        frame = frame.f_back
    return False


def _part_diverted(name: str, answer: Function, to: Function) -> AbstractContextManager[object]:
    """`to` is called in its place, with the real one before the arguments."""
    owner, _, attribute = name.partition(".")
    if owner == "Board" and not hasattr(Board, attribute):
        return _attribute_diverted(attribute, to)
    part = resolve_name(f"{_PACKAGE}.{name}")
    if isinstance(part, FunctionType):
        return code_diverted(part, to)
    # A cached function is written in C, so only the answer's own names for it can be changed.
    stack, variables = ExitStack(), getattr(answer, "__globals__", {})
    for held in [key for key, value in variables.items() if value is part]:
        stack.enter_context(swapped_global(variables, held, partial(to, part)))
    return stack


@contextmanager
def _attribute_diverted(attribute: str, to: Function) -> Iterator[None]:
    """Each board holds its own, and a property of the class comes before that."""
    try:
        setattr(Board, attribute, property(partial(to, lambda board: vars(board)[attribute])))
        yield
    finally:
        delattr(Board, attribute)
