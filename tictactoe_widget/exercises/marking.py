"""Run one exercise's test on a student's function, and say how it went."""

from collections.abc import Callable
from dataclasses import replace
from functools import wraps
from typing import Any

from ..checker.interview import examine
from ..drawing.words import series
from ..guard.errors import StrategyError
from ..guard.reach import Reach, is_unwritten
from ..logic.board import Board
from ..logic.tree import unfinished_positions
from ..strategy.answers import require_function
from ..strategy.live import LiveStrategy
from ..strategy.names import own_name
from .attempt import Attempt, Wrong
from .done import offer, record
from .result import ExerciseResult
from .stand_ins import STAND_INS, standing_in

Test = Callable[[Attempt], str]

_TESTS: dict[str, Test] = {}


def exercise(test: Test) -> Callable[..., ExerciseResult]:
    """Make a check from a test that raises `Wrong`, or else returns what it has shown."""
    _TESTS[test.__name__] = test
    offer(test.__name__)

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
                result = _mark(test, function, time_limit)
                result = result or _blame_helpers(result, test, function, time_limit)
        return record(test.__name__, result, code)

    delattr(check, "__wrapped__")  # Or help() would show the test's signature.
    return check


def _mark(test: Test, function: Callable[..., Any], time_limit: float | None) -> ExerciseResult:
    with examine(function, time_limit) as exam:
        attempt = Attempt(function, exam)
        try:
            headline = f"Correct! {test(attempt)}"
            return ExerciseResult("right", None, headline, "\n".join(attempt.reminders), score=1.0)
        except Wrong as wrong:
            printed = "" if wrong.answers[0] == attempt.printed.rstrip() else attempt.printed
            parts = wrong.advice, wrong.board, wrong.answers, printed, wrong.score
            result = ExerciseResult("wrong", wrong.cause, wrong.headline, *parts)
        except StrategyError as error:
            cause = f"out of {error.ran_out_of}" if error.ran_out_of else "error"
            headline = f"{attempt.name} failed{' on this board' * (error.board is not None)}."
            result = ExerciseResult(
                "wrong", cause, headline, error.message, error.board, printed=error.printed
            )
    search = attempt.search
    is_fault = search and search.cause not in ("", "depth limit")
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
            return replace(waiting, status="blocked", cause=key) if key in _TESTS else waiting
    earlier = {key: f for key, f in helpers.items() if key in STAND_INS and key != test.__name__}
    faulty = {key: f for key, f in earlier.items() if not _mark(_TESTS[key], f, time_limit)}
    if not faulty:
        return result
    with standing_in(faulty):
        rest = _mark(test, function, time_limit)
    names, first = series(faulty, "and"), next(iter(faulty))
    if rest:
        advice = (
            f"{name} passes when it is given a right {names}, so the fault is there. "
            f"Go back to `exercises.{first}({first})`, which does not pass."
        )
        return ExerciseResult("blocked", first, f"Mend {names} first.", advice)
    if rest.cause == "error" and result.cause != "error":
        return result  # Its helper only has the name of that exercise, and takes other arguments.
    note = f"It uses {names}, and `exercises.{first}({first})` does not pass either."
    return replace(result, advice=f"{result.advice}\n{note}")


def check_rule(
    attempt: Attempt,
    right_rule: Callable[[Board], list[int]],
    what: str,
    matters: Callable[[Board], bool] = lambda board: True,
    every: bool = False,
) -> str:
    """Any of the right squares will do, unless `every`. Where there are none, none will."""
    boards = list(filter(matters, unfinished_positions()))
    for board in attempt.each(boards):
        squares, right = attempt.squares(board), right_rule(board)
        kind = what.format(
            me=f"{board.turn} (`board.turn`)", them=f"{board.opponent} (`board.opponent`)"
        )
        if extra := [square for square in squares if square not in right]:
            raise attempt.wrong("wrong square", board, str(right), f"{extra[0]} is not {kind}.")
        missed = [square for square in right if square not in squares]
        if missed and (every or not squares):
            advice = f"It missed {missed[0]}, {kind}."
            raise attempt.wrong("missed square", board, str(right), advice)
    return f"It is right in all {len(boards):,} positions where it could be asked."


def not_yet(advice: str) -> ExerciseResult:
    return ExerciseResult("not yet", "unwritten", "Not yet.", advice)
