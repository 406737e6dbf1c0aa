"""The eight lines that win a game. The squares are numbered like this:

0 1 2
3 4 5
6 7 8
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

OTHER = {"X": "O", "O": "X"}
Marks = tuple[str | None, ...]  # Nine of them: "X", "O", or None for a free square.


def line_of(mark: str, marks: Marks) -> Line | None:
    """The first line that this mark has filled, or None."""
    for a, b, c in LINES:
        if marks[a] == mark and marks[b] == mark and marks[c] == mark:
            return a, b, c
    return None


def gaps_of(mark: str, marks: Marks) -> list[int]:
    """The free squares in lines that hold two of this mark."""
    gaps = set()
    for a, b, c in LINES:
        if marks[a] is None and marks[b] == mark and marks[c] == mark:
            gaps.add(a)
        elif marks[b] is None and marks[a] == mark and marks[c] == mark:
            gaps.add(b)
        elif marks[c] is None and marks[a] == mark and marks[b] == mark:
            gaps.add(c)
    return sorted(gaps)


def with_mark(mark: str, square: int, marks: Marks) -> Marks:
    """The same marks, and one more."""
    changed = list(marks)
    changed[square] = mark
    return tuple(changed)
