"""The eight lines, and quick questions about the squares that one player holds.

A set of squares is kept in one whole number, called `bits`: square 0 adds 1, square 1 adds 2,
square 2 adds 4, and so on. There are only 512 such sets, so each answer is kept in a table.
"""

Line = tuple[int, int, int]

LINE_NAMES: dict[Line, str] = {
    (0, 1, 2): "the top row",
    (3, 4, 5): "the middle row",
    (6, 7, 8): "the bottom row",
    (0, 3, 6): "the left column",
    (1, 4, 7): "the middle column",
    (2, 5, 8): "the right column",
    (0, 4, 8): "the diagonal from top left",
    (2, 4, 6): "the diagonal from top right",
}
LINES: tuple[Line, ...] = tuple(LINE_NAMES)

ALL_SQUARES = 0b111_111_111
_LINE_BITS = {line: sum(1 << square for square in line) for line in LINES}


def _squares_in(bits: int) -> tuple[int, ...]:
    """The squares in a set, in ascending order."""
    return tuple([square for square in range(9) if bits >> square & 1])


def _line_in(bits: int) -> Line | None:
    """The first line that lies wholly in a set, or None."""
    for line, needed in _LINE_BITS.items():
        if bits & needed == needed:
            return line
    return None


def _completing(bits: int) -> int:
    """The set of squares that would each add the third square of a line to this set."""
    found = 0
    for needed in _LINE_BITS.values():
        missing = needed & ~bits
        if missing.bit_count() == 1:
            found |= missing
    return found


SQUARES_IN = [_squares_in(bits) for bits in range(512)]
LINE_IN = [_line_in(bits) for bits in range(512)]
COMPLETING = [_completing(bits) for bits in range(512)]
