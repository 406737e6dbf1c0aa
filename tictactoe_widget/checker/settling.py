"""Look for a reason why a strategy's later games are like those that were checked.

No number of games proves a strategy that counts its games. But there is a reason if each thing
that it changes is never read, or settles. So games are followed, in either seat and one after
another, until every state that they lead to has been seen with every board.

    calls += 1                        never read: masking.py takes it out of the state
    first = len(board.free) >= 8      two states, which are both checked
    memo[board] = value               a table: the games are played again until it stops changing
    games += 1; if games == 120: ...  a new state in every game, so there is no proof
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress

from ..guard.slots import LARGE, Items, Members, Pairs, Slot, are_same
from ..logic.board import Board
from ..logic.solver import legal_squares
from ..logic.tree import Squares
from ..strategy.answers import Answer
from .masking import Learned, Masks
from .player import CheckStopped, Player
from .seat_check import SeatCheck
from .stand_ins import WasRead
from .timeline import Moment, Timeline

MOST_RESTARTS = 200
MOST_ENDINGS = 1000  # Different states in which a game can end.
MOST_PASSES = 5  # Through every game, for its tables to stop changing.
CALLS_AN_ENTRY = 5  # What following a state costs the budget, for each thing in it.
FREE_ANSWERS = 4  # About one board in one pass. More than that come out of the budget.

Key = tuple[bytes, ...]  # A fingerprint of each slot that is followed.


class _NoReason(Exception):
    def __init__(self, slots: Sequence[Slot]) -> None:
        self.slots = slots


class _AnswerChanged(Exception):
    """It is in its player's `changed_answers`."""


def unsettled_variables(seats: list[SeatCheck], timeline: Timeline) -> list[str]:
    """The variables that are read, and were not seen to settle. Its first games have been played.

    There are none if the strategy has a reason, or if an answer was seen to change.
    """
    search = _Search(seats, timeline)
    try:
        for _ in range(MOST_RESTARTS):
            with suppress(Learned):
                search.attempt()
                return []
        raise _NoReason(list(timeline.changed))
    except _NoReason as failure:
        return timeline.names_of(failure.slots, search.masks.read)
    except _AnswerChanged:
        return []
    finally:
        timeline.initial.restore()


class _Search:
    def __init__(self, seats: list[SeatCheck], timeline: Timeline) -> None:
        player = seats[0].player
        self._seats, self._timeline, self._context = seats, timeline, player.context
        self.masks = Masks(player.strategy, timeline)
        self._allowance = self._context.budget.allow(1 / 4, "the search for a proof", 1 / 2)
        self._scratch = Player(player.strategy, player.name, self._context)
        self._slots: list[Slot] = []  # Those whose every state is followed.
        self._next: dict[tuple[Board, Key], Key] = {}
        self._asked: Counter[Board] = Counter()
        self._states: dict[Slot, set[bytes]] = defaultdict(set)  # The fingerprints seen.

    def attempt(self) -> None:
        self._next, self._states = {}, defaultdict(set)
        self._from_the_start(self._seats)
        # What a memo holds may depend on which seat filled it first.
        has_memo = any(t in self._timeline.followed or type(t) is Items for t in self.masks.tables)
        if (has_memo or self._context.caches) and len(self._seats) > 1:
            self._from_the_start(self._seats[::-1])

    def _from_the_start(self, seats: list[SeatCheck]) -> None:
        timeline, masks, initial = self._timeline, self.masks, self._timeline.initial
        timeline.go_to(timeline.start, masks.slots_written)
        # A table that the student filled, and that is all that changes, may stay as it grew.
        if timeline.followed or Items in map(type, timeline.changed):
            initial.restore()
        self._context.empty_caches()
        self._slots = masks.begin()
        others = [s for s in timeline.changed if s not in self._slots and not masks.is_unread(s)]
        if read_whole := [s for s in others if s not in masks.tables and s in timeline.near]:
            raise _NoReason(read_whole)
        start, key = self._now(timeline.start, None)
        for done in range(1, MOST_PASSES + 1):
            before = initial.now()
            self._every_game(seats, start, key)
            timeline.go_to(start, self._slots)
            changed = before.changed_slots()
            if timeline.notice(s for s in changed if s in timeline.near):
                raise Learned
            if not changed and (done > 1 or not self._context.caches):
                break
        # A table that the student filled may grow, but a change to what it knew is learning.
        changed += [s for s in others if not _has_only_grown(s, initial.saved[s])]
        if changed:
            raise _NoReason(changed)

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
        self._timeline.go_to(moment, self._slots)
        squares = self._ask(player, board)
        later, later_key = self._now(moment, key)
        # If a table's contents decide what it becomes, then the states seen are only some of them.
        if (earlier := self._next.setdefault((board, key), later_key)) != later_key:
            differ = zip(self._slots, earlier, later_key, strict=True)
            raise _NoReason([slot for slot, one, other in differ if one != other])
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
            self.masks.give_up()
        if board not in player.first_answers:  # Its first games were too many to play.
            player.note(board, answer, self._scratch.errors.get(board))
        elif answer.squares != player.first_answers[board]:
            player.changed_answers[board] = answer.squares
            raise _AnswerChanged
        return answer.squares

    def _too_many_states(self) -> _NoReason:
        most = max(map(len, self._states.values()))
        return _NoReason([slot for slot, states in self._states.items() if 2 * len(states) > most])

    def _now(self, earlier: Moment, earlier_key: Key | None) -> tuple[Moment, Key]:
        timeline, masks = self._timeline, self.masks
        known = len(timeline.places), len(timeline.grew_large)
        changed = [slot for slot in timeline.initial.glance() if slot not in self._slots]
        hidden = masks.mask()
        moment, key = timeline.now(earlier, self._slots), []
        if timeline.notice(changed) or known != (len(timeline.places), len(timeline.grew_large)):
            raise Learned
        are_small = all(slot.size() <= LARGE for slot in self._slots)
        if moment is earlier and earlier_key is not None and are_small and not hidden:
            return moment, earlier_key
        for slot in self._slots:
            if not (found := timeline.fingerprint(slot)):
                raise _NoReason([slot])
            fingerprint, objects, size = found
            masks.note_reads(hidden[each] for each in objects & hidden.keys())
            self._context.budget.calls += CALLS_AN_ENTRY * size
            self._states[slot].add(fingerprint)
            key.append(fingerprint)
        return moment, tuple(key)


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
