"""Measure and rank the strategies that were handed in.

Safe players only draw with each other, so they are ranked against fixed opponents that can lose.
"""

from collections.abc import Sequence
from typing import Any

from .. import strategies
from ..checker.context import checking
from ..checker.proof import prove
from ..checker.report import Verdict
from ..checker.seat_check import SeatCheck
from ..checker.walks import tally
from ..drawing.words import count
from ..exercises.course import EXERCISES
from ..guard.reach import Reach, is_unwritten
from ..logic.board import Board
from ..strategy.answers import Strategy
from .grades import Standing

OPPONENTS = "beginner", "classic"


def standings_of(names: dict[str, Any], exercises: list[str]) -> list[Standing]:
    """For each lesson, the player of the furthest exercise that the student has written."""
    by_lesson = {}
    for exercise in map(EXERCISES.__getitem__, exercises):
        if written := [name for name in exercise.players if _is_written(names.get(name))]:
            by_lesson[exercise.lesson] = written[0]
    return [_measure(name, names[name]) for name in by_lesson.values()]


def rank(standing: Standing) -> tuple[object, ...]:
    """A sort key, best first: safety, and then wins against each opponent in turn."""
    wins = [-round(sum(standing.wins.get(name, [])), 9) for name in OPPONENTS]
    # A sample's losses are only some of them, so it cannot be placed among exact counts.
    return standing.verdict, not standing.is_exact, standing.losses, *wins


def safety(standing: Standing) -> str:
    if standing.verdict == Verdict.ERROR:
        words = "does not always move"
    elif standing.verdict == Verdict.BEATEN:
        words = f"loses {'' if standing.is_exact else 'at least '}{count(standing.losses, 'game')}"
    else:
        words = "proved" if standing.verdict == Verdict.PROVED else "no loss found"
    return words + (" (ran out of time)" if standing.ran_out_of_time else "")


def _is_written(strategy: object) -> bool:
    return callable(strategy) and not all(is_unwritten(f) for _, f in Reach(strategy, "").functions)


def _measure(name: str, strategy: Strategy) -> Standing:
    with checking(strategy, name, None, lambda progress: None) as context:
        proof = prove(context.code, name, context)
    is_exact = proof.is_exact and not proof.errors
    wins = (
        {each: [_wins(s, each) for s in proof.seat_checks] for each in OPPONENTS}
        if is_exact
        else {}
    )
    losses = sum(seat.losses for seat in proof.totals)
    return Standing(name, proof.verdict, losses, is_exact, wins, proof.ran_out_of_time)


def _wins(seat_check: SeatCheck, opponent: str) -> float:
    def moves(board: Board) -> Sequence[int]:
        if board.is_over:
            return ()
        if board.turn == seat_check.mark:
            return tuple(seat_check.player.offers[board])
        squares: list[int] = getattr(strategies, opponent)(board)
        return squares

    return float(tally(Board(), moves)[1][seat_check.mark])
