"""What a student's memos held before a check, and the words for when that plays differently."""

from dataclasses import dataclass
from typing import Any

from ..drawing.words import series
from ..guard.reach import is_opened
from ..guard.slots import Slot
from ..guard.state import State


@dataclass(frozen=True)
class LeftOver:
    """It is true if any memo or cache had something in it."""

    memos: dict[Slot, list[Any]]
    caches: list[tuple[str, Any]]
    ways_to_empty: dict[str, str]  # By the name of each.

    @classmethod
    def of(cls, memos: list[Slot], as_left: State, variables: dict[int, str]) -> "LeftOver":
        caches = [(name, each) for name, each in as_left.reach.caches if each.cache_info().currsize]
        ways = {}
        for name, held in [(memo.name, memo.held) for memo in memos] + caches:
            method = "clear" if isinstance(held, dict) else "cache_clear"
            if id(held) in variables and hasattr(held, method):
                ways[variables[id(held)]] = f"run `{variables[id(held)]}.{method}()`"
            else:
                ways[name] = f"run the cell that makes `{name}` again"
        return cls({memo: as_left.saved[memo] for memo in memos}, caches, ways)

    def __bool__(self) -> bool:
        return bool(self.ways_to_empty)

    def remark(self, difference: str) -> str:
        """`difference` ends a sentence that begins "With those"."""
        names = series((f"`{name}`" for name in self.ways_to_empty), "and")
        is_one = len(self.ways_to_empty) == 1
        return (
            f"This result is for your code as it is now, with no answers stored in {names}. But "
            f"{'that still holds' if is_one else 'they still hold'} answers from earlier runs, "
            f"which a board that you play on will use. With those, {difference}. To empty "
            f"{'it' if is_one else 'them'}, {series(self.ways_to_empty.values(), 'and')}."
        )


def variable_names(state: State) -> dict[int, str]:
    """How a cell can name an object, by its id: `memo`, or `player.memo`."""
    names: dict[int, str] = {}
    for _, function in state.reach.functions[:1]:
        # IPython keeps its results in variables that start with an underscore.
        variables = {k: v for k, v in function.__globals__.copy().items() if not k.startswith("_")}
        for name, held in variables.items():
            attributes = getattr(held, "__dict__", {}) if is_opened(held) else {}
            names |= {id(value): f"{name}.{key}" for key, value in attributes.items()}
        names |= {id(held): name for name, held in variables.items()}
    return names
