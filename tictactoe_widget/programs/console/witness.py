"""The run that shows a fault, and some sound games. To replay these tries an edit quickly."""

from ..runner import Runner
from ..terminal import Keys, Run
from .games import Games
from .items import OF_PLAY
from .reading import size_of
from .turns import ItemFault, Turn

MOST_SOUND = 4


class Witness:
    """Make it before any edit."""

    def __init__(self, runner: Runner, all_games: list[Games], fault: ItemFault) -> None:
        self._runner, self._item, self.failed = runner, fault.item, runner.run(fault.keys)
        fitting = [each for each in all_games if _starts(fault.keys, each.referee.setup.keys)]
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
        read = self.games.referee.reading.read
        return all(
            new.screens[at] == old.screens[at]
            or read(new.screen(at)).boards[-1:] == read(old.screen(at)).boards[-1:]
            for at in range(screens)
        )


def _starts(keys: Keys, start: Keys) -> bool:
    return keys[: len(start)] == start
