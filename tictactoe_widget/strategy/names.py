"""Find the notebook variable that holds a strategy, so that a board can follow it."""

import dis
import inspect
import sys
from dataclasses import dataclass, field
from types import CodeType, FrameType
from typing import Any

from ..drawing.words import clip
from ..guard.capture import notebook_shell
from ..guard.locations import PACKAGE_FOLDER


@dataclass(frozen=True, eq=False)
class Variable:
    """A name in a notebook or a module."""

    name: str
    namespace: dict[str, Any] = field(repr=False)

    def __reduce__(self) -> tuple[Any, ...]:
        return Variable, (self.name, {})  # A copy of a strategy must not copy the notebook.


def is_built_in(strategy: object) -> bool:
    """Whether this is one of our rules or strategies, and not just a wrapper around one."""
    module = getattr(strategy, "__module__", None)
    is_ours = module in ("tictactoe_widget.rules", "tictactoe_widget.strategies")
    return is_ours and not hasattr(strategy, "__wrapped__")


def variable_of(strategy: object) -> Variable | None:
    """The variable that has the strategy's own name, else the earliest that holds it."""
    if is_built_in(strategy):
        return None
    caller: FrameType = sys._getframe()
    while caller.f_back and caller.f_code.co_filename.startswith(PACKAGE_FOLDER):
        caller = caller.f_back
    shell = notebook_shell()
    for namespace in [caller.f_globals, *([shell.user_ns] if shell else [])]:
        names = _holders(strategy, namespace)
        if (own := getattr(strategy, "__name__", "")) in names:
            return Variable(own, namespace)
        for name in names:
            if name not in _loop_variables(caller.f_code):
                return Variable(name, namespace)
    return None


def name_of(strategy: object) -> str:
    """What to call a strategy in a message."""
    if is_built_in(strategy):
        names = _holders(strategy, vars(sys.modules[strategy.__module__]))
        return names[0] if names else own_name(strategy)
    variable = variable_of(strategy)
    return variable.name if variable else own_name(strategy).replace("<lambda>", "the lambda")


def own_name(strategy: object) -> str:
    """The name that a function was defined with, looking inside a `partial`."""
    inner = getattr(strategy, "func", strategy)
    return clip(str(getattr(inner, "__name__", type(inner).__name__)), 100)


def docstring(function: object) -> str:
    """The first paragraph of a function's docstring, on one line."""
    text = getattr(function, "func", function).__doc__
    first = inspect.cleandoc(text).split("\n\n")[0] if isinstance(text, str) else ""
    return clip(" ".join(first.split()), 300)


def _holders(value: object, namespace: dict[str, Any]) -> list[str]:
    # IPython keeps recent results in _, __ and _7, which are not the student's names.
    names = [name for name, held in namespace.copy().items() if held is value]
    return [name for name in names if name.strip("_0123456789")]


def _loop_variables(code: CodeType) -> set[str]:
    """The targets of `for` loops. They move on by design, so no board should follow one."""
    names, in_target = set(), False
    for step in dis.get_instructions(code):
        if in_target and step.opname in ("STORE_NAME", "STORE_GLOBAL"):
            names.add(step.argval)
        elif step.opname not in ("UNPACK_SEQUENCE", "EXTENDED_ARG"):
            in_target = step.opname == "FOR_ITER"
    return names
