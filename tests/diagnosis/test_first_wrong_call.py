"""A faulty search is told its cause, and a right one never is."""

import pickle
import random

import pytest
from faults import CACHED, FAULTS, GLOBAL, MEMO, MINIMAX, NEGAMAX, UNDONE
from more_styles import MORE
from styles import STYLES, edited

from tictactoe_widget import Board, check, exercises
from tictactoe_widget.tracing.recorder import Recorder

pytestmark = pytest.mark.usefixtures("whole_diagnosis")

START = "X.. .O. ..."  # From here, even a plain minimax is checked quickly.
EVERY = STYLES | MORE


def told(report):
    """The finding about its search, or None."""
    return next((finding for finding in report.findings if finding.tree), None)


def finding_on(cell, source, *changes, start=START):
    report = check(cell(edited(source, *changes))["mine"], start=start)
    assert not report
    return told(report)


@pytest.mark.sampled(every=9)
@pytest.mark.parametrize(("style", "old", "new", "cause"), FAULTS)
def test_each_one_line_fault_gets_its_cause(cell, style, old, new, cause):
    start = None if new == "-alpha, -beta" else START  # That one is safe from START.
    assert finding_on(cell, STYLES[style], old, new, start=start).cause == cause


@pytest.fixture
def traced(monkeypatch):
    """Each function that is traced. An error raised here would be swallowed by the guard."""
    seen, record = [], Recorder.record
    monkeypatch.setattr(Recorder, "record", lambda *given: seen.append(given[1]) or record(*given))
    return seen


@pytest.mark.parametrize("style", EVERY)
def test_a_right_search_gets_no_finding_and_is_never_traced(cell, traced, style):
    report = check(cell(EVERY[style])["mine"], start=START)
    assert report.proved and not report.findings and not traced


def test_a_wrong_search_is_traced(cell, traced):
    assert finding_on(cell, STYLES[CACHED], "max(-worth(", "max(worth(") and traced


@pytest.mark.sampled(every=7)
@pytest.mark.parametrize("style", EVERY)
def test_a_right_search_is_not_blamed_for_a_move_made_without_it(cell, style):
    careless = """
searcher = mine
def mine(board):
    return board.free[0] if len(board.free) == 6 else searcher(board)
"""
    finding = finding_on(cell, EVERY[style] + careless)
    assert finding is None or finding.cause == ""


def test_scores_that_are_summed(cell):
    changes = "return max(values)", "return sum(values)", "return min(values)", "return sum(values)"
    assert "their sum" in finding_on(cell, STYLES[MINIMAX], *changes).message
    one_side = finding_on(cell, STYLES[MINIMAX], "return max(values)", "return sum(values)")
    assert one_side is None or "their sum" not in one_side.message


def test_a_square_that_was_offered_too_is_not_said_to_be_passed_over(cell):
    offers = "return pick(board.free, key=lambda square: value(board.after(square)))"
    both = "return [s for s in board.free if value(board.after(s)) < 2]"
    message = finding_on(cell, STYLES[MINIMAX], offers, both).message
    assert "as well as" in message and "and not" not in message


def test_the_report_leads_with_the_call_its_line_and_its_tree(cell):
    cell(edited(STYLES[MINIMAX], "return min(values)", "return max(values)"))
    report = check(cell["mine"], start=START)
    finding, text, page = report.findings[0], str(report), report._repr_html_()
    assert finding.cause == "wrong choice" and len(finding.board.free) == 3
    assert "O is to move. Its moves are worth" in finding.message
    assert "line 17 of `value` returned 1, the larger" in finding.message
    assert (finding.function, finding.line) == (None, None)  # Only an experiment sets those.
    assert text.index("The first wrong call") < text.index("Playing   Wins")
    assert text.count("<-- the first wrong call") == page.count("the first wrong call") // 2 == 1
    assert f"chose {report.findings[0].tree.children[0].square}" in text  # Not a score.
    assert str(pickle.loads(pickle.dumps(report))) == text


@pytest.mark.sampled(every=4)
@pytest.mark.parametrize(
    ("style", "old", "new"),
    [
        (NEGAMAX, "score = -search", "score = search"),
        (CACHED, "max(-worth(", "max(worth("),
        (MINIMAX, "append(value(", "append(-value("),
        (NEGAMAX, "best = max(best, score)", "best = min(best, score)"),
        (MINIMAX, "return min(values)", "return max(values)"),
        ("negamax with a colour", "best = -2", "best = 2"),
        ("negamax with a colour", "v > best", "v < best"),
        ("marks that are 1 and -1", "-1000 if player == 1", "-1000 if player != 1"),
    ],
)
def test_a_wrong_choice_is_shown_with_no_guess_at_its_reason(cell, style, old, new):
    finding = finding_on(cell, EVERY[style], old, new)
    assert finding.cause == "wrong choice" and "is to move" in finding.message
    assert "minus" not in finding.message and "Look at" not in finding.message


