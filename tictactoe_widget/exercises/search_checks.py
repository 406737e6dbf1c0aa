"""Test a search's values and moves against the solver. Lessons 5, 6 and 7 share this."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from numbers import Real
from typing import Any

from .. import causes
from ..diagnosis.search.debugger import debugging
from ..guard.errors import StrategyError
from ..logic.board import Board
from ..logic.solver import legal_squares, result
from ..logic.tree import positions, unfinished_positions
from ..strategy.answers import Strategy
from ..tracing.functions import may_recurse
from .attempt import Attempt


def value_of(board: Board) -> int:
    """1 if X can force a win, -1 if O can, and 0 for a draw."""
    mine = {"win": 1, "draw": 0, "loss": -1}[result(board)]
    return mine if board.turn == "X" else -mine


@cache
def from_the_end(every: Callable[[], tuple[Board, ...]]) -> list[Board]:
    """In a search, the simplest board is the one with the least left to look at."""
    return sorted(every(), key=lambda board: len(legal_squares(board)))


def check_values(attempt: Attempt, answer_for: Callable[[Board], Any], search: Strategy) -> str:
    for board in attempt.each(from_the_end(positions)):
        with _debugging_errors(attempt, search, is_value=True):
            answer, right = answer_for(board), value_of(board)
        if not isinstance(answer, Real):
            raise attempt.wrong(causes.WRONG_KIND, board, str(right), "A value is 1, 0 or -1.")
        if answer != right:
            advice = "This game is over. Its value is 1 if X has won, -1 if O has, and 0 if drawn."
            if not board.is_over:
                values = {square: value_of(board.after(square)) for square in board.free}
                wish = "largest" if board.turn == "X" else "smallest"
                advice = (
                    f"Looking on to the end of the game, the moves have these values: {values}. "
                    f"{board.turn} takes the {wish}."
                )
                if attempt.explains and not may_recurse(search):
                    advice += " To look that far, a function calls itself. This one never does."
            _debug(attempt, search, board, answer, is_value=True)
            raise attempt.wrong(causes.WRONG_VALUE, board, str(right), advice)
    return f"It is right about all {len(positions()):,} positions."


def check_moves(attempt: Attempt, right_squares: Callable[[Board], list[int]]) -> str:
    for board in attempt.each(from_the_end(unfinished_positions)):
        with _debugging_errors(attempt, attempt.function, is_value=False):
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
                    _debug(attempt, attempt.function, board, None, is_value=False)
                raise attempt.wrong(causes.WRONG_SQUARE, board, f"any of {right}", advice)
    return f"Its move is perfect in all {len(unfinished_positions()):,} unfinished positions."


@contextmanager
def _debugging_errors(attempt: Attempt, search: Strategy, is_value: bool) -> Iterator[None]:
    try:
        yield
    except StrategyError as error:
        if error.board is not None and not error.ran_out_of:
            if error.board.is_over and not error.board.winner:
                error.message += "\nThis game is over, though nobody has won: it is a draw."
            _debug(attempt, search, error.board, None, is_value)
        raise


def _debug(attempt: Attempt, search: Strategy, board: Board, got: Any, is_value: bool) -> None:
    """Find the first wrong call. `got` is the value that it gave, if any."""
    right = value_of(board)
    # The side whose loss it is wrong about. Where that is both, it is the side to move.
    wrong = [
        m for m, sign in (("X", -1), ("O", 1)) if (right * sign > 0) != ((got or 0) * sign > 0)
    ]
    perspective = wrong[0] if len(wrong) == 1 else board.turn
    if attempt.explains and may_recurse(search):
        with debugging(search, attempt.context) as debugger:
            if is_value:
                debugger.debug_value(board, perspective)
            else:
                debugger.debug_move(board)
        attempt.search = debugger.finding
