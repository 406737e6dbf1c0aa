"""Compare each ending's news with its true result. It must tell that result, and no other.

Words are *untrue* if they tell another result. A result is *untold* if no words set it apart.
news.py says what is *news*, *usual* and *special*.

>>> x_wins, o_wins = Board("XXX OO. ..."), Board("OOO XX. X..")
>>> said = [Said(x_wins, "X", ["Bravo, O!"]), Said(o_wins, "O", ["Bravo, X!"])]
>>> Announcements(said, Players()).faults()[0].words
'X has won, but its last words are for the other side: "Bravo, O!". Name the winner.'
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import reduce
from operator import and_
from typing import NamedTuple

from ..drawing.words import clip
from ..logic.lines import OTHER
from .meaning import SIDES, Line
from .names import Players
from .news import DRAW, Forms, News, Said

_IS_A_DRAW = "A full board with no line is a draw"


class Misstatement(NamedTuple):
    said: Said  # In which the words are wrong.
    words: str
    is_untrue: bool = True  # Or else it only leaves the result untold.
    is_as_for_a_draw: bool = False


class Announcements:
    def __init__(self, said: Sequence[Said], players: Players) -> None:
        self._players, self._news = players, News(said, players)
        wins = {(e.result, tuple(e.lines)) for e in self._news.endings if e.result != DRAW}
        news_of_wins = [self._news.of(texts) for _, texts in wins]
        self._lines_of_wins = {line for lines in news_of_wins for line in lines}
        self._words_of_wins = {line.words for line in self._lines_of_wins}
        # A name that every win has, as in a score or the Portuguese "O", points to nobody.
        do_both_win = len({winner for winner, _ in wins}) == 2
        self._idle_names = reduce(and_, map(_named, news_of_wins)) if do_both_win else Counter()

    def faults(self) -> list[Misstatement]:
        """At most one for each ending. Those that are untrue come first."""
        found, of_sound_wins = self._none_wins_in_mid_game(), set()
        for wins in self._wins_told_alike():
            if self._wrong_win(wins[0]):
                found += filter(None, map(self._wrong_win, wins))
            else:
                of_sound_wins.add(self._news.forms(self._news.of(wins[0].lines)))
        has_untold_wins = not all(fault.is_untrue for fault in found)
        for draw in (each for each in self._news.endings if each.result == DRAW):
            if fault := self._wrong_draw(draw, of_sound_wins, has_untold_wins):
                found.append(fault)
        return sorted(found, key=lambda fault: not fault.is_untrue)

    def is_as_usual(self, result: str, texts: Sequence[str]) -> bool:
        """Whether they have all the news that this result usually gets."""
        return self._news.usual(result) <= self._news.forms(self._news.of(texts))

    def result_told(self, texts: Sequence[str]) -> str | None:
        """The result that these last words belong to, if any."""
        lines = self._news.of(texts)
        if any(line.says_draw for line in lines):
            return DRAW
        alike = [result for result in (*SIDES, DRAW) if self._news.as_for(result, lines)]
        return next(iter(sorted(_said_to_win(*lines)) + alike), None)

    def tell_only_a_draw(self, texts: Sequence[str]) -> bool:
        lines = self._news.of(texts)
        return any(s.says_draw for s in lines) and not any(s.is_of_winning for s in lines)

    def quoted(self, texts: Sequence[str]) -> str:
        """What sets these last words apart, or "" if nothing does."""
        return _quoted(self._news.special(self._news.of(texts)))

    def _wins_told_alike(self) -> list[list[Said]]:
        """In groups, so that if the first of a group is sound, the rest need not be judged."""
        news, alike = self._news, defaultdict[object, list[Said]](list)
        for each in news.endings:
            if each.result != DRAW:
                alike[each.result, None in each.board, news.forms(news.of(each.lines))].append(each)
        return list(alike.values())

    def _wrong_win(self, said: Said) -> Misstatement | None:
        winner, lines = str(said.result), self._news.of(said.lines)
        won, is_told = f"{self._players.marks[winner]} has won", winner in _said_to_win(*lines)
        if wrong := self._claims_against(winner, lines, has_other_words=is_told):
            did = "named the other side" if wrong[0].winners else "said that this side lost"
            return Misstatement(said, f"{won}, but it {did}: {_quoted(wrong)}.")
        if wrong := self._for_the_loser(winner, lines):
            did = f"its last words are for the other side: {_quoted(wrong)}. Name the winner"
            return Misstatement(said, f"{won}, but {did}.")
        if wrong := self._for_a_draw(said, lines):
            won += "" if None in said.board else " with the ninth move"
            words = f"{won}, but it printed {_quoted(wrong)}, as for a draw."
            return Misstatement(said, words, is_as_for_a_draw=True)
        if is_told:
            return None
        return self._said_too_soon(said, lines) or self._untold_win(said, lines, won)

    def _claims_against(self, result: str, lines: list[Line], has_other_words: bool) -> list[Line]:
        """The lines which say that a side won, when it did not.

        Beside other words, such a line may be a score or a remark. It then counts only if it is
        how that side's wins are usually announced.
        """
        return [
            line
            for line in lines
            for side in _said_to_win(line) - {result}
            if not has_other_words or self._news.among([line], self._news.usual(side))
        ]

    def _for_the_loser(self, winner: str, lines: list[Line]) -> list[Line]:
        """The lines that praise the loser or name only the loser, unless one says that it lost."""
        loser = OTHER[winner]
        if any(line.says_it_lost(loser) for line in lines):
            return []
        praised = {side for line in lines for side in line.praised}
        if praised == {loser} and winner not in _said_to_win(*lines):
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
        news, winner = self._news, str(said.result)
        is_told = winner in _said_to_win(*lines) or news.as_for(winner, lines)
        suspects = news.among(lines, news.usual(DRAW)) if is_told else lines
        if wrong := [line for line in suspects if line.says_draw]:
            return wrong
        own = news.as_for(DRAW, lines)
        is_the_draw_wrong = news.usual(DRAW) == news.usual(winner) or _said_to_win(*own)
        # Beside the right words, "Game over" at a full board does no harm.
        is_harmless = is_told and None not in said.board
        return [] if is_the_draw_wrong or is_harmless else own

    def _untold_win(self, said: Said, lines: list[Line], won: str) -> Misstatement | None:
        news, winner = self._news, str(said.result)
        if set(_named(lines)) == {winner}:  # They suit this game, so another is the one to show.
            return None
        others_share, special = news.share(OTHER[winner], lines), news.special(lines)
        suits_the_other = others_share >= news.share(winner, lines) or _named(lines)[OTHER[winner]]
        if not special:
            did = "it did not say who won"
            did += f". It prints {_quoted(lines)} for other results too" if lines else ""
        elif others_share and suits_the_other:
            did = f"it ends with the same words when the other side wins: {_quoted(lines)}"
            if any(news.forms([line]) != {line.text} for line in special):
                did += ". The numbers change, but no name or number in them tells the sides apart"
        else:
            return None
        words = f"{won}, but {did}.{_about_braces(lines)}"
        is_a_draw = None not in said.board and news.share(DRAW, lines) > 0
        return Misstatement(said, words, is_untrue=False, is_as_for_a_draw=is_a_draw)

    def _wrong_draw(
        self, said: Said, of_sound_wins: set[Forms], has_untold_wins: bool
    ) -> Misstatement | None:
        if fault := self._untrue_draw(said):
            return fault
        is_as_for_a_win = any(self._news.share(side, self._news.of(said.lines)) for side in SIDES)
        if has_untold_wins and is_as_for_a_win:  # That is the same fault.
            return None
        return self._untold_draw(said, of_sound_wins)

    def _untrue_draw(self, said: Said) -> Misstatement | None:
        special = self._news.special(lines := self._news.of(said.lines))
        wrong = self._claims_against(DRAW, lines, has_other_words=len(special) > 1)
        wrong = wrong or [line for line in special if line.names_no_player(self._lines_of_wins)]
        words = f"{_IS_A_DRAW}, but it printed {_quoted(wrong)}, as for a win."
        return Misstatement(said, words) if wrong else None

    def _untold_draw(self, said: Said, of_sound_wins: set[Forms]) -> Misstatement | None:
        news = self._news
        special = news.special(lines := news.of(said.lines))
        if not special and not any(line.says_draw for line in lines):
            too = f" It prints {_quoted(lines)} after a win too." if lines else ""
            return Misstatement(said, f"{_IS_A_DRAW}, but it did not say so.{too}", is_untrue=False)
        for side in SIDES:
            is_the_same = news.forms(lines) in of_sound_wins and news.share(side, lines)
            own = special if is_the_same else news.special(news.as_for(side, lines))
            if own and not any(line.says_draw for line in own):
                did = f"it printed {_quoted(own)}, as it does when {self._players.marks[side]} wins"
                return Misstatement(said, f"{_IS_A_DRAW}, but {did}.", is_untrue=bool(_named(own)))
        return None

    def _none_wins_in_mid_game(self) -> list[Misstatement]:
        texts = {text for each in self._news.mid_game for text in each.lines}
        lines = [self._news.read(text) for text in texts if re.search("None|False", text)]
        fault = self._in_mid_game([s for s in lines if s.names_no_player(self._lines_of_wins)])
        return [fault] if fault else []

    def _said_too_soon(self, win: Said, news: list[Line]) -> Misstatement | None:
        """Its words for this win are no news, if it also prints them when nobody has won."""
        if self._news.special(news):
            return None
        rules = self._news.texts_after(OTHER[str(win.result)])  # Such as "X wins with a line".
        lines = [self._news.read(text) for text in win.lines if text not in rules]
        return self._in_mid_game([line for line in lines if line.winners == {win.result}])

    def _in_mid_game(self, lines: list[Line]) -> Misstatement | None:
        """The earliest move that ends nothing, and after which one of these is printed."""
        found = []
        for said in self._news.mid_game if lines else []:
            if printed := [line for line in lines if line.text in map(str.strip, said.lines)]:
                words = f"Nobody has a line, but it printed {_quoted(printed)}, as for a win."
                found.append(Misstatement(said, words))
        return max(found, key=lambda fault: fault.said.board.count(None), default=None)


def _named(lines: list[Line]) -> Counter[str]:
    return sum((line.named for line in lines), Counter())


def _said_to_win(*lines: Line) -> set[str]:
    winners = {side for line in lines for side in line.winners}
    return winners | {OTHER[side] for line in lines for side in line.losers}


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
