"""What one line says of who won. A word counts only in its own clause, beside its own subject.

>>> from tictactoe_widget.announcements.names import Names, Players
>>> line = Line("O has won! Don't give up, X. X wins: 0", Names(Players(), {}))
>>> line.winners, line.losers, line.named["X"]
({'O'}, set(), 2)
"""

from collections import Counter
from collections.abc import Iterable
from itertools import groupby

from .names import Names
from .vocabulary import Kind, kind_of, split

Clause = tuple[str, ...]  # Its words, with "X" or "O" for each name. The others are in lower case.

SIDES = "X", "O"
_NO_RESULT = "none", "false"  # What a program's own variable holds before anyone has won.


class Line:
    def __init__(self, text: str, names: Names) -> None:
        self.text = text.strip()
        pairs = zip(split(text), names.sides_in(text), strict=True)
        self.words = tuple(side or word for word, side in pairs)
        self.named = Counter(word for word in self.words if word in SIDES)
        self.kinds = set(map(kind_of, split(text)))
        self.clauses = _clauses_in(self.words)
        self.winners = {side for each in self.clauses for side in _said_to_win(each)}
        self.losers = {side for each in self.clauses for side in _subjects(each, Kind.LOST)}
        is_a_heading = len(self.winners) > 1 or self.kinds >= {Kind.WON, Kind.LOST, Kind.DRAW}
        if is_a_heading:  # Of a table of scores.
            self.clauses, self.winners, self.losers = [], set(), set()

    @property
    def praised(self) -> set[str]:
        """As in "Bravo, O!"."""
        words = _without_links(tuple(word for word in self.words if word != ","))
        return {
            name
            for word, name, after in zip(words, words[1:], [*words[2:], "."], strict=False)
            if kind_of(word) is Kind.PRAISE and name in SIDES and kind_of(after) is Kind.STOP
        }

    @property
    def is_of_winning(self) -> bool:
        return not self.kinds.isdisjoint({Kind.WON, Kind.WINNER, Kind.BEAT})

    @property
    def says_draw(self) -> bool:
        return any(map(_says_draw, self.clauses))

    def says_it_lost(self, side: str) -> bool:
        """More loosely than `losers`, as this only ever excuses a line."""
        return any(_says_it_lost(each, side) for each in self.clauses)

    def names_no_player(self, wins: Iterable["Line"]) -> bool:
        """Whether it is one of these lines, with "draw" or "None" where the winner's name goes."""
        return any(
            _fills_in(clause, for_a_win)
            for line in wins
            for for_a_win in line.clauses
            for clause in self.clauses
        )


def _clauses_in(words: Clause) -> list[Clause]:
    """Those with a score are left out, as "O wins: 0" does not say that O has won."""
    runs = groupby(words, lambda word: kind_of(word) is Kind.STOP)
    clauses = [tuple(run) for is_a_stop, run in runs if not is_a_stop]
    return [clause for clause in clauses if not _has_a_score(clause)]


def _has_a_score(words: Clause) -> bool:
    kinds = list(map(kind_of, words))
    return any(
        kind is Kind.NUMBER and before is not Kind.AFTER
        for before, kind in zip([None, *kinds], kinds, strict=False)
    )


def _without_links(clause: Clause) -> Clause:
    return tuple(word for word in clause if kind_of(word) is not Kind.LINK)


def _subjects(clause: Clause, kind: Kind) -> set[str]:
    """The side that stands right before each word of this kind, as in "O has won"."""
    words, found = _without_links(clause), set[str]()
    if words and kind_of(words[0]) in (Kind.WINNER, Kind.WON, Kind.LOST):
        return found  # In "Winner: X Loser: O" each name follows its word.
    for at, word in enumerate(words):
        if at and kind_of(word) is kind and words[at - 1] in SIDES:
            before = words[: at - 1]
            is_denied = bool(before) and kind_of(before[-1]) is Kind.NOT
            # In "neither X nor O wins", whatever its language, both come before the verb.
            if not is_denied and len(set(words[:at]) & set(SIDES)) == 1:
                found.add(words[at - 1])
    return found


def _said_to_win(clause: Clause) -> set[str]:
    found, words = _subjects(clause, Kind.WON), _without_links(clause)
    kinds = list(map(kind_of, words))
    if kinds[:3:2] == [Kind.WINNER, Kind.LOST] and words[1] in SIDES:  # "Winner: O Loser: X"
        return {words[1]}
    if words[-1:] and words[-1] in SIDES and len(words) > 1:
        if kinds[-2] is Kind.WINNER:  # "The winner is O"
            return {words[-1]}
        if kinds[-2] is Kind.BEAT and "by" not in words:  # "O beats X"
            found |= _subjects(clause, Kind.BEAT)
    if len(clause) > 1 and kind_of(clause[-2]) is Kind.LINK:  # Portuguese has "o vencedor".
        found |= _subjects(clause, Kind.WINNER)  # "O is the winner"
    return found


def _says_draw(clause: Clause) -> bool:
    kinds = [kind_of(word) for word in clause if word != "one"]  # As in "no one".
    if not {Kind.WON, Kind.WINNER}.isdisjoint(kinds):
        return Kind.NOBODY in kinds[:3] and set(clause).isdisjoint(SIDES)
    return Kind.DRAW in kinds and {Kind.NOT, Kind.NOBODY}.isdisjoint(kinds)


def _says_it_lost(clause: Clause, side: str) -> bool:
    words = _without_links(clause)
    kinds = list(map(kind_of, words))
    if Kind.NOT in kinds:
        return False
    if Kind.BEAT in kinds:  # "It beat O", or "O was beaten", but not "O beats them all".
        at = kinds.index(Kind.BEAT)
        return side in words[at:] or (side in words and words[at + 1 : at + 2] in ((), ("by",)))
    is_of_this_side = side in words or Kind.YOU in kinds or len(words) == 1
    return Kind.LOST in kinds and is_of_this_side


def _fills_in(clause: Clause, for_a_win: Clause) -> bool:
    kinds = list(map(kind_of, for_a_win))
    places = [at for at, word in enumerate(for_a_win) if word in SIDES]
    is_a_label = kinds[0] is Kind.WINNER and for_a_win[1:2] == (":",)  # "Winner: none" is true.
    if not places or is_a_label or {Kind.WON, Kind.WINNER, Kind.PRAISE}.isdisjoint(kinds):
        return False
    before, after = for_a_win[: places[-1]], for_a_win[places[-1] + 1 :]
    if clause == before + after:  # The name was blank, or a symbol.
        return Kind.PRAISE not in kinds
    if len(clause) != len(for_a_win) or clause != (*before, name := clause[len(before)], *after):
        return False
    is_a_code = len(name) == 1 and name.isascii() and name not in (*SIDES, "i")
    return name in _NO_RESULT or kind_of(name) is Kind.DRAW or is_a_code
