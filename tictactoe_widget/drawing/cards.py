"""A tree of calls as plain data, which trees.py draws."""

from dataclasses import dataclass
from typing import Literal

MOST_ACROSS = 9


@dataclass(frozen=True)
class Card:
    """One call. In a tree of over MOST_ACROSS leaves, only one card a level may have children."""

    marks: tuple[str | None, ...]
    square: int | None  # The move that leads to it.
    title: str  # What it returned, or why it returned nothing.
    notes: tuple[str, ...] = ()
    look: Literal["", "skipped", "current", "wrong", "unseen"] = ""
    flag: str = ""  # The frame's meaning in words, such as "the first wrong call".
    is_principal: bool = False  # It is on the principal variation: the moves that gave the result.
    key: str = ""  # What a click on it should open.
    children: tuple["Card", ...] = ()

    @property
    def leaves(self) -> int:
        return sum(child.leaves for child in self.children) or 1
