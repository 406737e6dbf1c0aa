"""Learn which of a strategy's mutations it reads, by masking each with a stand-in.

Each entry that changes is hoped to be unread. Once it is seen to be read, a table there is hoped
to be used key by key. If that fails too, it keeps its real value, and settling.py must follow it.
Each hope that fails raises `Restart`, since the games so far were played with a wrong mask.
"""

from collections.abc import Iterable

from ...guard.reach import Reach, tests_identity
from ...guard.slots import MISSING, Slot
from .mutations import Entry, Mutations
from .stand_ins import ByKey, Untouched, is_container, stand_in_kind


class Restart(Exception):
    """Something new was found to be read or to change, so the games must begin again."""


class Masks:
    def __init__(self, strategy: object, mutations: Mutations) -> None:
        self._strategy, self._mutations = strategy, mutations
        functions = mutations.initial.reach.functions
        self._may_test_identity = any(tests_identity(each.__code__) for _, each in functions)
        # What has been learned. It outlasts a restart.
        self.read: set[Entry] = set()
        self._read_whole: set[Slot] = set()  # Tables that are not only used key by key.
        # The masks of the present attempt.
        self.tables: dict[Slot, ByKey] = {}
        self._stand_ins: dict[tuple[Entry, type], Untouched] = {}
        self._holders: dict[Entry, Slot] = {}
        self._unread: set[int] = set()  # The ids of the containers that a stand-in hides.

    def begin(self) -> list[Slot]:
        """Mask a strategy that is in its initial state. Returns the slots that must be followed."""
        self._holders = self._mutations.holders()
        self._stand_ins, self.tables, self._unread = {}, {}, set()
        self._mask_tables()
        self.mask()
        slots = dict.fromkeys([*self._mutations.rewound, *self.slots_written])
        return [slot for slot in slots if slot not in self.tables and not self.is_unread(slot)]

    @property
    def slots_written(self) -> list[Slot]:
        """Those in which a mask may have been put, though the strategy does not change them."""
        return [slot for slot, _ in self._holders]

    def is_unread(self, slot: Slot) -> bool:
        return id(slot.held) in self._unread

    def _mask_tables(self) -> None:
        for (holder, key), table in self._holders.items():
            is_by_key = self._mutations.is_table(table) and table not in self._read_whole
            if (holder, key) in self.read and is_by_key:
                holder.put(key, self.tables.setdefault(table, ByKey(table.held)))
        if reached := self._still_reached({id(table.held) for table in self.tables}):
            self._read_whole.update(table for table in self.tables if id(table.held) in reached)
            raise Restart

    def mask(self) -> dict[int, Entry]:
        """Put a stand-in in each entry that is not known to be read.

        Returns the new containers that this hid, by id. Nothing else may lead to those.
        """
        hidden: dict[int, list[Entry]] = {}
        for entry in [*self._holders, *self._mutations.entries]:
            slot, key = entry
            is_behind_a_mask = (
                id(slot.held) in hidden or self.is_unread(slot) or slot in self.tables
            )
            if entry in self.read or is_behind_a_mask:
                continue
            value = slot.entries(slot.read()).get(key, MISSING)
            is_original = entry in self._holders and value is self._holders[entry].held
            if is_original and not is_container(value):  # Its own methods may do anything.
                self.note_reads([entry])
            if self._hide(entry, value) and is_container(value):
                hidden.setdefault(id(value), []).append(entry)
        held_at_first = hidden.keys() & self._mutations.initial.reach.seen.keys()
        self._unread |= held_at_first
        if reached := self._still_reached(held_at_first):
            self.read.update(entry for held in reached for entry in hidden[held])
            raise Restart
        return {held: entries[0] for held, entries in hidden.items() if held not in held_at_first}

    def _hide(self, entry: Entry, value: object) -> bool:
        """False if no stand-in can take this value's place."""
        kind = stand_in_kind(value, self._may_test_identity)
        if kind is None:
            return False
        if (entry, kind) not in self._stand_ins:
            self._stand_ins[entry, kind] = kind(self._example(entry, value))
        stand_in, (slot, key) = self._stand_ins[entry, kind], entry
        stand_in.is_overwritten = False
        slot.put(key, stand_in)
        return True

    def note_reads(self, entries: Iterable[Entry] = ()) -> None:
        """Restart if a stand-in has been read, or if there are `entries` that have."""
        read = {entry for (entry, _), each in self._stand_ins.items() if each.was_read}
        read.update(entries)
        whole = {table for table, each in self.tables.items() if each.was_read}
        self.read |= read
        self._read_whole |= whole
        if read or whole:
            raise Restart

    def take_all_as_read(self) -> None:
        """The code failed, perhaps only because of a stand-in. Restart if it has any."""
        for stand_in in [*self._stand_ins.values(), *self.tables.values()]:
            stand_in.was_read = True
        self.note_reads()

    def _example(self, entry: Entry, value: object) -> object:
        """A value for messages to show. A count is better not 0, as they may divide by it."""
        later = self._mutations.entries.get(entry)
        return later if type(later) is type(value) and type(value) in (int, float) else value

    def _still_reached(self, containers: set[int]) -> set[int]:
        """Those that the code can get at past their stand-ins, as through a tuple."""
        return containers & Reach(self._strategy, "").seen.keys() if containers else set()
