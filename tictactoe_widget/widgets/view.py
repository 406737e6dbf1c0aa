"""What every view shares: its style, its keys, its status bar, and how a click is carried out."""

import uuid
from collections.abc import Callable
from importlib.resources import files
from typing import Any

import ipywidgets as widgets

from ..drawing.html import Html, join, prose, tag
from ..drawing.words import brief, with_names
from ..guard.capture import notebook_shell
from ..logic.board import Board
from ..reading.numbers import whole_number
from . import stopped
from .controls import Controls, parts_of, show_in
from .replaced import WIDGET_VIEW, note_shown


def _read(name: str) -> str:
    return (files(__package__) / name).read_text(encoding="utf-8")


_STYLE = Html(f"<style>{_read('style.css')}{_read('board.css')}</style>")
_KEYS = {"application/javascript": _read("keys.js") + _read("clicks.js"), "text/plain": ""}


class OwnNumbers(tuple[str, ...]):
    """What a program calls each of the nine squares, such as "7" or "a1"."""


Numbering = int | OwnNumbers  # A number is that of the first square.


def square_names(numbering: Numbering) -> tuple[str, ...]:
    if isinstance(numbering, OwnNumbers):
        return numbering
    if whole_number(numbering) not in (0, 1):
        raise ValueError(f"numbering is 0 (squares 0-8) or 1 (1-9), not {brief(numbering)}.")
    return tuple(str(int(numbering) + square) for square in range(9))


class View(widgets.VBox):
    """A widget whose controls change its state, after which `draw` shows all of that state."""

    purpose = ""  # What running its cell lets one do.

    def __init__(self, numbering: Numbering = 0) -> None:
        self.numbering, self.square_names = numbering, square_names(numbering)
        super().__init__()
        self.add_class("ttt")
        self.controls = make = Controls(self.act)
        self.acting = False
        self.note = ""  # About the last click.
        self.status = make.html("ttt-status")
        self._status_id = f"ttt-{uuid.uuid4().hex}"
        # Changing an HTML widget replaces its elements, and a screen reader would lose track
        # of a live region inside it. So the region stays here, and adopts the status by its id.
        region = tag("div", role="status", aria_owns=self._status_id)
        script = make.make(widgets.Output, "ttt-hidden")
        show_in(script, _KEYS)
        unseen = make.html("", Html(_STYLE + region + stopped.banner(self.purpose)))
        # It changes once each click has been carried out and drawn. clicks.js waits for that.
        self._acts = make.html("ttt-hidden ttt-acts", "0")
        self.head = make.box("ttt-head", unseen, script, self._acts)
        if shell := notebook_shell():
            shell.display_formatter.ipython_display_formatter.for_type(widgets.Box, _before_display)

    def draw(self) -> None:
        raise NotImplementedError

    def preview(self) -> Board:
        """The board to show on a page with no kernel."""
        raise NotImplementedError

    def still(self) -> dict[str, str]:
        """What stands for the view there, as text and as HTML."""
        text, page = stopped.picture(self.preview(), self.purpose)
        return {"text/plain": self.numbered(text), "text/html": self.numbered(page)}

    def on_display(self) -> None:
        """Get ready to be put on a page."""

    def act(self, action: Callable[..., object] = lambda: None, *arguments: object) -> None:
        """Carry out a click, and then draw."""
        if self.acting:  # When a view sets its own menu, that looks just like a click.
            return
        self.acting, self.note = True, ""
        try:
            action(*arguments)
        except KeyboardInterrupt:
            self.note = "Interrupted. Nothing is lost."
        except Exception as error:
            # Jupyter would hide this in its log console, and the button would just seem dead.
            self.note = f"That failed inside the widget, not in your code: {brief(error)}"
            raise
        finally:
            try:
                self.draw()
            finally:
                self.acting = False
                self._acts.value = str(int(self._acts.value) + 1)

    def numbered(self, text: str) -> str:
        """The text, with its squares counted as this view counts them."""
        names = self.square_names
        return with_names(text, [join(each) for each in names] if isinstance(text, Html) else names)

    def say(self, headline: str, detail: str = "") -> None:
        """Set the status bar. A note takes the place of the detail."""
        self._set_status("", tag("b", headline), " ", tag("span", prose(self.note or detail)))

    def say_busy(self, headline: str) -> None:
        """Say what is taking time. Until the next `say`, style.css lets no clicks pile up."""
        self._set_status("ttt-busy", tag("b", headline))

    def _set_status(self, css: str, *words: str) -> None:
        self.status.value = self.numbered(tag("div", *words, id=self._status_id, class_=css))

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        _put_on_page(self)
        view = {"version_major": 2, "version_minor": 0, "model_id": self._model_id}
        return {**self.still(), WIDGET_VIEW: view}

    # ipywidgets 7 displays through this method, which would leave out the preview.
    _ipython_display_ = None

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: show it as the last line of a notebook cell>"

    def close(self) -> None:
        """Close every part too: a box leaves its children, its layout and its style open."""
        if self.comm is not None:
            for part in parts_of(self):
                for each in (part, part.layout, getattr(part, "style", part)):
                    widgets.Widget.close(each)


def _put_on_page(box: Any) -> None:
    """Do what is needed just before a view, or a box that may have views in it, is displayed."""
    views = [part for part in parts_of(box) if isinstance(part, View)]
    for view in views:
        view.on_display()
        stopped.flag_at_exit(view)
    if views:
        note_shown(box)
        stopped.show_notice(views[0].purpose)


def _before_display(box: Any) -> None:
    """IPython calls this for every box. A view is not told when a box around it is displayed."""
    if not isinstance(box, View):
        _put_on_page(box)
    if not getattr(box, "_ipython_display_", None):
        raise NotImplementedError  # This tells IPython to go on and display it as usual.
    box._ipython_display_()
