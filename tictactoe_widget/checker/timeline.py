"""Go back and forth between moments of a strategy's state, as its games branch.

Only the slots that are seen to change are followed, so a moment is small.

>>> path = []
>>> def mine(board): path.append(board.turn)
>>> timeline = Timeline(State(mine, "mine"), {})
>>> mine(Board())
>>> moment = timeline.now(timeline.start)
>>> timeline.go_to(timeline.start)
>>> path
[]
>>> timeline.go_to(moment)
>>> path
['X']
"""

import marshal
from collections import defaultdict
from collections.abc import Container, Iterable
from hashlib import sha256
from types import CellType
from typing import Any

from ..guard.reach import StandIn, is_opened
from ..guard.slots import (
    LARGE,
    MISSING,
    Attribute,
    Attributes,
    Default,
    Global,
    Items,
    Slot,
    is_plain,
    is_same,
)
from ..guard.state import SLOTS_WATCHED, State
from ..logic.board import Board

MOST_ENTRIES = 20_000  # A container that grows past this is no longer rewound.
MOST_GROWTH = 10  # A container that gains more entries is a table, and no mere settings.
MOST_NEW_SLOTS = 300  # In what one slot has come to hold.

Place = tuple[Slot, Any]  # One entry of a slot, by its key or index.
Saved = dict[Slot, list[Any]]


class Moment:
    """What the followed slots held at one time. One that is left out is as it was at the start."""

    def __init__(self, saved: dict[Slot, Saved]) -> None:
        self.saved = saved  # For each slot: itself, and the slots of the new objects in it.
        self.boards_asked: set[Board] = set()  # With the state as it is here.


class Timeline:
    def __init__(self, initial: State, addresses: dict[int, str]) -> None:
        self._addresses = addresses
        self.initial, self.start = initial, Moment({})
        self.changed: dict[Slot, None] = {}  # Every slot that was seen to change, in order.
        self.followed: dict[Slot, None] = {}  # Those that are rewound.
        self.grew_large: set[Slot] = set()
        self.places: dict[Place, object] = {}  # Each entry that changed, with a value that it had.
        self.near = set(initial.reach.outside_tables)  # Those that are no row of a table.
        self._kept: list[object] = []  # Whatever is known by its id.

    def notice(self, changed: Iterable[Slot]) -> bool:
        """Follow these from now on, but for tables and their rows. True if any is new."""
        new = [slot for slot in changed if slot not in self.changed]
        for slot in new:
            self.changed[slot] = None
            is_small = slot.size_of(self.initial.saved[slot]) <= LARGE
            if is_small and slot in self.near and len(self.followed) < SLOTS_WATCHED:
                self.followed[slot] = None
        return bool(new)

    def now(self, earlier: Moment, slots: Iterable[Slot] | None = None) -> Moment:
        """The present moment: `earlier` itself, if nothing has changed since."""
        if slots is None:
            self.notice(self.initial.glance())
        new = {}
        for slot in list(self.followed if slots is None else slots):
            if slot.size() > slot.size_of(self.initial.saved[slot]) + MOST_GROWTH:
                self.grew_large.add(slot)
            if slot.size() > MOST_ENTRIES:
                self.followed.pop(slot, None)
            elif not all(each.holds(held) for each, held in self._saved(slot, earlier).items()):
                new[slot] = self._read(slot)
        return Moment(earlier.saved | new) if new else earlier

    def go_to(self, moment: Moment, slots: Iterable[Slot] | None = None) -> None:
        for slot in self.followed if slots is None else slots:
            for each, held in self._saved(slot, moment).items():
                if not each.holds(held):
                    each.write(held)

    def references(self) -> dict[Place, Slot]:
        """Each place that at first holds a container which has since changed."""
        containers = {id(slot.held): slot for slot in self.changed if isinstance(slot, Items)}
        return {
            (slot, key): containers[id(value)]
            for slot in self.initial.reach.outside_tables
            if slot.size_of(self.initial.saved[slot]) <= LARGE
            for key, value in slot.entries(self.initial.saved[slot]).items()
            if id(value) in containers
        }

    def names_of(self, slots: Iterable[Slot], among: Container[Place] | None = None) -> list[str]:
        """What a student calls these slots: `player.games`, if that is the part that changes."""

        def name_of(slot: Slot) -> str:
            is_variable = isinstance(slot, Global | Default) or type(slot.held) is CellType
            address = "" if is_variable else self._addresses.get(id(slot.held), "")
            name = address.rpartition(":")[2] or ("self" if type(slot) is Attributes else slot.name)
            return (
                f"{name}.{slot.attribute}" if type(slot) is Attribute and slot.attribute else name
            )

        attributes: dict[Slot, list[str]] = defaultdict(list)
        changed = {place: place[0] for place in self.places if among is None or place in among}
        for (owner, key), slot in (changed | self.references()).items():
            if isinstance(owner, Attributes):
                attributes[slot].append(f"{name_of(owner)}.{key}")
        return sorted({name for slot in slots for name in attributes[slot] or [name_of(slot)]})

    def _saved(self, slot: Slot, moment: Moment) -> Saved:
        return moment.saved.get(slot) or {slot: self.initial.saved[slot]}

    def _read(self, slot: Slot) -> Saved:
        held = slot.read()
        if slot.size() > LARGE:
            return {slot: held}  # Looking into each row after each answer would take too long.
        at_first = slot.entries(self.initial.saved[slot])
        for key, value in slot.entries(held).items():
            is_named = key in at_first or isinstance(key, str)
            is_masked = issubclass(type(value), StandIn)
            if is_named and not is_masked and not is_same(value, at_first.get(key, MISSING)):
                self.places.setdefault((slot, key), value)
        new = self.initial.new_within(slot, held, MOST_NEW_SLOTS)
        return {slot: held} | {each: each.read() for each in new.slots}

    def fingerprint(self, slot: Slot) -> tuple[bytes, set[int], int] | None:
        """Bytes that are equal whenever the slot is, the ids of its new objects, and its size.

        None if it holds too much to follow.
        """
        held = slot.read()
        new = self.initial.new_within(slot, held, MOST_NEW_SLOTS)
        if new.too_large or slot.size() > MOST_ENTRIES:
            return None
        order = {id(each): at for at, each in enumerate(new.objects()) if is_opened(each)}

        def frozen(item: Any) -> object:
            kind = type(item)
            if kind in (int, float, str, bool, bytes, type(None)):
                return item
            if issubclass(kind, tuple):
                return tuple(map(frozen, item))
            if is_plain(kind) and kind is not Board:
                return [repr(item)]
            if id(item) in order:
                return [kind.__name__, order[id(item)]]
            self._kept.append(item)
            return [id(item)]

        contents = [held, *(each.read() for each in new.slots)]
        as_bytes = marshal.dumps([list(map(frozen, each)) for each in contents], 2)
        return sha256(as_bytes).digest(), set(order), sum(map(len, contents))
