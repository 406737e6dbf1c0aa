"""Lesson 6: the answers of minimax for less work, by a memo, by cuts, and by an order of moves."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from inspect import unwrap
from itertools import islice
from math import inf
from types import FrameType
from typing import Any, NamedTuple

from .. import causes
from ..guard.hooks import call_with_hook
from ..guard.reach import Composite
from ..logic.board import Board
from ..logic.solver import legal_squares
from ..logic.tree import unfinished_positions
from ..reading.numbers import whole_number
from ..strategy.answers import Strategy
from ..tracing.calls import Call
from ..tracing.trace import trace_of
from .attempt import Attempt, Wrong
from .harness import exercise
from .search_checks import check_values, value_of

FEWEST_MOVES = 100  # Even the best order of moves needs thousands, from the empty board.

_TimesTried = Counter[tuple[Board, Any]]  # How often each square was tried on each board.

_START = Board("X.. ... ...")  # From the empty board, a search with no memo takes seconds.


@dataclass
class _OnTheBoardAlone(Composite):
    """A search as a function of the board alone. `others` makes its other arguments afresh."""

    function: Callable[..., Any]
    others: Callable[[], list[object]]

    def __call__(self, board: Board) -> Any:
        return self.function(board, *self.others())

    def contents(self) -> list[tuple[str, object]]:
        return [("", self.function)]


@exercise(right_answer=lambda board, memory: value_of(board), more_arguments=({},))
def remembered_value(attempt: Attempt) -> str:
    """Check `remembered_value(board, memory)`: minimax that works each position out once."""
    with_empty_memo = _OnTheBoardAlone(attempt.function, lambda: [{}])
    check_values(attempt, lambda board: attempt(board, board, {}), with_empty_memo)
    _check_work_saved(attempt)
    return "Every value is right, and no position is worked out again and again."


def _moves_tried(attempt: Attempt, board: Board, *others: object) -> _TimesTried:
    moves: _TimesTried = Counter()
    after = Board.after.__code__

    def note(frame: FrameType, event: str, argument: object) -> None:
        if frame.f_code is after:
            variables = frame.f_locals
            moves[variables["self"], str(variables["square"])] += 1

    attempt.guard.run(board, call_with_hook, "trace", note, attempt.function, board, *others)
    attempt.printed = attempt.capture.printed
    return moves


def _check_work_saved(attempt: Attempt) -> None:
    """A memo is judged by the work that it saves."""
    memo: dict[Any, Any] = {}
    moves = _moves_tried(attempt, _START, memo)
    if not memo:
        advice = (
            f"The values are right, but `memory` was still empty afterwards. {_why_empty(attempt)}"
        )
        raise Wrong(causes.NOTHING_REMEMBERED, _START, "(0 values kept)", "(thousands)", advice)
    # Code may build each next board a few times. The first, met only once, shows how many.
    usual = max([2, *(times for (board, _), times in moves.items() if board == _START)])
    if again := [move for move, times in moves.items() if times > usual]:
        board, square = min(again, key=lambda move: (len(move[0].free), -moves[move]))
        why = _why_repeated(attempt)
        advice = f"The values are right, but this board is being worked out again. {why}"
        yours = f"{square} tried {moves[board, square]:,} times"
        raise Wrong(causes.REPEATED_WORK, board, yours, f"{square} tried once", advice)


def _why_empty(attempt: Attempt) -> str:
    board, memo = Board("XOX .O. .X."), dict[Any, Any]()
    attempt(board, board, memo)
    site = attempt.return_site
    if site and site.location.code.co_argcount == 2 and site.parameter(1) is not memo:
        return (
            "By the end of a call, that name stands for another dictionary than the one that was "
            "passed in. Do not assign to `memory` itself."
        )
    return "Store each value in the dictionary that is passed in."


def _why_repeated(attempt: Attempt) -> str:
    """Ask twice about some late boards, with one memory. See what is stored, and what is redone."""
    boards = [board for board in unfinished_positions() if len(board.free) in (4, 5)][::41]
    again, unstored, has_only_the_top, has_boards = [], [], True, False
    for board in boards:
        memo: dict[Any, Any] = {}
        worked_out = {before for before, _ in _moves_tried(attempt, board, memo)} - {board}
        has_only_the_top &= 0 < len(memo) <= 1 + len(board.free)
        if keys := {key.canonical for key in memo if isinstance(key, Board)}:
            has_boards = True
            unstored += [each for each in worked_out if each.canonical not in keys]
        if any(before != board for before, _ in _moves_tried(attempt, board, memo)):
            again.append(board)
    if has_only_the_top and not again:
        return (
            "It stores and uses its own answer, but those of the calls that it makes are not in "
            "`memory` afterwards. Each call must be given that same `memory`."
        )
    if unstored:
        return (
            f"It worked out unfinished boards{_whose_turn(unstored)} that are not in `memory` "
            "afterwards. Store each value that is worked out, before it is returned."
        )
    if {value_of(board) for board in again} == {0}:
        return (
            "It uses a remembered 1 or -1, but not a remembered 0. In an `if`, 0 counts as false, "
            "so test whether the key is `in memory`."
        )
    if again and has_boards:
        return "It does so even when the board is in `memory`. Look there first."
    return (
        "Asked twice about one board, with the same `memory`, it searches twice." if again else ""
    )


def _whose_turn(boards: list[Board]) -> str:
    turns = {board.turn for board in boards}
    return f", all on {turns.pop()}'s turn," if len(turns) == 1 else ""


@exercise(right_answer=lambda board, alpha=-1, beta=1: value_of(board), more_arguments=(-1, 1))
def alpha_beta(attempt: Attempt) -> str:
    """Check `alpha_beta(board, alpha, beta)`: the values of minimax, from far fewer moves."""
    search = _OnTheBoardAlone(attempt.function, lambda: [-1, 1])
    check_values(attempt, lambda board: attempt(board, board, -1, 1), search)
    _check_defaults(attempt)
    _check_cuts(attempt, search)
    tried = _moves_tried(attempt, Board(), -1, 1).total()
    needed = _visits(lambda board: board.free) - 1
    every, answers = _moves_below(Board()), (f"{tried:,} moves tried", f"about {needed:,}")
    if tried < FEWEST_MOVES:
        advice = (
            "The values are right, but so few moves cannot be a search from this board. "
            "Work the value out here, with no memory and no `solve`, to see what the cuts save."
        )
        raise Wrong(causes.NO_SEARCH, Board(), *answers, advice)
    if tried > 2 * needed:  # There is room for code that builds each board again, to sort them.
        advice = (
            "The values are right, and so are the cuts, but it tries far more moves than it needs. "
            "Search each move once, and keep the result in a variable."
        )
        raise Wrong(causes.REPEATED_WORK, Board(), *answers, advice)
    return f"Every value is right, and it tries {tried:,} moves where minimax tries {every:,}."


def _check_defaults(attempt: Attempt) -> None:
    """The lesson goes on to call it with the board alone."""
    if len(getattr(unwrap(attempt.function), "__defaults__", None) or ()) < 2:
        return
    for board in (each for each in unfinished_positions()[::-7] if len(each.free) < 5):
        if attempt(board, board) != value_of(board):
            advice = (
                "It is right when it is given -1 and 1, but not when it is given the board alone. "
                "In the `def` line, the default values must be `alpha=-1, beta=1`."
            )
            raise attempt.wrong(causes.WRONG_VALUE, board, str(value_of(board)), advice)


class _MissedCut(NamedTuple):
    """A move that was searched when it could have been cut."""

    board: Board
    square: int | None
    given: tuple[float, float]  # The alpha and beta that the call should have had.
    now: tuple[float, float]


def _check_cuts(attempt: Attempt, search: Strategy) -> None:
    """Follow its own calls, in its own order, and work the bounds out.

    `search` is the student's function, given the widest bounds.
    """
    boards = [b for b in unfinished_positions() if len(b.free) in (5, 6, 7) and b == b.canonical]
    missed = []
    for start in sorted(boards, key=lambda board: len(board.free))[::3]:
        root = trace_of(search, start, attempt.guard).root
        missed += [(start, each) for each in _missed_cuts(root, -inf, inf)]
        if len(missed) > 200:
            break
    if not missed:
        return
    start, first = min(missed, key=lambda each: len(each[1].board.free))
    side, (alpha, beta) = first.board.turn, (f"{max(-1, min(1, each)):g}" for each in first.now)
    advice = (
        f"The values are right, but it misses a cut. Searching from `{start!r}`, it came to this "
        f"board. Before it tried {first.square}, X was sure of {alpha} and O of {beta}, so the "
        "remaining moves could not matter."
    )
    if all(each.board.turn == side for _, each in missed):
        advice += f" Every cut that it missed was on {side}'s turn."
    advice += f"\n{_why_no_cut(attempt, [each for _, each in missed[:: len(missed) // 20 + 1]])}"
    raise Wrong(causes.REPEATED_WORK, first.board, f"(it tried {first.square})", "(a cut)", advice)


def _missed_cuts(call: Call, alpha: float, beta: float) -> Iterator[_MissedCut]:
    """A child's true value moves a bound just as the value from a right alpha-beta would."""
    given, tried = (alpha, beta), set()
    for child in call.calls:
        if not (isinstance(call.board, Board) and isinstance(child.board, Board)):
            return
        if child.square in tried:
            continue
        tried.add(child.square)
        if alpha >= beta:
            if child.calls:  # Or else the child itself made the cut, as it began.
                yield _MissedCut(call.board, child.square, given, (alpha, beta))
                return
            continue
        yield from _missed_cuts(child, alpha, beta)
        value = value_of(child.board)
        alpha, beta = (max(alpha, value), beta) if call.turn == "X" else (alpha, min(beta, value))


