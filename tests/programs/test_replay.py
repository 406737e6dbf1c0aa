"""A program's replay speaks in its numbers, and plays only the replies that it was seen to make."""

import random
from dataclasses import replace

import pytest
from console_games import FUNCTIONS, ONE_GAME, RULES
from driver import click, control, inner_game, log, marks, press, status, text

from tictactoe_widget import Board, adapt, check, replay
from tictactoe_widget.exercises.course import own_program_files

SAMPLE = own_program_files()[1].read_text()
ORDER = "[4, 0, 2, 6, 8, 1, 3, 5, 7]"


def names(view):
    return [button.tooltip for button in view.grid.children]


def from_here(view, *presses):
    press(view, *presses, "Play from here")
    return inner_game(view)


def test_the_replay_has_its_numbers_its_keys_and_its_side_and_the_win_can_be_played(checked):
    report = checked(SAMPLE)
    assert '    replay(check_program("game.py"))\n' in str(report)
    view = replay(report)
    assert names(view) == list("123456789") and "game.py is O" in status(view)
    assert view._caption.value.count("<code>") == 3
    assert "You are X" in view._caption.value and "<code>3</code>" in view._caption.value
    press(view, "Next", "Next")
    assert "2. game.py: O at 5" in log(view.move_log)
    game = from_here(view, "Start")
    click(game, *(int(key) - 1 for key in report.computers[0].keys))
    assert "You win!" in status(game) and names(game) == names(view)
    assert "The check saw game.py make this move." in log(game.reasoning)
    assert "differ" not in log(game.reasoning) and "0-8" not in log(game.reasoning)
    assert "ttt-hidden" in control(game, "Trace its last move")._dom_classes
    press(game, "Check")
    assert "See its report" in status(game) and not text(game, "ttt-report")


def test_on_the_programs_turn_the_person_keeps_their_side(checked):
    view = replay(checked(ONE_GAME))
    assert "game.py is O" in status(view)
    game = from_here(view)
    assert marks(game) == "....O...." and "Your turn, as X" in status(game)
    picker = random.Random(0)
    for _ in range(20):
        while not game.game.board.is_over:
            click(game, picker.choice(game.game.board.free))
        for board, square in game.game.history[::2]:
            assert square == next(each for each in eval(ORDER) if each in board.free)
        press(game, "New game")


def test_where_no_reply_was_seen_it_says_so_and_guesses_nothing(checked):
    game = from_here(replay(checked(SAMPLE)))
    click(game, 2, 5, 7)  # Its fault ends the game here.
    assert marks(game) == "O.X.OX.X." and "reply here was not seen" in status(game)
    words = log(game.reasoning)
    assert "did not see what game.py plays as O" in words and "Fix the code" not in words
    click(game, 1)
    assert "not known" in status(game)
    press(game, "Undo")
    click(game, 8)
    assert "You win!" in status(game)


@pytest.mark.slow
def test_a_computer_that_uses_chance_replies_as_in_the_win_and_is_said_to_vary(checked):
    report = checked("import random\n" + RULES, ORDER, "random.sample(range(9), 9)")
    view = replay(report)
    for at, computer in enumerate(report.computers):
        control(view, "Loss").index = at
        game = from_here(view, "Start")
        while not game.game.board.is_over:
            click(game, computer.loss[len(game.game.moves)])
        assert tuple(game.game.moves) == computer.loss and "may differ" in log(game.reasoning)
        press(view, "Back to the replay")


@pytest.mark.slow
def test_with_no_win_it_offers_none_and_its_computer_can_still_be_played(checked):
    head = "from tictactoe_widget import Board, strategies\n"
    report = checked(head + ONE_GAME, ORDER, "strategies.expert(Board(board, turn='O'))")
    view = replay(report)
    assert "replay(" not in str(report) and "no loss to replay" in status(view)
    assert "The check saw game.py" in log(from_here(view).reasoning)
    two_people = checked(FUNCTIONS)
    assert "replay(" not in str(two_people) and "played no computer" in status(replay(two_people))


def test_an_adapted_programs_replay_has_its_numbers_too_and_they_stay_text():
    def lowest(cells):
        return next(key for key in cells if cells[key] == " ")

    report = check(adapt(lowest, dict.fromkeys(range(1, 10), " ")), seats="O")
    assert names(replay(report)) == list("123456789")
    view = replay(replace(report, own_numbers=tuple(f"<i>{n}" for n in range(9))))
    press(view, "End")
    assert "&lt;i&gt;" in view.status.value and "<i>0" not in log(view.move_log, "text/html")
    with pytest.raises(ValueError, match="numbering is 0"):
        replay(report, numbering=2)


def test_a_game_with_no_opponent_says_who_takes_that_side():
    game = from_here(replay([4], start=Board()), "Next")
    assert "perfect plays X" in status(game) and "Your turn, as O" in status(game)


@pytest.mark.slow
@pytest.mark.experiments
def test_the_samples_one_fault_is_placed_and_its_mend_passes(checked):
    (finding,) = checked(SAMPLE).findings
    assert finding.line == 3 and "(2, 5, 8)" in finding.hint
    assert checked(SAMPLE, "(2, 5, 7)", "(2, 5, 8)")
