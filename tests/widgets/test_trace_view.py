"""Stepping through a trace, and opening one from a game."""

import random

import pytest
from driver import click, control, marks, parts, press, status, text

from tictactoe_widget import Board, play, trace
from tictactoe_widget.widgets.trace import TraceView

SMALL = Board("XOX OO. .X.")
SEARCH = """
def worth(board, alpha=-1, beta=1):
    if board.is_over:
        return -1 if board.winner else 0
    for square in board.free:
        alpha = max(alpha, -worth(board.after(square), -beta, -alpha))
        if alpha >= beta:
            break
    return alpha

def mine(board):
    return {square: -worth(board.after(square)) for square in board.free}
"""


@pytest.fixture
def view(cell):
    return trace(cell(SEARCH)["worth"], SMALL)


def inner_trace(game):
    return next((part for part in parts(game) if isinstance(part, TraceView)), None)


def test_next_goes_through_every_call_and_return_and_back_undoes_it(view):
    seen = []
    for _ in range(2 * view.count):
        press(view, "Next")
        seen.append(status(view))
    assert sum("is called" in each for each in seen) == view.count
    assert seen[0].startswith("worth is called, with alpha=-1, beta=1. On the first board")
    assert seen[-1].startswith("worth returns 0.")
    press(view, "Next")
    assert "last step" in status(view)
    for expected in seen[-2::-1]:
        press(view, "Back")
        assert status(view) == expected
    press(view, "Back")
    assert "first step" in status(view)


def test_a_step_gives_no_later_value_away(view):
    press(view, "Start", "Next")
    assert text(view, "ttt-calls").count("...") == 4  # Two cards, in rows and in the outline.
    assert "won" not in text(view, "ttt-calls") and "skipped" not in text(view, "ttt-calls")
    press(view, "Finish call")
    assert status(view).startswith("worth returns 0. After X at 5")


def test_branches_open_by_button_and_by_click(view):
    press(view, "Open", "Later")
    assert "After X at 6: O chooses. It made 1 call, and none for 8." in status(view)
    press(view, "Earlier", "Earlier")
    assert "no earlier call" in status(view)
    press(view, "Caller")
    assert f"after {view.count} calls" in status(view)
    box = next(part for part in parts(view) if "ttt-clicked" in part._dom_classes)
    for route, words in (
        ("0 1 0", "After X at 6, O at 5: O has won"),
        ("0 99 x", "worth returned"),
    ):
        box.value = route
        assert words in status(view)


def test_any_presses_are_safe(view):
    names = ["Start", "Back", "Next", "Finish call", "End", "Caller", "Open", "Earlier", "Later"]
    press(view, *random.Random(1).choices(names, k=300), "End")
    assert f"after {view.count} calls" in status(view)


def test_the_switch_sets_the_truth_beside_each_value(view, cell):
    assert "truth" not in text(view, "ttt-calls")
    control(view, "Show the true results").value = True
    assert "truth: O wins" in text(view, "ttt-calls") and "truth: a draw" in text(view, "ttt-calls")
    assert "only a bound" in text(view, "ttt-report")
    full = trace(cell(SEARCH.replace("alpha >= beta", "False"))["worth"], SMALL)
    control(full, "Show the true results").value = True
    assert "only a bound" not in text(full, "ttt-report")


def test_numbering_from_one(cell):
    view = trace(cell(SEARCH)["mine"], SMALL, numbering=1)
    assert "chose 6" in text(view, "ttt-calls") and "X at 6" in status(view)


def test_one_click_traces_the_computers_last_move(cell):
    game = play(cell(SEARCH)["mine"], start="X.. .O. ...", seed=1)
    press(game, "Trace its last move")
    assert "nothing to trace" in status(game) and not inner_trace(game)
    click(game, 8)
    before, square = marks(game), game.game.moves[-1]
    press(game, "Trace its last move")
    view = inner_trace(game)
    assert view.root.board == Board("X.. .O. ..X") and marks(game) == before
    assert f"thick line: O at {square}," in status(view)
    press(game, "Undo")
    assert not inner_trace(game) and view.comm is None


def test_a_built_in_has_no_button_for_it():
    assert "ttt-hidden" in control(play(), "Trace its last move")._dom_classes


def test_the_trace_is_of_that_move_with_its_memory_and_chance_and_changes_neither(cell):
    cell("""
import random
memo = {}
def worth(board):
    if board not in memo:
        later = [] if board.is_over else [-worth(board.after(s)) for s in board.free]
        memo[board] = max(later, default=-bool(board.winner))
    return memo[board]
def mine(board):
    return {square: random.random() - worth(board.after(square)) for square in board.free}
""")
    game = play(cell["mine"], start="X.. .O. ...")
    click(game, 8)
    memo, chance = dict(cell["memo"]), random.getstate()
    press(game, "Trace its last move")
    view = inner_trace(game)
    assert view.count > 100 and max(view.root.value, key=view.root.value.get) == game.game.moves[-1]
    assert cell["memo"] == memo and random.getstate() == chance


def test_the_trace_puts_back_a_large_table_and_a_generator_and_names_an_iterator(cell):
    cell("""
import itertools, random
table, own, ticks = dict.fromkeys(range(300_000), 0.5), random.Random(), itertools.count()
def mine(board):
    table[7] += next(ticks) + 1
    return {square: own.random() for square in board.free}
""")
    game = play(cell["mine"])
    click(game, 8)
    before = cell["table"][7], cell["own"].getstate()
    press(game, "Trace its last move")
    view = inner_trace(game)
    assert max(view.root.value, key=view.root.value.get) == game.game.moves[-1]
    assert (cell["table"][7], cell["own"].getstate()) == before
    assert "could not be put back" in view.children[-1].value


def test_a_count_that_looks_like_a_square_gets_no_line_of_play(cell):
    cell("def games(b): return 1 if b.is_over else sum([games(b.after(s)) for s in b.free])")
    view = trace(cell["games"], "XOO .OX .X.")
    assert view.root.value == 6 and "thick line" not in status(view)


def test_an_unwritten_function_is_called_that(cell, view):
    assert "has no code yet" in trace(cell("def f(b): ...")["f"], SMALL).children[-1].value
    assert "has no code yet" not in view.children[-1].value


def test_a_trace_of_many_random_games_opens_at_the_square_that_was_played(cell):
    cell("""
import random
def playout(board):
    return board.winner if board.is_over else playout(board.after(random.choice(board.free)))
def gambler(board):
    return {s: [playout(board.after(s)) for _ in range(20)].count(board.turn) for s in board.free}
""")
    game = play(cell["gambler"], start="X.. ... OO.", first="computer", seed=1)
    press(game, "Trace its last move")
    alone = trace(cell["gambler"], game.game.start)
    best = max(alone.root.value, key=alone.root.value.get)
    for view, square in (inner_trace(game), *game.game.moves), (alone, best):
        assert [card.square for card in view._card().children] == [square] * 9
        press(view, "Open")
        assert f"After X at {square}" in status(view)
    assert game.game.moves == [8]  # Its calls are not the first.
