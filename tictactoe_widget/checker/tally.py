"""Add up the games of a tree, and the chances of their results.

Here both sides play anywhere. O takes 8 and draws, or takes 6 and loses to X at 8.

>>> games, chances = tally(Board("XOX OOX .X."), lambda board: [] if board.is_over else board.free)
>>> games["X"], games[None], chances["X"]
(1, 1, Fraction(1, 2))
"""

from collections import Counter, defaultdict
from fractions import Fraction

from ..logic.board import Board
from ..logic.tree import MovesFrom

Winner = str | None  # None is a draw.


def tally(start: Board, moves: MovesFrom) -> tuple[Counter[Winner], dict[Winner, Fraction]]:
    """The games and the chance of each winner, if the moves from a board are equally likely."""
    games: Counter[Winner] = Counter()
    endings: Counter[tuple[Winner, int]] = Counter()
    # A game that has come through choices of 9, 1 and 7 moves has a chance of one in 63.
    reached = {(start, 1): 1}  # How many games reach each board with each chance.
    while reached:
        later: dict[tuple[Board, int], int] = defaultdict(int)
        for (board, one_in), number in reached.items():
            if board.is_over:
                endings[board.winner, one_in] += number
            squares = moves(board)
            for square in squares:
                later[board.after(square), one_in * len(squares)] += number
        reached = later
    chances: dict[Winner, Fraction] = defaultdict(Fraction)
    for (winner, one_in), number in endings.items():
        games[winner] += number
        chances[winner] += Fraction(number, one_in)
    return games, chances
