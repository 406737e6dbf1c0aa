"""A reading of a program: its boards, its marks, and what to type for each square.

Each numbering (numberings.py) is tried as nine first moves. If their screens show a mark moving
around a grid (layout.py), second moves show the other mark, and that completes the reading.

Say that typing 7 draws an X at the top left, 8 beside it, and so on, as on a keypad. That is a
*sighting*: the layout, the mark "X", and `landings[("7",)] == [0]`. The numbering 1-9 then agrees
with all nine landings once it is flipped, and so `moves` is 7, 8, 9, 4, 5, 6, 1, 2, 3.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from operator import eq
from typing import NamedTuple

from ...logic.board import SYMMETRIES
from ...logic.lines import Marks
from ..runner import Runner
from ..terminal import Keys, Run
from .layout import LEAST_LANDED, Cells, Layout, Sighting, layouts_in
from .numberings import NUMBERINGS, Move, Numbering, of_keys

EMPTY: Marks = (None,) * 9
MOST_WORDS = 80  # Of its own short texts, and of those on its screen, that are tried as moves.
MOST_SQUARES = 5  # Two grids that agree on so many are taken for the same board.


class Screen(NamedTuple):
    boards: list[Marks]
    words: list[str]  # The other lines.


@dataclass(frozen=True)
class Reading:
    layout: Layout
    marks: dict[str, str]  # "X" or "O" for each mark as it is drawn.
    blanks: frozenset[str]
    numbering: Numbering
    moves: tuple[Move, ...]  # By square.
    _boards: dict[Cells, Marks | None] = field(default_factory=dict, compare=False)

    @cached_property
    def own(self) -> dict[str, str]:
        """What it draws for X and for O."""
        return {mark: _core(drawn) for drawn, mark in self.marks.items()}

    @property
    def own_numbers(self) -> tuple[str, ...]:
        """What to type for each square."""
        return tuple(map(" ".join, self.moves))

    def read(self, text: str) -> Screen:
        lines, screen, done = text.split("\n"), Screen([], []), 0
        for first, cells in self.layout.grids(lines):
            if cells not in self._boards:
                self._boards[cells] = self._board(cells)
            if first >= done and (board := self._boards[cells]):
                screen.boards.append(board)
                screen.words.extend(lines[done:first])
                done = first + len(self.layout.template)
        screen.words.extend(lines[done:])
        return screen

    def last_board(self, text: str) -> Marks | None:
        """The last that has a mark, as a guide to the numbers may follow it."""
        boards = self.read(text).boards
        return next((each for each in boards[::-1] if each != EMPTY), EMPTY if boards else None)

    def board_after(self, run: Run) -> Marks | None:
        """What it shows after the last key, if it took them all."""
        return self.last_board(run.screen()) if run.took_all else None

    def keys_for(self, squares: Iterable[int]) -> Move:
        return tuple(key for square in squares for key in self.moves[square])

    def has_odd_board(self, text: str, earlier: Marks) -> bool:
        """Whether it draws something much like this board, but with a mark that we do not know."""
        for _, cells in self.layout.grids(text.split("\n")):
            known = [self.marks.get(each, None if each in self.blanks else each) for each in cells]
            if not self._board(cells) and sum(map(eq, known, earlier)) >= MOST_SQUARES:
                return True
        return False

    def _board(self, cells: Cells) -> Marks | None:
        if len(set(cells)) == 9 and all(map(str.isdigit, cells)):
            return EMPTY
        if all(each in self.marks or each in self.blanks or each.isdigit() for each in cells):
            return tuple(self.marks.get(each) for each in cells)
        return None


def size_of(board: Marks) -> int:
    return 9 - board.count(None)


def readings_at(runner: Runner, keys: Keys) -> Iterator[Reading]:
    """The readings that fit, best first, if the program is waiting for a first move."""
    imperfect = []
    on_screen = re.findall(r"\w[\w-]*", runner.run(keys).screen())[-MOST_WORDS:]
    # Squares may have names, such as "top-L", which are then in its code or on its screen.
    words = dict.fromkeys([*runner.program.short_texts[:MOST_WORDS], *on_screen])
    for numbering in [*NUMBERINGS, of_keys(list(words))]:
        if len(numbering.moves) == 9:
            two = numbering.moves[1], numbering.moves[5]  # Any two rule most numberings out.
            if len(_without_echo(_screens(runner, keys, two).values(), two)) < 2:
                continue
        for sighting in layouts_in(_screens(runner, keys, numbering.moves)):
            moves, agreeing = _order_of(numbering, sighting)
            if moves and agreeing == 9:
                yield from _completed(runner, keys, sighting, numbering, moves)
            elif moves:
                imperfect.append((agreeing, sighting, numbering, moves))
    for _, sighting, numbering, moves in sorted(imperfect, key=lambda each: -each[0]):
        yield from _completed(runner, keys, sighting, numbering, moves)


def _screens(runner: Runner, keys: Keys, moves: tuple[Move, ...]) -> dict[Move, str]:
    runs = {move: runner.run((*keys, *move)) for move in moves}
    return {move: run.screen() for move, run in runs.items() if run.took_all}


def _without_echo(screens: Iterable[str], moves: tuple[Move, ...]) -> set[str]:
    """The screens that differ in more than repeating what was typed."""
    typed = "|".join(re.escape(key) for move in moves for key in move)

    def masked(line: str) -> str:
        is_a_row_of_squares = len(re.findall(r"\d", line)) >= 3 and not any(map(str.isalpha, line))
        return line if is_a_row_of_squares else re.sub(typed, "#", line, flags=re.I)

    return {"\n".join(map(masked, screen.split("\n"))) for screen in screens}


def _order_of(numbering: Numbering, sighting: Sighting) -> tuple[tuple[Move, ...], int]:
    """The move for each square, and how many of them agree with the nearest usual order."""
    landed = {move: sighting.landings[move][0] for move in sighting.samples}
    if len(numbering.moves) == 9:
        orders = [tuple(numbering.moves[at] for at in order) for order in SYMMETRIES]
        agreeing = {order: sum(landed.get(order[s]) == s for s in range(9)) for order in orders}
        best = max(orders, key=agreeing.__getitem__)
        if agreeing[best] >= LEAST_LANDED:
            return best, agreeing[best]
    first_to_land: dict[int, Move] = {}
    for move, square in landed.items():
        first_to_land.setdefault(square, move)
    if len(first_to_land) < 9:
        return (), 0
    return tuple(first_to_land[square] for square in range(9)), 0


def _completed(
    runner: Runner, keys: Keys, sighting: Sighting, numbering: Numbering, moves: tuple[Move, ...]
) -> Iterator[Reading]:
    """Play second moves, to see the other mark. Nothing, if the board is larger than we think."""
    layout, mark, gained = sighting.layout, sighting.mark, Counter[str]()
    for move, cells in sighting.samples.items():
        square = cells.index(mark)
        any_other_move = moves[(square + 4) % 9]
        run = runner.run((*keys, *move, *any_other_move))
        for _, later in layout.grids(run.screen().split("\n")) if run.took_all else []:
            if later[square] == mark and sum(map(str.__eq__, cells, later)) >= MOST_SQUARES:
                gained.update(Counter(later) - Counter(cells))
    del gained[mark]
    is_o = _core(mark).upper() in ("O", "0", "⭕")
    other = max(gained, key=gained.__getitem__, default="X" if is_o else "O")
    is_o = is_o or _core(other).upper() in ("X", "❌")
    blanks = {each for cells in sighting.samples.values() for each in cells}
    blanks |= {move[0] for move in moves}  # A free square may show what to type for it.
    marks = dict(zip((mark, other), "OX" if is_o else "XO", strict=True))
    reading = Reading(layout, marks, frozenset(blanks - marks.keys()), numbering, moves)
    # A 4 by 4 board takes the moves of a fourth row. An `other` of "" is a blank, and no mark.
    larger = (_is_drawn_elsewhere(runner, keys, row, reading) for row in numbering.beyond)
    if other and not any(larger):
        yield reading


def _is_drawn_elsewhere(
    runner: Runner, keys: Keys, moves: tuple[Move, ...], reading: Reading
) -> bool:
    """Whether each of these moves changes the screen in its own way, and some miss our squares."""
    screens = _screens(runner, keys, moves).values()
    first_mark = next(iter(reading.marks.values()))
    marked = [first_mark in (reading.last_board(screen) or EMPTY) for screen in screens]
    return len(_without_echo(screens, moves)) == len(moves) and not all(marked)


def _core(drawn: str) -> str:
    """A mark without what is drawn around it, as in "_X_"."""
    return drawn.strip("_.()<>{} ") or drawn
