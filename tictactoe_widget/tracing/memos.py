"""See when an answer comes from a memo: a dict of the student's own, or `functools.cache`.

A dict is found in the source, as a name that is both read and written by key:

    1  def value(board):
    2      if board in memo:
    3          return memo[board]
    4      memo[board] = ...
    5      return memo[board]

A call that ran lines 2 and 3 answered from `memo`. One that ran 2, 4 and 5 stored to it first,
and so worked its answer out.
"""

import ast
from collections.abc import Collection
from contextlib import suppress
from functools import lru_cache
from types import CodeType, FrameType
from typing import Any

from ..guard.locations import Location, nodes_around


class Memos:
    """The dicts that one function reads, and that some function of its cell or file writes to."""

    def __init__(self, frame: FrameType, board: object) -> None:
        self._nodes, names = _read_and_written(frame.f_code)
        held = {name: _value_of(name, frame) for name in names}
        # A parameter may be None until the function gives it a dict.
        kept = {name for name in names if isinstance(held[name], dict | None)}
        self.names = {name for name in kept if held[name] is not board}
        self.linenos = {  # The source lines that read one.
            node.lineno
            for node in self._nodes
            if isinstance(node, ast.expr) and _container(node, ast.Load) in self.names
        }
        self._own = self.names & _written(self._nodes)
        self._answered_from: dict[frozenset[int], str] = {}

    def own_dicts(self, frame: FrameType) -> list[dict[Any, Any]]:
        """Those that it fills in itself. One that only others write to may be a learned table."""
        return [held for name in self._own if isinstance(held := _value_of(name, frame), dict)]

    def memo_that_answered(self, frame: FrameType, linenos: Collection[int]) -> object:
        """The dict that a call's answer came from, or None. It ran these lines, and returned."""
        ran = frozenset(linenos)
        if ran not in self._answered_from:
            self._answered_from[ran] = self._name_of_memo(ran, frame.f_lineno)
        held = _value_of(self._answered_from[ran], frame) if self._answered_from[ran] else None
        return held if isinstance(held, dict) else None

    def _name_of_memo(self, linenos: Collection[int], last: int) -> str:
        nodes = [node for node in self._nodes if getattr(node, "lineno", 0) in linenos]
        if any(_container(node, ast.Store) in self.names for node in nodes):
            return ""  # It may have worked the answer out just now.
        origins: dict[str, str] = {}  # For each variable, the dict that its value came from.

        def origin_of(value: ast.AST) -> str:
            parts = list(ast.walk(value))
            if any(isinstance(part, ast.IfExp | ast.BoolOp) for part in parts):
                return ""
            names = [origins.get(part.id, "") for part in parts if isinstance(part, ast.Name)]
            names += [_container(part, ast.Load) for part in parts]
            return next((name for name in names if name in self.names), "")

        steps = [n for n in nodes if isinstance(n, ast.Assign | ast.NamedExpr | ast.Return)]
        for node in sorted(steps, key=lambda node: (node.lineno, node.col_offset)):
            if not isinstance(node, ast.Return):
                targets = node.targets if isinstance(node, ast.Assign) else [node.target]
                names = [n.id for t in targets for n in ast.walk(t) if isinstance(n, ast.Name)]
                origins |= dict.fromkeys(names, origin_of(node.value))
            elif node.value and node.lineno <= last <= (node.end_lineno or 0):
                return origin_of(node.value)
        return ""


@lru_cache(100)
def _read_and_written(code: CodeType) -> tuple[list[ast.AST], set[str]]:
    nodes = Location(code, 0).function()
    read = {_container(node, ast.Load) for node in nodes}
    functions = [node for node in nodes_around(code) if isinstance(node, ast.FunctionDef)]
    inside = [node for function in functions if read - {""} for node in ast.walk(function)]
    return nodes, read & _written(inside)


def _written(nodes: list[ast.AST]) -> set[str]:
    # `counts["calls"] += 1` keeps a count, and is no memo.
    counts = {node.target for node in nodes if isinstance(node, ast.AugAssign)}
    return {_container(node, ast.Store) for node in nodes if node not in counts} - {""}


def _container(node: ast.AST, use: type[ast.expr_context]) -> str:
    """The `memo` of `memo[key]` or of `memo.get(key)`, if that reads or writes as `use` says."""
    method = "get" if use is ast.Load else "setdefault"
    is_item = isinstance(node, ast.Subscript) and isinstance(node.ctx, use)
    if is_item or (isinstance(node, ast.Attribute) and node.attr == method):
        name = ast.unparse(node.value)  # type: ignore[attr-defined]
        return name if name.replace(".", "").isidentifier() else ""
    return ""


def _value_of(name: str, frame: FrameType) -> object:
    first, *attributes = name.split(".")
    is_local = first in frame.f_code.co_varnames + frame.f_code.co_cellvars
    held = frame.f_locals.get(first, ... if is_local else frame.f_globals.get(first, ...))
    with suppress(Exception):
        for attribute in attributes:
            held = getattr(held, attribute)
        return held
    return ...
