import pickle
import random
import re
from collections import Counter

import ipywidgets
import pytest
from driver import click, control, having, log, marks, parts, press, status, text
from hypothesis import given, settings
from hypothesis import strategies as st

from tictactoe_widget import Board, play, priorities, solve
from tictactoe_widget.drawing.words import label
from tictactoe_widget.logic.tree import unfinished_positions
from tictactoe_widget.strategies import classic, expert
from tictactoe_widget.widgets.grid import Grid
from tictactoe_widget.widgets.play_text import hint


def lowest(board):
    return classic(board)[0]


def test_it_is_a_gridbox_of_buttons_and_two_outputs():
    view = play()
    assert type(view.grid) is ipywidgets.GridBox and having(view, "square") == list(range(9))
    assert {type(button) for button in view.grid.children} == {ipywidgets.Button}
    assert type(view.move_log) is type(view.reasoning) is ipywidgets.Output


def test_the_grid_works_alone():
    clicks = []
    grid = Grid(clicks.append)
    grid.show(Board("X.. ... ..."))
    for button in grid.box.children:
        button.click()
    assert clicks == list(range(9)) and grid.buttons[0].description.startswith("X, square 0")


def test_a_students_words_are_never_renumbered():
    view = play(lambda board: (4, f"4 or {label(4)}"), first="computer", numbering=1)
    assert "4 or ?" in log(view.reasoning) and "X takes 5" in log(view.reasoning)


def test_reasons_stay_readable_in_either_numbering():
    view = play(numbering=1)
    click(view, 0, 1)
    reasons = log(view.reasoning)
    assert "X would complete the top row at 3" in reasons and "O takes 5, the centre" in reasons
    assert log(view.move_log).splitlines()[0] == "4. Computer: O at 3 (top right)"
    assert view.game.moves == [0, 4, 1, 2] and having(view, "last") == [2]


def test_a_lost_game_names_the_move_and_stays_on_show():
    view = play(lowest)
    click(view, 0, 1, 3, 8)
    assert marks(view) == "XXOXO.O.." and having(view, "line") == [2, 4, 6]
    assert "Computer wins!" in status(view) and "The game is over" in status(view)
    assert re.match("Move 5 lost the game.*Playing 6 would have held", log(view.reasoning))
    assert having(view, "mistake") == [3]


def test_a_taken_square_says_so():
    view = play()
    click(view, 0, 0)
    assert "Square 0 is taken by X" in status(view) and view.game.moves == [0, 4]


def test_two_people_and_the_first_picks_a_mark():
    view = play("human")
    control(view, "Player 1 is").value = "O"
    click(view, 0, 3, 1, 4, 2)
    assert marks(view) == "OOOXX...." and "Player 1 wins!" in status(view)
    assert text(view, "ttt-score") == "Player 1 1 Draws 0 Player 2 0"


def test_either_of_two_people_can_start():
    view = play("human", seed=1)
    control(view, "Who starts").value = "Player 2"
    assert status(view).startswith("Player 2's turn, as O.")
    control(view, "Who starts").value = "At random"
    starts = {press(view, "New game") or status(view)[:22] for _ in range(20)}
    assert starts == {"Player 1's turn, as X.", "Player 2's turn, as O."}


@pytest.mark.parametrize(
    ("menu", "choice"),
    [("Opponent", "expert"), ("Opponent", "a second person"), ("Who starts", "The computer")],
)
def test_a_menu_says_that_it_began_a_new_game_and_undo_brings_the_old_one_back(menu, choice):
    view = play(lowest)
    click(view, 0, 8)
    before = marks(view), log(view.reasoning), log(view.move_log), control(view, "Opponent").label
    control(view, menu).label = choice
    assert "new game. Undo brings back" in status(view) and marks(view).count(".") >= 8
    press(view, "Undo")
    assert before == (
        marks(view),
        log(view.reasoning),
        log(view.move_log),
        control(view, "Opponent").label,
    )
    click(view, 6)
    assert len(view.game.moves) == 6


def test_undo_is_not_offered_for_a_game_that_was_over_or_not_begun():
    view = play(lowest)
    for squares, choice in (((0, 1, 3), "expert"), ((), "perfect")):
        click(view, *squares)
        control(view, "Opponent").label = choice
        assert "new game" in status(view) and "Undo" not in status(view)
        press(view, "Undo")
        assert "no move to take back" in status(view)
    control(view, "Opponent").index = 0
    assert text(view, "ttt-score") == "You 0 Draws 0 Computer 1"


