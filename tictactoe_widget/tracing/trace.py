"""Run a strategy or a value function under the guard, and keep the calls that it makes.

>>> def games(board):
...     return 1 if board.is_over else sum([games(board.after(square)) for square in board.free])
>>> with Guard(games, None) as guard:
...     trace = trace_of(games, Board("XOX OOX .X."), guard)
>>> trace.root.value, trace.count, [call.square for call in trace.root.calls]
(2, 5, [6, 8])
"""

from contextlib import suppress
from dataclasses import dataclass
from math import inf
from typing import Any

from ..guard.errors import StrategyError
from ..guard.guard import Guard
from ..logic.board import Board
from ..strategy.adapt import Adapted
from ..strategy.answers import Strategy, read_answer
from .calls import Call
from .reader import BoardReader
from .recorder import MemoMode, Recorder

SECONDS_A_CALL = 50e-6  # More than tracing adds.


@dataclass(frozen=True, eq=False)
class Trace:
    """One run of a function on one board."""

    board: Board
    root: Call
    count: int  # Of calls, whether or not they were kept.
    work: int  # The same with the calls of helpers.
    squares: tuple[int, ...]  # What it chose, if what it returned can be read as a move.
    error: StrategyError | None
    printed: str
    memos: list[dict[Any, Any]]  # The dicts that it reads and writes.
    has_caches: bool
    is_adapted: bool
    has_other_marks: bool  # It wrote marks that `adapt` was not told of.


def reader_for(function: Strategy, board: Board) -> BoardReader:
    if isinstance(function, Adapted):
        own = function.board_format
        return BoardReader(function.marks_on(board), own.blanks, own.keys)
    return BoardReader()


def trace_of(
    function: Strategy, board: Board, guard: Guard, memo_mode: MemoMode = "kept", most: float = inf
) -> Trace:
    """Call the function on the board. The guard must be open.

    With `most`, its calls are limited by count, and the time that tracing adds is allowed for.
    """
    adapted = function if isinstance(function, Adapted) else None
    reader = reader_for(function, board)
    recorder, error, squares = Recorder(board, reader, memo_mode, most), None, tuple[int, ...]()
    root = recorder.root
    try:
        with guard.allowing(lambda: SECONDS_A_CALL * recorder.work if most < inf else 0):
            result = guard.run(board, recorder.record, adapted.ask if adapted else function, board)
        root.value, root.has_returned = result[0] if adapted else result, True
    except StrategyError as caught:
        error = caught
    printed, count = guard.capture.printed, recorder.finish()
    if not error:
        with suppress(StrategyError):  # A value function returns no move, and need not.
            answer = guard.run(board, adapted.squares_in, board, *result) if adapted else result
            squares = guard.run(board, read_answer, answer, board, "").squares
    memos = list(recorder.memos.values())
    seen = memos, recorder.has_caches, bool(adapted), reader.has_guessed
    return Trace(board, root, count, recorder.work, squares, error, printed, *seen)
