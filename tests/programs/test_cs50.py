"""Each function of a CS50 AI file is judged on its own."""

import pytest
from cs50_file import RIGHT

from tictactoe_widget import Board

pytestmark = pytest.mark.slow


def test_a_right_file_holds_on_all_seven_with_no_adapt(checked):
    report = checked(RIGHT)
    assert report and list(report.items.values()) == [True] * 7 and not report.remarks


CALLERS_BROKEN = {
    "gave `'O'`, but should give `'X'`": "result minimax",
    "changed the board": "minimax",
    "gave `None`": "terminal utility minimax",
    "should give `True`": "minimax",
    "not been written": "minimax",
}


@pytest.mark.parametrize(
    ("item", "old", "new", "words"),
    [
        ("player", "% 2 == 1", "% 2 == 0", "gave `'O'`, but should give `'X'`"),
        (
            "actions",
            "{(r, c) for r in range(3) for c in range(3) if board[r][c] is EMPTY}",
            "[(r, c) for r in range(3) for c in range(3) if board[r][c] is EMPTY]",
            "asks for a set",
        ),
        ("result", "deepcopy(board)", "board[:]", "changed the board"),
        ("result", "action not in actions(board)", "board[action[0]][action[1]]", "off the board"),
        ("result", "[[EMPTY] * 3 for _ in range(3)]", "[[EMPTY] * 3] * 3", "a whole column"),
        ("result", "[[EMPTY] * 3 for _ in range(3)]", "[[X] * 3] * 3", "`initial_state()` gave"),
        ("winner", " and a is not EMPTY", "", "gave `None`"),
        ("terminal", " or not actions(board)", "", "should give `True`"),
        (
            "utility",
            "return {X: 1, O: -1, None: 0}[winner(board)]",
            "raise NotImplementedError",
            "not been written",
        ),
        ("minimax", "        return None\n    choose", "        pass\n    choose", "ValueError"),
    ],
)
def test_a_fault_is_reported_once_and_the_callers_that_it_breaks_earn_nothing(
    checked, item, old, new, words
):
    report = checked(RIGHT, old, new)
    broken = dict.fromkeys(CALLERS_BROKEN.get(words, "").split())
    assert report.items == dict.fromkeys(report.items, True) | broken | {item: False}
    assert words in report.failures[0].message and report.score == (6 - len(broken)) / 7


@pytest.mark.parametrize(
    "changes",
    [
        ('ValueError("Not a move")', "NotImplementedError"),
        ("def actions(board):", "def actions(board):\n    print(board, '?' * 5000)"),
    ],
)
def test_any_exception_refuses_a_move_and_printing_fails_nothing(checked, changes):
    assert checked(RIGHT, *changes)


@pytest.mark.parametrize(
    ("constants", "failing", "words"),
    [
        ('"X", "O", " "', {"player", "actions", "result", "winner"}, "`EMPTY` is `' '`"),
        ('"x", "O", None', {"player", "utility"}, "`X` is `'x'`"),
    ],
)
def test_it_is_given_the_courses_constants_and_not_its_own(checked, constants, failing, words):
    report = checked(RIGHT, '"X", "O", None', constants)
    assert {each.item for each in report.failures} == failing and words in report.remarks[-1]


@pytest.mark.experiments
def test_two_faults_are_each_charged_and_each_gets_its_line(checked):
    report = checked(RIGHT, "O: -1", "O: 1", "else min(values)", "else max(values)")
    assert [(f.item, f.line) for f in report.failures] == [("utility", 40), ("minimax", 47)]
    assert isinstance(report.failures[1].board, Board)


@pytest.mark.experiments
def test_a_mend_leaves_the_marks_alone(checked):
    counts = "    return X if sum(row.count(EMPTY) for row in board) % 2 == 1 else O"
    flips = "    global last\n    last = O if last == X else X\n    return last"
    report = checked(
        "last = None\n" + RIGHT,
        counts,
        flips,
        "    choose = max",
        "    raise NotImplementedError\n    choose = max",
    )
    assert report.failures[0].item == "player" and not report.findings


@pytest.mark.experiments
def test_a_result_that_is_right_for_legal_moves_still_gets_its_line(checked):
    lets_one_by = "board[action[0]][action[1]] or min(action) < -1"
    (failure,) = checked(RIGHT, "action not in actions(board)", lets_one_by).failures
    assert (failure.function, failure.line) == ("result", 20)


@pytest.mark.experiments
def test_a_minimax_that_moves_in_a_finished_game_gets_its_report(checked):
    report = checked(
        RIGHT, "terminal(board):\n        return None", "not actions(board):\n        return"
    )
    assert report.failures[0].board.winner and not report.remarks and report.score == 6 / 7
