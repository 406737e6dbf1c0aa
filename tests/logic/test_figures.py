"""The logic against published counts. docs/figures.md has the sources."""

from collections import Counter
from functools import cache

from tictactoe_widget import Board, solve
from tictactoe_widget.logic.tree import count_games, positions, unfinished_positions


def test_games_and_nodes():
    @cache
    def below(board):
        if board.is_over:
            return Counter([board.winner, "nodes"])
        return sum((below(board.after(square)) for square in board.free), Counter(["nodes"]))

    assert below(Board()) == {"X": 131_184, "O": 77_904, None: 46_080, "nodes": 549_946}
    assert count_games(Board()) == 255_168


def test_positions():
    assert (len(positions()), len(unfinished_positions())) == (5_478, 4_520)
    assert Counter(b.winner for b in positions() if b.is_over) == {"X": 626, "O": 316, None: 16}
    by_ply = [
        len({b.canonical for b in positions() if len(b.free) == 9 - ply}) for ply in range(10)
    ]
    assert by_ply == [1, 3, 12, 38, 108, 174, 204, 153, 57, 15]


def test_the_solver_agrees_with_a_search_that_skips_nothing():
    flip = {"win": "loss", "draw": "draw", "loss": "win"}

    @cache
    def truth(board):
        if board.is_over:
            return "loss" if board.winner else "draw", 0
        options = [(flip[r], n + 1) for r, n in map(truth, map(board.after, board.free))]
        return max(options, key=lambda o: {"win": 20 - o[1], "draw": 0, "loss": o[1] - 20}[o[0]])

    for board in positions():
        solution = solve(board)
        results = {} if board.is_over else {s: flip[truth(board.after(s))[0]] for s in board.free}
        assert (solution.result, solution.plies) == truth(board)
        assert solution.results == results
        assert solution.best == [s for s in results if results[s] == solution.result]
