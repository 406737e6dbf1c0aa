"""One position of the game."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property, partial
from typing import Any, NoReturn, SupportsIndex, final, overload

from ..drawing.boards import board_html, board_string, board_text
from ..drawing.html import figure
from ..drawing.words import brief, label, labels, numbered
from ..reading.boards import read_marks
from ..reading.numbers import whole_number
from .lines import OTHER, Line, Marks, gaps_of, line_of, with_mark
from .turns import whose_turn

# Each row lists where the nine squares come from, after a turn or a flip of the board.
SYMMETRIES = [
    (0, 1, 2, 3, 4, 5, 6, 7, 8),
    (6, 3, 0, 7, 4, 1, 8, 5, 2),
    (8, 7, 6, 5, 4, 3, 2, 1, 0),
    (2, 5, 8, 1, 4, 7, 0, 3, 6),
    (2, 1, 0, 5, 4, 3, 8, 7, 6),
    (6, 7, 8, 3, 4, 5, 0, 1, 2),
    (0, 3, 6, 1, 4, 7, 2, 5, 8),
    (8, 5, 2, 7, 4, 1, 6, 3, 0),
]


class IllegalMove(ValueError):
    """A move is not a square, or its square is taken, or the game is over."""


@final
class Board:
    """A position: nine squares, numbered 0-8 row by row, and whose turn it is.

    A board never changes. `board.after(4)` is a new board, with one more mark.

    >>> board = Board("XX. .O. ...")
    >>> board.turn, board.winning_squares("X")
    ('O', [2])
    """

    turn: str
    opponent: str
    winner: str | None
    winning_line: Line | None
    is_over: bool
    _marks: Marks
    _free: list[int]
    _next: dict[int, Board]  # The moves from here that have been worked out already.

    def __new__(cls, position: object = None, *, turn: str | None = None) -> Board:
        if isinstance(position, Board):
            return position if turn is None else Board(list(position), turn=turn)
        marks = (None,) * 9 if position is None else read_marks(position)
        return _board(marks, whose_turn(marks, turn))

    @property
    def free(self) -> list[int]:
        """The squares that have no mark."""
        return self._free.copy()

    def is_free(self, square: SupportsIndex) -> bool:
        """Whether this is a square with no mark."""
        number = whole_number(square)
        if number is None:
            raise IllegalMove(_not_a_square(square))
        return number in self._free

    def after(self, square: SupportsIndex) -> Board:
        """The board after the side to move takes this square."""
        if type(square) is int and square in self._next:  # A search comes here millions of times.
            return self._next[square]
        number = whole_number(square)
        if number is None or not 0 <= number <= 8:
            raise IllegalMove(_not_a_square(square))
        if number not in self._next:
            if self.is_over or self._marks[number] is not None:
                raise IllegalMove(f"{numbered(refusal(self, number))} The position is {self!r}.")
            self._next[number] = _board(with_mark(self.turn, number, self._marks), self.opponent)
        return self._next[number]

    def winning_squares(self, mark: str) -> list[int]:
        """The free squares where this mark would complete a line."""
        return self._wins[_read_mark(mark)].copy()

    def fork_squares(self, mark: str) -> list[int]:
        """The free squares that would give this mark two winning squares at once."""
        return self._forks[_read_mark(mark)].copy()

    @cached_property  # A board never changes, so this is worked out only once.
    def _wins(self) -> dict[str, list[int]]:
        return {mark: gaps_of(mark, self._marks) for mark in "XO"}

    @cached_property
    def _forks(self) -> dict[str, list[int]]:
        def is_fork(mark: str, square: int) -> bool:
            return len(gaps_of(mark, with_mark(mark, square, self._marks))) >= 2

        return {mark: [square for square in self._free if is_fork(mark, square)] for mark in "XO"}

    @cached_property
    def canonical(self) -> Board:
        """One board that stands for all those that are this one, turned or flipped.

        >>> Board("... ... ..X").canonical
        Board('X.. ... ...')
        """
        views = [tuple(self._marks[square] for square in order) for order in SYMMETRIES]
        # Any fixed choice would do. This one puts the marks as early as it can.
        return _board(max(views, key=lambda marks: [mark or "." for mark in marks]), self.turn)

    # The rest lets a board be read like a list, printed and saved, but never changed.

    @overload
    def __getitem__(self, square: SupportsIndex) -> str | None: ...
    @overload
    def __getitem__(self, square: slice) -> list[str | None]: ...
    def __getitem__(self, square: Any) -> Any:
        if type(square) is int and 0 <= square <= 8:
            return self._marks[square]
        if isinstance(square, slice):
            return list(self._marks[square])
        number = whole_number(square)
        if number is None or not 0 <= number <= 8:
            raise (TypeError if number is None else IndexError)(_not_a_square(square))
        return self._marks[number]

    def __iter__(self) -> Iterator[str | None]:
        return iter(self._marks)

    def __len__(self) -> int:
        return 9

    def __contains__(self, mark: object) -> bool:
        if mark not in ("X", "O", None):
            raise TypeError(
                f'A board holds only "X", "O" and None, so `{brief(mark)} in board` would '
                "always be false. To ask whether a square is free, write `square in board.free`."
            )
        return mark in self._marks

    def __setitem__(self, square: object, mark: object) -> NoReturn:
        raise TypeError(
            f"A board cannot be changed. `board.after({brief(square)})` gives a new board with "
            "that move made. To use a program that writes to its board, wrap it in `adapt`."
        )

    def __setattr__(self, name: str, value: object = None) -> NoReturn:
        raise AttributeError("A board cannot be changed. `board.after(square)` gives a new one.")

    __delattr__ = __setattr__

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(Board, turn=self.turn), (board_string(self),)

    def __repr__(self) -> str:
        o_started = self.turn == "O" and len(self._free) % 2 == 1
        return f"Board({board_string(self)!r}" + (", turn='O')" if o_started else ")")

    def __str__(self) -> str:
        return numbered(board_text(self))

    def _repr_html_(self) -> str:
        return numbered(figure(board_html(self, line=self.winning_line or ())))


# Each position is built once and shared. So equal boards are the same object, which is all
# that `==` and `hash` need.
_BOARDS: dict[tuple[Marks, str], Board] = {}


def _board(marks: Marks, turn: str, *ignored: object) -> Board:
    """The one Board with these marks. Old pickles call this by name, with more arguments."""
    board = _BOARDS.get((marks, turn))
    if board is None:
        board, line = object.__new__(Board), line_of(OTHER[turn], marks)
        vars(board).update(
            turn=turn,
            opponent=OTHER[turn],
            winner=OTHER[turn] if line else None,
            winning_line=line,
            is_over=line is not None or None not in marks,
            _marks=marks,
            _free=[square for square in range(9) if marks[square] is None],
            _next={},
        )
        board = _BOARDS.setdefault((marks, turn), board)
    return board


def refusal(board: Board, square: int) -> str:
    """Why this square cannot be played, or "" if it can."""
    if board.is_over:
        ending = f"{board.winner} has won" if board.winner else "it is a draw"
        return f"The game is over: {ending}."
    if board[square] is not None:
        return f"Square {label(square)} is taken by {board[square]}. Choose {labels(board.free)}."
    return ""


def _not_a_square(value: object) -> str:
    if hasattr(value, "square"):  # A decision, or a mistake.
        return f"That is a whole {type(value).__name__}, and not a square. Give its `.square`."
    return f"{brief(value)} is not a square. A square is a whole number from 0 to 8."


def _read_mark(mark: object) -> str:
    if mark not in ("X", "O"):
        raise ValueError(f'A mark is the capital letter "X" or "O", not {brief(mark)}.')
    return "X" if mark == "X" else "O"
