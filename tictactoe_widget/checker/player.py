"""A strategy under test: every answer that it gave, and any sign of chance or of state.

>>> from tictactoe_widget.checker.context import checking
>>> asked = []
>>> def mine(board): return asked.append(board) or board.free[-len(asked)]
>>> with checking(mine, None) as context:
...     player = Player(mine, "mine", context, State(mine, "mine"))
...     player.ask(Board()), player.ask(Board())
((8,), (7,))
>>> player.varies, player.uses_chance, player.changed_variables
(True, False, {'asked'})
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from time import perf_counter

from ..guard import chance
from ..guard.errors import StrategyError
from ..guard.state import State
from ..logic.board import Board
from ..logic.tree import Squares
from ..strategy.answers import Answer, Strategy
from ..strategy.priorities import answer_of
from .budget import at_most
from .context import CheckContext

SLOW_SECONDS = 1  # An answer that took this long is not asked for again just to be sure.
SLOTS_WATCHED = 200  # Its nearest variables and containers, compared after every answer.


class CheckStopped(Exception):
    """The strategy ran out of time or memory. The error is in its player's `errors`."""


class Player:
    """Asks one strategy, and keeps every answer and every error."""

    def __init__(
        self, strategy: Strategy, name: str, context: CheckContext, initial_state: State
    ) -> None:
        self.strategy, self.name, self.context = strategy, name, context
        self.initial_state = initial_state  # Its state as the student left it.
        self.first_answers: dict[Board, Squares] = {}  # What it offered when it was first asked.
        self.offers: dict[Board, dict[int, Answer]] = {}  # Each square, and an answer with it.
        self.errors: dict[Board, StrategyError] = {}
        self.uses_chance = False
        self.changed_variables: set[str] = set()  # The variables that it has been seen to change.
        self.changed_answers: dict[Board, Squares] = {}  # Answers that differ from the first.
        self._quotes_source = False  # That is slower, so it starts at the first error.
        self._quick: list[Board] = []
        self._slow: set[Board] = set()
        self._chance = self._chance_now()

    @property
    def varies(self) -> bool:
        """Whether its answers depend on more than the board."""
        return self.uses_chance or bool(self.changed_answers)

    @property
    def may_have_state(self) -> bool:
        has_hidden_state = bool(self.changed_answers) and not self.uses_chance
        return bool(self.changed_variables) or has_hidden_state or not self.initial_state.complete

    def ask(self, board: Board) -> Squares:
        """The squares that the strategy offers this time: none, if it fails."""
        offers, started = self.offers.setdefault(board, {}), perf_counter()
        answer = self._answer(board)
        seconds = perf_counter() - started
        for square in answer.squares:
            offers.setdefault(square, answer)
        if board not in self.first_answers:
            self.first_answers[board] = answer.squares
            if seconds < SLOW_SECONDS:
                self._quick.append(board)
            else:
                self._slow.add(board)
        elif answer.squares != self.first_answers[board]:
            self.changed_answers.setdefault(board, answer.squares)
        if not self.changed_variables:
            self.changed_variables.update(self.initial_state.changed(SLOTS_WATCHED))
        if seconds > 0.001:
            self._notice_chance()
        return answer.squares

    @contextmanager
    def watching(self) -> Iterator[None]:
        """Look thoroughly for chance and for changes, over the questions in this block."""
        self._chance = self._chance_now()
        try:
            yield
        finally:
            self._notice_chance()
            self.changed_variables.update(self.initial_state.changed())

    def ask_again(self) -> None:
        """Go through the same positions backwards, in case it has state that we cannot see."""
        boards, self._quick = [] if self.changed_variables else self._quick[::-1], []
        with self.watching():
            for board in self.context.progress.through(f"{self.name} a second time", boards):
                if self.varies:
                    break
                if (squares := self._answer(board).squares) != self.first_answers[board]:
                    self.changed_answers[board] = squares

    def ask_out_of_order(self, seconds: float) -> None:
        """Ask out of order, as Undo may. Only changed answers are kept, as no game went so."""
        scratch = Player(self.strategy, self.name, self.context, self.initial_state)
        scratch.first_answers, scratch.changed_answers = self.first_answers, self.changed_answers
        boards = sorted(self._quick, key=lambda board: len(board.free))
        work = f"{self.name} once more"
        with suppress(CheckStopped):
            for at in at_most(len(boards), seconds, self.context.progress, work):
                scratch.ask(boards[at])

    def answer_with_source(self, board: Board, square: int) -> Answer:
        """The answer that offered this square. If that is safe, ask again to quote its source."""
        answer = self.offers[board][square]
        is_safe = board not in self._slow and not self.varies and not self.may_have_state
        if is_safe and not answer.source and answer.rule_index is None:
            with suppress(StrategyError):
                again = self.context.guard.run(board, answer_of, self.strategy, board, self.name)
                self.offers[board][square] = again if again.squares == answer.squares else answer
        return self.offers[board][square]

    def _answer(self, board: Board) -> Answer:
        quotes_source = self._quotes_source or self.uses_chance or bool(self.changed_variables)
        try:
            return self.context.guard.run(
                board, answer_of, self.strategy, board, self.name, quotes_source
            )
        except StrategyError as error:
            if error.ran_out_of or board not in self.errors or self.errors[board].lacks_source:
                self.errors[board] = error
            if error.ran_out_of:
                raise CheckStopped from None
            if (
                error.lacks_source
                and not quotes_source
                and not self.initial_state.changed(SLOTS_WATCHED)
            ):
                self._quotes_source = True
                self._answer(board)  # This time, see which line gives the wrong answer.
            return Answer(())

    def _chance_now(self) -> object:
        return chance.state(), self.initial_state.generator_states()

    def _notice_chance(self) -> None:
        self.uses_chance = self.uses_chance or self._chance_now() != self._chance
