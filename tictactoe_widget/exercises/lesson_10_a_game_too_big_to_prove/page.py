"""The game and the search that are written on lesson 10's page, for its checks to use.

This package has no larger board of its own. It runs those cells as they were shipped, so a verdict
does not depend on what a student has done to their copy of them.

>>> board = page().position([3, 3])
>>> board[38], board[31], page().search(board, 1, lambda board: 0, 100)[1]
('X', 'O', 7)
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from math import inf
from textwrap import indent
from typing import Any

from ... import causes
from ...guard.counting import TooManyCalls
from ...guard.errors import StrategyError
from ...guard.locations import PACKAGE_FOLDER
from ...logic.board import Board
from ..attempt import Attempt, Wrong
from ..course import given_cells

LESSON = "10-a-game-too-big-to-prove"
_CELLS = "connect-four", "position", "search", "match"

Position = Any  # One of the page's ConnectFour boards.
Scores = dict[int, float]
Evaluation = Callable[[Position], float]


class Page:
    """The page's names. Its boards also count the moves tried, and keep their `columns`."""

    def __init__(self) -> None:
        names: dict[str, Any] = {"__name__": __name__}
        for cell in _CELLS:  # Under our own folder, so that none of it is taken for the student's.
            exec(compile(given_cells(LESSON)[cell], f"{PACKAGE_FOLDER}<{cell}>", "exec"), names)
        self.win: int = names["WIN"]
        self.lines_through: list[list[list[int]]] = names["LINES_THROUGH"]
        self.position: Callable[[Sequence[int]], Position] = names["position"]
        self.search: Callable[[Position, int, Evaluation, float], tuple[Scores, int]]
        self.search = names["search"]
        self.play_one_game: Callable[..., float] = names["play_one_game"]
        self.moves_tried, self._most_moves, self.has_run_away = 0, inf, False
        self._watch(names["ConnectFour"])

    def _watch(self, board_class: Any) -> None:
        plain_after = board_class.after

        def after(board: Position, square: int) -> Position:
            self.moves_tried += 1
            if self.moves_tried > self._most_moves:
                self._most_moves, self.has_run_away = inf, True
                raise TooManyCalls
            new = plain_after(board, square)
            new.columns = (*board.columns, square % 7)
            return new

        board_class.after, board_class.columns = after, ()

    @contextmanager
    def counting(self, most_moves: int) -> Iterator[None]:
        """Count `moves_tried` from 0, and stop the code that tries more than so many."""
        self.moves_tried, self._most_moves, self.has_run_away = 0, most_moves, False
        try:
            yield
        finally:
            self._most_moves = inf


@cache
def page() -> Page:
    return Page()


def as_position(board: Board) -> Position:
    """A position that goes with this board, for the trials that look for a memo."""
    return page().position([square % 7 for square in range(9) if board[square]])


def shown(board: Position) -> str:
    """The board as the page draws it, under the call that makes it."""
    board = page().position(board.columns)
    return indent(f"position({list(board.columns)})\n{board!r}", "    ")


def ask(attempt: Attempt, board: Position, *more_arguments: object) -> Any:
    """The student's answer about this board, which they must leave as it was."""
    before = board.marks.copy(), board.free.copy(), board.turn
    try:
        answer = attempt(None, board, *more_arguments)
    except StrategyError as error:
        if "AttributeError: 'ConnectFour' object" in error.message:
            error.message += (
                "\nThe check uses the ConnectFour of the lesson as it came. That has .turn, "
                ".opponent, .free, .marks, .winner, .is_over, .is_free(square) and .after(square)."
            )
        error.message += f"\nThe board was:\n{shown(board)}"
        raise
    if (board.marks, board.free, board.turn) != before:
        advice = (
            "It changed the board that it was given, and the search still needs that. "
            f"`board.after(square)` gives a new board. It was given:\n{shown(board)}"
        )
        raise Wrong(causes.BOARD_CHANGED, None, "(a changed board)", "(the same board)", advice)
    return answer
