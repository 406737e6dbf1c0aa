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
from .budget import SAMPLE_SECONDS, at_most
from .comparison import Chances, Comparison
from .context import checking
from .player import CheckStopped, Player
from .tally import tally
from .walks import ask_everywhere, moves_in, play_out

MOST_STRATEGIES = 20
MOST_GAMES = 2000
STEADY_GAMES = 200  # After so many with no answer changed, its state is taken to be harmless.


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
    initial_state = State(strategies, "")
    with (
        initial_state.protected(),
        checking(strategies, time_limit) as context,
        suppress(CheckStopped),
    ):
        named = zip(strategies, names, strict=True)
        sides = [Player(s, name, context, State(s, name)) for s, name in named]
        rows = tuple(tuple(_pairing(x, o, seconds) for o in sides) for x in sides)
    for side in sides:
        if side.changed_variables and side.changed_answers:
            side.initial_state.restore()
    for side in sides:
        for board, error in side.errors.items():
            raise StrategyError(f"{side.name} could not be compared.\n{error.message}", board)
    notes = filter(None, map(stale_note, strategies, names))
    return Comparison(tuple(names), rows, tuple(notes), strategies)


def _pairing(x: Player, o: Player, seconds: float) -> Chances:
    sides, picker = {"X": x, "O": o}, chance.generator(0)

    def choose(board: Board, game: Squares) -> int:
        side = sides[board.turn]
        squares = side.first_answers.get(board)
        if not squares or side.varies or side.may_have_state:
            with side.watching() if not side.varies else nullcontext():
                squares = side.ask(board)
        if not squares:
            raise CheckStopped  # An error ends a comparison, just as a timeout does.
        return picker.choice(squares)

    if ask_everywhere(Board(), sides, give_up=lambda side: side.uses_chance):
        x.ask_again()
        o.ask_again()
    if x.errors or o.errors:
        raise CheckStopped
    winners: Counter[str | None] = Counter()
    if x.varies or o.varies or x.may_have_state or o.may_have_state:
        for side in (x, o):
            side.initial_state.restore()
        # Whole games in order are the sample, and show whether state changes any answer.
        for game in at_most(MOST_GAMES, seconds, x.context.progress, f"{x.name} against {o.name}"):
            winners[play_out(Board(), choose)[1].winner] += 1
            if game >= STEADY_GAMES and not x.varies and not o.varies:
                break
    if not x.varies and not o.varies:
        _, chances = tally(Board(), moves_in({"X": x.first_answers, "O": o.first_answers}))
        return Chances(chances["X"], chances[None], chances["O"])
    win, draw, loss = (Fraction(winners[mark], winners.total()) for mark in ("X", None, "O"))
    return Chances(win, draw, loss, winners.total())
