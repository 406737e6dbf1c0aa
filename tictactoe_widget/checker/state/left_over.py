"""What a student's memos held before a check, and the words for when that plays differently."""

from dataclasses import dataclass
from typing import Any

from ...drawing.words import code_names, series
from ...guard.slots import Slot
from ...guard.snapshot import Snapshot
from .memos import MemoFinder


@dataclass(frozen=True)
class LeftOver:
    """It is true if any memo or cache had something in it."""

    memos: dict[Slot, list[Any]]
    caches: list[tuple[str, Any]]
    ways_to_empty: dict[str, str]  # By the name of each.
    not_emptied: list[str]  # Tables that a search stores to, and that other code fills as well.

    @classmethod
    def of(cls, finder: MemoFinder, as_left: Snapshot, addresses: dict[int, str]) -> "LeftOver":
        memos = finder.find()
        caches = [(name, each) for name, each in as_left.reach.caches if each.cache_info().currsize]
        ways = {}
        for name, held in [(memo.name, memo.held) for memo in memos] + caches:
            method = "clear" if isinstance(held, dict | set) else "cache_clear"
            module, _, address = addresses.get(id(held), "").rpartition(":")
            if address and hasattr(held, method):
                line = f"import {module}; {module}.{address}" if module else address
                ways[address] = f"run `{line}.{method}()`"
            else:
                ways[name] = f"restart the kernel, or run the cell that makes `{name}` again"
        kept = {addresses.get(id(each.held), each.name) for each in finder.filled_by_both}
        return cls({memo: as_left.saved[memo] for memo in memos}, caches, ways, sorted(kept))

    def __bool__(self) -> bool:
        return bool(self.ways_to_empty)

    def remarks_on_tables_kept(self) -> list[str]:
        return [
            f"The check used `{name.replace(':', '.')}` as it stands, since your own lines fill it "
            "as well as the search. After an edit, make it afresh, or it will keep old answers."
            for name in self.not_emptied
        ]

    def remark(self, difference: str) -> str:
        """`difference` ends a sentence that begins "With them"."""
        names = code_names(self.ways_to_empty)
        return (
            f"There are answers from earlier runs stored in {names}. The check ignored them, to "
            "judge your code as it is now, but a game on the board still uses them. With them, "
            f"{difference}. To forget them, {series(self.ways_to_empty.values(), 'and')}."
        )
