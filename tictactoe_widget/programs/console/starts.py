"""Judge what a rubric may ask of how a game starts: who plays, with which mark, and who begins."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations

from ..runner import Runner
from ..terminal import typed
from .games import Games
from .questions import NAMES
from .reading import size_of
from .setups import TOSSES, Setup
from .turns import ItemFault, ItemVerdict

Tosses = list[Setup]  # What chance makes of one set of answers.

_PERSON = re.compile(rf"(?i)\b({'|'.join(NAMES)}|p(layer)?\W*([12]|one|two))\b")
_SIDE = re.compile(rf"{_PERSON.pattern}|\b([xo])\b")
_FIRST_TO_WIN = 4, 0, 1, 2, 7  # A game that whoever starts wins.


def start_verdicts(
    runner: Runner, setups: Sequence[Setup], played: Sequence[Games]
) -> dict[str, ItemVerdict]:
    """`setups` has every way to start that was found, and not only those that were played."""
    by_answers = defaultdict[object, Tosses](list)
    for each in setups:
        by_answers[tuple(typed(each.keys))].append(each)
    ways = list(by_answers.values())
    for_two = [games for games in played if not games.setup.has_computer]
    second_moves = (t for games in for_two for t in games.turns if size_of(t.board) > 1)
    verdicts: dict[str, ItemVerdict] = {
        "computer": any(each.has_computer for each in setups)
        or ItemFault("computer", "No way was found to play against a computer."),
        "two people": any(not turn.fault for turn in second_moves)
        or ItemFault("two people", "No way was found for two people to play."),
        "choose mark": any(_offer_both_marks(runner, *pair) for pair in combinations(ways, 2))
        or ItemFault(
            "choose mark", "No answers were found that give the first player the other mark."
        ),
        "random start": _random_start(runner, ways),
    }
    if any(games.get_going for games in played):
        return verdicts
    # What seems to be missing may only be behind the fault that stops every game.
    return {item: True if verdict is True else None for item, verdict in verdicts.items()}


def _offer_both_marks(runner: Runner, some: Tosses, others: Tosses) -> bool:
    one, other = some[0], others[0]
    if one.has_computer != other.has_computer:
        return False
    if not one.is_tossed and not other.is_tossed and one.mark != other.mark:
        return True
    if one.has_computer:  # Chance may pick who starts, if it leaves the mark alone.
        marks = [{each.mark for each in tosses} for tosses in (some, others)]
        return len(some) == len(others) and marks in ([{"X"}, {"O"}], [{"O"}, {"X"}])
    # If X or chance always begins, the choice shows only in what the two people are told.
    pairs = zip(typed(one.keys), typed(other.keys), strict=False)
    if len(differing := [{a.upper(), b.upper()} for a, b in pairs if a != b]) != 1:
        return False
    games = [runner.run((*s.keys, *s.reading.keys_for(_FIRST_TO_WIN))) for s in (one, other)]
    told = [_SIDE.findall("".join(map(g.screen, range(len(g.screens))))) for g in games]
    are_swapped = told[0] != told[1] and len(told[0]) == len(told[1])
    is_by_letter = differing == [{"X", "O"}] and games[0].screens != games[1].screens
    return (are_swapped or is_by_letter) and not _ask_one_person(runner, [one, other])


def _random_start(runner: Runner, ways: list[Tosses]) -> ItemVerdict:
    words = f"With the same keys, the same player started in each of {TOSSES} tries."
    fault = ItemFault("random start", words)
    for tosses in ways:
        if _have_both_starters(runner, tosses):
            if not (wrong := [each for each in tosses if each.first_mark != "X"]):
                return True
            words = f"Whoever starts should be X, but {wrong[0].reading.own['O']} may start."
            fault = ItemFault("random start", words, wrong[0].keys)
    return fault


def _have_both_starters(runner: Runner, tosses: Tosses) -> bool:
    if tosses[0].has_computer:
        return len({size_of(each.start) for each in tosses}) > 1
    return len(tosses) > 1 and not _ask_one_person(runner, tosses)


def _ask_one_person(runner: Runner, setups: Sequence[Setup]) -> bool:
    """Whatever was announced, each asks the same person, by name, for the second move."""
    screens = {runner.run((*each.keys, *each.reading.moves[4])).screen() for each in setups}
    return len(screens) == 1 and bool(_PERSON.search(screens.pop()))