@pytest.mark.slow
def test_a_helper_that_places_a_mark_is_no_trial_move_left_behind(cell):
    source = MORE["a dict of position and score, on a game object"]
    assert finding_on(cell, source, "else -size", "else size").cause == "end score"
    undo = 'state.board[square], state.current_winner = " ", None'
    assert finding_on(cell, source, undo, "state.current_winner = None").cause == "board changed"


@pytest.mark.parametrize("mark", "XO")
def test_a_mark_left_behind_is_not_taken_for_a_wrong_turn(cell, mark):
    undo = f'cells[i] = " "  # Undo {mark}.'
    finding = finding_on(cell, MORE["a loop for each side"], undo, "", start="X.. .O. ..X")
    assert finding.cause == "board changed"


def test_an_ending_scored_0_is_not_taken_for_a_starting_value(cell):
    source = MORE["chances that stop at a sure thing"]
    assert finding_on(cell, source, "winner == me", "winner == board.turn").cause == "end score"


@pytest.mark.parametrize(
    ("style", "old", "new"),
    [
        (MINIMAX, 'if board.turn == "X":', 'if board.turn == "O":'),
        ("scores that fade with depth", "return -100", "return 100"),
    ],
)
def test_where_every_choice_is_upside_down_it_says_so(cell, style, old, new):
    source = edited(EVERY[style], old, new).replace("pick = max if", "pick = min if")
    source = source.replace('"X" else min', '"X" else max')
    assert "at every level, is the wrong way round" in finding_on(cell, source).message


LIMITED = """
def search(board, depth):
    if board.winner:
        return -100
    if depth == 0 or board.is_over:
        return GUESS
    return max(-search(board.after(square), depth - 1) for square in board.free)

def mine(board):
    return {square: -search(board.after(square), DEPTH) for square in board.free}
"""


@pytest.mark.sampled(every=6)
@pytest.mark.parametrize("guess", ["0", "(board[4] == board.turn) * len(board.free)"])
@pytest.mark.parametrize("depth", [0, 1, 2])
def test_a_sound_depth_limit_is_no_bug(cell, depth, guess):
    finding = finding_on(cell, LIMITED, "DEPTH", str(depth), "GUESS", guess, start=None)
    assert finding.cause == "depth limit"
    assert "stopped looking" in finding.message and "no bug" in finding.message
    assert ("never called itself" in finding.message) == (depth == 0)


def test_a_test_for_the_end_that_is_always_true_is_not_just_excused(cell):
    finding = finding_on(cell, STYLES[MINIMAX], "if board.is_over:", "if board.free:")
    assert "never called itself" in finding.message and "If you meant that limit" in finding.message


def test_a_fault_within_a_depth_limit_is_still_found(cell):
    changes = "DEPTH", "3", "GUESS", "0", "max(-search", "min(-search"
    assert finding_on(cell, LIMITED, *changes).cause == "wrong choice"


ON_PURPOSE = {
    "it plays at random now and then": STYLES[CACHED]
    + """
import random
best = mine
def mine(board):
    move = best(board)
    return random.choice(board.free) if random.random() < 0.3 else move
""",
    "it scores squares by random games": """
import random
def playout(board):
    if board.is_over:
        return -1 if board.winner else 0
    return -playout(board.after(random.choice(board.free)))
def mine(board):
    return {s: -sum(playout(board.after(s)) for _ in range(3)) for s in board.free}
""",
    "it takes the average of all replies": """
def average(board):
    if board.is_over:
        return -1 if board.winner else 0
    return sum(-average(board.after(square)) for square in board.free) / len(board.free)
def mine(board):
    return {square: -average(board.after(square)) for square in board.free}
""",
}


@pytest.mark.slow
@pytest.mark.parametrize("name", ON_PURPOSE)
def test_with_no_settled_cause_it_claims_nothing(cell, name):
    report = check(cell(ON_PURPOSE[name])["mine"], start="X.. ... ...")
    assert not report and (told(report) is None or told(report).cause == "")
    assert "first wrong call" not in str(report)


@pytest.mark.slow
def test_bounds_that_are_remembered_as_values(cell):
    finding = finding_on(
        cell,
        "memo = {}" + STYLES[NEGAMAX],
        *(
            "    best = -100\n",
            "    if board in memo:\n        return memo[board]\n    best = -100\n",
        ),
        *("    return best\n", "    memo[board] = best\n    return best\n"),
        start=None,
    )
    assert finding.cause == "stale memory" and "only a bound" in finding.message


@pytest.mark.slow
def test_a_right_memory_is_not_blamed_and_is_left_as_it_was(cell):
    cell(edited(STYLES[MEMO], "return 0.5", "return 0"))["mine"](Board(START))
    before = dict(cell["mine"].__self__.memo)
    assert told(check(cell["mine"], start=START)).cause == "end score"
    assert cell["mine"].__self__.memo == before and len(before) > 100


