"""Translate between our squares and the board of a program that was given to `adapt`.

>>> rows = Format([[" "] * 3 for row in range(3)])
>>> rows.filled(list("XO       "))[0], rows.square_at((1, 2))
(['X', 'O', ' '], 5)
"""

import copy
from typing import Any

from ..drawing.words import brief
from .boards import InvalidBoard
from .numbers import whole_number
from .shapes import ROWS_AND_COLUMNS, cells_of, is_sequence, keys_of


class Format:
    """How one program keeps its board, learnt from an empty one.

    `keys` says how that program would index each of our squares, in order.
    """

    def __init__(self, empty_board: Any) -> None:
        self.keys = _keys(empty_board)
        self.nested = not isinstance(empty_board, dict) and isinstance(self.keys[0], tuple)
        self.empty = copy.deepcopy(empty_board)
        self.blanks = self.cells(empty_board)
        self._numbers = self.keys
        if self.nested:  # One number counts through the rows, as the board's own numbers do.
            from_one = [str(blank) for blank in self.blanks] == list("123456789")
            self._numbers = list(range(1, 10) if from_one else range(9))

    def cells(self, board: Any) -> list[Any]:
        """The nine values in one of their boards."""
        return list(cells_of(board, ROWS_AND_COLUMNS if self.nested else self.keys))

    def filled(self, cells: list[Any]) -> Any:
        """A fresh board of theirs that holds these nine values."""
        empty = self.empty
        if isinstance(empty, dict) or hasattr(empty, "ndim"):
            board = empty.copy()
            for key, cell in zip(self.keys, cells, strict=True):
                board[key] = cell
            return board
        if self.nested:
            return _like(empty, [_like(empty[r], cells[3 * r : 3 * r + 3]) for r in range(3)])
        return _like(empty, [*empty[: len(empty) - 9], *cells])

    def square_at(self, index: Any) -> int | None:
        """Our square for an index into their board, or for a row and a column."""
        if isinstance(index, list | tuple) or getattr(index, "ndim", 0) == 1:
            pair = tuple(map(whole_number, index)) if len(index) == 2 else ()
            keys: list[Any] = self.keys if isinstance(self.keys[0], tuple) else ROWS_AND_COLUMNS
            return keys.index(pair) if pair in keys else None
        key = index if isinstance(index, str) else whole_number(index)
        return self._numbers.index(key) if key is not None and key in self._numbers else None

    def names(self) -> list[str]:
        """What the program calls each of our squares."""
        numbered_rows = self.nested and self._numbers[0] == 1
        return [brief(key) for key in (self._numbers if numbered_rows else self.keys)]

    def source(self) -> str:
        """The empty board, as it would be written in Python."""
        empty = self.empty
        if hasattr(empty, "ndim"):
            return f"np.array({empty.tolist()!r})"
        if self.nested and isinstance(empty[0], list) and empty == [empty[0][:1] * 3] * 3:
            return f"[{empty[0][:1]!r} * 3 for row in range(3)]"
        is_plain = isinstance(empty, list | str) and not self.nested and len(set(empty)) == 1
        return f"{empty[:1]!r} * {len(empty)}" if is_plain else repr(empty)

    def is_like(self, other: Any) -> bool:
        """Whether this is a board of the same kind and shape."""
        try:
            return type(other) is type(self.empty) and _keys(other) == self.keys
        except (InvalidBoard, TypeError):
            return False


def _keys(board: Any) -> list[Any]:
    keys = keys_of(board)
    if keys and isinstance(board, dict):
        are_numbers = all(isinstance(key, int | tuple) or str(key).isdigit() for key in keys)
        return sorted(keys) if are_numbers else keys
    if keys is ROWS_AND_COLUMNS:
        return keys
    if keys and all(isinstance(cell, str) or not is_sequence(cell) for cell in board):
        return keys
    raise InvalidBoard(
        f"{brief(board)} is not an empty board that `adapt` knows. Give the board that your "
        "program starts with: a list or string of 9 (or of 10, with the first unused), "
        "three rows of 3, a dict with 9 keys, or a NumPy array."
    )


def _like(model: Any, items: list[Any]) -> Any:
    """The items, in the same kind of container as the model."""
    if isinstance(model, str):
        return "".join(items)
    return tuple(items) if isinstance(model, tuple) else items
