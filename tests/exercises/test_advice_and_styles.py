"""Wrong answers get true advice, and right ones pass in any style."""

import json
import pickle
import re

import pytest

from tictactoe_widget import exercises, priorities, solve, strategies
from tictactoe_widget.exercises.course import EXERCISES, lesson_files

pytestmark = pytest.mark.usefixtures("whole_diagnosis")

SOLUTIONS = {
    each["id"].removesuffix("-solution"): re.search(r"```python\n(.*)```", text, re.S)[1]
    for path in lesson_files()
    for each in json.loads(path.read_bytes())["cells"]
    if each["id"].endswith("-solution") and (text := "".join(each["source"]))
}
FINAL_VALUE = "def final_value(board): return {'X': 1, 'O': -1, None: 0}[board.winner]"
RESULT = """    print("It's a draw." if result == "draw" else f"{result} wins!")\n"""
STORE = '    memory[board] = max(values) if board.turn == "X" else min(values)\n'


@pytest.fixture
def mark(cell):
    """Run every solution, edit one of them, and mark that exercise or another."""
    cell("\n".join(["import numpy as np, time", FINAL_VALUE, *SOLUTIONS.values()]))

    def run(name, *edits, then=None):
        source = SOLUTIONS[name]
        for old, new in zip(edits[::2], edits[1::2], strict=True):
            assert old in source
            source = source.replace(old, new)
        return getattr(exercises, then or name)(cell(source)[then or name])

    return run


@pytest.mark.sampled(every=4)
@pytest.mark.parametrize(
    ("edit", "cause", "said", "unsaid"),
    [
        (
            ("read_move", 'print("That square is taken.")', 'return print("Taken.")'),
            "did not ask again",
            ["typed '8', a taken square", "Keep asking", "It printed:", "Taken."],
            "`return` it",
        ),
        (
            ("read_move", "not text.isdecimal()", "len(text) != 1"),
            "error",
            ["typed 'a'", "ValueError"],
            "Keep asking",
        ),
        (("read_move", "print(", "str("), "no message", ["say what was wrong"], "Keep asking"),
        (
            ("read_move", "board[int(text)]", "board[int(text) // 3][int(text) % 3]"),
            "error",
            ["A board is flat"],
            "adapt",
        ),
        (
            ("play_game", "(board) is None", "(board) != None"),
            "stopped early",
            ["without asking either player"],
            "inside the function",
        ),
        (
            ("play_game", "    board = [None] * 9\n", "", "# Name", "board = [None] * 9\n#"),
            "stopped early",
            ["changed `board`", "inside the function"],
            "take turns",
        ),
        (
            ("play_game", "o_player(board)", "computer_move(board)"),
            "player not asked",
            ["`o_player` was not asked"],
            "take turns",
        ),
        (
            ("play_game", '"X"\n    print_board(board)\n', '"X"\n'),
            "board not printed",
            ["empty board"],
            "every move",
        ),
        (("play_game", "{result} wins", "{turn} wins"), "wrong result", ["O wins!"], "return"),
        (
            ("play_game", RESULT, ""),
            "no result printed",
            ["did not say who won"],
            "Print the board",
        ),
        (
            ("play_game", '        print(f"\\n{turn} plays {square}.")\n', ""),
            "no blank line",
            ["blank line"],
            "Say how",
        ),
        (
            ("check_winner", "board[a]\n", "board[a]\n        else:\n            return None\n"),
            "missed win",
            ["wins only on the top row", "inside a loop", "line 7"],
            "misses every win on",
        ),
        (
            ("check_winner", "in LINES", "in [l for l in LINES if l[1] != 4 or l[0] % 2 == 0]"),
            "missed win",
            ["every win on the middle row and the middle column"],
            "inside a loop",
        ),
        (
            ("check_winner", "[a] is not None", '[a] in ("X", "O" * (b != 4 or a % 2))'),
            "missed win",
            ["every win by O on the diagonal from top left and the diagonal from top right"],
            "by X",
        ),
        (
            (
                "check_winner",
                "    for a,",
                "    if None in board:\n        return None\n    for a,",
            ),
            "missed win",
            ["every win that leaves a square free"],
            "both marks",
        ),
        (
            ("remembered_value", "board in memory", "memory.get(board)"),
            "repeated work",
            ["not a remembered 0"],
            "Look there first",
        ),
        (
            ("remembered_value", STORE + "    return memory[board]\n", STORE),
            "wrong kind",
            ["without reaching a `return`"],
            "takes the",
        ),
        (
            (
                "remembered_value",
                "    if board in",
                "    memory = OWN\n    if board in",
                "def ",
                "OWN = {}\ndef ",
            ),
            "nothing remembered",
            ["still empty"],
            "again",
        ),
    ],
    ids=range(18),
)
def test_a_wrong_answer_gets_true_advice(mark, edit, cause, said, unsaid):
    result = mark(*edit)
    assert (bool(result), result.status, result.cause, result.score) == (False, "wrong", cause, 0)
    assert all(words in str(result) for words in said) and unsaid not in str(result), result


