"""The lessons' exercises, taken from the notebooks themselves. nbval checks their outputs."""

import json
import re
from fractions import Fraction

import pytest

from tictactoe_widget import LINES, Board, exercises
from tictactoe_widget.command.lessons import originals
from tictactoe_widget.exercises.own_strategy import ceiling

# For each exercise: a slip, as an edit to the notebook's solution, and what it must be told.
SLIPS = {
    "beat_classic": [
        ("8, 2, 6", "8, 1, 6", "did not play as classic"),
        (", 3, 7]", "]", "not won"),
    ],
    "print_board": [("cells.append(square)", "cells.append(square + 1)", "three marks or numbers")],
    "check_winner": [
        ("board[a] is not None and ", "", "some line is all empty"),
        (
            "    for a, b",
            '    if None not in board:\n        return "draw"\n    for a, b',
            "ninth move",
        ),
        ("in LINES", "in LINES[:7]", "diagonal from top right"),
        ("board[a] is not None", 'board[a] == "X"', "both marks"),
        ('return "draw"', "return None", 'the answer is "draw"'),
        ("return board[a]", "return True", "exactly one of"),
        ("return board[a]", "print(board[a])", "printed the right answer, but returned None"),
    ],
    "read_move": [
        ("not text.isdecimal() or int(text) > 8", "not 0 <= int(text) <= 8", "typed 'four'"),
        ("board[int(text)] is not None", "False", "Keep asking"),
        ("return int(text)", "return text", "as a number"),
        ("> 8", "> 7", "it asked again"),
    ],
    "computer_move": [("choice(free)", "choice(range(9))", "holds None")],
    "play_game": [
        ('turn = "O" if turn == "X" else "X"', "pass", "take turns"),
        ("while check_winner(board) is None", "while None in board", "This game is over"),
        ("        print_board(board)\n", "", "the last one too"),
        ("return result", "return 1", "return what"),
        ("x_player(board)", "x_player()", "x_player() missing"),
        (
            "        print_board(board)\n",
            "        check_winner(board) and print_board(board)\n",
            "every move",
        ),
        ("x_player(board)", "read_move(board)", "x_player(board)"),
    ],
    "check_winner_3x3": [("grid[0] + grid[1]", "grid[1] + grid[0]", "diagonal")],
    "side": [("in board.free", "in range(9)", "is taken"), ("7)]", "7)][:1]", "missed 3")],
    "win": [("board.turn", '"X"', "board.turn")],
    "block": [("board.opponent", "board.turn", "board.opponent")],
    "fork": [(">= 2", ">= 1", "two winning squares")],
    "block_fork": [
        ("return safe", "return board.fork_squares(board.opponent)", "can fork at"),
        ("== []:\n        return []", "is None:\n        return []", "no fork square here"),
        ("return safe", "safe", "offered nothing"),
    ],
    "champion": [
        ("return max(safe_squares(board), key", "return min(safe_squares(board), key", "ceiling")
    ],
    "value": [('max(values) if board.turn == "X" else min(values)', "max(values)", "the smallest")],
    "best_move": [("== best", ">= best", "leads to a")],
    "quickest_move": [(" * (1 + len(board.free))", "", "wins sooner")],
    "remembered_value": [("if board in memory", "if False", "worked out again")],
    "promising_first": [
        ("4, 0, 2, 6, 8, 1, 3, 5, 7", "0, 1, 2, 3, 4, 5, 6, 7, 8", "16,811 positions")
    ],
}


def cells_of(path):
    return json.loads(path.read_text(encoding="utf-8"))["cells"]


@pytest.mark.parametrize("path", originals(), ids=lambda path: path.stem)
def test_each_solution_passes_while_its_starter_and_typical_slips_fail(path, cell):
    sources = {each["id"]: "".join(each["source"]) for each in cells_of(path)}

    def marked(name, code):
        *setup, last = sources[f"{name}-check"].splitlines()
        return eval(last, cell(code)("\n".join(setup)))

    for each in cells_of(path):
        name, _, role = each["id"].rpartition("-")
        if role == "starter":
            solution = re.search(r"```python\n(.*)```", sources[f"{name}-solution"], re.S)[1]
            starter = marked(name, sources[each["id"]])
            assert not starter and str(starter).startswith("Not yet."), name
            for old, new, words in SLIPS[name]:
                result = marked(name, solution.replace(old, new))
                assert not result and words in str(result), (name, new)
            result = marked(name, solution)
            assert result, result
            assert "Hint 2" in sources[f"{name}-hints"]
        elif each["cell_type"] == "code" and role != "check":
            cell(sources[each["id"]])


def test_every_check_has_an_exercise():
    ids = [each["id"] for path in originals() for each in cells_of(path)]
    names = [name.removesuffix("-starter") for name in ids if name.endswith("-starter")]
    assert sorted(names) == sorted(exercises.__all__) == sorted(SLIPS)


@pytest.mark.parametrize("path", originals(), ids=lambda path: path.stem)
def test_stored_outputs_are_there_and_need_no_kernel(path):
    # nbval would pass a notebook with no outputs, having compared nothing.
    code = [each for each in cells_of(path) if each["cell_type"] == "code"]
    assert [each["execution_count"] for each in code] == list(range(1, len(code) + 1))
    text = path.read_text(encoding="utf-8")
    assert "widget-view" not in text and "Not yet." in text
    links = re.findall(r"\]\((.*?\.ipynb)\)", text)
    assert links and all((path.parent / link).exists() for link in links)


def test_the_last_lessons_typo_is_found():
    assert "as if 2-4-7 were a line" in originals()[-1].read_text(encoding="utf-8")


def test_the_ceiling():
    assert (ceiling(Board(), "X"), ceiling(Board(), "O")) == (
        Fraction(191, 192),
        Fraction(866, 945),
    )


def test_any_right_answer_is_accepted():
    def boxed(board):
        print("The board")
        for row in (0, 3, 6):
            print("+---+\n", *(f"[{board[s] or s}]" for s in range(row, row + 3)))

    assert exercises.print_board(boxed)
    assert exercises.win(lambda board: max(board.winning_squares(board.turn), default=None))


def test_checks_run_under_the_guard():
    def stuck(board):
        while True:
            pass

    assert "still running" in str(exercises.check_winner(stuck, time_limit=0.1))
    assert "changed the list" in str(exercises.check_winner(lambda board: board.clear()))


def test_an_unwritten_helper_is_not_yet(cell):
    cell("def helper(board): ...\ndef mine(grid): return helper(grid)")
    assert "uses helper, which has no code" in str(exercises.check_winner_3x3(cell["mine"]))


def test_a_failure_shows_the_simplest_board_and_both_answers():
    def stops_at_empties(board):
        for a, b, c in LINES:
            if board[a] == board[b] == board[c]:
                return board[a]
        return None if None in board else "draw"

    text = str(exercises.check_winner(stops_at_empties))
    assert text.count("X |") + text.count("| X\n") == 3
    assert "Your answer: None\nRight answer: 'X'" in text
