import random
from functools import partial

import numpy as np
import pytest

from tictactoe_widget import Board, IllegalMove, StrategyError, explain, priorities, rules
from tictactoe_widget.strategies import classic

BOARD = Board("XO. .X. ...")


@pytest.mark.parametrize(
    ("position", "rule", "squares", "fact"),
    [
        ("XX. OO. X..", "win", [5], "O completes the middle row at 5"),
        ("XX. .O. ...", "block", [2], "X would complete the top row at 2"),
        ("X.. ... ...", "centre", [4], "O takes 4, the centre"),
        ("... .X. ...", "corner", [0, 2, 6, 8], "a corner"),
        ("XOX .X. OXO", "any_square", [3, 5], "a side"),
    ],
)
def test_each_priority(position, rule, squares, fact):
    decision = explain(classic, position)
    assert (decision.rule, decision.squares) == (rule, squares)
    assert decision.square in squares
    assert decision.reason.startswith(getattr(rules, rule).__doc__) and fact in decision.reason


def test_the_ladder_shows_what_became_of_each_rule():
    rows = [" ".join(line.split()) for line in str(explain(classic, "XX. .O. ...")).splitlines()]
    assert rows[1:4] == [
        "win does not apply",
        f"-> block {rules.block.__doc__}",
        "centre not reached",
    ]


@pytest.mark.parametrize(
    ("answer", "squares"),
    [
        (0, [0]),
        ([0], [0]),
        ({2, 0}, [0, 2]),
        ([1, 1], [1]),
        (np.int64(3), [3]),
        (np.arange(2), [0, 1]),
    ],
)
def test_kinds_of_answer_with_and_without_a_reason(answer, squares):
    assert explain(lambda board: answer, Board()).squares == squares
    assert explain(lambda board: answer, Board()).rule is None
    decision = explain(priorities(lambda board: (answer, "because"), rules.centre), Board())
    assert (decision.squares, decision.reason) == (squares, "because")


@pytest.mark.parametrize(
    ("answer", "advice"),
    [
        (-1, "is not a square"),
        ((1, 2), "a row and a column"),
        (9, "subtract 1"),
        ("4", 'Write 4, not "4"'),
        (4, "taken by X"),
        ([2, 4], "taken by X"),
        (True, "not a square"),
        (2.0, "float"),
        (None, "chose no square"),
        ([], "chose no square"),
        (BOARD, "whole board"),
        (rules.win, "Call it"),
        (iter([2]), "list"),
        (range(10**9), "1,000,000,000"),
    ],
    ids=range(14),
)
def test_a_wrong_kind_of_answer_explains_itself(answer, advice):
    with pytest.raises(StrategyError, match=advice) as caught:
        explain(lambda board: answer, BOARD)
    assert caught.value.board == BOARD and "returned" in caught.value.message


def test_priorities_with_nothing_to_offer_suggest_any_square():
    with pytest.raises(StrategyError, match="rules.any_square"):
        explain(priorities(rules.win, lambda board: None), Board())


def test_priorities_are_immutable_nest_and_refuse_non_rules():
    nested = priorities(priorities(rules.win, rules.block), partial(rules.centre))
    assert repr(nested) == "priorities(win, block, centre)" and nested(Board()) == [4]
    with pytest.raises(AttributeError):
        nested.parts = ()
    for bad in ([rules.win], "win", rules.win(Board())):
        with pytest.raises(TypeError):
            priorities(bad)
    with pytest.raises(ValueError, match="too many"):
        priorities(*[rules.win] * 100_000)


def test_a_seed_repeats_even_a_strategy_that_uses_random():
    def wild(board):
        return random.choice(board.free)

    before = random.getstate()
    runs = [[explain(wild, Board(), seed=seed).square for seed in range(20)] for _ in range(2)]
    assert runs[0] == runs[1] and len(set(runs[0])) > 3
    assert random.getstate() == before


def test_a_rule_used_as_a_strategy_names_the_board_where_it_has_nothing():
    with pytest.raises(StrategyError, match="chose no square") as caught:
        explain(rules.win, Board())
    assert caught.value.board == Board()


def test_a_finished_game_has_nothing_to_explain():
    with pytest.raises(IllegalMove, match="X has the top row"):
        explain(classic, "XXX OO. ...")
