"""What is said of a bug or a wrong answer, and what must not be."""

from textwrap import indent

import pytest

from tictactoe_widget import Board, StrategyError, adapt, check, explain, priorities, rules

ZERO = "for square in board.free[:1]:\n    if square:\n        return square"


@pytest.mark.parametrize(
    ("body", "said", "unsaid"),
    [
        ("board.free[0]", "without reaching a `return`", "if square"),
        ("if board[4]:\n    return 0", "This ran last. In mine, line 2", "skips it"),
        (ZERO, "`if square:` skips it on line 3", '" "'),
        (ZERO.replace(":1", "1:1"), "without reaching a `return`", "skips it"),
        ("print(end=' ')\nreturn None", "line 3:\n    return None", "without reaching"),
        ("if board.is_free(8):\n    return '8'", "line 3:\n    return '8'", "Write 4"),
        ("return 'corner'", "which is text", "Write"),
        ("import numpy\nreturn numpy.random.choice([])", "In mine, line 3", "mtrand"),
        ("found = []\nfor s in (0, 1):\n    found = found.append(s)", "the `found =`", "spelling"),
        ("found = None\nfound.append(0)", "before the dot is None", "Leave out"),
        ("board.free.apend(0)", "Did you mean `.append`?", "None"),
        ("pair = None\nreturn pair[0]", "not subscriptable", "flat"),
        ("return len(5)", "A value is of the wrong kind", "takes no brackets"),
    ],
)
@pytest.mark.parametrize("as_rule", [False, True])
def test_advice_has_its_evidence(cell, body, said, unsaid, as_rule):
    mine = cell("def mine(board):\n" + indent(body, "    "))["mine"]
    with pytest.raises(StrategyError) as caught:
        explain(priorities(rules.win, mine) if as_rule else mine, Board())
    if not (as_rule and "No rule offered" in caught.value.message):
        assert said in caught.value.message
    assert unsaid not in caught.value.message


def test_a_check_and_an_adapted_program_quote_the_line_too(cell):
    cell("def mine(board):\n    if board[:8].count(None) == 0:\n        return '8'\n    return 9")
    cell("def late(board):\n    return board.free[0] if board.free != [8] else '8'")
    assert "line 2:\n    return board.free[0] if" in check(cell["late"]).errors[0].message
    assert "line 4:\n    return 9" in check(adapt(cell["mine"], [None] * 9)).errors[0].message


def test_a_library_in_dist_packages_is_not_the_students(cell):
    library = {}
    exec(compile("def f(): 1 // 0", "/usr/lib/python3/dist-packages/lib.py", "exec"), library)
    cell["f"] = library["f"]
    (error,) = check(cell("def mine(board):\n    return f()")["mine"]).errors
    assert "In mine, line 2" in error.message and "In f" not in error.message
