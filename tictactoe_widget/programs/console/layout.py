"""Learn where a program draws its nine squares, from what differs between its first moves.

>>> def screen(square):
...     cells = ["X" if each == square else " " for each in range(9)]
...     return "Good.\\n" + "\\n-+-+-\\n".join("|".join(cells[at : at + 3]) for at in (0, 3, 6))
>>> found = next(layouts_in({square: screen(square) for square in range(9)}))
>>> found.mark, found.landings[5], list(found.layout.grids(screen(5).split("\\n")))
('X', [5], [(1, ('', '', '', '', '', 'X', '', '', ''))])
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product
from typing import Any, NamedTuple

Cells = tuple[str, ...]  # What is drawn in each of the nine squares.
Split = Callable[[str], Sequence[str]]  # Cuts a line into fields.
Place = tuple[int, int]  # A line, and a field of it.

LEAST_LANDED = 7  # Of nine moves. A fault may spoil the others.
MOST_LINES = 400


def between_bars(line: str) -> list[str]:
    return [each.strip(" \t'\"") for each in re.split(r"[|,│║┃\[\]]", line)]


def words_of(line: str) -> list[str]:
    return re.findall(r"-?[^\W_]+\.?|[^\s'\"\[\]]", line)


def characters_of(line: str) -> str:
    return line.rstrip()


@dataclass(frozen=True)
class Layout:
    """The lines from a board's first row to its last. A field that is None may hold anything."""

    split: Split
    template: tuple[tuple[str | None, ...], ...]
    places: tuple[Place, ...]
    _known: dict[tuple[int, str], Cells | None] = field(default_factory=dict, compare=False)

    def grids(self, lines: Sequence[str]) -> Iterator[tuple[int, Cells]]:
        """Each run of lines that fits: the number of its first line, and its cells."""
        known, height = self._known, len(self.template)
        for first in range(len(lines) - height + 1):
            cells: Cells = ()
            for at in range(height):
                key = at, lines[first + at]
                row = known[key] if key in known else known.setdefault(key, self._row(*key))
                if row is None:
                    break
                cells += row
            else:
                yield first, cells

    def _row(self, at: int, line: str) -> Cells | None:
        fields, wanted = self.split(line), self.template[at]
        if isinstance(fields, str):  # What is printed to the right of a board is no part of it.
            fields = fields[: len(wanted)].ljust(len(wanted))
        if len(fields) != len(wanted):
            return None
        if any(each not in (None, own) for each, own in zip(wanted, fields, strict=True)):
            return None
        return tuple(fields[column].strip() for row, column in self.places if row == at)


class Sighting(NamedTuple):
    layout: Layout
    mark: str
    landings: dict[Any, list[int]]  # The squares on which each move drew that mark.
    samples: dict[Any, Cells]  # For each move that drew it once.


def layouts_in(screens: Mapping[Any, str]) -> Iterator[Sighting]:
    """`screens` has what each first move printed. The most elastic splits come first."""
    splits: list[Split] = [between_bars, words_of, characters_of]
    for split, from_the_end in product(splits, (False, True)):
        pages: dict[Hashable, dict[int, Sequence[str]]] = {}
        for move, screen in screens.items():
            lines = screen.split("\n")[-MOST_LINES:]
            pages[move] = dict(enumerate(map(split, lines), -len(lines) if from_the_end else 0))
        seen: dict[str, Counter[Place]] = defaultdict(Counter)
        for page in pages.values():
            for row, fields in page.items():
                for column, text in enumerate(fields[:200]):
                    seen[text][row, column] += 1
        for mark, times in seen.items():
            rare = sorted(place for place in times if times[place] <= 2)
            if mark.strip() and len(rare) >= LEAST_LANDED:
                for places in _grids_among(rare):
                    if found := _sighting(split, pages, mark, places):
                        yield found


def _grids_among(places: list[Place]) -> Iterator[list[Place]]:
    """Three rows of three, evenly spaced, or one row of nine."""
    columns: dict[int, list[int]] = defaultdict(list)
    for row, column in places:
        columns[row].append(column)
    rows = [row for row in columns if len(columns[row]) > 1]
    for three in zip(rows, rows[1:], rows[2:], strict=False):
        if three[1] - three[0] == three[2] - three[1]:
            usual = Counter(column for row in three for column in columns[row]).most_common(3)
            shared = sorted(column for column, _ in usual)
            own = {row: columns[row] if len(columns[row]) == 3 else shared for row in three}
            if len(shared) == 3:
                yield [(row, column) for row in three for column in own[row]]
    for row in rows:
        if len(columns[row]) == 9:
            yield [(row, column) for column in columns[row]]


def _sighting(
    split: Split, pages: dict[Hashable, dict[int, Sequence[str]]], mark: str, places: list[Place]
) -> Sighting | None:
    def cells_of(page: dict[int, Sequence[str]]) -> Cells:
        return tuple("".join(page.get(row, "")[at : at + 1]).strip() for row, at in places)

    cells = {move: cells_of(page) for move, page in pages.items()}
    landings = {move: [s for s in range(9) if cells[move][s] == mark] for move in pages}
    samples = {move: cells[move] for move in pages if len(landings[move]) == 1}
    if len({landings[move][0] for move in samples}) < LEAST_LANDED:
        return None
    first, last, template = places[0][0], places[-1][0], []
    width = max(column for _, column in places) + 2
    for row in range(first, last + 1):
        lines = [pages[move].get(row, "") for move in samples]
        lines = [each[:width].ljust(width) if isinstance(each, str) else each for each in lines]
        if len(set(map(len, lines))) > 1:
            return None
        template.append(
            tuple(
                texts[0] if len(set(texts)) == 1 and (row, column) not in places else None
                for column, texts in enumerate(zip(*lines, strict=True))
            )
        )
    if any(column >= len(template[row - first]) for row, column in places):
        return None
    layout = Layout(split, tuple(template), tuple((row - first, column) for row, column in places))
    return Sighting(layout, mark, landings, samples)
