"""Lesson 6: the answers of minimax, for less work."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import islice
from typing import Any

from .. import causes
from ..drawing.words import count
from ..guard.reach import Composite
from ..guard.watch import calls_made
from ..logic.board import Board
from ..logic.solver import legal_squares
from ..logic.tree import positions, unfinished_positions
from ..reading.numbers import whole_number
from .attempt import Attempt, Wrong
from .harness import exercise
from .lesson_5_looking_ahead.minimax import check_values, value_of

LESSON = "6-searching-less"

FEWEST_MOVES = 100  # Even the best order of moves needs thousands, from the empty board.


@exercise(LESSON, right_answer=lambda board, memory: value_of(board), more_arguments=({},))
def remembered_value(attempt: Attempt) -> str:
    """Check `remembered_value(board, memory)`: minimax that works each position out once."""
    with_empty_memo = _OnTheBoardAlone(attempt.function, lambda: [{}])
    check_values(attempt, lambda board: attempt(board, board, {}), with_empty_memo)
    memo: dict[Any, Any] = {}
    tried = _moves_tried(attempt, Board(), memo)
    needed = sum(len(legal_squares(board)) for board in positions())
    if not memo:
        advice = "The values are right, but `memory` was still empty afterwards. Store each in it."
        raise Wrong(causes.NOTHING_REMEMBERED, Board(), "(0 values kept)", "(thousands)", advice)
    if tried > 2 * needed:  # There is room for code that builds each next board twice.
        why = _why_again(attempt, memo)
        advice = f"The values are right, but positions are being worked out again. {why}"
        raise Wrong(
            causes.REPEATED_WORK, Board(), f"{tried:,} moves tried", f"about {needed:,}", advice
        )
    return "Every value is right, and no position is worked out again and again."


@exercise(
    LESSON, right_answer=lambda board, alpha=-1, beta=1: value_of(board), more_arguments=(-1, 1)
)
def alpha_beta(attempt: Attempt) -> str:
    """Check `alpha_beta(board, alpha, beta)`: the values of minimax, from far fewer moves."""
    search = _OnTheBoardAlone(attempt.function, lambda: [-1, 1])
    check_values(attempt, lambda board: attempt(board, board, -1, 1), search)
    tried, needed = _moves_tried(attempt, Board(), -1, 1), _visits(lambda board: board.free) - 1
    every, answers = _moves_below(Board()), (f"{tried:,} moves tried", f"about {needed:,}")
    if tried < FEWEST_MOVES:
        advice = (
            "The values are right, but so few moves cannot be a search from this board. "
            "Work the value out here, with no memory and no `solve`, to see what the cuts save."
        )
        raise Wrong(causes.NO_SEARCH, Board(), *answers, advice)
    if tried > 2 * needed:  # There is room for code that builds each next board twice.
        seen = "as many moves as plain minimax" if tried == every else "more moves than it needs"
        advice = (
            f"The values are right, but it tries {seen}. Each call must be given the newest "
            "`alpha` and `beta`, and the loop must stop as soon as `alpha >= beta`."
        )
        raise Wrong(causes.REPEATED_WORK, Board(), *answers, advice)
    return f"Every value is right, and it tries {tried:,} moves where minimax tries {every:,}."


@exercise(LESSON)
def promising_first(attempt: Attempt) -> str:
    """Check `promising_first(board)`: an order of the free squares that halves alpha-beta."""
    orders = {}
    for board in attempt.each(unfinished_positions()):
        order = attempt(board, board)
        is_array = getattr(order, "ndim", 0) == 1
        in_order = is_array or isinstance(order, list | tuple | range | Iterator)
        items: list[Any] = attempt.guard.run(board, list, islice(order, 10)) if in_order else []
        squares = list(map(whole_number, items))
        if len(squares) != len(board.free) or set(squares) != set(board.free):
            advice = "Return a list of every free square, once each. Only the order may change."
            raise attempt.wrong(causes.WRONG_SQUARE, board, f"{board.free} in some order", advice)
        orders[board] = items
    before, after = _visits(lambda board: board.free), _visits(orders.__getitem__)
    if after > before // 2:
        advice = "The order is legal, but not yet good enough. Which squares are often best?"
        answers = f"{after:,} positions visited", f"{before // 2:,} or fewer"
        raise Wrong(causes.REPEATED_WORK, Board(), *answers, advice)
    return f"Alpha-beta visits {after:,} positions in your order, instead of {before:,}."


@dataclass
class _OnTheBoardAlone(Composite):
    """A search as a function of the board alone. `others` makes its other arguments afresh."""

    function: Callable[..., Any]
    others: Callable[[], list[object]]

    def __call__(self, board: Board) -> Any:
        return self.function(board, *self.others())

    def contents(self) -> list[tuple[str, object]]:
        return [("", self.function)]


def _moves_tried(attempt: Attempt, board: Board, *others: object) -> int:
    calls = attempt.guard.run(board, calls_made, attempt.function, board, *others)
    return calls[Board.after.__code__]


@cache
def _moves_below(board: Board) -> int:
    return sum(1 + _moves_below(board.after(square)) for square in legal_squares(board))


def _why_again(attempt: Attempt, memo: dict[Any, Any]) -> str:
    """Ask about boards whose values are in its memo already, and see which it works out."""
    late = [board for board in unfinished_positions() if len(board.free) == 4 and board in memo]
    if not late:
        return f"`memory` got only {count(len(memo), 'value')}. Pass it on in every call."
    again = {value_of(board) for board in late if _moves_tried(attempt, board, dict(memo))}
    if again == {0}:
        return (
            "It uses a remembered 1 or -1, but not a remembered 0, which counts as false in an "
            "`if`. Test `board in memory`."
        )
    return "It does so even when the board is in `memory`. Look there first." if again else ""


def _visits(order: Callable[[Board], list[int]]) -> int:
    """The positions that the lesson's alpha-beta visits, when it tries moves in this order."""
    visits = 0

    def search(board: Board, alpha: int, beta: int) -> int:
        nonlocal visits
        visits += 1
        if board.is_over:
            return -1 if board.winner else 0
        for square in order(board):
            alpha = max(alpha, -search(board.after(square), -beta, -alpha))
            if alpha >= beta:
                break
        return alpha

    search(Board(), -1, 1)
    return visits
