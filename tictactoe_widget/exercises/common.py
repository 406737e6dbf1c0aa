"""The parts of tests that several lessons use. Those for a search are in search_checks.py."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from inspect import signature, unwrap
from math import log, sqrt
from typing import Any

from .. import causes
from ..checker.proof import Proof
from ..checker.summary import report_of
from ..guard.reach import Reach
from ..guard.slots import swapped_everywhere
from ..logic.board import Board
from ..logic.mistakes import Mistake
from ..logic.solver import result
from ..logic.tree import unfinished_positions
from .attempt import Attempt, Wrong

FALSE_ALARM = 1e-9  # The chance that a right answer fails, for each sampled figure.
# Over all of a check's figures, that is less than once in ten million seeds.

Calls = list[tuple[Any, ...]]

MOST_CALLS = 100  # That `calls_to` keeps. A list of so many may not be whole.


def check_rule(
    attempt: Attempt,
    right_rule: Callable[[Board], list[int]],
    what: str,
    matters: Callable[[Board], bool] = lambda board: True,
    every: bool = False,
) -> str:
    """A rule must offer some right squares, or `every` one. If none is right, it offers none."""
    asked = 0
    for board in filter(matters, attempt.each(unfinished_positions())):
        asked += 1
        squares, right = attempt.squares(board), right_rule(board)
        kind = what.format(
            me=f"{board.turn} (`board.turn`)", them=f"{board.opponent} (`board.opponent`)"
        )
        if extra := [square for square in squares if square not in right]:
            raise attempt.wrong(
                causes.WRONG_SQUARE, board, str(right), f"{extra[0]} is not {kind}."
            )
        missed = [square for square in right if square not in squares]
        if missed and (every or not squares):
            advice = f"It missed {missed[0]}, {kind}."
            raise attempt.wrong(causes.MISSED_SQUARE, board, str(right), advice)
    return f"It is right in all {asked:,} positions where it could be asked."


def first_mistake(proof: Proof) -> Mistake | None:
    """None if the strategy is proved. Any other fault than a mistake is raised."""
    report = report_of(proof)
    if report.errors:
        raise report.errors[0]
    if not report.mistakes and not report.proved:
        advice = f"No loss was found, but that is no proof. {report.method}"
        yours = "(answers that may vary)"
        raise Wrong(causes.NOT_PROVED, Board(), yours, "(one answer a board)", advice)
    return report.mistakes[0] if report.mistakes else None


def safe_squares(board: Board) -> list[int]:
    return [square for square in board.free if result(board, square) != "loss"]


def left_by_first_game(variable: str) -> str:
    """Words for a game that starts wrongly, when an earlier one has changed this variable."""
    return (
        f"The first game went well, but it changed `{variable}`, which still holds what that game "
        "left. Make it inside the function."
    )


def margin(tries: int) -> float:
    """How far bad luck can take a share of this many tries, by Hoeffding's inequality."""
    return sqrt(log(2 / FALSE_ALARM) / (2 * tries))


@contextmanager
def calls_to(name: str, attempt: Attempt) -> Iterator[Calls | None]:
    """In this block, the list gains the arguments of each call of the student's global `name`.

    It is None if nothing is watched, and then nothing may be said.
    """
    function = getattr(unwrap(attempt.function), "__globals__", {}).get(name)
    if not (attempt.explains and callable(function)):
        yield None
        return
    calls: Calls = []

    def noting(*arguments: Any, **keywords: Any) -> Any:
        if len(calls) < MOST_CALLS:
            try:
                calls.append(signature(function).bind(*arguments, **keywords).args)
            except (TypeError, ValueError):  # The call itself will say what does not fit.
                calls.append(())
        return function(*arguments, **keywords)

    # It may also be held under another name, or as a default value.
    with swapped_everywhere(Reach(attempt.function, "").slots, function, noting):
        yield calls