def _why_no_cut(attempt: Attempt, missed: list[_MissedCut]) -> str:
    """Give it the right bounds on those boards, and see whether it cuts there then."""
    for each in missed:
        alpha, beta = (int(max(-1, min(1, bound))) for bound in each.given)
        if alpha < beta and _misses_at_the_top(attempt, each.board, alpha, beta):
            return f"Given `{each.board!r}`, {alpha} and {beta}, it misses a cut too."
    return "Called on such a board with the right bounds, it does cut. So it was passed others."


def _misses_at_the_top(attempt: Attempt, board: Board, alpha: int, beta: int) -> bool:
    root = trace_of(lambda start: attempt.function(start, alpha, beta), board, attempt.guard).root
    return any(each.board == board for each in _missed_cuts(root, alpha, beta))


@cache
def _moves_below(board: Board) -> int:
    return sum(1 + _moves_below(board.after(square)) for square in legal_squares(board))


@exercise(is_open_ended=True)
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
        if after > before and _visits(lambda board: orders[board][::-1]) < before:
            advice = (
                f"That is more than the {before:,} of `board.free`'s own order, and your order "
                "backwards does better than either. The best squares must come first."
            )
        answers = f"{after:,} positions visited", f"{before // 2:,} or fewer"
        raise Wrong(causes.REPEATED_WORK, Board(), *answers, advice)
    return f"Alpha-beta visits {after:,} positions in your order, instead of {before:,}."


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