def test_a_global_board_and_the_students_chance_are_put_back(cell):
    cell(edited(STYLES[GLOBAL], "        take_back(cells, i)\n", ""))
    before = random.getstate()
    assert told(check(cell["mine"], start=START))
    assert cell["cells"] == [" "] * 9 and random.getstate() == before


@pytest.mark.slow
def test_a_missing_line_is_named_through_a_search(cell):
    source = "LINES = [line for line in LINES if line != (2, 4, 6)]\n" + STYLES[UNDONE]
    report = check(cell(source)["mine"], start=START)
    assert [finding.cause for finding in report.findings][:2] == ["missed lines", "past the end"]
    assert "the diagonal from top right, so the game is over" in report.findings[1].message


@pytest.mark.sampled(every=5)
@pytest.mark.parametrize(
    "odd", ["10**400", "float('nan')", "float('inf')", "None", "'<b>'", "[]", "1j", "(1, (2, 3))"]
)
@pytest.mark.parametrize("old", ["return 0", "return -1"])
def test_odd_scores_never_break_the_check(cell, old, odd):
    cell(edited(STYLES[MINIMAX], old, f"return {odd}", "return min(", "return max("))
    report = check(cell["mine"], start="XO. .X. ...")
    assert not report and str(report) and "<b>'" not in report._repr_html_()


@pytest.mark.sampled(every=10)
@pytest.mark.parametrize(
    ("name", "old", "new", "cause"),
    [
        ("value", "return min(values)", "return max(values)", "wrong choice"),
        ("value", "append(value(", "append(-value(", "wrong choice"),
        ("value", "values = []", "values = [0]", "wrong choice"),
        ("value", "return -1", "return 1", "end score"),
        ("value", "return 0", "return 1", "end score"),
        ("value", "if board.is_over:", "if not board.free:", "past the end"),
        ("value", "in board.free:", "in board.free[:2]:", "skipped move"),
        ("best_move", 'pick = max if board.turn == "X" else min', "pick = max", "wrong choice"),
        ("best_move", "pick(board.free,", "pick(board.free[:2],", "skipped move"),
        ("quickest_move", "pick = max if", "pick = min if", "wrong choice"),
    ],
)
def test_an_exercise_leads_with_the_cause(cell, name, old, new, cause):
    cell(edited(STYLES[MINIMAX], old, new))
    result = getattr(exercises, name)(cell["value" if name == "value" else "mine"])
    assert (result.status, result.cause) == ("wrong", cause)
    assert f"The first wrong call: {cause}" in str(result).splitlines()[1]
    assert "the first wrong call" in result._repr_html_()
    assert str(pickle.loads(pickle.dumps(result))) == str(result)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("max(-worth", "min(-worth", "wrong choice"),
        ("else -worth(board)", "else worth(board)", None),
    ],
)
def test_a_value_that_wraps_a_search_with_another_scale(cell, old, new, cause):
    wrapper = """
def value(board):
    if board.is_over:
        return {"X": 1, "O": -1, None: 0}[board.winner]
    return worth(board) if board.turn == "X" else -worth(board)
"""
    result = exercises.value(cell(edited(STYLES[CACHED] + wrapper, old, new))["value"])
    assert result.cause == (cause or "wrong value")


REMEMBERED = """
def remembered_value(board, memory):
    key = board
    if key not in memory:
        if board.is_over:
            memory[key] = {"X": 1, "O": -1, None: 0}[board.winner]
        else:
            values = [remembered_value(board.after(square), memory) for square in board.free]
            memory[key] = max(values) if board.turn == "X" else min(values)
    return memory[key]
"""


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("key = board", "key = tuple(board.free)", "stale memory"),
        ("else min(values)", "else max(values)", "wrong choice"),
    ],
)
def test_an_exercise_tells_a_stale_memory_from_a_wrong_choice(cell, old, new, cause):
    function = cell(edited(REMEMBERED, old, new))["remembered_value"]
    assert exercises.remembered_value(function).cause == cause


@pytest.mark.sampled(every=2)
@pytest.mark.parametrize(
    ("name", "changes"),
    [
        ("value", ("return 1\n", "return 10\n", "return -1", "return -10")),  # Another scale.
        ("quickest_move", ()),  # It wins, though not at once.
    ],
)
def test_an_exercise_does_not_blame_a_right_search(cell, name, changes):
    cell(edited(STYLES[MINIMAX], *changes))
    result = getattr(exercises, name)(cell["value" if name == "value" else "mine"])
    assert result.status == "wrong" and "first wrong call" not in str(result)


def test_the_board_is_the_smallest_on_which_it_went_wrong(cell):
    report = check(cell(edited(STYLES[CACHED], "max(-worth(", "max(worth("))["mine"])
    assert isinstance(told(report).board, Board)
    assert len(told(report).board.free) == min(len(each.board.free) for each in report.mistakes)
