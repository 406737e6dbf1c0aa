"""Find the student's functions and variables that a callable can reach, with nothing run.

It follows globals, closures, default arguments, attributes and containers. A library's
object is opaque, unless it is an array or a random generator.

>>> memo = {}
>>> def value(board): return memo.get(board, 0)
>>> def mine(board): return max(board.free, key=lambda square: value(board.after(square)))
>>> reach = Reach(mine, "mine")
>>> [name for name, _ in reach.functions], "memo" in [slot.name for slot in reach.slots]
(['mine', 'value'], True)
"""

import array
import ast
import dis
import inspect
import random
import sys
import threading
from collections import ChainMap, UserDict, UserList, deque
from collections.abc import Callable, Container, Iterable, Iterator
from functools import cached_property, lru_cache, partial
from itertools import pairwise
from queue import Queue
from types import (
    BuiltinMethodType,
    CodeType,
    FunctionType,
    MemberDescriptorType,
    MethodType,
    ModuleType,
    SimpleNamespace,
)
from typing import Any, Self

from ..logic.game import Game
from . import slots
from .locations import Location, is_student_file
from .slots import LARGE, Slot, is_plain

MOST_SLOTS = 20_000  # Enough to find code, and to notice edits. snapshot.py asks for more.
ENTRIES_A_SLOT = 10  # No container with more than this many times the most slots is opened.
_IMMUTABLE = 1 << 8  # The flag of a class that is written in C.

# Classes of ours and of Python's that keep all they have in ordinary attributes.
_RECORDS = SimpleNamespace, Game, UserDict, UserList, ChainMap, Queue, threading.local


class Composite:
    """Something of ours that is made of functions, which may be a student's."""

    def contents(self) -> list[tuple[str, object]]:
        """Each part with its name. A setting has "" for a name."""
        raise NotImplementedError

    def with_parts(self, change: Callable[[Any], Any]) -> Self:
        """The same with `change` applied to each function: this very one, if none differs."""
        return self


class Reach:
    """All that `root` can reach, but for objects with a `known` id. `name` holds `root`."""

    def __init__(
        self, root: object, name: str, most_slots: int = MOST_SLOTS, known: Container[object] = ()
    ) -> None:
        self.functions: list[tuple[str, FunctionType]] = []  # Each by the variable that holds it.
        self.slots: list[Slot] = []  # The nearest come first, and the rows of tables last.
        self.generators: list[slots.Generator] = []
        self.opaque: list[slots.Opaque] = []
        self.constants: list[tuple[str, object]] = []  # What it holds that cannot change.
        self.caches: list[tuple[str, Any]] = []  # Its functions under `functools.cache`.
        self.too_large: set[str] = set()  # The variables that lead to more than was opened.
        self.seen: dict[object, object] = {}
        self._most_slots, self._known = most_slots, known
        self._waiting: deque[tuple[str, Iterable[Any]]] = deque([(name, [root])])
        self._tables: deque[tuple[str, Iterable[Any]]] = deque()
        self._walk()
        self.outside_tables = self.slots.copy()  # All but the rows of large lists and dicts.
        self._waiting = self._tables
        self._walk()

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
        return list(self.seen.values())

    def _walk(self) -> None:
        while self._waiting:
            name, objects = self._waiting.popleft()
            for held in objects:
                if len(self.slots) >= self._most_slots:
                    self.too_large.add(name)
                    break
                if is_plain(type(held)):
                    self.constants.append((name, held))
                elif self._is_new(id(held), held):
                    self._visit(name, held)

    def _is_new(self, key: object, held: object) -> bool:
        if key in self.seen or key in self._known:
            return False
        self.seen[key] = held  # Keep it alive, or a new object could get the same id.
        return True

    def _follow(self, name: str, *held: object) -> None:
        self._waiting.append((name, held))

    def _add(self, slot: Slot) -> None:
        if slot.size() > ENTRIES_A_SLOT * self._most_slots:
            self.too_large.add(slot.name)
            return
        self.slots.append(slot)
        if inside := slot.objects_in(slot.read()):
            (self._tables if slot.size() > LARGE else self._waiting).append((slot.name, inside))

    def _visit(self, name: str, held: Any) -> None:
        kind = type(held)
        if kind in (list, dict, tuple):  # Most of a large table is these.
            self._container(name, held)
        elif issubclass(kind, Composite):
            self._waiting.extend((own or name, [part]) for own, part in held.contents())
        elif kind is FunctionType and is_student_file(held.__code__.co_filename):
            if held.__name__ != "__annotate__":  # Python 3.14 makes these. No move runs one.
                self._function(name, held)
        elif issubclass(kind, ModuleType):
            if is_student_file(vars(held).get("__file__") or "<frozen>"):
                for key in [key for key in vars(held) if not key.startswith("__")]:
                    self._variable(vars(held), key)
        elif issubclass(kind, type):
            if is_student_class(held):
                self._add(slots.ClassAttributes(held.__name__, held))
                self._follow(name, *held.__bases__)
        elif issubclass(kind, partial):
            self._follow(name, held.func, held.args, held.keywords)
        elif kind in (MethodType, BuiltinMethodType):
            self.constants.append((name, held.__name__))
            self._follow(name, held.__self__, getattr(held, "__func__", None))
        elif issubclass(kind, property):
            self._follow(name, held.fget, held.fset)
        elif kind is cached_property:
            self._follow(name, held.func)
        elif issubclass(kind, StandIn):
            pass
        else:
            is_data = self._container(name, held) or self._generator(name, held)
            if is_student_class(kind) or issubclass(kind, _RECORDS):
                self._instance(name, held)
            elif not is_data:
                self._library_object(name, held)

    def _function(self, name: str, function: FunctionType) -> None:
        self.functions.append((name, function))
        code, defaults = function.__code__, function.__defaults__ or ()
        for key in global_names(code):
            self._variable(function.__globals__, key)
        self._follow(name, *filter(None, map(sys.modules.get, imported_names(code))))
        for key, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
            if self._is_new(id(cell), cell):
                self._add(slots.Attribute(key, cell))
        for index, key in enumerate(code.co_varnames[: code.co_argcount][::-1][: len(defaults)]):
            self._add(slots.Default(key, function, -1 - index))
        for key in function.__kwdefaults__ or {}:
            self._add(slots.Global(key, function.__kwdefaults__))
        self._attributes(name, function)

    def _variable(self, namespace: dict[str, Any], key: str) -> None:
        is_built_in = key not in namespace and hasattr(sys.modules["builtins"], key)
        if not is_built_in and self._is_new((id(namespace), key), namespace):
            self._add(slots.Global(key, namespace))

    def _instance(self, name: str, held: object) -> None:
        self._follow(name, type(held))
        self._attributes(name, held)
        for kind in filter(is_student_class, type(held).__mro__):
            for each in vars(kind).values():
                if isinstance(each, MemberDescriptorType):
                    self._add(slots.Attribute(name, held, each))

    def _attributes(self, name: str, held: object) -> None:
        attributes = getattr(held, "__dict__", None)
        if isinstance(attributes, dict) and self._is_new(id(attributes), attributes):
            self._add(slots.Attributes(name, attributes))

    def _container(self, name: str, held: Any) -> bool:
        if isinstance(held, tuple | frozenset):
            (self._tables if len(held) > LARGE else self._waiting).append((name, held))
        elif isinstance(held, dict):
            self._add(slots.Pairs(name, held))
            if factory := getattr(held, "default_factory", None):
                self._follow(name, factory)
        elif isinstance(held, set):
            self._add(slots.Members(name, held))
        elif isinstance(held, list | deque | bytearray | array.array):
            self._add(slots.Items(name, held))
        elif isinstance(held, getattr(sys.modules.get("numpy"), "ndarray", ())):
            self._add(slots.Array(name, held))
        else:
            return False
        return True

    def _generator(self, name: str, held: Any) -> bool:
        if _library_of(held) == "numpy" and hasattr(held, "bit_generator"):
            self.generators.append(slots.Generator(name, held.bit_generator))
        elif _library_of(held) == "numpy" and hasattr(held, "get_state"):
            self.generators.append(slots.Generator(name, held))
        elif isinstance(held, random.Random):
            if not isinstance(held, random.SystemRandom):
                self.generators.append(slots.Generator(name, held))
        else:
            return False
        return True

    def _library_object(self, name: str, held: Any) -> None:
        if hasattr(held, "__wrapped__"):  # Such as a function under `functools.cache`.
            self._follow(name, held.__wrapped__)
            if is_cache(held):
                self.caches.append((name, held))
                self._attributes(name, held)
        elif type(held) is FunctionType:
            self.constants.append((name, held))
        elif _library_of(held) != "tictactoe_widget":
            self.opaque.append(slots.Opaque(name, held))


