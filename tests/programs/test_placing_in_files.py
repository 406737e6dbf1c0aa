"""A console game's fault gets its line, by a mend that takes nothing away."""

import pytest
from console_games import FUNCTIONS, ONE_GAME

from tictactoe_widget import check_program

pytestmark = [pytest.mark.experiments, pytest.mark.slow]

TWO = FUNCTIONS.partition('while input("Again')[0]
ONE_LOOP = """\
cells, mark = list("123456789"), "X"
LINES = ["012", "345", "678", "036", "147", "258", "048", "246"]
print(*cells[:3]), print(*cells[3:6]), print(*cells[6:])
while True:
    text = input(mark + ", which square? ")
    if text not in list("123456789"):
        print("No such square.")
        continue
    if cells[int(text) - 1] in "XO":
        print("Taken.")
        continue
    else:
        cells[int(text) - 1] = mark
    print(*cells[:3]), print(*cells[3:6]), print(*cells[6:])
    if any(all(cells[int(at)] == mark for at in line) for line in LINES):
        print(mark, "wins!")
        break
    if all(cell in "XO" for cell in cells):
        print("A draw.")
        break
    mark = "O" if mark == "X" else "X"
"""
TAKEN = 'taken.")\n            continue'


@pytest.fixture(autouse=True)
def a_sample_of_games(monkeypatch):
    monkeypatch.setattr("tictactoe_widget.programs.console.check.MOST_STEPS", 1_500_000)


def line_of(source, text):
    return source[: source.index(text)].count("\n") + 1


def test_a_missing_continue_is_reached(checked):
    (finding,) = checked(ONE_LOOP, '("Taken.")\n        continue', '("Taken.")').findings
    assert finding.line == line_of(ONE_LOOP, "Taken.") and finding.hint.endswith("continue")


def test_a_game_that_stops_shows_where(checked):
    stops = 'taken.")\n            raise SystemExit'
    (failure,) = checked(TWO, TAKEN, stops).failures
    assert (failure.item, failure.function) == ("taken square", "ask")
    assert failure.line == line_of(TWO, "That one is") + 1
    assert "It stopped after line" in failure.findings[0].message


def test_a_game_that_plays_on_is_not_said_to_stop(checked):
    report = checked(TWO, 'mark + " wins!"', 'f"{mark} has lost. Sorry, {mark}!"')
    assert report.failures and "stopped" not in str(report)


def test_a_win_test_is_shown_the_way_up_that_the_game_draws_it(checked):
    rows = [f'" + cells[{at}] + " | " + cells[{at + 1}] + " | " + cells[{at + 2}]' for at in (0, 6)]
    flipped = rows[0], "TOP", rows[1], rows[0], "TOP", rows[1]
    (finding,) = checked(TWO, *flipped, "[(0, 1, 2), ", "[").findings
    assert "`has_won`" in finding.message and finding.board.winning_line == (6, 7, 8)
    assert "every win on the bottom row" in finding.message


def test_a_draw_that_is_tested_first_gets_no_board_of_ten_squares(checked):
    first = (
        'if " " not in cells:\n            print("A draw.")\n            return\n        if has_won'
    )
    report = checked(TWO, "if has_won", first, "if moves == 9:", "if moves == 99:")
    assert [each.item for each in report.failures] == ["draws"]
    assert (
        report.findings[0].line == line_of(TWO, "if has_won")
        and "10" not in report.findings[0].hint
    )


def test_a_coin_toss_is_not_taken_away(checked):
    toss = 'is_x = random.randint(0, 1) == 1\n    mark = "X" if is_x else "O"\n    moves'
    wins = 'mark + " wins!" if is_x else "O wins!"'
    source = "import random\n" + TWO.replace('mark = "X"\n    moves', toss)
    (failure,) = checked(source, 'mark + " wins!"', wins).failures
    assert (failure.item, failure.line) == ("result", line_of(source, "wins!"))


def test_a_mend_keeps_each_word_for_yes(checked):
    (finding,) = checked(FUNCTIONS, '.lower() == "y"', ' == "yes" or "y"').findings
    assert finding.hint.endswith('in ("yes", "y"):')


def test_one_more_try_is_no_mend_for_a_game_that_counts_slips_as_moves(checked):
    report = checked(ONE_LOOP, "while True:", "for attempt in range(9):")
    assert report.findings[0].hint.endswith("range(1000):")


def test_an_edit_changes_no_real_file_and_no_mark(tmp_path):
    (kept := tmp_path / "kept.txt").write_text("notes")
    (game := tmp_path / "own" / "game.py").parent.mkdir()
    never = f"import os\nif len('XO') == 3:\n    os.remove({str(kept)!r})\n"
    game.write_text(never + ONE_GAME.replace("X is the winner", "O is the winner"), "utf-8")
    report = check_program(game)
    assert kept.read_text() == "notes" and report.score == 8 / 9


def test_an_edit_cannot_list_an_endless_iterator(checked):
    turns = "import itertools as it\nmarks, rest = it.cycle('XO'), 'XO'\n"
    report = checked(
        turns + TWO, 'mark + " wins!"', '"OX"[list(rest).index(mark)] + " wins!"', time_limit=30
    )
    assert report.failures[0].item == "result" and not report.remarks


def test_a_win_test_may_have_a_word_for_each_side(checked):
    changes = "return True", 'return "me" if mark == "X" else "you"', "(2, 4, 6)]", "(8, 4, 0)]"
    report = checked(
        TWO, *changes, "if has_won(cells, mark):", 'if has_won(cells, mark) in ("me", "you"):'
    )
    assert "returns False, where 'me' is right" in report.findings[0].message


def test_a_function_that_asks_for_a_key_is_taken_for_no_helper(checked):
    ask = "def ask(cells):\n    return int(input('Square? ')) - 1\n"
    turn = "def turn(cells):\n    cells[ask(cells)] = 'XO'[cells.count(' ') % 2 == 0]\n"
    changes = "def play", ask + turn + "def play", "cells[ask(cells, mark)] = mark", "turn(cells)"
    report = checked(TWO, *changes)
    assert report.failures and "helper" not in [each.cause for each in report.findings]


def test_an_error_of_ours_in_an_experiment_costs_no_mark(checked, monkeypatch):
    monkeypatch.setattr("tictactoe_widget.programs.console.placing.place_faults", None)
    report = checked(TWO, ", (2, 4, 6)]", "]")
    assert report.score == 8 / 9 and "TypeError, of our own" in report.remarks[0]
