"""Put stand-ins in the places where a strategy's state changes, and learn which it reads.

Each place is hoped to be unread. Once it is seen to be read, a table there is hoped to be used by
key alone. If that fails too, the place keeps its real value, and settling.py must follow it.
"""

from collections.abc import Iterable

from ..guard.reach import Reach, tests_identity
from ..guard.slots import MISSING, Slot
from .stand_ins import ByKey, Untouched, is_container, stand_in_kind
from .timeline import Place, Timeline


class Learned(Exception):
    """Something was found to be read or to change, so the games must begin again."""


class Masks:
    def __init__(self, strategy: object, timeline: Timeline) -> None:
        self._strategy, self._timeline = strategy, timeline
        functions = timeline.initial.reach.functions
        self._may_test_identity = any(tests_identity(each.__code__) for _, each in functions)
        self.read: set[Place] = set()
        self._read_whole: set[Slot] = set()
        self._stand_ins: dict[tuple[Place, type], Untouched] = {}
        self._by_key: dict[Slot, ByKey] = {}
        self._references: dict[Place, Slot] = {}  # Each place that holds a container that changes.
        self._hidden: set[int] = set()  # The ids of the containers that an `Unread` stands for.

    def begin(self) -> list[Slot]:
        """Mask a strategy that is in its first state. Returns the slots that must be followed."""
        timeline, self._references = self._timeline, self._timeline.references()
        self._stand_ins, self._by_key, self._hidden = {}, {}, set()
        for (slot, key), table in self._references.items():
            if (slot, key) in self.read and self.is_table(table):
                slot.put(key, self._by_key.setdefault(table, ByKey(table.held)))
        if reached := self._still_reached({id(table.held) for table in self._by_key}):
            self._read_whole.update(table for table in self._by_key if id(table.held) in reached)
            raise Learned
        self.mask()
        slots = dict.fromkeys([*timeline.followed, *self.slots_written])
        return [s for s in slots if s not in self._by_key and id(s.held) not in self._hidden]

    @property
    def slots_written(self) -> list[Slot]:
        return [slot for slot, _ in self._references]

    @property
    def tables(self) -> list[Slot]:
        return list(self._by_key)

    def is_unread(self, slot: Slot) -> bool:
        return id(slot.held) in self._hidden

    def is_table(self, slot: Slot) -> bool:
        is_large = slot in self._timeline.grew_large or slot not in self._timeline.followed
        return (
            is_large and isinstance(slot.held, dict | set | list) and slot not in self._read_whole
        )

    def mask(self) -> dict[int, Place]:
        """Put a stand-in in each place that is not known to be read.

        Returns the new containers that this hid, by id. Nothing else may lead to those.
        """
        hidden: dict[int, list[Place]] = {}
        for place in [*self._references, *self._timeline.places]:
            slot, key = place
            is_masked = id(slot.held) in hidden or self.is_unread(slot) or slot in self._by_key
            if place in self.read or is_masked:
                continue
            value = slot.entries(slot.read()).get(key, MISSING)
            is_original = place in self._references and value is self._references[place].held
            if is_original and not is_container(value):  # Its own methods may do anything.
                self.note_reads([place])
            if self._hide(place, value) and is_container(value):
                hidden.setdefault(id(value), []).append(place)
        known = hidden.keys() & self._timeline.initial.reach.seen.keys()
        self._hidden |= known
        if reached := self._still_reached(known):
            self.read.update(place for held in reached for place in hidden[held])
            raise Learned
        return {held: places[0] for held, places in hidden.items() if held not in known}

    def _hide(self, place: Place, value: object) -> bool:
        kind = stand_in_kind(value, self._may_test_identity)
        if kind is None:
            return False
        if (place, kind) not in self._stand_ins:
            self._stand_ins[place, kind] = kind(self._example(place, value))
        stand_in = self._stand_ins[place, kind]
        stand_in.is_overwritten = False
        place[0].put(place[1], stand_in)
        return True

    def note_reads(self, places: Iterable[Place] = ()) -> None:
        """Raise `Learned` if a stand-in has been read, or if there are `places` that have."""
        read = {place for (place, _), each in self._stand_ins.items() if each.was_read} | set(
            places
        )
        whole = {table for table, each in self._by_key.items() if each.was_read}
        self.read |= read
        self._read_whole |= whole
        if read or whole:
            raise Learned

    def give_up(self) -> None:
        """The code failed, perhaps only because of a stand-in. Raise `Learned` if it has any."""
        for stand_in in [*self._stand_ins.values(), *self._by_key.values()]:
            stand_in.was_read = True
        self.note_reads()

    def _example(self, place: Place, value: object) -> object:
        """A value for messages to show. A count is better not 0, as they may divide by it."""
        later = self._timeline.places.get(place)
        return later if type(later) is type(value) and type(value) in (int, float) else value

    def _still_reached(self, containers: set[int]) -> set[int]:
        """Those that the code can get at past their stand-ins, as through a tuple."""
        return containers & Reach(self._strategy, "").seen.keys() if containers else set()
