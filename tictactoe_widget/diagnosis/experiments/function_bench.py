"""The bench for a student's functions: a copy of them, run under the check's guard."""

import ast
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import replace
from math import perm

from ...checker.budget import Budget
from ...checker.context import CheckContext
from ...guard import chance
from ...guard.errors import StrategyError
from ...guard.reach import Reach
from ...guard.snapshot import Snapshot
from ...logic.board import Board
from ...strategy.adapt import Adapted
from ...strategy.priorities import Priorities
from ...tracing.functions import may_recurse
from ..probes import WORK, give_up_after
from .bench import Bench, T
from .helper_calls import Spelling
from .outside import way_out
from .parts import CodePart, parts_of
from .program_copy import ProgramCopy, copy_of

STEPS_AN_ANSWER = 250  # For our own work around each answer.

# What one answer may take: so many steps, or ten times what the student's own code took.
LEAST_STEPS = 20_000
STEPS_A_POSITION = 300  # More, for each one that a search could visit.
MOST_STEPS = 150_000_000
FIRST_STEPS = 1_000_000  # More for the student's own code, until it has run away with so many.

_POSITIONS = [sum(perm(free, moves) for moves in range(free + 1)) for free in range(10)]
_CHANCE = re.compile(r"\b(random|rand|randint|randrange|uniform|choice)$")


@contextmanager
def bench_for(code: object, context: CheckContext) -> Iterator["FunctionBench | None"]:
    """None if the code cannot be copied, or if an edited copy could do real harm."""
    program = None
    if Reach(code, "").functions:
        context.snapshot.restore()
        try:
            program = context.guard.run(Board(), copy_of, code)
        except StrategyError as error:
            if error.ran_out_of == "time":
                context.budget.allow(1, WORK).cut_short()
    bench = FunctionBench(program, context) if program and not way_out(program.code) else None
    context.guard.in_experiment = bench.before_answer if bench else None
    try:
        yield bench
    finally:
        context.guard.in_experiment = None


class FunctionBench(Bench):
    """Run its `code` through `guard`."""

    def __init__(self, program: ProgramCopy, context: CheckContext) -> None:
        super().__init__(program.steps, context.budget, context.progress)
        self.code, self.guard, self._context = program.code, context.guard, context
        reach = Reach(self.code, "")
        self.functions = [function for _, function in reach.functions]
        self.namespace = {k: v for each in self.functions for k, v in each.__globals__.items()}
        self.searches = may_recurse(self.code)
        self.parts = parts_of(self.functions)
        self.spelling = Spelling({"X": "X", "O": "O"})
        if isinstance(self.code, Adapted):
            self.spelling = Spelling(self.code.marks, self.code.board_format.blanks)
        if isinstance(self.code, Priorities):
            self.rules = [rule for _, rule in self.code.rules]
        self._caches, self._state = reach.caches, Snapshot(self.code, "")
        self._usual: Counter[int] = Counter()  # The most steps taken, by number of free squares.
        self._is_first_run = False
        self._size = self._steps_before = self._steps_lost = 0

    def reset(self) -> None:
        self._state.restore_all()
        for _, cached in self._caches:
            cached.cache_clear()
        chance.reseed(0)

    def call(self, function: Callable[[], T]) -> T | None:
        try:
            return self.guard.run(Board(), function)
        except StrategyError as error:
            self.note(error)
            return None

    def is_weak_on_purpose(self, parts: Collection[CodePart]) -> bool:
        return any(map(_tosses_a_coin, parts))

    def context(self) -> CheckContext:
        """For a check of the copy as it is now."""
        own = {
            "snapshot": Snapshot(self.code, ""),
            "budget": Budget(self.guard),
            "caches": self._caches,
        }
        return replace(self._context, code=self.code, **own)  # type: ignore[arg-type]

    def note(self, error: StrategyError) -> None:
        """An answer of the copy has ended with this error."""
        give_up_after(error, self.allowance)
        if error.ran_out_of:
            self._steps_lost += self.steps_taken - self._steps_before

    @contextmanager
    def first_run(self) -> Iterator[None]:
        """In this block the code is unedited, and shows how many steps an answer takes."""
        self._is_first_run = True
        try:
            yield
        finally:
            self._is_first_run = False

    def note_answer(self) -> None:
        """The last answer came to its end, so its steps were honest work."""
        if self._is_first_run:
            taken = self.steps_taken - self._steps_before
            self._usual[self._size] = max(self._usual[self._size], taken)

    def before_answer(self, board: Board) -> None:
        self.pay(STEPS_AN_ANSWER)
        self._size, self._steps_before = len(board.free), self.steps_taken
        steps = max(LEAST_STEPS, 10 * max(self._usual.values(), default=0))
        if self.searches and self.guard.expects_search:
            steps += STEPS_A_POSITION * _POSITIONS[self._size]
        if self._is_first_run:
            steps += max(0, FIRST_STEPS - self._steps_lost)
        self.steps.allow(min(steps, MOST_STEPS))


def _tosses_a_coin(part: CodePart) -> bool:
    """Whether chance settles a test, as in `if random.random() < 0.2:`.

    Such code plays badly on purpose, and an edit could pass only by switching that off.
    """

    def is_drawn(node: ast.AST) -> bool:
        return isinstance(node, ast.Call) and bool(_CHANCE.search(ast.unparse(node.func)))

    nodes = list(ast.walk(ast.parse(part.source)))
    drawn = {
        ast.unparse(n.targets[0]) for n in nodes if type(n) is ast.Assign and is_drawn(n.value)
    }
    for test in (node.test for node in nodes if isinstance(node, ast.If | ast.IfExp)):
        if any(map(is_drawn, ast.walk(test))):
            return True
        match test:
            case ast.Compare(ast.Name(name), [ast.Lt() | ast.LtE() | ast.Gt() | ast.GtE()]):
                if name in drawn:
                    return True
    return False
