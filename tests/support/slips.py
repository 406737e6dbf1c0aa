"""Generate slips of right answers, and see that each one fails its check or is right after all.

A slip that passes is a survivor. It is compared with the answer that it came from, on inputs of our
own. If it ever differs, survivors.txt must say why it still does all that the lesson asks.
"""

import builtins
import io
import json
import linecache
import random
import re
from contextlib import redirect_stdout
from functools import cache
from itertools import count
from pathlib import Path
from unittest.mock import patch

from one_edits import one_edits
from right_answers import STYLES

from tictactoe_widget import Board
from tictactoe_widget.diagnosis.search.debugger import SearchDebugger
from tictactoe_widget.exercises import harness
from tictactoe_widget.exercises.course import EXERCISES, lesson_files
from tictactoe_widget.exercises.lesson_9_build_the_board.clicks import widgets_in
from tictactoe_widget.exercises.lesson_10_a_game_too_big_to_prove.deepening import by_squares
from tictactoe_widget.exercises.lesson_10_a_game_too_big_to_prove.page import page
from tictactoe_widget.logic.solver import result
from tictactoe_widget.logic.tree import positions, unfinished_positions
from tictactoe_widget.strategy.answers import read_answer
from tictactoe_widget.strategy.explain import DecisionMaker

ONLY_SHOWS = re.compile(
    r"assert|check\(|replay\(|_curve\(|experi|exercises\.|trace\(|play\(\w+[,)]"
    r"|two_ahead, gambler|short_matches|reached|new_board|Depth"
)
# Several times what any right answer here needs, so that a slip which only slows it still passes.
SECONDS = {"5": 10, "6": 10, "7": 2, "10": 2}
_files = count()


def run(source, variables):
    file = f"<cell {next(_files)}>"
    linecache.cache[file] = len(source), None, source.splitlines(keepends=True), file
    with redirect_stdout(io.StringIO()):
        exec(compile(source, file, "exec"), variables)


@cache
def _cells(lesson):
    """The lesson's definitions, with each solution under its exercise's name."""
    (path,) = (each for each in lesson_files() if each.stem == lesson)
    cells = {}
    for each in json.loads(path.read_bytes())["cells"]:
        name, text = each["id"].removesuffix("-solution"), "".join(each["source"])
        if name != each["id"]:
            cells[name] = re.search(r"```python\n(.*)```", text, re.S)[1]
        elif each["cell_type"] == "code" and not ONLY_SHOWS.search(text):
            cells[name] = "" if re.match(r"count_games|def visit_all|play\(", text) else text
    return cells


def answers_to(name):
    """Its solution, and then two answers in other styles."""
    return [_cells(EXERCISES[name].lesson)[name], *(each.lstrip("\n") for each in STYLES[name])]


def defined(name, source):
    """The answer that this source gives, in a notebook that has come as far as its exercise."""
    variables = {"__name__": "notebook"}
    run("from tictactoe_widget import *", variables)
    for cell, text in _cells(EXERCISES[name].lesson).items():
        run(source if cell == name else text, variables)
        if cell == name:
            break
    return variables[EXERCISES[name].variable or name]


@cache
def slips_of(name):
    """Each is a key, which survivors.txt uses, and the edited source."""
    return [
        (f"{name} {style} line {edit.lineno}: {_shown(edit)}", style, edit.source)
        for style, source in enumerate(answers_to(name))
        for edit in one_edits(source)
    ]


def _shown(edit):
    if edit.kind == "indentation":
        return "(indented)" if len(edit.new) > len(edit.old) else "(unindented)"
    return "(dropped)" if edit.kind == "dropped line" else edit.new


def passes(name, source):
    """The check's verdict. The search for a fault's cause is left out, as it changes no verdict."""
    exercise = EXERCISES[name]
    try:
        answer = defined(name, source)
    except Exception:  # The slip is in a line that runs at once.
        return False
    if exercise.variable:
        return bool(exercise.check(answer))
    with (
        patch.object(harness, "blame_helpers", lambda failed, *others: failed),
        patch.object(harness, "_with_fault_placed", lambda failed, *others: failed),
        patch.multiple(SearchDebugger, debug_value=_idle, debug_move=_idle),
    ):
        return bool(
            exercise.check(answer, time_limit=SECONDS.get(exercise.lesson.split("-")[0], 0.3))
        )


def _idle(*arguments):
    pass


def fate_of(name, style, source):
    """ "fails", "same" as the answer that it came from, or "differs"."""
    if not passes(name, source):
        return "fails"
    return "same" if behaviour(name, source) == _original(name, style) else "differs"


@cache
def _original(name, style):
    return behaviour(name, answers_to(name)[style])


def explained():
    """The reason for each survivor that differs, by its key."""
    reasons = {}
    for text in Path(__file__).with_name("survivors.txt").read_text("utf-8").splitlines():
        if text.startswith("# "):
            reason = text[2:]
        elif text:
            reasons[text] = reason
    return reasons


