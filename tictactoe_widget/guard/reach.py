"""Find the student's functions and variables that a callable can reach, with nothing run.

It follows globals, closures, default arguments, attributes and containers. It does not look
inside a library's objects, except for arrays and random generators.

>>> memo = {}
>>> def value(board): return memo.get(board, 0)
>>> def mine(board): return max(board.free, key=lambda square: value(board.after(square)))
>>> reach = Reach(mine, "mine")
>>> [name for name, _ in reach.functions], "memo" in [slot.name for slot in reach.slots]
(['mine', 'value'], True)
"""

import dis
import inspect
import random
import sys
from collections import deque
from fractions import Fraction
from functools import lru_cache, partial
from types import (
    BuiltinMethodType,
    CodeType,
    FunctionType,
    MemberDescriptorType,
    MethodType,
    ModuleType,
    SimpleNamespace,
)
from typing import Any

from ..logic.board import Board
from ..logic.game import Game
from . import slots
from .locations import is_student_file
from .slots import Slot

MOST_ITEMS = 200_000  # In one container.
MOST_SLOTS = 20_000
_IMMUTABLE = 1 << 8  # The flag of a class that is written in C.

# Values that never change, and hold nothing that can.
PLAIN = {int, float, complex, bool, str, bytes, range, Fraction, Board, type(None), type(...)}


class Composite:
    """Something of ours that is made of functions, which may be a student's."""

    def contents(self) -> list[tuple[str, object]]:
        """Each part with its name. A setting has "" for a name."""
        raise NotImplementedError


class Reach:
    """All that `root` can reach. `name` is the variable that holds `root`."""

    def __init__(self, root: object, name: str) -> None:
        self.functions: list[tuple[str, FunctionType]] = []  # Each by the variable that holds it.
        self.slots: list[Slot] = []  # The nearest come first.
        self.constants: list[tuple[str, object]] = []  # What it holds that cannot change.
        self.caches: list[tuple[str, Any]] = []  # They can be emptied, but not read.
        self.complete = True  # False if it holds something that cannot be watched.
        self._waiting: deque[tuple[str, Any]] = deque([(name, root)])
        self._seen: dict[object, object] = {}
        while self._waiting and len(self.slots) < MOST_SLOTS:
            name, held = self._waiting.popleft()
            if type(held) in PLAIN:
                self.constants.append((name, held))
            elif self._is_new(id(held), held):
                self._visit(name, held)
        self.complete &= not self._waiting

    def texts(self) -> set[str]:
        """Every piece of text in its code and its data."""
        found: list[object] = [constant for _, constant in self.constants]
        found += [each for slot in self.slots for each in slot.read()]
        found += [function.__code__ for _, function in self.functions]
        for each in found:  # The list grows as code and tuples are opened.
            if isinstance(each, CodeType | tuple | frozenset):
                found += each.co_consts if isinstance(each, CodeType) else each
        return {each for each in found if isinstance(each, str)}

    def objects(self) -> list[object]:
        """Every object that it met, a library's too."""
        return list(self._seen.values())

    def _is_new(self, key: object, held: object) -> bool:
        is_new = key not in self._seen
        self._seen[key] = held  # Keep it alive, or a new object could get the same id.
        return is_new

    def _follow(self, name: str, *held: object) -> None:
        self._waiting.extend((name, each) for each in held)

    def _add(self, slot: Slot) -> None:
        self.slots.append(slot)
        if isinstance(held := slot.read(), list):
            self._follow(slot.name, *[each for each in held if type(each) not in PLAIN])

    def _visit(self, name: str, held: Any) -> None:
        kind = type(held)
        if isinstance(held, Composite):
            self._waiting.extend((own or name, part) for own, part in held.contents())
        elif kind is FunctionType and is_student_file(held.__code__.co_filename):
            self._function(name, held)
        elif isinstance(held, ModuleType):
            if is_student_file(vars(held).get("__file__") or "<frozen>"):
                for key in [key for key in vars(held) if not key.startswith("__")]:
                    self._variable(vars(held), key)
        elif isinstance(held, type):
            if _is_student_class(held):
                self._add(slots.class_attributes(held.__name__, held))
                self._follow(name, *held.__bases__)
        elif isinstance(held, partial):
            self._follow(name, held.func, held.args, held.keywords)
        elif isinstance(held, MethodType | BuiltinMethodType):
            self.constants.append((name, held.__name__))
            self._follow(name, held.__self__, getattr(held, "__func__", None))
        elif isinstance(held, property):
            self._follow(name, held.fget, held.fset)
        else:
            self._data(name, held)
            if _is_student_class(kind) or kind in (SimpleNamespace, Game):
                self._instance(name, held)
            elif hasattr(held, "__wrapped__"):  # Such as a function under `functools.cache`.
                self._follow(name, held.__wrapped__)
                if hasattr(held, "cache_clear"):
                    self.caches.append((name, held))
            elif kind is FunctionType:
                self.constants.append((name, held))

    def _function(self, name: str, function: FunctionType) -> None:
        self.functions.append((name, function))
        code, defaults = function.__code__, function.__defaults__ or ()
        for key in global_names(code):
            self._variable(function.__globals__, key)
        for key, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
            if self._is_new(id(cell), cell):
                self._add(slots.closure(key, cell))
        parameters = code.co_varnames[: code.co_argcount]
        self._waiting.extend(zip(reversed(parameters), reversed(defaults), strict=False))
        self._waiting.extend((function.__kwdefaults__ or {}).items())
        self._follow(name, vars(function))

    def _variable(self, namespace: dict[str, Any], key: str) -> None:
        is_built_in = key not in namespace and hasattr(sys.modules["builtins"], key)
        if not is_built_in and self._is_new((id(namespace), key), namespace):
            self._add(slots.variable(key, namespace, key))

    def _instance(self, name: str, held: object) -> None:
        self._follow(name, type(held), getattr(held, "__dict__", None))
        for kind in filter(_is_student_class, type(held).__mro__):
            for each in vars(kind).values():
                if isinstance(each, MemberDescriptorType):
                    self._add(slots.attribute(name, held, each))

    def _data(self, name: str, held: Any) -> None:
        library = str(type(held).__module__).split(".")[0]
        if isinstance(held, dict | list | set | deque | bytearray | tuple | frozenset):
            if len(held) > MOST_ITEMS:
                self.complete = False
            elif isinstance(held, tuple | frozenset):
                self._follow(name, *held)
            else:
                self._add(slots.container(name, held))
        elif isinstance(held, random.Random) and not isinstance(held, random.SystemRandom):
            self._add(slots.generator(name, held.getstate))
        elif library == "numpy" and hasattr(held, "bit_generator"):
            self._add(slots.generator(name, lambda: held.bit_generator.state))
        elif library == "numpy" and hasattr(held, "get_state"):
            self._add(slots.generator(name, held.get_state))
        elif library == "numpy" and type(held).__name__ == "ndarray":
            if held.dtype.hasobject or held.size > MOST_ITEMS * 10:
                self.complete = False
            else:
                self._add(slots.array(name, held))
        elif hasattr(type(held), "__next__") and not _is_student_class(type(held)):
            self.complete = False  # An iterator cannot be read without using it up.


