"""Lessons 6 to 10: right answers in other styles pass, and advice stays silent where untrue."""

import random
import re
from functools import reduce

import pytest
from ipywidgets import Output, Widget

from tictactoe_widget import Board, check, exercises, trace
from tictactoe_widget.exercises.course import given_cells, lesson_files
from tictactoe_widget.exercises.lesson_7_random_games import TRAPS, means

pytestmark = pytest.mark.usefixtures("whole_diagnosis")


@pytest.mark.sampled(every=4)
@pytest.mark.parametrize(
    "edit",
    [
        (6, "alpha_beta", "in board.free", "in board.free[::-1]"),
        (6, "alpha_beta", "alpha=-1, beta=1", "alpha, beta"),
        (6, "alpha_beta", "            break", "            return result"),
        (7, "random_game", "random.choice(board.free)", "random.sample(board.free, 1)[0]"),
        (7, "random_scores", "total / games", "Fraction(total, games)"),
        (7, "random_scores", "total / games", "round(total / games, 2)"),
        (8, "update", "old + 0.3 * (target - old)", "0.7 * old + 0.3 * target"),
        (8, "update", "values.get(", "values.setdefault("),
        (8, "learn_from_game", "in reversed(boards)", "in boards.reverse() or boards"),
        (8, "learn_from_game", "values[board]", "values[board.canonical]"),
        (8, "explore_or_best", "random.random() <", "random.randint(1, 100) <= 100 *"),
        (8, "explore_or_best", "in found:", "in reversed(found):"),
        (10, "evaluate", "[0, 1, 3, 9]", "[0, 0, 0, 1]"),
        (10, "evaluate", "[0, 1, 3, 9]", "[0, 0.1, 100, 10_000]"),
        (10, "evaluate", "return total", "return total + (2 if board.turn == 'X' else -2)"),
        (
            10,
            "deepening",
            "budget -= calls",
            "budget -= calls if abs(max(found.values())) < WIN else inf",
        ),
        (9, "make_grid", "on_click(tell)", "on_click(lambda _, n=square: on_square(n))"),
        (9, "make_grid", "layout=SQUARE", "description=str(square)"),
        (9, "make_game", "print(decision.reason)", "reasons.append_stdout(decision.reason)"),
        (
            9,
            "make_game",
            "print(decision.reason)",
            "reasons.clear_output(); print(decision.reason)",
        ),
        (9, "make_game", "[grid, moves, reasons]", "[reasons, VBox([moves, grid])]"),
    ],
    ids=str,
)
def test_another_right_answer(edit, lesson):
    result = lesson(*edit)
    assert result and not result.advice, result


@pytest.mark.sampled(every=4)
@pytest.mark.parametrize(
    ("edit", "unsaid"),
    [
        ((6, "alpha_beta", "square), alpha, beta)", "square))"), "plain minimax|`solve`"),
        ((7, "random_game", "choice(board.free)", "choice(board.free[:2])"), "ended alike"),
        ((7, "random_scores", "total / games", "total / games / 2"), "Its scores are|never reset"),
        ((6, "alpha_beta", "alpha >= beta", "alpha == beta"), "not using|passed others"),
        ((8, "update", "0.3 *", "0.5 *"), "away|new board|another entry|did not change"),
        ((8, "learn_from_game", "1 - values[board]", "0.9 - values[board]"), "as if|Only|`update`"),
        ((8, "learn_from_game", "0.5 if", "0 if"), "Only the last|other side|old value"),
        (
            (
                8,
                "learn_from_game",
                'boards):\n    "',
                'boards, update=update):\n    "',
                "0.5 if",
                "0 if",
            ),
            "called `update`",
        ),
        (  # Its calls are too many to keep, so none can be counted.
            (
                8,
                "learn_from_game",
                'boards):\n    "',
                'boards):\n    [update({}, Board(), 0) for _ in range(100)]\n    "',
                "0.5 if",
                "0 if",
            ),
            "called `update`",
        ),
        ((10, "deepening", "depth, evaluate, budget)", "depth, budget)"), "No call|its calls"),
        ((8, "explore_or_best", "< exploring", "< 0.5"), "wrong way|largest number"),
        ((8, "explore_or_best", "max(found", "min(found"), "wrong way|largest number"),
        ((8, "explore_or_best", "return square", "return 0.123"), "one of the scores"),
        ((10, "evaluate", "in LINES", "in LINES[:1]"), "sign changed|never went|eight"),
        ((8, "explore_or_best", "< exploring", "< [exploring]"), "brackets"),
        ((10, "evaluate", "return total", "return totl"), "That has .turn"),
        ((10, "deepening", "return answer", "return found, depth"), "that first|No call"),
        ((10, "deepening", "= found, depth", "= dict.fromkeys(found, 7), depth"), "They are|never"),
        ((10, "deepening", "budget -= calls", "budget -= 9 * calls"), "together|not the scores"),
        ((9, "make_grid", "on_square(square)\n", "on_square(8 - square)\n"), "loop|itself"),
        ((9, "make_game", 'print(f"{game.board.turn} takes {square}.")', "pass"), "outside"),
        ((9, "make_game", "show(game.board, grid)", "pass"), "first game"),
    ],
    ids=str,
)
def test_advice_stays_silent_where_it_is_untrue(edit, unsaid, lesson):
    result = lesson(*edit)
    assert result.status == "wrong" and not re.search(unsaid, str(result)), result


