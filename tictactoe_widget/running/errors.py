"""What went wrong in a student's code, in a beginner's words."""

import linecache
import os
import traceback
from collections import Counter
from collections.abc import Iterator
from types import CodeType
from typing import Any

from ..drawing import clip
from ..logic.board import Board

PACKAGE_FOLDER = os.path.dirname(os.path.dirname(__file__)) + os.sep
_NOT_THEIRS = (PACKAGE_FOLDER, os.path.dirname(os.__file__), "<froz")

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

    def __init__(self, message: str, board: Board | None = None, *, _kind: str = "") -> None:
        super().__init__(message)
        self.message = message
        self.board = board
        self._kind = _kind or message  # Errors of one kind are reported together.
        self._printed = ""
        self._timed_out = False

    def __str__(self) -> str:
        where = "" if self.board is None else f"\nThe position was {self.board!r}."
        return self.message + where

    def _render_traceback_(self) -> list[str]:
        # IPython shows this in place of a traceback through our own code.
        return f"{self._printed}StrategyError: {self}".splitlines()


def crashed(error: BaseException) -> StrategyError:
    """An exception from a student's code, with their own line and what to try."""
    where = their_line(error)
    if isinstance(error, SystemExit):
        what, advice = "The code called exit().", "To finish early, `return` an answer."
    elif isinstance(error, RecursionError):
        # The line on which the stack ran out is an accident: show the one that repeats.
        places = _their_places(error)
        where = _quote(Counter(places).most_common(1)[0][0]) if places else ""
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
    places = _their_places(error)
    loops = [loop for loop in map(_while_around, places) if loop]
    return _error(what, _quote((loops or places)[-1]) if places else "", advice, kind="timeout")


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
    return StrategyError("\n".join(filter(None, lines)), _kind=kind)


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
    if "positional argument" in text and not _their_places(error):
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


Place = tuple[str, int, str]  # A file, a line number and a function's name.


def their_line(error: BaseException) -> str:
    """The last line of the student's own code that ran, quoted."""
    places = _their_places(error)
    return _quote(places[-1]) if places else ""


def _their_places(error: BaseException) -> list[Place]:
    return [
        (frame.f_code.co_filename, number, frame.f_code.co_qualname)
        for frame, number in traceback.walk_tb(error.__traceback__)
        if number and _is_theirs(frame.f_code.co_filename)
    ]


def _is_theirs(file: str) -> bool:
    return not file.startswith(_NOT_THEIRS) and "site-packages" not in file


def _quote(place: Place) -> str:
    file, number, function = place
    name = [part for part in function.split(".") if not part.startswith("<")] or ["a lambda"]
    source = clip(linecache.getline(file, number).strip(), 200)
    return f"In {name[-1]}, line {number}" + (f":\n    {source}" if source else ".")


def _while_around(place: Place) -> Place | None:
    """The `while` line of the innermost loop around a line, found by indentation."""
    file, number, function = place
    depth = 10_000
    for above in range(number, 0, -1):
        line = linecache.getline(file, above)
        text, indent = line.strip(), len(line) - len(line.lstrip())
        if text and not text.startswith("#") and indent < depth:
            depth = indent
            if text.startswith(("while ", "while(")):
                return file, above, function
            if text.startswith("def "):
                break
    return None
