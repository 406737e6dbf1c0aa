"""What every view shares: its style, its status bar, and how it looks with no kernel."""

import uuid
from collections.abc import Callable
from importlib.resources import files
from typing import Any

import ipywidgets as widgets

from .. import drawing
from ..drawing import Html, brief, tag
from ..logic.board import Board
from ..logic.reading import whole_number

_STYLE = f"<style>{(files(__package__) / 'style.css').read_text(encoding='utf-8')}</style>"


def read_numbering(numbering: object) -> int:
    number = whole_number(numbering)
    if number not in (0, 1):
        raise ValueError(f"numbering is 0 (squares 0-8) or 1 (1-9), not {brief(numbering)}.")
    return number or 0


class View(widgets.VBox):
    """A widget whose controls change its state, after which `_draw` shows all of that state."""

    def __init__(self) -> None:
        super().__init__()
        self.add_class("ttt")
        self._note = ""
        self._status_id = f"ttt-{uuid.uuid4().hex}"
        self._styles: dict[type, Any] = {}
        self._status = self._html("ttt-status")
        # Changing an HTML widget replaces its elements, and a screen reader would lose track
        # of a live region inside it. So the region stays here, and adopts the status by its id.
        region = tag("div", role="status", aria_owns=self._status_id)
        self._head = self._html("ttt-head", Html(_STYLE + region))

    def _draw(self) -> None:
        raise NotImplementedError

    def _still(self) -> tuple[Board, str]:
        """A board, and what running the cell would let the reader do."""
        raise NotImplementedError

    def _make(self, kind: Any, css: str, **traits: Any) -> Any:
        """A widget that shares its layout and style, each of which is a widget itself."""
        if "style" in kind.class_trait_names():
            if kind not in self._styles:
                self._styles[kind] = kind.style.klass()
            traits["style"] = self._styles[kind]
        return kind(layout=self.layout, _dom_classes=css.split(), **traits)

    def _box(self, css: str, *children: Any) -> Any:
        return self._make(widgets.Box, css, children=children)

    def _html(self, css: str, value: str = "") -> Any:
        return self._make(widgets.HTML, css, value=drawing.join(value))

    def _button(self, label: str, action: Callable[[], object], css: str = "ttt-button") -> Any:
        button = self._make(widgets.Button, css, description=label)
        button.on_click(lambda _: self._act(action))
        return button

    def _menu(self, label: str, options: Any, action: Callable[[], object], **traits: Any) -> Any:
        menu = self._make(
            widgets.Dropdown, "ttt-menu", description=label, options=options, **traits
        )
        menu.observe(lambda _: self._act(action), "value")
        return menu

    def _switch(self, label: str, action: Callable[[], object] = lambda: None) -> Any:
        switch = self._make(widgets.Checkbox, "ttt-switch", description=label, indent=False)
        switch.observe(lambda _: self._act(action), "value")
        return switch

    def _act(self, action: Callable[[], object]) -> None:
        self._note = ""
        try:
            action()
        except KeyboardInterrupt:
            self._note = "Interrupted. Nothing is lost."
        except Exception as error:
            # Jupyter would hide this in its log console, and the button would just seem dead.
            self._note = f"That failed inside the widget, not in your code: {brief(error)}"
            raise
        finally:
            self._draw()

    def _say(self, headline: str, detail: str = "") -> None:
        """Set the status bar. A note about the last click takes the place of the detail."""
        words = tag("b", headline), " ", tag("span", drawing.prose(self._note or detail))
        self._status.value = tag("div", *words, id=self._status_id)

    def _fallback(self) -> dict[str, str]:
        board, purpose = self._still()
        words = f"Run this cell to {purpose}."
        picture = drawing.board_html(list(board), line=board.winning_line or ())
        html = drawing.beside(picture, drawing.paragraph(tag("i", words)))
        return {"text/plain": f"{board}\n{words}", "text/html": html}

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        view = {"version_major": 2, "version_minor": 0, "model_id": self._model_id}
        return {**self._fallback(), "application/vnd.jupyter.widget-view+json": view}

    # ipywidgets 7 displays through this method, which would leave out the fallback.
    _ipython_display_ = None

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: show it as the last line of a notebook cell>"

    def close(self) -> None:
        if self.comm is not None:
            for part in [*_descendants(self), *self._styles.values(), self.layout]:
                part.close()
        super().close()


def _descendants(widget: Any) -> list[Any]:
    # Closing a box leaves its children open. A view inside this one closes its own.
    children = getattr(widget, "children", ())
    inner = [
        each for child in children if not isinstance(child, View) for each in _descendants(child)
    ]
    return [*children, *inner]


class Log:
    """A titled Output widget. Its text is kept in Python and replaced whole.

    Replacing it resets its scrolling, so the newest entry belongs at the top.
    """

    def __init__(self, view: View, title: str, css: str) -> None:
        self.output = view._make(widgets.Output, "ttt-output")
        self._title = view._html("ttt-title", title)
        self.box = view._box(f"ttt-panel {css}", self._title, self.output)
        self._label = title

    def retitle(self, title: str) -> None:
        self._title.value = drawing.prose(title)

    def show(self, *entries: Html) -> None:
        html = scroll_box(self._label, *entries)
        data = {"text/html": str(html), "text/plain": drawing.text_of(html)}
        self.output.outputs = ({"output_type": "display_data", "data": data, "metadata": {}},)


def scroll_box(label: str, *parts: str) -> Html:
    """A box that scrolls, which the keyboard can reach and a screen reader can name."""
    return tag("div", *parts, class_="ttt-log", tabindex="0", role="group", aria_label=label)


def entry(*parts: str) -> Html:
    return tag("div", *parts, class_="ttt-entry")


def set_class(widget: Any, name: str, wanted: bool) -> None:
    (widget.add_class if wanted else widget.remove_class)(name)
