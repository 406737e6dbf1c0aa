"""Other people's boards: lists, nested lists, dicts, strings and arrays."""

import copy
from typing import Any

from ..drawing.words import brief
from ..logic.reading import InvalidBoard, whole_number

_ROWS_AND_COLUMNS: list[Any] = [divmod(square, 3) for square in range(9)]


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
            self._numbers = list(range(from_one, 9 + from_one))

    def cells(self, board: Any) -> list[Any]:
        """The nine values in one of their boards."""
        if self.nested:
            return [board[row][column] for row, column in self.keys]
        return [board[key] for key in self.keys]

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
            keys: list[Any] = self.keys if isinstance(self.keys[0], tuple) else _ROWS_AND_COLUMNS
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
    size = len(board) if _is_sequence(board) or isinstance(board, dict) else 0
    if isinstance(board, dict):
        keys = list(board) if size == 9 else []
        numbered = all(isinstance(key, int | tuple) or str(key).isdigit() for key in keys)
        if keys:
            return sorted(keys) if numbered else keys
    elif size == 3 and all(_is_sequence(row) and len(row) == 3 for row in board):
        return _ROWS_AND_COLUMNS
    elif size in (9, 10) and all(isinstance(c, str) or not _is_sequence(c) for c in board):
        return list(range(size - 9, size))
    raise InvalidBoard(
        f"{brief(board)} is not an empty board that `adapt` knows. Give the board that your "
        "program starts with: a list or string of 9 (or of 10, with the first unused), "
        "three rows of 3, a dict with 9 keys, or a NumPy array."
    )


def _is_sequence(value: object) -> bool:
    return isinstance(value, list | tuple | str) or getattr(value, "ndim", 0) > 0


def _like(model: Any, items: list[Any]) -> Any:
    """The items, in the same kind of container as the model."""
    if isinstance(model, str):
        return "".join(items)
    return tuple(items) if isinstance(model, tuple) else items
