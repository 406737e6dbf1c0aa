"""A board follows its strategy's name as cells are run again."""

import pytest
from driver import click, control, inner_game, log, press, status, text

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
    name = "rule" if "rule" in edited else "theirs" if "theirs" in edited else "mine"
    assert f"The code changed: {name} has been edited" in log(view.reasoning)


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


HELPED = "def pick(free): return free[{}]\ndef mine(board): return pick(board.free)\n"


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (HELPED, "The code changed: pick has been edited"),
        ("AT = [{}]\ndef mine(board): return board.free[AT[0]]", "AT has changed"),
        (
            "class Bot:\n def __call__(self, b): return b.free[{}]\nmine = Bot()",
            "The code changed: Bot has been edited",
        ),
    ],
)
def test_the_notice_names_what_changed_and_a_rerun_changes_nothing(cell, source, words):
    view = cell(source.format(0))("view = play(mine)")["view"]
    cell("# A comment moves every line.\n" + source.format(0))
    click(view, 4)
    assert "changed" not in log(view.reasoning)
    cell(source.format(-1))
    click(view, 1)
    assert words in log(view.reasoning)
    assert ("The code changed" in log(view.reasoning) + log(view.move_log)) == ("edited" in words)


def test_a_helper_that_is_new_has_not_been_edited(cell):
    view = cell("def mine(board): return pick(board.free)\nview = play(mine)")["view"]
    click(view, 4)
    cell("def pick(free): return free[0]")
    press(view, "Retry")
    assert "pick has been defined" in log(view.reasoning) and "edited" not in log(view.reasoning)


def test_a_class_is_followed_in_a_file_that_is_named_like_a_library(cell):
    source = "class Bot:\n def __call__(self, b): return b.free[{}]\nmine = Bot()"
    view = cell("__name__ = 'random'")(source.format(0))("view = play(mine)")["view"]
    cell(source.format(-1))
    click(view, 4)
    assert "The code changed: Bot has been edited" in log(view.reasoning)


def test_what_a_strategy_changes_by_itself_is_no_edit(cell):
    source = "seen, n = [], 0\ndef mine(b):\n global n\n n += 1\n seen.append(b)\n return b.free[0]"
    view = cell(source)("view = play(mine)")["view"]
    click(view, 4)
    press(view, "Check")
    click(view, 1)
    cell(source)
    click(view, 3)
    assert "changed" not in log(view.reasoning) and "Beaten" in text(view, "ttt-report")


def test_an_unchanged_rule_is_not_stale(cell):
    cell(RULE.format(0))("old = priorities(rule)")(RULE.format(0))("report = check(old)")
    assert "redefined" not in str(cell["report"])


def test_undo_keeps_the_notice(cell):
    view = cell(HELPED.format(0))("view = play(mine)")["view"]
    cell(HELPED.format(-1))
    click(view, 4)
    press(view, "Undo")
    assert "pick has been edited" in log(view.reasoning)
    click(view, 1)
    assert log(view.reasoning).count("pick has been edited") == 1


def test_a_report_goes_when_its_code_changes(cell):
    view = cell(HELPED.format(0))("view = play(mine)")["view"]
    press(view, "Check")
    cell(HELPED.format(0))
    click(view, 4)
    assert "Beaten" in text(view, "ttt-report")
    cell(HELPED.format(-1))
    click(view, 1)
    assert "Beaten" not in text(view, "ttt-report") and "pick has" in text(view, "ttt-report")


def test_the_workbench_never_shows_an_old_verdict(cell):
    view = cell(RULE.format(0))("view = workbench(strategies.expert, rule)")["view"]
    press(inner_game(view), "Check")
    control(view, "expert").value = False
    assert "Beaten" in status(view) and "Proved" not in text(inner_game(view), "ttt-report")
    assert "Proved" not in status(inner_game(view)) and "mine" not in status(view)
    cell("def rule(board): return strategies.expert(board)")
    click(inner_game(view), 4)
    assert "Not checked" in status(view) and "Losses" not in text(view, "ttt-verdict")
    press(view, "Check again")
    assert "Proved" in status(view)


def test_the_workbenchs_python_runs_on_its_own(cell):
    cell("view = workbench(priorities(rules.win, lambda b: []), lambda b: b.free[-1:], rules.fork)")
    names = {}
    exec(text(cell["view"], "ttt-code").removeprefix("In Python:"), names)
    assert names["mine"]("X.. ... ...") == [8] and len(names["mine"].rules) == 4


def test_play_from_here_follows_the_name_and_keeps_the_time_limit(cell):
    cell(RULE.format(0))("mine = priorities(rule)\nreport = check(mine, seats='O', time_limit=0.2)")
    cell("def rule(board):\n    while True: pass\nmine = priorities(rule)")
    view = cell("view = replay(report)")["view"]
    assert "about the old code" in text(view, "ttt-report")
    press(view, "Play from here")
    game = inner_game(view)
    click(game, 4)
    assert control(game, "Opponent").label == "mine (yours)" and "0.2 s" in log(game.reasoning)


def test_the_workbenchs_arrows_are_no_edit_but_hide_none(cell):
    view = cell(RULE.format(0))("view = workbench(rules.win, rule, rules.centre)")["view"]
    game = inner_game(view)
    press(game, "Check")
    press(view, "Move centre up")
    assert "rearranged since they were checked" in text(game, "ttt-report")
    click(game, 0)
    said = log(game.reasoning) + log(game.move_log)
    assert "rules have been rearranged" in said and "code" not in said
    click(game, 1)
    assert log(game.reasoning).count("rearranged") == 1
    press(view, "Move centre down")
    cell(RULE.format(-1))
    click(game, 6)
    assert "rule has been edited" in log(game.reasoning) and "The code changed" in log(
        game.move_log
    )
