"""The grid, with the reason for the last move drawn behind its buttons."""

from collections.abc import Callable, Sequence
from typing import Any

from ..drawing.html import Html, join, tag
from ..logic.board import Board
from ..logic.effects import lines_behind
from ..logic.game import Move
from ..logic.lines import Line
from .grid import Grid
from .view import View


class LinedGrid:
    """`.box` is the GridBox. Show it with `above`."""

    def __init__(self, view: View, on_square: Callable[[int], object]) -> None:
        self._grid = Grid(lambda square: view.act(on_square, square), view.square_names)
        self._lines = view.controls.html("ttt-lines")
        self.box = self._grid.box
        self._view = view

    def above(self, *buttons: object, keys: str = "") -> object:
        """The grid, above these buttons and a line on the keys."""
        make, names = self._view.controls, self._view.square_names
        digits = f", or {min(names)}-{max(names)}" if set(names) < set("0123456789") else ""
        keys = keys or f"arrows and Enter{digits}"
        before = tag("span", "For the keys, click here first.", class_="ttt-without-keys")
        line = make.html(
            "ttt-keys", join(before, tag("span", f"Keys: {keys}", class_="ttt-with-keys"))
        )
        frame = make.box("ttt-frame", self._lines, self.box)
        return make.box("ttt-board", frame, make.box("ttt-buttons", *buttons), line)

    def show(self, board: Board, history: Sequence[Move], **highlights: Any) -> None:
        """A board, and the moves that led to it. `marks` are as for `Grid.show`."""
        last = history[-1][1] if history else None
        lines = lines_behind(*history[-1]) if history else {}
        if board.winning_line:
            lines[board.winning_line] = "won"
        threats = [s for line in lines if lines[line] == "threat" for s in line if not board[s]]
        block = last if "blocked" in lines.values() else None
        self._grid.show(board, last=last, block=block, threats=threats, **highlights)
        shapes = *(_stroke(*each) for each in lines.items()), *map(_ring, threats)
        self._lines.value = tag("svg", *shapes, viewBox="0 0 300 300", aria_hidden="true")


def _stroke(line: Line, kind: str) -> Html:
    (x1, y1), (x2, y2) = _middle(line[0]), _middle(line[2])
    dx, dy = (x2 - x1) // 8, (y2 - y1) // 8  # It runs on past the marks at its ends.
    return tag("path", d=f"M{x1 - dx} {y1 - dy} L{x2 + dx} {y2 + dy}", class_=f"ttt-{kind}-line")


def _ring(square: int) -> Html:
    x, y = _middle(square)
    return tag("circle", cx=str(x), cy=str(y), r="28", class_="ttt-threat-line")


def _middle(square: int) -> tuple[int, int]:
    """Squares are 96 wide and 6 apart, in a picture that is 300 wide."""
    return 48 + 102 * (square % 3), 48 + 102 * (square // 3)
