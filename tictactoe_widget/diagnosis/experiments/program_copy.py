"""Copy a student's program: its functions, classes and data. Nothing done to the copy reaches it.

>>> seen = []
>>> def mine(board): seen.append(board)
>>> copied = copy_of(mine)
>>> copied.code(Board()), seen, len(copied.code.__globals__["seen"])
(None, [], 1)
"""

import builtins
import itertools
import pickle
import random
from dataclasses import is_dataclass
from enum import Enum
from functools import cached_property, lru_cache
from inspect import unwrap
from io import BytesIO
from types import (
    BuiltinFunctionType,
    BuiltinMethodType,
    CellType,
    CodeType,
    FunctionType,
    GetSetDescriptorType,
    MemberDescriptorType,
    MethodType,
    ModuleType,
)
from typing import Any, NamedTuple
from weakref import ref

from ...guard.reach import Reach, is_student_class
from ...guard.slots import Global
from ...strategy.adapt import Adapted
from ...strategy.names import Variable
from ...tracing.functions import names_in
from .outside import is_students
from .steps import Steps

# As `deepcopy` shares them. Text and numbers too, since a beginner may compare them with `is`.
_SHARED = {str, int, float, FunctionType, BuiltinFunctionType, CodeType, property, ref}


class ProgramCopy(NamedTuple):
    code: Any  # What to call in place of the student's own callable.
    steps: Steps


def copy_of(code: object) -> ProgramCopy | None:
    """None if it is too large, or if some of its functions cannot be copied."""
    reach = Reach(code, "")
    if reach.too_large:
        return None
    copier = _Copier(reach)
    copied = copier.copy(code)
    own = {function for _, function in reach.functions}
    if any(function in own for _, function in Reach(copied, "").functions):
        return None
    return ProgramCopy(copied, copier.steps)


