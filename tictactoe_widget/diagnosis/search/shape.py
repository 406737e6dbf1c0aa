"""What the shape of a tree shows by itself, whatever the scores in it mean.

A call on `X.. ... ...` that goes on to these boards shows:

    XO. ... ...  and then  XOO ... ...    a trial move that was not taken back
    XX. ... ...                           the wrong side moving
    only boards up to two moves on        a depth limit, or horizon, of 2
"""

from collections.abc import Iterator
from itertools import pairwise

from ...logic.board import Board
from ...tracing.calls import Call
from ...tracing.trace import Trace
from .fault import Fault

CallPath = tuple[Call, ...]


def paths_in(root: Call) -> Iterator[CallPath]:
    """The way down to each call, without going on past the end of a game."""
    waiting: list[CallPath] = [(root,)]
    while waiting:
        yield (path := waiting.pop())
        if not path[-1].is_over:
            waiting += [(*path, call) for call in path[-1].calls[::-1]]


def is_search(trace: Trace) -> bool:
    return any(call.search_call().is_recursive for call in trace.root.walk())


def horizon_of(paths: list[CallPath], sample: list[Call]) -> int | None:
    """How many moves ahead the search looks, if it always stops there."""
    # A loop that always skips some squares also stops early, once only those are left. That is no
    # depth limit, so such calls are left out.
    inner = [call for call in sample if call.calls]
    whole = {call.search_call().location for call in inner if not call.skipped}
    short = {call.search_call().location for call in inner} - whole
    tried = {move.square for call in inner for move in call.calls}
    stops = [
        path
        for path in paths
        if not (call := path[-1]).calls and not call.is_over and not _can_win(call)
        if call.search_call().location not in short and (not tried or tried & set(call.free))
    ]
    deepest = max(map(len, paths), default=0)
    is_even = stops and all(len(path) == deepest for path in stops)
    return deepest - 1 if is_even and not stops_a_move_early(sample) else None


def stops_a_move_early(calls: list[Call]) -> bool:
    """Whether it makes no call on a won board, and stops only where one move ends the game."""
    leaves = [call for call in calls if not call.calls and not call.is_over]
    is_decided = all(_can_win(call) or len(call.free) == 1 for call in leaves)
    return bool(leaves) and is_decided and not any(call.winners for call in calls)


def terminals_in(calls: list[Call], sample: list[Call]) -> list[Call]:
    """The calls that gave a score to the end of a game."""
    leaves = [call for call in calls if not call.calls]
    if not stops_a_move_early(sample):
        return [call for call in leaves if call.is_over]
    inner = {call.search_call().location for call in sample if call.calls}
    return [
        c for c in leaves if c.is_over or c.lookaheads_only or c.search_call().location not in inner
    ]


def winner_at(call: Call) -> str:
    """Who has won at one of those ends, or wins with this move. "" is a draw."""
    return call.winners or (call.turn if _can_win(call) else "")


def _can_win(call: Call) -> bool:
    return isinstance(call.board, Board) and bool(call.board.winning_squares(call.turn))


def broken_rule(trace: Trace) -> Fault | None:
    """A crash past the end of a game, or a call on a board that no legal move leads to."""
    paths = list(paths_in(trace.root))
    if trace.error and "IllegalMove: The game is over" in trace.error.message:
        for path in paths:
            call = path[-1]
            if call.winners and not call.has_returned and call.search_call().is_recursive:
                return Fault("played on", path)
    for path in sorted(paths, key=len, reverse=True):
        for earlier, later in pairwise(_searched(path[-1])):
            is_extra = later.square is None and later.position.follows
            if earlier.square is not None and is_extra and later.marks[earlier.square]:
                return left_changed(trace) or Fault("stray marks", path, earlier.square, later)
    for path in paths:
        call, moves = path[-1], _searched(path[-1])
        if any(each.square is None for each in path[1:]):
            continue  # After a stray mark, there is no telling whose turn it is.
        if moves and all(move.square is not None and move.turn == call.turn for move in moves):
            return Fault("wrong turn", path, moves[0].square)
    return None


def _searched(call: Call) -> list[Call]:
    return [move for move in call.calls if move.search_call().is_recursive and not call.is_over]


def left_changed(trace: Trace) -> Fault | None:
    """The deepest call that left its own trial move on a board which its caller went on using."""
    for path in sorted(paths_in(trace.root), key=len, reverse=True):
        # A helper such as `make_move` is meant to leave a mark.
        left = {square for each in path[-1].chain() if each.calls for square in each.left_changed}
        tried = [move.square for move in path[-1].calls if move.square in left]
        if tried and (len(path) > 1 or not left <= set(trace.squares)):
            return Fault("stray marks", path, tried[0])
    return None
