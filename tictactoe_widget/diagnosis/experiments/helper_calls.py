"""Learn how a helper is called, from calls that were seen, so as to call it about any board.

Given the calls `has_won([[" ", "X", " "], ...], "O")`, its first argument holds the board, as rows
with " " for a free square, and its second is a mark. The board may also be in an attribute of an
argument, as in `self.board`, or in a global.
"""

import inspect
from collections.abc import Iterator, Sequence
from types import FunctionType
from typing import Any, NamedTuple

from ...guard.reach import Reach, global_names, is_student_class
from ...logic.board import SYMMETRIES, Board
from ...logic.lines import Marks
from ...reading.boards import InvalidBoard
from ...reading.formats import Format
from ...reading.shapes import keys_of

Arguments = dict[str, Any]

_NUMBERED = range(9), range(1, 10), "012345678", "123456789"  # As some mark their free squares.


class Question(NamedTuple):
    """What a helper is asked, in our own terms. It may take no mark, or no square."""

    marks: Marks
    mark: str | None = None
    square: int | None = None


class Spelling(NamedTuple):
    """How a program writes X and O, and what may stand in each free square."""

    marks: dict[str, Any]
    blanks: Sequence[Any] = ()
    shown: Marks = ()  # A position that it has drawn, and that looks different when turned.

    def mark_of(self, value: object) -> str | None:
        kinds = str | int | float
        own = [mark for mark in "XO" if _plain(value) == self.marks[mark]]
        return own[0] if own and isinstance(_plain(value), kinds) else None


class BoardPlace(NamedTuple):
    """Where a call has its board: a parameter, an attribute of one, or else a global."""

    name: str
    attribute: str = ""
    namespace: dict[str, Any] | None = None

    def get(self, arguments: Arguments) -> Any:
        held = (self.namespace or arguments)[self.name]
        return getattr(held, self.attribute) if self.attribute else held

    def put(self, arguments: Arguments, board: Any) -> None:
        variables = self.namespace or arguments
        if self.attribute:
            vars(variables[self.name])[self.attribute] = board
        else:
            variables[self.name] = board


class HelperCalls:
    """Turns a question into a helper's arguments, and its arguments back into a question."""

    def __init__(
        self, helper: FunctionType, place: BoardPlace, samples: list[Arguments], spelling: Spelling
    ) -> None:
        self.helper, self.place, self.spelling, self._sample = helper, place, spelling, samples[0]
        self._signature = inspect.signature(helper, follow_wrapped=False)
        board = place.get(samples[0])
        self.format = None if isinstance(board, Board) else Format(board)
        self._order = self._order_on_screen([place.get(sample) for sample in samples])
        others = {
            name: [_plain(sample[name]) for sample in samples]
            for name in self._signature.parameters
            if name != place.name or place.namespace
        }
        marks = [name for name in others if all(map(spelling.mark_of, others[name]))]
        self._mark = marks[-1] if marks else None
        others = {name: values for name, values in others.items() if name != self._mark}
        self._square = self._square_among(others)
        self.takes = {"mark"} if self._mark else set()
        self.takes |= {"square"} if self._square else set()
        # Other arguments keep their values from one call, so there may be more to an answer.
        rest = [values for name, values in others.items() if name not in self._square]
        varying = {type(v) for values in rest for v in values if v is not values[0]}
        self.has_other_arguments = bool(varying)
        self.is_understood = varying <= {int}  # Such as a depth. Text may be a misspelt mark.

    def _order_on_screen(self, boards: list[Any]) -> Sequence[int]:
        """A game may draw its board turned or flipped, as one does that follows a number pad."""
        held = set(map(self.marks_in, boards))
        for order in SYMMETRIES:
            if any(tuple(marks[at] for at in order) == self.spelling.shown for marks in held):
                return order
        return range(9)

    def as_drawn(self, marks: Marks) -> Board:
        return Board([marks[at] for at in self._order])

    def _square_among(self, others: dict[str, list[Any]]) -> tuple[str, ...]:
        """One parameter, or two for a row and a column."""
        names = list(others)
        for group in [*zip(names, names[1:], strict=False), *zip(names, strict=True)]:
            values = zip(*(others[name] for name in group), strict=True)
            squares = {self.square_of(each if len(group) > 1 else each[0]) for each in values}
            if None not in squares and len(squares) > 3:
                return tuple(group)
        return ()

    def square_of(self, index: Any) -> int | None:
        if self.format:
            return self.format.square_at(index)
        return index if type(index) is int and 0 <= index < 9 else None

    def index_of(self, square: int, like: Any) -> Any:
        """What the program calls a square, written in the same way as `like`."""
        for index in (square, square + 1, *(self.format.keys if self.format else ())):
            if self.square_of(index) == square and type(index) is type(_plain(like)):
                return index
        return list(divmod(square, 3)) if type(like) is list else divmod(square, 3)

    def marks_in(self, board: Any) -> Marks:
        if self.format is None:
            return tuple(board)
        x, o = self.spelling.marks["X"], self.spelling.marks["O"]
        return tuple("X" if c == x else "O" if c == o else None for c in self.format.cells(board))

    def board_with(self, marks: Marks) -> Any:
        if self.format is None:
            return Board(marks)
        own, blanks, _ = self.spelling
        return self.format.filled([own[m] if m else b for m, b in zip(marks, blanks, strict=True)])

    def arguments_for(self, question: Question) -> Arguments:
        """If its board is a global or an attribute, this puts the question's board there."""
        arguments = {name: self._sample[name] for name in self._signature.parameters}
        self.place.put(arguments, self.board_with(question.marks))
        if self._mark and question.mark:
            arguments[self._mark] = self.spelling.marks[question.mark]
        if question.square is not None and len(self._square) == 1:
            arguments[self._square[0]] = self.index_of(question.square, arguments[self._square[0]])
        elif question.square is not None:
            arguments.update(zip(self._square, divmod(question.square, 3), strict=True))
        return arguments

    def arguments_in(self, given: tuple[Any, ...], named: dict[str, Any]) -> Arguments:
        if named or len(given) != len(self._signature.parameters):
            bound = self._signature.bind(*given, **named)
            bound.apply_defaults()
            return dict(bound.arguments)
        return dict(zip(self._signature.parameters, given, strict=True))

    def question_in(self, arguments: Arguments) -> Question:
        indexes = [arguments[name] for name in self._square]
        square = self.square_of(indexes if indexes[1:] else indexes[0]) if indexes else None
        mark = self.spelling.mark_of(arguments[self._mark]) if self._mark else None
        return Question(self.marks_in(self.place.get(arguments)), mark, square)


