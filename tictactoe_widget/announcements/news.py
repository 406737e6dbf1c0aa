"""Find what differs between a game's endings. This needs no language.

What is also printed in mid-game, such as "X plays 4", is no part of a result. Nor is what follows
every game, such as a tip. The rest is that ending's *news*.

News is *usual* for a result if most endings with that result have it. It is *special* unless it is
usual for every result, as "Game over" may be.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache, reduce
from operator import and_
from typing import NamedTuple

from ..logic.lines import OTHER
from .meaning import SIDES, Line
from .names import Names, Players
from .vocabulary import NUMBER, without_numbers

DRAW = "draw"

Forms = frozenset[str]  # A line's form is its text, with # for a number that varies.


class Said(NamedTuple):
    """What was printed after one move, or before the first, apart from boards."""

    board: Sequence[str | None]
    result: str | None  # The true one: "X", "O", DRAW, or None if the game goes on.
    lines: Sequence[str]
    to_move: str = ""  # If it goes on.
    is_the_start: bool = False


class News:
    def __init__(self, said: Sequence[Said], players: Players) -> None:
        self.endings = [each for each in said if each.result]
        self.mid_game = [each for each in said if not each.result and not each.is_the_start]
        prompts = {side: [each.lines for each in said if each.to_move == side] for side in SIDES}
        names = Names(players, prompts, {side: self.texts_after(side) for side in SIDES})
        self.read = cache(lambda text: Line(text, names))
        self._varying = _varying_numbers({text for each in said for text in each.lines})
        self._form = cache(self._form_of)
        self._old = {"", *(self._form(text) for each in self.mid_game for text in each.lines)}
        self._standing = self._standing_lines()

        # A win on a full board is often taken for a draw, so it does not set what is usual.
        self._times = {result: Counter[Forms]() for result in (*SIDES, DRAW)}
        for each in self.endings:
            if each.result and (each.result == DRAW or None in each.board):
                self._times[each.result][self.forms(self.of(each.lines))] += 1
        self._usual = {result: _in_most(times) for result, times in self._times.items() if times}
        usual = list(self._usual.values())
        self.always = frozenset.intersection(*usual) if len(usual) > 1 else frozenset()

    def of(self, texts: Sequence[str]) -> list[Line]:
        """The news among an ending's lines."""
        news, standing = [], dict(self._standing)
        for text in texts[::-1]:  # Of two alike, the result comes before the history.
            if standing.get(form := self._form(text)):
                standing[form] -= 1
            elif form not in self._old:
                news.append(self.read(text))
        return news[::-1]

    def forms(self, lines: Sequence[Line]) -> Forms:
        return frozenset(self._form(line.text) for line in lines)

    def among(self, lines: Sequence[Line], forms: Forms) -> list[Line]:
        return [line for line in lines if self._form(line.text) in forms]

    def special(self, lines: Sequence[Line]) -> list[Line]:
        """Those that are not usual for every result."""
        return self.among(lines, self.forms(lines) - self.always)

    def usual(self, result: str) -> Forms:
        """What most of the endings with this result have."""
        return self._usual.get(result, frozenset())

    def as_for(self, result: str, lines: Sequence[Line]) -> list[Line]:
        """The lines that set this result apart, if they are all here."""
        own = self.usual(result) - self._usual.get(OTHER.get(result, ""), self.always)
        return self.among(lines, own) if own <= self.forms(lines) else []

    def share(self, result: str, lines: Sequence[Line]) -> float:
        """How many of the endings with this result have just this news."""
        times = self._times[result]
        return times[self.forms(lines)] / (times.total() or 1)

    def texts_after(self, result: str) -> set[str]:
        return {text for each in self.endings if each.result == result for text in each.lines}

    def _standing_lines(self) -> Counter[str]:
        """What follows every game. If one result has nothing more, it may be that result's news."""
        distinct = {(each.result, tuple(each.lines)) for each in self.endings}
        endings = [
            (result, Counter(form for form in map(self._form, texts) if form not in self._old))
            for result, texts in distinct
        ]
        results = {result for result, _ in endings}
        standing = reduce(and_, [forms for _, forms in endings]) if len(results) > 1 else Counter()
        have_more = {result for result, forms in endings if forms != standing}
        return standing if have_more == results else Counter()

    def _form_of(self, text: str) -> str:
        shape, parts = without_numbers(text.strip()), NUMBER.split(text.strip())
        return "".join("#" if (shape, at) in self._varying else s for at, s in enumerate(parts))


def _varying_numbers(texts: set[str]) -> set[tuple[str, int]]:
    """The places in each shape of line that take more numbers than there are results."""
    seen = defaultdict(set)
    for text in map(str.strip, texts):
        for at, part in enumerate(NUMBER.split(text)):
            seen[without_numbers(text), at].add(part)
    return {place for place, numbers in seen.items() if len(numbers) > 3}


def _in_most(times: Counter[Forms]) -> Forms:
    counts = Counter(form for forms in times.elements() for form in forms)
    return frozenset(form for form in counts if 2 * counts[form] > times.total())
