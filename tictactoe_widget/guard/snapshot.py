"""Save what a student's code holds, to see later what has changed or to put it back.

>>> seen = []
>>> def mine(board): seen.append(board)
>>> with preserved(mine, "mine") as before:
...     mine(Board())
...     before.changed()
['seen']
>>> seen
[]
"""

import copy
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from ..drawing.words import code_names
from . import chance
from .reach import MOST_SLOTS, Reach
from .slots import LARGE, Items, Slot

ALL_SLOTS = 3_000_000
SLOTS_WATCHED = 200  # The nearest, which a glance looks at.


class Snapshot:
    """A copy of all the state that a callable can reach. It can be put back."""

    def __init__(self, function: object, name: str, most_slots: int = ALL_SLOTS) -> None:
        self.reach = reach = Reach(function, name, most_slots)
        self.saved = {slot: slot.read() for slot in reach.slots}
        self.ever_changed: set[str] = set()  # Shared with each later snapshot that comes from this.
        self._generators = {slot: slot.read() for slot in reach.generators}
        self._opaque = {slot: slot.read() for slot in reach.opaque}
        self._note_sizes()

    def _note_sizes(self) -> None:
        self._watched = [(s, s.size()) for s in self.reach.outside_tables[:SLOTS_WATCHED]]

    def glance(self) -> list[Slot]:
        """Those of the nearest slots that have changed. Of a table, only the size is looked at."""
        return [
            slot
            for slot, size in self._watched
            if slot.size() != size or (size <= LARGE and not slot.holds(self.saved[slot]))
        ]

    def changed_slots(self) -> list[Slot]:
        return [slot for slot, saved in self.saved.items() if not slot.holds(saved)]

    def changed(self) -> list[str]:
        """The variables whose contents have changed."""
        return list(dict.fromkeys(slot.name for slot in self.changed_slots()))

    def cannot_put_back(self, if_read: bool = False) -> list[str]:
        """The variables that hold what cannot be saved, and that have or may have changed.

        `if_read` leaves out a file that is open only for writing.
        """
        changed = [slot for slot, saved in self._opaque.items() if not slot.holds(saved)]
        names = {slot.name for slot in changed if not (if_read and slot.is_only_written)}
        return sorted(names | self.reach.too_large)

    def generator_states(self) -> list[Any]:
        """A value that changes when one of the code's own random generators is used."""
        return [slot.read() for slot in self._generators]

    def restore(self) -> None:
        """Put back its variables and containers. Its generators go on from where they are."""
        for slot in self.changed_slots():
            self.ever_changed.add(slot.name)
            slot.write(self.saved[slot])

    def restore_all(self) -> None:
        self.restore()
        for slot, saved in self._generators.items():
            slot.write(saved)

    def now(self) -> "Snapshot":
        """The same callable's state as it is now. What has not changed is not copied again."""
        later, changed = copy.copy(self), {slot: slot.read() for slot in self.changed_slots()}
        later.saved = self.saved | changed
        for slot, saved in changed.items():
            later.saved.update((new, new.read()) for new in self.new_within(slot, saved).slots)
        later._generators = {slot: slot.read() for slot in self._generators}
        later._note_sizes()
        return later

    def new_within(self, slot: Slot, saved: list[Any], most_slots: int = ALL_SLOTS) -> Reach:
        """What these contents of a slot lead to that the code did not hold at first."""
        new = tuple(each for each in slot.objects_in(saved) if id(each) not in self.reach.seen)
        return Reach(new, slot.name, most_slots, known=self.reach.seen)


@contextmanager
def preserved(function: object, name: str) -> Iterator[Snapshot]:
    """After the block, however it ends, the callable's state and chance are as they were."""
    snapshot, restore_chance = Snapshot(function, name), chance.saved()
    try:
        yield snapshot
    finally:
        interrupt = None
        while True:
            try:
                snapshot.restore_all()
                restore_chance()
                break
            except KeyboardInterrupt as again:  # Stopping here would leave a table half written.
                interrupt = again
        if interrupt:
            raise interrupt


def not_put_back(names: list[str]) -> list[str]:
    """A remark on these variables and files, if there are any."""
    if not names:
        return []
    listed = code_names(names)
    return [
        f"Running it may have changed {listed}, which could not be put back. Numbers, lists and "
        "dictionaries can be, but files, iterators and a library's own objects cannot."
    ]


class Checkpoint:
    """A callable with its state and its chance, just before a call that may be wanted again."""

    def __init__(self, function: Any, name: str) -> None:
        self.function, self._name = function, name
        self._snapshot = Snapshot(function, name, MOST_SLOTS)  # One is made at every move.
        self._restore_chance = chance.saved()

    @contextmanager
    def revisited(self) -> Iterator[Snapshot]:
        """Go back to it for the length of a block, which is given the state to return to."""
        held_then = [slot.held for slot in self._snapshot.saved if isinstance(slot, Items)]
        with preserved((self.function, held_then), self._name) as present:
            self._snapshot.restore_all()
            self._restore_chance()
            yield present
