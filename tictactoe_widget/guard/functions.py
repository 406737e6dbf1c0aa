"""What the recorder knows of one of a student's functions: above all, where its board is."""

import inspect
from collections.abc import Callable, Iterator, Mapping, Sequence
from graphlib import CycleError, TopologicalSorter
from operator import itemgetter
from types import CodeType
from typing import Any

from ..logic.board import Board
from .memos import Memos, is_cache
from .places import is_their_file
from .reach import Reach

Variables = Mapping[str, Any]
Finder = Callable[[Variables], Any]

SMALL = {int, float, bool, str, type(None)}


class Function:
    """`variables` are those of its first call, and `home` is its globals."""

    def __init__(self, code: CodeType, variables: Variables, home: Variables) -> None:
        self.code, self._home = code, home
        self.is_recursive = _is_recursive(code, variables, home)
        self.searches = self.is_recursive  # Or it has been seen to make calls on other boards.
        # Variables of a function around it, which hold a cache.
        self.caches = [name for name in code.co_freevars if is_cache(variables.get(name))]
        self.memos: Memos | None = None
        self.find_board: Finder | None = None
        self.misses = 0  # Calls in which no board was found.
        self.small: list[str] = []  # Its other parameters that hold a number or the like.
        self.find_small: Finder = lambda variables: ()

    def settle(self, name: str, find_board: Finder, variables: Variables) -> None:
        """From now on, its board is the one with this name."""
        others = [each for each in parameters(self.code) if each != name]
        self.small = [each for each in others if type(variables.get(each, ...)) in SMALL]
        self.find_board = find_board
        if self.small:  # With one name alone, itemgetter would give no tuple.
            self.find_small = itemgetter(*self.small, self.small[0])

    def finders(self, variables: Variables) -> Iterator[dict[str, Finder]]:
        """The places where it may have its board, each by name. The likelier group comes first."""
        code, home = self.code, self._home

        def variable(name: str) -> Finder:
            return itemgetter(name) if name in variables else lambda now: home.get(name)

        def part(name: str, key: str) -> Finder:
            return lambda now: _parts(variable(name)(now)).get(key)

        def parts(names: Sequence[str]) -> dict[str, Finder]:
            held = {name: _parts(variable(name)(variables)) for name in names}
            return {f"{name}.{key}": part(name, key) for name in names for key in held[name]}

        outer = [*code.co_freevars, *(name for name in code.co_names if name in home)]
        for names in (parameters(code), outer):
            yield {name: variable(name) for name in names}
            yield parts(names)


def is_followed(code: CodeType, home: Variables) -> bool:
    """Whether this is a whole function of the student's, and no generator or inner lambda."""
    is_theirs = is_their_file(code.co_filename) and is_their_file(str(home.get("__file__", "")))
    is_part = code.co_name.startswith("<") and code.co_qualname != "<lambda>"
    return is_theirs and not is_part and not code.co_flags & inspect.CO_GENERATOR


def may_recurse(strategy: object) -> bool:
    """Whether any functions that it can reach name each other in a circle. Nothing is run."""
    codes = [function.__code__ for _, function in Reach(strategy, "").functions]
    names: dict[str, set[str]] = {}
    for code in codes:  # The list grows as inner functions are found.
        codes += filter(inspect.iscode, code.co_consts)
        names.setdefault(code.co_name, set()).update(_names(code))
    try:
        TopologicalSorter(names).prepare()
    except CycleError:
        return True
    return False


def parameters(code: CodeType) -> tuple[str, ...]:
    starred = bool(code.co_flags & inspect.CO_VARARGS)
    return code.co_varnames[: code.co_argcount + code.co_kwonlyargcount + starred]


def _parts(held: object) -> Variables:
    """An object's attributes, or the items of a short tuple or dict."""
    if isinstance(held, tuple):
        return dict(zip("01234567", held, strict=False))
    if inspect.ismodule(held) or inspect.isfunction(held) or type(held) is Board:
        return {}
    parts = held if type(held) is dict else getattr(held, "__dict__", {})
    return parts if len(parts) < 30 else {}


def _is_recursive(code: CodeType, variables: Variables, home: Variables) -> bool:
    """Whether a function's code names that function, or names others that lead back to it."""
    owner = type(variables.get(code.co_varnames[0])) if code.co_argcount else object
    is_method = hasattr(owner, code.co_name)
    waiting, seen = _names(code), set()
    while waiting:
        name = waiting.pop()
        held = variables[name] if name in variables else home.get(name)
        held = inspect.getattr_static(owner, name, held) if is_method else held
        if name not in seen and callable(held):
            seen.add(name)
            inner = getattr(inspect.unwrap(held), "__code__", None)
            # A decorator may hide the function that its name stands for.
            if inner is code or (inner and name == code.co_name):
                return True
            if inner and is_their_file(inner.co_filename):
                waiting += _names(inner)
    return False


def _names(code: CodeType) -> list[str]:
    inner = [name for each in code.co_consts if inspect.iscode(each) for name in _names(each)]
    return [*code.co_names, *code.co_freevars, *inner]
