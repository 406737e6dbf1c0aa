"""One typed move and what came of it, and the facts about a board that judging it needs."""

from dataclasses import dataclass, field
from functools import cache
from typing import Literal, NamedTuple

from ...diagnosis.winners import winner_of
from ...logic.board import Board
from ...logic.lines import LINES, OTHER, Line, Marks, line_of
from ..terminal import Crash, Keys, Prompt

outcome_of = cache(winner_of)  # The mark that has a line, or DRAW, or None while the game is open.


class ItemFault(NamedTuple):
    item: str
    words: str
    keys: Keys = ()  # There are none to show what is missing altogether.
    crash: Crash | None = None
    board: Board | None = None  # On which its computer chose.


ItemVerdict = ItemFault | Literal[True] | None  # It fails, holds, or was not seen to do either.


@dataclass(slots=True)
class Turn:
    """It includes a computer's reply. The start of a game is a turn with no move."""

    keys: Keys
    board: Marks  # After it. If the last board was not shown, this is what it must have been.
    to_move: str
    printed: int  # A hash of all that was printed up to here.
    prompt: Prompt | None
    parent: "Turn | None" = None
    square: int = -1
    words: list[str] = field(default_factory=list)  # What it printed, apart from boards.
    goes_on: bool = True
    starts_again: bool = False  # With no question.
    is_hidden: bool = False  # The game ended, and its last board was not shown.
    is_supposed: bool = False  # The computer's last move was not seen, but it had one that ends it.
    fault: ItemFault | None = None

    @property
    def outcome(self) -> str | None:
        return outcome_of(self.board)

    def route(self) -> list["Turn"]:
        return [*self.parent.route(), self] if self.parent else [self]


def line_on(board: Marks) -> Line | None:
    return line_of("X", board) or line_of("O", board)


def free_on(board: Marks) -> list[int]:
    return [square for square in range(9) if board[square] is None]


def extends(board: Marks, earlier: Marks) -> bool:
    """Whether it has all the marks of the earlier one."""
    return all(old is None or old == new for old, new in zip(earlier, board, strict=True))


def can_be_won(board: Marks) -> bool:
    """A program may rightly call a draw as soon as neither side could fill a line."""
    left = board.count(None)
    for mark in "XO":
        may_be_next = board.count(mark) <= board.count(OTHER[mark])
        for line in LINES:
            cells = [board[square] for square in line]
            if OTHER[mark] not in cells and cells.count(None) <= (left + may_be_next) // 2:
                return True
    return False
