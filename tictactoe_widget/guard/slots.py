"""The places where a program can keep something. Each is a slot, which can be read and written.

>>> notebook = {"calls": 0}
>>> slot = Global("calls", notebook)
>>> saved = slot.read()
>>> notebook["calls"] += 1
>>> slot.write(saved)
>>> notebook
{'calls': 0}
"""

import io
import pickle
import random
import sys
import warnings
from collections import OrderedDict, deque
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from enum import Enum
from hashlib import sha256
from numbers import Number
from operator import is_
from types import CellType, FunctionType
from typing import Any

from ..logic.board import Board

MISSING = ...  # What a variable holds before it has been given a value.
LARGE = 100  # A container with more entries is a table, and is not read after every answer.

_PLAIN = {int, float, bool, str, bytes, range, Board, type(None), type(...)}
_OTHERS = {list, dict, tuple, set}  # Known at once, as a table may hold a million.


def is_plain(kind: type) -> bool:
    """Whether values of this type never change, and hold nothing that can."""
    return kind in _PLAIN or (kind not in _OTHERS and issubclass(kind, (Number, Enum, str)))


def is_same(one: Any, other: Any) -> bool:
    """Whether one could stand for the other. Two equal lists could not, as either may change."""
    if one is other:
        return True
    if type(one) is not type(other):
        return False
    if issubclass(type(one), tuple):
        return len(one) == len(other) and all(map(is_same, one, other))
    return (is_plain(type(one)) or type(one) is frozenset) and bool(one == other)


def are_same(these: list[Any], those: list[Any]) -> bool:
    return len(these) == len(those) and (
        all(map(is_, these, those)) or all(map(is_same, these, those))
    )


class Slot:
    """One variable, container or array. `name` is the variable that leads to it."""

    __slots__ = "name", "held"  # A table may have a million rows.

    def __init__(self, name: str, held: Any) -> None:
        self.name, self.held = name, held

    def read(self) -> list[Any]:
        raise NotImplementedError

    def write(self, saved: list[Any]) -> None:
        raise NotImplementedError

    def entries(self, saved: list[Any]) -> dict[Any, Any]:
        """What `read` gave, by key or index."""
        return dict(enumerate(saved))

    def objects_in(self, saved: list[Any]) -> list[Any]:
        """Those of its contents that may hold more state."""
        if self.size_of(saved) > LARGE and isinstance(self.held, dict | set):
            keys, values = saved[: self.size_of(saved)], saved[self.size_of(saved) :]
            # A table's keys are tuples of marks or the like, and there may be a million.
            return _not_plain(keys, also_plain=tuple) + _not_plain(values)
        return _not_plain(saved)

    def put(self, key: Any, value: object) -> None:
        """Change one of its entries."""
        self.write([*(self.entries(self.read()) | {key: value}).values()])

    def size(self) -> int:
        return 1

    def size_of(self, saved: list[Any]) -> int:
        """What its size was when `read` gave this."""
        return len(saved)

    def holds(self, saved: list[Any]) -> bool:
        return are_same(self.read(), saved)


class Global(Slot):
    """A variable of the namespace `held`."""

    __slots__ = ()

    def read(self) -> list[Any]:
        return [self.held.get(self.name, MISSING)]

    def write(self, saved: list[Any]) -> None:
        self.held[self.name] = saved[0]
        if saved[0] is MISSING:
            del self.held[self.name]

    def holds(self, saved: list[Any]) -> bool:
        return is_same(self.held.get(self.name, MISSING), saved[0])


class Attribute(Slot):
    """An attribute that is kept outside any dict: one of `__slots__`, or a closure's variable."""

    __slots__ = ("_descriptor",)

    def __init__(self, name: str, held: Any, descriptor: Any = CellType.cell_contents) -> None:
        super().__init__(name, held)
        self._descriptor = descriptor

    @property
    def attribute(self) -> str:
        """Its own name, if it is one of `__slots__`."""
        return "" if type(self.held) is CellType else str(self._descriptor.__name__)

    def read(self) -> list[Any]:
        try:
            return [self._descriptor.__get__(self.held)]
        except (AttributeError, ValueError):
            return [MISSING]

    def write(self, saved: list[Any]) -> None:
        self._descriptor.__set__(self.held, saved[0])
        if saved[0] is MISSING:
            self._descriptor.__delete__(self.held)


class Default(Slot):
    """The default value of the parameter `name`, in the function `held`."""

    __slots__ = ("_index",)

    def __init__(self, name: str, held: FunctionType, index: int) -> None:
        super().__init__(name, held)
        self._index = index

    def read(self) -> list[Any]:
        return [self.held.__defaults__[self._index]]

    def write(self, saved: list[Any]) -> None:
        defaults = list(self.held.__defaults__)
        defaults[self._index] = saved[0]
        self.held.__defaults__ = tuple(defaults)


class Items(Slot):
    """A list, deque, bytearray or `array.array`."""

    __slots__ = ()

    def read(self) -> list[Any]:
        return [*self.held]

    def write(self, saved: list[Any]) -> None:
        kind = _built_in_kind(self.held)
        if kind is deque:
            deque.clear(self.held)
        else:
            kind.__delitem__(self.held, slice(None))
        kind.extend(self.held, saved)

    def size(self) -> int:
        return len(self.held)


class Members(Items):
    """A set."""

    __slots__ = ()

    def write(self, saved: list[Any]) -> None:
        set.clear(self.held)
        set.update(self.held, saved)

    def entries(self, saved: list[Any]) -> dict[Any, Any]:
        return dict.fromkeys(saved)

    def holds(self, saved: list[Any]) -> bool:
        # A set that has been written again may be in another order.
        return len(self.held) == len(saved) and set.issuperset(self.held, saved)


