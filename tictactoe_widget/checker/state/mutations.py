"""Keep a record of which parts of a strategy's state have been seen to change.

>>> stats = {"games": 0, "name": "Ada"}
>>> def mine(board): stats["games"] += 1
>>> mutations = Mutations(Snapshot(mine, "mine"), {})
>>> mine(Board())
>>> mutations.add(mutations.initial.changed_slots()), mutations.names_of(mutations.slots)
(True, ['stats'])
"""

from collections import defaultdict
from collections.abc import Container, Iterable
from types import CellType
from typing import Any

from ...guard.reach import StandIn
from ...guard.slots import (
    LARGE,
    MISSING,
    Attribute,
    Attributes,
    Default,
    Global,
    Items,
    Slot,
    is_same,
)
from ...guard.snapshot import SLOTS_WATCHED, Snapshot

MOST_GROWTH = 10  # A container that gains more entries is a table, and no mere settings.

Entry = tuple[Slot, Any]  # A slot, and one of its keys or indexes.


class Mutations:
    """What has differed from the `initial` snapshot. The dicts of slots are ordered sets."""

    def __init__(self, initial: Snapshot, addresses: dict[int, str]) -> None:
        self.initial, self._addresses = initial, addresses
        self.slots: dict[Slot, None] = {}  # Each that has changed.
        self.rewound: dict[Slot, None] = {}  # Those small enough to save after every answer.
        self.entries: dict[Entry, object] = {}  # Each that has changed, with a value that it had.
        self.grown_into_tables: set[Slot] = set()
        self._outside_tables = set(initial.reach.outside_tables)

    def add(self, slots: Iterable[Slot]) -> bool:
        """Note that these have changed. True if any was not known to."""
        new = [slot for slot in slots if slot not in self.slots]
        for slot in new:
            self.slots[slot] = None
            has_room = len(self.rewound) < SLOTS_WATCHED
            if self._first_size(slot) <= LARGE and not self.is_row(slot) and has_room:
                self.rewound[slot] = None
        return bool(new)

    def note_growth(self, slot: Slot) -> None:
        if slot.size() > self._first_size(slot) + MOST_GROWTH:
            self.grown_into_tables.add(slot)

    def note_entries(self, slot: Slot, contents: list[Any]) -> None:
        """Note which entries differ. A new one counts only if its key is text, like a name."""
        at_first = slot.entries(self.initial.saved[slot])
        for key, value in slot.entries(contents).items():
            is_named = key in at_first or isinstance(key, str)
            is_masked = issubclass(type(value), StandIn)
            if is_named and not is_masked and not is_same(value, at_first.get(key, MISSING)):
                self.entries.setdefault((slot, key), value)

    def is_row(self, slot: Slot) -> bool:
        """Whether it is reached only through a table, as `scores[board]` is."""
        return slot not in self._outside_tables

    def is_table(self, slot: Slot) -> bool:
        is_large = slot in self.grown_into_tables or slot not in self.rewound
        return is_large and isinstance(slot.held, dict | set | list)

    def holders(self) -> dict[Entry, Slot]:
        """For each container that has changed, the entries that held it at first.

        After `memo[board] = 1` the dict has changed, and the variable `memo` is its holder.
        """
        containers = {id(slot.held): slot for slot in self.slots if isinstance(slot, Items)}
        return {
            (slot, key): containers[id(value)]
            for slot in self.initial.reach.outside_tables
            if self._first_size(slot) <= LARGE
            for key, value in slot.entries(self.initial.saved[slot]).items()
            if id(value) in containers
        }

    def names_of(self, slots: Iterable[Slot], among: Container[Entry] | None = None) -> list[str]:
        """What a student calls these slots: `player.games`, if that is the part that changes."""
        attributes: dict[Slot, list[str]] = defaultdict(list)
        changed = {entry: entry[0] for entry in self.entries if among is None or entry in among}
        for (owner, key), slot in (changed | self.holders()).items():
            if isinstance(owner, Attributes):
                attributes[slot].append(f"{self._name_of(owner)}.{key}")
        return sorted(
            {name for slot in slots for name in attributes[slot] or [self._name_of(slot)]}
        )

    def _name_of(self, slot: Slot) -> str:
        is_variable = isinstance(slot, Global | Default) or type(slot.held) is CellType
        address = "" if is_variable else self._addresses.get(id(slot.held), "")
        name = address.rpartition(":")[2] or ("self" if type(slot) is Attributes else slot.name)
        return f"{name}.{slot.attribute}" if type(slot) is Attribute and slot.attribute else name

    def _first_size(self, slot: Slot) -> int:
        return slot.size_of(self.initial.saved[slot])
