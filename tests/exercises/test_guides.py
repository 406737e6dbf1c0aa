"""What the lessons call besides checks: `predict`, `try_out` and `checklist`."""

import builtins
import pickle
import sys

import pytest

from tictactoe_widget import exercises, rules, strategies

BOARD = "X.X OO. .X."  # O wins at 5, and could block at 1.


def predict(square, rule, board=BOARD):
    return exercises.predict(strategies.classic, board, square=square, rule=rule)


@pytest.mark.parametrize("guess", [(None, None), (5, None), (None, "win"), (0, "win"), (5, "wn")])
def test_half_a_prediction_or_a_slip_gives_nothing_away(guess):
    result = predict(*guess)
    assert not result and result.decision is None
    assert "plays" not in str(result) + result._repr_html_()


@pytest.mark.parametrize(
    ("square", "rule", "board"),
    [
        (5, "win", BOARD),
        (" 5", " Win ", BOARD),
        (5, rules.win, BOARD),
        (5, "rules.win", BOARD),
        (4, "center", "X.. ... ..."),
        *[(corner, "corner", "... .X. ...") for corner in (0, 2, 6, 8)],
        *[(3, name, "XOX .X. OXO") for name in ("any square", "any_square", "any")],
    ],
)
def test_a_right_prediction_however_it_is_typed(square, rule, board):
    result = predict(square, rule, board)
    assert result and f"O plays {int(square)}" in str(result)
    assert pickle.loads(pickle.dumps(result)) == result


def test_a_wrong_prediction_is_told_which_half_was_right():
    assert predict(1, "block").headline == "It plays 5, not 1."
    assert predict(1, "win").headline == "It plays 5, not 1. You had the right rule."
    assert predict(5, "block").headline.endswith('the rule is "win", not "block".')
    assert "<script" not in predict(5, "<script>")._repr_html_()


GAME = """
def read_move(board):
    while True:
        try:
            square = int(input("Square? "))
            if board[square] is None:
                return square
        except {}:
            print("Again")

def play_game(x_player, o_player):
    board = [None] * 9
    for turn in range(9):
        board[[x_player, o_player][turn % 2](board)] = "XO"[turn % 2]
        print("Moved")
"""


@pytest.mark.parametrize("caught", ["ValueError", "Exception", ""])
@pytest.mark.parametrize(
    ("last", "words"),
    [
        ("quit", "You gave up"),
        (' "Quit" ', "You gave up"),
        (None, "no fault in your code"),
        (None, "press Enter. Then run the cell again"),  # Until then, Lab runs no cell.
    ],
)
def test_a_text_game_can_be_left_through_any_except(caught, last, words, cell, capsys, monkeypatch):
    typed = iter(["4", last])
    monkeypatch.setattr(builtins, "input", keyboard := lambda prompt: next(typed))
    cell(GAME.format(caught))
    exercises.try_out(cell["play_game"], cell["read_move"], lambda board: board.index(None))
    printed = capsys.readouterr().out
    assert words in printed.splitlines()[-1] and printed.count("Moved") == 2
    assert "Again" not in printed
    assert builtins.input is keyboard


def test_a_text_games_own_error_and_its_end_are_left_alone(cell, capsys, monkeypatch):
    monkeypatch.setattr(builtins, "input", keyboard := lambda prompt: "9")
    cell(GAME.format("ValueError"))
    with pytest.raises(IndexError):
        exercises.try_out(cell["play_game"], cell["read_move"], cell["read_move"])
    exercises.try_out(cell["play_game"], *[lambda board: board.index(None)] * 2)
    assert capsys.readouterr().out.endswith("Moved\n" * 9) and builtins.input is keyboard
    exercises.try_out(cell("def read_move(b): ...")["play_game"], cell["read_move"], min)
    assert "read_move has no code" in capsys.readouterr().out


def test_the_checklist_follows_the_last_check_and_any_edit_since(cell, monkeypatch):
    monkeypatch.setattr(sys.modules[exercises.checklist.__module__], "_latest", {})

    def standing():
        return exercises.checklist("win", "block").rows[0][1]

    assert standing() == "Not checked yet" and "Run All" in str(exercises.checklist("win"))
    right = "def win(board): return [s for s in board.free if board.after(s).winner]"
    for source, words in [
        ("def win(board): ...", "Not written yet"),
        ("def win(board): return [0]", "Not right yet"),
        (right, "Done"),
    ]:
        cell(f"{source}\nexercises.win(win)")
        assert standing() == words
    assert exercises.checklist("win") and not exercises.checklist("win", "block")
    cell(right)
    assert standing() == "Done"
    cell("def win(board): return []")
    assert standing() == "`win` has been edited. Run its check again."


@pytest.mark.parametrize("names", [(), ("wn",), (["win"],), (rules.win,)])
def test_the_checklist_needs_names_of_exercises(names):
    with pytest.raises((TypeError, ValueError), match='"win"'):
        exercises.checklist(*names)
