"""The shapes in which programs keep a board, and the ways in which they write the marks.

`Board`, `adapt` and `trace` all get the nine cells out of a program's board here.

>>> grid = [["X", " ", " "], [" ", "O", " "], [" ", " ", " "]]
>>> keys_of(grid)[4], cells_of(grid, keys_of(grid))[4]
((1, 1), 'O')
>>> keys_of([" "] * 10)  # The first of ten is unused.
[1, 2, 3, 4, 5, 6, 7, 8, 9]
"""

from collections.abc import Sequence
from operator import itemgetter
from typing import Any

ROWS_AND_COLUMNS: list[Any] = [divmod(square, 3) for square in range(9)]
_INDEXES = {9: list(range(9)), 10: list(range(1, 10))}  # By the length of a flat board.

# How a program may write X and O. The order settles which of two equal guesses is taken.
MARK_SPELLINGS: list[tuple[Any, Any]] = [
    ("x", "o"),
    (1, -1),
    (-1, 1),
    (1, 2),
    (2, 1),
    (1, 0),
    (0, 1),
    ("X", "0"),
    ("X", "O"),
]


def keys_of(board: Any) -> list[Any] | None:
    """What a program would index each square with, or None if this has no board's shape."""
    if is_sequence(board):
        if len(board) == 3 and all(is_sequence(row) and len(row) == 3 for row in board):
            return ROWS_AND_COLUMNS
        return _INDEXES.get(len(board))
    return list(board) if isinstance(board, dict) and len(board) == 9 else None


def cells_of(board: Any, keys: Sequence[Any]) -> tuple[Any, ...]:
    """What the board holds in each square. `keys` are from `keys_of`."""
    if keys is ROWS_AND_COLUMNS:
        return cells_of_rows(board)
    return tuple(itemgetter(*keys)(board))


def cells_of_rows(rows: Any) -> tuple[Any, ...]:
    top, middle, bottom = rows[0], rows[1], rows[2]
    return top[0], top[1], top[2], middle[0], middle[1], middle[2], bottom[0], bottom[1], bottom[2]


def is_sequence(value: object) -> bool:
    return isinstance(value, (list, tuple, str)) or getattr(value, "ndim", 0) > 0
