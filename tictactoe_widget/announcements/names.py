"""What a game calls each side: its mark, and the name or number in that side's prompts.

>>> prompts = {"X": [["Player 1, type 1-9:"]], "O": [["X took 4", "Player 2, type 1-9:"]]}
>>> Names(Players(), prompts).sides_in("Player 2 beats X, 1 to 0")
[None, 'O', None, 'X', None, None, None, None]
"""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from ..logic.lines import OTHER
from .vocabulary import Kind, kind_of, split, without_numbers

Words = list[str]


class Players(NamedTuple):
    """What is known of them before any words are read."""

    marks: Mapping[str, str] = {"X": "X", "O": "O"}  # As the game draws them.
    computer: str | None = None  # The side that it plays.
    typed_names: Collection[str] = ()


class Names:
    """For each side, `prompts` has the lines before each move, and `wins` those after any win."""

    def __init__(
        self,
        players: Players,
        prompts: Mapping[str, Sequence[Sequence[str]]],
        wins: Mapping[str, set[str]] | None = None,
    ) -> None:
        for_x, for_o = (wins["X"], wins["O"]) if wins else (set(), set())
        self._computer = players.computer
        # "You" is the person, unless both sides are told so, as in "Hal, you have won".
        is_for_both = all(any(map(_has_you_win, own)) for own in (for_x - for_o, for_o - for_x))
        self._you = OTHER[players.computer] if players.computer and not is_for_both else None
        steady = {side: _steady_lines(prompts.get(side, [])) for side in "XO"}
        self._sides = _names_in(steady, {name.lower() for name in players.typed_names})
        self._sides |= {mark.lower(): side for side, mark in players.marks.items()}
        # A number may be a score. It is a name after the same word as in the prompt, or where
        # two last lines differ in nothing but the two sides' numbers.
        self._labels = {
            (before, word)
            for side in "XO"
            for words in steady[side]
            for before, word in zip(words, words[1:], strict=False)
            if self._sides.get(word) == side and before.isalpha()
        }
        self._forms = self._forms_with_a_name(for_x | for_o)

    def sides_in(self, line: str) -> list[str | None]:
        """For each word of the line, the side that it names."""
        words, sides = split(line), list[str | None]()
        for before, word in zip(["", *words], words, strict=False):
            side = self._side_of(word)
            if word.isdigit() and (before, word) not in self._labels:
                side = side if self._form_of(line) in self._forms else None
            elif kind_of(word) is Kind.YOU:
                # Not in "Hal, you win", "it answers you" or "next time you win".
                is_in_passing = before and kind_of(before) in (Kind.OTHER, Kind.BEAT, Kind.NOT)
                side = None if any(sides) or is_in_passing else self._you
            sides.append(side)
        return sides

    def _side_of(self, word: str) -> str | None:
        if self._computer and kind_of(word) is Kind.COMPUTER:
            return self._computer
        return self._sides.get(word)

    def _form_of(self, line: str) -> tuple[str, ...]:
        return tuple("" if word in self._sides else word for word in split(line))

    def _forms_with_a_name(self, lines: Iterable[str]) -> set[tuple[str, ...]]:
        seen: dict[tuple[str, ...], set[str]] = {}
        for line in lines:
            named = [self._sides[word] for word in split(line) if word in self._sides]
            if len(named) == 1 and sum(map(str.isdigit, split(line))) <= 1:
                seen.setdefault(self._form_of(line), set()).update(named)
        return {form for form, sides in seen.items() if len(sides) == 2}


def _has_you_win(line: str) -> bool:
    return {Kind.YOU, Kind.WON} <= set(map(kind_of, split(line)))


def _steady_lines(prompts: Sequence[Sequence[str]]) -> list[Words]:
    """The lines that every one of these prompts has. A number that varies is left blank."""
    distinct = dict.fromkeys(map(tuple, prompts))
    by_form = [{without_numbers(line).strip(): line for line in prompt} for prompt in distinct]
    steady = []
    for form in by_form[0] if by_form else ():
        if all(form in each for each in by_form):
            versions = zip(*map(split, {each[form] for each in by_form}), strict=False)
            steady.append([words[0] if len(set(words)) == 1 else "" for words in versions])
    return steady


def _names_in(steady: dict[str, list[Words]], typed: set[str]) -> dict[str, str]:
    """The side for each word that sets one side's prompts apart."""
    own = {side: [s for s in steady[side] if s not in steady[OTHER[side]]] for side in "XO"}
    words = {side: {word for line in own[side] for word in line} for side in "XO"}
    names = {name: side for side in "XO" for name in typed & words[side] - words[OTHER[side]]}
    # They are paired from the end, as a line on the last move may come before the prompt.
    for for_x, for_o in zip(own["X"][::-1], own["O"][::-1], strict=False):
        extra = {"X": Counter(for_x) - Counter(for_o), "O": Counter(for_o) - Counter(for_x)}
        are_alike = len(for_x) == len(for_o)
        found = {side: [w for w in extra[side] if _may_be_a_name(w, are_alike)] for side in "XO"}
        if len(found["X"]) == len(found["O"]) == 1:
            names |= {found[side][0]: side for side in "XO"}
    return names


def _may_be_a_name(word: str, are_alike: bool) -> bool:
    """If two prompts are worded differently, only a number can be told from the wording."""
    is_plain = word not in ("", "x", "o") and kind_of(word) is Kind.OTHER
    return word.isdigit() or (are_alike and is_plain)