class _Copier:
    """Empty functions, classes and modules are made first, and are filled once all exist."""

    def __init__(self, reach: Reach) -> None:
        self.steps = Steps(dict(vars(builtins)))
        self.steps.builtins.update(self.steps.for_edits())
        self._namespaces: dict[int, dict[str, Any]] = {}  # By the id of the student's own.
        self._copies: dict[int, Any] = {id(slot.held): slot.held for slot in reach.opaque}
        self.copy = _DeepCopier(self._copies).copy
        shared = vars(random)["_inst"]  # Behind `random.choice`. A check seeds this very one.
        self._copies[id(shared)] = shared
        for name, real in vars(itertools).items():
            if isinstance(real, type):
                self._copies[id(real)] = getattr(self.steps.itertools, name)
        self._functions = [function for _, function in reach.functions]
        self._named = {name for each in self._functions for name in names_in(each.__code__)}
        objects = reach.objects()
        self._named |= {each.__name__ for each in objects if type(each) is MethodType}
        self._classes: list[Any] = [each for each in objects if _is_copied_class(each)]
        self._make_empty(reach, objects)
        self._fill(reach)

    def _make_empty(self, reach: Reach, objects: list[Any]) -> None:
        for held in objects:
            if isinstance(held, ModuleType):
                self._copies[id(held)] = self._module(held)
        for held in objects:
            if isinstance(held, Adapted) and (board := held.global_board):
                self._copies[id(board)] = Variable(board.name, self._namespace(board.namespace, {}))
        for function in self._functions:
            cells = [self._copies.setdefault(id(c), CellType()) for c in function.__closure__ or ()]
            namespace = self._namespace(function.__globals__, {})
            self._copies[id(function)] = FunctionType(
                function.__code__, namespace, function.__name__, None, tuple(cells)
            )
        for _, cached in reach.caches:
            wrapped = self.copy(cached.__wrapped__)
            self._copies[id(cached)] = lru_cache(**cached.cache_parameters())(wrapped)
        for kind in sorted(self._classes, key=lambda kind: len(kind.__mro__)):
            self._copies[id(kind)] = self._class(kind)
        for held in objects:
            if type(held) is MethodType:
                self._copies[id(held)] = MethodType(*map(self.copy, (held.__func__, held.__self__)))
            elif type(held) is BuiltinMethodType and isinstance(held.__self__, dict | list | set):
                self._copies[id(held)] = getattr(self.copy(held.__self__), held.__name__)

    def _fill(self, reach: Reach) -> None:
        for slot in reach.slots:
            if (
                type(slot) is Global
                and id(slot.held) in self._namespaces
                and slot.name in slot.held
            ):
                self._namespaces[id(slot.held)][slot.name] = self.copy(slot.held[slot.name])
        for function in self._functions:
            new = self._copies[id(function)]
            for name in ("__defaults__", "__kwdefaults__", "__dict__"):
                setattr(new, name, self.copy(getattr(function, name)))
            for cell in function.__closure__ or ():
                if cell != CellType():
                    self._copies[id(cell)].cell_contents = self.copy(cell.cell_contents)
        for _, cached in reach.caches:
            vars(self._copies[id(cached)]).update(self.copy(vars(cached)))
        for kind in self._classes:
            for name, value in vars(self._copies[id(kind)]).copy().items():
                if not name.startswith("_") and not hasattr(value, "__get__"):
                    setattr(self._copies[id(kind)], name, self.copy(value))

    def _namespace(self, own: dict[str, Any], new: dict[str, Any]) -> dict[str, Any]:
        if id(own) not in self._namespaces:
            new.update({key: own[key] for key in ("__name__", "__file__") if key in own})
            new["__builtins__"] = self.steps.builtins
            self._namespaces[id(own)] = self._copies[id(own)] = new
        return self._namespaces[id(own)]

    def _module(self, module: ModuleType) -> ModuleType:
        if module is itertools:
            return self.steps.itertools
        if not is_students(module):
            return module
        new = ModuleType(module.__name__)
        self._namespace(vars(module), vars(new))
        return new

    def _class(self, kind: type) -> type:
        """Methods that no code names are left out, as one that draws may reach a process."""
        made_by_python = GetSetDescriptorType, MemberDescriptorType
        attributes = {
            name: self._method(value)
            for name, value in vars(kind).items()
            if not isinstance(value, made_by_python) and name != "_abc_impl"
            if type(value) is not FunctionType or name in self._named or name.endswith("__")
        }
        if is_dataclass(kind) and hasattr(kind.__repr__, "__wrapped__"):
            attributes["__repr__"] = self.copy(unwrap(kind.__repr__))  # Its wrapper is shared.
        return type(kind)(kind.__name__, self.copy(kind.__bases__), attributes)

    def _method(self, value: Any) -> Any:
        if isinstance(value, staticmethod | classmethod):
            return type(value)(self.copy(value.__func__))
        if isinstance(value, property):
            return property(self.copy(value.fget), self.copy(value.fset))
        if isinstance(value, cached_property):
            return cached_property(self.copy(value.func))
        return self.copy(value) if callable(value) else value


def _is_copied_class(held: object) -> bool:
    return isinstance(held, type) and is_student_class(held) and not issubclass(held, Enum)


class _DeepCopier:
    """Makes deep copies in which chosen objects are replaced, functions and classes too.

    From Python 3.14, `copy.deepcopy` ignores its memo for those. Pickle has a hook for just this.
    An object is copied once, however often it is met. `replacements` are by id, and may grow.

    >>> copier = _DeepCopier({id(min): max})
    >>> row = [min, abs]
    >>> copier.copy(row) == [max, abs], copier.copy({"again": row})["again"] is copier.copy(row)
    (True, True)
    """

    def __init__(self, replacements: dict[int, Any]) -> None:
        class Writer(pickle.Pickler):
            def persistent_id(self, held: Any) -> int | None:
                if type(held) in _SHARED or isinstance(held, type):
                    replacements.setdefault(id(held), held)
                return id(held) if id(held) in replacements else None

        class Reader(pickle.Unpickler):
            def persistent_load(self, key: int) -> Any:
                return replacements[key]

        self._stream = BytesIO()
        self._writer, self._reader = Writer(self._stream), Reader(self._stream)

    def copy(self, held: Any) -> Any:
        start = self._stream.tell()
        self._writer.dump(held)
        self._stream.seek(start)
        return self._reader.load()
