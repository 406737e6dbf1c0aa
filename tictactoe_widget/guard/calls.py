"""The calls that a student's search made, as a tree. recorder.py builds it."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from ..drawing.boards import board_line
from ..drawing.words import brief
from ..logic.board import Board
from ..logic.lines import Marks, line_of
from ..logic.reading import InvalidBoard
from .functions import SMALL
from .places import Place
from .reader import Position


class Call:
    """One call on one board. Its public parts are `.board`, `.value`, `.calls` and `.skipped`."""

    # Most calls keep these values, and a search makes too many calls to set them each time.
    value: Any = None
    has_returned = False
    line = 0  # The line that returned, or that failed.
    helper: "Call | None" = None  # The last helper that made no calls of its own.
    looks: tuple["Call", ...] = ()  # Helpers on a next board, such as a test for a win.
    memory: object = None  # The dict or cache that its answer came from, if one did.
    looked_up = False  # It read a memory, perhaps for the value of a move.
    left: tuple[int, ...] = ()  # The squares that it left changed, on its caller's board.
    dropped = 0  # A bit for each square whose call was counted and not kept.

    def __init__(self, position: Position, function: Any, small: tuple[object, ...]) -> None:
        self.position, self.function, self._small = position, function, small
        self.is_helper = position.is_same
        self.steps: list[Call] = []  # Its calls, and the helpers that matter, in order.

    @property
    def marks(self) -> Marks:
        return self.position.marks

    @property
    def turn(self) -> str:
        return self.position.turn

    @property
    def square(self) -> int | None:
        """The one move that leads here from its caller's board, if one does."""
        return self.position.square

    @property
    def is_recursive(self) -> bool:
        return bool(self.function and self.function.is_recursive)

    @property
    def arguments(self) -> dict[str, Any]:
        """Its small arguments, such as alpha and beta, as they were at the call."""
        named = zip(self.function.small if self.function else (), self._small, strict=False)
        return {name: value for name, value in named if type(value) in SMALL}

    @property
    def board(self) -> Board | Marks:
        """The board as it was at the call. If no game can reach that, it is a tuple of marks."""
        return board_of(self.marks, self.turn)

    @property
    def calls(self) -> list["Call"]:
        """The calls made from this one, in order. That includes those made by its helpers."""
        found, waiting = [], self.steps[::-1]
        while waiting:
            step = waiting.pop()
            if step.is_helper:
                waiting += step.steps[::-1]
            else:
                found.append(step)
        return found

    @property
    def skipped(self) -> list[int]:
        """The legal squares that it did not try."""
        tried = {call.square for call in [*self.calls, *self.tries]}
        if self.is_over or None in tried:  # Then there is no telling which it tried.
            return []
        dropped = [s for each in self.with_helpers() for s in range(9) if each.dropped >> s & 1]
        return [square for square in self.free if square not in tried and square not in dropped]

    @property
    def tries(self) -> list["Call"]:
        """The moves that it tried with a helper alone, and no call of the search."""
        calls = {call.square for call in self.calls}
        looks = {look.square: look for each in self.with_helpers() for look in each.looks}
        # Beside real calls, a look at an unfinished board may only have put the moves in order.
        return [c for s, c in looks.items() if s not in calls and (c.is_over or not calls)]

    @property
    def free(self) -> list[int]:
        return [square for square in range(9) if self.marks[square] is None]

    @property
    def winners(self) -> str:
        return _winners(self.marks)

    @property
    def is_over(self) -> bool:
        return bool(self.winners) or None not in self.marks

    @property
    def is_remembered(self) -> bool:
        return any(each.memory is not None for each in self.chain())

    @property
    def place(self) -> Place | None:
        return Place(self.function.code, self.line) if self.line else None

    def chain(self) -> list["Call"]:
        """This call, the one helper that did all its work, the one that did all of that's, ..."""
        chain = [self]
        while True:
            last = chain[-1]
            if len(last.steps) == 1 and last.steps[0].is_helper:
                chain.append(last.steps[0])
            elif not last.steps and last.helper and _passes_on(last, last.helper):
                chain.append(last.helper)
            else:
                return chain

    def worker(self) -> "Call":
        """The search's own call on this board, inside any wrappers."""
        chain = self.chain()
        theirs = [each for each in chain if each.function]
        others = [each for each in theirs if each.steps][-1:] or theirs or chain
        return next((each for each in chain if each.is_recursive), others[0])

    def with_helpers(self) -> Iterator["Call"]:
        waiting = [self]
        while waiting:
            yield (call := waiting.pop())
            waiting += [step for step in call.steps if step.is_helper]

    def walk(self) -> Iterator["Call"]:
        """This call and all below it, in the order in which they began."""
        waiting = [self]
        while waiting:
            yield (call := waiting.pop())
            waiting += call.calls[::-1]

    def __repr__(self) -> str:
        ending = f"returned {brief(self.value)}" if self.has_returned else "did not return"
        return f"<The call on {board_line(self.marks)!r}, which {ending}>"


def _passes_on(call: Call, helper: Call) -> bool:
    """Whether the call returned what its helper did."""
    if call.function is None:
        return True
    text = call.place.text if call.place else ""
    # A decorator's own name is not the one that it is called by.
    name = "" if helper.memory is not None else helper.function.code.co_name
    return call.value is helper.value and f"{name}(" in text


@lru_cache(20_000)
def _winners(marks: Marks) -> str:
    return "".join(mark for mark in "XO" if line_of(mark, marks))


@lru_cache(20_000)
def board_of(marks: Marks, turn: str) -> Board | Marks:
    """The Board with these marks, or the marks themselves if no game can reach them."""
    try:
        return Board(list(marks), turn=turn)
    except InvalidBoard:
        return marks