class StandIn:
    """Something of ours that is put in a student's variable, and that is not to be looked into."""

    __slots__ = ()


def is_opened(held: object) -> bool:
    """Whether all that this object holds is in slots, or in the tuples that those lead to."""
    kind = type(held)
    is_container = issubclass(kind, dict | list | set | deque) or kind.__name__ == "ndarray"
    return is_container or issubclass(kind, _RECORDS) or is_student_class(kind)


def is_cache(held: object) -> bool:
    return type(held) is type(global_names)


def _library_of(held: object) -> str:
    return str(type(held).__module__).split(".")[0]


def is_student_class(kind: type) -> bool:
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
    if "globals" in names:  # As in `globals().get("calls", 0)`.
        names |= {each: True for each in code.co_consts if isinstance(each, str)}
    return names


def codes_in(code: CodeType) -> Iterator[CodeType]:
    """This code, and that of every function inside it."""
    yield code
    for inner in filter(inspect.iscode, code.co_consts):
        yield from codes_in(inner)


@lru_cache(1000)
def tests_identity(code: CodeType) -> bool:
    """Whether it has an `is` with anything but None."""
    pairs = (pair for each in codes_in(code) for pair in pairwise(dis.get_instructions(each)))
    return any(step.opname == "IS_OP" and before.argrepr != "None" for before, step in pairs)


@lru_cache(1000)
def imported_names(code: CodeType) -> list[str]:
    steps = (step for each in codes_in(code) for step in dis.get_instructions(each))
    return [step.argval for step in steps if step.opname == "IMPORT_NAME"]


def loads_a_constant(step: dis.Instruction) -> bool:
    return step.opname in ("LOAD_CONST", "LOAD_SMALL_INT", "LOAD_COMMON_CONSTANT")


def is_unwritten(function: object) -> bool:
    """Whether a function's body is only `...`, `pass`, a docstring, or nbgrader's stub."""
    if not isinstance(function, FunctionType):
        return False
    idle = {"RESUME", "NOP", "RETURN_VALUE", "POP_TOP"}
    if function.__code__.co_names == ("NotImplementedError",):
        idle |= {"LOAD_GLOBAL", "PUSH_NULL", "PRECALL", "CALL", "RAISE_VARARGS"}
    code = function.__code__
    steps = dis.get_instructions(code)
    if not all(
        s.opname in idle or ("CONST" in s.opname and s.argval in (None, ...)) for s in steps
    ):
        return False
    # `return None` compiles to the same as `...`, but is an answer.
    nodes = Location(code, code.co_firstlineno).function()
    return ... in code.co_consts or not any(isinstance(node, ast.Return) for node in nodes)
