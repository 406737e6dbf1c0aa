"""What a student's code holds at one moment, to see later what has changed."""

import copy
import inspect
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from types import CodeType
from typing import Any

from . import chance
from .reach import PLAIN, Reach, global_names
from .slots import Slot


class State:
    """The state that a callable can reach. It can be put back."""

    def __init__(self, function: object, name: str) -> None:
        self._reach = reach = Reach(function, name)
        self.complete = reach.complete
        self._root = function, name
        self._saved = [(slot, slot.read()) for slot in reach.slots if not slot.is_chance]
        self._generators = [slot for slot in reach.slots if slot.is_chance]

    def changed(self, nearest: int | None = None) -> list[str]:
        """The variables whose contents are no longer as they were. It may look at just a few."""
        return [slot.name for slot, saved in self._saved[:nearest] if not slot.holds(saved)]

    def restore(self, current: "State | None" = None) -> None:
        """Put this state back. Knowing the `current` one saves looking through every slot."""
        known = current._saved if current and current._reach is self._reach else None
        for at, (slot, saved) in enumerate(self._saved):
            if known[at][1] is not saved if known else not slot.holds(saved):
                slot.write(saved)

    @contextmanager
    def revisited(self) -> Iterator[None]:
        """Put this state back for the length of a block."""
        present = copy.copy(self)
        present._saved = [(slot, slot.read()) for slot, _ in self._saved]
        try:
            self.restore()
            yield
        finally:
            present.restore()

    @contextmanager
    def protected(self) -> Iterator[None]:
        """After the block, put this state back if it has learned values that were touched.

        A counter or a memo of whole numbers is left as it is, for the student to look at.
        """
        try:
            yield
        except BaseException:
            self.restore()
            raise
        if names := set(self.changed()):
            tables = [*self._saved, *State(*self._root)._saved]
            if any(slot.name in names and _has_floats(saved) for slot, saved in tables):
                self.restore()

    def empty_caches(self) -> list[str]:
        """Empty each `functools.cache`, which cannot be put back as it was, and name them."""
        for _, cached in self._reach.caches:
            cached.cache_clear()
        return [name for name, _ in self._reach.caches]

    def generator_states(self) -> list[bytes]:
        """A value that changes when one of the code's own random generators is used."""
        return [slot.read() for slot in self._generators]

    def now(self) -> "State":
        """The state of the same callable as it is now: this very one, if nothing has changed."""
        new = {at: slot.read() for at, (slot, old) in enumerate(self._saved) if not slot.holds(old)}
        if not new:
            return self
        if not all(set(map(type, held)) <= PLAIN for held in new.values()):
            return State(*self._root)  # There may be new places to find.
        state = copy.copy(self)
        state._saved = [(slot, new.get(at, old)) for at, (slot, old) in enumerate(self._saved)]
        return state


class Moment:
    """A callable with its state and its chance, just before a call that may be wanted again."""

    def __init__(self, function: Any) -> None:
        self._function, self._state, self._chance = function, State(function, ""), chance.saved()

    @contextmanager
    def revisited(self) -> Iterator[Any]:
        with self._state.revisited(), chance.seeded(0):
            self._chance()
            yield self._function


class Version:
    """A callable's code and data by value, so that running the same cell again changes nothing."""

    def __init__(self, function: object, name: str) -> None:
        reach = Reach(function, name)
        self.code: dict[str, list[object]] = defaultdict(list)
        self.data: dict[str, list[object]] = defaultdict(list)
        assigned = set()
        for name, each in reach.functions:
            self.code[name].append(_meaning(each.__code__))
            assigned |= {key for key, stores in global_names(each.__code__).items() if stores}
        for name, constant in reach.constants:
            self.data[name].append(constant)
        for slot in reach.slots:
            if not slot.is_chance and slot.name not in assigned:
                self.data[slot.name].append(_values(slot))

    def differences(self, older: "Version") -> tuple[list[str], list[str]]:
        """The names of the functions that differ, and of the other variables that do."""
        both = (self.code.keys() | self.data.keys()) & (older.code.keys() | older.data.keys())
        code = [name for name in both if self.code.get(name) != older.code.get(name)]
        data = [name for name in both if self.data.get(name) != older.data.get(name)]
        return sorted(code), sorted(set(data) - set(code))


def _meaning(code: CodeType) -> object:
    """Compiled code without its file and line numbers, which a comment would change."""
    constants = [_meaning(each) if inspect.iscode(each) else repr(each) for each in code.co_consts]
    return code.co_code, code.co_names, code.co_varnames, code.co_exceptiontable, constants


def _has_floats(saved: Any) -> bool:
    """Whether this is an array, or a container with a float in it. A variable holds one thing."""
    return isinstance(saved, bytes) or (len(saved) > 1 and any(isinstance(x, float) for x in saved))


def _values(slot: Slot) -> Any:
    held = slot.read()
    if isinstance(held, bytes):
        return held
    return [each if type(each) in PLAIN else type(each).__name__ for each in held]
