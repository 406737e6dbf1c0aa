"""Click a student's own widget, and read what it shows.

Their code has loaded ipywidgets if it made a widget, so this file need not import it.
"""

import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any

from ... import causes
from ...drawing.words import clip
from ...guard.capture import MOST_SHOWN
from ...guard.errors import StrategyError
from ...logic.board import Board
from ...strategy.answers import Strategy
from ...strategy.decision import Decision, decision_of
from ...strategy.explain import DecisionMaker
from ..attempt import Attempt, Wrong


def widgets_in(widget: Any, kind: str) -> list[Any]:
    """The widgets of this kind, such as "Button", in a widget and all the boxes inside it."""
    widgets = sys.modules.get("ipywidgets")
    if not widgets or not isinstance(widget, widgets.Widget):
        return []
    inside = [part for child in getattr(widget, "children", ()) for part in widgets_in(child, kind)]
    return [widget, *inside] if isinstance(widget, getattr(widgets, kind)) else inside


def grid_in(attempt: Attempt, widget: Any) -> Any:
    """The GridBox of nine Buttons that is this widget, or is in it."""
    grids, right = widgets_in(widget, "GridBox"), "(a GridBox of nine Buttons)"
    if not grids:
        advice = "There is no `GridBox` in what it returned."
        if widget is None:
            advice = "It returned nothing. `return` the widget."
        elif isinstance(widget, list | tuple) and any(
            widgets_in(each, "Widget") for each in widget
        ):
            advice = (
                f"It returned a {type(widget).__name__} of widgets, which Jupyter does not draw. "
                "Put them in a box, such as a `VBox` or a `GridBox`, and return that."
            )
        raise attempt.wrong(causes.WRONG_KIND, None, right, advice)
    grid = min(grids, key=lambda each: abs(len(widgets_in(each, "Button")) - 9))
    buttons = widgets_in(grid, "Button")
    if len(buttons) != 9 or len(set(buttons)) != 9:
        yours = f"(different Buttons in the GridBox: {len(set(buttons))})"
        advice = "It needs one for each square, from 0 to 8."
        if len(set(buttons)) < len(buttons):
            advice = "One Button is in it more than once. Make a new `Button` for each square."
        raise Wrong(causes.WRONG_KIND, None, yours, right, advice)
    return grid


class Clicker:
    """Use inside `clicking`. After a click, `written` has the new text of each Output."""

    def __init__(self, attempt: Attempt) -> None:
        self._attempt = attempt
        self.written: dict[Any, str] = {}
        self.stray = ""  # What was printed outside any Output.
        self.elsewhere = ""  # And in Outputs that are no part of the widget.
        self.cleared = ""  # What this click wrote in an Output, and then took away again.
        self.decisions: list[Decision] = []  # Those that `explain` gave.
        self._entered: list[Any] = []
        self._to_clear: set[Any] = set()  # Outputs that wait for their next text.
        self._sent: list[dict[str, str]] = []  # What this click's prints added to Outputs.
        self._read_to = self._picks = 0

    def click(self, board: Board | None, square: int, button: Any, outputs: list[Any]) -> None:
        """`Button.click` would swallow an error, so this calls what `on_click` was given."""
        self.written, self.decisions = dict.fromkeys(outputs, ""), []
        self.stray = self.elsewhere = ""
        self._sent = []
        before, printed = {output: output.outputs for output in outputs}, ""
        for callback in [] if button.disabled else list(button._click_handlers.callbacks):
            self._read_to = 0
            try:
                self._attempt.guard.run(board or Board(), callback, button)
            except StrategyError as error:
                error.message = (
                    f"The check clicked {square}{_when(board, square)}.\n{error.message}"
                )
                error.board = board
                raise
            self._collect_printed()
            printed += self._attempt.capture.printed
        for output, old in before.items():
            for each in output.outputs:
                if not _is_among(each, old):
                    self.written[output] += (text := str(each.get("text") or each.get("data")))
                    # `append_stdout` and its like do not print.
                    printed += "" if _is_among(each, self._sent) else clip(text, MOST_SHOWN)
        shown = [each for output in outputs for each in output.outputs]
        self.cleared = "".join(s["text"] for s in self._sent if not _is_among(s, shown))
        self._attempt.printed = printed

    def decide(self, decision: Decision, strategy: Strategy) -> Decision:
        """Pick among equal squares in rotation, so that no luck makes two picks agree."""
        self._picks += len(decision.squares) > 1
        square = decision.squares[self._picks % len(decision.squares)]
        self.decisions.append(
            decision_of(strategy, decision.board, decision.answer, square, decision.printed)
        )
        return self.decisions[-1]

    def enter(self, output: Any) -> None:
        self._collect_printed()
        self._entered.append(output)

    def leave(self) -> None:
        self._collect_printed()
        self._entered.pop()

    def clear(self, output: Any = None, wait: bool = False) -> None:
        """With no `output`, it is that of the innermost `with`."""
        self._collect_printed()
        for each in [output] if output else self._entered[-1:]:
            if wait:
                self._to_clear.add(each)
            else:
                each.outputs = ()

    def _collect_printed(self) -> None:
        text = self._attempt.capture.text
        new, self._read_to = text[self._read_to :], len(text)
        if not self._entered:
            self.stray += new
        elif self._entered[-1] in self.written:
            self._send(self._entered[-1], new)
        else:
            self.elsewhere += new

    def _send(self, output: Any, text: str) -> None:
        """As a front end would."""
        if text:
            self._sent.append({"output_type": "stream", "name": "stdout", "text": text})
            kept = () if output in self._to_clear else output.outputs
            output.outputs = (*kept, self._sent[-1])
            self._to_clear.discard(output)


def _is_among(entry: object, entries: Sequence[object]) -> bool:
    """The same words may be written twice, so being equal is not enough."""
    return any(entry is each for each in entries)


def _when(board: Board | None, square: int) -> str:
    if board is None or (board.is_free(square) and not board.is_over):
        return ""
    return ", after the game was over" if board.is_over else ", which is taken"


@contextmanager
def clicking(attempt: Attempt) -> Iterator[Clicker]:
    """In the block, `with output:` hides no error. After it, the widgets made in it are closed."""
    from unittest.mock import patch  # It is slow to load, and only lesson 9 needs it.

    clicker, made = Clicker(attempt), []
    decide = DecisionMaker.decide

    def deciding(maker: DecisionMaker, strategy: Strategy, *arguments: Any) -> Decision:
        return clicker.decide(decide(maker, strategy, *arguments), strategy)

    with ExitStack() as stack:
        stack.enter_context(patch.object(DecisionMaker, "decide", deciding))
        if widgets := sys.modules.get("ipywidgets"):
            open_ = widgets.Widget.open

            def opening(widget: Any) -> None:
                made.append(widget)
                open_(widget)

            stack.callback(lambda: [widget.close() for widget in made])
            stack.enter_context(patch.object(widgets.Widget, "open", opening))
            stack.enter_context(
                patch.multiple(
                    widgets.Output,
                    __enter__=lambda output: clicker.enter(output),
                    __exit__=lambda *_: clicker.leave(),
                    clear_output=lambda output, wait=False: clicker.clear(output, wait),
                )
            )
        stack.enter_context(
            patch.object(attempt.capture, "on_clear", lambda wait: clicker.clear(wait=wait))
        )
        yield clicker
