"""Lesson 5: minimax, and a champion that never loses and wins as often as that allows."""

from fractions import Fraction
from functools import cache

from .. import causes
from ..checker.proof import prove
from ..drawing.words import brief, percent
from ..logic.board import Board
from ..logic.solver import quickest, result, solve
from ..logic.tree import simplest_first
from .attempt import Attempt, Wrong
from .common import first_mistake, safe_squares
from .course import PLAYERS
from .harness import exercise
from .search_checks import check_moves, check_values, value_of

_CEILING = "exercises.lesson_5_looking_ahead.ceiling"


@exercise(right_answer=value_of)
def value(attempt: Attempt) -> str:
    """Check `value(board)`: 1 if X can force a win, -1 if O can, and 0 for a draw."""
    return check_values(attempt, lambda board: attempt(board, board), attempt.function)


@exercise(right_answer=value_of, done_by=("value",))
def mended_value(attempt: Attempt) -> str:
    """Check the lesson's broken search, which must give the same answers as `value`."""
    return check_values(attempt, lambda board: attempt(board, board), attempt.function)


@exercise(right_answer=lambda board: solve(board).best[0], players=("best_move",))
def best_move(attempt: Attempt) -> str:
    """Check `best_move(board)`: any square that keeps the best result."""
    return check_moves(attempt, lambda board: solve(board).best)


@exercise(right_answer=lambda board: quickest(board)[0], players=("quickest_move",))
def quickest_move(attempt: Attempt) -> str:
    """Check `quickest_move(board)`: a best square, and one that wins soonest if it can win."""
    shown = check_moves(attempt, lambda b: quickest(b) if result(b) == "win" else solve(b).best)
    return f"{shown} It always wins as soon as it can."


@exercise(
    giveaways={_CEILING, "strategies.look_ahead", *PLAYERS},
    done_by=("best_move", "quickest_move"),
    players=("champion",),
    has_partial_credit=True,
    as_strategy=lambda function: function,
)
def champion(attempt: Attempt) -> str:
    """Check a strategy that never loses, and beats a random player as often as that allows."""
    proof = prove(attempt.function, attempt.name, attempt.context)
    if mistake := first_mistake(proof):
        attempt(mistake.board, mistake.board)  # To see what it prints there.
        answers = str(mistake.square), f"any of {mistake.better}"
        raise Wrong(causes.LOSES, mistake.board, *answers, str(mistake))
    chances = {seat.mark: seat.win_chance or 0 for seat in proof.totals}
    scores = [
        f"As {mark} it wins {percent(chance)} of games, "
        f"and the ceiling is {percent(ceiling(Board(), mark))}."
        for mark, chance in chances.items()
    ]
    offers = {board: list(s) for player in proof.players for board, s in player.offers.items()}
    for board in sorted(offers, key=simplest_first, reverse=True):
        seat = board.turn
        best = [
            s for s in safe_squares(board) if ceiling(board.after(s), seat) == ceiling(board, seat)
        ]
        if not set(offers[board]) <= set(best):
            advice = (
                f"On this board {seat} could set a better trap. "
                "A trap pays only if the later moves follow it up."
            )
            attempt(board, board)  # To see what it prints there.
            short = Wrong(
                causes.COULD_WIN_MORE, board, brief(offers[board]), f"any of {best}", advice
            )
            short.headline = " ".join(["It never loses, and could win more.", *scores])
            # Half the score is for safety. The rest grows as fewer wins slip away.
            fewest = sum(1 - ceiling(Board(), mark) for mark in chances)
            short.score = min(0.99, float(1 + fewest / (2 - sum(chances.values()))) / 2)
            raise short
    return " ".join(["No strategy that never loses can do better.", *scores])


@cache
def ceiling(board: Board, seat: str) -> Fraction:
    """The best chance of beating a random player from here without ever risking a loss."""
    if board.is_over:
        return Fraction(1 if board.winner == seat else 0)
    if board.turn == seat:
        return max(ceiling(board.after(square), seat) for square in safe_squares(board))
    return sum((ceiling(board.after(s), seat) for s in board.free), Fraction()) / len(board.free)
