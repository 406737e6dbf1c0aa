"""Lesson 10: the game on its page, the board, and what its two checks accept."""

import json
import random
import re
from math import inf

import pytest
from ipywidgets import Output

from tictactoe_widget import exercises
from tictactoe_widget.exercises.course import lesson_files
from tictactoe_widget.exercises.lesson_10_a_game_too_big_to_prove import evaluation
from tictactoe_widget.exercises.lesson_10_a_game_too_big_to_prove.page import page

pytestmark = pytest.mark.usefixtures("whole_diagnosis")

DRAWN = list(map(int, "223120300463243445001453554022356656661111"))


def source_of(number, cell_id):
    cells = json.loads(lesson_files()[number - 1].read_bytes())["cells"]
    text = next("".join(cell["source"]) for cell in cells if cell["id"] == cell_id)
    return re.search(r"```python\n(.*)```", text, re.S)[1] if "solution" in cell_id else text


@pytest.fixture
def notebook(cell):
    for cell_id in ("connect-four", "position", "search", "cell-16", "cell-18"):
        cell(source_of(10, cell_id).partition("for ahead in")[0])
    return cell


def test_the_rules_agree_with_a_count_along_each_direction():
    def has_four(marks, square):
        row, column = divmod(square, 7)
        for down, across in [(0, 1), (1, 0), (1, 1), (1, -1)]:
            places = [(row + n * down, column + n * across) for n in range(-3, 4)]
            seen = [marks[7 * r + c] or "." for r, c in places if 0 <= r < 6 and 0 <= c < 7]
            if marks[square] * 4 in "".join(seen):
                return True
        return False

    chance = random.Random(0)
    for _ in range(300):
        board, marks = page().position([]), [None] * 42
        while not board.is_over:
            lowest = {square % 7: square for square in range(42) if marks[square] is None}
            assert sorted(board.free) == sorted(lowest.values())
            square = chance.choice(board.free)
            marks[square] = board.turn
            board = board.after(square)
            assert list(board) == marks and board.opponent == marks[square] != board.turn
            assert board.winner == (marks[square] if has_four(marks, square) else None)
    full = page().position(DRAWN)
    assert full.is_over and full.winner is None and full.free == []


@pytest.mark.parametrize("columns", [[7], [-1], [3] * 7, [0, 1, 0, 1, 0, 1, 0, 1]], ids=str)
def test_a_move_that_cannot_be_played_is_refused(columns):
    with pytest.raises(ValueError, match="is full or"):
        page().position(columns)


def test_the_code_of_lessons_6_and_7_runs_on_it_unchanged(notebook):
    for number, cell_id in [
        (6, "remembered_value-solution"),
        (6, "alpha_beta-solution"),
        (6, "cell-27"),
        (6, "cell-29"),
        (7, "cell-11"),
        (7, "cell-31"),
        *[(7, f"{name}-solution") for name in ("random_game", "random_scores", "tree_search")],
    ]:
        notebook(source_of(number, cell_id).partition("\nexplain(")[0])
    notebook("evaluate = final_value")  # Only lesson 6's evaluation is about nine squares.
    late = notebook["position"](DRAWN[:31])
    assert notebook["alpha_beta"](late) == notebook["remembered_value"](late, {}) == 0
    about_to_win = notebook["position"]([0, 1, 0, 1, 0, 2])
    random.seed(0)
    for found in (
        notebook["scores"](about_to_win, 2),
        notebook["random_scores"](about_to_win, 30),
        notebook["tree_search"](about_to_win),
    ):
        assert max(found, key=found.get) == 14


