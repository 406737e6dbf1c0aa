"""Click a student's own widget, and read what it shows.

Their code has loaded ipywidgets if it made a widget, so this file need not import it.
"""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from ... import causes
from ...logic.board import Board
from ..attempt import Attempt, Wrong


def widgets_in(widget: Any, kind: str) -> list[Any]:
    """The widgets of this kind, such as "Button", in a widget and all the boxes inside it."""
    widgets = sys.modules.get("ipywidgets")
    if not widgets or not isinstance(widget, widgets.Widget):
        return []
    inside = [part for child in getattr(widget, "children", ()) for part in widgets_in(child, kind)]
    return [widget, *inside] if isinstance(widget, getattr(widgets, kind)) else inside


def squares_in(attempt: Attempt, widget: Any) -> list[Any]:
    """The nine Buttons of the GridBox that is this widget, or is in it."""
    grids = [widgets_in(grid, "Button") for grid in widgets_in(widget, "GridBox")]
    right = "(a GridBox of nine Buttons)"
    if not grids:
        advice = "There is no `GridBox` in what it returned. Return the widget, without `display`."
        raise attempt.wrong(causes.WRONG_KIND, None, right, advice)
    buttons = min(grids, key=lambda buttons: abs(len(buttons) - 9))
    if len(buttons) != 9 or len(set(buttons)) != 9:
        yours = f"(different Buttons in the GridBox: {len(set(buttons))})"
        advice = "Make a new `Button` for each square, inside the loop, and keep them in a list."
        raise Wrong(causes.WRONG_KIND, None, yours, right, advice)
    return buttons


class Clicker:
    """Use inside `clicking`. After a click, `written` has the new text of each Output."""

    def __init__(self, attempt: Attempt) -> None:
        self._attempt = attempt
        self.written: dict[Any, str] = {}
        self.stray = ""  # What was printed outside any Output.
        self._entered: list[Any] = []
        self._read_to = 0

    def click(self, board: Board, button: Any, outputs: list[Any]) -> None:
        """`Button.click` would swallow an error, so this calls what `on_click` was given."""
        self.written, self.stray, self._read_to = dict.fromkeys(outputs, ""), "", 0
        before = {output: output.outputs for output in outputs}
        for callback in [] if button.disabled else list(button._click_handlers.callbacks):
            self._read_to = 0
            self._attempt.guard.run(board, callback, button)
            self._collect_printed()
        self._attempt.printed = ""
        for output, old in before.items():  # `append_stdout` and its like do not print.
            is_longer = output.outputs[: len(old)] == old
            for each in output.outputs[len(old) if is_longer else 0 :]:
                self.written[output] += str(each.get("text") or each.get("data"))

    def enter(self, output: Any) -> None:
        self._collect_printed()
        self._entered.append(output)

    def leave(self) -> None:
        self._collect_printed()
        self._entered.pop()

    def _collect_printed(self) -> None:
        text = self._attempt.capture.text
        new, self._read_to = text[self._read_to :], len(text)
        if not self._entered:
            self.stray += new
        elif self._entered[-1] in self.written:
            self.written[self._entered[-1]] += new


@contextmanager
def clicking(attempt: Attempt) -> Iterator[Clicker]:
    """In the block, `with output:` hides no error. After it, the widgets made in it are closed."""
    from unittest.mock import patch  # It is slow to load, and only lesson 9 needs it.

    clicker, made = Clicker(attempt), []
    attempt.guard.expects_search = False
    with ExitStack() as stack:
        if widgets := sys.modules.get("ipywidgets"):
            open_ = widgets.Widget.open

            def opening(widget: Any) -> None:
                made.append(widget)
                open_(widget)

            stack.callback(lambda: [widget.close() for widget in made])
            stack.enter_context(patch.object(widgets.Widget, "open", opening))
            stack.enter_context(
                patch.object(widgets.Output, "__enter__", lambda o: clicker.enter(o))
            )
            stack.enter_context(
                patch.object(widgets.Output, "__exit__", lambda *_: clicker.leave())
            )
        yield clicker
