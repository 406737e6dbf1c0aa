"""Play a program in each of its setups, and say which items hold."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field

from ...announcements.news import DRAW
from ...logic.effects import PLACES
from ...logic.lines import LINES
from ..rubric import CONSOLE_ITEMS
from ..runner import Runner
from ..terminal import typed
from . import refusals
from .again import SecondGames
from .endings import Endings
from .games import Games, play_games
from .numberings import DECIMAL, ENTER, TWO_DIGITS
from .reading import size_of
from .referee import Referee
from .refusals import Refusals
from .setups import Setup
from .turns import ItemFault, Turn, line_on

FIRST_LINE = 5  # The fewest marks on a board that has one.
OF_PLAY = "squares", "turns", "wins", "draws", "result", "final board"


@dataclass
class Evidence:
    games: list[Games] = field(default_factory=list)
    faults: dict[str, ItemFault] = field(default_factory=dict)  # The shortest, by item.
    judged: set[str] = field(default_factory=set)  # Put to the test in some setup.
    hidden: set[str] = field(default_factory=set)  # Another fault keeps it from being seen to hold.
    refusals: list[Refusals] = field(default_factory=list)

    @property
    def finished(self) -> list[Turn]:
        """The last turn of each game that ended in a win or a draw."""
        return [turn for games in self.games for turn in games.endings if turn.outcome]

    def holds(self, item: str) -> bool | None:
        if item in self.faults:
            return False
        return True if item in self.judged - self.hidden else None

    def add(self, faults: Iterable[ItemFault]) -> None:
        for fault in faults:
            old = self.faults.get(fault.item)
            if old is None or _length(fault) < _length(old):
                self.faults[fault.item] = fault
        self.faults = {item: self.faults[item] for item in CONSOLE_ITEMS if item in self.faults}


def examine(
    runner: Runner,
    setups: Sequence[Setup],
    may_go_on: Callable[[Games], bool],
    first: Iterable[Turn] = (),
    items: Collection[str] = CONSOLE_ITEMS,
) -> Evidence:
    """Bad entries and second games are tried only if the `items` need them."""
    evidence, played = Evidence(), []
    failing: set[str] = set()  # In a first game, whichever way it starts.
    for setup in setups:
        games = play_games(Referee(runner, setup), may_go_on, first)
        evidence.games.append(games)
        played.append((games, endings := Endings(games)))
        failing |= _judge_play(evidence, games, endings)
        if any(item in items for item in refusals.ITEMS):
            _judge_bad_entries(evidence, games)
    if failing & {"squares", "turns", "wins"}:  # Any item of play may then seem to fail.
        failing |= set(OF_PLAY)
    for games, endings in played if "play again" in items else []:
        again = SecondGames(games, endings, failing)
        evidence.add(again.faults)
        evidence.judged |= {"play again"} if again.was_played else set()
    return evidence


def _judge_play(evidence: Evidence, games: Games, endings: Endings) -> set[str]:
    """Gives the items that these games fail."""
    seen = [*games.faults, *endings.faults()]
    faults, tested = _apart(seen), _tested(games, endings, seen)
    # A computer may allow no draw from one seat, so another must show it.
    evidence.judged |= tested if DRAW in endings.full_boards_right() else tested - {"draws"}
    if seen:  # With no fault, what was not tested cannot happen in this setup.
        evidence.hidden |= _in_doubt(games, seen) | (set(OF_PLAY) - tested)
    if mislabelled := _mislabelled(games.runner, games.setup):
        faults.append(mislabelled)
    evidence.add(faults)
    return {fault.item for fault in faults}


def _judge_bad_entries(evidence: Evidence, games: Games) -> None:
    evidence.refusals.append(refused := Refusals(games))
    # If a move does not land on its square, which entries to refuse has no answer.
    apart = {refusals.TAKEN, refusals.OUTSIDE} if "squares" in evidence.faults else set()
    evidence.add(fault for fault in refused.faults if fault.item not in apart)
    evidence.judged |= {entry.item for entry, _, _ in refused.refused}
    evidence.hidden |= refused.failing


def _length(fault: ItemFault) -> tuple[int, bool, list[str]]:
    """Of two that are as long, the one with the plainer slip is shown."""
    keys = typed(fault.keys)
    is_subtle = ENTER in keys or any(each in " ".join(keys) for each in ("-1", DECIMAL, TWO_DIGITS))
    return len(keys), is_subtle, keys


def _apart(faults: list[ItemFault]) -> list[ItemFault]:
    """Leave out what another fault may only make it seem to do."""
    items = {fault.item for fault in faults}
    if "squares" in items:  # What it draws may not be the board that it goes by.
        return [fault for fault in faults if fault.item == "squares"]
    if "taken square" in items:  # To write over its own mark looks like passing.
        return [fault for fault in faults if fault.item != "turns" or fault.crash]
    return faults


def _in_doubt(games: Games, faults: list[ItemFault]) -> set[str]:
    """Their items, even if set apart. But a move on a misdrawn square shows nothing more."""
    misdrawn = {t.square for t in games.turns if t.fault and t.fault.item == "squares"}
    explained = {turn.keys for turn in games.turns if turn.square in misdrawn}
    return {fault.item for fault in faults if fault.keys not in explained}


def _tested(games: Games, endings: Endings, faults: list[ItemFault]) -> set[str]:
    """The items of play for which every kind of case was reached. A fault may hide the rest.

    Games that nobody wins, or that end before the fifth move, hide "wins", "draws" and "result".
    A win with no line hides "draws", and a line or a result that is never reached its own item.
    """
    wins, cut_short = endings.wins_called(), games.cut_short
    too_soon = [turn for turn in cut_short if size_of(turn.board) < FIRST_LINE]
    if games.is_whole and not games.setup.has_computer:  # Two people can reach any ending.
        winners, on_full_boards = {"X", "O"}, {games.setup.mark, DRAW}
        has_lines = len({(line_on(turn.board), turn.outcome) for turn in wins}) == 2 * len(LINES)
    else:  # Few cases are demanded, or points would turn on how a computer happens to play.
        winners = {turn.outcome for turn in games.turns if turn.outcome} - {DRAW}
        on_full_boards, has_lines = set(), not too_soon
    stopped = {turn.keys for turn in cut_short}
    has_false_wins = any(fault.item == "wins" and fault.keys in stopped for fault in faults)
    calls_wins = wins and all(turn.fault for turn in too_soon)
    is_tested = {
        "squares": True,
        "turns": games.get_going,
        "wins": calls_wins and (has_lines or not cut_short),
        "draws": calls_wins
        and not has_false_wins
        and on_full_boards <= endings.full_boards_right(),
        "result": calls_wins and winners <= {turn.outcome for turn in wins},
        "final board": games.get_going and any(not turn.is_hidden for turn in games.endings),
    }
    return {item for item in OF_PLAY if is_tested[item]}


def _mislabelled(runner: Runner, setup: Setup) -> ItemFault | None:
    """The numbers that it draws in its squares are not the ones that it takes."""
    reading = setup.reading
    lines = runner.run(setup.keys).screen().split("\n")
    grids = [cells for _, cells in reading.layout.grids(lines)]
    guides = [cells for cells in grids if len(set(cells)) == 9 and all(map(str.isdigit, cells))]
    keys = tuple(move[0] for move in reading.moves)
    takes_digits = all(len(m) == 1 == len(m[0]) and m[0].isdigit() for m in reading.moves)
    if not guides or keys in guides or not takes_digits:
        return None
    for square, number in enumerate(guides[-1]):
        if number in keys and keys.index(number) != square:
            words = (
                f"Its board shows {number} at the {PLACES[square]}, but typing `{number}` marks "
                f"the {PLACES[keys.index(number)]}."
            )
            return ItemFault("squares", words, (*setup.keys, number))
    return None
