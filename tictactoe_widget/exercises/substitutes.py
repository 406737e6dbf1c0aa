"""For a while, give an answer substitutes for some parts of this package."""

import os
import sys
from collections.abc import Callable, Collection, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from functools import partial
from pkgutil import resolve_name
from types import FrameType, FunctionType
from typing import Any

from .. import strategies
from ..guard.locations import PACKAGE_FOLDER, is_student_file
from ..guard.slots import swapped_global
from ..logic.board import Board
from ..strategy.priorities import answer_of
from .course import PLAYERS

Function = Callable[..., Any]
# It is given a part's name and the real one, and gives what the answer is to call instead.
Substitute = Callable[[str, Function], Function]

_PACKAGE = __name__.partition(".")[0]
_PASSING_ON = "_pass_on", "ask"  # These stand between a caller and `call`.


@contextmanager
def substituted(names: Collection[str], answer: Function, substitute: Substitute) -> Iterator[None]:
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
        stack.enter_context(_diverted(answer_of, ask))
        for name in set(names) - PLAYERS:
            stack.enter_context(_part_diverted(name, answer, partial(call, name)))
        yield


def _is_for_the_answer(frame: FrameType | None) -> bool:
    """Whether this call comes from the student's code, or from the guard, which runs only that."""
    while frame:
        file = frame.f_code.co_filename
        room = file.removeprefix(PACKAGE_FOLDER).partition(os.sep)[0]
        if is_student_file(file) or room == "guard":
            return True
        is_our_own = file.startswith(PACKAGE_FOLDER) and room != "strategy"
        if is_our_own and frame.f_code.co_name not in _PASSING_ON:
            return False
        frame = frame.f_back
    return False


def _part_diverted(name: str, answer: Function, to: Function) -> AbstractContextManager[object]:
    """`to` is called in its place, with the real one before the arguments."""
    owner, _, attribute = name.partition(".")
    if owner == "Board" and not hasattr(Board, attribute):
        return _attribute_diverted(attribute, to)
    part = resolve_name(f"{_PACKAGE}.{name}")
    if isinstance(part, FunctionType):
        return _diverted(part, to)
    # A cached function is written in C, so only the answer's own names for it can be changed.
    stack, variables = ExitStack(), getattr(answer, "__globals__", {})
    for held in [key for key, value in variables.items() if value is part]:
        stack.enter_context(swapped_global(variables, held, partial(to, part)))
    return stack


@contextmanager
def _diverted(function: Any, to: Function) -> Iterator[None]:
    """Its code is changed, so it does not matter by what name the answer holds it."""
    code, options = function.__code__, function.__kwdefaults__
    real = FunctionType(code, function.__globals__, argdefs=function.__defaults__)
    real.__kwdefaults__ = options
    try:
        function.__kwdefaults__ = {"_to": partial(to, real)}
        function.__code__ = _pass_on.__code__
        yield
    finally:
        function.__code__, function.__kwdefaults__ = code, options


def _pass_on(*arguments: Any, _to: Function, **options: Any) -> Any:
    return _to(*arguments, **options)


@contextmanager
def _attribute_diverted(attribute: str, to: Function) -> Iterator[None]:
    """Each board holds its own, and a property of the class comes before that."""
    try:
        setattr(Board, attribute, property(partial(to, lambda board: vars(board)[attribute])))
        yield
    finally:
        delattr(Board, attribute)
