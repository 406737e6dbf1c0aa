"""Read an answer that gives each square a score."""

from collections.abc import Mapping
from decimal import Decimal
from numbers import Real
from typing import Any

from ..drawing.words import brief, series
from ..guard.errors import StrategyError
from ..logic.board import Board
from ..reading.numbers import number_in, whole_number

Scores = tuple[tuple[int, float], ...]  # Each square with its score.


def read_scores(answer: Mapping[Any, Any], board: Board, who: str) -> Scores:
    scores = []
    for key, value in answer.items():  # At most nine keys are right, so a huge dict stops early.
        square, score = whole_number(key), number_in(value)
        if square is None or square not in board.free:
            raise StrategyError(
                f"{who} returned scores with the key {brief(key)}, {_why_not(key, board)}. Each "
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


def _why_not(key: object, board: Board) -> str:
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