def _is_student_class(kind: type) -> bool:
    name = str(kind.__module__)
    module = sys.modules.get(name)
    # A student's file may share its name with a library, which then lacks this class.
    if name == "__main__" or kind.__qualname__.split(".")[0] not in getattr(module, "__dict__", ()):
        return not kind.__flags__ & _IMMUTABLE
    return is_student_file(getattr(module, "__file__", None) or "<frozen>")


@lru_cache(1000)
def global_names(code: CodeType) -> dict[str, bool]:
    """The globals that some code names, each with whether the code assigns to it."""
    names: dict[str, bool] = {}
    for step in dis.get_instructions(code):
        if step.opname in ("LOAD_GLOBAL", "STORE_GLOBAL"):
            names[step.argval] = names.get(step.argval) or step.opname == "STORE_GLOBAL"
    for inner in filter(inspect.iscode, code.co_consts):
        for name, assigned in global_names(inner).items():
            names[name] = names.get(name) or assigned
    return names


def is_unwritten(function: object) -> bool:
    """Whether a function's body is only `...`, `pass`, a docstring, or nbgrader's stub."""
    if not isinstance(function, FunctionType):
        return False
    idle = {"RESUME", "NOP", "RETURN_VALUE", "POP_TOP"}
    if function.__code__.co_names == ("NotImplementedError",):
        idle |= {"LOAD_GLOBAL", "PUSH_NULL", "PRECALL", "CALL", "RAISE_VARARGS"}
    return all(
        step.opname in idle or ("CONST" in step.opname and step.argval in (None, ...))
        for step in dis.get_instructions(function)
    )
