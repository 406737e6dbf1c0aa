"""An answer that passes only by calling this package is not right. To compare is free."""

import pytest

from tictactoe_widget import Board, exercises, rules, solve, strategies
from tictactoe_widget.exercises.course import EXERCISES, course

OWN_WIN = "mine = [s for s in b.free if b.after(s).winner]"
OWN_VALUE = """
from functools import cache
@cache
def own(b):
    if b.is_over:
        return {"X": 1, "O": -1, None: 0}[b.winner]
    return (max if b.turn == "X" else min)(own(b.after(s)) for s in b.free)
"""
SIGNED = '{"win": 1, "draw": 0, "loss": -1}[solve(b).result] * (1 if b.turn == "X" else -1)'
OWN_WINNER = (
    "mine = next((c[a] for a, b, d in LINES if c[a] and c[a] == c[b] == c[d]), None)\n"
    "    mine = mine or (None if None in c else 'draw')"
)
OUR_WINNER = "(Board(c).winner or (None if None in c else 'draw'))"

BORROWED = [
    ("win", "def win(b): return rules.win(b)", "rules.win"),
    ("value", f"def value(b): return {SIGNED}", "solve"),
    ("win", "win = rules.win", "rules.win"),
    ("win", "def win(b): return b.winning_squares(b.turn)", "Board.winning_squares"),
    ("win", "def win(b, f=getattr(rules, 'wi' + 'n')): return f(board=b)", "rules.win"),
    ("win", "def win(b):\n    r = rules.win(b)\n    return r[0] if r else None", "rules.win"),
    ("win", "def win(b): return [s for s in b.free if s in rules.win(b)]", "rules.win"),
    ("block", "import functools\nblock = functools.cache(rules.block)", "rules.block"),
    ("fork", "def fork(b):\n    r = rules.fork(b)\n    assert r is not None\n    return r", "fork"),
    ("block_fork", "def block_fork(b): return sorted(*map(rules.block_fork, [b]))", "block_fork"),
    ("best_move", "def h(b): return solve(b).best\ndef best_move(b): return h(b)[0]", "solve"),
    ("best_move", "def best_move(b): return explain(strategies.perfect, b).square", "perfect"),
    ("best_move", "best_move = priorities(strategies.perfect)", "look_ahead"),
    (
        "best_move",
        "def best_move(b):\n    r = ['loss', 'draw', 'win']\n"
        "    return max(b.free, key=lambda s: r.index(solve(b).results[s]))",
        "solve",
    ),
    (
        "quickest_move",
        "from tictactoe_widget.logic.solver import score\n"
        "def quickest_move(b): return min(b.free, key=lambda s: score(b.after(s)))",
        "`score`",
    ),
    ("champion", "champion = strategies.expert", "strategies.expert"),
    ("champion", "def champion(b): return strategies.perfect(b)[0]", "strategies.perfect"),
    ("check_winner", f"def check_winner(c): return {OUR_WINNER}", "Board.winner"),
    ("print_board", "def print_board(c): print(Board(c))", "`Board`"),
    (
        "computer_move",
        "def computer_move(c, *mark): return strategies.beginner(Board(c))[0]",
        "strategies.beginner",
    ),
]


@pytest.mark.sampled(every=7)
@pytest.mark.parametrize(("name", "source", "giveaway"), BORROWED)
def test_a_borrowed_answer_is_not_right_and_is_told_why(cell, name, source, giveaway):
    result = getattr(exercises, name)(cell(source)[name])
    assert (result.status, result.cause, result.score) == ("wrong", "not own work", 0)
    assert giveaway in result.advice and not exercises.checklist(name)


