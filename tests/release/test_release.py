"""What each release offered and stored. Add to these tests, and never change what they hold.

`format-1/` was written by f6ae647, `format-2/` by 296e3c4, and `format-3/` by aa49d47. Each has
that release's pickles, and its lessons' code and solutions.
"""

import ast
import json
import pickle
import re
import runpy
from functools import cache
from inspect import Parameter, signature
from pathlib import Path

import pytest
from cells import Cells
from IPython.core.formatters import DisplayFormatter

import tictactoe_widget as package
from tictactoe_widget import Board, Game, causes, strategies

HERE = Path(__file__).parent

RULES = "any_square block block_fork centre corner fork opposite_corner win"
EXERCISES = """best_move block block_fork champion check_winner check_winner_3x3 computer_move fork
    play_game print_board promising_first quickest_move read_move remembered_value side value win
    alpha_beta make_game make_grid mended_value random_game random_scores tree_search update
    learn_from_game explore_or_best evaluate deepening"""
CAUSES = """missed win, missed block, fork allowed, fork forced later, memory, adapt,
    own mark, missed lines, board changed, one seat, forks,
    past the end, end score, wrong choice, skipped move, wrong turn, stale memory,
    depth limit, unwritten, error, out of time, out of memory, wrong kind,
    wrong square, missed square, wrong value, wrong board, wrong result, loses,
    not proved, illegal move, not classic, not won, wrong printing, not over,
    missed draw, asked again, did not ask again, no message, stopped early,
    player not asked, board not printed, no blank line, no result printed, wrong rule,
    could win more, nothing remembered, repeated work, no search, not random,
    not stored, called early, not wired, wrong layout, not logged, no reason,
    unreadable, syntax error, missing, lost the kernel,
    helper, small change, rule, never seen, only draws, no better, over budget"""
SIGNATURES = {
    "Board": "position=None, *, turn=None",
    "Board().after": "square",
    "Board().is_free": "square",
    "Board().winning_squares": "mark",
    "Board().fork_squares": "mark",
    "Game": "start=None",
    "Game().play": "square",
    "Game().undo": "",
    "StrategyError": "message, board=None",
    "adapt": "function, empty_board, *, marks=('X', 'O'), plays=None, pass_mark=False",
    "check": "strategy, *, seats='XO', start=None, time_limit=None",
    "check_program": "path, *, time_limit=None",
    "compare": "*strategies, time_limit=None",
    "explain": "strategy, board, *, seed=None, time_limit=None",
    "explore": "board=None, *, numbering=0",
    "learning_curve": "strategy, practise, games, *, time_limit=None",
    "play": "opponent=strategies.classic, *, first='you', start=None, numbering=0, seed=None, "
    "time_limit=None",
    "priorities": "*rules",
    "replay": "source, /, *, start=None, numbering=0",
    "solve": "board",
    "trace": "function, board, *, numbering=0, time_limit=None",
    "watch": "a, b, *, start=None, numbering=0, seed=None, time_limit=None",
    "workbench": "*rules, time_limit=None",
    "exercises.beat_classic": "moves",
    "exercises.checklist": "*names",
    "exercises.predict": "strategy, board, *, square=None, rule=None",
    "exercises.try_out": "play_game, x_player, o_player",
    **{f"exercises.{name}": "function, *, time_limit=None" for name in EXERCISES.split()},
    **{f"rules.{name}": "board" for name in RULES.split()},
    **{f"strategies.{name}": "board" for name in ("beginner", "classic", "expert", "perfect")},
}


@pytest.mark.parametrize("name", SIGNATURES)
def test_each_signature_stands_and_anything_new_is_optional(name, cell):
    old = signature(eval(f"lambda {SIGNATURES[name]}: None", cell)).parameters
    new = dict(signature(eval(name, cell)).parameters)
    assert [each for each in new if each in old] == list(old)
    for was in old.values():
        now = new.pop(was.name)
        assert (now.kind, now.default) == (was.kind, was.default)
    assert all(p.kind == Parameter.KEYWORD_ONLY and p.default is not p.empty for p in new.values())


