"""The standings say of a strategy what `check` says."""

from itertools import pairwise

import pytest

from tictactoe_widget import check
from tictactoe_widget.marking.standings import rank, standings_of

BEST_FIRST = [
    "strategies.expert(board)",
    "random.choice(strategies.expert(board))",
    "strategies.classic(board)",
    "board.free[0]",
    "strategies.expert(board) if board.is_free(8) else 9",
]


@pytest.mark.slow
def test_verdicts_agree_with_check_and_settle_the_order(cell):
    standings = []
    for answer in BEST_FIRST:
        cell(f"import random\ndef champion(board): return {answer}")
        (standing,) = standings_of(cell, ["champion"])
        assert standing.verdict == check(cell["champion"]).verdict
        standings.append(standing)
    names = [standing.verdict.name for standing in standings]
    assert names == ["PROVED", "NO_LOSS_FOUND", "BEATEN", "BEATEN", "ERROR"]
    assert all(rank(better) < rank(worse) for better, worse in pairwise(standings))


@pytest.mark.slow
def test_a_strategy_that_counts_its_games_is_not_proved(cell):
    cell(
        "log = []\ndef champion(b): return log.append(b) or strategies.expert(b)[len(log) // 10**6]"
    )
    (standing,) = standings_of(cell, ["champion"])
    assert standing.verdict.name == "NO_LOSS_FOUND" and not standing.is_exact and not cell["log"]


def test_each_lesson_enters_its_furthest_written_player(cell):
    cell("def best_move(b): return b.free[0]\nmy_player = quickest_move = lambda b: b.free[-1]")
    cell("def champion(board): ...")
    standings = standings_of(cell, ["block_fork", "best_move", "quickest_move", "champion"])
    assert [standing.name for standing in standings] == ["my_player", "quickest_move"]
