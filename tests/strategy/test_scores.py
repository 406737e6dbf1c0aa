"""What the reasoning panel shows of a student's own function."""

import pickle
from collections import Counter
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

from tictactoe_widget import Board, StrategyError, adapt, check, explain, priorities, rules, solve
from tictactoe_widget.logic.tree import unfinished_positions
from tictactoe_widget.strategies import classic, expert, perfect

BOARD = Board("XO. .X. ...")
TWO_RETURNS = """
def mine(board):
    if board.is_free(4):
        return 4
    return board.free[0]  # <b>
"""


@pytest.mark.parametrize(
    ("scores", "squares"),
    [
        ({2: 1, 3: 0, 8: -1}, [2]),
        ({8: 0.5, 2: 0.5, 3: 0.25}, [2, 8]),
        ({5: float("-inf")}, [5]),
        (Counter([3, 3, 7]), [3]),
        ({np.int64(6): np.float32(0.5), 7: np.int8(0)}, [6]),
        ({2: Fraction(1, 3), 3: Decimal("0.5"), 5: np.False_}, [3]),
        ({2: 10**400, 3: 1e308}, [2]),
    ],
)
def test_the_highest_score_is_played(scores, squares):
    for strategy in (lambda board: scores, priorities(lambda board: (scores, "why"))):
        decision = pickle.loads(pickle.dumps(explain(strategy, BOARD)))
        assert (decision.squares, decision.scores) == (squares, scores)
        assert "highest is played" in str(decision) and "Scores: " in decision._repr_html_()


def test_other_answers_have_no_scores_and_a_rule_may_score_nothing():
    assert explain(classic, BOARD).scores is None
    assert explain(priorities(lambda board: {}, rules.block), "XX. .O. ...").rule == "block"


def test_the_scores_are_drawn_where_their_squares_are_with_the_choice_marked():
    rows = str(explain(lambda board: {2: -1, 3: 0.123456, 8: 40}, BOARD)).splitlines()[3:6]
    assert [row.split() for row in rows] == [
        ["X", "O", "-1"],
        ["0.123", "X", "."],
        [".", ".", "[40]"],
    ]


def test_rounding_makes_no_false_tie():
    text = str(explain(lambda board: {2: 0.50001, 3: 0.5, 5: 0.1}, BOARD))
    assert "[0.5]" in text and text.count("just under 0.5") == 1


@pytest.mark.parametrize(
    ("scores", "words"),
    [
        ({0: 1}, "square 0 is taken by X"),
        ({"2": 1}, "the key '2', which is text"),
        ({9: 1}, "squares run from 0 to 8"),
        ({(0, 2): 1}, "not a square"),
        ({BOARD: 1}, "a whole board"),
        ({2: "1"}, "square 2 the score '1', which is text"),
        ({2: None}, "None, which is not a number"),
        ({2: 1, 3: float("nan")}, "square 3 the score nan"),
        ({2: np.nan}, "neither higher nor lower"),
        ({2: 1j}, "not a number"),
        ({}, "chose no square"),
        (dict.fromkeys(range(2, 10**6), 0), "square 4 is taken"),
    ],
)
def test_bad_scores_name_their_cause_and_their_line(scores, words):
    with pytest.raises(StrategyError) as caught:
        explain(lambda board: scores, BOARD)
    assert words in caught.value.message and "In a lambda, line" in caught.value.message


def test_check_follows_every_tied_score_and_adapt_takes_none():
    assert check(lambda board: {s: int(s in expert(board)) for s in board.free})["O"].wins == 1184
    with pytest.raises(StrategyError, match="a dict is read as a board"):
        explain(adapt(lambda cells: {2: 1, 3: 0}, [None] * 9), BOARD)


def test_perfect_shows_each_outcome_and_how_soon_it_comes():
    rows = str(explain(perfect, "XX. OO. ...")).splitlines()[-3:]
    assert [" ".join(row.split()) for row in rows] == [
        "X X [win in 1]",
        "O O draw",
        "loss in 2 loss in 2 loss in 2",
    ]
    for board in unfinished_positions()[::97]:
        truth = solve(board)
        words = "draw" if truth.result == "draw" else f"{truth.result} in {truth.plies}"
        assert f"[{words}]" in str(explain(perfect, board))


def test_a_plain_function_shows_the_line_that_returned(cell):
    mine = cell(TWO_RETURNS)["mine"]
    assert "came from mine, line 4:\n    return 4" in str(explain(mine, Board()))
    page = explain(mine, BOARD)._repr_html_()
    assert "line 5" in page and "return board.free[0]  # &lt;b&gt;" in page
    assert "came from" not in str(explain(classic, BOARD)) + str(explain(rules.any_square, BOARD))
    adapted = cell("def old(cells):\n    return cells.index(' ')")["old"]
    assert "came from old, line 2" in str(explain(adapt(adapted, " " * 9), BOARD))


def test_so_does_each_move_of_a_reports_losses(cell):
    report = check(cell(TWO_RETURNS)["mine"])
    decisions = [each for loss in report.lost_games for each in loss.decisions]
    assert decisions
    for each in decisions:
        assert f"line {4 if each.board.is_free(4) else 5}:" in str(each)


def test_a_students_block_fork_is_explained_as_ours_is(cell):
    cell(f'''
def block_fork(board):
    """{rules.block_fork.__doc__}"""
    return rules.block_fork(board)
def stop_forks(board):
    return board.fork_squares(board.opponent)
def with_a_fact(board):
    """Leave no fork."""
    return rules.block_fork(board), f"They have {{len(stop_forks(board))}} forks."
''')
    board = Board("X.. .O. ..X")
    ours, theirs = (
        explain(priorities(rule), board, seed=1) for rule in (rules.block_fork, cell["block_fork"])
    )
    assert str(theirs) == str(ours) and "X could fork at 2 or 6." in theirs.reason
    lines = str(explain(priorities(cell["with_a_fact"]), board)).splitlines()
    assert "Leave no fork." in lines[1] and lines[2] == "They have 2 forks."
    for rule in (cell["stop_forks"], rules.any_square):  # One fails, and one was not trying.
        assert "could fork" not in str(explain(priorities(rule), board))
