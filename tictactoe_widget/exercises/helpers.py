"""When an answer fails, find out by experiment whether the fault is in an earlier answer."""

from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import replace
from types import FunctionType
from typing import Any

from .. import causes
from ..checker.context import checking
from ..checker.finding import Finding
from ..drawing.words import brief, series
from ..guard.errors import StrategyError
from ..guard.reach import Reach, is_unwritten
from ..guard.slots import swapped_global
from ..logic.tree import unfinished_positions
from ..strategy.names import is_built_in, own_name
from .course import EXERCISES, Test
from .result import ExerciseResult, not_yet

Function = Callable[..., Any]
Helpers = dict[str, FunctionType]  # By the variable that holds each.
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

    def with_ours(replaced: Helpers) -> ExerciseResult:
        with ExitStack() as swaps:
            for key, helper in replaced.items():
                if key in helper.__globals__:
                    right = EXERCISES[key].stand_in
                    swaps.enter_context(swapped_global(helper.__globals__, key, right))
            return run_test(test, function)

    if faulty := {key: f for key, f in earlier.items() if _fails_own_check(key, f, run_test)}:
        return _blame_faulty(name, faulty, result, with_ours(faulty))
    if result.cause != causes.ERROR:
        return result
    # An earlier check may accept None for [], or one square for a list. This code may not.
    for key, helper in earlier.items():
        example = _other_kind(key, helper)
        if example and (mended := with_ours({key: helper})).cause != causes.ERROR:
            outcome = "passes" if mended else "no longer stops with this error"
            note = (
                f"Look at `{key}`. It passes its own check, but {example}. With one that always "
                f"gives a list, {name} {outcome}. Change `{key}`, or allow for that here."
            )
            return replace(result, advice=f"{result.advice}\n{note}")
    return result


def _fails_own_check(name: str, helper: Function, run_test: RunTest) -> bool:
    test = EXERCISES[name].test
    return test is not None and not run_test(test, helper)


def _blame_faulty(
    name: str, faulty: Helpers, result: ExerciseResult, mended: ExerciseResult
) -> ExerciseResult:
    """`mended` is its result with right answers in place of the faulty ones."""
    names, first = series(faulty, "and"), next(iter(faulty))
    if mended:
        advice = (
            f"{name} passes when it is given a right {names}, so the fault is there. "
            f"Go back to `exercises.{first}({first})`, which does not pass."
        )
        headline = f"Mend {names} first."
        finding = Finding(causes.FAULTY_HELPER, advice, function=faulty[first].__name__)
        return ExerciseResult(
            "blocked", first, headline, printed=result.printed, observations=(finding,)
        )
    if mended.cause == causes.ERROR and result.cause != causes.ERROR:
        return result  # Its helper only has the name of that exercise, and takes other arguments.
    note = f"It uses {names}, and `exercises.{first}({first})` does not pass either."
    return replace(result, advice=f"{result.advice}\n{note}")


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
