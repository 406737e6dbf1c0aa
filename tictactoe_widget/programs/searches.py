"""Spare a program the searches that it has already made.

A search that was seen to change nothing need only give the result that it gave before. Each game is
run from the top, and up to the same keys it always goes the same way, so there a search is known by
its place in the run. One that is called by itself, and keeps no state, is known by its arguments.
"""

import ast
import marshal
from collections import defaultdict
from collections.abc import Callable, Hashable, MutableMapping
from copy import deepcopy
from typing import Any

from ..diagnosis.experiments.edits import name_called
from ..guard.snapshot import Snapshot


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


def spared(
    function: Callable[..., Any],
    results: MutableMapping[Hashable, Any],
    key_of: Callable[[object], Hashable | None],
    watch: Callable[[object], Callable[[], bool]],
) -> Callable[..., Any]:
    """Both are given a call's arguments. `watch` gives a test of whether anything has changed."""

    def search(*arguments: Any, **options: Any) -> Any:
        if (key := key_of((arguments, options))) is None:
            return function(*arguments, **options)
        if key in results:
            return deepcopy(results[key])
        has_changed = watch((arguments, options))
        result = function(*arguments, **options)
        if _is_plain(result) and not has_changed():
            results[key] = deepcopy(result)
        return result

    return search


def spared_by_arguments(function: Callable[..., Any]) -> Callable[..., Any]:
    def watch(arguments: object) -> Callable[[], bool]:
        before = _as_bytes(arguments)
        return lambda: _as_bytes(arguments) != before

    return spared(function, {}, _as_bytes, watch)


def _as_bytes(arguments: Any) -> bytes | None:
    """None unless they are plain values, and no more than a board and a few numbers."""
    try:  # Later formats note which objects are shared, so equal values could differ.
        key = marshal.dumps(arguments, 2)
    except ValueError:
        return None
    return key if len(key) < 300 else None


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

        def outside_play(*arguments: Any, **options: Any) -> Any:
            self.is_in_play = False
            try:
                return function(*arguments, **options)
            finally:
                self.is_in_play = True

        def watch(arguments: object) -> Callable[[], bool]:
            state, outside = Snapshot((function, arguments), ""), self._outside()
            return lambda: outside != self._outside() or bool(state.changed())

        return spared(outside_play, self.results, self._next_place, watch)

    def _next_place(self, arguments: object) -> Hashable:
        place = self._place()
        self._count = self._count + 1 if place == self._last_place else 0
        self._last_place = place
        return place, self._count


def _is_plain(value: object) -> bool:
    if isinstance(value, dict):
        return all(map(_is_plain, value.items()))
    if type(value) in (list, tuple) and isinstance(value, list | tuple):
        return all(map(_is_plain, value))
    return isinstance(value, int | float | str | None)
