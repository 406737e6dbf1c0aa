"""Play a program in each of its setups, and say which items hold."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from ...announcements.news import DRAW
from ...logic.effects import PLACES
from ..report import CONSOLE_ITEMS
from ..runner import Runner
from ..terminal import typed
from . import refusals
from .again import SecondGames
from .endings import Endings
from .games import Games, play_games
from .numberings import DECIMAL, ENTER, TWO_DIGITS
from .referee import Referee
from .setups import Setup
from .turns import Fault, Turn

OF_PLAY = "squares", "turns", "wins", "draws", "result", "final board"


@dataclass
class Evidence:
    games: list[Games] = field(default_factory=list)
    faults: dict[str, Fault] = field(default_factory=dict)  # The shortest, by item.
    judged: set[str] = field(default_factory=set)

    def holds(self, item: str) -> bool | None:
        return False if item in self.faults else True if item in self.judged else None

    def add(self, faults: Iterable[Fault]) -> None:
        for fault in faults:
            old = self.faults.get(fault.item)
            if old is None or _length(fault) < _length(old):
                self.faults[fault.item] = fault
        self.faults = {item: self.faults[item] for item in CONSOLE_ITEMS if item in self.faults}


def examine(
    runner: Runner,
    setups: Sequence[Setup],
    budget: Callable[[], Callable[[Games], bool]],
    first: Iterable[Turn] = (),
    items: Iterable[str] = CONSOLE_ITEMS,
) -> Evidence:
    """`budget` is called as each setup starts, and what it gives says whether to play on."""
    evidence, wanted, played = Evidence(), set(items), []
    failing: set[str] = set()  # In a first game, whichever way it starts.
    for setup in setups:
        games = play_games(Referee(runner, setup), budget(), first)
        evidence.games.append(games)
        endings = Endings(games)
        played.append((games, endings))
        faults = _apart([*games.faults, *endings.faults()])
        evidence.judged |= _reached(games, endings, faults)
        if mislabelled := _mislabelled(runner, setup):
            faults.append(mislabelled)
        evidence.add(faults)
        failing |= {fault.item for fault in faults}
        if wanted & set(refusals.ITEMS):
            refused = refusals.Refusals(games)
            # If a move does not land on its square, which entries to refuse has no answer.
            apart = {refusals.TAKEN, refusals.OUTSIDE} if "squares" in evidence.faults else set()
            evidence.add(fault for fault in refused.faults if fault.item not in apart)
            evidence.judged |= refused.seen_to_hold - apart
    if failing & {"squares", "turns", "wins"}:  # Any item of play may then seem to fail.
        failing |= set(OF_PLAY)
    for games, endings in played if "play again" in wanted else []:
        again = SecondGames(games, endings, failing)
        evidence.add(again.faults)
        evidence.judged |= {"play again"} if again.was_played else set()
    return evidence


def _length(fault: Fault) -> tuple[int, bool, list[str]]:
    """Of two that are as long, the one with the plainer slip is shown."""
    keys = typed(fault.keys)
    is_subtle = ENTER in keys or any(each in " ".join(keys) for each in ("-1", DECIMAL, TWO_DIGITS))
    return len(keys), is_subtle, keys


def _apart(faults: list[Fault]) -> list[Fault]:
    """Leave out what another fault may only make it seem to do."""
    items = {fault.item for fault in faults}
    if "squares" in items:  # What it draws may not be the board that it goes by.
        return [fault for fault in faults if fault.item == "squares"]
    if "taken square" in items:  # To write over its own mark looks like passing.
        return [fault for fault in faults if fault.item != "turns" or fault.crash]
    return faults


def _reached(games: Games, endings: Endings, faults: list[Fault]) -> set[str]:
    outcomes = {turn.outcome for turn in endings.finished}
    found = {"squares"}
    if any(fault.item == "squares" for fault in faults):
        return found
    if any(len(turn.route()) > 2 and not turn.fault for turn in games.turns[:200]):
        found.add("turns")
    if outcomes - {DRAW}:
        found |= {"wins", "result"}
    return (
        found
        | ({"draws"} if DRAW in outcomes else set())
        | ({"final board"} if outcomes else set())
    )


def _mislabelled(runner: Runner, setup: Setup) -> Fault | None:
    """The numbers that it draws in its squares are not the ones that it takes."""
    reading = setup.reading
    lines = runner.run(setup.keys).screen().split("\n")
    grids = [cells for _, cells in reading.layout.grids(lines)]
    guides = [cells for cells in grids if len(set(cells)) == 9 and all(map(str.isdigit, cells))]
    keys = tuple(move[0] for move in reading.moves)
    if (
        not guides
        or keys in guides
        or not all(len(m) == 1 == len(m[0]) and m[0].isdigit() for m in reading.moves)
    ):
        return None
    for square, number in enumerate(guides[-1]):
        if number in keys and keys.index(number) != square:
            words = (
                f"Its board shows {number} at the {PLACES[square]}, but typing `{number}` marks "
                f"the {PLACES[keys.index(number)]}."
            )
            return Fault("squares", words, (*setup.keys, number))
    return None
