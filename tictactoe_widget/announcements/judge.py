"""Compare what a game prints at its endings with their true results.

What it also prints in mid-game, such as "X plays 4", is no part of a result. The rest is that
ending's *news*. News must differ with the result, and must not belong to another result.

>>> x_wins, o_wins = Board("XXX OO. ..."), Board("OOO XX. X..")
>>> said = [Said(x_wins, "X", ["Bravo, O!"]), Said(o_wins, "O", ["Bravo, X!"])]
>>> Announcements(said).faults()[0].words
'X has won, but its last words are for the other side: "Bravo, O!". Name the winner.'
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache, reduce
from operator import and_
from typing import NamedTuple

from ..drawing.words import clip
from ..logic.lines import OTHER
from .meaning import SIDES, Line
from .names import Names, Players
from .vocabulary import without_numbers

DRAW = "draw"

News = frozenset[str]  # Lines in their `_form`.


class Said(NamedTuple):
    """What was printed after one move, or before the first, apart from boards."""

    board: Sequence[str | None]
    result: str | None  # The true one: "X", "O", DRAW, or None if the game goes on.
    lines: Sequence[str]
    to_move: str = ""  # If it goes on.
    is_the_start: bool = False


class Misstatement(NamedTuple):
    said: Said  # In which the words are wrong.
    words: str
    is_untrue: bool = True  # Or else it only leaves the result untold.
    is_as_for_a_draw: bool = False


class Announcements:
    def __init__(self, said: Sequence[Said], players: Players = Players()) -> None:  # noqa: B008
        self._players = players
        self._endings = [each for each in said if each.result]
        self._in_play = [each for each in said if not each.result and not each.is_the_start]
        self._names = _names_in(said, players)
        self._read = cache(lambda text: Line(text, self._names))
        self._varying = _varying_numbers({line for each in said for line in each.lines})
        self._form = cache(self._form_of)
        self._mid_game = {"", *(self._form(s) for each in self._in_play for s in each.lines)}
        self._standing = Counter[str]()
        self._standing = self._standing_lines()

        # A win on a full board is often taken for a draw, so it does not set what is usual.
        self._times: dict[str, Counter[News]] = {result: Counter() for result in (*SIDES, DRAW)}
        for each in self._endings:
            if each.result and (each.result == DRAW or None in each.board):
                self._times[each.result][self._news(each.lines)] += 1
        self._usual = {result: _usual(times) for result, times in self._times.items() if times}
        seen = list(self._usual.values())
        self._always = frozenset.intersection(*seen) if len(seen) > 1 else frozenset()

        wins = {side: self._lines_after(side) for side in SIDES}
        self._of_wins = {line for each in wins.values() for lines in each for line in lines}
        self._words_of_wins = {line.words for line in self._of_wins}
        # A name that every win has, as in a score or the Portuguese "O", points to nobody.
        counts = [_named(lines) for side in SIDES for lines in wins[side]]
        self._idle_names = reduce(and_, counts) if all(wins.values()) else Counter()

    def faults(self) -> list[Misstatement]:
        """At most one for each ending. Those that are untrue come first."""
        alike: dict[object, list[Said]] = defaultdict(list)
        for each in self._endings:
            alike[each.result, None in each.board, self._news(each.lines)].append(each)
        found = self._said_in_mid_game()
        sound_wins: set[News] = set()
        for group in sorted(alike.values(), key=lambda group: group[0].result == DRAW):
            if group[0].result == DRAW:
                faults = [self._wrong_draw(each, sound_wins, found) for each in group]
            elif self._wrong_win(group[0]):
                faults = list(map(self._wrong_win, group))
            else:
                faults = []
                sound_wins.add(self._news(group[0].lines))
            found += filter(None, faults)
        return sorted(found, key=lambda fault: not fault.is_untrue)

    def is_as_usual(self, result: str, lines: Sequence[str]) -> bool:
        """Whether they have all the news that this result usually gets."""
        return self._usual.get(result, frozenset()) <= self._news(lines)

    def result_told(self, lines: Sequence[str]) -> str | None:
        """The result that these last words belong to, if any."""
        news, new_lines = self._news(lines), self._new_lines(lines)
        if any(line.says_draw for line in new_lines):
            return DRAW
        said_to_win = sorted(side for line in new_lines for side in _said_to_win(line))
        alike = [each for each in (*SIDES, DRAW) if self._own(each) and self._own(each) <= news]
        return next(iter(said_to_win + alike), None)

    def quoted(self, lines: Sequence[str]) -> str:
        """What sets these last words apart, or "" if nothing does."""
        return _quoted(s for s in self._new_lines(lines) if self._form(s.text) not in self._always)

    def _wrong_win(self, said: Said) -> Misstatement | None:
        winner, lines = str(said.result), self._new_lines(said.lines)
        won = f"{self._players.marks[winner]} has won"
        if wrong := self._claims_against(winner, lines, self._tells(winner, lines)):
            did = "named the other side" if wrong[0].winners else "said that this side lost"
            return Misstatement(said, f"{won}, but it {did}: {_quoted(wrong)}.")
        if wrong := self._naming_only_the_loser(winner, lines):
            did = f"its last words are for the other side: {_quoted(wrong)}. Name the winner"
            return Misstatement(said, f"{won}, but {did}.")
        if wrong := self._for_a_draw(said, lines):
            won += "" if None in said.board else " with the ninth move"
            words = f"{won}, but it printed {_quoted(wrong)}, as for a draw."
            return Misstatement(said, words, is_as_for_a_draw=True)
        if self._tells(winner, lines):
            return None
        return self._said_too_soon(said) or self._untold_win(said, lines, won)

    def _claims_against(self, result: str, lines: list[Line], has_other_words: bool) -> list[Line]:
        """The lines which say that a side won, when it did not.

        Beside other words, such a line may be a score or a remark. It then counts only if it is
        how that side's wins are usually announced.
        """
        return [
            line
            for line in lines
            for side in _said_to_win(line) - {result}
            if not has_other_words or self._form(line.text) in self._usual.get(side, ())
        ]

    def _naming_only_the_loser(self, winner: str, lines: list[Line]) -> list[Line]:
        loser = OTHER[winner]
        if any(line.says_it_lost(loser) for line in lines):
            return []
        if not self._tells(winner, lines) and {s for x in lines for s in x.praised} == {loser}:
            return [line for line in lines if line.praised]
        if set(_named(lines) - self._idle_names) != {loser}:
            return []
        # The winner may be there under a name that we do not know, unless the other side's wins
        # have the same line. A computer, which has no prompts, often is.
        naming = [line for line in lines if line.named[loser]]
        is_mirrored = any(_mirror(line.words) in self._words_of_wins for line in naming)
        may_name_the_winner = self._players.computer or any(line.is_of_winning for line in lines)
        return naming if is_mirrored or not may_name_the_winner else []

    def _for_a_draw(self, said: Said, lines: list[Line]) -> list[Line]:
        """The lines of this win that belong to a draw."""
        winner, for_draws = str(said.result), self._usual.get(DRAW, frozenset())
        is_told = self._tells(winner, lines) or self._has_own_words(winner, said)
        plain = [line for line in lines if line.says_draw]
        if wrong := [s for s in plain if not is_told or self._form(s.text) in for_draws]:
            return wrong
        own = [line for line in lines if self._form(line.text) in self._own(DRAW)]
        is_the_draw_wrong = for_draws == self._usual.get(winner) or any(s.winners for s in own)
        # Beside the right words, "Game over" at a full board does no harm.
        is_harmless = is_told and None not in said.board
        is_as_for_a_draw = self._has_own_words(DRAW, said)
        return own if is_as_for_a_draw and not is_the_draw_wrong and not is_harmless else []

    def _untold_win(self, said: Said, lines: list[Line], won: str) -> Misstatement | None:
        winner, news = str(said.result), self._news(said.lines)
        shares = {side: _share(news, self._times[side]) for side in SIDES}
        is_shared = shares[OTHER[winner]] >= shares[winner] and shares[OTHER[winner]] > 0
        if set(_named(lines)) == {winner}:  # They suit this game, so another is the one to show.
            return None
        if news <= self._always or not news:
            did = "it did not say who won"
            did += f". It prints {_quoted(lines)} for other results too" if lines else ""
        elif is_shared:
            did = f"it ends with the same words when the other side wins: {_quoted(lines)}"
            if any("#" in form for form in news - self._always):
                did += ". The numbers change, but no name or number in them tells the sides apart"
        else:
            return None
        is_a_draw = None not in said.board and news in self._times[DRAW]
        words = f"{won}, but {did}.{_about_braces(lines)}"
        return Misstatement(said, words, is_untrue=False, is_as_for_a_draw=is_a_draw)

    def _wrong_draw(
        self, said: Said, sound_wins: set[News], earlier: list[Misstatement]
    ) -> Misstatement | None:
        news, lines = self._news(said.lines), self._new_lines(said.lines)
        is_a_draw = "A full board with no line is a draw"
        special = [line for line in lines if self._form(line.text) not in self._always]
        wrong = self._claims_against(DRAW, lines, has_other_words=len(special) > 1)
        wrong = wrong or [line for line in special if line.names_no_player(self._of_wins)]
        if wrong:
            return Misstatement(
                said, f"{is_a_draw}, but it printed {_quoted(wrong)}, as for a win."
            )
        if any(not each.is_untrue and each.said.result != DRAW for each in earlier) and any(
            news in self._times[side] for side in SIDES
        ):
            return None  # It tells no results apart, which is one fault.
        if not special:
            if any(line.says_draw for line in lines):
                return None
            did = "it did not say so"
            did += f". It prints {_quoted(lines)} after a win too" if lines else ""
            return Misstatement(said, f"{is_a_draw}, but {did}.", is_untrue=False)
        for side in SIDES:
            own = [line for line in special if self._form(line.text) in self._own(side)]
            if news in sound_wins and news in self._times[side]:
                own = special
            elif not self._has_own_words(side, said):
                continue
            if own and not any(line.says_draw for line in own):
                did = f"it printed {_quoted(own)}, as it does when {self._players.marks[side]} wins"
                is_untrue = any(line.named for line in own)
                return Misstatement(said, f"{is_a_draw}, but {did}.", is_untrue)
        return None

    def _said_in_mid_game(self) -> list[Misstatement]:
        """A line such as "None wins", after a move that ends nothing."""
        texts = {line for each in self._in_play for line in each.lines}
        lines = [self._read(text) for text in texts if re.search("None|False", text)]
        return self._too_soon([line for line in lines if line.names_no_player(self._of_wins)])[:1]

    def _said_too_soon(self, win: Said) -> Misstatement | None:
        """Its words for this win are no news, if it also prints them when nobody has won."""
        # A line of the rules is printed when the other side wins too.
        others = {s for e in self._endings if e.result == OTHER[str(win.result)] for s in e.lines}
        lines = [self._read(text) for text in win.lines if text not in others]
        claims = [line for line in lines if line.winners == {win.result}]
        is_untold = self._news(win.lines) <= self._always
        return next(iter(self._too_soon(claims)), None) if is_untold else None

    def _too_soon(self, lines: list[Line]) -> list[Misstatement]:
        found = []
        for said in self._in_play if lines else []:
            if printed := [line for line in lines if line.text in map(str.strip, said.lines)]:
                words = f"Nobody has a line, but it printed {_quoted(printed)}, as for a win."
                found.append(Misstatement(said, words))
        return sorted(found, key=lambda fault: -fault.said.board.count(None))

    def _tells(self, winner: str, lines: list[Line]) -> bool:
        return any(winner in _said_to_win(line) for line in lines)

    def _own(self, result: str) -> News:
        """The news that sets this result apart."""
        usual = self._usual.get(result, frozenset())
        return usual - self._usual.get(OTHER.get(result, ""), self._always)

    def _has_own_words(self, result: str, said: Said) -> bool:
        return bool(self._own(result)) and self._own(result) <= self._news(said.lines)

    def _lines_after(self, result: str) -> list[list[Line]]:
        distinct = {tuple(each.lines) for each in self._endings if each.result == result}
        return list(map(self._new_lines, distinct))

    def _standing_lines(self) -> Counter[str]:
        """What follows every game, such as a tip or its history, if each result has more."""
        distinct = {(each.result, tuple(each.lines)) for each in self._endings}
        forms = [(result, Counter(self._new_forms(lines))) for result, lines in distinct]
        results = {result for result, _ in forms}
        standing = reduce(and_, [each for _, each in forms]) if len(results) > 1 else Counter()
        have_more = {result for result, each in forms if each != standing}
        return standing if have_more == results else Counter()

    def _new_lines(self, lines: Sequence[str]) -> list[Line]:
        new, standing = [], dict(self._standing)
        for line in lines[::-1]:  # Of two alike, the result comes before the history.
            if standing.get(form := self._form(line)):
                standing[form] -= 1
            elif form not in self._mid_game:
                new.append(self._read(line))
        return new[::-1]

    def _new_forms(self, lines: Sequence[str]) -> list[str]:
        return [self._form(line.text) for line in self._new_lines(lines)]

    def _news(self, lines: Sequence[str]) -> News:
        return frozenset(self._new_forms(lines))

    def _form_of(self, line: str) -> str:
        """The line, without the numbers that count moves or seconds."""
        form, parts = without_numbers(line.strip()), re.split("([0-9]+)", line.strip())
        return "".join("#" if (form, at) in self._varying else s for at, s in enumerate(parts))


def _names_in(said: Sequence[Said], players: Players) -> Names:
    prompts = {side: [each.lines for each in said if each.to_move == side] for side in SIDES}
    wins = {side: {s for each in said if each.result == side for s in each.lines} for side in SIDES}
    return Names(players, prompts, wins)


def _varying_numbers(lines: set[str]) -> set[tuple[str, int]]:
    """The places in each form of line that take more numbers than there are results."""
    seen = defaultdict(set)
    for line in map(str.strip, lines):
        for at, part in enumerate(re.split("([0-9]+)", line)):
            seen[without_numbers(line), at].add(part)
    return {place for place, numbers in seen.items() if len(numbers) > 3}


def _usual(times: Counter[News]) -> News:
    """The lines that most of these endings have."""
    lines = Counter(line for news in times.elements() for line in news)
    return frozenset(line for line in lines if 2 * lines[line] > times.total())


def _share(news: News, times: Counter[News]) -> float:
    return times[news] / (times.total() or 1)


def _named(lines: list[Line]) -> Counter[str]:
    return sum((line.named for line in lines), Counter())


def _said_to_win(line: Line) -> set[str]:
    return line.winners | {OTHER[side] for side in line.losers}


def _mirror(words: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(OTHER.get(word, word) for word in words)


def _quoted(lines: Iterable[Line]) -> str:
    """The two that are likeliest to be the result."""
    ranked = sorted(lines, key=lambda s: (not (s.is_of_winning or s.says_draw), not s.words))
    texts = dict.fromkeys(line.text for line in ranked if line.words or not ranked[0].words)
    return " and ".join(f'"{clip(text, 80)}"' for text in list(texts)[:2])


def _about_braces(lines: list[Line]) -> str:
    has_braces = any(re.search(r"\{\w+\}", line.text) for line in lines)
    return " Braces are filled in only if there is an `f` before the opening quote." * has_braces
