"""The two Output widgets, for the moves and the reasoning, and a view that has them."""

from collections.abc import Callable, Sequence

from ipywidgets import Output

from ..drawing.html import Html, prose, tag, text_of
from .controls import show_in
from .lined_grid import LinedGrid
from .view import Numbering, View


class LoggedView(View):
    """A view with `.grid`, `.move_log` and `.reasoning`."""

    def __init__(self, numbering: Numbering, on_square: Callable[[int], None], title: str) -> None:
        super().__init__(numbering)
        self.squares = LinedGrid(self, on_square)
        self.moves = Log(self, "Moves, newest first", "ttt-moves")
        self.reasons = Log(self, title, "ttt-reasons")
        self.grid = self.squares.box
        self.move_log, self.reasoning = self.moves.output, self.reasons.output

    def body(self, *buttons: object, keys: str = "") -> object:
        """The grid with these buttons under it, beside the two logs."""
        board = self.squares.above(*buttons, keys=keys)
        return self.controls.box("ttt-body", board, self.reasons.box, self.moves.box)

    def on_display(self) -> None:
        self.moves.stand_in()
        self.reasons.stand_in()


class Log:
    """A titled Output widget. Its text is kept in Python and replaced whole.

    Replacing it resets its scrolling, so the newest entry belongs at the top.
    """

    def __init__(self, view: View, title: str, css: str) -> None:
        make = view.controls
        self.output = make.make(Output, "ttt-output")
        self._title, self._stand_in = make.html("ttt-title", title), make.html("ttt-stand-in")
        page = make.box("ttt-page", self.output, self._stand_in)
        self.box = make.box(f"ttt-panel {css}", self._title, page)
        self._name, self._numbered, self._html = title, view.numbered, ""

    def retitle(self, title: str) -> None:
        self._title.value = prose(title)

    def show(self, newest: Sequence[Html], older: Sequence[Html]) -> None:
        """The log grows to fit its newest entries. The older ones can be scrolled to."""
        rest = tag("div", *older, class_="ttt-older")
        html = self._numbered(
            scroll_box(self._name, tag("div", *newest, class_="ttt-newest"), rest)
        )
        if html != self._html:
            self._stand_in.value = "" if self._html else html
            self._html = html
            show_in(self.output, {"text/html": html, "text/plain": text_of(Html(html))})

    def stand_in(self) -> None:
        """Colab may draw an Output only once it changes. Until then a copy takes its place."""
        self._stand_in.value = self._html


def scroll_box(name: str, *parts: str) -> Html:
    """A box that scrolls, which the keyboard can reach and a screen reader can name."""
    return tag("div", *parts, class_="ttt-log", tabindex="0", role="group", aria_label=name)
