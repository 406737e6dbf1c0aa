"""Right answers to the exercises that later ones build on, to tell whose fault a failure is."""

import random
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FunctionType
from typing import Any

from .. import rules
from ..drawing.boards import board_text
from ..drawing.words import numbered
from ..logic.board import Board
from ..logic.lines import line_of
from ..logic.solver import quickest, result, solve


def winner_of(cells: Any) -> str | None:
    """The answer to `check_winner`."""
    winners = [mark for mark in "XO" if line_of(mark, tuple(cells))]
    return winners[0] if winners else None if None in cells else "draw"


def value_of(board: Board) -> int:
    """The answer to `value`."""
    mine = {"win": 1, "draw": 0, "loss": -1}[result(board)]
    return mine if board.turn == "X" else -mine


def _random_game(board: Board) -> str | None:
    while not board.is_over:
        board = board.after(random.choice(board.free))
    return board.winner


def _random_scores(board: Board, games: int) -> dict[int, float]:
    points = {board.turn: 1, None: 0, board.opponent: -1}
    return {
        square: sum(points[_random_game(board.after(square))] for _ in range(games)) / games
        for square in board.free
    }


def _make_grid(on_square: Callable[[int], object]) -> Any:
    widgets = sys.modules["ipywidgets"]  # The student's own code has loaded it.
    buttons = [widgets.Button() for _ in range(9)]
    for button in buttons:
        button.on_click(lambda clicked: on_square(buttons.index(clicked)))
    return widgets.GridBox(buttons)


STAND_INS: dict[str, Callable[..., Any]] = {
    "print_board": lambda cells: print(numbered(board_text(cells))),
    "check_winner": winner_of,
    "win": rules.win,
    "block": rules.block,
    "fork": rules.fork,
    "block_fork": rules.block_fork,
    "value": value_of,
    "mended_value": value_of,
    "best_move": lambda board: solve(board).best[0],
    "quickest_move": lambda board: quickest(board)[0],
    "alpha_beta": lambda board, alpha=-1, beta=1: value_of(board),
    "remembered_value": lambda board, memory: value_of(board),
    "random_game": _random_game,
    "random_scores": _random_scores,
    "make_grid": _make_grid,
}


@contextmanager
def standing_in(functions: dict[str, FunctionType]) -> Iterator[None]:
    """Inside the block, the global names of these functions hold right answers instead."""
    own = {name: f.__globals__[name] for name, f in functions.items() if name in f.__globals__}
    try:
        for name in own:
            functions[name].__globals__[name] = STAND_INS[name]
        yield
    finally:
        for name in own:
            functions[name].__globals__[name] = own[name]
