"""What went wrong in a student's code, in a beginner's words."""

import traceback
from collections import Counter
from collections.abc import Iterator
from types import CodeType
from typing import Any

from ..drawing.words import clip
from ..logic.board import Board
from .places import PACKAGE_FOLDER, quote, their_line, their_places, while_around

_ADVICE: dict[type[BaseException], str] = {
    UnboundLocalError: "A variable was used before it was given a value.",
    NameError: "Python does not know that name. Check its spelling, and run the cell that "
    "defines or imports it.",
    IndexError: "That place does not exist. A list counts from 0, and an empty one has no [0].",
    KeyError: "The dictionary has no such key. Test with `in` first.",
    ZeroDivisionError: "Something was divided by zero. Test the divisor first.",
    AttributeError: "That value has no such part. Check the spelling after the dot.",
    TypeError: "A value is of the wrong kind for what the line does with it. Print it to see.",
}
_BOARD_PARTS = (
    "A board has .turn, .opponent, .free, .winner, .is_over, .is_free(square), .after(square), "
    ".winning_squares(mark) and .fork_squares(mark). `list(board)` gives a plain list."
)


class StrategyError(Exception):
    """A strategy gave no usable answer. `.message` says why, and `.board` says where."""

    def __init__(
        self, message: str, board: Board | None = None, *, kind: str = "", printed: str = ""
    ) -> None:
        super().__init__(message)
        self.message = message
        self.board = board
        self.kind = kind or message  # Errors of one kind are reported together.
        self.printed = printed
        self.timed_out = False

    def __str__(self) -> str:
        where = "" if self.board is None else f"\nThe position was {self.board!r}."
        return self.message + where

    def _render_traceback_(self) -> list[str]:
        # IPython shows this in place of a traceback through our own code.
        return f"{self.printed}StrategyError: {self}".splitlines()


def crashed(error: BaseException) -> StrategyError:
    """An exception from a student's code, with their own line and what to try."""
    where = their_line(error)
    if isinstance(error, SystemExit):
        what, advice = "The code called exit().", "To finish early, `return` an answer."
    elif isinstance(error, RecursionError):
        # The line on which the stack ran out is an accident: show the one that repeats.
        places = their_places(error)
        where = quote(Counter(places).most_common(1)[0][0]) if places else ""
        what = "A function kept calling itself and never finished (RecursionError)."
        advice = "Return early when `board.is_over`, and pass on `board.after(square)`."
    else:
        what, advice = f"The code stopped with {_headline(error)}", _advice(error)
    return _error(what, where, advice, kind=type(error).__name__ + where)


def asked_for_input(error: BaseException) -> StrategyError:
    advice = "Nobody is there to type. Work out the answer from the board, and `return` it."
    return _error("The code called input().", their_line(error), advice, kind="input")


def timed_out(error: BaseException, seconds: float) -> StrategyError:
    what = f"The code was still running after {seconds:g} s, so it was stopped."
    advice = (
        "Look for a loop that can never end. If it only needs longer, add "
        f"`time_limit={max(60, 4 * seconds):g}` to the call that ran it."
    )
    places = their_places(error)
    loops = [loop for loop in map(while_around, places) if loop]
    return _error(what, quote((loops or places)[-1]) if places else "", advice, kind="timeout")


def wrong_text_hint(function: Any) -> str:
    """A hint if the function's code holds text that no board ever holds, else ""."""
    code = getattr(getattr(function, "__wrapped__", function), "__code__", None)
    texts = set(_texts_in(code)) if code else set()
    if "0" in texts:
        return 'The code has "0" (zero), but the mark is the letter "O".'
    if texts & {"x", "o"}:
        return 'The code has a small "x" or "o", but the marks are capitals.'
    for blank in (" ", "", "-", "_", "."):
        if blank in texts:
            return f'An empty square is `None`, never "{blank}": test `board.is_free(square)`.'
    return ""


def _texts_in(code: CodeType) -> Iterator[str]:
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _texts_in(constant)
        elif isinstance(constant, str):
            yield constant


def _error(*lines: str, kind: str) -> StrategyError:
    return StrategyError("\n".join(filter(None, lines)), kind=kind)


def _headline(error: BaseException) -> str:
    try:
        text = clip(str(error), 300)
    except Exception:
        text = ""
    return type(error).__name__ + (f": {text}" if text else "")


def _advice(error: BaseException) -> str:
    text = _headline(error)
    if isinstance(error, AttributeError) and isinstance(error.obj, Board):
        return _BOARD_PARTS
    raised_in = [frame.f_code.co_filename for frame, _ in traceback.walk_tb(error.__traceback__)]
    if "positional argument" in text and not their_places(error):
        return "Its `def` line does not fit the call. A strategy starts `def mine(board):`."
    if raised_in and raised_in[-1].startswith(PACKAGE_FOLDER):
        return ""  # Our own messages already name the way out.
    if "required positional argument" in text:
        return "That call leaves out a value that the function's `def` line asks for."
    if "object is not callable" in text:
        return "That is a value, not a function, so it takes no brackets: `board.free`."
    if "'NoneType' object is not subscriptable" in text:
        return (
            "Something is None where a list was expected. A board is flat: write `board[4]`, "
            "not `board[1][1]`, or wrap a program for a 3x3 list in `adapt`."
        )
    return next((advice for kind, advice in _ADVICE.items() if isinstance(error, kind)), "")
