"""Play a student's text game at the keyboard, with a way out that works anywhere.

On the no-install site, Interrupt cannot end an `input()`, and one that waits too long gives None.
"""

import builtins
import os
from collections.abc import Callable
from contextlib import ExitStack, redirect_stdout
from itertools import cycle
from typing import Any

from ...guard.reach import Reach, is_unwritten
from ...guard.slots import swapped_global
from ...strategy.answers import require_function

_WAYS_OUT = "quit", "q", "exit", "stop"
_GAVE_UP = "You gave up. Run the cell again for a new game."
_NOTHING_TYPED = (
    "The game has stopped, because `input()` came back with no text. That is no fault in your "
    "code. The no-install site stops waiting after about five minutes, or at once in some private "
    "windows. If the box for your move is still there, click in it and press Enter. Then run the "
    "cell again for a new game."
)


class _Stopped(BaseException):
    """Leaves the student's code, even through `except Exception:`."""


def try_out(
    play_game: Callable[..., Any], x_player: Callable[..., Any], o_player: Callable[..., Any]
) -> None:
    """Call `play_game(x_player, o_player)`. Typing quit at any `input()` ends the game."""
    given = play_game, x_player, o_player
    for function, role in zip(given, ("play_game", "x_player", "o_player"), strict=True):
        require_function(function, role)
    for _, function in Reach(given, "").functions:
        if is_unwritten(function):
            print(f"Not yet. {function.__name__} has no code. Finish that exercise first.")
            return
    keyboard = _QuittableInput()
    print("To give up, type quit.")
    try:
        with keyboard.silence, swapped_global(vars(builtins), "input", keyboard.ask):
            play_game(keyboard.wrap(x_player), keyboard.wrap(o_player))
    except _Stopped:
        pass
    except KeyboardInterrupt:
        keyboard.ending = _GAVE_UP
    if keyboard.ending:
        print(keyboard.ending)


class _QuittableInput:
    """A bare `except:` can swallow the stop. Then this types squares until the player returns.

    The student typed none of those, so nothing that their code says about them is shown.
    """

    def __init__(self) -> None:
        self.real_input, self.ending = builtins.input, ""
        self.silence = ExitStack()
        self._squares, self._has_left_a_player = cycle("012345678"), False

    def ask(self, prompt: object = "", /) -> str:
        if self.ending:
            return next(self._squares)
        try:
            text = self.real_input(prompt)
        except (KeyboardInterrupt, EOFError):
            text = "quit"
        if isinstance(text, str) and text.strip(" \t\"'()").lower() not in _WAYS_OUT:
            return text
        self.ending = _GAVE_UP if isinstance(text, str) else _NOTHING_TYPED
        nowhere = self.silence.enter_context(open(os.devnull, "w", encoding="utf-8"))  # noqa: SIM115
        self.silence.enter_context(redirect_stdout(nowhere))
        raise _Stopped

    def wrap(self, player: Callable[..., Any]) -> Callable[..., Any]:
        def move(*arguments: Any) -> Any:
            square = player(*arguments)
            if self.ending and not self._has_left_a_player:
                self._has_left_a_player = True
                raise _Stopped
            return square

        return move
