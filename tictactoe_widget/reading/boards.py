"""Read what is given to `Board(...)`: text, a list of nine, or three rows.

>>> read_marks([["x", "0", ""], "...", [None, None, "X"]])
('X', 'O', None, None, None, None, None, None, 'X')
"""

from typing import Any

from ..drawing.words import brief
from .numbers import whole_number
from .pasted import SYMBOLS, Unreadable, cells_of_text
from .shapes import cells_of_rows

_EXAMPLE = 'Write nine squares row by row, with a dot for each free one: Board("XO. .X. ...").'
_EMPTY = ("", ".", "_", "-")
_DIGITS = tuple("0123456789")
_LONGEST = 1000


class InvalidBoard(ValueError):
    """A position cannot be read, or no game could reach it."""


def read_marks(position: object) -> tuple[str | None, ...]:
    """The nine squares in reading order: "X", "O", or None for a free one."""
    if isinstance(position, list | tuple) and len(position) == 9 and all(map(_is_mark, position)):
        return tuple(position)  # An experiment makes thousands of boards like this.
    if isinstance(position, str) and len(position) > _LONGEST:
        raise InvalidBoard(f"{len(position):,} characters are too many for a board. {_EXAMPLE}")
    try:
        if isinstance(position, str):
            cells, ruled = cells_of_text(position)
        else:
            cells, ruled = _cells_of_list(position), False
    except Unreadable as problem:
        raise InvalidBoard(f"{problem} {_EXAMPLE}") from None
    for cell in cells:
        if cell not in SYMBOLS:
            raise InvalidBoard(f"{brief(cell)} is not X, O or a free square. {_EXAMPLE}")
    if len(cells) != 9:
        spaces = " A space only separates squares." if isinstance(position, str) else ""
        raise InvalidBoard(f"A board has 9 squares, but this has {len(cells)}.{spaces} {_EXAMPLE}")
    if _first_square_shows_its_number(cells, ruled):
        cells[0] = "."
    return tuple({"X": "X", "O": "O", "0": "O"}.get(cell) for cell in cells)


def _is_mark(item: object) -> bool:
    return item is None or (type(item) is str and item in ("X", "O"))


def _cells_of_list(position: Any) -> list[str]:
    """The text of each square of a flat list, or of a list of three rows."""
    items = _as_list(position)
    if len(items) == 3 and all(isinstance(row, str) or hasattr(row, "__len__") for row in items):
        rows = [_cells_of_row(row) for row in items]
        if any(len(row) != 3 for row in rows):
            sizes = ", ".join(str(len(row)) for row in rows)
            raise InvalidBoard(f"Each row has 3 squares, but these rows have {sizes}. {_EXAMPLE}")
        items = list(cells_of_rows(rows))
    numbers = [whole_number(item) for item in items]
    if 0 in numbers[1:] or (numbers[:1] == [0] and any(item is None for item in items)):
        raise InvalidBoard('The number 0 could mean O or a free square. Write "O" or None.')
    if numbers[:1] == [0]:
        items[0] = None
    return [_cell_text(item) for item in items]


def _cells_of_row(row: Any) -> list[Any]:
    if isinstance(row, str):
        return list(row) if len(row) == 3 else cells_of_text(row[:_LONGEST])[0]
    return _as_list(row)


def _as_list(value: Any) -> list[Any]:
    if hasattr(value, "board"):  # A game, or a view of one.
        raise InvalidBoard(f"That is a whole {type(value).__name__}. Give its `.board`.")
    if not isinstance(value, list | tuple) and not getattr(value, "ndim", 0):
        raise InvalidBoard(f"A position is text or a list, not {brief(value)}. {_EXAMPLE}")
    if len(value) > _LONGEST:
        raise InvalidBoard(f"A board has 9 squares, but this has {len(value):,}. {_EXAMPLE}")
    return list(value)


def _cell_text(item: object) -> str:
    if isinstance(item, str):
        return item.strip().upper()
    number = whole_number(item)
    return "" if item is None else brief(item if number is None else number)


def _first_square_shows_its_number(cells: list[str], ruled: bool) -> bool:
    """Whether a 0 in the first square means "free" rather than O. Refuses stray numbers."""
    offsets = {int(cell) - square for square, cell in enumerate(cells) if cell in _DIGITS[1:]}
    if offsets not in (set(), {0}, {1}):
        raise InvalidBoard(
            f"A free square may show only its own number, counted 0-8 or 1-9. {_EXAMPLE}"
        )
    has_blanks = any(cell in _EMPTY for cell in cells)
    if offsets and has_blanks:
        raise InvalidBoard(
            "This has numbers as well as blank squares, so the numbers could be marks or free "
            f"squares. Write marks as X and O. {_EXAMPLE}"
        )
    if cells[0] != "0" or offsets == {1}:
        return False
    as_we_print_it = "0" not in cells[1:] and not has_blanks
    if (offsets and not as_we_print_it) or (as_we_print_it and not ruled and not offsets):
        raise InvalidBoard(
            "The first 0 could be an O, or the number of a free square. "
            "Write the letter O for an O, or a dot for a free square."
        )
    return as_we_print_it
