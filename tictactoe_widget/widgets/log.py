"""The two Output widgets, for the moves and the reasoning, and a view that has them."""

from collections.abc import Callable
from functools import partial

from ipywidgets import Output

from ..drawing.html import Html, prose, tag, text_of
from .grid import Grid
from .view import View


class LoggedView(View):
    """A view with `.grid`, `.move_log` and `.reasoning`."""

    def __init__(self, numbering: int, on_square: Callable[[int], None], title: str) -> None:
        super().__init__(numbering)
        self.squares = Grid(partial(self.act, on_square), self.numbering)
        self.moves = Log(self, "Moves, newest first", "ttt-moves")
        self.reasons = Log(self, title, "ttt-reasons")
        self.grid = self.squares.box
        self.move_log, self.reasoning = self.moves.output, self.reasons.output

    def body(self, *buttons: object) -> object:
        """The grid with these buttons under it, beside the two logs."""
        make = self.controls
        board = make.box("ttt-board", self.grid, make.box("ttt-buttons", *buttons))
        return make.box("ttt-body", board, self.reasons.box, self.moves.box)


class Log:
    """A titled Output widget. Its text is kept in Python and replaced whole.

    Replacing it resets its scrolling, so the newest entry belongs at the top.
    """

    def __init__(self, view: View, title: str, css: str) -> None:
        self.output = view.controls.make(Output, "ttt-output")
        self._title = view.controls.html("ttt-title", title)
        self.box = view.controls.box(f"ttt-panel {css}", self._title, self.output)
        self._name, self._numbered = title, view.numbered

    def retitle(self, title: str) -> None:
        self._title.value = prose(title)

    def show(self, *entries: Html) -> None:
        html = self._numbered(scroll_box(self._name, *entries))
        data = {"text/html": str(html), "text/plain": text_of(Html(html))}
        self.output.outputs = ({"output_type": "display_data", "data": data, "metadata": {}},)


def scroll_box(name: str, *parts: str) -> Html:
    """A box that scrolls, which the keyboard can reach and a screen reader can name."""
    return tag("div", *parts, class_="ttt-log", tabindex="0", role="group", aria_label=name)
