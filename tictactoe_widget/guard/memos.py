"""See when an answer comes from memory: a dict of the student's own, or `functools.cache`."""

import ast
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from types import CodeType, FrameType
from typing import Any

from .places import Place, nodes_around
from .reach import Reach


class Memos:
    """The dicts that one function reads, and that some function of its cell or file writes to."""

    def __init__(self, frame: FrameType, board: object) -> None:
        self._nodes, names = _read_and_written(frame.f_code)
        held = {name: _value_of(name, frame) for name in names}
        # A parameter may be None until the function gives it a dict.
        kept = {name for name in names if isinstance(held[name], dict | None)}
        self.names = {name for name in kept if held[name] is not board}
        self.lines = {  # Those that read one.
            node.lineno
            for node in self._nodes
            if isinstance(node, ast.expr) and _container(node, ast.Load) in self.names
        }
        self._own = self.names & _written(self._nodes)
        self._sources: dict[frozenset[int], str] = {}

    def own_dicts(self, frame: FrameType) -> list[dict[Any, Any]]:
        """Those that it fills in itself. One that only others write to may be a learned table."""
        return [held for name in self._own if isinstance(held := _value_of(name, frame), dict)]

    def source(self, frame: FrameType, lines: Collection[int]) -> object:
        """The dict that a call's answer came from, or None. It ran these lines, and returned."""
        ran = frozenset(lines)
        if ran not in self._sources:
            self._sources[ran] = self._name_of_source(ran, frame.f_lineno)
        held = _value_of(self._sources[ran], frame) if self._sources[ran] else None
        return held if isinstance(held, dict) else None

    def _name_of_source(self, lines: Collection[int], last: int) -> str:
        nodes = [node for node in self._nodes if getattr(node, "lineno", 0) in lines]
        if any(_container(node, ast.Store) in self.names for node in nodes):
            return ""  # It may have worked the answer out just now.
        sources: dict[str, str] = {}  # For each variable, the dict that its value came from.

        def source_of(value: ast.AST) -> str:
            parts = list(ast.walk(value))
            if any(isinstance(part, ast.IfExp | ast.BoolOp) for part in parts):
                return ""
            names = [sources.get(part.id, "") for part in parts if isinstance(part, ast.Name)]
            names += [_container(part, ast.Load) for part in parts]
            return next((name for name in names if name in self.names), "")

        steps = [n for n in nodes if isinstance(n, ast.Assign | ast.NamedExpr | ast.Return)]
        for node in sorted(steps, key=lambda node: (node.lineno, node.col_offset)):
            if not isinstance(node, ast.Return):
                targets = node.targets if isinstance(node, ast.Assign) else [node.target]
                names = [n.id for t in targets for n in ast.walk(t) if isinstance(n, ast.Name)]
                sources |= dict.fromkeys(names, source_of(node.value))
            elif node.value and node.lineno <= last <= (node.end_lineno or 0):
                return source_of(node.value)
        return ""


@lru_cache(100)
def _read_and_written(code: CodeType) -> tuple[list[ast.AST], set[str]]:
    nodes = Place(code, 0).function()
    read = {_container(node, ast.Load) for node in nodes}
    functions = [node for node in nodes_around(code) if isinstance(node, ast.FunctionDef)]
    inside = [node for function in functions if read - {""} for node in ast.walk(function)]
    return nodes, read & _written(inside)


def _written(nodes: list[ast.AST]) -> set[str]:
    # `counts["calls"] += 1` keeps a count, and is no memory.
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


def is_cache(held: object) -> bool:
    return type(held) is type(_read_and_written)


@contextmanager
def caches_replaced(function: Any, stand_in_for: Callable[[Any], Any]) -> Iterator[Any]:
    """The function, while each `functools.cache` that it can reach has a stand-in."""
    reach = Reach(function, "")
    swaps = [(cached, stand_in_for(cached)) for _, cached in reach.caches if is_cache(cached)]
    places = [slot for slot in reach.slots if swaps and any(map(is_cache, slot.read()))]

    def swap(new_for: dict[int, Any]) -> None:
        for slot in places:
            slot.write([new_for.get(id(each), each) for each in slot.read()])

    forwards = {id(cached): stand_in for cached, stand_in in swaps}
    try:
        swap(forwards)
        yield forwards.get(id(function), function)
    finally:
        swap({id(stand_in): cached for cached, stand_in in swaps})