@pytest.mark.sampled(every=4)
@pytest.mark.parametrize(
    "edit",
    [
        ("print_board", "append(board[square])", 'append(f"\\033[1;31m{board[square]}\\033[0m")'),
        ("remembered_value", "final_value(board)", "np.int64(final_value(board))"),
        ("promising_first", "return [", "return np.array([", "(square)]", "(square)])"),
        ("promising_first", "return [", "return (", "(square)]", "(square))"),
        ("play_game", "    board = [", '    input("Press Enter")\n    board = ['),
        (
            "play_game",
            "        board[square] =",
            "        time.sleep(1.2)\n        board[square] =",
        ),
        ("play_game", 'f"{result} wins!"', '"Player 1 won" if result == "X" else "Player 2 won"'),
        (
            "read_move",
            '"Your square (0-8): "',
            "prompt",
            "    while",
            '    prompt = "? "\n    while',
            "print(",
            "prompt = (",
        ),
    ],
    ids=range(8),
)
def test_any_right_style_passes(mark, edit):
    result = mark(*edit)
    assert (result.status, result.cause, result.score, result.advice) == ("right", None, 1, "")


def test_numpy_values_pass(cell):
    cell("import numpy as np")["value_of"] = EXERCISES["value"].stand_in
    assert cell("result = exercises.value(lambda board: np.int64(value_of(board)))")["result"]


@pytest.mark.sampled(every=4)
@pytest.mark.parametrize(
    ("edit", "then"),
    [
        (("check_winner", "in LINES", "in LINES[:7]"), "play_game"),
        (("check_winner", "in LINES", "in LINES[:7]"), "check_winner_3x3"),
        (("print_board", "append(square)", "append(square + 1)"), "play_game"),
        (("value", "min(values)", "max(values)"), "best_move"),
    ],
)
def test_a_fault_in_an_earlier_exercise_is_named(mark, cell, edit, then):
    result = mark(*edit, then=then)
    assert (result.status, result.cause, bool(result)) == ("blocked", edit[0], False)
    assert f"Mend {edit[0]} first" in str(result) and cell[edit[0]].__module__ == "notebook"
    assert pickle.loads(pickle.dumps(result)) == result


def test_a_function_with_its_own_fault_too_is_not_called_blocked(mark):
    mark("check_winner", "in LINES", "in LINES[:7]")
    result = mark("play_game", "return result", "return 1")
    assert result.status == "wrong" and "does not pass either" in str(result)


@pytest.mark.slow
def test_reminders_cost_no_marks(mark):
    result = mark("read_move", 'print("Type a number from 0 to 8.")', "continue")
    assert result and "'four'" in result.advice and "taken" not in result.advice
    result = mark(
        "play_game",
        " (your name)",
        "",
        "    turn = ",
        "    global turn\n    turn = ",
        '    global turn\n    turn = "O"',
        '    turn = "O"',
    )
    assert result and "header" in result.advice and "`turn`" in result.advice


@pytest.mark.slow
def test_the_champion_earns_part_marks(mark):
    expert = priorities(*(rule for _, rule in strategies.expert.rules))
    players = strategies.classic, lambda board: solve(board).best, expert
    scores = [exercises.champion(each).score for each in players] + [mark("champion").score]
    assert 0 == scores[0] < 0.5 < scores[1] < scores[2] < scores[3] == 1


def test_statuses_of_the_first_lesson():
    assert exercises.beat_classic([]).status == "not yet"
    assert "too many brackets" in str(exercises.beat_classic([[0, 4, 8, 2, 6, 3, 7]]))


@pytest.mark.slow
@pytest.mark.experiments
def test_an_answer_that_has_passed_its_own_check_is_not_edited(mark):
    result = mark("play_game", '        print(f"\\n{turn} plays {square}.")\n', "")
    assert result.cause == "no blank line"
    assert "print_board" not in [each.function for each in result.findings]