class Pairs(Items):
    """A dict. It is read as its keys and then its values."""

    __slots__ = ()

    def read(self) -> list[Any]:
        return [*self.held, *self.held.values()]

    def holds(self, saved: list[Any]) -> bool:
        return 2 * len(self.held) == len(saved) and are_same(self.read(), saved)

    def write(self, saved: list[Any]) -> None:
        kind = _built_in_kind(self.held)
        # Most often a table has only grown, and that is far quicker to undo.
        for _ in range(len(self.held) - self.size_of(saved)):
            kind.popitem(self.held)
        if not self.holds(saved):
            kind.clear(self.held)
            kind.update(self.held, zip(saved, saved[self.size_of(saved) :], strict=False))

    def entries(self, saved: list[Any]) -> dict[Any, Any]:
        return dict(zip(saved, saved[len(saved) // 2 :], strict=False))

    def size_of(self, saved: list[Any]) -> int:
        return len(saved) // 2

    def put(self, key: Any, value: object) -> None:
        _built_in_kind(self.held).__setitem__(self.held, key, value)


class Attributes(Pairs):
    """The `__dict__` of an object or a function."""

    __slots__ = ()


class ClassAttributes(Attributes):
    __slots__ = ()

    def read(self) -> list[Any]:
        own = {k: v for k, v in vars(self.held).items() if callable(v) or not k.startswith("__")}
        return [*own, *own.values()]

    def holds(self, saved: list[Any]) -> bool:
        return are_same(self.read(), saved)

    def write(self, saved: list[Any]) -> None:
        before, now = self.entries(saved), self.entries(self.read())
        for key in now.keys() - before.keys():
            delattr(self.held, key)
        for key, value in before.items():
            if now.get(key, MISSING) is not value:
                self.put(key, value)

    def put(self, key: Any, value: object) -> None:
        setattr(self.held, key, value)

    def size(self) -> int:
        return 1


class Array(Items):
    """A NumPy array. One of numbers is read as a single item, its bytes."""

    __slots__ = ()

    def read(self) -> list[Any]:
        return [*self.held.flat] if self.held.dtype.hasobject else [self.held.tobytes()]

    def write(self, saved: list[Any]) -> None:
        held = self.held
        if held.dtype.hasobject:
            for index, item in enumerate(saved):
                held.flat[index] = item
        else:
            held[...] = sys.modules["numpy"].ndarray(held.shape, held.dtype, saved[0])

    def entries(self, saved: list[Any]) -> dict[Any, Any]:
        return {}

    def size(self) -> int:
        return int(self.held.size)

    def size_of(self, saved: list[Any]) -> int:
        return self.size()


class Generator(Slot):
    """A `random.Random`, or NumPy's `RandomState` or bit generator."""

    __slots__ = ()

    def read(self) -> list[Any]:
        held = self.held
        if isinstance(held, random.Random):
            return [held.getstate()]
        return [pickle.dumps(held.get_state() if hasattr(held, "get_state") else held.state)]

    def holds(self, saved: list[Any]) -> bool:
        return self.read() == saved

    def write(self, saved: list[Any]) -> None:
        if isinstance(self.held, random.Random):
            self.held.setstate(saved[0])
        elif hasattr(self.held, "set_state"):
            self.held.set_state(pickle.loads(saved[0]))
        else:
            self.held.state = pickle.loads(saved[0])

    def seed(self, seed: int) -> None:
        if hasattr(self.held, "seed"):
            self.held.seed(seed)
        else:
            self.held.state = type(self.held)(seed).state


class Opaque(Slot):
    """An iterator, an open file or a library's object. It cannot be put back."""

    __slots__ = ()

    def read(self) -> list[Any]:
        try:
            if isinstance(self.held, io.IOBase):
                return [self.held.tell()]
            if isinstance(self.held, Iterator):
                return [object()]  # It cannot be read without using it up, so it never looks alike.
            with warnings.catch_warnings(action="ignore"):
                return [sha256(pickle.dumps(self.held)).digest()]
        except Exception:  # Such as a lock, a widget or a terminal, which holds no game's state.
            return []

    def write(self, saved: list[Any]) -> None:
        pass

    @property
    def is_only_written(self) -> bool:
        return (
            isinstance(self.held, io.IOBase) and not self.held.closed and not self.held.readable()
        )


def _not_plain(items: list[Any], also_plain: type | None = None) -> list[Any]:
    kinds = {kind for kind in set(map(type, items)) if not is_plain(kind)} - {also_plain}
    return [each for each in items if type(each) in kinds] if kinds else []


def _built_in_kind(container: object) -> Any:
    """The type whose methods to use, since a student's subclass may have changed its own."""
    kinds = OrderedDict, dict, list, deque
    return next((kind for kind in kinds if isinstance(container, kind)), type(container))


@contextmanager
def swapped(slot: Slot, old: object, new: object) -> Iterator[None]:
    """Inside the block, the slot holds `new` wherever it held `old`."""
    before = slot.read()
    slot.write([new if each is old else each for each in before])
    try:
        yield
    finally:
        if not isinstance(slot, Items):  # A variable gets its value back even if it was assigned.
            slot.write(before)
        else:
            slot.write([old if each is new else each for each in slot.read()])


@contextmanager
def swapped_everywhere(slots: Iterable[Slot], old: object, new: object) -> Iterator[None]:
    with ExitStack() as swaps:
        for slot in slots:
            if any(each is old for each in slot.read()):
                swaps.enter_context(swapped(slot, old, new))
        yield


def swapped_global(
    namespace: dict[str, Any], name: str, new: object
) -> AbstractContextManager[None]:
    """Inside the block, this global variable holds `new`."""
    return swapped(Global(name, namespace), namespace.get(name, MISSING), new)
