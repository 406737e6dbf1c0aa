"""Read the boards inside a student's search, however it writes them.

Where the marks could be read in several ways, the one that follows from the caller's board wins.

>>> start = Position(tuple(Board()), "X", tuple(Board()))
>>> reader = BoardReader()
>>> after = reader.position(start, reader.cells([[0, 0, 0], [0, -1, 0], [0, 0, 0]]))
>>> after.square, after.marks[4], after.turn
(4, 'X', 'O')
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from ..logic.board import Board
from ..logic.lines import OTHER, Marks
from ..reading.shapes import MARK_SPELLINGS, cells_of, keys_of

# How a program may write the marks, where `adapt` has not said. A zero is then taken for a free
# square. The last reading is for a search that swaps X and O at each move.
_READINGS: list[dict[Any, str]] = [
    {"X": "X", "x": "X", "O": "O", "o": "O"},
    *({x: "X", o: "O"} for x, o in MARK_SPELLINGS if not {x, o} & {0, "0"}),
    {"O": "X", "X": "O"},
]

_CHILDREN: dict[tuple[Marks, str], dict[Board, "Position"]] = {}


class Position:
    """A call's board, and how it follows from its caller's. No game need be able to reach it."""

    def __init__(self, marks: Marks, turn: str, before: Marks) -> None:
        changed = [square for square in range(9) if marks[square] != before[square]]
        self.marks, self.is_same = marks, not changed
        self.gained = before.count(None) - marks.count(None)  # How many more marks it has.
        self.follows = len(changed) == self.gained  # No mark of its caller's has gone.
        self.square = changed[0] if self.follows and self.gained == 1 else None
        self.turn = OTHER[turn] if self.gained % 2 else turn
        if self.square is not None:
            self.turn = OTHER[str(marks[self.square])]
        self.key = marks, self.turn
        # The Position of each Board that a call from here was given. All traces share this cache.
        self.children = _CHILDREN.setdefault(self.key, {})


class BoardReader:
    """`adapt` can give it a program's marks, its blanks and its keys."""

    def __init__(
        self, marks: Mapping[str, Any] = {}, blanks: Sequence[Any] = (), keys: Sequence[Any] = ()
    ) -> None:
        own = [{written: mark for mark, written in marks.items()}] if marks else []
        self._readings, self._blanks, self._keys = [*own, *_READINGS], list(blanks), list(keys)
        self.has_guessed = False  # The program wrote other marks than `adapt` says that it does.
        self._known: dict[tuple[Any, Any], Position | None] = {}

    def cells(self, held: Any) -> Any:
        """A copy of the nine squares, or None if this is no board."""
        if type(held) is Board:
            return held
        if type(held).__name__ == "ndarray" and held.size in (9, 10):
            held = held.tolist()
        if not isinstance(held, (list, tuple, str, dict)) or not (keys := keys_of(held)):
            return None
        if isinstance(held, dict) and held.keys() == set(self._keys):
            keys = self._keys
        return cells_of(held, keys)

    def position(self, before: Position, cells: Any) -> Position | None:
        """What these cells hold, in a call made from `before`. None if they make no sense."""
        if type(cells) is Board:
            if cells not in before.children:
                before.children[cells] = Position(tuple(cells), before.turn, before.marks)
            return before.children[cells]
        try:
            return self._known[before.key, cells]
        except KeyError:
            position = self._known[before.key, cells] = self._work_out(before, cells)
            return position
        except TypeError:  # Nine things that cannot be keys are no board.
            return None

    def _work_out(self, before: Position, cells: Any) -> Position | None:
        found = [Position(marks, before.turn, before.marks) for marks in self._read(cells or ())]
        best = [each for each in found if each.follows]
        if len(best) > 1 and not self._blanks and not any(isinstance(c, str) for c in cells):
            best.sort(key=lambda each: each.turn == before.turn)  # Prefer the right side moving.
        position = next(iter(best + found), None)
        if position and self._blanks and position.marks != tuple(map(self._readings[0].get, cells)):
            self.has_guessed = True
        return position

    def _read(self, cells: tuple[Any, ...]) -> Iterator[Marks]:
        for reading in self._readings if cells else ():
            if all(c in reading or self._is_blank(c, square) for square, c in enumerate(cells)):
                yield tuple(map(reading.get, cells))

    def _is_blank(self, cell: Any, square: int) -> bool:
        if isinstance(cell, str) and len(cell) <= 1 and not cell.isalpha():
            return True
        return cell in (None, 0, square, square + 1, *self._blanks)
