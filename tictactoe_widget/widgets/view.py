"""What every view shares: its style, its status bar, and how it looks with no kernel."""

import uuid
from collections.abc import Callable
from importlib.resources import files
from typing import Any

import ipywidgets as widgets

from ..drawing.boards import board_html
from ..drawing.html import Html, beside, paragraph, prose, tag
from ..drawing.words import brief, numbered
from ..logic.board import Board
from ..logic.reading import whole_number
from .controls import Controls

_STYLE = f"<style>{(files(__package__) / 'style.css').read_text(encoding='utf-8')}</style>"


class View(widgets.VBox):
    """A widget whose controls change its state, after which `draw` shows all of that state."""

    def __init__(self, numbering: int = 0) -> None:
        if whole_number(numbering) not in (0, 1):
            raise ValueError(f"numbering is 0 (squares 0-8) or 1 (1-9), not {brief(numbering)}.")
        super().__init__()
        self.add_class("ttt")
        self.numbering = int(numbering)
        self.controls = Controls(self.act)
        self.note = ""  # About the last click.
        self.status = self.controls.html("ttt-status")
        self._status_id = f"ttt-{uuid.uuid4().hex}"
        # Changing an HTML widget replaces its elements, and a screen reader would lose track
        # of a live region inside it. So the region stays here, and adopts the status by its id.
        region = tag("div", role="status", aria_owns=self._status_id)
        self.head = self.controls.html("ttt-head", Html(_STYLE + region))

    def draw(self) -> None:
        raise NotImplementedError

    def preview(self) -> tuple[Board, str]:
        """For a page with no kernel: a board, and what running the cell would let one do."""
        raise NotImplementedError

    def act(self, action: Callable[..., object], *arguments: object) -> None:
        """Carry out a click, and then draw."""
        self.note = ""
        try:
            action(*arguments)
        except KeyboardInterrupt:
            self.note = "Interrupted. Nothing is lost."
        except Exception as error:
            # Jupyter would hide this in its log console, and the button would just seem dead.
            self.note = f"That failed inside the widget, not in your code: {brief(error)}"
            raise
        finally:
            self.draw()

    def numbered(self, text: str) -> str:
        """The text, with its squares counted as this view counts them."""
        return numbered(text, self.numbering)

    def say(self, headline: str, detail: str = "") -> None:
        """Set the status bar. A note takes the place of the detail."""
        words = tag("b", headline), " ", tag("span", prose(self.note or detail))
        self.status.value = self.numbered(tag("div", *words, id=self._status_id))

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        board, purpose = self.preview()
        words = f"Run this cell to {purpose}."
        picture = board_html(board, line=board.winning_line or ())
        view = {"version_major": 2, "version_minor": 0, "model_id": self._model_id}
        return {
            "text/plain": f"{board}\n{words}",
            "text/html": numbered(beside(picture, paragraph(tag("i", words)))),
            "application/vnd.jupyter.widget-view+json": view,
        }

    # ipywidgets 7 displays through this method, which would leave out the preview.
    _ipython_display_ = None

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: show it as the last line of a notebook cell>"

    def close(self) -> None:
        if self.comm is not None:
            _close_parts(self)
        super().close()


def _close_parts(widget: Any) -> None:
    """Closing a widget leaves its children, its layout and its style open."""
    for child in getattr(widget, "children", ()):
        _close_parts(child)
        child.close()
    widget.layout.close()
    if hasattr(widget, "style"):
        widget.style.close()
