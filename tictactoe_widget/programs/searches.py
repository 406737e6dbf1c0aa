"""Spare a program the searches that it has already made.

Each game is run from the top, so a computer that searches would work out its first reply hundreds
of times. Up to the same keys a run always goes the same way. So a search that was seen to change
nothing need only give the result that it gave before.
"""

import ast
from collections import defaultdict
from collections.abc import Callable, Hashable, MutableMapping
from copy import deepcopy
from functools import wraps
from typing import Any

from ..guard.state import State


def calls_in(tree: ast.Module) -> dict[str, set[str]]:
    """For each function, the name of everything that it calls or names, however indirectly."""
    functions = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
    known, calls = {f.name for f in functions}, defaultdict[str, set[str]](set)
    for function in functions:
        nodes = list(ast.walk(function))
        own = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
        own |= {node.arg for node in nodes if isinstance(node, ast.arg)}
        named = {node.id for node in nodes if isinstance(node, ast.Name)} & known - own
        calls[function.name] |= named | set(filter(None, map(name_called, nodes)))
    for reached in calls.values():
        while more := set().union(*(calls.get(name, ()) for name in reached)) - reached:
            reached |= more
    return dict(calls)


def with_searches_marked(tree: ast.Module, searches: set[str]) -> ast.Module:
    """The tree, in which each call of a search from outside goes through `__search__`."""
    if not searches:
        return tree
    functions = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
    inside = {node for f in functions if f.name in searches for node in ast.walk(f)}
    for node in list(ast.walk(tree)):
        if isinstance(node, ast.Call) and name_called(node) in searches and node not in inside:
            marker = ast.copy_location(ast.Name("__search__", ast.Load()), node)
            node.func = ast.copy_location(ast.Call(marker, [node.func], []), node)
    return tree


def name_called(node: ast.AST) -> str:
    called = node.func if isinstance(node, ast.Call) else None
    return getattr(called, "id", "") or getattr(called, "attr", "")


class Searches:
    """`place` says how far a run has got, and `outside` changes if it prints or uses chance."""

    def __init__(self, place: Callable[[], Hashable], outside: Callable[[], object]) -> None:
        self._place, self._outside = place, outside
        self.results: MutableMapping[Hashable, Any] = {}
        self._last_place: Hashable = None
        self._count = 0  # Of the searches since the run reached that place.
        self.is_in_play = False  # Only in a run from the top, and not inside a search.

    def new_run(self) -> None:
        self._last_place, self.is_in_play = None, True

    def __call__(self, function: Callable[..., Any]) -> Callable[..., Any]:
        if not self.is_in_play:
            return function

        @wraps(function)
        def search(*arguments: Any, **options: Any) -> Any:
            place = self._place()
            self._count = self._count + 1 if place == self._last_place else 0
            self._last_place, key = place, (place, self._count)
            if key in self.results:
                return deepcopy(self.results[key])
            state, outside = State((function, arguments, options), ""), self._outside()
            self.is_in_play = False
            try:
                result = function(*arguments, **options)
            finally:
                self.is_in_play = True
            if _is_plain(result) and outside == self._outside() and not state.changed():
                self.results[key] = deepcopy(result)
            return result

        return search


def _is_plain(value: object) -> bool:
    if isinstance(value, dict):
        return all(map(_is_plain, value.items()))
    if type(value) in (list, tuple) and isinstance(value, list | tuple):
        return all(map(_is_plain, value))
    return isinstance(value, int | float | str | None)
