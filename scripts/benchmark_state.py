"""Time `check` on a trained table, and on a slow search. benchmark.py runs this too.

Usage: python scripts/benchmark_state.py
"""

import copy
import gc
import random
from collections import defaultdict
from statistics import median
from time import perf_counter

from tictactoe_widget import LINES, Board, adapt, check

ENTRIES = 13_000


def trained(entries):
    """A table of Q-learning, after random games that gave it so many entries, or padded to that."""
    table, picker = defaultdict(float), random.Random(0)
    while len(table) < ENTRIES:
        board = Board()
        while not board.is_over:
            square = picker.choice(board.free)
            after = board.after(square)
            later = [] if after.is_over else [table.get((tuple(after), s), 0) for s in after.free]
            target = 1 if after.winner else -0.9 * max(later, default=0)
            table[tuple(board), square] += 0.5 * (target - table[tuple(board), square])
            board = after
    table.update((((number,), 0), 0.5) for number in range(entries - len(table)))
    return table


def growing(table):
    return lambda board: {square: table[tuple(board), square] for square in board.free}


def with_get(table):
    return lambda board: {square: table.get((tuple(board), square), 0) for square in board.free}


def winner(grid):
    for line in LINES:
        marks = {grid[square // 3][square % 3] for square in line}
        if len(marks) == 1 and None not in marks:
            return marks.pop()
    return None


def player(grid):
    return "X" if sum(row.count(None) for row in grid) % 2 else "O"


def actions(grid):
    return [(r, c) for r in range(3) for c in range(3) if grid[r][c] is None]


def result(grid, action):
    grid, mark = copy.deepcopy(grid), player(grid)
    grid[action[0]][action[1]] = mark
    return grid


def value(grid, alpha, beta, prunes):
    if winner(grid) or not actions(grid):
        return -1 if winner(grid) else 0
    best = -1
    for action in actions(grid):
        best = max(best, -value(result(grid, action), -beta, -max(alpha, best), prunes))
        if prunes and best >= beta:
            break
    return best


def deep_copying(prunes):
    """A minimax on the board of CS50 AI, which deep-copies it for every move that it tries."""

    def minimax(grid):
        return max(actions(grid), key=lambda move: -value(result(grid, move), -1, 1, prunes))

    return adapt(minimax, [[None] * 3] * 3)


def ask_once_everywhere(strategy):
    for mark in "XO":
        boards = {Board()}
        while boards := {board for board in boards if not board.is_over}:
            moves = {b: [strategy(b)] if b.turn == mark else b.free for b in boards}
            boards = {board.after(square) for board in moves for square in moves[board]}


def milliseconds(runs, *works):
    """The median of each piece of work, taking turns."""

    def once(work):
        gc.collect()
        started = perf_counter()
        work()
        return 1000 * (perf_counter() - started)

    return map(median, zip(*([once(work) for work in works] for _ in range(runs)), strict=True))


def row(work, ours, peer):
    print(f"{work:44}{ours:8.1f} ms{peer:8.1f} ms{ours / peer:7.2f}")


def main():
    small, large = trained(ENTRIES), trained(10 * ENTRIES)
    strategies = with_get(small), growing(small), growing(large)
    plain, grows, tenfold = milliseconds(9, *(lambda s=s: check(s) for s in strategies))
    row("A defaultdict, beside the same with .get", grows, plain)
    row("  ten times as large, beside that", tenfold, grows)
    for title, prunes, runs in ("Deep-copying minimax", False, 3), ("  with pruning", True, 5):
        search = deep_copying(prunes)
        times = milliseconds(
            runs, lambda s=search: check(s), lambda s=search: ask_once_everywhere(s)
        )
        row(f"{title}, beside asking once", *times)


if __name__ == "__main__":
    main()
