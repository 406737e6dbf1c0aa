"""Ask a strategy about boards, and notice whether it uses chance or remembers anything."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from time import perf_counter
from typing import NamedTuple

from ..guard import chance
from ..guard.errors import StrategyError
from ..guard.guard import Guard
from ..guard.state import State
from ..logic.board import Board
from ..logic.solver import legal_squares
from ..logic.tree import MovesFrom, Squares, layers
from ..strategy.answers import Answer, Strategy
from ..strategy.priorities import answer_of
from .progress import Progress, Say, progress_line

SAMPLE_SECONDS = 16  # For all the sampling in one check or comparison.
SLOW_SECONDS = 1  # An answer that took this long is not asked for again just to be sure.
NEAREST = 200  # So many of its variables and containers are looked at after every answer.

Choose = Callable[[Board, Squares], int | None]


class Halt(Exception):
    """The examination cannot go on. The reason is in an interview's `errors`."""


class Examination(NamedTuple):
    guard: Guard
    progress: Progress


@contextmanager
def examine(
    code: object, time_limit: float | None, say: Say | None = None
) -> Iterator[Examination]:
    """A guard under which chance repeats. Progress goes to `say`, or on a line of its own."""
    with progress_line() as line, chance.seeded(0), Guard(code, time_limit, True) as guard:
        yield Examination(guard, Progress(say or line))


class Interview:
    """Asks one strategy, and keeps every answer and every error."""

    def __init__(self, strategy: Strategy, name: str, exam: Examination, left: State) -> None:
        self.strategy, self.name, self.exam = strategy, name, exam
        self.left = left  # Its state as the student left it.
        self.first: dict[Board, Squares] = {}  # What it offered when it was first asked.
        self.offers: dict[Board, dict[int, Answer]] = {}  # Each square, and an answer with it.
        self.errors: dict[Board, StrategyError] = {}
        self.uses_chance = False
        self.changes: set[str] = set()  # The variables that it has been seen to change.
        self.second_thoughts: dict[Board, Squares] = {}  # Answers that differ from the first.
        self._watched = False  # Watching costs a little, so it starts with the first trouble.
        self._quick: list[Board] = []
        self._slow: set[Board] = set()
        self._chance = self._chance_now()

    @property
    def varies(self) -> bool:
        """Whether its answers depend on more than the board."""
        return self.uses_chance or bool(self.second_thoughts)

    @property
    def may_remember(self) -> bool:
        has_hidden_memory = bool(self.second_thoughts) and not self.uses_chance
        return bool(self.changes) or has_hidden_memory or not self.left.complete

    def ask(self, board: Board) -> Squares:
        """The squares that the strategy offers this time: none, if it fails."""
        offers, started = self.offers.setdefault(board, {}), perf_counter()
        answer = self._answer(board)
        seconds = perf_counter() - started
        for square in answer.squares:
            offers.setdefault(square, answer)
        if board not in self.first:
            self.first[board] = answer.squares
            if seconds < SLOW_SECONDS:
                self._quick.append(board)
            else:
                self._slow.add(board)
        elif answer.squares != self.first[board]:
            self.second_thoughts.setdefault(board, answer.squares)
        if not self.changes:
            self.changes.update(self.left.changed(NEAREST))
        if seconds > 0.001:
            self._notice_chance()
        return answer.squares

    @contextmanager
    def noticing(self) -> Iterator[None]:
        """Look thoroughly for chance and for changes, over the questions in this block."""
        self._chance = self._chance_now()
        try:
            yield
        finally:
            self._notice_chance()
            self.changes.update(self.left.changed())

    def ask_again(self) -> None:
        """Go through the same positions backwards, in case it has a memory that we cannot see."""
        boards, self._quick = [] if self.changes else self._quick[::-1], []
        with self.noticing():
            for board in self.exam.progress.through(f"{self.name} a second time", boards):
                if self.varies:
                    break
                if (squares := self._answer(board).squares) != self.first[board]:
                    self.second_thoughts[board] = squares

    def ask_out_of_order(self, seconds: float) -> None:
        """Ask as Undo or `explain` may. Only a change of answer is kept: these are no games."""
        aside = Interview(self.strategy, self.name, self.exam, self.left)
        aside.first, aside.second_thoughts = self.first, self.second_thoughts
        boards = sorted(self._quick, key=lambda board: len(board.free))
        with suppress(Halt):
            for at in at_most(len(boards), seconds, self.exam.progress, f"{self.name} once more"):
                aside.ask(boards[at])

    def answer_with_line(self, board: Board, square: int) -> Answer:
        """The answer that offered this square. If it is safe to, ask again to see its line."""
        answer = self.offers[board][square]
        is_safe = board not in self._slow and not self.varies and not self.may_remember
        if is_safe and not answer.line and answer.rung is None:
            with suppress(StrategyError):
                again = self.exam.guard.run(board, answer_of, self.strategy, board, self.name)
                self.offers[board][square] = again if again.squares == answer.squares else answer
        return self.offers[board][square]

    def _answer(self, board: Board) -> Answer:
        watched = self._watched or self.uses_chance or bool(self.changes)
        try:
            return self.exam.guard.run(board, answer_of, self.strategy, board, self.name, watched)
        except StrategyError as error:
            if error.ran_out_of or board not in self.errors or self.errors[board].lacks_line:
                self.errors[board] = error
            if error.ran_out_of:
                raise Halt from None
            if error.lacks_line and not watched and not self.left.changed(NEAREST):
                self._watched = True
                self._answer(board)  # This time, see which line gives the wrong answer.
            return Answer(())

    def _chance_now(self) -> object:
        return chance.state(), self.left.generator_states()

    def _notice_chance(self) -> None:
        self.uses_chance = self.uses_chance or self._chance_now() != self._chance


def ask_everywhere(start: Board, sides: dict[str, Interview]) -> MovesFrom:
    """Ask each side about every board that it can meet, and return the moves that they make.

    A side with no interview may play anywhere. This gives up at the first sign of chance.
    If there is one side, it gives up at a sign of memory too, since whole games are needed then.
    """

    def moves(board: Board) -> Sequence[int]:
        side = sides.get(board.turn)
        return side.first.get(board, ()) if side else legal_squares(board)

    for layer in layers(start, moves):
        if side := sides.get(layer[0].turn):
            boards = [board for board in layer if board not in side.first and not board.is_over]
            work = f"{side.name} as {layer[0].turn}, move {10 - len(layer[0].free)} of 9"
            with side.noticing():
                for board in side.exam.progress.through(work, boards):
                    if side.uses_chance or (side.may_remember and len(sides) == 1):
                        return moves
                    side.ask(board)
    for side in sides.values():
        side.ask_again()
    return moves


def play_out(start: Board, choose: Choose) -> tuple[Squares, Board]:
    """One whole game and its last board. It ends early if `choose` has no move."""
    board, game = start, Squares()
    while not board.is_over and (square := choose(board, game)) is not None:
        board, game = board.after(square), (*game, square)
    return game, board


def at_most(times: int, seconds: float, progress: Progress, work: str) -> Iterator[int]:
    """Count up to `times`, or until the seconds have passed. It always counts once."""
    started = perf_counter()
    for done in range(times):
        used = (perf_counter() - started) / seconds
        if done and used >= 1:
            return
        progress.step(work, max(done / times, used), 1)
        yield done
