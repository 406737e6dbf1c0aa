"""Measure and rank the strategies that were handed in.

Safe players only draw with each other, so they are ranked against fixed opponents that can lose.
"""

from collections.abc import Sequence
from typing import Any

from ... import strategies
from ...checker.interview import examine
from ...checker.methods import survey_seats
from ...checker.survey import Survey
from ...checker.tally import tally
from ...guard.reach import Reach, is_unwritten
from ...logic.board import Board
from ...strategy.answers import Strategy
from .marks import Standing

OPPONENTS = "beginner", "classic"


def standings_of(names: dict[str, Any], exercises: list[str]) -> list[Standing]:
    """Lesson 4's player, under either edition's name, and the furthest that a search has got."""
    players = ["my_player", "unbeatable"] * ("block_fork" in exercises)
    searches = [name for name in ("champion", "quickest_move", "best_move") if name in exercises]
    chosen = [name for name in players if _is_their_work(names.get(name))][:1]
    chosen += [name for name in searches if _is_their_work(names.get(name))][:1]
    return [_measure(name, names[name]) for name in chosen]


def rank(standing: Standing) -> tuple[object, ...]:
    """A sort key, best first: safety, and then wins against each opponent in turn."""
    wins = [-round(sum(standing.wins.get(name, [])), 9) for name in OPPONENTS]
    # A sample's losses are only some of them, so it cannot be placed among exact counts.
    return standing.has_errors, standing.losses > 0, not standing.is_exact, standing.losses, *wins


def _is_their_work(strategy: object) -> bool:
    return callable(strategy) and not all(is_unwritten(f) for _, f in Reach(strategy, "").functions)


def _measure(name: str, strategy: Strategy) -> Standing:
    with examine(strategy, None, lambda progress: None) as exam:
        surveys = survey_seats(strategy, name, exam, "XO", Board())
    has_errors = any(survey.interview.errors for survey in surveys)
    is_exact = not has_errors and not any(survey.interview.varies for survey in surveys)
    losses = sum(survey.totals(is_exact).losses for survey in surveys)
    wins = {each: [_wins(s, each) for s in surveys] for each in OPPONENTS} if is_exact else {}
    return Standing(name, losses, is_exact, has_errors, wins)


def _wins(survey: Survey, opponent: str) -> float:
    def moves(board: Board) -> Sequence[int]:
        if board.is_over:
            return ()
        if board.turn == survey.seat:
            return tuple(survey.interview.offers[board])
        squares: list[int] = getattr(strategies, opponent)(board)
        return squares

    return float(tally(Board(), moves)[1][survey.seat])
