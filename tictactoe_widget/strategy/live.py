"""Follow a strategy, and the functions inside it, as their cells are run again."""

from dataclasses import dataclass, replace
from typing import Any

from ..drawing.words import brief, series
from ..guard.errors import StrategyError
from .answers import Strategy
from .names import Variable, name_of, variable_of


@dataclass(frozen=True, eq=False, repr=False)
class CompositeStrategy:
    """A strategy made from other functions, with the variables that held them at the time."""

    parts: tuple[Any, ...]
    variables: tuple[Variable | None, ...]


class LiveStrategy:
    """Holds a strategy by its name, and hands out the newest version."""

    def __init__(self, strategy: Strategy) -> None:
        self.name = name_of(strategy)
        self.variable = variable_of(strategy)
        self.held = strategy
        self._seen = _functions(latest(strategy))

    def current(self) -> Strategy:
        if self.variable:
            value = self.variable.namespace.get(self.name, self.held)
            if not callable(value):
                raise StrategyError(
                    f"{self.name} is now {brief(value)}, which is not a function. "
                    "Run the cell that defines it again."
                )
            self.held = value
        return latest(self.held)

    def changed(self) -> bool:
        """Whether the code is new since this was last asked."""
        before, self._seen = self._seen, _functions(self.current())
        return list(map(id, before)) != list(map(id, self._seen))


def latest(strategy: Strategy, outer: tuple[object, ...] = ()) -> Strategy:
    """The strategy, rebuilt from what the names of its parts hold now."""
    if not isinstance(strategy, CompositeStrategy):
        return strategy
    outer = (*outer, strategy)
    parts = tuple(
        latest(_now(part, variable, outer), outer)
        for part, variable in zip(strategy.parts, strategy.variables, strict=True)
    )
    same = all(new is old for new, old in zip(parts, strategy.parts, strict=True))
    return strategy if same else replace(strategy, parts=parts)


def stale_note(strategy: Strategy, name: str) -> str:
    """A note if the strategy holds an old version of one of its parts, else ""."""
    stale = {
        variable.name: None
        for each in _within(strategy)
        if isinstance(each, CompositeStrategy)
        for part, variable in zip(each.parts, each.variables, strict=True)
        if variable and _now(part, variable, ()) is not part
    }
    if not stale:
        return ""
    return (
        f"{series(stale, 'and')} {'has' if len(stale) == 1 else 'have'} been redefined since "
        f"{name} was built, and this result is for the old code. "
        "To use the new code, run the line that builds it again."
    )


def _now(part: Any, variable: Variable | None, outer: tuple[object, ...]) -> Any:
    value = variable.namespace.get(variable.name, part) if variable else part
    # After `mine = adapt(mine, ...)` the name holds a wrapper, which is no newer version.
    wraps = any(each is part for each in _within(value)) or any(value is each for each in outer)
    return value if callable(value) and not wraps else part


def _within(strategy: object) -> list[object]:
    """The strategy and everything that it is built from."""
    parts = strategy.parts if isinstance(strategy, CompositeStrategy) else ()
    return [strategy, *(each for part in parts for each in _within(part))]


def _functions(strategy: object) -> list[object]:
    """What a strategy's behaviour depends on: its plain functions, and how each is adapted."""
    found = [getattr(each, "board_format", each) for each in _within(strategy)]
    return [each for each in found if not isinstance(each, CompositeStrategy)]