@pytest.mark.parametrize("name", ["expert", " Expert ", "strategies.expert"])
def test_a_built_in_opponent_can_be_given_by_name(name):
    assert control(play(name), "Opponent").label == "expert"


def test_another_name_is_told_the_choices():
    with pytest.raises(TypeError, match=r'"perfect".*"human", but not .mine.*no quotes'):
        play("mine")


def test_retry_with_the_bug_still_there_says_so(cell):
    view = cell("def mine(board): return 9")("view = play(mine)")["view"]
    click(view, 4)
    assert "could not move." in status(view) and "No change" not in status(view)
    press(view, "Retry")
    assert "at try 2" in status(view) and "No change to its code was seen" in status(view)
    cell("def mine(board): return 10")
    press(view, "Retry")
    assert "at try 3" in status(view) and "No change" not in status(view)


def test_the_check_button_gives_code_that_reaches_the_mistakes(cell):
    view = cell("def mine(board): return board.free[0]")("view = play(mine)")["view"]
    press(view, "Check")
    (code,) = re.findall(r"from tictactoe_widget .*?\.mistakes", text(view, "ttt-report"))
    imports, mistakes = code.split("; ")
    names = {"mine": cell["mine"]}
    exec(imports, names)
    assert len(eval(mistakes, names)) > 10
    view = play(cell("def make():\n    def f(b): return b.free[0]\n    return f")["make"]())
    press(view, "Check")  # No code in a cell could name this one.
    assert ".mistakes" not in text(view, "ttt-report")


def test_code_can_move_in_the_game_on_the_board():
    view = play(lowest)
    view.game.play(4)
    assert marks(view) == "....X...." and "could not" not in status(view)
    press(view, "Reply")
    view.game.play(8)
    click(view, 1)  # It is the computer's turn, so this only asks it to move.
    assert marks(view) == "O.O.X...X"
    view.game.undo()
    assert marks(view) == "O...X...X" and "Move 4" not in log(view.reasoning)
    assert pickle.loads(pickle.dumps(view.game)).moves == [4, 0, 8]


def test_the_board_draws_the_reason_for_the_last_move():
    view = play("human")
    click(view, 0, 4, 8)
    assert "<path" not in view.squares._lines.value
    click(view, 2, 6)
    assert (having(view, "block"), having(view, "threat")) == ([6], [3, 7])
    assert view.grid.children[3].description.endswith("one of a fork's threats")
    press(view, "Hint")
    assert "X threatens 3 and 7, and you can block only one" in status(view)
    click(view, 3, 7)
    assert (having(view, "line"), having(view, "block"), having(view, "threat")) == (
        [6, 7, 8],
        [],
        [],
    )


@pytest.mark.parametrize("start", [None, "X.. .O. ...", Board(turn="O")])
def test_the_copied_line_replays_the_game(start):
    view = play(start=start, first="computer")
    click(view, view.game.board.free[0])
    imports, call = text(view, "ttt-copy").removeprefix("Game, to copy ").split("; ")
    names = {}
    exec(imports, names)
    copy = eval(call, names)
    press(copy, "End")
    assert marks(copy) == marks(view)


def test_a_seed_repeats_games_and_boards_are_independent():
    def games(view):
        for _ in range(10):
            while not view.game.board.is_over:
                click(view, view.game.board.free[0])
            yield tuple(view.game.moves)
            press(view, "New game")

    a, b = (play(lambda b: random.choice(b.free), first="random", seed=3) for _ in range(2))
    played = list(games(a))
    assert played == list(games(b)) and len(set(played)) > 5


def test_a_hint_is_never_rejected_by_the_solver():
    for board in unfinished_positions():
        square, words = hint(board)
        assert square in solve(board).best and not re.search(
            "takes|blocks|completes|threatens t", words
        )
        assert re.search(f"lay {label(square)}\\.( That| It| You| Best|$)", words)
        assert ("and win" in words) == bool(board.after(square).winner)
    view = play(start="X.. .O. ..X")
    press(view, "Hint")
    assert having(view, "hint") == [1] and "X could fork at 2 or 6" in status(view)
    control(view, "Show win, draw or loss").value = True
    assert (having(view, "draw"), having(view, "loss")) == ([1, 3, 5, 7], [2, 6])


