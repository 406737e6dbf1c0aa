"""Find the whole numbers that a program keeps for each board, such as a tree search's visits."""

import inspect
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from types import CodeType, FrameType
from typing import Any

from ..logic.board import Board
from ..logic.lines import Marks
from .functions import is_followed
from .reader import Position, Reader

MOST_OBJECTS = 100_000

Table = dict[Marks, int]


def with_variables(function: Callable[..., Any], *arguments: Any) -> tuple[Any, list[object]]:
    """What the call returns, and what the first call of each of their functions held at its end."""
    frames: dict[CodeType, FrameType] = {}

    def keep(frame: FrameType, event: str, argument: object) -> None:
        frames.setdefault(frame.f_code, frame)

    old = sys.gettrace()
    try:
        sys.settrace(keep)
        value = function(*arguments)
    finally:
        sys.settrace(old)
    held = []
    for code, frame in frames.items():
        if is_followed(code, frame.f_globals):
            held += [*frame.f_locals.values(), *map(frame.f_globals.get, code.co_names)]
    return value, held


def tables_in(held: list[object], board: Board, reader: Reader) -> list[Table]:
    """Each table of numbers for the boards up to two moves on. It may be a dict, or some nodes."""
    start = Position(tuple(board), board.turn, tuple(board))
    tables: dict[object, Table] = defaultdict(dict)

    def note(table: object, holder: object, numbers: dict[Any, Any]) -> None:
        for each in [holder, *_parts(holder).values()]:
            position = reader.position(start, reader.cells(each))
            if position and position.follows and position.gained in (1, 2):
                for name, number in numbers.items():
                    if type(number) is int:
                        tables[table, name][position.marks] = number
                return

    for each in _within(held):
        if parts := _parts(each):
            note(type(each), each, parts)
        if isinstance(each, dict):
            for key, value in each.items():
                note(id(each), key, _parts(value) or {None: value})
    return list(tables.values())


def _parts(held: Any) -> dict[Any, Any]:
    """The attributes of a node, or the items of a short tuple, list or dict."""
    if isinstance(held, tuple | list):
        return dict(enumerate(held)) if len(held) < 5 else {}
    if callable(held) or inspect.ismodule(held):
        return {}
    parts = held if isinstance(held, dict) else getattr(held, "__dict__", {})
    return parts if len(parts) < 20 else {}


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
                held += (each if isinstance(each, dict) else _parts(each)).values()
