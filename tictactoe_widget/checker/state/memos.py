"""Find the memos of a student's code: the tables in which it keeps answers that it worked out.

Each table is emptied on trial, and the code is run on a few boards. It is a memo if:

    a function that calls itself stores to it               memo[board] = best
    it fills again, and the code then searches less         table.store(board, best)
    it fills again with different moves or plain values     book[board] = choose(board)

But `values[board] = 0.5` and `boxes[board] = Matchbox(board)` only give a learner its start.
"""

import inspect
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from types import FrameType
from typing import Any

from ...guard import chance
from ...guard.counting import CallCounter
from ...guard.errors import StrategyError
from ...guard.slots import LARGE, Items, Members, Pairs, Slot, is_plain
from ...guard.snapshot import Snapshot
from ...logic.board import Board
from ...tracing.functions import is_recursive
from ..budget import Budget, Meter
from .other_code import OtherCode
from .stores import EACH_VALUE, Path, tables_stored_to

Arguments = Callable[[Board], tuple[Any, ...]]

MOST_CALLS = 20_000  # On each board.
MOST_TABLES = 20
MOST_SETTINGS = 10  # A dict of so few entries may be one for each square, depth or mark.
_SQUARES = set(range(9))

# Both seats, late and early, with nothing to win or block. The first two share no free square.
_BOARDS = "XOX ... OXO", "... OX. .XO", "X.. .O. ...", "X.. ... ..."


@dataclass
class _TestRun:
    """What was seen when the code ran on each of those boards."""

    searching: list[int] = field(default_factory=list)  # The calls of recursive functions.
    stored_to: dict[int, bool] = field(default_factory=dict)  # By id: was it by such a function?
    functions: set[str] = field(default_factory=set)
    errors: set[str] = field(default_factory=set)
    used_chance: bool = False
    was_stopped: bool = False

    def searches_less_than(self, other: "_TestRun") -> bool:
        return any(2 * a < b for a, b in zip(self.searching, other.searching, strict=False))


@dataclass
class _Emptying:
    """What was seen when one table was emptied, and the rules that read it."""

    table: Slot
    size: int  # Before it was emptied.
    old: list[Any]  # Some of the values that it had then,
    new: list[Any]  # and some that the code put back.
    usual: _TestRun  # With the table as the student left it,
    emptied: _TestRun  # and with it empty.
    saves_a_search: bool  # Once it had filled again, the code searched far less.

    def is_stored_to_by_a_search(self) -> bool:
        # A search may also give a learner's table its starting values, which are floats.
        is_by_a_search = self._is_stored_to and self.emptied.stored_to[id(self.table.held)]
        return is_by_a_search and (self._crashes or not _has_floats(self.old))

    def hid_a_crash(self) -> bool:
        """Its old answers kept a search from going on to a function that now fails."""
        went_further = not self.emptied.functions <= self.usual.functions
        return self._crashes and any(self.emptied.searching) and went_further

    def holds_settings(self) -> bool:
        """It is small, and the code cannot do without its keys, as in `{"X": 1, "O": -1}`."""
        return self._misses_a_key and self.size <= MOST_SETTINGS

    def refills_with_answers(self) -> bool:
        """With no search, as in `book[board] = choose(board)`. Or it would, but for a crash."""
        if type(self.table) is Members or self.emptied.used_chance:
            return False
        holds_answers = all(map(_is_fixed, self.old)) and not _has_floats(self.old)
        would_refill = self._crashes and self._is_stored_to and holds_answers
        return would_refill or _are_results(self.old, self.new)

    @property
    def _is_stored_to(self) -> bool:
        return id(self.table.held) in self.emptied.stored_to and not self.emptied.used_chance

    @property
    def _misses_a_key(self) -> bool:
        return any(kind.startswith("KeyError") for kind in self.emptied.errors - self.usual.errors)

    @property
    def _crashes(self) -> bool:
        """In some new way, and not just for want of a key."""
        return bool(self.emptied.errors - self.usual.errors) and not self._misses_a_key


