"""Lesson 5: minimax, and ways to make it quick."""

import sys
from collections.abc import Callable
from types import FrameType
from typing import Any

from ..drawing.words import brief
from ..logic.board import Board
from ..logic.reading import whole_number
from ..logic.solver import legal_squares, quickest, result, solve
from ..logic.tree import positions, unfinished_positions
from ..strategy.priorities import answer_of
from .marking import Attempt, Wrong, exercise


@exercise
def value(attempt: Attempt) -> str:
    """Check `value(board)`: 1 if X can force a win, -1 if O can, and 0 for a draw."""
    return _check_values(lambda board: attempt(board, board))


@exercise
def best_move(attempt: Attempt) -> str:
    """Check `best_move(board)`: any square that keeps the best result."""
    return _check_moves(attempt, lambda board: solve(board).best)


@exercise
def quickest_move(attempt: Attempt) -> str:
    """Check `quickest_move(board)`: a best square, and one that wins soonest if it can win."""
    shown = _check_moves(attempt, lambda b: quickest(b) if result(b) == "win" else solve(b).best)
    return f"{shown} It always wins as soon as it can."


@exercise
def remembered_value(attempt: Attempt) -> str:
    """Check `remembered_value(board, memory)`: minimax that works each position out once."""
    _check_values(lambda board: attempt(board, board, {}))
    tried = attempt.run(Board(), _moves_tried, attempt.function)
    needed = sum(len(legal_squares(board)) for board in positions())
    if tried > 2 * needed:  # There is room for code that builds each next board twice.
        advice = (
            "The values are right, but positions are being worked out again. Look in `memory` "
            "first, store each new value in it, and pass it on in every call."
        )
        raise Wrong(Board(), f"{tried:,} moves tried", f"about {needed:,}", advice)
    return "Every value is right, and no position is worked out again and again."


@exercise
def promising_first(attempt: Attempt) -> str:
    """Check `promising_first(board)`: an order of the free squares that halves alpha-beta."""
    orders = {}
    for board in unfinished_positions():
        order = attempt(board, board)
        squares = list(map(whole_number, order[:10])) if isinstance(order, list | tuple) else []
        if len(squares) != len(board.free) or set(squares) != set(board.free):
            advice = "Return every free square, once each. Only the order may change."
            raise Wrong(board, brief(order), f"{board.free} in some order", advice)
        orders[board] = list(order)
    before, after = _visits(lambda board: board.free), _visits(orders.__getitem__)
    if after > before // 2:
        advice = "The order is legal, but not yet good enough. Which squares are often best?"
        raise Wrong(Board(), f"{after:,} positions visited", f"{before // 2:,} or fewer", advice)
    return f"Alpha-beta visits {after:,} positions in your order, instead of {before:,}."


def _from_the_end(boards: tuple[Board, ...]) -> list[Board]:
    """In a search, the simplest board is the one with the least left to look at."""
    return sorted(boards, key=lambda board: len(legal_squares(board)))


def _value(board: Board) -> int:
    mine = {"win": 1, "draw": 0, "loss": -1}[result(board)]
    return mine if board.turn == "X" else -mine


def _check_values(answer_for: Callable[[Board], Any]) -> str:
    for board in _from_the_end(positions()):
        answer = answer_for(board)
        if not isinstance(answer, int | float) or answer != _value(board):
            advice = "This game is over. Its value is 1 if X has won, -1 if O has, and 0 if drawn."
            if not board.is_over:
                values = {square: _value(board.after(square)) for square in board.free}
                wish = "largest" if board.turn == "X" else "smallest"
                advice = (
                    f"Looking on to the end of the game, the moves have these values: {values}. "
                    f"{board.turn} takes the {wish}."
                )
            raise Wrong(board, brief(answer), str(_value(board)), advice)
    return f"It is right about all {len(positions()):,} positions."


def _check_moves(attempt: Attempt, right_squares: Callable[[Board], list[int]]) -> str:
    for board in _from_the_end(unfinished_positions()):
        squares = attempt.run(board, answer_of, attempt.function, board, attempt.name).squares
        right = right_squares(board)
        for square in squares:
            if square not in right:
                gets, could = result(board, square), result(board)
                advice = (
                    f"For {board.turn}, {square} leads to a {gets} and {right[0]} to a {could}."
                )
                if gets == could:
                    advice = f"{square} does win in the end, but {right[0]} wins sooner."
                raise Wrong(board, str(square), f"any of {right}", advice)
    return f"Its move is perfect in all {len(unfinished_positions()):,} unfinished positions."


def _moves_tried(function: Callable[..., object]) -> int:
    tried, old = 0, sys.getprofile()

    def watch(frame: FrameType, event: str, argument: object) -> None:
        nonlocal tried
        tried += event == "call" and frame.f_code is Board.after.__code__

    sys.setprofile(watch)
    try:
        function(Board(), {})
    finally:
        sys.setprofile(old)
    return tried


def _visits(order: Callable[[Board], list[int]]) -> int:
    """The positions that the lesson's alpha-beta visits, when it tries moves in this order."""
    visits = 0

    def search(board: Board, floor: int, roof: int) -> int:
        nonlocal visits
        visits += 1
        if board.is_over:
            return -1 if board.winner else 0
        for square in order(board):
            floor = max(floor, -search(board.after(square), -roof, -floor))
            if floor >= roof:
                break
        return floor

    search(Board(), -1, 1)
    return visits
