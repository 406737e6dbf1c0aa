"""Turn an exercise's test into the check that a student calls, and run it.

    @exercise(right_answer=rules.win)
    def win(attempt):
        if attempt.squares(board) != (2,):
            raise attempt.wrong(causes.WRONG_SQUARE, board, "[2]", "2 completes the top row.")
        return "It takes the win."

That makes `win(function)`, which gives a result. If the student's function fails, helpers.py looks
for the fault in earlier answers that it uses, and then the experiments look in the rest.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial, wraps
from itertools import pairwise
from typing import Any

from .. import causes
from ..checker.context import CheckContext, checking
from ..checker.proof import prove
from ..diagnosis.experiments.function_bench import bench_for
from ..diagnosis.experiments.moves import Moves
from ..diagnosis.experiments.placing import place_faults
from ..diagnosis.findings import led_by, suspects_in
from ..guard.errors import StrategyError
from ..guard.reach import Reach, is_unwritten
from ..strategy.answers import require_function
from ..strategy.live import LiveStrategy
from ..strategy.names import own_name
from .attempt import Attempt, Wrong
from .checklist import record
from .course import EXERCISES, Exercise, Test, given_cells, register
from .giveaways import own_result
from .goal import PassesTest
from .helpers import blame_helpers
from .result import ExerciseResult, not_yet

_ERROR_CAUSES = {"": causes.ERROR, "time": causes.OUT_OF_TIME, "memory": causes.OUT_OF_MEMORY}


def exercise(**facts: Any) -> Callable[[Test], Callable[..., ExerciseResult]]:
    """Make a check from a test, and register it. `facts` are more fields of its `Exercise`."""

    def decorate(test: Test) -> Callable[..., ExerciseResult]:
        @wraps(test, assigned=("__name__", "__qualname__", "__module__", "__doc__"))
        def check(
            function: Callable[..., Any], *, time_limit: float | None = None
        ) -> ExerciseResult:
            require_function(function, "Your answer")
            code = LiveStrategy(function)
            with code.running(function):
                result = _checked(test, function, time_limit, code)
            return record(test.__name__, result, code)

        delattr(check, "__wrapped__")  # Or help() would show the test's signature.
        register(Exercise(test.__name__, check, test, **facts))
        return check

    return decorate


def _checked(
    test: Test, function: Callable[..., Any], time_limit: float | None, live: LiveStrategy
) -> ExerciseResult:
    if is_unwritten(function):
        stub = "raise" if function.__code__.co_names else "..."
        advice = f"Replace its `{stub}`, then run both cells again."
        return not_yet(f"{own_name(function)} has no code. {advice}")
    if result := _run_test(test, function, time_limit, live):
        return result
    blamed = blame_helpers(result, test, function, partial(_run_test, time_limit=time_limit))
    if blamed is result:
        blamed = _with_fault_placed(result, test, function, time_limit)
    return replace(blamed, remarks=tuple(dict.fromkeys(result.remarks + blamed.remarks)))


def _run_test(
    test: Test,
    function: Callable[..., Any],
    time_limit: float | None,
    live: LiveStrategy | None = None,
) -> ExerciseResult:
    """With `live`, the result is the one to show, and so it has remarks."""
    facts = EXERCISES[test.__name__]

    def run(is_first: bool) -> ExerciseResult:
        with checking(
            function, own_name(function), time_limit, arguments=facts.arguments
        ) as context:
            result = _result_of(test, context, explains=is_first)
            if not (live and is_first):
                return result
            remarks = _left_over_remarks(test, context, result) + context.remarks()
        live.note_own_state(context.snapshot.ever_changed)
        return replace(result, remarks=tuple(remarks))

    return own_result(facts.giveaways, function, run)


def _with_fault_placed(
    result: ExerciseResult, test: Test, function: Callable[..., Any], time_limit: float | None
) -> ExerciseResult:
    """The failed result, led by any fault that an experiment places."""
    facts, explanations = EXERCISES[test.__name__], result.observations
    is_no_slip = facts.is_open_ended or result.cause == causes.NOT_OWN_WORK
    if result.score or is_no_slip or any(each.is_no_bug for each in explanations):
        return result
    # An earlier answer that it uses has passed its own check, or that would have been blamed.
    used = {each.__name__ for _, each in Reach(function, "").functions}
    checked = facts.builds_on(used - {own_name(function)})
    with checking(function, own_name(function), time_limit, arguments=facts.arguments) as context:
        context.progress.after_verdict(result.headline)
        code, proof, placed = context.code, None, []
        if facts.as_strategy:
            proof = prove(code := facts.as_strategy(code), own_name(function), context)
        with bench_for(code, context) as bench:
            if bench:
                goal = Moves(bench, proof) if proof else PassesTest(bench, test)
                suspects, given = suspects_in(explanations), _given_for(facts.name)
                placed = place_faults(bench, [goal], suspects, checked, given)
        remarks = tuple(context.remarks())
    if placed:
        result = replace(result, pointer="")
    return replace(result, observations=tuple(led_by(placed, explanations)), remarks=remarks)


def _left_over_remarks(test: Test, context: CheckContext, result: ExerciseResult) -> list[str]:
    if not context.left_over or result.cause in (causes.OUT_OF_TIME, causes.OUT_OF_MEMORY):
        return []
    with context.with_left_over() as stale:
        if bool(_result_of(test, stale)) == bool(result):
            return []
    return [context.left_over.remark("it fails this check" if result else "the fault is hidden")]


def _given_for(exercise: str) -> str:
    return "\n".join(given_cells(EXERCISES[exercise].lesson).values())


def _where_called(error: StrategyError, exercise: str) -> str:
    """An error in a helper may come from its arguments, above all if it is likely to be right."""
    calls, given = list(pairwise(error.route)), _given_for(exercise)
    trusted = [
        (caller, name)
        for caller, name in calls
        if name != exercise and (name in EXERCISES or f"def {name}(" in given)
    ]
    for caller, name in trusted[:1] or calls[-1:]:
        if error.route[caller] not in error.message and not error.ran_out_of:
            return f"Look also at what `{name}` is given. {error.route[caller]}"
    return ""


def _result_of(test: Test, context: CheckContext, explains: bool = True) -> ExerciseResult:
    attempt = Attempt(context, None if explains else iter)
    try:
        headline = f"Correct! {test(attempt)}"
        advice = "\n".join(attempt.reminders)
        return ExerciseResult("right", None, headline, advice, printed=attempt.printed, score=1.0)
    except Wrong as wrong:
        printed = "" if wrong.answers[0] == attempt.printed.rstrip() else attempt.printed
        parts = wrong.advice, wrong.board, wrong.answers, printed, wrong.score
        result = ExerciseResult("wrong", wrong.cause, wrong.headline, *parts, pointer=wrong.pointer)
    except StrategyError as error:
        cause = _ERROR_CAUSES[error.ran_out_of]
        where = "" if error.board is None else " on this board"
        headline = f"{attempt.name} failed{where}."
        result = ExerciseResult(
            "wrong",
            cause,
            headline,
            error.message,
            error.board,
            printed=error.printed,
            pointer=_where_called(error, test.__name__),
        )
    search = attempt.search
    is_fault = search and search.cause not in ("", causes.DEPTH_LIMIT)
    result = replace(result, cause=search.cause) if search and is_fault else result
    return replace(result, observations=(search,) if search else ())
