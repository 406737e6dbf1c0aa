"""Lesson 5: minimax, and ways to make it quick."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from numbers import Real
from typing import Any

from ..checker.search.inquiry import inquiry
from ..drawing.words import count
from ..guard.errors import StrategyError
from ..guard.functions import may_recurse
from ..guard.reach import Composite
from ..guard.watch import calls_made
from ..logic.board import Board
from ..logic.reading import whole_number
from ..logic.solver import legal_squares, quickest, result, solve
from ..logic.tree import positions, unfinished_positions
from ..strategy.answers import Strategy
from .attempt import Attempt, Wrong
from .marking import exercise
from .stand_ins import value_of


@exercise
def value(attempt: Attempt) -> str:
    """Check `value(board)`: 1 if X can force a win, -1 if O can, and 0 for a draw."""
    return _check_values(attempt, lambda board: attempt(board, board), attempt.function)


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
    forgetful = _WithNewMemory(attempt.function)
    _check_values(attempt, lambda board: attempt(board, board, {}), forgetful)
    memory: dict[Any, Any] = {}
    tried = _moves_tried(attempt, Board(), memory)
    needed = sum(len(legal_squares(board)) for board in positions())
    if not memory:
        advice = "The values are right, but `memory` was still empty afterwards. Store each in it."
        raise Wrong("nothing remembered", Board(), "(0 values kept)", "(thousands)", advice)
    if tried > 2 * needed:  # There is room for code that builds each next board twice.
        why = _why_again(attempt, memory)
        advice = f"The values are right, but positions are being worked out again. {why}"
        raise Wrong("repeated work", Board(), f"{tried:,} moves tried", f"about {needed:,}", advice)
    return "Every value is right, and no position is worked out again and again."


@exercise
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
            raise attempt.wrong("wrong square", board, f"{board.free} in some order", advice)
        orders[board] = items
    before, after = _visits(lambda board: board.free), _visits(orders.__getitem__)
    if after > before // 2:
        advice = "The order is legal, but not yet good enough. Which squares are often best?"
        answers = f"{after:,} positions visited", f"{before // 2:,} or fewer"
        raise Wrong("repeated work", Board(), *answers, advice)
    return f"Alpha-beta visits {after:,} positions in your order, instead of {before:,}."


def _from_the_end(boards: tuple[Board, ...]) -> list[Board]:
    """In a search, the simplest board is the one with the least left to look at."""
    return sorted(boards, key=lambda board: len(legal_squares(board)))


@dataclass
class _WithNewMemory(Composite):
    """`remembered_value` as a function of the board alone."""

    function: Callable[..., Any]

    def __call__(self, board: Board) -> Any:
        return self.function(board, {})

    def contents(self) -> list[tuple[str, object]]:
        return [("", self.function)]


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


def _check_values(attempt: Attempt, answer_for: Callable[[Board], Any], search: Strategy) -> str:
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


def _moves_tried(attempt: Attempt, board: Board, memory: dict[Any, Any]) -> int:
    calls = attempt.guard.run(board, calls_made, attempt.function, board, memory)
    return calls[Board.after.__code__]


def _why_again(attempt: Attempt, memory: dict[Any, Any]) -> str:
    """Ask about boards whose values are in its memory already, and see which it works out."""
    late = [board for board in unfinished_positions() if len(board.free) == 4 and board in memory]
    if not late:
        return f"`memory` got only {count(len(memory), 'value')}. Pass it on in every call."
    again = {value_of(board) for board in late if _moves_tried(attempt, board, dict(memory))}
    if again == {0}:
        return (
            "It uses a remembered 1 or -1, but not a remembered 0, which counts as false in an "
            "`if`. Test `board in memory`."
        )
    return "It does so even when the board is in `memory`. Look there first." if again else ""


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
