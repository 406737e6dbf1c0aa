"""Look one level into a student's value, for the board, the score or the count inside it.

>>> parts_of((0.5, 4)), parts_of({"score": 1}), parts_of(7)
({0: 0.5, 1: 4}, {'score': 1}, {})
"""

import inspect
from collections.abc import Mapping
from typing import Any

from ..logic.board import Board

MOST_ITEMS = 8  # Only the first so many of a tuple or list are looked at.
MOST_FIELDS = 29  # A larger dict or object is a table, and no record.


def parts_of(held: object) -> Mapping[Any, Any]:
    """The items of a tuple, list or dict, or the attributes of an object."""
    if isinstance(held, tuple | list):
        return dict(enumerate(held[:MOST_ITEMS]))
    if inspect.ismodule(held) or inspect.isfunction(held) or type(held) is Board:
        return {}
    parts = held if isinstance(held, dict) else getattr(held, "__dict__", {})
    return parts if len(parts) <= MOST_FIELDS else {}
