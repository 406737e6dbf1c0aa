"""The goal of an experiment on a console game: one more item holds, and nothing is taken away."""

from collections.abc import Callable, Sequence

from ...announcements.news import DRAW
from ...announcements.vocabulary import YES
from ...diagnosis.experiments.goals import Goal
from ...diagnosis.experiments.helper_calls import Spelling
from ...diagnosis.probes import spread
from ...logic.board import SYMMETRIES
from ..program import UnreadableProgram
from ..runner import Runner
from ..terminal import Keys, Run
from . import refusals
from .games import Games
from .items import OF_PLAY, Evidence, examine
from .reading import size_of
from .setups import Setup
from .turns import ItemFault, Turn

SAMPLE_TURNS = 250
MOST_FAULTY = 8  # Of the turns that failed, which a sample plays first.
MANY_TIMES = 12  # Bad entries in a row. A game that counts them as moves has ended by then.

MOST_SOUND = 4


class ItemHolds(Goal):
    """Make it before any edit. Once a whole check passes, `mended` has the items it mends."""

    def __init__(
        self, runner: Runner, before: Evidence, item: str, examine_all: Callable[[], Evidence]
    ) -> None:
        self._runner, self._before, self._examine_all = runner, before, examine_all
        self._item, self.witness = item, Witness(runner, before.games, before.faults[item])
        games = self.witness.games
        self.setup = games.setup
        faulty = [turn for turn in games.turns if turn.fault]
        self._first = spread(faulty, MOST_FAULTY)
        self._first += [self.witness.turn, *self.witness.finished]
        self._lopsided = next(filter(_is_lopsided, games.turns), games.turns[0])
        self.spelling = Spelling(self.setup.reading.own, shown=self._lopsided.board)
        self._yeses = self._yeses_now()
        self.mended: list[str] = []

    def set_up(self) -> None:
        """Leave the program in the middle of a game."""
        self._runner.run(self._lopsided.keys)

    def flaws(self) -> int | None:
        witness, run = self.witness, self._runner.run(self.witness.failed.keys)
        self.does_harm = bool(run.crash and not witness.failed.crash)
        if run.crash or not witness.is_changed_in(run):
            return None
        self.does_harm = witness.is_harmed_in(run) or bool(self._yeses - self._yeses_now())
        return 0 if not self.does_harm and self.passes() else None

    def passes(self) -> bool:
        # One game can show a wrong move. To judge last words takes many.
        if self._item in OF_PLAY and not self.witness.is_in_last_words:
            one_game = self._sample(self.setup, [self.witness.turn], lambda games: False)
            if self._item in one_game.faults:
                return False
        if not self._items_mended(self._sample(self.setup, self._first)):
            return False
        # An edit may only have moved the fault to another way of starting.
        others = [g.setup for g in self._before.games if g is not self.witness.games]
        return not any(self._item in self._sample(each, []).faults for each in others)

    def whole_check(self) -> str:
        self._runner.forget_searches()
        try:
            now = self._examine_all()
        except UnreadableProgram:
            return ""
        if not (mended := self._items_mended(now)) or not self._keeps_everything(now):
            return ""
        self.mended = mended
        return f'"{self._item}" hold'

    def run_some(self) -> None:
        self.set_up()
        self.run_failing()
        self._sample(self.setup, self._first, _lacks_an_ending, refusals.ITEMS)

    def run_failing(self) -> None:
        self._runner.run(self.witness.failed.keys)

    def run_passing(self) -> None:
        for keys in self.witness.passing_keys():
            self._runner.run(keys)

    def _sample(
        self,
        old: Setup,
        first: Sequence[Turn],
        wants_more: Callable[[Games], bool] = lambda games: True,
        more_items: Sequence[str] = (),
    ) -> Evidence:
        def may_go_on(games: Games) -> bool:
            return len(games.turns) < SAMPLE_TURNS and wants_more(games)

        try:  # The fault may have hidden that it has a computer, so its setup is found again.
            setup = Setup.at(self._runner, old.keys, old.reading) or old
            return examine(self._runner, [setup], may_go_on, first, [self._item, *more_items])
        except UnreadableProgram:
            return Evidence()

    def _items_mended(self, now: Evidence) -> list[str]:
        """None of them, unless this one holds and no other has begun to fail."""
        if not now.holds(self._item) or now.faults.keys() - self._before.faults.keys():
            return []
        return [item for item in self._before.faults if now.holds(item)]

    def _keeps_everything(self, now: Evidence) -> bool:
        """It still does all that it rightly did."""
        before = self._before
        return (
            all(now.holds(item) for item in before.judged if before.holds(item))
            and all(any(_covers(new, old) for new in now.games) for old in before.games)
            and all(each.refuses(self._item, MANY_TIMES) for each in now.refusals)
        )

    def _yeses_now(self) -> set[str]:
        """Its own words for yes that start another game."""
        texts = set(self._runner.program.short_texts) - {"o", "O"}  # A mark, and a French yes.
        return {
            word
            for ending in self.witness.sound[:1]
            for word in sorted(texts)
            if word.lower() in YES
            if self._runner.run((*ending.keys, word)).prompt not in (None, ending.prompt)
        }


