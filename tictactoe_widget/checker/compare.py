"""The chances of strategies against one another."""

import random
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction

from .. import drawing
from ..drawing import Shown
from ..logic.board import Board
from ..running.answers import Strategy, require_function
from ..running.errors import StrategyError
from ..running.live import stale_note
from ..running.names import name_of
from .player import Halt, Player, examination
from .progress import progress_line
from .report_view import percent
from .survey import sample_games
from .tally import Squares, Tally

MOST_STRATEGIES = 20


@dataclass(frozen=True)
class Chances:
    """How one pairing goes for X. `games` is the size of the sample, or None if it is exact."""

    win: Fraction
    draw: Fraction
    loss: Fraction
    games: int | None = None

    def __str__(self) -> str:
        shares = " / ".join(map(percent, (self.win, self.draw, self.loss)))
        return shares if self.games is None else f"about {shares} ({self.games:,} games)"


class Comparison(Shown):
    """A table of pairings. `table[a, b]` is the `Chances` of `a` as X against `b` as O."""

    def __init__(self, players: list[Player], chances: list[list[Chances]]) -> None:
        self._strategies = [player.strategy for player in players]
        self._chances = chances
        names = [player.name for player in players]
        self._rows = [["X wins / draw / O wins", *(f"{name} as O" for name in names)]]
        self._rows += [[f"{n} as X", *map(str, row)] for n, row in zip(names, chances, strict=True)]
        self._notes = list(filter(None, (stale_note(p.strategy, p.name) for p in players)))

    def __getitem__(self, pair: tuple[Strategy, Strategy]) -> Chances:
        known = self._strategies
        if not isinstance(pair, tuple) or len(pair) != 2 or any(s not in known for s in pair):
            raise KeyError("Write table[a, b], where a and b are strategies that were compared.")
        return self._chances[known.index(pair[0])][known.index(pair[1])]

    def __str__(self) -> str:
        return "\n".join([drawing.table_text(self._rows), *self._notes])

    def _repr_html_(self) -> str:
        notes = (drawing.banner("plain", note) for note in self._notes)
        return drawing.join(drawing.table(self._rows), *notes)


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
    with progress_line() as progress, examination(time_limit) as guard:
        players = [Player(s, n, guard, progress) for s, n in zip(strategies, names, strict=True)]
        try:
            chances = [[_pairing(x, o) for o in players] for x in players]
        except Halt:
            chances = []
    for player in players:
        for board, error in player.errors.items():
            raise StrategyError(f"{player.name} could not be compared.\n{error.message}", board)
    return Comparison(players, chances)


def _pairing(x: Player, o: Player) -> Chances:
    players, picker = {"X": x, "O": o}, random.Random(0)

    def offered(board: Board) -> Squares:
        player = players[board.turn]
        if player.varies:
            squares = player.ask(board)
        elif board in player.offers:
            squares = player.ask_once(board)
        else:
            with player.noticing_chance():
                squares = player.ask_once(board)
        if not squares:
            raise Halt  # An error ends a comparison, just as a timeout does.
        return squares

    win, draw, loss = Tally("X", offered).chances(Board())
    x.ask_again()
    o.ask_again()
    if not x.varies and not o.varies:
        return Chances(win, draw, loss)
    games = sample_games(Board(), lambda board, _: picker.choice(offered(board)))
    winners = Counter(end.winner for _, end in games)
    win, draw, loss = (Fraction(winners[mark], winners.total()) for mark in ("X", None, "O"))
    return Chances(win, draw, loss, winners.total())
