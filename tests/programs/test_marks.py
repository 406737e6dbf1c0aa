"""Every program is marked out of one total, and worse work never earns more."""

import pytest
from cells import without_experiments
from console_games import FUNCTIONS, ONE_GAME, RULES
from program_slips import STYLES, is_undone, second_slips

NO_CHECKS = (
    *("if not text.isdigit():", "if False:", "if square < 0 or square > 8:", "if False:"),
    *('if cells[square] != " ":', "if False:"),
)
TWO_BUGS = "square > 8", "square > 9", "if not text.isdigit():", "if text.isalpha():"
STUB = """\
board = list("123456789")
for mark in "XO":
    print(*board[:3])
    print(*board[3:6])
    print(*board[6:])
    board[int(input("Square: ")) - 1] = mark
for at in 0, 3, 6:
    print(*board[at : at + 3])
"""
# The best first, by what a player would meet, with the points that each earns out of 9.
CLASS = {
    "right": (9, FUNCTIONS),
    "one game only": (9, FUNCTIONS.partition('while input("Again')[0]),
    "a broken second game": (9, FUNCTIONS, '.lower() == "y"', '.lower() == "y" or "Y"'),
    "misses a diagonal": (8, FUNCTIONS, ", (2, 4, 6)]", "]"),
    "names the loser": (8, FUNCTIONS, 'mark + " wins!"', '"OX"[mark == "O"] + " wins!"'),
    "two bugs": (7, FUNCTIONS, *TWO_BUGS),
    "checks no entry": (6, FUNCTIONS, *NO_CHECKS),
    "nobody can win": (6, FUNCTIONS, "return True", "return False"),
    "calls every win a draw": (6, FUNCTIONS, 'mark + " wins!"', '"A draw."'),
    "stops after two turns": (4, FUNCTIONS, "moves == 9", "moves == 2"),
    "two bugs, and stops": (2, FUNCTIONS, *TWO_BUGS, "moves == 9", "moves == 2"),
    "a stub": (1, STUB),
    "crashes after a move": (
        1,
        FUNCTIONS,
        "if has_won(cells, mark)",
        "if has_won(cells)",
        *NO_CHECKS,
    ),
}


@pytest.mark.sampled(every=11)
@pytest.mark.parametrize("student", list(CLASS)[::-1])
def test_a_varied_class(checked, student):
    points, *program = CLASS[student]
    assert checked(*program).score == points / 9


def test_a_game_that_nobody_wins_earns_nothing_for_its_endings(checked):
    report = checked(ONE_GAME, "return any(", "return False and any(")
    assert [report.points[item] for item in ("wins", "draws", "result")] == [0, 0, 0]


def test_what_its_design_rules_out_is_not_held_against_it(checked):
    names = [row + column for row in "tmb" for column in "lmr"]
    report = checked(
        f"NAMES = {names}\n" + ONE_GAME.replace("game(False)", "game(True)"),
        *("not text.isdigit() or int(text) > 8", "text not in NAMES"),
        *("int(text)", "NAMES.index(text)"),
    )
    assert report.items["out of range"] is None and report.score == 1 and report


@pytest.mark.slow
def test_a_draw_may_be_called_early(checked):
    is_open = 'any({"X", "O"} - {board[s] for s in line} for line in LINES)'
    assert checked(RULES, '"_" not in board', f"not {is_open}").score == 1


@pytest.mark.slow
@pytest.mark.experiments
def test_no_mark_depends_on_an_experiment(checked, monkeypatch):
    change = 'square.")\n        person()', 'square.")'
    placed = checked(ONE_GAME, *change)
    without_experiments(monkeypatch.setattr)
    plain = checked(ONE_GAME, *change)
    assert len(placed.failures) == 1 < len(plain.failures) and placed.points == plain.points


@pytest.mark.slow
@pytest.mark.parametrize(("style", "pairs"), [("computer", 12), ("rules", 12), ("functions", 4)])
def test_a_second_slip_never_raises_the_score(checked, style, pairs):
    def check(source):
        return checked(source, time_limit=1)

    found = list(second_slips(STYLES[style], check, 0, pairs))
    for first, second, before, after in found:
        assert after.score <= before.score or is_undone(style, first, second), (first, second)
    assert len(found) == pairs and any(after.score < before.score for *_, before, after in found)


def test_a_name_that_was_refused_for_a_move_starts_no_game(checked):
    report = checked(STYLES["computer"], '"X" else "X"', '"X" else "O"')
    assert not any("Ann" in each.keys for each in report.failures)


def test_an_entry_that_is_checked_only_once_costs_each_kind_that_gets_through(checked):
    asks_once_more = 'return int(input("Once more: ")) - 1'
    report = checked(FUNCTIONS, "continue", asks_once_more)
    assert len(report.failures) == 1 and report.score == 6 / 9


@pytest.mark.parametrize(
    ("line", "fails"), [("ask(cells, mark)", True), ('key = input("Press Enter")', False)]
)
@pytest.mark.sampled(every=2)
def test_a_move_that_has_to_be_typed_twice(checked, line, fails):
    report = checked(FUNCTIONS, 'taken.")', f'taken.")\n            {line}')
    assert ["typed twice" in each.message for each in report.failures] == [True] * fails
