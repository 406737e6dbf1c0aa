"""Reports, decisions, comparisons and exercises' results are data."""

import copy
import pickle
import pickletools
import random
import subprocess
import sys
import threading
from dataclasses import FrozenInstanceError, fields

import pytest

from tictactoe_widget import Board, Game, adapt, check, compare, exercises, explain, priorities
from tictactoe_widget.strategies import classic, expert


class Locked:
    """A strategy that cannot itself be pickled."""

    def __init__(self):
        self.lock = threading.Lock()

    def __call__(self, board):
        return board.free[0]


STRATEGIES = {
    "built in": classic,
    "lock": Locked(),
    "chance": lambda board: random.choice(board.free),
    "lambda rule": priorities(lambda board: (board.free, "why")),
    "adapted": adapt(lambda cells: cells.index(" "), [" "] * 9),
}
RESULTS = {
    "check": check,
    "check with errors": lambda s: check(lambda b: s(b) if b.is_free(8) else print("hm") or 1 // 0),
    "explain": lambda strategy: explain(strategy, "X.. ... ..."),
    "compare": lambda strategy: compare(strategy, expert),
    "exercise": exercises.champion,
}


@pytest.mark.sampled(every=3)
@pytest.mark.parametrize("make", RESULTS.values(), ids=RESULTS)
@pytest.mark.parametrize("strategy", STRATEGIES.values(), ids=STRATEGIES)
def test_a_result_is_frozen_and_survives_a_pickle(make, strategy):
    result = make(strategy)
    for same in (pickle.loads(pickle.dumps(result)), copy.deepcopy(result)):
        assert (same, hash(same), bool(same)) == (result, hash(result), bool(result))
        assert (str(same), same._repr_html_()) == (str(result), result._repr_html_())
    for field in fields(result):
        with pytest.raises(FrozenInstanceError):
            setattr(result, field.name, None)


@pytest.mark.parametrize("make", [*RESULTS.values(), lambda _: Board()], ids=[*RESULTS, "board"])
def test_html_is_a_plain_string_as_marimo_needs(make):
    assert type(make(classic)._repr_html_()) is str


def test_a_pickled_result_is_shown_in_a_new_process():
    results = [make(classic) for make in RESULTS.values()]
    code = "import pickle, sys; print(*pickle.load(sys.stdin.buffer))"
    shown = subprocess.check_output([sys.executable, "-c", code], input=pickle.dumps(results))
    assert shown.decode().split() == " ".join(map(str, results)).split()


def test_a_pickled_table_finds_strategies_by_name(cell):
    cell("mine = lambda board: board.free[0]\ntable = compare(mine, strategies.classic)")
    cell["stored"] = pickle.loads(pickle.dumps(cell["table"]))
    cell("same = stored[mine, strategies.classic] == table[mine, strategies.classic]")
    assert cell["same"]
    with pytest.raises(KeyError, match="were compared"):
        cell("stored[mine, strategies.expert]")


def test_new_pickles_name_nothing_private():
    game = Game(Board(turn="O"))
    game.play(4)
    words = [text for _, text, _ in pickletools.genops(pickle.dumps(game)) if type(text) is str]
    assert {"Board", "Game"} <= set(words) and not [w for w in words if w.startswith("_")]
