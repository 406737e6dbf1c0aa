"""Look for a fixed point: a reason why a strategy's later games are like those that were checked.

Games are followed, in either seat and one after another, until every state that they lead to has
been seen with every board. The state has then *settled*.

    calls += 1                        never read: masking.py takes it out of the state
    first = len(board.free) >= 8      two states, which are both checked
    memo[board] = value               a table: the games are played again until it stops changing
    games += 1; if games == 120: ...  a new state in every game, so there is no proof
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from ...guard.slots import LARGE, Items, Members, Pairs, Slot, are_same
from ...logic.board import Board
from ...logic.solver import legal_squares
from ...logic.tree import Squares
from ...strategy.answers import Answer
from ..player import CheckStopped, Player
from ..seat_check import SeatCheck
from .masking import Masks, Restart
from .mutations import Entry
from .stand_ins import WasRead
from .timeline import Moment, Timeline

MOST_RESTARTS = 200
MOST_ENDINGS = 1000  # Different states in which a game can end.
MOST_PASSES = 5  # Through every game, for its tables to stop changing.
CALLS_AN_ENTRY = 5  # What following a state costs the budget, for each thing in it.
FREE_ANSWERS = 4  # About one board in one pass. More than that come out of the budget.

Key = tuple[bytes, ...]  # A fingerprint of each slot that is followed.


class _NoFixedPoint(Exception):
    """These slots stand in the way."""

    def __init__(self, slots: Sequence[Slot]) -> None:
        self.slots = slots


class _AnswerChanged(Exception):
    """It is in its player's `changed_answers`."""


class Settling(NamedTuple):
    unsettled: list[str]  # The variables that are read, and were not seen to settle.
    reads_a_table: bool = False  # What that holds may depend on the order of the games.


def settle(seats: list[SeatCheck], timeline: Timeline) -> Settling:
    """Its first games have been played. If an answer changes, that is left in its player."""
    search, mutations = _Search(seats, timeline), timeline.mutations
    try:
        for _ in range(MOST_RESTARTS):
            with suppress(Restart):
                search.attempt()
                return Settling([], bool(search.tables() or seats[0].player.context.caches))
        raise _NoFixedPoint(list(mutations.slots))
    except _NoFixedPoint as failure:
        return Settling(mutations.names_of(failure.slots, search.masks.read))
    except _AnswerChanged:
        return Settling([])
    finally:
        mutations.initial.restore()


