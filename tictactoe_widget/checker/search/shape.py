"""What the shape of a tree shows by itself, whatever the scores in it mean."""

from collections.abc import Iterator
from itertools import pairwise

from ...guard.calls import Call
from ...logic.board import Board
from ...strategy.tracing import Trace
from .verdict import Verdict

Path = tuple[Call, ...]


def paths_in(root: Call) -> Iterator[Path]:
    """The way down to each call, without going on past the end of a game."""
    waiting: list[Path] = [(root,)]
    while waiting:
        yield (path := waiting.pop())
        if not path[-1].is_over:
            waiting += [(*path, call) for call in path[-1].calls[::-1]]


def is_search(trace: Trace) -> bool:
    return any(call.worker().is_recursive for call in trace.root.walk())


def horizon_of(paths: list[Path]) -> int | None:
    """How many moves ahead the search looks, if it always stops there."""
    stops = [path for path in paths if not path[-1].calls and not path[-1].is_over]
    # A loop that leaves some squares out has nothing to try where only those are free.
    tried = {path[-1].square for path in paths if len(path) > 2}
    stops = [path for path in stops if not tried or tried & set(path[-1].free)]
    deepest = max((len(path) for path in paths), default=0)
    # A search may also stop where its side can win at once.
    real = [path for path in stops if not _can_win(path[-1])]
    return deepest - 1 if real and all(len(path) == deepest for path in real) else None


def _can_win(call: Call) -> bool:
    return isinstance(call.board, Board) and bool(call.board.winning_squares(call.turn))


def broken_rule(trace: Trace) -> Verdict | None:
    """A crash past the end of a game, or a call on a board that no legal move leads to."""
    paths = list(paths_in(trace.root))
    if trace.error and "IllegalMove: The game is over" in trace.error.message:
        for path in paths:
            if path[-1].winners and not path[-1].has_returned and path[-1].worker().is_recursive:
                return Verdict("played on", path)
    for path in sorted(paths, key=len, reverse=True):
        for earlier, later in pairwise(_searched(path[-1])):
            is_extra = later.square is None and later.position.follows
            if earlier.square is not None and is_extra and later.marks[earlier.square]:
                return left_changed(trace) or Verdict("stray marks", path, earlier.square, later)
    for path in paths:
        call, moves = path[-1], _searched(path[-1])
        if moves and all(move.square is not None and move.turn == call.turn for move in moves):
            return Verdict("wrong turn", path, moves[0].square)
    return None


def _searched(call: Call) -> list[Call]:
    return [move for move in call.calls if move.worker().is_recursive and not call.is_over]


def left_changed(trace: Trace) -> Verdict | None:
    """The deepest call that left its own trial move on a board which its caller went on using."""
    for path in sorted(paths_in(trace.root), key=len, reverse=True):
        left = {square for each in path[-1].with_helpers() for square in each.left}
        tried = [move.square for move in path[-1].calls if move.square in left]
        if tried and (len(path) > 1 or not left <= set(trace.squares)):
            return Verdict("stray marks", path, tried[0])
    return None
