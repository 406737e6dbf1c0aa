"""The chances of strategies against one another."""

import random
from collections import Counter
from contextlib import suppress
from fractions import Fraction

from ..guard.errors import StrategyError
from ..logic.board import Board
from ..logic.tree import Squares
from ..strategy.answers import Strategy, require_function
from ..strategy.live import stale_note
from ..strategy.names import name_of
from .comparison import Chances, Comparison
from .interview import Halt, Interview, ask_everywhere, examine, sample_games
from .tally import tally

MOST_STRATEGIES = 20


def compare(*strategies: Strategy, time_limit: float | None = None) -> Comparison:
    """The chances of a win, a draw and a loss for every pairing of these strategies."""
    if not 2 <= len(strategies) <= MOST_STRATEGIES:
        raise TypeError(
            f"Give from 2 to {MOST_STRATEGIES} strategies, one by one: "
            "`compare(mine, strategies.classic)`."
        )
    for number, strategy in enumerate(strategies, 1):
        require_function(strategy, f"Strategy {number}")
    names = [name_of(strategy) for strategy in strategies]
    names = [f"{n} ({at})" if names.count(n) > 1 else n for at, n in enumerate(names, 1)]
    with examine(time_limit) as exam, suppress(Halt):
        sides = [Interview(s, n, exam) for s, n in zip(strategies, names, strict=True)]
        rows = tuple(tuple(_pairing(x, o) for o in sides) for x in sides)
    for side in sides:
        for board, error in side.errors.items():
            raise StrategyError(f"{side.name} could not be compared.\n{error.message}", board)
    notes = filter(None, map(stale_note, strategies, names))
    return Comparison(tuple(names), rows, tuple(notes), strategies)


def _pairing(x: Interview, o: Interview) -> Chances:
    sides, picker = {"X": x, "O": o}, random.Random(0)
    moves = ask_everywhere(Board(), sides)
    if x.errors or o.errors:
        raise Halt  # An error ends a comparison, just as a timeout does.
    if not x.varies and not o.varies:
        _, chances = tally(Board(), moves)
        return Chances(chances["X"], chances[None], chances["O"])

    def choose(board: Board, game: Squares) -> int:
        side = sides[board.turn]
        if side.varies:
            squares = side.ask(board)
        else:
            side.ask_once([board])
            squares = side.first[board]
        if not squares:
            raise Halt
        return picker.choice(squares)

    winners = Counter(end.winner for _, end in sample_games(Board(), choose))
    win, draw, loss = (Fraction(winners[mark], winners.total()) for mark in ("X", None, "O"))
    return Chances(win, draw, loss, winners.total())
