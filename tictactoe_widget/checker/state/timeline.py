"""Go back and forth between moments of a strategy's state, as its games branch.

A moment is a partial snapshot. It has only the slots that have changed, so it is quick to take.

>>> from tictactoe_widget.guard.snapshot import Snapshot
>>> path = []
>>> def mine(board): path.append(board.turn)
>>> timeline = Timeline(Mutations(Snapshot(mine, "mine"), {}))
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
from collections.abc import Iterable
from hashlib import sha256
from typing import Any, NamedTuple

from ...guard.reach import is_opened
from ...guard.slots import LARGE, Slot, is_plain
from ...logic.board import Board
from .mutations import Mutations

MOST_ENTRIES = 20_000  # A container that grows past this is no longer rewound.
MOST_NEW_SLOTS = 300  # In what one slot has come to hold.

Contents = dict[Slot, list[Any]]  # Of one slot, and of the new objects inside it.


class Moment:
    """A slot that is left out of `saved` is as it was in the initial snapshot."""

    def __init__(self, saved: dict[Slot, Contents]) -> None:
        self.saved = saved
        self.boards_asked: set[Board] = set()  # With the state as it is here.


class Fingerprint(NamedTuple):
    digest: bytes  # It is equal whenever the slot's contents are.
    new_objects: set[int]  # The ids of those in it that the strategy did not hold at first.
    size: int


class Timeline:
    def __init__(self, mutations: Mutations) -> None:
        self.mutations, self.start, self._initial = mutations, Moment({}), mutations.initial
        self._kept: list[object] = []  # Whatever is known by its id, which must not be used again.

    def now(self, earlier: Moment, slots: Iterable[Slot] | None = None) -> Moment:
        """The present moment, for these slots or for all that are rewound.

        It is `earlier` itself, if they have not changed since.
        """
        mutations, new = self.mutations, {}
        if slots is None:
            mutations.add(self._initial.glance())
        for slot in list(mutations.rewound if slots is None else slots):
            mutations.note_growth(slot)
            if slot.size() > MOST_ENTRIES:
                mutations.rewound.pop(slot, None)
            elif not all(each.holds(held) for each, held in self._saved(slot, earlier).items()):
                new[slot] = self._read(slot)
        return Moment(earlier.saved | new) if new else earlier

    def go_to(self, moment: Moment, slots: Iterable[Slot] | None = None) -> None:
        for slot in self.mutations.rewound if slots is None else slots:
            for each, held in self._saved(slot, moment).items():
                if not each.holds(held):
                    each.write(held)

    def _saved(self, slot: Slot, moment: Moment) -> Contents:
        return moment.saved.get(slot) or {slot: self._initial.saved[slot]}

    def _read(self, slot: Slot) -> Contents:
        held = slot.read()
        if slot.size() > LARGE:
            return {slot: held}  # Looking into each row after each answer would take too long.
        self.mutations.note_entries(slot, held)
        new = self._initial.new_within(slot, held, MOST_NEW_SLOTS)
        return {slot: held} | {each: each.read() for each in new.slots}

    def fingerprint(self, slot: Slot) -> Fingerprint | None:
        """To tell whether the slot has been like this before. None if it holds too much.

        Values count by what they are, a new object by its contents, and any other by its id.
        """
        held = slot.read()
        new = self._initial.new_within(slot, held, MOST_NEW_SLOTS)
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
        return Fingerprint(sha256(as_bytes).digest(), set(order), sum(map(len, contents)))
