"""Generate slips of right console games, and see which items they fail."""

import io
import random
import re
from contextlib import redirect_stdout, suppress
from functools import cache
from unittest.mock import patch

from assignments import AGAINST_THE_COMPUTER
from console_games import GAMES
from one_edits import one_edits

from tictactoe_widget import check_program

STYLES = GAMES | {"computer": AGAINST_THE_COMPUTER}
REFUSALS = {"taken square", "out of range", "not a number"}
# What a slip may break, from a line that starts like this until the next such line.
PARTS = {
    "functions": {
        "LINES": {"wins"},
        "def show": {"squares"},
        "def has_won": {"wins"},
        "def ask": {"not a number"},
        "square = int": {"squares"},
        "if square < 0": {"out of range", "squares"},
        "if cells[square]": {"taken square", "squares"},
        "cells = [": {"squares", "turns"},
        "moves = 0": {"draws"},
        "cells[ask": {"squares", "turns"},
        "moves += 1": {"draws"},
        "if has_won": {"wins"},
        'print(mark + " wins': {"result", "wins"},
        "if moves == 9": {"draws"},
        'if mark == "X"': {"turns"},
        "while input": {"play again"},
    },
    "one loop": {
        "import os": {"squares", "turns", "draws"},
        "try:": REFUSALS | {"squares"},
        "m = marks": {"turns", "squares"},
        "across =": {"wins"},
        "message = names": {"result", "wins"},
        "elif turn": {"draws"},
        "turn += 1": {"turns", "draws", "final board", "result"},
    },
    "rules": {
        "board =": {"wins"},
        "def show": {"squares"},
        "def won": {"wins"},
        "def computer": {"turns", "taken square", "wins"},
        "def person": REFUSALS | {"squares"},
        'board[int(text)] = "X"': {"squares", "turns", "wins"},
        "def game": {"play again", "turns"},
        'if won("X") or': {"wins", "draws", "final board"},
        "yours = not": {"turns"},
        'if won("X"):': {"result", "draws"},
        "game(int": {"play again"},
    },
}


def slips_of(style):
    """In an order that is mixed, but always the same."""
    slips = one_edits(GAMES[style])
    random.Random(0).shuffle(slips)
    return slips


def items_at(style, lineno):
    items = set()
    for line in GAMES[style].split("\n")[:lineno]:
        items = next((v for k, v in PARTS[style].items() if line.strip().startswith(k)), items)
    return items


def outcome_of(style, slip, path):
    """A few words, and the report."""
    path.write_text(slip.source, "utf-8")
    report = check_program(path)
    if report.unreadable:
        return "not read", report
    if report:
        is_same = sessions(style, slip.source) == sessions(style, GAMES[style])
        return "the same" if is_same else "passes, but differs", report
    if len(report.failures) > 1:
        return "several items", report
    if report.failures[0].item in items_at(style, slip.lineno):
        return "the right item", report
    is_a_crash = "The code stopped with" in report.failures[0].message
    return "where it crashes" if is_a_crash else "another item", report


@cache
def sessions(style, source):
    """What it prints for random keys, in plain Python and with nothing of the checker."""
    keys = [*"012" * 9, "3", "no"] if style == "one loop" else [*"0123456789" * 3, "y", "no"]
    code, printed = compile(re.sub("except:", "except ValueError:", source), "game", "exec"), []
    for seed in range(200):
        typed = iter(["1", *random.Random(seed).choices(keys, k=60)])
        with (
            patch("builtins.input", lambda prompt="", typed=typed: print(prompt) or next(typed)),
            patch("random.choice", random.Random(seed).choice),
            patch("os.system"),
            patch("time.sleep"),
            redirect_stdout(io.StringIO()) as screen,
            suppress(Exception),
        ):
            exec(code, {"__name__": "__main__"})
        printed.append(screen.getvalue())
    return printed


def second_slips(source, check, seed, number):
    """Faulty copies, each with one more slip: both slips, and the reports before and after.

    `check` gives the report on some source. A program that cannot be read has no score to compare.
    """
    picker, firsts, found = random.Random(seed), one_edits(source), 0
    picker.shuffle(firsts)
    for first in firsts:
        before = check(first.source)
        if before.score in (None, 1):
            continue
        for second in picker.sample(one_edits(first.source), 4):
            if (after := check(second.source)).score is not None:
                yield first, second, before, after
                if (found := found + 1) == number:
                    return


def is_undone(style, first, second):
    """The second slip rewrites the first, or leaves it with no effect on any random session."""
    lines = second.source.split("\n")
    lines[first.lineno - 1] = STYLES[style].split("\n")[first.lineno - 1]
    if first.lineno == second.lineno:
        return True
    return sessions(style, "\n".join(lines)) == sessions(style, second.source)
