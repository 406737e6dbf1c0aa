"""Find the memos of a student's code: the tables in which it keeps answers that it worked out.

A memo may hold the answers of code that has since been edited, so a check starts with it empty.
A table that other code filled is a learner's knowledge, and is never emptied.

The code is run for a moment on a few boards, to see which tables its functions store to.

    memo[board] = best       in a function that calls itself                   a memo
    book[board] = move       elsewhere, and it fills up again with its moves   a memo
    values[board] = 0.5      one starting value                                knowledge
    values[board]            never stored to                                   knowledge
"""

import inspect
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from types import FrameType
from typing import Any

from ..guard import chance
from ..guard.counting import CallCounter
from ..guard.errors import StrategyError
from ..guard.slots import LARGE, Items, Pairs, Slot
from ..guard.state import State
from ..guard.stores import EACH_VALUE, Path, tables_stored_to
from ..logic.board import Board
from ..tracing.functions import is_recursive, may_recurse
from .budget import Budget, Meter

Arguments = Callable[[Board], tuple[Any, ...]]

MOST_CALLS = 20_000  # On each board.
MOST_SETTINGS = 10  # A dict of so few entries may be one for each square, depth or mark.

# Both seats, late and early, with nothing to win or block. The first two share no free square.
_BOARDS = "XOX ... OXO", "... OX. .XO", "X.. .O. ...", "X.. ... ..."


@dataclass
class _Trial:
    """What was seen when the code ran with some tables emptied."""

    stored_to: dict[Slot, bool] = field(default_factory=dict)  # Each with whether by a recursion.
    errors: set[str] = field(default_factory=set)
    values: set[str] = field(default_factory=set)  # What the last of those tables then held.
    used_chance: bool = False


def memos_of(
    code: Any, arguments: Arguments, state: State, budget: Budget, caches: list[Any]
) -> list[Slot]:
    """The memos that have something in them. The code is left in this `state`."""
    tables = {id(slot.held): slot for slot in state.reach.outside_tables if _is_table(slot)}
    if not tables or not any(_stores(each.__code__) for _, each in state.reach.functions):
        return []

    def trial(emptied: list[Slot]) -> _Trial:
        for table in emptied:
            empty(table)
        seen = _run(code if type(code) is tuple else (code,), arguments, tables, budget)
        seen.values = {repr(value) for table in emptied[-1:] for value in _values(table)[:LARGE]}
        state.restore()
        for cached in caches:
            cached.cache_clear()
        return seen

    memos: list[Slot] = []
    judged: set[Slot] = set()
    while True:  # An empty memo lets the code go on to functions that have others.
        usual = trial(memos)
        new = [table for table in usual.stored_to if table not in judged]
        if not new:
            return memos
        judged.update(new)
        for table in new:
            by_recursion = usual.stored_to[table]
            may_be_memo = by_recursion or not _looks_learned(table, code)
            if may_be_memo and _is_memo(table, by_recursion, usual, trial([*memos, table])):
                memos.append(table)


def empty(memo: Slot) -> None:
    memo.write([] if isinstance(memo, Pairs) else [None] * memo.size())


def _is_table(slot: Slot) -> bool:
    """A dict with something in it, or a long list that has None for what is not known yet."""
    if not isinstance(slot, Items) or not isinstance(slot.held, dict | list):
        return False
    if isinstance(slot.held, dict):
        return slot.size() > 0
    return slot.size() > LARGE and 0 < len(_values(slot)) < slot.size()


def _values(table: Slot) -> list[Any]:
    if isinstance(table.held, dict):
        return list(table.held.values())
    return [value for value in table.held if value is not None]


def _looks_learned(table: Slot, code: object) -> bool:
    """Whether it has floats or rows, as a learner's does. A search may keep lists of moves."""
    values = _values(table)[:LARGE]
    rows = [value for value in values if hasattr(value, "__setitem__")]
    has_floats = any(isinstance(value, float) for value in values)
    are_moves = all(type(row) is list and set(map(type, row)) <= {int} for row in rows)
    return has_floats or (bool(rows) and not (are_moves and may_recurse(code)))


def _is_memo(table: Slot, by_recursion: bool, usual: _Trial, emptied: _Trial) -> bool:
    new_errors = emptied.errors - usual.errors
    misses_a_key = any(kind.startswith("KeyError") for kind in new_errors)
    if by_recursion:
        return table.size() > MOST_SETTINGS or not misses_a_key
    is_refilled = len(emptied.values) > 1 and not emptied.used_chance
    return not misses_a_key and (is_refilled or bool(new_errors))


def _run(
    functions: tuple[Any, ...], arguments: Arguments, tables: dict[int, Slot], budget: Budget
) -> _Trial:
    seen, chance_before = _Trial(), chance.state()
    for function in functions:
        for board in map(Board, _BOARDS):
            counter, ran_out_of = CallCounter(MOST_CALLS, stops_the_code=True), ""
            try:
                Meter(budget).count(counter, board, function, *arguments(board))
            except StrategyError as error:
                ran_out_of = error.ran_out_of
                seen.errors.update([] if ran_out_of else [error.kind])
            for frame in counter.student_frames:
                for path in tables_stored_to(frame.f_code):
                    for table in filter(None, map(tables.get, map(id, _objects_at(path, frame)))):
                        recurses = is_recursive(frame.f_code, frame.f_locals, frame.f_globals)
                        seen.stored_to[table] = recurses or seen.stored_to.get(table, False)
            if ran_out_of in ("time", "memory"):
                break  # The check will meet that too, and say so.
    seen.used_chance = chance.state() != chance_before
    return seen


def _stores(code: Any) -> bool:
    return bool(tables_stored_to(code)) or any(map(_stores, filter(inspect.iscode, code.co_consts)))


def _objects_at(path: Path, frame: FrameType) -> Iterator[object]:
    """What a name such as `self.memo` stands for in a call that has ended."""
    first, *steps = path
    found = [frame.f_locals.get(first, frame.f_globals.get(first))]
    for step in steps:
        if step == EACH_VALUE:
            small = [held for held in found if isinstance(held, dict | list) and len(held) <= LARGE]
            found = [
                v for held in small for v in (held.values() if isinstance(held, dict) else held)
            ]
        else:
            found = [_attribute(held, step) for held in found]
    return iter(found)


def _attribute(held: object, name: str) -> object:
    value = inspect.getattr_static(held, name, None)  # So that none of the student's code runs.
    return getattr(held, name, None) if inspect.ismemberdescriptor(value) else value
