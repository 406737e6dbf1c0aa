"""When an answer fails, find out by experiment whether the fault is in an earlier answer."""

from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import replace
from types import FunctionType
from typing import Any

from .. import causes
from ..checker.context import checking
from ..checker.report import Finding
from ..drawing.words import brief, series
from ..guard.errors import StrategyError
from ..guard.reach import Reach, is_unwritten
from ..guard.slots import swapped_global
from ..logic.tree import unfinished_positions
from ..strategy.names import is_built_in, own_name
from .course import EXERCISES, Test
from .result import ExerciseResult, not_yet

Function = Callable[..., Any]
RunTest = Callable[[Test, Function], ExerciseResult]


def blame_helpers(
    result: ExerciseResult, test: Test, function: Function, run_test: RunTest
) -> ExerciseResult:
    """The failed result, or a better one if an experiment places the fault."""
    name = own_name(function)
    helpers = {key: f for key, f in Reach(function, "").functions if key and f is not function}
    for key, helper in helpers.items():
        if is_unwritten(helper):
            waiting = not_yet(f"{name} uses {key}, which has no code. Finish that one first.")
            return replace(waiting, status="blocked", cause=key) if key in EXERCISES else waiting
    builds_on = EXERCISES[test.__name__].builds_on(helpers)
    earlier = {key: helper for key, helper in helpers.items() if key in builds_on}
    experiments = _Experiments(result, test, function, run_test)
    faulty = {key: f for key, f in earlier.items() if not experiments.passes_own_check(key, f)}
    if faulty:
        return experiments.with_faulty(faulty)
    found = experiments.with_other_kind(earlier)
    return result if found is None else found


class _Experiments:
    def __init__(
        self, result: ExerciseResult, test: Test, function: Function, run_test: RunTest
    ) -> None:
        self._result, self._test, self._function, self._run_test = result, test, function, run_test
        self._name = own_name(function)

    def passes_own_check(self, name: str, helper: Function) -> bool:
        test = EXERCISES[name].test
        return test is None or bool(self._run_test(test, helper))

    def with_faulty(self, faulty: dict[str, FunctionType]) -> ExerciseResult:
        """If it passes once its earlier exercises are put right, say so and name them."""
        rest, result = self._with_ours(faulty), self._result
        names, first = series(faulty, "and"), next(iter(faulty))
        if rest:
            advice = (
                f"{self._name} passes when it is given a right {names}, so the fault is there. "
                f"Go back to `exercises.{first}({first})`, which does not pass."
            )
            headline = f"Mend {names} first."
            finding = Finding(causes.FAULTY_HELPER, advice, function=faulty[first].__name__)
            return ExerciseResult(
                "blocked", first, headline, printed=result.printed, observations=(finding,)
            )
        if rest.cause == causes.ERROR and result.cause != causes.ERROR:
            return (
                result  # Its helper only has the name of that exercise, and takes other arguments.
            )
        note = f"It uses {names}, and `exercises.{first}({first})` does not pass either."
        return replace(result, advice=f"{result.advice}\n{note}")

    def with_other_kind(self, earlier: dict[str, FunctionType]) -> ExerciseResult | None:
        """An earlier check may accept None for [], or one square for a list. This code may not."""
        for name, helper in earlier.items():
            if self._result.cause == causes.ERROR and (example := _other_kind(name, helper)):
                rest = self._with_ours({name: helper})
                if rest.cause != causes.ERROR:
                    outcome = "passes" if rest else "no longer stops with this error"
                    note = (
                        f"Look at `{name}`. It passes its own check, but {example}. With one that "
                        f"always gives a list, {self._name} {outcome}. Change `{name}`, or allow "
                        "for that here."
                    )
                    return replace(self._result, advice=f"{self._result.advice}\n{note}")
        return None

    def _with_ours(self, helpers: dict[str, FunctionType]) -> ExerciseResult:
        with ExitStack() as swaps:
            for name, helper in helpers.items():
                if name in helper.__globals__:
                    right = EXERCISES[name].stand_in
                    swaps.enter_context(swapped_global(helper.__globals__, name, right))
            return self._run_test(self._test, self._function)


def _other_kind(name: str, helper: Function) -> str:
    """Words on the first board for which a rule returns something else than a list, or ""."""
    exercise = EXERCISES[name]
    if not (exercise.right_answer and is_built_in(exercise.right_answer)):
        return ""  # Only a rule may answer in several forms.
    with checking(helper, name, None) as context, suppress(StrategyError):
        for board in (each for each in unfinished_positions()[::-9] if len(each.free) < 6):
            yours, ours = (
                context.guard.run(board, each, *exercise.arguments(board))
                for each in (context.code, exercise.right_answer)
            )
            if not isinstance(yours, list):
                return f"on `{board!r}` it returns {brief(yours)}, where a list would be {ours}"
    return ""
