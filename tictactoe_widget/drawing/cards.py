"""A tree of calls as plain data, which trees.py draws."""

from dataclasses import dataclass
from typing import Literal

MOST_ACROSS = 9


@dataclass(frozen=True)
class Card:
    """One call. If a tree has over MOST_ACROSS leaves, one card in each row has all the next."""

    marks: tuple[str | None, ...]
    square: int | None  # The move that leads to it.
    title: str  # What it returned, or why it returned nothing.
    notes: tuple[str, ...] = ()
    look: Literal["", "skipped", "current", "wrong", "unseen"] = ""
    flag: str = ""  # Words that say what its frame says.
    is_on_line: bool = False  # It is on the line of play that gave the result.
    key: str = ""  # What a click on it should open.
    children: tuple["Card", ...] = ()

    @property
    def leaves(self) -> int:
        return sum(child.leaves for child in self.children) or 1
