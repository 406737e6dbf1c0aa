"""The goal of an experiment on a strategy."""

from collections.abc import Callable, Iterator
from functools import cache

from ...checker.proof import Proof, prove
from ...checker.report import Verdict
from ...guard import chance
from ...guard.errors import StrategyError
from ...logic.board import Board
from ...logic.mistakes import is_mistake
from ...logic.solver import result
from ...logic.tree import Squares, simplest_first, unfinished_positions
from ...strategy.priorities import answer_of
from ..probes import spread
from ..symptoms import moves_in
from .function_bench import FunctionBench
from .goals import Goal

SMALL = 5  # Free squares. Even a plain search of such a board is quick.
MOST_WITNESSES = 30
# Code that uses chance may pass by luck. An edit must get through a trial with no failure, where
# the student's own code had so many.
FAILURES_BY_CHANCE, MOST_ROUNDS = 12, 12

IsWrong = Callable[[Board, int], bool]


def misses_a_line(board: Board, square: int) -> bool:
    """Whether it passes over a win, or else a block."""
    wanted = board.winning_squares(board.turn) or board.winning_squares(board.opponent)
    return bool(wanted) and square not in wanted


class Moves(Goal):
    """The goal of a strategy: to pass its check.

    A player of rules loses to forks even when its code is right. So with `only_lines`, the goal is
    to take every win and make every block.
    """

    def __init__(self, bench: FunctionBench, proof: Proof, only_lines: bool = False) -> None:
        self._bench, self._name, self._start = bench, proof.name, proof.start
        self._marks = "".join(seat.mark for seat in proof.seat_checks)
        self._only_lines = only_lines
        self._is_wrong: IsWrong = misses_a_line if only_lines else is_mistake
        # Witnesses are boards on which it has failed. The last to refute an edit comes first.
        self._witnesses: list[Board] = []
        self._large: list[Board] = []  # Witnesses that take long to search.
        self._passing: list[Board] = []
        self._answers: dict[Board, Squares] = {}  # In this round of a trial.
        self._errors_at_start: set[Board] = set()
        self._rounds = 1
        self._add_witnesses(proof)

    def _add_witnesses(self, proof: Proof) -> None:
        boards = sorted(self._failing(proof), key=lambda b: (len(b.free), simplest_first(b)))
        for mark in self._marks:
            own = [board for board in boards if board.turn == mark]
            if self._bench.searches:
                small = [board for board in own if len(board.free) <= SMALL]
                self._witnesses[:0] = small[:MOST_WITNESSES]
                self._large += [] if small else own[:2]
            else:
                self._witnesses[:0] = spread(own, MOST_WITNESSES)

    def _failing(self, proof: Proof) -> set[Board]:
        wrong = {board for board, square in moves_in(proof) if self._is_wrong(board, square)}
        return wrong | set(proof.errors)

    def start(self) -> bool:
        """Keep the witnesses that the copy fails too, and see how many rounds its chance needs."""
        before, large, self._large = chance.state(), self._large, []
        with self._bench.first_run():
            if not (failing := list(self._failures())) and large:
                self._large = large
                failing = list(self._failures())
        self._errors_at_start = {board for board in self._answers if not self._answers[board]}
        passing = [board for board in self._answers if not self._fails(board)]
        self._passing = [board for board in passing if len(board.free) <= SMALL][:MOST_WITNESSES]
        small = [board for board in failing if board not in self._large]
        self._witnesses = sorted(small, key=lambda board: len(board.free))[: 2 * MOST_WITNESSES]
        if failing and chance.state() != before:
            failures, self._rounds = 0, 0
            while failures < FAILURES_BY_CHANCE:
                if self._rounds == MOST_ROUNDS:
                    return False
                failures, self._rounds = failures + len([*self._failures()]), self._rounds + 1
        return bool(failing)

    def flaws(self) -> int | None:
        for _ in range(self._rounds):
            for board in self._failures():
                self.does_harm = not self._answers[board] and board not in self._errors_at_start
                if board not in self._large:
                    self._witnesses = [board, *(b for b in self._witnesses if b is not board)]
                return None
        is_flaw = _is_not_best if self._bench.searches else misses_a_line
        return sum(
            not self._ask(board) or any(is_flaw(board, square) for square in self._ask(board))
            for board in _test_boards(self._marks)
        )

    def failures(self) -> int:
        if not self._only_lines:
            return len([*self._failures()])
        self._answers = {}  # The same boards each time, as one early error hides all that follow.
        return sum(map(self._fails, dict.fromkeys(self._witnesses + _test_boards(self._marks))))

    def run_some(self) -> None:
        boards = _test_boards(self._marks)[::3]
        if not self._bench.searches:  # It may have rules for the opening.
            boards += [b for b in unfinished_positions()[:400:7] if b.turn in self._marks]
        self._ask_afresh(boards + self._witnesses[:5])

    def run_failing(self) -> None:
        self._ask_afresh(self._witnesses[:1])

    def run_passing(self) -> None:
        self._ask_afresh(self._passing)

    def _ask_afresh(self, boards: list[Board]) -> None:
        self._answers = {}
        for board in boards:
            self._ask(board)

    def whole_check(self) -> str:
        context = self._bench.context()
        proof = prove(context.code, self._name, context, self._marks, self._start)
        for error in proof.errors.values():
            self._bench.note(error)
        if self._failing(proof) or context.budget.cut_short:
            self._add_witnesses(proof)
            return ""
        sampled = "" if proof.is_exact else " that was tried"
        if proof.verdict <= Verdict.NO_LOSS_FOUND:
            return f"the program pass every game{sampled}"
        if self._only_lines:
            return f"the program take every win and make every block{sampled}"
        return ""

    def _failures(self) -> Iterator[Board]:
        """A right search is right everywhere. Rules need only be right where they can get to."""
        self._answers = {}
        if self._bench.searches:
            boards = dict.fromkeys(self._witnesses + _test_boards(self._marks) + self._large)
            yield from filter(self._fails, boards)
            return
        failed = set()
        for board in self._witnesses:
            if self._fails(board) and self._gets_to(board, self._start):
                failed.add(board)
                yield board
        for mark in self._marks:
            yield from (b for b in self._met(mark) if b not in failed and self._fails(b))

    def _fails(self, board: Board) -> bool:
        squares = self._ask(board)
        return not squares or any(self._is_wrong(board, square) for square in squares)

    def _met(self, mark: str) -> Iterator[Board]:
        """Each board that it can meet in this seat, a game at a time."""
        waiting, seen = [self._start], set()
        while waiting:
            if (board := waiting.pop()) not in seen and not board.is_over:
                seen.add(board)
                if board.turn == mark:
                    yield board
                waiting += map(board.after, self._ask(board) if board.turn == mark else board.free)

    def _ask(self, board: Board) -> Squares:
        if board not in self._answers:
            try:
                question = answer_of, self._bench.code, board, "", False
                self._answers[board] = self._bench.guard.run(board, *question).squares
                self._bench.note_answer()
            except StrategyError as error:
                self._bench.note(error)
                self._answers[board] = ()
        return self._answers[board]

    def _gets_to(self, target: Board, board: Board) -> bool:
        """Whether its own answers can lead from this board to the target."""
        if len(board.free) <= len(target.free) or board.is_over:
            return board == target
        squares = self._ask(board) if board.turn == target.turn else board.free
        return any(
            self._gets_to(target, board.after(s)) for s in squares if target[s] == board.turn
        )


def _is_not_best(board: Board, square: int) -> bool:
    return result(board, square) != result(board)


@cache
def _test_boards(marks: str) -> list[Board]:
    """Small boards of all kinds, most of them with a better and a worse move."""
    boards = [b for b in unfinished_positions() if b.turn in marks and len(b.free) <= SMALL]
    telling = [b for b in boards if any(_is_not_best(b, square) for square in b.free)]
    some = telling[:: len(telling) // 110] + boards[:: len(boards) // 30]
    return sorted(dict.fromkeys(some), key=lambda board: len(board.free))