def _covers(new: Games, old: Games) -> bool:
    """The same way to start, the same marks and keys, and all the positions that were right."""
    if not old.get_going:  # Then its fault may have kept us from reading it rightly.
        return True
    now, before = (games.setup for games in (new, old))
    ways = [(s.kind, s.is_tossed, s.reading.own, s.reading.moves) for s in (now, before)]
    # A computer whose test for a win has been mended may rightly reply another way.
    positions = [] if now.has_computer or not new.is_whole else old.turns
    return ways[0] == ways[1] and all(t.board in new.positions for t in positions if not t.fault)


def _lacks_an_ending(games: Games) -> bool:
    return not {"X", "O", DRAW} <= {turn.outcome for turn in games.endings}


def _is_lopsided(turn: Turn) -> bool:
    """Its board looks different however it is turned or flipped."""
    views = {tuple(turn.board[at] for at in order) for order in SYMMETRIES}
    return turn.goes_on and len(views) == len(SYMMETRIES) and {"X", "O"} <= set(turn.board)


class Witness:
    """The run that shows a fault, and some sound games. To replay these tries an edit quickly."""

    def __init__(self, runner: Runner, all_games: list[Games], fault: ItemFault) -> None:
        self._runner, self._item, self.failed = runner, fault.item, runner.run(fault.keys)
        fitting = [each for each in all_games if _starts(fault.keys, each.setup.keys)]
        self.games = games = (fitting or all_games)[0]
        on_the_way = [turn for turn in games.turns if _starts(fault.keys, turn.keys)]
        self.turn = max(on_the_way, key=lambda turn: len(turn.keys), default=games.turns[0])
        before = self.turn.parent if self.turn.keys == fault.keys else None
        self._up_to_it = runner.run((before or self.turn).keys)
        # One for each outcome and length.
        kinds = {(t.outcome, size_of(t.board)): t for t in games.endings if t.outcome}
        self.finished: list[Turn] = list(kinds.values())
        self.sound = [runner.run(turn.keys) for turn in self.finished[:MOST_SOUND]]

    @property
    def is_in_last_words(self) -> bool:
        """The game ended where it should, and the fault is in what it then printed."""
        # We only guessed that its computer made a winning move, and the fault is that it did not.
        if self._item == "wins" and self.turn.is_supposed:
            return False
        return self._item in OF_PLAY and bool(self.turn.outcome) and not self.turn.fault

    @property
    def stopped_early(self) -> bool:
        """The run ended, in a game that should have gone on."""
        return self.failed.prompt is None and not self.failed.crash and not self.turn.outcome

    def passing_keys(self) -> list[Keys]:
        """A game with the same result is left out, as it may have the same fault."""
        others = [each.keys for each in self.finished if each.outcome != self.turn.outcome]
        return [keys for keys in (self._up_to_it.keys, *others) if keys != self.failed.keys]

    def is_changed_in(self, run: Run) -> bool:
        """`run` has the keys that failed."""
        old = self.failed
        if old.crash or run.prompt != old.prompt or len(run.screens) != len(old.screens):
            return len(run.screens) >= len(old.screens) - 1
        if self._item not in OF_PLAY:  # To refuse, or to play again, takes more than words.
            return not self._have_same_boards(old, run, len(old.screens))
        if self._item == "squares":  # Its guide to the numbers may be on any screen.
            return run.screens != old.screens
        return run.screen() != old.screen()

    def is_harmed_in(self, run: Run) -> bool:
        """Whether it has stopped playing as it rightly did."""
        for_moves = self.games.referee.move_prompts
        if self.is_in_last_words and (run.prompt in for_moves) != (self.failed.prompt in for_moves):
            return True
        if not self._replays(self._up_to_it, len(self._up_to_it.screens)):
            return True
        # The last screen of any game may be just what was wrong.
        return not all(self._replays(old, len(old.screens) - 1) for old in self.sound)

    def _replays(self, old: Run, screens: int) -> bool:
        new = self._runner.run(old.keys)
        ends_alike = (new.prompt is None) == (old.prompt is None) and not new.crash
        is_as_long = len(new.screens) == len(old.screens)
        return ends_alike and is_as_long and self._have_same_boards(old, new, screens)

    def _have_same_boards(self, old: Run, new: Run, screens: int) -> bool:
        read = self.games.reading.read
        return all(
            new.screens[at] == old.screens[at]
            or read(new.screen(at)).boards[-1:] == read(old.screen(at)).boards[-1:]
            for at in range(screens)
        )


def _starts(keys: Keys, start: Keys) -> bool:
    return keys[: len(start)] == start
