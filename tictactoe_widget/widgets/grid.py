"""The board of nine buttons that every view uses."""

import time
from collections.abc import Callable
from functools import partial

import ipywidgets as widgets

from ..logic.board import Board
from ..logic.solver import solve
from ..running.capture import in_kernel
from .view import View


class Grid:
    """A GridBox of nine Buttons.

    A button's description is what a screen reader says. The eye gets the same facts from CSS
    classes. No square is ever disabled, because that would throw away the keyboard's focus.
    """

    def __init__(self, view: View, numbering: int, on_square: Callable[[int], object]) -> None:
        self._numbering = numbering
        self._board: Board | None = None
        buttons = [view._button("", partial(on_square, square), "") for square in range(9)]
        self.box = view._make(widgets.GridBox, f"ttt-grid ttt-from-{numbering}", children=buttons)

    def show(
        self,
        board: Board,
        *,
        last: int | None = None,
        hint: int | None = None,
        mistake: int | None = None,
        results: bool = False,
        head_start: bool = True,
    ) -> None:
        labels = solve(board).results if results else {}
        # The newest mark is what the player is waiting for, so it is sent first.
        for square in sorted(range(9), key=lambda square: square != last):
            facts = {
                "last": square == last and "last move",
                "line": square in (board.winning_line or ()) and "winning line",
                "hint": square == hint and "hint",
                "mistake": square == mistake and "the mistake",
            }
            shown = {name: words for name, words in facts.items() if words}
            if square in labels:
                shown[labels[square]] = labels[square]
            mark, (row, column) = board[square], divmod(square, 3)
            place = f"square {square + self._numbering}, row {row + 1} column {column + 1}"
            classes = ["square", (mark or "free").lower(), *shown]
            if "line" in shown and board.winning_line:
                classes.append(f"step-{board.winning_line[1] - board.winning_line[0]}")
            button = self.box.children[square]
            with button.hold_sync():
                button.description = ", ".join([mark or "Free", place, *shown.values()])
                button._dom_classes = tuple(f"ttt-{name}" for name in classes)
        if head_start and self._board not in (None, board) and in_kernel():
            # One frame's head start gets the marks painted before the logs keep the browser busy.
            time.sleep(0.02)
        self._board = board
