"""Pair a change with the same or the mirrored change on other lines.

A fault is often written twice, once for X and once for O:

    best = 0  ->  best = -1000        if score >= best  ->  if score > best
    best = 0  ->  best = 1000         if score <= best  ->  if score < best
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations
from os.path import commonprefix
from typing import NamedTuple

from .edits import Change
from .parts import CodePart
from .repairs import NEW_LINE, NOT_FREE

MOST_PAIRED = 8  # Of more twins than this, only all of them together are tried.

_MIRRORS = {">": "<", "min": "max", "O": "X", "o": "x", "False": "True", "opponent": "turn"}


class Site(NamedTuple):
    """A change, with the part that it is made to and the text that it replaces."""

    part: CodePart
    change: Change
    old: str

    @property
    def lineno(self) -> int:
        """Of the first line that differs."""
        same = commonprefix([self.old, self.change.text])
        return self.change.start[0] + same.count("\n")

    @property
    def line(self) -> tuple[str, int]:
        return self.part.file, self.lineno

    @property
    def function(self) -> str | None:
        return self.part.function_at(self.lineno)


Edit = tuple[Site, ...]


def twin_edits(sites: Sequence[Site]) -> list[Edit]:
    """Each changes at least two places. Those that change the fewest come first."""
    groups: dict[object, list[Site]] = defaultdict(list)
    for site in sites:
        groups[_likeness(site)].append(site)
    edits = {
        edit: None for group in groups.values() for edit in _sets_of(group) if _are_apart(edit)
    }
    return sorted(edits, key=len)


def _likeness(site: Site) -> object:
    """The same for two changes that are the same, or that mirror each other."""
    old, new = (re.findall(r"\w+|\S", text) for text in (site.old, site.change.text))
    if site.change.kind in ("indentation", "dropped line", "order"):
        # Whole statements are alike if they have the same keyword and punctuation.
        outline = tuple(re.findall(r"^[a-z]+\b(?= \w)|[^\w\s]", site.old.strip()))
        return site.change.kind, len(site.change.text) > len(site.old), outline
    if site.change.kind in (NEW_LINE, NOT_FREE):  # Each ends with what stands for a free square.
        return site.change.kind, site.change.text.split()[-1]
    gone, come = ([each for each in a if each not in b] for a, b in ((old, new), (new, old)))
    sides = [
        tuple(_MIRRORS.get(each, each) for each in side if each != "-") for side in (gone, come)
    ]
    return site.change.kind, frozenset(sides)


def _sets_of(group: list[Site]) -> Iterator[Edit]:
    """All of them, or only those with the very same change, in one part, or on similar lines.

    One place may have two of these changes, as 0 may become 1000 or -1000.
    """
    same: dict[object, list[Site]] = defaultdict(list)
    for site in group:
        line = site.part.file_lines[site.change.start[0] - 1]
        shape = re.sub(r"[\w<>-]+", "", line[: site.change.start[1]]).strip()
        for change in (None, (site.old, site.change.text)):
            for scope in (None, site.part, shape):
                same[change, scope].append(site)
    for sites in same.values():
        yield tuple(sites)
        if len(sites) <= MOST_PAIRED:
            yield from combinations(sites, 2)


def _are_apart(edit: Edit) -> bool:
    """Whether these are several changes, of which no two overlap."""
    return len(edit) > 1 and not any(
        a.part is b.part and a.change.start < b.change.end and b.change.start < a.change.end
        for a, b in combinations(edit, 2)
    )
