"""Follow a strategy, and the functions inside it, as their cells are run again.

>>> def mine(board): return 4
>>> live = LiveStrategy(mine)
>>> def mine(board): return 0
>>> live.current()(Board()), live.edits()
(0, '`mine` has been edited.')
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass, replace
from operator import is_
from typing import Any, Self

from ..drawing.words import brief, code_names, series
from ..guard.errors import StrategyError
from ..guard.reach import Composite
from ..guard.version import Version
from .answers import Strategy
from .names import Variable, name_of, variable_of

_EDITED, _DEFINED = "been edited", "been defined"
_REARRANGED = "The rules have been rearranged."


@dataclass(frozen=True, eq=False, repr=False)
class CompositeStrategy(Composite):
    """A strategy made from other functions, with the variables that held them at the time."""

    parts: tuple[Any, ...]
    variables: tuple[Variable | None, ...]

    def with_parts(self, change: Callable[[Any], Any]) -> Self:
        parts = tuple(map(change, self.parts))
        return self if all(map(is_, parts, self.parts)) else replace(self, parts=parts)


class LiveStrategy:
    """Holds a strategy by its name, and hands out the newest version."""

    def __init__(self, strategy: Strategy, name: str = "") -> None:
        """With a `name`, it follows only the strategy's parts."""
        self.name = name or name_of(strategy)
        self.variable = None if name else variable_of(strategy)
        self.last_edits = ""
        self._held = [strategy]  # In a list, so that its branches see any change.
        self._version, self._last_held = Version(latest(strategy), self.name), strategy
        self._own_state: set[str] = set()  # What it changes by itself, which is no edit.

    @property
    def held(self) -> Strategy:
        return self._held[0]

    @held.setter
    def held(self, strategy: Strategy) -> None:
        self._held[0] = strategy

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

    def edits(self) -> str:
        """Words on what has changed since it last ran, or "" if nothing has."""
        try:
            return self._edits(Version(self.current(), self.name))
        except StrategyError:
            return f"`{self.name}` has changed."

    @contextmanager
    def running(self, strategy: Strategy | None = None) -> Iterator[Strategy]:
        """The newest version, or this one, to run in the block. After it, `last_edits` is set."""
        self.last_edits = ""
        strategy = self.current() if strategy is None else strategy
        before = Version(strategy, self.name)
        try:
            yield strategy
        finally:
            after = Version(strategy, self.name)
            self._own_state.update(*after.differences(before))
            self.last_edits = self._edits(before)
            self._version, self._last_held = after, self.held

    def note_own_state(self, names: Iterable[str]) -> None:
        """It changes these variables by itself. A check puts them back, so `running` sees none."""
        self._own_state.update(names)

    def branch(self) -> "LiveStrategy":
        """A copy that follows the same names, and notices edits for itself."""
        return copy(self)

    def _edits(self, version: Version) -> str:
        if self.variable or self.held is self._last_held:
            return self._code_and_data_edits(version)
        # The workbench has given it other rules, or another order. Nobody has edited any code.
        as_arranged_before = Version(latest(self._last_held), self.name)
        return f"{_REARRANGED} {self._code_and_data_edits(as_arranged_before)}".strip()

    def _code_and_data_edits(self, version: Version) -> str:
        code, data = version.differences(self._version)
        data = [name for name in data if name not in self._own_state]
        new = [name for name in code if not self._version.code.get(name)]
        # To the student, a strategy's own constants are part of its code.
        edited = [name for name in code + data if name not in new and name in [*code, self.name]]
        changed = [name for name in data if name != self.name]
        kinds = {_DEFINED: new, _EDITED: edited, "changed": changed}
        return " ".join(_sentence(names, verb) for verb, names in kinds.items() if names)


def out_of_date(checked: LiveStrategy | None) -> str:
    """Words on what has changed since it was checked, or "". A view then drops its verdict."""
    edits = checked.edits() if checked else ""
    if edits == _REARRANGED:
        return "The rules have been rearranged since they were checked."
    return f"The code has changed since it was checked: {edits}" if edits else ""


def is_about_code(edits: str) -> bool:
    """Whether these words on edits tell of more than data, such as a table that training fills."""
    return _EDITED in edits or _DEFINED in edits


def _sentence(names: list[str], verb: str) -> str:
    listed = code_names(names)
    return f"{listed} {'has' if len(names) == 1 else 'have'} {verb}."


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
        if variable and _differs(_now(part, variable, ()), part)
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


def _differs(new: object, old: object) -> bool:
    return new is not old and any(Version(new, "").differences(Version(old, "")))
