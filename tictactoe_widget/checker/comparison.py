"""What `compare` found, as data."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from ..drawing import parts
from ..drawing.parts import Displayable, Part, stack
from ..drawing.words import percent
from ..strategy.answers import Strategy
from ..strategy.names import name_of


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