class MemoFinder:
    """`code` is a callable or a tuple of them. It is left as in `snapshot`, with `caches` empty."""

    def __init__(
        self, code: Any, arguments: Arguments, snapshot: Snapshot, budget: Budget, caches: list[Any]
    ) -> None:
        self._functions = code if type(code) is tuple else (code,)
        self._arguments, self._snapshot, self._budget = arguments, snapshot, budget
        self._caches = caches
        self._memos: list[Slot] = []
        self.filled_by_both: dict[Slot, None] = {}  # By a search and by other code, so not emptied.

    def find(self) -> list[Slot]:
        """The memos that have something in them."""
        tables = list(filter(_is_table, self._snapshot.reach.outside_tables))[:MOST_TABLES]
        while tables:  # An empty memo lets the code go on to functions that have others.
            usual = self._run()
            self._snapshot.restore()
            if usual.was_stopped:
                break  # The check will meet that too, and say so.
            memo = next((table for table in tables if self._is_memo(table, usual)), None)
            if memo is None:
                break
            tables.remove(memo)
            self._memos.append(memo)
        return self._memos

    def _is_memo(self, table: Slot, usual: _TestRun) -> bool:
        trial = self._emptied_on_trial(table, usual)
        others = OtherCode(self._snapshot, table, trial.emptied.functions)
        if trial.is_stored_to_by_a_search() or trial.hid_a_crash() or trial.saves_a_search:
            if others.fills_it_at_the_top_level():
                self.filled_by_both[table] = None
            return not trial.holds_settings() and table not in self.filled_by_both
        return trial.refills_with_answers() and not others.may_fill_it()

    def _emptied_on_trial(self, table: Slot, usual: _TestRun) -> _Emptying:
        size, values = table.size(), _values(table)
        empty(table)
        emptied = self._run()
        new, saves_a_search = _values(table)[:LARGE], False
        if new and any(emptied.searching) and not emptied.was_stopped:
            refilled = self._run()
            empty(table)  # This alone, as the first run may have filled other tables too.
            saves_a_search = refilled.searches_less_than(self._run())
        self._snapshot.restore()
        old = values[:: len(values) // 1000 + 1]
        return _Emptying(table, size, old, new, usual, emptied, saves_a_search)

    def _run(self) -> _TestRun:
        for memo in self._memos:
            empty(memo)
        run, chance_before = _TestRun(), chance.state()
        for function in self._functions:
            for board in map(Board, _BOARDS):
                if not run.was_stopped:
                    self._ask(function, board, run)
        run.used_chance = chance.state() != chance_before
        for cached in self._caches:
            cached.cache_clear()
        return run

    def _ask(self, function: Any, board: Board, run: _TestRun) -> None:
        counter = CallCounter(MOST_CALLS, stops_the_code=True)
        try:
            Meter(self._budget).count(counter, board, function, *self._arguments(board))
        except StrategyError as error:
            run.was_stopped = error.ran_out_of in ("time", "memory")
            run.errors.update([] if error.ran_out_of else [error.kind])
        searching = 0
        for frame in counter.student_frames:
            code = frame.f_code
            recurses = is_recursive(code, frame.f_locals, frame.f_globals)
            searching += counter.calls_of(code) if recurses else 0
            run.functions.add(code.co_name)
            for path in tables_stored_to(code):
                for table in map(id, _objects_at(path, frame)):
                    run.stored_to[table] = recurses or run.stored_to.get(table, False)
        run.searching.append(searching)


def empty(memo: Slot) -> None:
    memo.write([None] * memo.size() if type(memo) is Items else [])


def _is_table(slot: Slot) -> bool:
    """A dict or set with something in it, or a long list with None for what is not known yet."""
    if type(slot) in (Pairs, Members):
        return slot.size() > 0
    is_list = type(slot) is Items and isinstance(slot.held, list) and slot.size() > LARGE
    return is_list and 0 < len(_values(slot)) < slot.size()


def _values(table: Slot) -> list[Any]:
    """What it holds, but for the starting values that a `defaultdict` makes when it is read."""
    if not isinstance(table.held, dict):
        return [value for value in table.held if value is not None]
    values = list(table.held.values())
    are_defaults = isinstance(table.held, defaultdict) and len(set(map(repr, values[:LARGE]))) == 1
    return [] if are_defaults else values


def _are_results(old: list[Any], new: list[Any]) -> bool:
    """Whether a table's new values were worked out for each board, and are no starting values."""
    # A learner may start from three values, for a win, a loss and all else.
    starting_values = 3 if _has_floats(old) else 1
    if new and all(type(row) is dict and row.keys() <= _SQUARES for row in new):  # Scores.
        are_uniform = all(len(set(map(repr, row.values()))) < 2 for row in new)
        return not are_uniform and len(set(map(repr, _numbers(new)))) > starting_values
    if all(isinstance(value, str | bool | None) for value in old):
        starting_values = 0
    return len(set(map(repr, new))) > starting_values and all(map(_is_fixed, old))


def _numbers(values: list[Any]) -> list[Any]:
    return [each for row in values for each in (row.values() if type(row) is dict else [row])]


def _has_floats(values: list[Any]) -> bool:
    return any(isinstance(each, float) for each in _numbers(values))


def _is_fixed(value: Any) -> bool:
    """A learner's rows and objects are changed in place. A list of different squares is a move."""
    if type(value) in (list, set):
        return all(type(each) is int for each in value) and len(value) == len({*value} & _SQUARES)
    return is_plain(type(value)) or isinstance(value, tuple | frozenset)


def _objects_at(path: Path, frame: FrameType) -> list[object]:
    """What a name such as `self.memo` stands for in a call that has ended."""
    first, *steps = path
    found = [frame.f_locals.get(first, frame.f_globals.get(first))]
    for step in steps:
        if step == EACH_VALUE:
            found = [value for held in found for value in _entries(held)]
        else:
            found = [_attribute(held, step) for held in found]
    return found


def _entries(held: object) -> list[object]:
    if not isinstance(held, dict | list) or len(held) > LARGE:
        return []
    return list(held.values() if isinstance(held, dict) else held)


def _attribute(held: object, name: str) -> object:
    value = inspect.getattr_static(held, name, None)  # So that none of the student's code runs.
    return getattr(held, name, None) if inspect.ismemberdescriptor(value) else value
