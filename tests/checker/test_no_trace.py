"""Every kind of check puts back all that it changed. A real call keeps its effects."""

import pickle
import random
import signal
from contextlib import suppress

import pytest

from tictactoe_widget import (
    Board,
    StrategyError,
    check,
    compare,
    exercises,
    explain,
    learning_curve,
    strategies,
    trace,
)
from tictactoe_widget.guard import slots

LEARNER = """
import array, collections, random, signal, numpy
history, epsilon, calls = [], 0.5, 0
alias = history
table = {Board(): 0.7}
rows = collections.defaultdict(lambda: [0.0] * 9)
weights, shorts = numpy.zeros(3), array.array("h", [1])
recent = collections.OrderedDict(a=1, b=2)
own, own_numpy = random.Random(1), numpy.random.default_rng(1)
def learner(board):
    global epsilon, calls, history, new
    alias.append(board)
    history, new = [], 1
    epsilon *= 0.99
    calls += 1
    table[Board()] += 1
    rows[board][0] += 1
    weights[0] += 1
    shorts[0] = 2
    recent.move_to_end("a")
    own.random(), own_numpy.random(), random.random(), numpy.random.random()
    ENDING
    return strategies.expert(board)[0]
def snapshot():
    shared = random.getstate(), numpy.random.get_state()
    held = history, epsilon, calls, table, dict(rows), weights, shorts, recent, own, own_numpy
    return repr(held[:-2]), pickle.dumps((shared, held[-2:])), history is alias, "new" in globals()
"""
CHECKS = {
    "check": check,
    "compare": lambda player: compare(player, strategies.classic),
    "champion": exercises.champion,
    "win": exercises.win,
    "predict": lambda player: exercises.predict(player, Board()),
    "curve": lambda player: learning_curve(player, lambda: None, 1),
}
ENDINGS = {
    "an interrupt": "signal.raise_signal(signal.SIGINT)",
    "an error": "1 / 0",
    "an answer": "pass",
}


@pytest.mark.sampled(every=4)
@pytest.mark.parametrize("examine", CHECKS.values(), ids=CHECKS)
@pytest.mark.parametrize("ending", ENDINGS.values(), ids=ENDINGS)
def test_all_is_put_back_however_it_ends(cell, examine, ending):
    cell(LEARNER.replace("ENDING", ending))["pickle"] = pickle
    before = cell["snapshot"]()
    with pytest.raises(KeyboardInterrupt) if "SIGINT" in ending else suppress(StrategyError):
        examine(cell["learner"])
    assert cell["snapshot"]() == before


@pytest.mark.parametrize("call", [explain, trace])
def test_a_real_call_keeps_its_effects(cell, call):
    call(cell(LEARNER.replace("ENDING", "pass"))["learner"], Board())
    assert cell["calls"] == 1 and cell["alias"] == [Board()]


def test_a_second_interrupt_does_not_stop_the_putting_back(cell, monkeypatch):
    write, interrupts = slots.Pairs.write, [signal.SIGINT]

    def interrupted(slot, saved):
        slot.held.clear()
        if interrupts:
            signal.raise_signal(interrupts.pop())
        write(slot, saved)

    cell("table = {0: 0.5}\ndef rule(board): table[0] += 1")
    monkeypatch.setattr(slots.Pairs, "write", interrupted)
    with pytest.raises(KeyboardInterrupt):
        exercises.win(cell["rule"])
    assert cell["table"] == {0: 0.5}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("table", "step"),
    [
        ("dict.fromkeys(range(10**6), 0.5)", "table[999_999] += 1"),
        ("{n: [0.5] * 9 for n in range(120_000)}", "table[119_999][8] += 1"),
        ("[0.5] * 10**6", "table.append(1)"),
    ],
)
def test_a_table_of_a_million_entries(cell, table, step):
    cell(f"table = {table}\ndef mine(board):\n    {step}\n    return strategies.expert(board)[0]")
    report = check(cell["mine"])
    assert cell["table"] == eval(table) and report and not report.remarks


@pytest.mark.parametrize("read", ["table[board.after(s)]", "table.setdefault(board.after(s), 0)"])
def test_a_trained_table_that_grows_as_it_is_read_is_proved(cell, read):
    cell(f"""
from collections import defaultdict
from tictactoe_widget.logic.tree import positions
table = defaultdict(float, dict.fromkeys(range(10_000), 0.5))
table.update({{b: {{"draw": 0.5, "loss": 1.0}}.get(solve(b).result) for b in positions()}})
for board in [board for board in table if table[board] is None]: del table[board]
def mine(board): return max(board.free, key=lambda s: {read})
""")
    before = list(cell["table"].items())
    assert check(cell["mine"]).proved and list(cell["table"].items()) == before


@pytest.mark.sampled(every=3)
@pytest.mark.parametrize("name", ["win", "check", "compare", "curve"])
def test_what_cannot_be_put_back_is_named(cell, name):
    cell("import itertools\nticks = itertools.count()")
    cell("def mine(board): return next(ticks) * [] or strategies.expert(board)[0]")
    assert "`ticks`, which could not be put back" in str(CHECKS[name](cell["mine"]))


def test_a_librarys_object_that_stays_the_same_is_not_named(cell):
    cell("import logging, re, sys\nfrom math import inf, sqrt\nfrom numpy import argmax")
    cell("pattern, log, out = re.compile('X'), logging.getLogger('game'), sys.stderr")
    cell("def mine(b): return (pattern, log, out, inf, sqrt, argmax) and strategies.expert(b)")
    report = check(cell["mine"])
    assert report.proved and not report.remarks


def test_a_generator_of_its_own_gives_the_same_sample_every_time():
    own = random.Random()
    reports = []
    for _ in range(2):
        own.random()
        reports.append(check(lambda board: own.choice(board.free), start="X.. .O. ..X"))
    assert reports[0] == reports[1]
