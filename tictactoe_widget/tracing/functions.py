"""What the recorder knows of one of a student's functions: above all, where its board is.

The board may be a parameter, a part of one such as `node.board`, or a global. The recorder tries
each group of places in turn, and keeps the place that holds the caller's board or a later one.

>>> def search(node, depth): ...
>>> variables = {"node": {"board": Board(), "visits": 0}, "depth": 2}
>>> [list(group) for group in Function(search.__code__, variables, {}).finders(variables)]
[['node', 'depth'], ['node.board', 'node.visits'], [], []]
"""

import dis
import inspect
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from graphlib import CycleError, TopologicalSorter
from operator import itemgetter
from types import CodeType
from typing import Any

from ..guard.locations import is_student_file
from ..guard.reach import Reach, codes_in, is_cache, loads_a_constant
from ..logic.board import Board
from .memos import Memos

Variables = Mapping[str, Any]
Finder = Callable[[Variables], Any]

SCALAR_TYPES = {int, float, bool, str, type(None)}

MOST_ITEMS = 8  # Only the first so many of a tuple or list are looked at.
MOST_FIELDS = 29  # A larger dict or object is a table, and no record.


class Function:
    """`variables` are the local ones of its first call, and `module` has its globals."""

    def __init__(self, code: CodeType, variables: Variables, module: Variables) -> None:
        self.code, self._module = code, module
        self.is_recursive = is_recursive(code, variables, module)
        self.searches = self.is_recursive  # Also set once it calls on other boards.
        # The variables of an enclosing function that hold a `functools.cache`.
        self.caches = [name for name in code.co_freevars if is_cache(variables.get(name))]
        self.memos: Memos | None = None
        self.find_board: Finder | None = None
        self.has_board_object = False  # Its board is a `Board`, which cannot be changed.
        self.misses = 0  # Calls in which no board was found.
        self.scalars: list[str] = []  # Its other parameters that hold a number or the like.
        self.find_scalars: Finder = lambda variables: ()

    def set_board_finder(self, name: str, find_board: Finder, variables: Variables) -> None:
        """From now on, look for its board under this name."""
        others = [each for each in parameters(self.code) if each != name]
        self.scalars = [each for each in others if type(variables.get(each, ...)) in SCALAR_TYPES]
        self.find_board, self.has_board_object = find_board, type(find_board(variables)) is Board
        if self.scalars:  # One name is repeated, as `itemgetter` gives a tuple only for two.
            self.find_scalars = itemgetter(*self.scalars, self.scalars[0])

    def finders(self, variables: Variables) -> Iterator[dict[str, Finder]]:
        """The places where it may have its board, each by name. The likelier group comes first."""
        code, module = self.code, self._module

        def variable(name: str) -> Finder:
            return itemgetter(name) if name in variables else lambda now: module.get(name)

        def part(name: str, key: object) -> Finder:
            return lambda now: parts_of(variable(name)(now)).get(key)

        def parts(names: Sequence[str]) -> dict[str, Finder]:
            held = {name: variable(name)(variables) for name in names}
            return {
                f"{name}.{key}": part(name, key)
                for name in names
                if not isinstance(held[name], list)  # A list of boards is a path, or the moves.
                for key in parts_of(held[name])
            }

        outer = [*code.co_freevars, *(name for name in code.co_names if name in module)]
        for names in (parameters(code), outer):
            yield {name: variable(name) for name in names}
            yield parts(names)


def is_followed(code: CodeType, module: Variables) -> bool:
    """Whether this is a whole function of the student's, and no generator or inner lambda."""
    is_students = is_student_file(code.co_filename) and is_student_file(
        str(module.get("__file__", ""))
    )
    is_part = code.co_name.startswith("<") and code.co_qualname != "<lambda>"
    return is_students and not is_part and not code.co_flags & inspect.CO_GENERATOR


def may_recurse(strategy: object) -> bool:
    """Whether any functions that it can reach name each other in a circle. Nothing is run."""
    return name_each_other([function.__code__ for _, function in Reach(strategy, "").functions])


def name_each_other(codes: list[CodeType]) -> bool:
    names: dict[str, set[str]] = {}
    for code in codes:  # The list grows as inner functions are found.
        codes += filter(inspect.iscode, code.co_consts)
        names.setdefault(code.co_name, set()).update(names_in(code))
    try:
        TopologicalSorter(names).prepare()
    except CycleError:
        return True
    return False


def parameters(code: CodeType) -> tuple[str, ...]:
    starred = 1 if code.co_flags & inspect.CO_VARARGS else 0
    return code.co_varnames[: code.co_argcount + code.co_kwonlyargcount + starred]


def is_recursive(code: CodeType, variables: Variables, module: Variables) -> bool:
    """Whether a function's code names that function, or names others that lead back to it."""
    owner = type(variables.get(code.co_varnames[0])) if code.co_argcount else object
    is_method = hasattr(owner, code.co_name)
    waiting, seen = names_in(code), set()
    while waiting:
        name = waiting.pop()
        held = variables[name] if name in variables else module.get(name)
        held = inspect.getattr_static(owner, name, held) if is_method else held
        if name not in seen and callable(held):
            seen.add(name)
            inner = getattr(inspect.unwrap(held), "__code__", None)
            # A decorator may hide the function that its name stands for.
            is_wrapper = getattr(held, "__code__", None) is code
            if inner is code or is_wrapper or name == code.co_name:
                return True
            if inner and is_student_file(inner.co_filename):
                waiting += names_in(inner)
    return False


def names_in(code: CodeType) -> list[str]:
    return [name for each in codes_in(code) for name in (*each.co_names, *each.co_freevars)]


@lru_cache(64)
def constants_in(code: CodeType) -> list[object]:
    """With the parts of each tuple. From Python 3.14, `co_consts` leaves some out."""
    loaded = [step.argval for step in dis.get_instructions(code) if loads_a_constant(step)]
    parts = [part for each in code.co_consts if isinstance(each, tuple) for part in each]
    return [*code.co_consts, *loaded, *parts]


def parts_of(held: object) -> Mapping[Any, Any]:
    """The items of a tuple, list or dict, or the attributes of an object.

    >>> parts_of((0.5, 4)), parts_of({"score": 1}), parts_of(7)
    ({0: 0.5, 1: 4}, {'score': 1}, {})
    """
    if isinstance(held, tuple | list):
        return dict(enumerate(held[:MOST_ITEMS]))
    if inspect.ismodule(held) or inspect.isfunction(held) or type(held) is Board:
        return {}
    parts = held if isinstance(held, dict) else getattr(held, "__dict__", {})
    return parts if len(parts) <= MOST_FIELDS else {}