def behaviour(name, source):
    """All that it returns and prints, and how many moves it tries where that is the point."""
    answer, tried = defined(name, source), count()
    after = Board.after

    def counted(board, square):
        next(tried)
        return after(board, square)

    random.seed(1)
    with redirect_stdout(io.StringIO()) as printed, patch.object(Board, "after", counted):
        try:
            seen = _USES.get(name, _as_a_rule)(answer)
        except Exception as error:
            seen = repr(error)
    is_about_work = name in ("remembered_value", "alpha_beta")
    return seen, printed.getvalue(), is_about_work and next(tried)


def _late(boards):
    return [board for board in boards if len(board.free) < 8]


def _as_a_rule(rule, boards=None):
    boards = boards or _late(unfinished_positions())
    return [sorted(read_answer(rule(board), board, "").squares) for board in boards]


def _typing(read_move):
    entries = ["", "x", "-1", "9", "10", "2.0", "0 1", "٣x", " 4", *"4031578264", "08"]
    seen = []
    for board in unfinished_positions()[::50]:
        typed = iter(entries)
        with patch.object(
            builtins, "input", lambda prompt="", typed=typed: print(prompt) or next(typed)
        ):
            seen.append(read_move(list(board)))
    return seen


def _playing(play_game):
    def player(cells):
        return random.choice([square for square in range(9) if cells[square] is None])

    return [play_game(player, player) for _ in range(300)]


def _updating(update):
    values, boards = {}, positions()[:30]
    returned = [update(values, random.choice(boards), random.random()) for _ in range(300)]
    return returned, {board: round(value, 9) for board, value in values.items()}


def _learning(learn):
    values = {}
    for _ in range(200):
        boards = [Board().after(random.randrange(9))]
        while not boards[-1].is_over:
            boards.append(boards[-1].after(random.choice(boards[-1].free)))
        learn(values, [board.canonical for board in boards])
    return {board: round(value, 9) for board, value in values.items()}


def _choosing(choose):
    tables = [{s: random.randrange(5) / 4 for s in board.free} for board in unfinished_positions()]
    return [choose(found, random.random()) for found in tables]


def _connect_four_positions():
    for _ in range(4):
        board = page().position([])
        while not board.is_over:
            yield board
            board = board.after(random.choice(board.free))


def _deepening(deepening):
    boards = _connect_four_positions()
    return [tuple(deepening(board, by_squares, random.randrange(7, 900))) for board in boards]


def _gridding(make_grid):
    told = []
    grid = make_grid(told.append)
    for button in grid.children * 2:
        button.click()
    return told, [each.description for each in grid.children], grid.layout.grid_template_columns


def _clicking(make_game):
    from ipywidgets import Output

    seen, start = [], DecisionMaker.__init__
    with (
        patch.object(DecisionMaker, "__init__", lambda maker, *given: start(maker, 1)),
        patch.object(Output, "__enter__", lambda output: print("In", outputs.index(output))),
        patch.object(Output, "__exit__", lambda output, *error: print("Out")),
    ):
        for _ in range(40):
            widget = make_game()
            buttons, outputs = widgets_in(widget, "Button"), widgets_in(widget, "Output")
            for button in random.choices(buttons, k=25):
                for callback in button._click_handlers.callbacks:
                    callback(button)
                seen.append([each.description for each in buttons])
            seen.append([each.outputs for each in outputs])
    return seen


def _values(value):
    return [value(board) for board in _late(positions())]


_USES = {
    "beat_classic": list,
    "print_board": lambda show: [show(list(board)) for board in positions()],
    "check_winner": lambda judge: [judge(list(board)) for board in positions()],
    "read_move": _typing,
    "computer_move": lambda move: [move(list(board)) for board in unfinished_positions()],
    "play_game": _playing,
    "check_winner_3x3": lambda f: [f([list(b)[n : n + 3] for n in (0, 3, 6)]) for b in positions()],
    "value": _values,
    "mended_value": _values,
    "champion": lambda f: _as_a_rule(f, [b for b in unfinished_positions() if result(b) != "loss"]),
    "remembered_value": lambda value: [value(board, {}) for board in positions()[::11]],
    "alpha_beta": lambda value: [value(board) for board in positions()],
    "promising_first": lambda order: [list(order(board)) for board in unfinished_positions()],
    "random_game": lambda game: [game(board) for board in positions()],
    "random_scores": lambda f: [f(b, 1 + n % 7) for n, b in enumerate(unfinished_positions()[::9])],
    "tree_search": lambda search: [search(board) for board in unfinished_positions()[::400]],
    "update": _updating,
    "learn_from_game": _learning,
    "explore_or_best": _choosing,
    "make_grid": _gridding,
    "make_game": _clicking,
    "evaluate": lambda evaluate: [evaluate(board) for board in _connect_four_positions()],
    "deepening": _deepening,
}
