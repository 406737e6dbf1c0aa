"""The goal of an experiment on an exercise's answer: to pass that exercise's own test."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from ..diagnosis.experiments.function_bench import FunctionBench
from ..diagnosis.experiments.goals import Goal
from ..diagnosis.experiments.moves import SMALL
from ..guard.errors import StrategyError
from ..logic.board import Board
from .attempt import Attempt, Wrong
from .course import Test

T = TypeVar("T")

CASES_IN_A_TRIAL = 100  # Of each list that a test goes through.


class PassesTest(Goal):
    """Its quick trial is the test on a few of its cases, with those that have failed first."""

    def __init__(self, bench: FunctionBench, test: Test) -> None:
        self._bench, self._test, self._context = bench, test, bench.context()
        self._failed: dict[int, list[int]] = {}  # By a list's length, places in it.
        self._case: tuple[int, int] | None = None  # The one that is being tried.
        self._is_trial = self._crashed_at_start = self._skips_failed = False

    def start(self) -> bool:
        with self._bench.first_run(), self._bench.outside_trials():
            fails = not self._passes(is_trial=False)
        self._crashed_at_start = self.does_harm
        return fails

    def flaws(self) -> int | None:
        return 0 if self._passes(is_trial=True) else None

    def whole_check(self) -> str:
        self._context = self._bench.context()
        return "your answer pass this exercise" if self._passes(is_trial=False) else ""

    def run_some(self) -> None:
        self.run_passing()
        self._passes(is_trial=True)

    def run_failing(self) -> None:
        self._passes(is_trial=True)

    def run_passing(self) -> None:
        self._skips_failed = True
        try:
            self._passes(is_trial=True)
        finally:
            self._skips_failed = False

    def _passes(self, is_trial: bool) -> bool:
        self._is_trial, self._case = is_trial, None
        try:
            self._test(Attempt(self._context, self._cases))
        except (Wrong, StrategyError) as failure:
            if isinstance(failure, StrategyError):
                self._bench.note(failure)
            self.does_harm = isinstance(failure, StrategyError) and not self._crashed_at_start
            if self._case:
                size, at = self._case
                self._failed[size] = [*dict.fromkeys([at, *self._failed.get(size, [])])]
            return False
        return True

    def _cases(self, items: Sequence[T]) -> Iterator[T]:
        for at in self._places_to_try(items):
            self._case = len(items), at
            yield items[at]
            self._bench.note_answer()
        self._case = None

    def _places_to_try(self, items: Sequence[object]) -> Iterator[int]:
        failed, end = self._failed.get(len(items), []), len(items)
        if not self._skips_failed:
            yield from failed
        elif failed:
            end = failed[-1]  # Its first run passed all the cases before the first that failed.
        step = len(items) // CASES_IN_A_TRIAL + 1 if self._is_trial else 1
        for at in range(0, end, step):
            is_large = isinstance(item := items[at], Board) and len(item.free) > SMALL
            if not (is_large and self._is_trial and self._bench.searches):
                yield at
