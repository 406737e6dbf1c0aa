"""A strategy under examination: what it has answered, and whether it would again."""

from collections.abc import Iterator
from contextlib import contextmanager
from math import inf
from time import monotonic

from ..logic.board import Board
from ..running import chance
from ..running.answers import Strategy
from ..running.errors import StrategyError
from ..running.guard import Guard
from ..running.priorities import Answer, ask
from .progress import Progress

# Times to ask about one position when sampling, by the seconds that one answer takes.
# The steps are far apart so that a busy computer seldom changes the sample.
_SAMPLES = ((0.002, 24), (0.05, 6), (1.0, 2))


class Halt(Exception):
    """The examination cannot go on. The reason is in the player's `errors`."""


@contextmanager
def examination(time_limit: float | None) -> Iterator[Guard]:
    """A guard under which chance repeats, and is noticed."""
    with chance.seeded(0), Guard(time_limit) as guard:
        guard.capture.watch_for_chance()
        yield guard


class Player:
    """Asks one strategy, and keeps every answer and every error."""

    def __init__(self, strategy: Strategy, name: str, guard: Guard, progress: Progress) -> None:
        self.strategy, self.name = strategy, name
        self.offers: dict[Board, dict[int, Answer]] = {}  # Each square, and an answer with it.
        self.errors: dict[Board, StrategyError] = {}
        self.varies = False  # Whether any sign of chance or memory has been seen.
        self._guard, self._progress = guard, progress
        self._seconds: dict[Board, float] = {}
        self._first: dict[Board, tuple[int, ...]] = {}
        self._seeded: dict[Board, tuple[int, ...]] = {}
        self._asked_once: list[Board] = []

    def ask(self, board: Board) -> tuple[int, ...]:
        """The squares that the strategy offers this time: none, if it fails."""
        if board not in self.offers:
            self.offers[board] = {}
        started = monotonic()
        try:
            answer = self._guard.run(board, ask, self.strategy, board, self.name)
        except StrategyError as error:
            if error._timed_out:
                self.errors[board] = error
                raise Halt from None
            self.errors.setdefault(board, error)
            answer = Answer(())
        now = monotonic()
        if now - started < self._seconds.get(board, inf):
            self._seconds[board] = now - started
        self._progress.step(now, self.name)
        for square in answer.squares:
            self.offers[board].setdefault(square, answer)
        return answer.squares

    def ask_once(self, board: Board) -> tuple[int, ...]:
        """The squares that the strategy offered when it was first asked about this board."""
        if board not in self._first:
            self._first[board] = self.ask(board)
            self._asked_once.append(board)
        return self._first[board]

    def ask_again(self) -> None:
        """Go through the same positions backwards, to see whether any answer changes."""
        with self.noticing_chance():
            while self._asked_once and not self.varies:
                self.varies = not self.still_agrees(self._asked_once.pop())

    @contextmanager
    def noticing_chance(self) -> Iterator[None]:
        before, self._guard.capture.used_chance = chance.state(), False
        yield
        self.varies |= self._guard.capture.used_chance or chance.state() != before

    def sample(self, board: Board) -> bool:
        """Ask with several seeds. False if the seed is not all that its answer depends on."""
        if board not in self.offers:
            chance.reseed(_seed(board, 99))
            self.ask(board)
        answers: list[tuple[int, ...]] = []
        while len(answers) + 1 < self._samples(board):
            chance.reseed(_seed(board, len(answers)))
            answers.append(self.ask(board))
        if len(answers) < 2:
            return True
        self._seeded[board] = answers[0]
        return self.still_agrees(board)

    def still_agrees(self, board: Board) -> bool:
        """Whether it gives the answer that it gave before. A very slow one is not asked."""
        if board in self._seeded:
            chance.reseed(_seed(board, 0))
            return self.ask(board) == self._seeded[board]
        very_slow = self._seconds[board] >= _SAMPLES[-1][0]
        return self.varies or very_slow or self.ask(board) == self._first[board]

    def forget_offers(self) -> None:
        self.offers, self.errors = {}, {}

    def _samples(self, board: Board) -> int:
        return next((times for limit, times in _SAMPLES if self._seconds[board] < limit), 1)


def _seed(board: Board, attempt: int) -> int:
    return attempt << 18 | board._mine << 9 | board._theirs


def games_to_play(seconds: float) -> int:
    """How many whole games to sample, when the quickest of the first few took this long."""
    return 2000 if seconds < 0.005 else 200 if seconds < 0.1 else 20 if seconds < 2 else 3
