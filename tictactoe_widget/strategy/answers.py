"""Read what a strategy or a rule returned: squares, or a score for each square."""

from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal
from numbers import Real
from typing import Any, NamedTuple

from ..drawing.words import brief, clip, series
from ..guard.errors import StrategyError
from ..guard.watch import ReturnSite
from ..logic.board import Board
from ..reading.numbers import number_in, whole_number

Strategy = Callable[[Board], Any]

_WANTED = "Return a free square from 0 to 8, or a list of equally good ones."
_COLLECTIONS = list, set, frozenset, range

Scores = tuple[tuple[int, float], ...]  # Each square with its score.


class Answer(NamedTuple):
    """What a strategy said about one board."""

    squares: tuple[int, ...]  # Ascending, and perhaps none.
    words: str = ""  # Its own reason, if it gave one.
    scores: Scores = ()
    rule_index: int | None = None  # Which of its rules gave the answer, if it has rules.
    source: str = ""  # The line that returned it, quoted, if that was seen.


def read_answer(value: Any, board: Board, who: str) -> Answer:
    reason = ""
    if isinstance(value, tuple) and len(value) == 2 and isinstance(value[1], str):
        value, reason = value[0], clip(value[1], 500)
    if value is None:
        return Answer((), reason)
    if isinstance(value, dict):
        scores = _read_scores(value, board, who)
        return Answer(best_of(scores), reason, scores)
    several = isinstance(value, _COLLECTIONS) or getattr(value, "ndim", 0) == 1
    if several and len(value) > 1000:
        message = f"{who} returned a list of {len(value):,} items. {_WANTED}"
        raise StrategyError(message, kind="too many")
    free, squares = board.free, set()
    for item in value if several else [value]:
        square = whole_number(item)
        if square is None or square not in free:
            inside = f", with {brief(item)} in it" if several else ""
            raise _not_free(item, board, f"{who} returned {brief(value)}{inside}")
        squares.add(square)
    return Answer(tuple(sorted(squares)), reason)


def no_answer(value: object, who: str) -> StrategyError:
    """The error for a whole strategy that offered no square."""
    message = f"{who} returned {brief(value)}, so it chose no square. {_WANTED}"
    return StrategyError(message, kind="no square")


def with_source(error: StrategyError, return_site: ReturnSite | None) -> StrategyError:
    """The error for a wrong answer, with the line that returned it if that was seen."""
    message = f"{error.message}\n{return_site.describe()}" if return_site else error.message
    error = StrategyError(message, kind=error.kind)
    error.lacks_source = return_site is None
    return error


def _not_free(value: Any, board: Board, what: str) -> StrategyError:
    """The error for a value that is no free square. `what` begins its message."""
    square = whole_number(value)
    if square is None:
        return StrategyError(f"{what}{_why_not(value)}", kind=type(value).__name__)
    if square == 9:
        message = f"{what}, but squares run from 0 to 8. If you count from 1, subtract 1."
        return StrategyError(message, kind="nine")
    if not 0 <= square <= 8:
        message = f"{what}, which is not a square. {_WANTED}"
        return StrategyError(message, kind="out of range")
    message = f"{what}, but square {square} is taken by {board[square]}."
    message += f" Choose from `board.free`, which here is {series(board.free)}."
    return StrategyError(message, kind="taken")


def _why_not(value: object) -> str:
    """The end of a sentence about a value that is no whole number."""
    if isinstance(value, str):
        is_square = value in list("012345678")
        advice = f'Write {value}, not "{value}". ' if is_square else ""
        return f", which is text. {advice}{_WANTED}"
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


def require_function(value: object, role: str) -> None:
    """Refuse what cannot be a strategy or a rule, before anything depends on it."""
    if not callable(value):
        raise TypeError(
            f"{role} must be a function, but this is {brief(value)}. Give its name with no "
            "quotes or brackets, like `mine`, `rules.win` or `strategies.classic`."
        )


def _read_scores(answer: Mapping[Any, Any], board: Board, who: str) -> Scores:
    scores = []
    for key, value in answer.items():  # At most nine keys are right, so a huge dict stops early.
        square, score = whole_number(key), number_in(value)
        if square is None or square not in board.free:
            raise StrategyError(
                f"{who} returned scores with the key {brief(key)}, {_why_no_key(key, board)}. Each "
                f"key is a free square, which here is {series(board.free)}: `{{square: score}}`.",
                kind="score's key",
            )
        if score is None:
            raise StrategyError(
                f"{who} gave square {square} the score {brief(value)}, {_why_no_score(value)}",
                kind="score",
            )
        scores.append((square, score))
    return tuple(scores)


def best_of(scores: Scores) -> tuple[int, ...]:
    """The squares that share the highest score, ascending."""
    highest = max((score for _, score in scores), default=None)
    return tuple(sorted(square for square, score in scores if score == highest))


def _why_no_key(key: object, board: Board) -> str:
    square = whole_number(key)
    if square is None:
        kinds: dict[type, str] = {str: "text", Board: "a whole board", float: "a float"}
        return f"which is {kinds.get(type(key), 'not a square')}"
    if 0 <= square <= 8:
        return f"but square {square} is taken by {board[square]}"
    return "but squares run from 0 to 8"


def _why_no_score(value: object) -> str:
    if isinstance(value, Real | Decimal):
        return (
            'which means "not a number" and is neither higher nor lower than any score. '
            "`inf - inf` and `0 * inf` both give it. Give a number, or leave the square out."
        )
    what = "text" if isinstance(value, str) else "not a number"
    return f"which is {what}. A score is a number, and the highest is played."