@cache
def results():
    return Cells()(
        "b, classic, beginner = Board('XX. OO. ...'), strategies.classic, strategies.beginner\n"
        "d, r, t = explain(classic, b), check(classic), compare(beginner, classic)\n"
        "m, o, t = check(classic, start='X.. .O. ..X').mistakes[0], r['O'], t[beginner, beginner]\n"
        "logged = play(), replay(r), watch(classic, classic)"
    )


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("LINES[0], len(LINES)", ((0, 1, 2), 8)),
        ("issubclass(IllegalMove, ValueError), issubclass(InvalidBoard, ValueError)", (True, True)),
        ("b.turn, b.opponent, b.free, b[4], b[:2]", ("X", "O", [2, 5, 6, 7, 8], "O", ["X", "X"])),
        ("[(e.winner, e.winning_line, e.is_over) for e in [b.after(2)]]", [("X", (0, 1, 2), True)]),
        ("[(s.result, s.plies, s.results[6]) for s in [solve(b)]]", [("win", 1, "loss")]),
        ("solve(b).best", [2]),
        ("d.square, d.squares, d.rule, type(d.reason)", (2, [2], "win", str)),
        ("bool(r), r.proved, r.errors, len({r, d})", (False, False, [], 2)),
        ("m.board, m.square", (Board("X.. .O. ..X"), 2)),
        ("m.better, m.cause, type(r.mistakes)", ([1, 3, 5, 7], "fork allowed", list)),
        ("o.wins, o.draws, o.losses, o.shortest_loss", (1072, 488, 64, [0, 4, 5, 6, 2, 1, 8])),
        ("[c * 2835 for c in (o.win_chance, o.draw_chance, o.loss_chance)]", [2404, 397, 34]),
        ("[(type(e), type(e.message), e.board) for e in check(lambda b: 9, start=b).errors]",
         [(package.StrategyError, str, Board("XX. OO. ..."))]),
        ("[c * 1260 for c in (t.win, t.draw, t.loss)], t.games", ([737, 160, 363], None)),
        ("play().game.moves, play('human').game.board", ([], Board())),
        ("{type(v.grid).__name__ for v in [*logged, explore()]}", {"GridBox"}),
        ("{type(o).__name__ for v in logged for o in (v.move_log, v.reasoning)}", {"Output"}),
        ("workbench().strategy(b)", [2]),
        ("Board('... ... ..X').canonical", Board("X.. ... ...")),
        ("d.scores, explain(lambda b: {2: 1}, b).scores", (None, {2: 1})),
        ("[(f.cause, type(f.message), f.board) for f in r.findings][0]", ("one seat", str, None)),
        ("[(p.games, p.losses, p['O'].wins) for p in learning_curve(classic, int, 1).points]",
         [(0, 64, 1072), (1, 64, 1072)]),
        ("[(c.board, c.value, c.calls, c.skipped) for c in [trace(lambda b: 2, b).root]]",
         [(Board("XX. OO. ..."), 2, [], [2, 5, 6, 7, 8])]),
        ("trace(lambda b: 2, b).count", 1),
        ("[(e.status, e.score, e.cause) for e in [exercises.win(rules.block)]]",
         [("wrong", 0, "wrong square")]),
    ],
)  # fmt: skip
def test_the_parts_of_each_result(expression, value):
    assert eval(expression, results().copy()) == value


def test_every_cause_keeps_its_words():
    released = {cause.strip() for cause in CAUSES.split(",")}
    assert released <= {value for name, value in vars(causes).items() if name.isupper()}


def test_every_name_is_still_exported():
    for name in [*SIGNATURES, "LINES", "IllegalMove", "InvalidBoard"]:
        home, _, last = name.rpartition(".")
        assert "()" in home or last in getattr(package, home, package).__all__


@pytest.mark.sampled(every=13)
@pytest.mark.parametrize(
    "lesson", sorted(HERE.glob("*/lessons/*.ipynb")), ids=lambda p: f"{p.parts[-3]} {p.stem}"
)
def test_a_students_copy_runs_and_its_solutions_pass(lesson, cell):
    cells = json.loads(lesson.read_text(encoding="utf-8"))["cells"]
    sources = {each["id"]: each["source"] for each in cells}

    def run(source):
        """Run a cell, show its last line as Jupyter would, and return that value."""
        body = ast.parse(source).body
        if not body or not isinstance(body[-1], ast.Expr):
            return cell(source)
        cell("\n".join(source.splitlines()[: body[-1].lineno - 1]))
        value = eval(ast.unparse(body[-1]), cell)
        shows_itself = hasattr(value, "_ipython_display_")  # As a widget does in ipywidgets 7.
        shown = {} if value is None else DisplayFormatter().format(value)[0]
        assert value is None or shows_itself or "text/plain" in shown
        return value

    cell.clear()  # A lesson imports all that it needs.
    passed = []
    for each in cells:
        name, _, role = each["id"].rpartition("-")
        if role == "check":
            assert not run(each["source"])
            run(re.search(r"```python\n(.*)```", sources[f"{name}-solution"], re.S)[1])
            result = run(each["source"])
            assert result, result
            passed.append(name)
        elif each["cell_type"] == "code":
            run(each["source"])
    assert passed


@pytest.mark.slow
def test_a_script_that_checks_programs_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    runpy.run_path(HERE / "format-3" / "uses_check_program.py")


@pytest.mark.parametrize("protocol", [0, 4])
@pytest.mark.parametrize("release", ["format-1", "format-2", "format-3"])
def test_its_pickles_open_whole(release, protocol):
    old = pickle.loads((HERE / release / f"protocol-{protocol}.pickle").read_bytes())
    assert release == "format-1" or old["from_a_view"].moves == [4, 0]
    for stored in (pickle.loads(pickle.dumps(old, protocol)), old):
        assert stored["board"] == Board("XO. .X. ...") and strategies.classic(stored["board"]) == [
            8
        ]
        assert stored["o_started"] == Board("XO. ... ...", turn="O")
        assert stored["table"] == {Board(): 0, Board("XXX OO. ..."): 1}
        assert (stored["won"].board.winner, stored["new"].moves) == ("X", [])
        game = stored["game"]
        assert type(game) is Game and (game.moves, game.student) == ([8, 2, 6], "Zoë")
        game.play(7)
        assert game.board == Board("O.X .X. OXO", turn="O")
        for _ in range(4):
            game.undo()
        assert game.board == Board("O.. .X. ...", turn="O")
