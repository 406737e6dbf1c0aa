"""`learning_curve`."""

import pickle
import random

import pytest

from tictactoe_widget import StrategyError, check, learning_curve, strategies
from tictactoe_widget.checker import progress

# It takes the lowest square until its sixth game of practice, and then plays as expert does.
PUPIL = """
games = []
def practise(): games.append(1)
def pupil(board): return strategies.expert(board) if len(games) > 5 else board.free[0]
"""


def curve_of(cell, source=PUPIL, games=10, **options):
    return learning_curve(cell(source)["pupil"], cell["practise"], games, **options)


def test_each_point_is_what_a_check_would_have_found_then(cell):
    curve = curve_of(cell)
    assert [(p.games, p.losses) for p in curve.points] == [(n, 487 * (n < 6)) for n in range(11)]
    assert curve.points[-1]["O"].win_chance == check(strategies.expert)["O"].win_chance
    assert pickle.loads(pickle.dumps(curve)) == curve
    assert "can lose no game" in str(curve) and "learned nothing" not in str(curve)


@pytest.mark.parametrize("games", [1, 7, 1234])
def test_it_practises_exactly_as_often_as_it_is_asked(games, cell):
    stops = [point.games for point in curve_of(cell, games=games).points]
    assert len(cell["games"]) == stops[-1] == games and stops == sorted({0, *stops})


def test_stopping_to_check_changes_neither_the_table_nor_the_chance(cell):
    source = (
        "import collections, random; table = collections.defaultdict(float); drawn = []\n"
        "def practise(): drawn.append(random.random())\n"
        "def pupil(board): return min(board.free, key=lambda s: table[board.after(s)])"
    )
    random.seed(5)
    assert curve_of(cell, source).points[-1].losses == 487
    random.seed(5)
    assert cell["drawn"] == [random.random() for _ in range(10)] and not cell["table"]


def test_it_says_that_nothing_was_learned_only_if_nothing_changed(cell):
    assert "learned nothing" in str(curve_of(cell, PUPIL.replace("games.append(1)", "pass")))
    assert "learned nothing" not in str(curve_of(cell, games=3))


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("games.append(1)", "games.append(1 / (3 - len(games)))", "game 4.*ZeroDivision"),
        ("games.append(1)", "[0 for _ in iter(int, 1) if 0]", "game 1.*still running"),
        ("strategies.expert(board)", "9", "after 6 games.*9"),
        ("board.free[0]", "__import__('random').choice(board.free)", "before any.*uses chance"),
        ("board.free[0]", "games.append(0) or board.free[-(len(games) > 2)]", "two different"),
    ],
)
def test_a_bug_is_placed(old, new, words, cell):
    with pytest.raises(StrategyError, match=f"(?s){words}"):
        curve_of(cell, PUPIL.replace(old, new), time_limit=0.3)


@pytest.mark.parametrize("games", [0, -1, 2.5, "10", 10**9, None])
def test_a_bad_number_of_games_is_refused(games):
    with pytest.raises(ValueError, match="games is a whole number"):
        learning_curve(strategies.classic, print, games)


def test_a_call_in_place_of_the_function_is_explained():
    with pytest.raises(TypeError, match="no brackets"):
        learning_curve(strategies.classic, None, 10)


def test_progress_is_shown(cell, monkeypatch, capsys):
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    curve_of(cell)
    assert "Training pupil: 50% done" in capsys.readouterr().out


def test_the_chart_has_both_axes_and_keeps_text_as_text(cell):
    page = curve_of(cell, PUPIL + "def practise(): games.append(print('<i>'))")._repr_html_()
    assert all(f">{label}<" in page for label in ("1,000", "100%", "Games of practice", "10"))
    assert 'title="5: 487"' in page and 'title="6: 0"' in page
    assert "&lt;i&gt;" in page and "<i>" not in page
