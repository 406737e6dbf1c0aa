"""A seeded sample of generated slips. `python scripts/try_slips.py` runs them all."""

import random
from collections import Counter

import pytest
from one_edits import one_edits
from slips import answers_to, defined, explained, fate_of, slips_of

from tictactoe_widget.exercises.course import EXERCISES

SAMPLE = 12  # Of each exercise's slips.


@pytest.mark.sampled(every=19)
@pytest.mark.parametrize("name", EXERCISES)
def test_right_answers_pass_and_their_slips_fail_or_are_explained(name):
    for source in answers_to(name)[1:]:
        result = EXERCISES[name].check(defined(name, source))
        assert result and not result.advice, result
    fates = Counter()
    for key, style, source in random.Random(name).sample(slips_of(name), SAMPLE):
        fates[fate := fate_of(name, style, source)] += 1
        assert (fate == "differs") == (key in explained()), key
    assert fates["fails"] > SAMPLE / 2


@pytest.mark.slow
def test_every_survivor_that_is_explained_is_still_generated():
    assert set(explained()) <= {key for name in EXERCISES for key, _, _ in slips_of(name)}


def test_each_kind_of_edit_and_that_lines_keep_their_numbers():
    source = """def f(é, b):
    "Words."
    for n in (é,
              b):
        if not n.turn < 2 and b:
            print(f"{é} wins", "X")
    return max(é, -b)
"""
    edits = one_edits(source)
    assert {(each.kind, each.lineno, each.new) for each in edits} >= {
        ("operator", 5, "if not n.turn <= 2 and b:"),
        ("operator", 5, "if not n.turn < 2 or b:"),
        ("operator", 5, "if n.turn < 2 and b:"),
        ("operator", 7, "return max(é, b)"),
        ("constant", 6, 'print(f"{é} wins", "O")'),
        ("name", 5, "if not n.opponent < 2 and b:"),
        ("name", 6, 'print(f"{b} wins", "X")'),
        ("name", 7, "return min(é, -b)"),
        ("indentation", 7, "        return max(é, -b)"),
        ("dropped line", 3, "pass"),
    }
    assert 2 not in {each.lineno for each in edits}
    assert len({each.source for each in edits} - {source}) == len(edits)
    assert all(each.source.count("\n") == source.count("\n") for each in edits)
