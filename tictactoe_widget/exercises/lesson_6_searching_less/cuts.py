"""Judge alpha-beta by its cuts: follow its own calls, in its own order, and work the bounds out."""

from collections.abc import Iterator
from math import inf
from typing import NamedTuple

from ... import causes
from ...logic.board import Board
from ...logic.tree import unfinished_positions
from ...strategy.answers import Strategy
from ...tracing.calls import Call
from ...tracing.trace import trace_of
from ..attempt import Attempt, Wrong
from ..lesson_5_looking_ahead.minimax import value_of


class _Missed(NamedTuple):
    """A move that was searched when it could have been cut."""

    board: Board
    square: int | None
    given: tuple[float, float]  # The alpha and beta that the call should have had.
    now: tuple[float, float]


def check_cuts(attempt: Attempt, search: Strategy) -> None:
    """`search` is the student's function, given the widest bounds."""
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
    advice += f"\n{_why(attempt, [each for _, each in missed[:: len(missed) // 20 + 1]])}"
    raise Wrong(causes.REPEATED_WORK, first.board, f"(it tried {first.square})", "(a cut)", advice)


def _missed_cuts(call: Call, alpha: float, beta: float) -> Iterator[_Missed]:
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
                yield _Missed(call.board, child.square, given, (alpha, beta))
                return
            continue
        yield from _missed_cuts(child, alpha, beta)
        value = value_of(child.board)
        alpha, beta = (max(alpha, value), beta) if call.turn == "X" else (alpha, min(beta, value))


def _misses_at_the_top(attempt: Attempt, board: Board, alpha: int, beta: int) -> bool:
    root = trace_of(lambda start: attempt.function(start, alpha, beta), board, attempt.guard).root
    return any(each.board == board for each in _missed_cuts(root, alpha, beta))


def _why(attempt: Attempt, missed: list[_Missed]) -> str:
    """Give it the right bounds on those boards, and see whether it cuts there then."""
    for each in missed:
        alpha, beta = (int(max(-1, min(1, bound))) for bound in each.given)
        if alpha < beta and _misses_at_the_top(attempt, each.board, alpha, beta):
            return f"Given `{each.board!r}`, {alpha} and {beta}, it misses a cut too."
    return "Called on such a board with the right bounds, it does cut. So it was passed others."