def test_the_search_gives_minimaxs_scores_and_keeps_to_its_budget(lesson, cell):
    assert lesson(10, "deepening")

    def minimax(board, depth):
        if board.is_over:
            return cell["final_value"](board) * (cell["WIN"] + depth)
        if depth == 0:
            return cell["evaluate"](board)
        values = [minimax(board.after(square), depth - 1) for square in board.free]
        return max(values) if board.turn == "X" else min(values)

    for moves in (0, 7, 18, 27):
        board, sign = cell["position"](DRAWN[:moves]), (-1) ** moves
        found, calls = cell["search"](board, 3, cell["evaluate"], inf)
        assert found == {square: sign * minimax(board.after(square), 2) for square in board.free}
        assert cell["search"](board, 3, cell["evaluate"], calls) == (found, calls)
        for budget in (0, calls // 2, calls - 1):
            assert cell["search"](board, 3, cell["evaluate"], budget) == (None, budget + 1)


def test_the_board_drops_marks_shows_scores_and_survives_a_bug(notebook, capsys, monkeypatch):
    monkeypatch.setattr(Output, "clear_output", lambda *given, **more: None)
    notebook("def player(board): return {square: scored(square) for square in board.free}")
    grid = notebook["new_board"](notebook["player"]).children[0]
    buttons, labels = grid.children[7:49], grid.children[49:]

    notebook["monotonic"] = lambda: now[0]
    now = [0]

    def click(square, seconds_later=1):
        now[0] += seconds_later
        buttons[square].click()
        marks = {n: each.description for n, each in enumerate(buttons) if each.description}
        return marks, capsys.readouterr().out

    marks, said = click(0)
    assert marks == {35: "X"} and "'scored' is not defined" in said
    notebook("def scored(square): return [WIN, -WIN, 0.26, -5432, 0, 0, 0][square % 7]")
    assert click(5)[0] == {35: "X", 28: "O"}
    assert [label.value for label in labels[:5]] == ["win", "loss", "0.3", "-5k", "0"]
    assert len(click(0)[0]) == 4 and len(click(0, seconds_later=0.3)[0]) == 4
    assert len(click(0, seconds_later=0.2)[0]) == 6
    marks, said = click(0)
    assert len(marks) == 6 and "That column is full" in said
    notebook("def scored(square): return square % 7")
    said = [click(1)[1] for _ in range(4)]
    assert labels[0].value == "" and "X wins!" in said[3] and "wins" not in said[2]
    marks, _ = click(3)
    assert len(marks) == 13 and [n for n in marks if marks[n] == "[X]"] == [15, 22, 29, 36]


def test_a_margin_stays_between_nothing_and_all_the_points(cell):
    cell(source_of(10, "verdict"))
    assert "90% (likely 68% to 100%): it is the better" in cell["verdict"]([1] * 18 + [0] * 2)
    assert "10% (likely 0% to 42%): it is the worse" in cell["verdict"]([1] + [0] * 9)


# It counts X's middle column and pairs, and of O's marks only the lines of three.
LOPSIDED = """
def evaluate(board):
    total = 3 * board.marks[3::7].count("X")
    for line in LINES:
        marks = "".join(sorted(board[square] or "." for square in line))
        total += {"..XX": 2, ".XXX": 5, ".OOO": -4}.get(marks, 0)
    return total
"""


@pytest.mark.slow
def test_a_lopsided_evaluation_that_helps_passes_with_a_reminder(notebook):
    result = exercises.evaluate(notebook(LOPSIDED)["evaluate"])
    assert result and "If X and O change places" in result.advice


@pytest.mark.parametrize(
    ("fault", "words"), [("1 / 0", "ZeroDivisionError"), ("None", "one number")]
)
def test_a_fault_that_only_the_match_meets_gets_its_board(fault, words, notebook):
    rare = [page().position(columns).marks for columns in evaluation._samples()]
    notebook["SEEN"] = set(map(tuple, rare))
    notebook(f"""
def evaluate(board):
    middle = board.marks[3::7]
    return middle.count("X") - middle.count("O") if tuple(board.marks) in SEEN else {fault}
""")
    told = str(exercises.evaluate(notebook["evaluate"]))
    assert words in told and "position([" in told


@pytest.mark.slow
def test_an_evaluation_that_skips_a_line_is_reminded_of_left_and_right(lesson):
    result = lesson(10, "evaluate", "in LINES", "in LINES[:-1]")
    assert result and "If left and right change places" in result.advice


@pytest.mark.slow
def test_a_verdict_depends_on_neither_the_clock_nor_the_students_copy_of_the_game(
    lesson, cell, slower_machine
):
    def reports():
        return [str(lesson(10, "evaluate")), str(lesson(10, "deepening", "-= calls", "-= 1"))]

    before = reports()
    cell("del ConnectFour, position\nWIN = 5000\nrandom.seed(9)")
    slower_machine(15)
    assert reports() == before


@pytest.mark.slow
def test_an_evaluations_memo_is_emptied(lesson, cell):
    cell("memo = {}")
    edits = "    total = 0", "    if board in memo:\n        return memo[board]\n    total = 0"
    assert lesson(10, "evaluate", *edits, "return total", "memo[board] = total\n    return total")
    cell("memo.update({position([a, b]): 'old' for a in range(7) for b in range(7)})")
    assert exercises.evaluate(cell["evaluate"]) and len(cell["memo"]) == 49


@pytest.mark.slow
@pytest.mark.experiments
def test_a_slip_in_the_deepening_gets_its_line(lesson):
    finding = lesson(10, "deepening", "budget -= calls", "budget += calls").findings[0]
    assert (finding.function, finding.line) == ("deepening", 8)


@pytest.mark.slow
@pytest.mark.experiments
def test_the_lessons_own_code_is_never_offered_as_the_repair(lesson):
    result = lesson(10, "deepening", "= found, depth", "= best_square(found), depth")
    assert not result and all(each.function == "deepening" for each in result.findings)


@pytest.mark.slow
def test_a_weak_evaluation_that_starts_its_match_badly_gets_more_games(notebook):
    notebook("""
def evaluate(board):
    for line in LINES:
        marks = [board[square] for square in line]
        for mark, value in [("X", 1), ("O", -1)]:
            if marks.count(mark) == 3 and None in marks:
                return value
    return 0
""")
    result = exercises.evaluate(notebook["evaluate"])
    assert result and "320 games" in result.headline
