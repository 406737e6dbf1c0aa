"""A button that takes steps on a timer. The browser keeps the time: Colab's kernel could not."""

from collections.abc import Callable
from typing import Any

from ipywidgets import Play

from .controls import set_class
from .view import View

SECONDS_A_STEP = 1.2

# ipywidgets 7 calls it `_playing`, and starts its timer only from the Play widget's own buttons.
_PLAYING = "playing" if "playing" in Play.class_trait_names() else "_playing"


class AutoPlay:
    """Show `.box`. While it is on, the view carries out `step` again and again."""

    def __init__(self, view: View, step: Callable[[], None]) -> None:
        make, interval = view.controls, int(1000 * SECONDS_A_STEP)
        self._timer = make.make(Play, "ttt-timer", interval=interval, max=1_000_000)
        self._button = make.button("Auto-play", self._toggle, once="auto-play")
        css = "ttt-auto" if _PLAYING == "playing" else "ttt-auto ttt-own-button"
        self.box = make.box(css, self._button, self._timer)

        def tick(_: Any) -> None:
            if self._is_on:  # One tick may already be on its way when it is stopped.
                view.act(step)

        self._timer.observe(tick, "value")
        self._timer.observe(self._relabel, _PLAYING)

    def stop(self) -> None:
        setattr(self._timer, _PLAYING, False)

    @property
    def _is_on(self) -> bool:
        return bool(getattr(self._timer, _PLAYING))

    def _toggle(self) -> None:
        setattr(self._timer, _PLAYING, not self._is_on)

    def _relabel(self, _: Any) -> None:
        self._button.description = "Pause" if self._is_on else "Auto-play"
        set_class(self._timer, "ttt-playing", self._is_on)
