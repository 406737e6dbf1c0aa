"""Turn an exercise's test into the check that a student calls, and run it.

    @exercise("4-your-own-strategy", right_answer=rules.win)
    def win(attempt):
        if attempt.squares(board) != (2,):
            raise attempt.wrong(causes.WRONG_SQUARE, board, "[2]", "2 completes the top row.")
        return "It takes the win."

That makes `win(function)`, which gives a result. If the student's function fails, and uses an
earlier exercise that fails too, it is tried again with the right answer in that one's place.
"""

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from functools import wraps
from typing import Any

from .. import causes
from ..checker.context import CheckContext, checking
from ..drawing.words import series
from ..guard.errors import StrategyError
from ..guard.reach import Reach, is_unwritten
from ..guard.slots import swapped_global
from ..strategy.answers import require_function
from ..strategy.live import LiveStrategy
from ..strategy.names import own_name
from .attempt import Attempt, Wrong
from .checklist import record
from .course import EXERCISES, Exercise, Test, register
from .result import ExerciseResult

_ERROR_CAUSES = {"": causes.ERROR, "time": causes.OUT_OF_TIME, "memory": causes.OUT_OF_MEMORY}


def exercise(lesson: str, **facts: Any) -> Callable[[Test], Callable[..., ExerciseResult]]:
    """Make a check from a test, and register it. `facts` are more fields of its `Exercise`."""

    def decorate(test: Test) -> Callable[..., ExerciseResult]:
        check = _check_for(test)
        register(Exercise(test.__name__, lesson, check, test, **facts))
        return check

    return decorate


def _check_for(test: Test) -> Callable[..., ExerciseResult]:
    @wraps(test, assigned=("__name__", "__qualname__", "__module__", "__doc__"))
    def check(function: Callable[..., Any], *, time_limit: float | None = None) -> ExerciseResult:
        require_function(function, "Your answer")
        code = LiveStrategy(function)
        with code.running(function):
            if is_unwritten(function):
                stub = "raise" if function.__code__.co_names else "..."
                advice = f"Replace its `{stub}`, then run both cells again."
                result = not_yet(f"{own_name(function)} has no code. {advice}")
            else:
                result = _run_test(test, function, time_limit, code)
                if not result:
                    blamed = _blame_helpers(result, test, function, time_limit)
                    result = replace(blamed, remarks=result.remarks)
        return record(test.__name__, result, code)

    delattr(check, "__wrapped__")  # Or help() would show the test's signature.
    return check


def _run_test(
    test: Test,
    function: Callable[..., Any],
    time_limit: float | None,
    live: LiveStrategy | None = None,
) -> ExerciseResult:
    """With `live`, the result is the one to show, and so it has remarks."""
    name, arguments = own_name(function), EXERCISES[test.__name__].arguments
    with checking(function, name, time_limit, arguments=arguments) as context:
        result = _result_of(test, context)
        remarks = _left_over_remarks(test, context, result) + context.remarks() if live else []
    if live:
        live.note_own_state(context.state.ever_changed)
    return replace(result, remarks=tuple(remarks))


def _left_over_remarks(test: Test, context: CheckContext, result: ExerciseResult) -> list[str]:
    if not context.left_over or result.cause in (causes.OUT_OF_TIME, causes.OUT_OF_MEMORY):
        return []
    with context.with_left_over() as stale:
        if bool(_result_of(test, stale)) == bool(result):
            return []
    return [context.left_over.remark("it fails this check" if result else "the fault is hidden")]


def _result_of(test: Test, context: CheckContext) -> ExerciseResult:
    attempt = Attempt(context)
    try:
        headline = f"Correct! {test(attempt)}"
        return ExerciseResult("right", None, headline, "\n".join(attempt.reminders), score=1.0)
    except Wrong as wrong:
        printed = "" if wrong.answers[0] == attempt.printed.rstrip() else attempt.printed
        parts = wrong.advice, wrong.board, wrong.answers, printed, wrong.score
        result = ExerciseResult("wrong", wrong.cause, wrong.headline, *parts)
    except StrategyError as error:
        cause = _ERROR_CAUSES[error.ran_out_of]
        where = "" if error.board is None else " on this board"
        headline = f"{attempt.name} failed{where}."
        result = ExerciseResult(
            "wrong", cause, headline, error.message, error.board, printed=error.printed
        )
    search = attempt.search
    is_fault = search and search.cause not in ("", causes.DEPTH_LIMIT)
    return replace(
        result, search=search, cause=search.cause if search and is_fault else result.cause
    )


def _blame_helpers(
    result: ExerciseResult, test: Test, function: Callable[..., Any], time_limit: float | None
) -> ExerciseResult:
    """If the function passes once its earlier exercises are put right, say so and name them."""
    name = own_name(function)
    helpers = {key: f for key, f in Reach(function, "").functions if key and f is not function}
    for key, helper in helpers.items():
        if is_unwritten(helper):
            waiting = not_yet(f"{name} uses {key}, which has no code. Finish that one first.")
            return replace(waiting, status="blocked", cause=key) if key in EXERCISES else waiting
    faulty = {
        key: helper
        for key, helper in helpers.items()
        if key != test.__name__ and _needs_a_stand_in(key, helper, time_limit)
    }
    if not faulty:
        return result
    with ExitStack() as swaps:
        for key, helper in faulty.items():
            if key in helper.__globals__:
                right = EXERCISES[key].right_answer
                swaps.enter_context(swapped_global(helper.__globals__, key, right))
        rest = _run_test(test, function, time_limit)
    names, first = series(faulty, "and"), next(iter(faulty))
    if rest:
        advice = (
            f"{name} passes when it is given a right {names}, so the fault is there. "
            f"Go back to `exercises.{first}({first})`, which does not pass."
        )
        return ExerciseResult("blocked", first, f"Mend {names} first.", advice)
    if rest.cause == causes.ERROR and result.cause != causes.ERROR:
        return result  # Its helper only has the name of that exercise, and takes other arguments.
    note = f"It uses {names}, and `exercises.{first}({first})` does not pass either."
    return replace(result, advice=f"{result.advice}\n{note}")


def _needs_a_stand_in(name: str, helper: Callable[..., Any], time_limit: float | None) -> bool:
    """Whether this helper is an exercise that has a right answer, and fails that one's test."""
    other = EXERCISES.get(name)
    if not (other and other.test and other.right_answer):
        return False
    return not _run_test(other.test, helper, time_limit)


def not_yet(advice: str) -> ExerciseResult:
    return ExerciseResult("not yet", causes.UNWRITTEN, "Not yet.", advice)