def test_a_game_that_outlives_its_board_is_named(lesson, cell):
    result = lesson(
        9, "make_game", "    game = Game()\n", "", "def make_game", "game = Game()\ndef make_game"
    )
    assert "it changed `game`" in str(result)


def test_a_silent_refusal_passes_with_a_reminder(lesson):
    result = lesson(9, "make_game", 'print("That square is taken.")', "pass")
    assert result and "could also say why" in result.advice


@pytest.mark.parametrize(
    ("number", "earlier", "edit", "later"),
    [
        (7, "random_game", ("return board.winner", "return 'X'"), "random_scores"),
        (8, "update", ("0.3 *", "0.5 *"), "learn_from_game"),
        (9, "make_grid", ("on_square(square)\n", "on_square(8)\n"), "make_game"),
    ],
)
def test_an_earlier_exercises_bug_is_not_blamed_on_a_later_one(
    number, earlier, edit, later, lesson
):
    assert not lesson(number, earlier, *edit)
    result = lesson(number, later)
    assert (result.status, result.cause) == ("blocked", earlier)


def test_clicking_a_students_board_leaves_ipywidgets_as_it_was(lesson):
    before = Widget.open, Output.__enter__, Output.__exit__
    assert not lesson(9, "make_game", "game.play(square)", "1 / 0")
    assert (Widget.open, Output.__enter__, Output.__exit__) == before


def test_the_board_that_lesson_6_traces_has_cuts_to_watch(lesson, cell):
    assert lesson(6, "alpha_beta")
    (board,) = re.findall(
        r'trace\(alpha_beta, Board\(\\"(.*?)\\"', lesson_files()[5].read_text("utf-8")
    )
    assert [call.skipped for call in trace(cell["alpha_beta"], board).root.calls] == [[], [8], [6]]


def test_the_table_that_lesson_6_has_the_student_cut_by_hand():
    rows = re.findall(
        r"\| (\d) \| (\d) \| (\d) \| (?:X takes (\d))?.*? \| (-?\d) \|",
        lesson_files()[5].read_text("utf-8"),
    )
    assert [row[1] + row[2] for row in rows] == ["56", "58", "65", "68", "85", "86"]
    for _, *moves, value in rows:
        board = reduce(Board.after, map(int, filter(None, moves)), Board("XOX OO. .X."))
        assert board.is_over and {"X": "1", None: "0", "O": "-1"}[board.winner] == value


def test_a_helper_that_only_has_a_later_exercises_name_is_not_blamed(lesson):
    helper = "def update(board): return board.nothing\ndef random_game(board):\n    update(board)"
    result = lesson(7, "random_game", "def random_game(board):", helper)
    assert result.cause == "error" and "exercises.update" not in str(result)


def test_the_traps_are_where_endless_random_games_lose():
    report = check(lambda board: {s: round(mean, 9) for s, mean in means(board).items()})
    assert (report["X"].losses, report["O"].losses) == (0, 112)
    assert {mistake.board for mistake in report.mistakes} == set(TRAPS)
    assert means(Board())[0] == pytest.approx(12 / 35)


def test_more_random_games_do_not_pass_for_a_tree_search():
    assert exercises.tree_search(means).cause == "loses"


@pytest.mark.slow
def test_with_ties_broken_at_random_the_experiments_learner_needs_no_exploring(lesson, cell):
    lesson(8, "update")
    ties = "random.choice([s for s in found if found[s] == max(found.values())])"
    cell(given_cells("8-learning")["our-learner"].replace("max(found, key=found.get)", ties))
    for seed in range(3):
        random.seed(seed)
        learner, one_game = cell["our_learner"](None, 0, True)
        for _ in range(5000):
            one_game()
        assert check(learner).proved


def test_a_learner_that_never_explores_settles_on_one_game(lesson, cell):
    lesson(8, "update")
    _, one_game = cell["our_learner"](None, 0, True)
    for _ in range(3000):
        one_game()
    halfway, games = cell["halfway"], []

    def noting(values, board, target):
        games[-1].append(board)
        halfway(values, board, target)

    cell["halfway"] = noting
    for _ in range(500):
        games.append([])
        one_game()
    assert games[0] and len(set(map(tuple, games))) == 1