def calls_of(
    helper: FunctionType, samples: list[Arguments], spelling: Spelling
) -> HelperCalls | None:
    """None if it was not seen to have a board."""
    parameters = inspect.signature(helper, follow_wrapped=False).parameters.values()
    if any(each.kind != each.POSITIONAL_OR_KEYWORD for each in parameters):
        return None
    for place in _places(helper, [each.name for each in parameters], samples[0]):
        try:
            boards = [place.get(sample) for sample in samples]
            if all(isinstance(board, Board) for board in boards):
                return HelperCalls(helper, place, samples, Spelling({"X": "X", "O": "O"}))
            if all(map(keys_of, boards)) and (blanks := _blanks_in(boards, spelling)):
                return HelperCalls(helper, place, samples, spelling._replace(blanks=blanks))
        except (InvalidBoard, AttributeError, TypeError, ValueError):
            continue
    return None


def _places(helper: FunctionType, parameters: list[str], sample: Arguments) -> Iterator[BoardPlace]:
    yield from map(BoardPlace, parameters)
    for name in parameters:
        if is_student_class(type(sample[name])):
            yield from (BoardPlace(name, key) for key in getattr(sample[name], "__dict__", ()))
    for _, function in Reach(helper, "").functions:
        names = global_names(function.__code__).keys() & function.__globals__.keys()
        yield from (BoardPlace(name, "", function.__globals__) for name in sorted(names))


def _blanks_in(boards: list[Any], spelling: Spelling) -> Sequence[Any]:
    """What stands in each free square of these boards. Nothing, if they are no boards."""
    free = [
        (square, cell)
        for board in boards
        for square, cell in enumerate(Format(board).cells(board))
        if not spelling.mark_of(cell)
    ]
    alike = [cell for _, cell in free[:1]] * 9
    for blanks in spelling.blanks, alike, *(_NUMBERED if free else ()):
        if blanks and all(cell == blanks[square] for square, cell in free):
            return blanks
    return ()


def _plain(value: Any) -> Any:
    """A NumPy number as Python's own."""
    return value.item() if getattr(value, "ndim", None) == 0 else value
