"""A strategy under test: every answer that it gave, and any sign of chance or of state.

>>> from tictactoe_widget.checker.context import checking
>>> asked = []
>>> def mine(board): return asked.append(board) or board.free[-len(asked)]
>>> with checking(mine, "mine", None) as context:
...     player = Player(mine, "mine", context)
...     player.ask(Board()), player.ask(Board())
((8,), (7,))
>>> player.varies, player.uses_chance, player.changed_variables
(True, False, {'asked'})
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import groupby

from ..guard import chance
from ..guard.errors import StrategyError
from ..logic.board import Board
from ..logic.tree import Squares
from ..strategy.answers import Answer, Strategy
from ..strategy.priorities import answer_of
from .budget import Meter
from .context import CheckContext

COSTLY_CALLS = 1_500_000  # An answer that would take more is not asked for again just to be sure.


class CheckStopped(Exception):
    """The strategy ran out of time or memory. The error is in its player's `errors`."""


class Player:
    """Asks one strategy, and keeps every answer and every error."""

    def __init__(self, strategy: Strategy, name: str, context: CheckContext) -> None:
        self.strategy, self.name, self.context = strategy, name, context
        self.first_answers: dict[Board, Squares] = {}  # What it offered when it was first asked.
        self.offers: dict[Board, dict[int, Answer]] = {}  # Each square, and an answer with it.
        self.errors: dict[Board, StrategyError] = {}
        self.uses_chance = False
        self.changed_variables: set[str] = set()  # The variables that it has been seen to change.
        self.changed_answers: dict[Board, Squares] = {}  # Answers that differ from the first.
        self._quotes_source = False  # That is slower, so it starts at the first error.
        self._asked_once: list[Board] = []
        self._costly: set[Board] = set()
        self._meter, self._answers = Meter(context.budget), 0
        self._chance, self._looks_early = self._chance_now(), True

    @property
    def varies(self) -> bool:
        """Whether its answers depend on more than the board."""
        return self.uses_chance or bool(self.changed_answers)

    @property
    def may_have_state(self) -> bool:
        return bool(self.changed_variables) or (bool(self.changed_answers) and not self.uses_chance)

    def ask(self, board: Board, is_metered: bool = False) -> Squares:
        """The squares that the strategy offers this time: none, if it fails."""
        self.offers.setdefault(board, {})
        answer = self.answer(board, is_metered)
        self.note(board, answer)
        if not self.changed_variables:
            self.changed_variables.update(slot.name for slot in self.context.snapshot.glance())
        self._answers += 1
        # Looking takes longer than a quick answer does.
        if self._looks_early and self._answers.bit_count() == 1:
            self._notice_chance()
        return answer.squares

    def sample(self, board: Board) -> Squares:
        """The same, paid for out of the budget."""
        return self.ask(board, is_metered=True)

    def note(self, board: Board, answer: Answer, error: StrategyError | None = None) -> None:
        offers = self.offers.setdefault(board, {})
        for square in answer.squares:
            offers.setdefault(square, answer)
        if board not in self.first_answers:
            self.first_answers[board] = answer.squares
            self._asked_once.append(board)
        elif answer.squares != self.first_answers[board]:
            self.changed_answers.setdefault(board, answer.squares)
        if error and not answer.squares:
            self.errors.setdefault(board, error)

    def watch_next_answer(self) -> None:
        """Notice any use of chance by the next answer."""
        if not self.uses_chance:
            self._chance, self._answers = self._chance_now(), 0

    @contextmanager
    def watching(self, looks_early: bool = True) -> Iterator[None]:
        """Notice any use of chance by the answers in this block, at its end if not before."""
        self.watch_next_answer()
        self._looks_early = looks_early
        try:
            yield
        finally:
            self._looks_early = True
            self._notice_chance()

    def look_for_changes(self) -> None:
        """Look through all of its state, where `ask` only glances."""
        self.changed_variables.update(self.context.snapshot.changed(), self.context.unseen_state())

    def ask_again(self) -> None:
        """Go through the same positions backwards and at later times, in case of unseen state."""
        boards, self._asked_once = [] if self.changed_variables else self._asked_once[::-1], []
        boards_again = self.context.progress.through(f"{self.name} a second time", boards)
        with self.watching(), self.context.clock.moving():
            for size, layer in groupby(boards_again, lambda board: len(board.free)):
                for at, board in enumerate(layer):
                    if self.varies:
                        return
                    if self._expected_calls(size) > COSTLY_CALLS:
                        self._costly.add(board)
                    else:
                        again = self.answer(board, is_metered=at == 0 and 4 <= size <= 7)
                        if again.squares != self.first_answers[board]:
                            self.changed_answers[board] = again.squares

    def _expected_calls(self, size: int) -> float:
        """For an answer with so many free squares, if its cost goes on growing as it has."""
        last, before = self._meter.costs[size - 2], self._meter.costs[size - 4]
        return last * last / before if size >= 8 and before else 0

    def answer_with_source(self, board: Board, square: int) -> Answer:
        """The answer that offered this square. If that is safe, ask again to quote its source."""
        answer = self.offers[board][square]
        is_safe = board not in self._costly and not self.varies and not self.may_have_state
        if is_safe and not answer.source and answer.rule_index is None:
            with suppress(StrategyError):
                again = self.context.guard.run(board, answer_of, self.strategy, board, self.name)
                self.offers[board][square] = again if again.squares == answer.squares else answer
        return self.offers[board][square]

    def answer(self, board: Board, is_metered: bool = False) -> Answer:
        """Ask, and keep nothing but an error."""
        quotes_source = self._quotes_source or self.uses_chance or bool(self.changed_variables)
        self.context.clock.before_an_answer()
        run = self._meter.run if is_metered else self.context.guard.run
        try:
            return run(board, answer_of, self.strategy, board, self.name, quotes_source)
        except StrategyError as error:
            if error.ran_out_of or board not in self.errors or self.errors[board].lacks_source:
                self.errors[board] = error
            if error.ran_out_of:
                raise CheckStopped from None
            if error.lacks_source and not quotes_source and not self.context.snapshot.glance():
                self._quotes_source = True
                self.answer(board)  # This time, see which line gives the wrong answer.
            return Answer(())

    def _chance_now(self) -> object:
        return chance.state(), self.context.snapshot.generator_states()

    def _notice_chance(self) -> None:
        self.uses_chance = self.uses_chance or self._chance_now() != self._chance
