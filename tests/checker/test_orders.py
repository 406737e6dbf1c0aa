"""A proof is tried in other orders of games and at other times, and says what it covers."""

import itertools
import random

import pytest

from tictactoe_widget import Board, check, compare

AFTER_SOME_BOARDS = """
seen = set()
def mine(board):
    seen.add(board)
    if {} in seen and {} in seen and {} not in seen:
        return board.free[-1]
    return strategies.expert(board)[0]
"""
OPENINGS = random.Random(0).sample(list(itertools.permutations(range(9), 3)), 24)
BY_THE_CLOCK = {
    "seconds": ("import time", "(time.time() - START / 1e9) % 3600 > 1800"),
    "nanoseconds": ("import time", "time.time_ns() > START + 10**13"),
    "imported by name": ("from time import monotonic as t\nbegan = t()", "t() - began > 600"),
    "local time": ("import time\nday = time.localtime().tm_wday", "time.localtime()[6] != day"),
    "as text": ("import time\nday = time.strftime('%j')", "time.strftime('%j') != day"),
    "datetime": ("from datetime import *\nat = datetime.now()", "(datetime.now() - at).days > 1"),
    "a late import": ("import datetime as d\nat = d.date.today()", "today() > at"),
    "its module": ("import datetime as d\nat = d.date.today()", "d.date.today() > at"),
}


def by_the_clock(cell, setup, test, step="pass"):
    return cell(f"""
import time
START, calls = time.time_ns(), 0
{setup}
def today():
    from datetime import date
    return date.today()
def mine(board):
    global calls
    {step}
    return board.free[-1] if {test} else strategies.expert(board)[0]
""")["mine"]


@pytest.mark.sampled(every=12)
@pytest.mark.parametrize("squares", OPENINGS, ids=str)
def test_one_that_waits_for_an_order_of_openings_is_not_proved(cell, squares):
    mine = cell(AFTER_SOME_BOARDS.format(*(repr(Board().after(s)) for s in squares)))["mine"]
    report = check(mine)
    assert not report.proved and "gave different answers about one board" in str(report)
    assert "clock" not in str(report) and not cell["seen"]


def test_a_proof_with_a_table_says_what_was_tried(cell):
    never = AFTER_SOME_BOARDS.format(*["Board('XXX OO. ...')"] * 3)
    report = check(cell(never)["mine"])
    assert report.proved and "in 9 shuffled orders. No check can try every order." in str(report)
    assert "cannot" not in str(report) and "clock" not in str(report)


@pytest.mark.sampled(every=10)
@pytest.mark.parametrize("step", ["pass", "calls += 1"])
@pytest.mark.parametrize("program", BY_THE_CLOCK.values(), ids=BY_THE_CLOCK)
def test_one_that_picks_by_the_clock_is_beaten(cell, program, step):
    mine = by_the_clock(cell, *program, step)
    before = dict(cell)
    report = check(mine)
    assert not report and "It reads the clock, which the check moved on." in str(report)
    assert cell == before and check(mine).seats[0].losses
    assert "Its memory changes its answers" not in str(report)


@pytest.mark.slow
@pytest.mark.experiments
def test_one_that_loses_only_at_the_true_time_is_beaten_and_no_line_is_blamed(cell):
    report = check(by_the_clock(cell, "", "time.time_ns() < START + 10**13"))
    assert not report and not any(each.line for each in report.findings)


@pytest.mark.parametrize("step", ["pass", "calls += 1"])
def test_one_that_only_times_itself_is_proved(cell, step):
    timed = "print(time.time()) or abs(time.perf_counter() - time.perf_counter()) > 600"
    report = check(by_the_clock(cell, "", timed, step))
    assert report.proved and "gave the same answers when the check moved that on" in str(report)


def test_dates_work_as_usual_while_the_clock_moves(cell):
    setup = "import datetime as d, pickle\nat = d.datetime.now(d.UTC)"
    works = "isinstance(at, d.date) and d.datetime.now(tz=d.UTC) >= pickle.loads(pickle.dumps(at))"
    report = check(by_the_clock(cell, setup, f"not ({works} and d.date(2000, 1, 1).day)"))
    assert report.proved and "It changes" not in str(report)


def test_a_pause_or_a_log_is_no_reading_of_the_clock(cell):
    report = check(by_the_clock(cell, "import logging", "time.sleep(1) or logging.info('hm')"))
    assert report.proved and "clock" not in str(report)


@pytest.mark.slow
def test_compare_is_not_exact_for_one_that_picks_by_the_clock(cell):
    mine = by_the_clock(cell, *BY_THE_CLOCK["datetime"])
    assert compare(mine, cell["strategies"].classic)[mine, "classic"].games
