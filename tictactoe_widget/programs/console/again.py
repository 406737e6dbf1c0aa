"""Start a second game, and see that nothing of the first is left in it."""

from collections.abc import Iterator

from ..program import UnreadableProgram
from ..terminal import Run, typed
from .endings import Endings
from .games import Games, play_games
from .offers import ITEM, offer_faults
from .questions import NO_CHOICE, Questions
from .reading import size_of
from .referee import Referee
from .setups import MOST_TRIED_AGAIN, Setup
from .turns import ItemFault, Turn, extends, free_on

MOST_TURNS = 240  # Of second games, after each kind of ending.


class SecondGames:
    """`faults` and `was_played` are filled in at once. A first game fails `failing` too."""

    def __init__(self, games: Games, endings: Endings, failing: set[str]) -> None:
        self._referee, self._failing = games.referee, failing
        self._runner, self._reading = games.referee.runner, games.referee.reading
        self.faults: list[ItemFault] = []
        self.was_played = False
        self._after_a_second: list[ItemFault] = []  # A game that calls itself may ask twice there.
        shortest_last = sorted(endings.finished, key=lambda turn: -size_of(turn.board))
        for turn in {turn.outcome: turn for turn in shortest_last if turn.prompt}.values():
            self.faults += self._after(turn) or offer_faults(self._referee, turn)
        self.faults = self.faults or self._after_a_second

    def _after(self, ending: Turn) -> list[ItemFault]:
        questions, unless_it_starts = Questions(self._runner, ending.keys, MOST_TRIED_AGAIN), []
        for run in questions.runs():
            answers = [key.lower() for key in typed(run.keys[len(ending.keys) :])]
            if run.prompt and (setup := Setup.at(self._runner, run.keys, self._reading)):
                return list(self._faults_in(setup))
            may_have_started = run.prompt and (answers or ending.starts_again)
            if may_have_started and (stale := self._with_old_marks(ending, run)):
                words = "A new game should start on an empty board, but it has the old marks."
                return [ItemFault(ITEM, words, stale.keys)]
            is_a_yes = answers[:1] in (["y"], ["yes"]) and not questions.doubts
            if is_a_yes and run.crash:
                unless_it_starts.append(
                    ItemFault(ITEM, "It should start a new game.", run.keys, run.crash)
                )
            elif is_a_yes and len(answers) == 1 and self._only_asks_again(ending, run):
                words = "It should start a new game, but it only asked the same question."
                unless_it_starts.append(ItemFault(ITEM, words, run.keys))
            elif run.prompt not in self._referee.move_prompts:
                questions.answer(run)
        return unless_it_starts[:1]

    def _only_asks_again(self, ending: Turn, run: Run) -> bool:
        """It took the answer, which it shows by treating a meaningless one another way."""
        refused = self._runner.run((*ending.keys, NO_CHOICE))
        return run.prompt == ending.prompt and run.screens[-1] != refused.screens[-1]

    def _with_old_marks(self, ending: Turn, run: Run) -> Run | None:
        """A run in which it takes moves again, on a board that is not empty."""
        shown = self._reading.last_board(run.screen())
        old = shown if shown and size_of(shown) > 1 and extends(ending.board, shown) else None
        if old and run.keys != ending.keys and run.prompt in self._referee.move_prompts:
            return run
        for square in free_on(old or ending.board):
            moved = self._runner.run((*run.keys, *self._reading.moves[square]))
            board = self._reading.last_board(moved.screen()) if moved.took_all else None
            if board and board[square] and size_of(board) > 3:
                return run if old else moved
        return None

    def _faults_in(self, setup: Setup) -> Iterator[ItemFault]:
        try:
            games = play_games(Referee(self._runner, setup), lambda g: len(g.turns) < MOST_TURNS)
            endings = Endings(games)
        except UnreadableProgram:
            return
        self.was_played = True
        faults = [*games.faults, *endings.faults()]
        for ending in [turn for turn in endings.finished if turn.prompt][:1]:
            self._after_a_second += offer_faults(games.referee, ending)
        for fault in faults:
            if fault.item not in self._failing:
                words = f"This goes wrong only in a second game. {fault.words}"
                yield fault._replace(item=ITEM, words=words)
