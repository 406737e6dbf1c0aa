"""The chances of strategies against one another."""

from collections import Counter
from collections.abc import Mapping
from contextlib import nullcontext, suppress
from fractions import Fraction
from typing import Any

from ..drawing.words import clip
from ..guard import chance
from ..guard.errors import StrategyError
from ..guard.state import State
from ..logic.board import Board
from ..logic.tree import Squares
from ..strategy.answers import require_function
from ..strategy.live import stale_note
from ..strategy.names import name_of
from .comparison import Chances, Comparison
from .interview import SAMPLE_SECONDS, Halt, Interview, ask_everywhere, at_most, examine, play_out
from .tally import tally

MOST_STRATEGIES = 20
MOST_GAMES = 2000
STEADY_GAMES = 200  # After so many with no answer changed, a memory is taken to be harmless.


def compare(*strategies: Any, time_limit: float | None = None) -> Comparison:
    """The chances of a win, a draw and a loss for every pairing of these strategies.

    Give them one by one, or as one dict from names to strategies.
    """
    names = []
    if len(strategies) == 1 and isinstance(strategies[0], Mapping):
        names = [clip(str(name), 100) for name in strategies[0]]
        strategies = tuple(strategies[0].values())
    if not 2 <= len(strategies) <= MOST_STRATEGIES:
        raise TypeError(
            f"Give from 2 to {MOST_STRATEGIES} strategies, one by one or in a dict: "
            '`compare(mine, strategies.classic)` or `compare({"Ada": hers, "Ben": his})`.'
        )
    for number, strategy in enumerate(strategies, 1):
        require_function(strategy, f"Strategy {names[number - 1] if names else number}")
    names = names or [name_of(strategy) for strategy in strategies]
    names = [f"{n} ({at})" if names.count(n) > 1 else n for at, n in enumerate(names, 1)]
    seconds = SAMPLE_SECONDS / len(strategies) ** 2
    left = State(strategies, "")
    with left.protected(), examine(strategies, time_limit) as exam, suppress(Halt):
        named = zip(strategies, names, strict=True)
        sides = [Interview(s, name, exam, State(s, name)) for s, name in named]
        rows = tuple(tuple(_pairing(x, o, seconds) for o in sides) for x in sides)
    for side in sides:
        if side.changes and side.second_thoughts:
            side.left.restore()
    for side in sides:
        for board, error in side.errors.items():
            raise StrategyError(f"{side.name} could not be compared.\n{error.message}", board)
    notes = filter(None, map(stale_note, strategies, names))
    return Comparison(tuple(names), rows, tuple(notes), strategies)


def _pairing(x: Interview, o: Interview, seconds: float) -> Chances:
    sides, picker = {"X": x, "O": o}, chance.generator(0)

    def choose(board: Board, game: Squares) -> int:
        side = sides[board.turn]
        squares = side.first.get(board)
        if not squares or side.varies or side.may_remember:
            with side.noticing() if not side.varies else nullcontext():
                squares = side.ask(board)
        if not squares:
            raise Halt  # An error ends a comparison, just as a timeout does.
        return picker.choice(squares)

    moves = ask_everywhere(Board(), sides)
    if x.errors or o.errors:
        raise Halt
    winners: Counter[str | None] = Counter()
    if x.varies or o.varies or x.may_remember or o.may_remember:
        for side in (x, o):
            side.left.restore()
        # Whole games in order are the sample, and show whether a memory changes any answer.
        for game in at_most(MOST_GAMES, seconds, x.exam.progress, f"{x.name} against {o.name}"):
            winners[play_out(Board(), choose)[1].winner] += 1
            if game >= STEADY_GAMES and not x.varies and not o.varies:
                break
    if not x.varies and not o.varies:
        _, chances = tally(Board(), moves)
        return Chances(chances["X"], chances[None], chances["O"])
    win, draw, loss = (Fraction(winners[mark], winners.total()) for mark in ("X", None, "O"))
    return Chances(win, draw, loss, winners.total())
