"""Write a strategy out as Python."""

import ast
import re
from types import FunctionType

from ..guard.locations import nodes_around
from .answers import Strategy
from .live import LiveStrategy
from .names import Variable, is_built_in, name_of
from .priorities import Priorities


def source_of(strategy: Strategy, variable: Variable | None) -> str | None:
    """An expression that gives this strategy in the student's notebook, or None if none does."""
    if is_built_in(strategy):
        return f"{strategy.__module__.split('.')[-1]}.{name_of(strategy)}"
    if variable:
        return variable.name
    if isinstance(strategy, Priorities):
        parts = list(map(source_of, strategy.parts, strategy.variables))
        return None if None in parts else f"priorities({', '.join(map(str, parts))})"
    return _lambda_source(strategy) if isinstance(strategy, FunctionType) else None


def check_code(live: LiveStrategy) -> str:
    """Code that checks this strategy in a cell, or "" if it has no name."""
    source = source_of(live.held, live.variable)
    return with_imports(f"check({source})", "; ") if source else ""


def with_imports(code: str, between: str = "\n") -> str:
    """A line of code, after an import of those of our names that it uses."""
    words = re.findall(r"\w+", code)
    names = [name for name in ("check", "priorities", "rules", "strategies") if name in words]
    return f"from tictactoe_widget import {', '.join(names)}{between}{code}"


def _lambda_source(function: FunctionType) -> str | None:
    code = function.__code__
    if code.co_name != "<lambda>" or code.co_freevars or function.__defaults__:
        return None
    # Several lambdas can share a line, so go by where the code of this one starts.
    starts = {(lineno, column) for lineno, _, column, _ in code.co_positions()}
    for node in nodes_around(code):
        if isinstance(node, ast.Lambda) and (node.body.lineno, node.body.col_offset) in starts:
            return ast.unparse(node)
    return None
