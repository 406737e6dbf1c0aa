"""Read what a strategy or a rule returned."""

from collections.abc import Callable, Sequence
from typing import Any

from ..drawing import brief, clip, squares_text
from ..logic.board import Board
from ..logic.reading import whole_number
from .errors import StrategyError, wrong_text_hint

Strategy = Callable[[Board], Any]

_WANTED = "Return a free square from 0 to 8, or a list of equally good ones."


def read_answer(value: Any, board: Board, who: str) -> tuple[tuple[int, ...], str]:
    """The squares in an answer, ascending and perhaps none, and its reason or ""."""
    reason = ""
    if isinstance(value, tuple) and len(value) == 2 and isinstance(value[1], str):
        value, reason = value[0], clip(value[1], 500)
    if value is None:
        return (), reason
    if not isinstance(value, list | set | frozenset | range) and getattr(value, "ndim", 0) != 1:
        if type(value) is not int or value not in board._free:
            value = _square(value, board, f"{who} returned {brief(value)}")
        return (value,), reason
    if len(value) > 1000:
        raise _wrong(f"{who} returned a list of {len(value):,} items. {_WANTED}", "too many")
    squares = set()
    for item in value:
        if type(item) is not int or item not in board._free:
            item = _square(item, board, f"{who} returned {brief(value)}, with {brief(item)} in it")
        squares.add(item)
    return tuple(sorted(squares)), reason


def no_answer(value: object, board: Board, who: str, function: object) -> StrategyError:
    """The error for a whole strategy that offered no square."""
    lines = [f"{who} returned {brief(value)}, so it chose no square."]
    if value is None:
        lines[0] += " A function returns None when it ends without reaching a `return`."
    if hint := wrong_text_hint(function):
        lines.append(hint)
    elif value is None and board.is_free(0):
        lines.append("Square 0 is free here, and `if square:` skips it. Test `is not None`.")
    lines.append("Find out why no `return` gives a square on this board.")
    return StrategyError("\n".join(lines), board, _kind="no square")


def _square(value: Any, board: Board, what: str) -> int:
    square = whole_number(value)
    if square is None:
        raise _wrong(f"{what}{_why_not(value)}", type(value).__name__)
    if square == 9:
        raise _wrong(
            f"{what}, but squares run from 0 to 8. If you count from 1, subtract 1.", "nine"
        )
    if not 0 <= square <= 8:
        hint = "If that is a score, return the square that earns it."
        raise _wrong(f"{what}, which is not a square. {hint} {_WANTED}", "out of range")
    if not board.is_free(square):
        free = squares_text(board.free)
        taken = f"{what}, but square {square} is taken by {board[square]}."
        if square <= 1 and what.endswith(f"returned {square}"):
            taken += " If that is a score, return the square that earns it."
        raise _wrong(f"{taken} Choose from `board.free`, which here is {free}.", "taken")
    return square


def _why_not(value: object) -> str:
    """The end of a sentence about a value that is no whole number."""
    if isinstance(value, str):
        return f', which is text. Write 4, not "4". {_WANTED}'
    if isinstance(value, Board):
        return f", which is a whole board. {_WANTED}"
    if isinstance(value, tuple) and len(value) == 3:
        return f", which looks like a whole line. Give just its free square. {_WANTED}"
    if isinstance(value, Sequence):
        return (
            ", which could mean several squares, or a row and a column. Put equally good squares "
            "in one list, like `[1, 2]`. Turn a row and a column into `3 * row + column`, or use "
            '`adapt`. Give a reason like this: `(4, "my reason")`.'
        )
    if isinstance(value, float):
        return f", which is a float. `//` divides whole numbers, and `/` does not. {_WANTED}"
    if callable(value):
        return f", which is a function. Call it, by adding `(board)`. {_WANTED}"
    if hasattr(value, "__next__"):
        return f", which is not a list yet. Wrap it in `list(...)`. {_WANTED}"
    return f", which is not a square. {_WANTED}"


def _wrong(message: str, kind: str) -> StrategyError:
    return StrategyError(message, _kind=kind)


def require_function(value: object, role: str) -> None:
    """Refuse what cannot be a strategy or a rule, before anything depends on it."""
    if not callable(value):
        raise TypeError(
            f"{role} must be a function, but this is {brief(value)}. Give its name with no "
            "quotes or brackets, like `mine`, `rules.win` or `strategies.classic`."
        )