class _Search:
    def __init__(self, seats: list[SeatCheck], timeline: Timeline) -> None:
        player = seats[0].player
        self._seats, self._context = seats, player.context
        self._timeline, self._mutations = timeline, timeline.mutations
        self.masks = Masks(player.strategy, timeline.mutations)
        self._allowance = self._context.budget.allow(1 / 4, "the search for a proof", 1 / 2)
        self._scratch = Player(player.strategy, player.name, self._context)  # Masks may break it.
        self._followed: list[Slot] = []  # The slots whose every value is played from.
        self._next: dict[tuple[Board, Key], Key] = {}  # The state that each answer led to.
        self._asked: Counter[Board] = Counter()
        self._values: dict[Slot, set[bytes]] = defaultdict(set)  # The fingerprints seen.

    def attempt(self) -> None:
        self._next, self._values = {}, defaultdict(set)
        self._reach_a_fixed_point(self._seats)
        # What a memo holds may depend on which seat filled it first.
        has_memo = any(t in self._mutations.rewound or type(t) is Items for t in self.masks.tables)
        if (has_memo or self._context.caches) and len(self._seats) > 1:
            self._reach_a_fixed_point(self._seats[::-1])

    def tables(self) -> list[Slot]:
        """The tables and rows that change and are read, but are too large to be followed."""
        slots = self._mutations.slots
        return [s for s in slots if s not in self._followed and not self.masks.is_unread(s)]

    def _reach_a_fixed_point(self, seats: list[SeatCheck]) -> None:
        self._go_to_the_start()
        self._followed = self.masks.begin()
        tables, at_first = self.tables(), self._mutations.initial.saved
        unmasked = [table for table in tables if table not in self.masks.tables]
        if read_whole := [table for table in unmasked if not self._mutations.is_row(table)]:
            raise _NoFixedPoint(read_whole)
        still_changing = self._passes(seats)
        # A table that the student filled may grow, but a change to what it knew is learning.
        learning = [table for table in tables if not _has_only_grown(table, at_first[table])]
        if still_changing or learning:
            raise _NoFixedPoint(still_changing + learning)

    def _go_to_the_start(self) -> None:
        self._timeline.go_to(self._timeline.start, self.masks.slots_written)
        # A table that the student filled, and that is all that changes, may stay as it grew.
        if self._mutations.rewound or Items in map(type, self._mutations.slots):
            self._mutations.initial.restore()
        self._context.empty_caches()

    def _passes(self, seats: list[SeatCheck]) -> list[Slot]:
        """Play every game until a pass changes no table. Returns what the last one changed."""
        start, key = self._now(self._timeline.start, None)
        for done in range(1, MOST_PASSES + 1):
            before = self._mutations.initial.now()
            self._every_game(seats, start, key)
            self._timeline.go_to(start, self._followed)
            changed = before.changed_slots()
            if self._mutations.add(slot for slot in changed if not self._mutations.is_row(slot)):
                raise Restart
            # No snapshot shows a cache, so take it that the first pass changed one.
            if not changed and (done > 1 or not self._context.caches):
                break
        return changed

    def _every_game(self, seats: list[SeatCheck], start: Moment, key: Key) -> None:
        """Play every game, from every state in which an earlier one can end."""
        self._asked.clear()
        waiting = [(seat, seat.start, start, key) for seat in reversed(seats)]
        seen: set[tuple[str, Board, Key]] = set()
        endings: set[Key] = set()
        while waiting:
            seat, board, moment, key = waiting.pop()
            if (seat.mark, board, key) in seen:
                continue
            seen.add((seat.mark, board, key))
            squares: Sequence[int] = legal_squares(board)
            if board.is_over:
                endings.add(key)
                if len(endings) > MOST_ENDINGS:
                    raise self._too_many_states()
                waiting += [(each, each.start, moment, key) for each in reversed(seats)]
            elif board.turn == seat.mark:
                squares, moment, key = self._turn(seat.player, board, moment, key)
            waiting += [(seat, board.after(square), moment, key) for square in reversed(squares)]

    def _turn(
        self, player: Player, board: Board, moment: Moment, key: Key
    ) -> tuple[Squares, Moment, Key]:
        """Ask about the board at this moment. Returns the answer, and the state after it."""
        self._timeline.go_to(moment, self._followed)
        squares = self._ask(player, board)
        later, later_key = self._now(moment, key)
        # If a table's contents decide what it becomes, then the states seen are only some of them.
        if (earlier := self._next.setdefault((board, key), later_key)) != later_key:
            differ = zip(self._followed, earlier, later_key, strict=True)
            raise _NoFixedPoint([slot for slot, one, other in differ if one != other])
        if later_key != key:  # After Undo it is asked about the same board again.
            self._ask(player, board)
            self._now(later, later_key)
        return squares, later, later_key

    def _ask(self, player: Player, board: Board) -> Squares:
        self._asked[board] += 1
        is_extra = self._asked[board] > FREE_ANSWERS
        if is_extra and self._allowance.is_spent():
            raise self._too_many_states()
        work = f"{player.name}, in later games"
        self._context.progress.step(work, self._allowance.share_spent, 1)
        try:
            answer = self._scratch.answer(board, is_metered=is_extra)
        except WasRead:
            answer = Answer(())
        except CheckStopped:
            player.errors[board] = self._scratch.errors[board]
            raise
        self.masks.note_reads()
        if not answer.squares and player.first_answers.get(board) != ():
            self.masks.take_all_as_read()
        if board not in player.first_answers:  # Its first games were too many to play.
            player.note(board, answer, self._scratch.errors.get(board))
        elif answer.squares != player.first_answers[board]:
            player.changed_answers[board] = answer.squares
            raise _AnswerChanged
        return answer.squares

    def _too_many_states(self) -> _NoFixedPoint:
        """Blame the slots that took the most values."""
        most = max(map(len, self._values.values()))
        return _NoFixedPoint([slot for slot, seen in self._values.items() if 2 * len(seen) > most])

    def _now(self, earlier: Moment, earlier_key: Key | None) -> tuple[Moment, Key]:
        """After an answer: mask what it stored, and then save and fingerprint the state."""
        mutations = self._mutations
        known = len(mutations.entries), len(mutations.grown_into_tables)
        unfollowed = [slot for slot in mutations.initial.glance() if slot not in self._followed]
        hidden = self.masks.mask()
        moment = self._timeline.now(earlier, self._followed)
        has_learned = known != (len(mutations.entries), len(mutations.grown_into_tables))
        if mutations.add(unfollowed) or has_learned:
            raise Restart
        are_small = all(slot.size() <= LARGE for slot in self._followed)
        if moment is earlier and earlier_key is not None and are_small and not hidden:
            return moment, earlier_key
        return moment, tuple(self._digest(slot, hidden) for slot in self._followed)

    def _digest(self, slot: Slot, hidden: dict[int, Entry]) -> bytes:
        if not (found := self._timeline.fingerprint(slot)):
            raise _NoFixedPoint([slot])
        # A hidden container that this slot holds as well can be read through it.
        self.masks.note_reads(hidden[each] for each in found.new_objects & hidden.keys())
        self._context.budget.calls += CALLS_AN_ENTRY * found.size
        self._values[slot].add(found.digest)
        return found.digest


def _has_only_grown(slot: Slot, saved: list[object]) -> bool:
    """Whether a dict or a set has only gained keys, or a list has only had its Nones filled in."""
    now = slot.read()
    if isinstance(slot, Pairs):
        old, new = slot.size_of(saved), slot.size_of(now)
        return are_same(now[:old] + now[new : new + old], saved)
    if isinstance(slot, Members):
        return set(saved) <= set(now)
    filled = [None if old is None else new for old, new in zip(saved, now, strict=False)]
    return len(now) == len(saved) and are_same(filled, saved)
