"""The places where a program can keep something. Each is a slot, which can be read and written.

>>> notebook = {"calls": 0}
>>> slot = variable("calls", notebook, "calls")
>>> saved = slot.read()
>>> notebook["calls"] += 1
>>> slot.write(saved)
>>> notebook
{'calls': 0}
"""

import pickle
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from types import CellType
from typing import Any, NamedTuple

MISSING = ...  # What a variable holds before it has been given a value.


class Slot(NamedTuple):
    """One variable, container or array. `name` is the variable that leads to it."""

    name: str
    read: Callable[[], Any]  # A list of what it holds, or else bytes.
    write: Callable[[Any], object]
    is_chance: bool = False  # It is a random generator.

    def holds(self, saved: Any) -> bool:
        try:
            return bool(self.read() == saved)
        except Exception:  # It holds something new that cannot be compared, such as an array.
            return False


@contextmanager
def swapped(slot: Slot, old: object, new: object) -> Iterator[None]:
    """Inside the block, the slot holds `new` wherever it held `old`."""
    before = slot.read()
    slot.write([new if each is old else each for each in before])
    try:
        yield
    finally:
        if len(before) == 1:  # A variable gets its value back even if the block assigned to it.
            slot.write(before)
        else:
            slot.write([old if each is new else each for each in slot.read()])


def swapped_global(
    namespace: dict[str, Any], name: str, new: object
) -> AbstractContextManager[None]:
    """Inside the block, this global variable holds `new`."""
    return swapped(variable(name, namespace, name), namespace.get(name, MISSING), new)


def variable(name: str, namespace: dict[str, Any], key: str) -> Slot:
    def write(saved: list[Any]) -> None:
        namespace[key] = saved[0]
        if saved[0] is MISSING:
            del namespace[key]

    return Slot(name, lambda: [namespace.get(key, MISSING)], write)


def attribute(name: str, owner: object, descriptor: Any) -> Slot:
    """An attribute that is kept outside any dict: one of `__slots__`, or a closure's variable."""

    def read() -> list[Any]:
        try:
            return [descriptor.__get__(owner)]
        except (AttributeError, ValueError):
            return [MISSING]

    def write(saved: list[Any]) -> None:
        descriptor.__set__(owner, saved[0])
        if saved[0] is MISSING:
            descriptor.__delete__(owner)

    return Slot(name, read, write)


def closure(name: str, cell: CellType) -> Slot:
    return attribute(name, cell, vars(CellType)["cell_contents"])


def class_attributes(name: str, kind: type) -> Slot:
    def own() -> dict[str, Any]:
        return {k: v for k, v in vars(kind).items() if callable(v) or not k.startswith("__")}

    def write(saved: list[Any]) -> None:
        before, now = _pairs(saved), own()
        for key in now.keys() - before.keys():
            delattr(kind, key)
        for key, value in before.items():
            if now.get(key, MISSING) is not value:
                setattr(kind, key, value)

    return Slot(name, lambda: [*own(), *own().values()], write)


def container(name: str, held: Any) -> Slot:
    """A dict, list, set, deque or bytearray."""

    def write(saved: list[Any]) -> None:
        held.clear()
        if isinstance(held, list | deque | bytearray):
            held.extend(saved)
        else:
            held.update(_pairs(saved) if isinstance(held, dict) else saved)

    return Slot(name, lambda: [*held, *held.values()] if isinstance(held, dict) else [*held], write)


def array(name: str, held: Any) -> Slot:
    def write(saved: bytes) -> None:
        held[...] = type(held)(held.shape, held.dtype, saved)

    return Slot(name, held.tobytes, write)


def generator(name: str, get_state: Callable[[], object]) -> Slot:
    return Slot(name, lambda: pickle.dumps(get_state()), lambda saved: None, is_chance=True)


def _pairs(keys_then_values: list[Any]) -> dict[Any, Any]:
    half = len(keys_then_values) // 2
    return dict(zip(keys_then_values[:half], keys_then_values[half:], strict=True))
