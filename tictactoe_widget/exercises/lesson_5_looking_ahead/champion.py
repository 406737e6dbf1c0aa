"""The challenge: never lose, and beat a random player as often as that allows."""

from fractions import Fraction
from functools import cache

from ... import causes
from ...checker.proof import prove
from ...drawing.words import brief, percent
from ...logic.board import Board
from ...logic.solver import result
from ...logic.tree import simplest_first
from ..attempt import Attempt, Wrong
from ..course import PLAYERS
from ..harness import exercise
from ..lesson_4_your_own_strategy import first_mistake
from .minimax import LESSON

_CEILING = "exercises.lesson_5_looking_ahead.champion.ceiling"


@exercise(
    LESSON,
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
        best = [s for s in _safe(board) if ceiling(board.after(s), seat) == ceiling(board, seat)]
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
        return max(ceiling(board.after(square), seat) for square in _safe(board))
    return sum((ceiling(board.after(s), seat) for s in board.free), Fraction()) / len(board.free)


def _safe(board: Board) -> list[int]:
    return [square for square in board.free if result(board, square) != "loss"]
