"""Lesson 5: minimax."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from numbers import Real
from typing import Any

from ..checker.search.inquiry import inquiry
from ..guard.errors import StrategyError
from ..guard.functions import may_recurse
from ..logic.board import Board
from ..logic.solver import legal_squares, quickest, result, solve
from ..logic.tree import positions, unfinished_positions
from ..strategy.answers import Strategy
from .attempt import Attempt
from .marking import exercise
from .stand_ins import value_of


@exercise
def value(attempt: Attempt) -> str:
    """Check `value(board)`: 1 if X can force a win, -1 if O can, and 0 for a draw."""
    return check_values(attempt, lambda board: attempt(board, board), attempt.function)


@exercise
def mended_value(attempt: Attempt) -> str:
    """Check the lesson's broken search, which must give the same answers as `value`."""
    return check_values(attempt, lambda board: attempt(board, board), attempt.function)


@exercise
def best_move(attempt: Attempt) -> str:
    """Check `best_move(board)`: any square that keeps the best result."""
    return _check_moves(attempt, lambda board: solve(board).best)


@exercise
def quickest_move(attempt: Attempt) -> str:
    """Check `quickest_move(board)`: a best square, and one that wins soonest if it can win."""
    shown = _check_moves(attempt, lambda b: quickest(b) if result(b) == "win" else solve(b).best)
    return f"{shown} It always wins as soon as it can."


def _from_the_end(boards: tuple[Board, ...]) -> list[Board]:
    """In a search, the simplest board is the one with the least left to look at."""
    return sorted(boards, key=lambda board: len(legal_squares(board)))


def _look_into(attempt: Attempt, search: Strategy, board: Board, got: Any, is_value: bool) -> None:
    """Find the first wrong call. `got` is the value that its answer amounts to, or None."""
    right = value_of(board)
    # The side whose loss it is wrong about. Where that is both, it is the side to move.
    wrong = [
        m for m, sign in (("X", -1), ("O", 1)) if (right * sign > 0) != ((got or 0) * sign > 0)
    ]
    victim = wrong[0] if len(wrong) == 1 else board.turn
    if may_recurse(search):
        with inquiry(search, attempt.guard) as asking:
            (asking.into_value if is_value else asking.into_move)(board, victim)
        attempt.search = asking.finding


@contextmanager
def _looking_into_errors(attempt: Attempt, search: Strategy, is_value: bool) -> Iterator[None]:
    try:
        yield
    except StrategyError as error:
        if error.board is not None and not error.ran_out_of:
            _look_into(attempt, search, error.board, None, is_value)
        raise


def check_values(attempt: Attempt, answer_for: Callable[[Board], Any], search: Strategy) -> str:
    for board in attempt.each(_from_the_end(positions())):
        with _looking_into_errors(attempt, search, is_value=True):
            answer, right = answer_for(board), value_of(board)
        if not isinstance(answer, Real):
            raise attempt.wrong("wrong kind", board, str(right), "A value is 1, 0 or -1.")
        if answer != right:
            advice = "This game is over. Its value is 1 if X has won, -1 if O has, and 0 if drawn."
            if not board.is_over:
                values = {square: value_of(board.after(square)) for square in board.free}
                wish = "largest" if board.turn == "X" else "smallest"
                advice = (
                    f"Looking on to the end of the game, the moves have these values: {values}. "
                    f"{board.turn} takes the {wish}."
                )
            _look_into(attempt, search, board, answer, is_value=True)
            raise attempt.wrong("wrong value", board, str(right), advice)
    return f"It is right about all {len(positions()):,} positions."


def _check_moves(attempt: Attempt, right_squares: Callable[[Board], list[int]]) -> str:
    for board in attempt.each(_from_the_end(unfinished_positions())):
        with _looking_into_errors(attempt, attempt.function, is_value=False):
            squares = attempt.squares(board, needed=True)
        right = right_squares(board)
        for square in squares:
            if square not in right:
                gets, could = result(board, square), result(board)
                advice = (
                    f"For {board.turn}, {square} leads to a {gets} and {right[0]} to a {could}."
                )
                if gets == could:
                    advice = f"{square} does win in the end, but {right[0]} wins sooner."
                else:
                    got = value_of(board.after(square))
                    _look_into(attempt, attempt.function, board, got, is_value=False)
                raise attempt.wrong("wrong square", board, f"any of {right}", advice)
    return f"Its move is perfect in all {len(unfinished_positions()):,} unfinished positions."
