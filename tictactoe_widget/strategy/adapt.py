"""Turn a function that was written for some other board into a strategy."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ..drawing.words import brief
from ..guard.errors import StrategyError
from ..logic.board import Board
from ..logic.reading import InvalidBoard
from .answers import require_function
from .formats import Format
from .live import CompositeStrategy
from .names import own_name, variable_of


@dataclass(frozen=True, eq=False, repr=False)
class Adapted(CompositeStrategy):
    """A strategy that translates each board for a function, and its answer back."""

    board_format: Format
    _marks: dict[str, Any]
    _plays: str | None
    _pass_mark: bool

    def __call__(self, board: Board) -> int | list[int]:
        function, side = self.parts[0], self._plays or board.turn
        marks = self._marks
        if side != board.turn:
            marks = {"X": marks["O"], "O": marks["X"]}
        blanks = self.board_format.blanks
        cells = [marks[mark] if mark else blank for mark, blank in zip(board, blanks, strict=True)]
        theirs = self.board_format.filled(cells)
        try:
            value = function(theirs, self._marks[side]) if self._pass_mark else function(theirs)
        except TypeError:
            _require_arguments(function, self._pass_mark)  # It may have been edited since.
            raise
        several = isinstance(value, set | frozenset) or (
            isinstance(value, list) and all(isinstance(item, tuple | list) for item in value)
        )
        named = [self.board_format.square_at(item) for item in (value if several else [value])]
        squares = [square for square in named if square is not None]
        if not squares or len(squares) < len(named):
            squares = self._filled_in(cells, theirs, value)
        for square in squares:
            if not board.is_free(square):
                raise StrategyError(
                    f"{own_name(function)} returned {brief(value)} and so chose square {square}, "
                    f"which is taken. It was given {brief(self.board_format.filled(cells))}.",
                    kind="taken",
                )
        return squares if several else squares[0]

    def _filled_in(self, cells: list[Any], theirs: Any, value: Any) -> list[int]:
        """The one square that the function filled, in its own board or in one it returned."""
        for candidate in (theirs, value):
            try:
                now = self.board_format.cells(candidate)
                changed = [square for square in range(9) if now[square] != cells[square]]
            except (TypeError, LookupError, ValueError):
                continue
            if len(changed) == 1:
                return changed
        keys = self.board_format.keys
        raise StrategyError(
            f"{own_name(self.parts[0])} returned {brief(value)}, which is no place on its board, "
            "and it did not fill in exactly one cell. Return an index, from "
            f"{brief(keys[0])} to {brief(keys[-1])}, or a row and a column.",
            kind="no place",
        )

    def __repr__(self) -> str:
        return f"adapt({own_name(self.parts[0])})"

    @property
    def __name__(self) -> str:
        return own_name(self.parts[0])


def adapt(
    function: Callable[..., Any],
    empty_board: Any,
    *,
    marks: tuple[Any, Any] = ("X", "O"),
    plays: str | None = None,
    pass_mark: bool = False,
) -> Adapted:
    """A strategy from a function written for some other board, such as a 3x3 list.

    `empty_board` shows the format. `marks` is how the function writes X and O. `plays` is
    the side that it believes it has. With `pass_mark`, its mark is a second argument.
    """
    require_function(function, "The first argument of adapt")
    board_format = Format(empty_board)
    if not isinstance(marks, tuple | list | str) or len(marks) != 2 or marks[0] == marks[1]:
        raise ValueError(f"marks is two different values, for X and O, not {brief(marks)}.")
    _require_marks_fit(board_format, marks)
    sides = {marks[0]: "X", marks[1]: "O", "X": "X", "O": "O", None: None}
    if plays not in list(sides):
        raise ValueError(f'plays is "X" or "O", not {brief(plays)}.')
    _require_arguments(function, pass_mark)
    by_side = {"X": marks[0], "O": marks[1]}
    variables = (variable_of(function),)
    return Adapted((function,), variables, board_format, by_side, sides[plays], pass_mark)


def _require_marks_fit(board_format: Format, marks: Any) -> None:
    for mark in marks:
        if mark in board_format.blanks:
            raise InvalidBoard(
                f"The empty board already holds {brief(mark)}, which is a mark. "
                "Give a board with no moves on it, or name other `marks`."
            )
        try:
            fits = board_format.cells(board_format.filled([mark] * 9)) == [mark] * 9
        except (TypeError, ValueError, OverflowError):
            fits = False
        if not fits:
            raise InvalidBoard(
                f"That kind of board cannot hold the mark {brief(mark)}. "
                "Say how your program writes X and O, like this: `marks=(1, -1)`."
            )


def _require_arguments(function: Callable[..., Any], pass_mark: bool) -> None:
    """Refuse a function that needs arguments which we would have to guess."""
    given = ["board", "mark"] if pass_mark else ["board"]
    try:
        signature = inspect.signature(function)
    except (TypeError, ValueError):
        return
    try:
        signature.bind(*given)
    except TypeError:
        name = own_name(function)
        others = [p for p in signature.parameters.values() if p.default is p.empty][len(given) :]
        if not others:
            advice = "Add it to the `def` line" + (", or leave out `pass_mark`." * pass_mark or ".")
            raise StrategyError(
                f"{name}{signature} has no parameter for the {given[-1]}. {advice}"
            ) from None
        call = ", ".join([*given, *(f"{p.name}=..." for p in others)])
        options = ", pass_mark=True" * pass_mark
        raise StrategyError(
            f"{name}{signature} needs more than the {' and the '.join(given)}, and `adapt` does "
            "not guess. Write this, with a starting value for each `...`:\n"
            f"    adapt(lambda {', '.join(given)}: {name}({call}), empty_board{options})"
            + ("" if pass_mark else "\nIf the second argument is its mark, add `pass_mark=True`.")
        ) from None
