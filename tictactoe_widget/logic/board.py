"""One position of the game."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NoReturn, SupportsIndex, final, overload

from ..drawing import board_html, board_line, board_text, brief, figure, squares_text
from .errors import IllegalMove, InvalidBoard
from .lines import ALL_SQUARES, COMPLETING, LINE_IN, SQUARES_IN, Line
from .reading import read_marks, whole_number

OTHER = {"X": "O", "O": "X"}

Marks = tuple[str | None, ...]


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
    _mine: int  # The squares of the side to move, as bits: see lines.py.
    _theirs: int
    _free: tuple[int, ...]
    _next: dict[int, Board]

    def __new__(cls, position: object = None, *, turn: str | None = None) -> Board:
        if isinstance(position, Board):
            return position if turn is None else Board(position._marks, turn=turn)
        marks = (None,) * 9 if position is None else tuple(read_marks(position))
        turn = _whose_turn(marks, turn)
        mine, theirs = (
            sum(1 << square for square in range(9) if marks[square] == mark)
            for mark in (turn, OTHER[turn])
        )
        if LINE_IN[mine]:
            raise InvalidBoard(_why_unreachable(marks, turn, both=bool(LINE_IN[theirs])))
        return _board(marks, turn, mine, theirs)

    @property
    def free(self) -> list[int]:
        """The squares that have no mark."""
        return list(self._free)

    def is_free(self, square: SupportsIndex) -> bool:
        """Whether this is a square with no mark."""
        number = square if type(square) is int else whole_number(square)
        if number is None:
            raise IllegalMove(_not_a_square(square))
        return number in self._free

    def after(self, square: SupportsIndex) -> Board:
        """The board after the side to move takes this square."""
        if type(square) is not int or square not in self._next:
            square = self._legal(square)
            marks = self._marks[:square] + (self.turn,) + self._marks[square + 1 :]
            self._next[square] = _board(
                marks, self.opponent, self._theirs, self._mine | 1 << square
            )
        return self._next[square]

    def winning_squares(self, mark: str) -> list[int]:
        """The free squares where this mark would complete a line."""
        return list(SQUARES_IN[COMPLETING[self._held_by(mark)] & ~(self._mine | self._theirs)])

    def fork_squares(self, mark: str) -> list[int]:
        """The free squares that would give this mark two winning squares at once."""
        held, taken = self._held_by(mark), self._mine | self._theirs
        return [s for s in self._free if (COMPLETING[held | 1 << s] & ~taken).bit_count() >= 2]

    def _held_by(self, mark: str) -> int:
        if mark == self.turn:
            return self._mine
        if mark == self.opponent:
            return self._theirs
        raise ValueError(f'A mark is the capital letter "X" or "O", not {brief(mark)}.')

    def _legal(self, square: object) -> int:
        number = square if type(square) is int else whole_number(square)
        if number is None or not 0 <= number <= 8:
            raise IllegalMove(_not_a_square(square))
        if self.is_over or number not in self._free:
            raise IllegalMove(f"{refusal(self, number)} The position is {self!r}.")
        return number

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
        return _board, (self._marks, self.turn, self._mine, self._theirs)

    def __repr__(self) -> str:
        o_started = self.turn == "O" and len(self._free) % 2 == 1
        return f"Board({board_line(self._marks)!r}" + (", turn='O')" if o_started else ")")

    def __str__(self) -> str:
        return board_text(self._marks)

    def _repr_html_(self) -> str:
        return figure(board_html(self._marks, line=self.winning_line or ()))


# Each position is built once and shared. So equal boards are the same object, which is all
# that `==` and `hash` need, and a search that meets a position again pays nothing for it.
_BOARDS: dict[tuple[str, int, int], Board] = {}


def _board(marks: Marks, turn: str, mine: int, theirs: int) -> Board:
    key = turn, mine, theirs
    if key in _BOARDS:
        return _BOARDS[key]
    board = object.__new__(Board)
    line = LINE_IN[theirs]
    free = SQUARES_IN[ALL_SQUARES ^ mine ^ theirs]
    fields: dict[str, object] = {
        "turn": turn,
        "opponent": OTHER[turn],
        "winner": OTHER[turn] if line else None,
        "winning_line": line,
        "is_over": line is not None or not free,
        "_marks": marks,
        "_mine": mine,
        "_theirs": theirs,
        "_free": free,
        "_next": {},
    }
    object.__setattr__(board, "__dict__", fields)
    return _BOARDS.setdefault(key, board)


def as_board(position: object) -> Board:
    """The position as a Board, whether or not it is one already."""
    return position if isinstance(position, Board) else Board(position)


def refusal(board: Board, square: int, numbering: int = 0) -> str:
    """Why this square cannot be played, or "" if it can."""
    if board.is_over:
        ending = f"{board.winner} has won" if board.winner else "it is a draw"
        return f"The game is over: {ending}."
    if board[square] is not None:
        return (
            f"Square {square + numbering} is taken by {board[square]}. "
            f"Choose {squares_text(board.free, numbering)}."
        )
    return ""


def _not_a_square(value: object) -> str:
    return f"{brief(value)} is not a square. A square is a whole number from 0 to 8."


def _whose_turn(marks: Marks, stated: object) -> str:
    xs, os = marks.count("X"), marks.count("O")
    counts = f"X has {xs} and O has {os} of the squares"
    if abs(xs - os) > 1:
        raise InvalidBoard(f"{counts}. Players take turns, so neither can be two marks ahead.")
    turn = "O" if xs > os else "X"
    if stated is None:
        return turn
    if not isinstance(stated, str) or stated.upper() not in OTHER:
        raise InvalidBoard(f'turn is "X" or "O", not {brief(stated)}.')
    if xs != os and stated.upper() != turn:
        raise InvalidBoard(f"{counts}, so it is {turn}'s turn. Leave out `turn`.")
    return stated.upper()


def _why_unreachable(marks: Marks, turn: str, both: bool) -> str:
    if both:
        return "X and O both have a line, but a game ends at the first. Take one line apart."
    why = f"{turn} has a line, so {OTHER[turn]} cannot have moved last. Take back that move."
    if marks.count("X") == marks.count("O"):
        why += f' Or, if {OTHER[turn]} started, add turn="{OTHER[turn]}".'
    return why