def test_check_reports_on_the_current_opponent():
    view = play(expert)
    press(view, "Check")
    assert "Proved: expert" in status(view)
    control(view, "Opponent").label = "classic"
    assert not text(view, "ttt-report")
    press(view, "Check")
    assert "loses 64 games" in text(view, "ttt-report")


def test_an_interrupt_keeps_the_game():
    def interrupted(board):
        raise KeyboardInterrupt

    view = play(interrupted)
    click(view, 4)
    assert "Interrupted" in status(view) and view.game.moves == [4] and control(view, "Retry")


@pytest.mark.parametrize("fails", [False, True])
def test_users_text_stays_text(fails):
    attack = "<img src=x onerror=alert(1)>`<b>`\ud800"

    def rule(board):
        print(attack)
        if fails:
            raise ValueError(attack)
        return board.free[0], attack

    rule.__name__ = rule.__doc__ = attack
    for strategy in (rule, priorities(rule)):
        view = play(strategy, first="computer")
        press(view, "Check")
        pages = [part.value for part in parts(view) if isinstance(part, ipywidgets.HTML)]
        page = "".join([*pages, log(view.reasoning, "text/html"), log(view.move_log, "text/html")])
        assert "&lt;img" in page and b"<img" not in page.encode()


@pytest.mark.parametrize(
    "bad",
    [{"opponent": "clasic"}, {"first": "me"}, {"numbering": 2}, {"seed": []}, {"start": "X"}],
)
def test_bad_arguments_are_refused(bad):
    with pytest.raises((TypeError, ValueError)):
        play(**bad)


def test_closing_closes_every_part():
    view = play()
    everything = list(parts(view))
    everything += [getattr(part, name, part) for part in everything for name in ("layout", "style")]
    view.close()
    assert all(part.comm is None for part in everything)


ACTIONS = st.one_of(
    st.lists(st.integers(0, 8), min_size=1, max_size=9),
    st.sampled_from(["New game", "Undo", "Undo", "Hint"]),
    st.tuples(st.sampled_from(["Opponent", "Who starts", "Player 1 is"]), st.integers(0, 5)),
)


@pytest.mark.slow
@settings(max_examples=60)
@given(st.lists(ACTIONS, min_size=5, max_size=25), st.integers(0, 99))
def test_the_widget_its_logs_and_its_game_stay_in_step(actions, seed):
    view = play(lambda board: random.choice([*board.free, 9]), seed=seed)
    opponent, banked = control(view, "Opponent"), Counter()

    def outcome():
        board, first = view.game.board, log(view.move_log).splitlines()[-1]
        yours = board.winner and (f": {board.winner} at" in first) == bool(
            re.search("You|r 1", first)
        )
        return opponent.label, board.is_over and (0 if yours else 2 if board.winner else 1) + 1

    for action in actions:
        game, before, standing = view.game, view.game.moves, outcome()
        if isinstance(action, list):
            click(view, *action)
            assert view.game.moves[: len(before)] == before
        elif isinstance(action, tuple):
            menu = control(view, action[0])
            menu.index = action[1] % len(menu.options)
        else:
            press(view, "Retry" if action == "Hint" and "could not" in status(view) else action)
        if view.game is not game:
            banked[standing] += 1
        elif action == "Undo" and view.game.moves != before:
            assert before[: len(view.game.moves)] == view.game.moves and "turn" in status(view)

        board, moves = view.game.board, view.game.moves
        assert marks(view) == "".join(mark or "." for mark in board)
        assert having(view, "last") == moves[-1:]
        assert having(view, "line") == list(board.winning_line or ())
        logged = re.findall(r"(\d)\. ([\w ]+): (\w) at (\d)", log(view.move_log))[::-1]
        assert [(mark, int(s)) for *_, mark, s in logged] == [(board[s], s) for s in moves]
        explained = re.findall(r"Move (\d):", log(view.reasoning))[::-1]
        assert explained == [number for number, who, *_ in logged if who != "You"]
        score = re.findall(r"(?:You|Draws|Computer|Player \d) (\d+)", text(view, "ttt-score"))
        tally = banked + Counter([outcome()])
        assert list(map(int, score)) == [tally[opponent.label, kind] for kind in (1, 2, 3)]
    view.close()
