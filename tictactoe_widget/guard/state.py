"""Save what a student's code holds, to see later what has changed or to put it back.

>>> seen = []
>>> def mine(board): seen.append(board)
>>> before = State(mine, "mine")
>>> mine(Board())
>>> before.changed()
['seen']
>>> before.restore()
>>> seen
[]
"""

import copy
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from . import chance
from .reach import PLAIN, Reach


class State:
    """The state that a callable can reach. It can be put back."""

    def __init__(self, function: object, name: str) -> None:
        self._reach = reach = Reach(function, name)
        self.complete = reach.complete
        self._root = function, name
        self._saved = [(slot, slot.read()) for slot in reach.slots if not slot.is_chance]
        self._generators = [slot for slot in reach.slots if slot.is_chance]

    def changed(self, nearest: int | None = None) -> list[str]:
        """The variables whose contents have changed. It can stop at the `nearest` few."""
        return [slot.name for slot, saved in self._saved[:nearest] if not slot.holds(saved)]

    def restore(self, current: "State | None" = None) -> None:
        """Put this state back. Knowing the `current` one saves looking through every slot."""
        known = current._saved if current and current._reach is self._reach else None
        for at, (slot, saved) in enumerate(self._saved):
            is_in_place = known[at][1] is saved if known else slot.holds(saved)
            if not is_in_place:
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
        """Put this state back if the block raises, or changes an array or a table of floats.

        Those may be a learner's. A counter, or a dict of ints, is left for the student to see.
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
            return State(*self._root)  # A new object may have slots of its own.
        state = copy.copy(self)
        state._saved = [(slot, new.get(at, old)) for at, (slot, old) in enumerate(self._saved)]
        return state


class Checkpoint:
    """A callable with its state and its chance, just before a call that may be wanted again."""

    def __init__(self, function: Any) -> None:
        self._function, self._state, self._restore_chance = (
            function,
            State(function, ""),
            chance.saved(),
        )

    @contextmanager
    def revisited(self) -> Iterator[Any]:
        with self._state.revisited(), chance.seeded(0):
            self._restore_chance()
            yield self._function


def _has_floats(saved: Any) -> bool:
    """Whether a slot held an array, or a container with a float in it. One float is no table."""
    return isinstance(saved, bytes) or (len(saved) > 1 and any(isinstance(x, float) for x in saved))
