"""Use a view as a person would, from the kernel's side."""

import html
import re

from tictactoe_widget.drawing.words import numbered
from tictactoe_widget.widgets.controls import parts_of as parts
from tictactoe_widget.widgets.play import GameView
from tictactoe_widget.widgets.view import View


def inner_game(view):
    return next(part for part in parts(view) if isinstance(part, GameView))


def control(view, name):
    return next(part for part in parts(view) if getattr(part, "description", None) == name)


def press(view, *names):
    for name in names:
        for part in parts(view):
            if isinstance(part, View):
                part.controls._last_click = "", 0.0  # A person's presses are no double click.
        control(view, name).click()
        assert_sound(view)


def click(view, *squares):
    for square in squares:
        view.grid.children[square].click()
        assert_sound(view)


def assert_sound(view):
    assert "failed inside the widget" not in status(view)  # `click` swallows errors.
    for part in parts(view):
        is_log = "ttt-output" in part._dom_classes
        shown = log(part, "text/html") if is_log else getattr(part, "value", "")
        assert not isinstance(shown, str) or numbered(shown) == shown  # No label is left in it.


def text(view, css):
    value = next(part.value for part in parts(view) if css in part._dom_classes)
    return html.unescape(re.sub(r"<[^>]*>", "", value)).strip()


def status(view):
    return text(view, "ttt-status")


def log(output, kind="text/plain"):
    return output.outputs[0]["data"][kind]


def marks(view):
    return "".join(button.description[0] for button in view.grid.children).replace("F", ".")


def having(view, css):
    return [s for s, button in enumerate(view.grid.children) if f"ttt-{css}" in button._dom_classes]