OWN = [
    (
        "win",
        f"def win(b):\n    {OWN_WIN}\n    assert sorted(mine) == rules.win(b)\n    return mine",
    ),
    ("win", f"def win(b):\n    {OWN_WIN}\n    print(mine, rules.win(b))\n    return mine"),
    ("win", f"def win(b):\n    {OWN_WIN}\n    mine and print(rules.win(b)[0])\n    return mine"),
    (
        "win",
        f"def win(b):\n    {OWN_WIN}\n    if mine != rules.win(b):\n"
        "        raise ValueError(b)\n    return mine",
    ),
    ("win", f"def win(b):\n    {OWN_WIN}\n    return rules.win(b) or mine"),
    ("win", f"def win(b):\n    {OWN_WIN}\n    if mine == rules.win(b):\n        return mine"),
    ("value", f"{OWN_VALUE}def value(b):\n    return own(b) if own(b) == {SIGNED} else print(b)"),
    ("win", f"def win(b):\n    {OWN_WIN}\n    return mine if b.free else rules.win(b)"),
    ("value", f"{OWN_VALUE}def value(b):\n    assert own(b) == {SIGNED}\n    return own(b)"),
    ("value", f"{OWN_VALUE}def value(b):\n    print(solve(b).result)\n    return own(b)"),
    ("value", f"{OWN_VALUE}solve = own\ndef value(b): return solve(b)"),
    (
        "check_winner",
        f"def check_winner(c):\n    {OWN_WINNER}\n    assert mine == {OUR_WINNER}\n    return mine",
    ),
    (
        "fork",
        "def fork(b):\n    open_ = [s for s in b.free if not b.after(s).is_over]\n"
        "    return [s for s in open_ if len(rules.block(b.after(s))) > 1]",
    ),
]


@pytest.mark.sampled(every=6)
@pytest.mark.parametrize(("name", "source"), OWN)
def test_printing_or_comparing_costs_nothing(cell, name, source):
    result = getattr(exercises, name)(cell(source)[name])
    assert result and "package" not in str(result)


@pytest.mark.slow
def test_a_champion_may_use_the_solver_and_the_rules(cell):
    cell("champion = priorities(rules.win, lambda b: solve(b).best)")
    assert exercises.champion(cell["champion"]).score > 0.5


@pytest.mark.slow
def test_a_board_from_play_is_borrowed(cell):
    cell(
        "def make_grid(on_square):\n"
        "    grid = play('human').grid\n"
        "    for square, button in enumerate(grid.children):\n"
        "        button.description = ''\n"
        "        button.on_click(lambda _, square=square: on_square(square))\n"
        "    return grid"
    )
    assert exercises.make_grid(cell["make_grid"]).cause == "not own work"


def test_a_borrowed_helper_is_blamed_and_not_the_answer_that_uses_it(cell):
    cell(f"def value(b): return {SIGNED}")
    cell("def best_move(b): return (max if b.turn == 'X' else min)(b.free, key=of(b))")
    cell("def of(b): return lambda s: value(b.after(s))")
    result = exercises.best_move(cell["best_move"])
    assert (result.status, result.cause) == ("blocked", "value")


def test_the_package_is_as_it_was_afterwards(cell):
    before = rules.win.__code__, rules.win.__kwdefaults__, set(vars(Board))
    exercises.win(rules.win)
    exercises.check_winner(cell(f"def check_winner(c): return {OUR_WINNER}")["check_winner"])
    assert before == (rules.win.__code__, rules.win.__kwdefaults__, set(vars(Board)))
    board = Board("XX. OO. ...")
    assert strategies.classic(board) == rules.win(board) == [2] and solve(board).result == "win"


@pytest.mark.slow
@pytest.mark.parametrize("name", [each.name for each in course() if each.test])
def test_no_stand_in_does_the_exercise_that_it_is_given_for(cell, name):
    exercise = EXERCISES[name]
    for earlier in map(EXERCISES.get, exercise.builds_on(EXERCISES)):
        if earlier.lesson == exercise.lesson:
            cell["earlier"] = earlier.stand_in
            cell("def answer(*arguments): return earlier(*arguments)")
            assert not exercise.check(cell["answer"]).score, earlier.name
