"""Ask a strategy about boards: what it answers, and whether it would answer so again."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from math import inf
from time import monotonic
from typing import NamedTuple

from ..guard import chance
from ..guard.errors import StrategyError
from ..guard.guard import Guard
from ..logic.board import Board
from ..logic.solver import legal_squares
from ..logic.tree import MovesFrom, Squares, layers
from ..strategy.answers import Strategy
from ..strategy.priorities import Answer, answer_of
from .progress import Progress, Say, progress_line

# The size of a sample, by the most seconds that one item of it may take.
# The steps are far apart so that a busy computer seldom changes the sample.
_SAMPLES = {0.002: 24, 0.05: 6, 1: 2, inf: 1}  # Answers about one position.
_GAMES = {0.005: 2000, 0.1: 200, 2: 20, inf: 3}  # Whole games.


class Halt(Exception):
    """The examination cannot go on. The reason is in an interview's `errors`."""


class Examination(NamedTuple):
    guard: Guard
    progress: Progress


@contextmanager
def examine(time_limit: float | None, say: Say | None = None) -> Iterator[Examination]:
    """A guard under which chance repeats and is noticed. Progress goes to `say`, or on a line."""
    with progress_line() as line, chance.seeded(0), Guard(time_limit) as guard:
        guard.capture.watch_for_chance()
        yield Examination(guard, Progress(say or line))


class Interview:
    """Asks one strategy, and keeps every answer and every error."""

    def __init__(self, strategy: Strategy, name: str, exam: Examination) -> None:
        self.strategy, self.name = strategy, name
        self.first: dict[Board, Squares] = {}  # What it offered when it was first asked.
        self.offers: dict[Board, dict[int, Answer]] = {}  # Each square, and an answer with it.
        self.errors: dict[Board, StrategyError] = {}
        self.uses_chance = self.has_memory = False
        self._guard, self._progress = exam
        self._seconds: dict[Board, float] = {}
        self._seeded: dict[Board, Squares] = {}
        self._asked_once: list[Board] = []

    @property
    def varies(self) -> bool:
        return self.uses_chance or self.has_memory

    def ask(self, board: Board) -> Squares:
        """The squares that the strategy offers this time: none, if it fails."""
        offers, started = self.offers.setdefault(board, {}), monotonic()
        try:
            answer = self._guard.run(board, answer_of, self.strategy, board, self.name)
        except StrategyError as error:
            if error.timed_out:
                self.errors[board] = error
                raise Halt from None
            self.errors.setdefault(board, error)
            answer = Answer(())
        now = monotonic()
        self._seconds[board] = min(now - started, self._seconds.get(board, inf))
        self._progress.step(now, self.name)
        for square in answer.squares:
            offers.setdefault(square, answer)
        return answer.squares

    def ask_once(self, boards: Iterable[Board]) -> None:
        """Fill in `first` for these boards, and notice any use of chance."""
        if new := [board for board in boards if board not in self.first and not board.is_over]:
            before = self._guard.chance_state()
            for board in new:
                self.first[board] = self.ask(board)
            self.uses_chance |= self._guard.chance_state() != before
            self._asked_once += new

    def ask_again(self) -> None:
        """Go through the same positions backwards, to see whether anything changes."""
        before = self._guard.chance_state()
        while self._asked_once and not self.varies:
            self.has_memory = not self.still_agrees(self._asked_once.pop())
        self.has_memory |= self._guard.chance_state() != before

    def sample(self, board: Board) -> bool:
        """Ask with several seeds. False if the seed is not all that its answer depends on."""
        if board not in self.offers:
            chance.reseed(_seed(board, 99))
            self.ask(board)
        answers: list[Squares] = []
        while len(answers) + 1 < _how_many(_SAMPLES, self._seconds[board]):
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
        very_slow = _how_many(_SAMPLES, self._seconds[board]) == 1
        return self.varies or very_slow or self.ask(board) == self.first[board]


def ask_everywhere(start: Board, sides: dict[str, Interview]) -> MovesFrom:
    """Ask each side about every board that it can meet, and return the moves that they make.

    A side with no interview may play anywhere. Afterwards, each knows whether it `varies`.
    """

    def moves(board: Board) -> Sequence[int]:
        side = sides.get(board.turn)
        return side.first.get(board, ()) if side else legal_squares(board)

    for layer in layers(start, moves):
        if side := sides.get(layer[0].turn):
            side.ask_once(layer)
    for side in sides.values():
        side.ask_again()
    return moves


def sample_games(
    start: Board, choose: Callable[[Board, Squares], int | None]
) -> Iterator[tuple[Squares, Board]]:
    """Whole games, each with its last board. The slower they are, the fewer there are."""
    chance.reseed(0)
    played, quickest = 0, inf
    while played < _how_many(_GAMES, quickest):
        board, started = start, monotonic()
        game: Squares = ()
        while not board.is_over and (square := choose(board, game)) is not None:
            board, game = board.after(square), (*game, square)
        played += 1
        if played <= 3:
            quickest = min(quickest, monotonic() - started)
        yield game, board


def _how_many(sizes: dict[float, int], seconds: float) -> int:
    return next(size for most, size in sizes.items() if seconds <= most)


def _seed(board: Board, attempt: int) -> int:
    """A different number for every board and attempt."""
    places = [s + 9 * (mark == board.turn) for s, mark in enumerate(board) if mark]
    return attempt * 2**18 + sum(2**place for place in places)
