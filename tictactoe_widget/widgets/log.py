"""The Output widgets that hold the moves and the reasoning."""

from ipywidgets import Output

from ..drawing.html import Html, prose, tag, text_of
from ..drawing.numbering import numbered
from .controls import Controls


class Log:
    """A titled Output widget. Its text is kept in Python and replaced whole.

    Replacing it resets its scrolling, so the newest entry belongs at the top.
    """

    def __init__(self, controls: Controls, title: str, css: str, numbering: int) -> None:
        self.output = controls.make(Output, "ttt-output")
        self._title = controls.html("ttt-title", title)
        self.box = controls.box(f"ttt-panel {css}", self._title, self.output)
        self._name, self._numbering = title, numbering

    def retitle(self, title: str) -> None:
        self._title.value = prose(title)

    def show(self, *entries: Html) -> None:
        html = numbered(scroll_box(self._name, *entries), self._numbering)
        data = {"text/html": str(html), "text/plain": text_of(Html(html))}
        self.output.outputs = ({"output_type": "display_data", "data": data, "metadata": {}},)


def scroll_box(name: str, *parts: str) -> Html:
    """A box that scrolls, which the keyboard can reach and a screen reader can name."""
    return tag("div", *parts, class_="ttt-log", tabindex="0", role="group", aria_label=name)
