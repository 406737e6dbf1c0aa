"""A board follows its strategy's name as cells are run again."""

import pytest
from hands import click, log, press, status, text

DEF = "def mine(board):\n    return board.free[{}]"
RULE = "def rule(board):\n    return board.free[{}]\n"
OTHER = "def theirs(cells):\n    return [s for s in range(9) if not cells[s]][{}]\n"


@pytest.mark.parametrize(
    ("edited", "once"),
    [
        (DEF, ""),
        ("mine = lambda board: board.free[{}]", ""),
        ("import functools\n@functools.cache\n" + DEF, ""),
        ("import functools\nmine = functools.partial(lambda n, b: b.free[n], {})", ""),
        (RULE + "mine = priorities(rules.win, rule)", ""),
        (RULE, "mine = priorities(rules.win, rule)"),
        ("rule = lambda board: board.free[{}]", "mine = priorities(priorities(rule))"),
        (OTHER, "mine = adapt(theirs, [None] * 9)"),
        (OTHER, "mine = priorities(adapt(theirs, [None] * 9))"),
        (OTHER + "mine = theirs\nmine = adapt(mine, [None] * 9)", ""),
    ],
)
def test_an_edit_changes_the_next_move(cell, edited, once):
    view = cell(edited.format(0))(once)("view = play(mine)")["view"]
    click(view, 4)
    assert "changed" not in log(view.move_log)
    cell(edited.format(-1))
    click(view, 1, 3)
    assert view.game.moves[:4] == [4, 0, 1, 8]
    assert log(view.move_log).count("The code changed") == 1
    assert "mine has been edited" in log(view.reasoning)


def test_which_name_is_followed(cell):
    cell("s = alias = None\ndef a(board): return 0\nalias = a\nb = lambda board: 1\nlater = b")
    cell("views = []\nfor s in (a, b, lambda board: 2, strategies.classic): views.append(play(s))")
    titles = [text(view, "ttt-title").partition("following ")[2] for view in cell["views"]]
    assert titles == ["a", "b", "", ""]


def test_a_bug_keeps_the_position_and_retry_goes_on(cell):
    view = cell(DEF.format(99))("view = play(mine)")["view"]
    click(view, 4, 5)
    assert view.game.moves == [4] and "still the computer's turn" in status(view)
    assert "return board.free[99]" in log(view.reasoning)
    cell("mine = 3")
    press(view, "Retry")
    assert "mine is now 3" in log(view.reasoning)
    cell(DEF.format(0))
    press(view, "Retry")
    assert view.game.moves == [4, 0] and "could not move" not in log(view.reasoning)


def test_only_widgets_follow_names_and_the_rest_say_so(cell):
    cell(RULE.format(0))("old = priorities(rule)")(RULE.format(-1))("new = priorities(rule)")
    cell("results = explain(old, Board()), check(old), compare(old, new)\nfresh = check(new)")
    assert cell["results"][0].square == 0
    assert all("rule has been redefined since old was built" in str(r) for r in cell["results"])
    assert "redefined" not in str(cell["fresh"])


def test_a_strategy_built_from_its_older_self_is_not_stale(cell):
    cell(DEF.format(0))("mine = priorities(rules.centre, mine)")(
        "mine = priorities(rules.win, mine)"
    )
    cell("view = play(mine, first='computer')\nreport = check(mine)")
    assert cell["view"].game.moves == [4] and "redefined" not in str(cell["report"])
