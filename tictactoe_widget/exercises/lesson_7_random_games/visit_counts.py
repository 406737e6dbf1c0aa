"""Find the whole numbers that a program keeps for each board, such as a tree search's visits.

They may be in a dict keyed by boards, or in nodes that each hold a board.

>>> visits = {Board().after(4): 30, Board().after(0): 12}
>>> [list(table.values()) for table in tables_in([visits], Board(), BoardReader())]
[[30, 12]]
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from types import FrameType
from typing import Any

from ...logic.board import Board
from ...logic.lines import Marks
from ...tracing.functions import is_followed, parts_of
from ...tracing.reader import BoardReader, Position

MOST_OBJECTS = 100_000

Table = dict[Marks, int]


def variables_in(frames: list[FrameType]) -> list[object]:
    """The final variables of these calls, and the globals that they name."""
    held = []
    for frame in frames:
        if is_followed(frame.f_code, frame.f_globals):
            held += [*frame.f_locals.values(), *map(frame.f_globals.get, frame.f_code.co_names)]
    return held


def tables_in(held: list[object], board: Board, reader: BoardReader) -> list[Table]:
    """Each table of numbers for the boards up to two moves on. It may be a dict, or some nodes."""
    start = Position(tuple(board), board.turn, tuple(board))
    tables: dict[object, Table] = defaultdict(dict)

    def note(table: object, holder: object, numbers: Mapping[Any, Any]) -> None:
        for each in [holder, *parts_of(holder).values()]:
            position = reader.position(start, reader.cells(each))
            if position and position.follows and position.gained in (1, 2):
                for name, number in numbers.items():
                    if type(number) is int:
                        tables[table, name][position.marks] = number
                return

    for each in _within(held):
        if parts := parts_of(each):
            note(type(each), each, parts)
        if isinstance(each, dict):
            for key, value in each.items():
                note(id(each), key, parts_of(value) or {None: value})
    return list(tables.values())


def _within(held: list[Any]) -> Iterator[Any]:
    """These objects and all that they hold, the nearest first."""
    seen = set()
    for each in held:  # The list grows as it is read.
        if id(each) not in seen and len(held) < MOST_OBJECTS:
            seen.add(id(each))
            yield each
            if isinstance(each, list | tuple | set):
                held += each
            else:
                held += (each if isinstance(each, dict) else parts_of(each)).values()
