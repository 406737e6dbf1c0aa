"""The chances of strategies against one another."""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import Any

from ..drawing import parts
from ..drawing.parts import Displayable, Part, stack
from ..drawing.words import clip, percent
from ..guard import chance
from ..guard.errors import StrategyError
from ..guard.reach import Composite
from ..guard.snapshot import Snapshot
from ..logic.board import Board
from ..logic.tree import Squares
from ..strategy.answers import Strategy, require_function
from ..strategy.live import stale_note
from ..strategy.names import name_of
from .context import CheckContext, checking
from .player import CheckStopped, Player
from .proof import prove, unsettled_text
from .state.stale_play import left_over_remarks
from .walks import ask_everywhere, moves_in, play_out, tally

MOST_STRATEGIES = 20
MOST_GAMES = 2000
STEADY_GAMES = 200  # Between two exact strategies that have state, which they may share.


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


@dataclass(frozen=True, repr=False)
class Comparison(Displayable):
    """A table of pairings. `table[a, b]` is the `Chances` of `a` as X against `b` as O."""

    names: tuple[str, ...]
    rows: tuple[tuple[Chances, ...], ...]
    remarks: tuple[str, ...]
    strategies: tuple[Strategy, ...] = field(compare=False)

    def __getitem__(self, pair: tuple[Strategy | str, Strategy | str]) -> Chances:
        places = list(map(self._place, pair)) if isinstance(pair, tuple) else []
        if len(places) != 2 or -1 in places:
            raise KeyError("Write table[a, b], where a and b were compared, or are their names.")
        return self.rows[places[0]][places[1]]

    def _place(self, strategy: Strategy | str) -> int:
        if isinstance(strategy, str):
            return self.names.index(strategy) if strategy in self.names else -1
        if self.strategies:
            return self.strategies.index(strategy) if strategy in self.strategies else -1
        name = name_of(strategy)  # A pickled table has only the names to go by.
        return self.names.index(name) if name in self.names else -1

    def _describe(self) -> Part:
        rows = [["X wins / draw / O wins", *(f"{name} as O" for name in self.names)]]
        for name, row in zip(self.names, self.rows, strict=True):
            rows.append([f"{name} as X", *map(str, row)])
        return stack(parts.table(rows), *map(parts.notice, self.remarks))

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"strategies": ()}  # A pickle holds no code.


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
    snapshots = [Snapshot(strategy, name) for strategy, name in zip(strategies, names, strict=True)]
    with checking(strategies, "", time_limit) as context:
        sides = [
            _Side(strategy, name, replace(context, snapshot=own.now()))
            for strategy, name, own in zip(context.code, names, snapshots, strict=True)
        ]
        with suppress(CheckStopped):
            rows = tuple(
                tuple(_pairing(x, o, context, len(sides) ** -2) for o in sides) for x in sides
            )
        for side in sides:
            for board, error in side.errors.items():
                raise StrategyError(f"{side.name} could not be compared.\n{error.message}", board)
        remarks = [side.remark for side in sides if side.remark]
        remarks += left_over_remarks(context, sides) + context.remarks()
    notes = filter(None, map(stale_note, strategies, names))
    return Comparison(tuple(names), rows, (*notes, *remarks), strategies)


class _Side(Player):
    remark = ""  # Why its figures are samples, if no answer of its was seen to vary.

    @cached_property
    def is_exact(self) -> bool:
        """Whether its state leaves each board one answer, as a proof would find."""
        self.context.snapshot.restore()
        proof = prove(self.strategy, self.name, self.context)
        if any(error.ran_out_of for error in proof.errors.values()):
            self.errors |= proof.errors
            raise CheckStopped
        if proof.unsettled:
            self.remark = f"{self.name} was sampled. {unsettled_text(proof)}"
        return proof.is_exact


@dataclass
class _Pair(Composite):
    """One strategy that is `x` as X and `o` as O."""

    x: Strategy
    o: Strategy

    def __call__(self, board: Board) -> Any:
        return (self.x if board.turn == "X" else self.o)(board)

    def contents(self) -> list[tuple[str, object]]:
        return [("", self.x), ("", self.o)]


def _is_exact_together(x: _Side, o: _Side, whole: CheckContext) -> bool:
    """One may change what only the other reads."""
    pair = _Side(_Pair(x.strategy, o.strategy), f"{x.name} against {o.name}", whole)
    try:
        return pair.is_exact
    finally:
        x.errors |= pair.errors
        x.remark = x.remark or pair.remark


def _pairing(x: _Side, o: _Side, whole: CheckContext, share: float) -> Chances:
    sides, picker = {"X": x, "O": o}, chance.generator(0)

    def choose(board: Board, game: Squares) -> int:
        side = sides[board.turn]
        squares = side.first_answers.get(board)
        if not squares or side.varies or side.may_have_state:
            if not side.varies:
                side.watch_next_answer()
            squares = side.sample(board)
        if not squares:
            raise CheckStopped  # An error ends a comparison, just as a timeout does.
        return picker.choice(squares)

    def varies() -> bool:
        return x.varies or o.varies

    if ask_everywhere(Board(), sides, give_up=lambda side: side.uses_chance):
        x.ask_again()
        o.ask_again()
    if x.errors or o.errors:
        raise CheckStopped
    for side in (x, o):
        side.look_for_changes()
    is_exact = not varies() and all(side.is_exact for side in (x, o) if side.may_have_state)
    if is_exact and x is not o and x.changed_variables & o.changed_variables:
        is_exact = _is_exact_together(x, o, whole)
    winners: Counter[str | None] = Counter()
    if not is_exact or x.may_have_state or o.may_have_state:
        for side in (x, o):
            side.context.snapshot.restore()
        # Whole games in order are the sample. They also show if one side upsets the other's state.
        allowance = x.context.budget.allow(share, "the sample")
        for game in allowance.steps(MOST_GAMES, x.context.progress, f"{x.name} against {o.name}"):
            winners[play_out(Board(), choose)[1].winner] += 1
            if game >= STEADY_GAMES and is_exact and not varies():
                break
        is_exact = is_exact and not allowance.was_cut_short
    if is_exact and not varies():
        _, chances = tally(Board(), moves_in({"X": x.first_answers, "O": o.first_answers}))
        return Chances(chances["X"], chances[None], chances["O"])
    win, draw, loss = (Fraction(winners[mark], winners.total()) for mark in ("X", None, "O"))
    return Chances(win, draw, loss, winners.total())
