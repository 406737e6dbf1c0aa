"""What earlier code left in a memo neither hides a fault nor keeps a mended one alive."""

import re
from functools import lru_cache

import pytest

from tictactoe_widget import Board, check, compare, exercises, strategies
from tictactoe_widget.guard.caches import entries_of, full_copy
from tictactoe_widget.logic.tree import unfinished_positions

RIGHT = "def final_value(board): return {'X': 1, 'O': -1, None: 0}[board.winner]"
WRONG = RIGHT.replace("-1", "1")
CRASHES = RIGHT.replace("board.winner", "bord.winner")
SEARCH = """
from functools import cache, lru_cache, partial, wraps
def pick(board): return max if board.turn == "X" else min
def mine(board): return pick(board)(board.free, key=lambda square: value(board.after(square)))
"""
WORK = "final_value(b) if b.is_over else pick(b)(value(b.after(s)) for s in b.free)"
LOOK_UP = "\n    if b not in {0}: {0}[b] = WORK\n    return {0}[b]\n"
MEMOS = {
    "cache": "@cache\ndef value(b): return WORK",
    "global": "memo = {}\ndef value(b):" + LOOK_UP.format("memo"),
    "bounded cache": "@lru_cache(9999)\ndef value(b): return WORK",
    "default": "def value(b, memo={}):" + LOOK_UP.format("memo"),
    "one for each side": "memo = {'X': {}, 'O': {}}\ndef value(b):"
    + LOOK_UP.format("memo[b.turn]"),
    "attribute": "class Search:\n  def value(self, b):"
    + LOOK_UP.format("self.memo")
    + "search = Search()\nsearch.memo = {}\nvalue = search.value",
    "argument": "memory = {}\ndef value(b): return kept(b, memory)\ndef kept(b, table):"
    + LOOK_UP.format("table"),
    "decorator": "def memoise(function):\n  table = {}\n  @wraps(function)\n  def wrapper(b):"
    + LOOK_UP.format("table").replace("WORK", "function(b)")
    + "  return wrapper\n@memoise\ndef value(b): return WORK",
    "looked up by a wrapper": "memo = {}\ndef value(b): return memo[b] if b in memo else work(b)\n"
    "def work(b):\n    memo[b] = WORK\n    return memo[b]",
    "a class with floats": """
class Table:
    def __init__(self): self.entries = {}
    def look_up(self, b): return self.entries.get(b)
    def store(self, b, worth): self.entries.update({b: {"worth": float(worth)}})
table = Table()
def value(b):
    if not table.look_up(b): table.store(b, WORK)
    return table.look_up(b)["worth"]
""",
    "a class as a decorator": """
class Memoised:
    def __init__(self, function): self.function, self.table = function, {}
    def __call__(self, b):
        if b not in self.table: self.table[b] = float(self.function(b))
        return self.table[b]
@Memoised
def value(b): return WORK
""",
    "cache in a partial": "value = partial(cache(lambda unused, b: WORK), 0)",
    "cached method": "class Search:\n  @cache\n  def value(self, b): return WORK\n"
    "value = Search().value",
    "list": """
memo = [None] * 3**9
def value(b):
    key = sum(3**square * [None, "X", "O"].index(mark) for square, mark in enumerate(b))
    if memo[key] is None: memo[key] = WORK
    return memo[key]
""",
}


def filled(cell, memo, before, after):
    """A notebook in which the memo was filled, and then `final_value` was edited."""
    cell(before)(SEARCH + memo.replace("WORK", WORK))["mine"](Board())
    return cell(after)["mine"]


def plays(mine):
    return [mine(Board(text)) for text in ("XOX OO. X..", "XO. XX. OO.", "X.. .O. ..X")]


@pytest.mark.sampled(every=11)
@pytest.mark.parametrize("memo", MEMOS.values(), ids=MEMOS)
@pytest.mark.parametrize(
    ("before", "after"),
    [(RIGHT, WRONG), (WRONG, RIGHT), (RIGHT, CRASHES)],
    ids=["broken", "mended", "crashes"],
)
def test_the_code_is_judged_as_it_is_now(cell, memo, before, after):
    mine = filled(cell, memo, before, after)
    stale, report, result = plays(mine), check(mine), exercises.value(cell["value"])
    assert report.proved == bool(report) == bool(result) == (after == RIGHT)
    assert bool(exercises.checklist("value")) == (after == RIGHT)
    assert "answers from earlier runs" in str(report) and "answers from earlier runs" in str(result)
    assert plays(mine) == stale


@pytest.mark.sampled(every=7)
@pytest.mark.parametrize("memo", MEMOS.values(), ids=MEMOS)
def test_nothing_is_said_of_a_memo_that_plays_as_the_code_does(cell, memo):
    mine = filled(cell, memo, RIGHT, RIGHT)
    report = check(mine)
    assert report.proved and not report.remarks and not exercises.value(cell["value"]).remarks


@pytest.mark.sampled(every=2)
@pytest.mark.parametrize("name", ["cache", "global", "attribute"])
def test_the_line_that_it_gives_empties_the_memo(cell, name):
    mine = filled(cell, MEMOS[name], WRONG, RIGHT)
    (remark,) = check(mine).remarks
    board, stale = re.search(r"plays (?P<square>\d) on `(.*?)`", remark).group(2, "square")
    assert mine(eval(board)) == int(stale)
    cell(re.search("To forget them, run `(.*)`", remark)[1])
    assert mine(eval(board)) != int(stale) and not check(mine).remarks


@pytest.mark.parametrize(
    "wrap", ["best", "priorities(rules.win, best)", "lambda b: rules_first(b)"]
)
def test_a_cache_that_is_the_strategy_or_one_of_its_rules(cell, wrap):
    cell("from functools import cache\npick = strategies.expert\nbest = cache(lambda b: pick(b))")
    cell(f"rules_first = priorities(rules.win, best)\nmine = {wrap}\nbest(Board('X.. .O. ..X'))")
    info = cell("pick = strategies.classic")["best"].cache_info()
    assert check(cell["mine"])["O"].losses == 64 and cell["best"].cache_info() == info


@pytest.mark.parametrize(
    "result", ["pick(b)[0]", "pick(b)", "{s: s in pick(b) and 1 or 0 for s in b.free}"]
)
def test_a_table_of_its_own_answers_is_a_memo_too(cell, result):
    cell("book, pick = {}, strategies.expert")
    cell(f"def mine(b):\n    if b not in book: book[b] = {result}\n    return book[b]")
    list(map(cell["mine"], unfinished_positions()))
    report = check(cell("pick = strategies.classic")["mine"])
    assert not report and "`book.clear()`" in str(report)


@pytest.mark.slow
def test_a_memo_in_an_imported_file_is_emptied_through_its_module(cell, tmp_path, monkeypatch):
    (tmp_path / "my_search.py").write_text(WRONG + SEARCH + MEMOS["global"].replace("WORK", WORK))
    monkeypatch.syspath_prepend(tmp_path)
    cell("from my_search import mine\nmine(Board())")
    exec(RIGHT, cell["mine"].__globals__)
    cell(re.search("To forget them, run `(.*)`", check(cell["mine"]).remarks[0])[1])
    assert not cell["mine"].__globals__["memo"]


@pytest.mark.slow
def test_sets_of_boards_are_memos_too(cell):
    sets = """
known = {1: set(), 0: set(), -1: set()}
def value(b):
    if not any(b in boards for boards in known.values()): known[WORK].add(b)
    return next(worth for worth in known if b in known[worth])
"""
    assert check(filled(cell, sets, WRONG, RIGHT)).proved


@pytest.mark.slow
def test_an_earlier_table_of_the_same_name_is_not_this_one(cell):
    cell("memo = {0: 0, 1: 1}\ndef fibonacci(n): return memo[n]")
    assert not check(filled(cell, MEMOS["global"], RIGHT, WRONG))


def test_a_memo_that_the_notebook_fills_too_is_kept_and_that_is_said(cell):
    mine = filled(cell, MEMOS["global"].replace("{}", "{Board(): 0}", 1), RIGHT, RIGHT)
    assert "used `memo` as it stands" in str(check(mine))


def test_compare_is_of_the_code_as_it_is_now(cell):
    mine = filled(cell, MEMOS["cache"], RIGHT, WRONG)
    table = compare(mine, strategies.perfect)
    assert table[strategies.perfect, mine].win > 0 and "`value.cache_clear()`" in str(table)


def test_playing_after_a_check_is_no_edit(cell):
    cell(RIGHT)(SEARCH + MEMOS["global"].replace("WORK", WORK))
    assert exercises.value(cell["value"]) and not cell["memo"]
    cell["mine"](Board())
    assert exercises.checklist("value")


KNOWLEDGE = """
from collections import defaultdict
from tictactoe_widget.logic.tree import positions
def teach(board):  # It calls itself and stores to the table, but a move never calls it.
    value = {"win": 0, "draw": 0.5, "loss": 1}[solve(board).result]
    table[board] = teach(board) if board is None else value
table = defaultdict(float)
list(map(teach, positions()))
def mine(board): return {square: worth(board.after(square), 1) for square in board.free}
def worth(board, depth):
    LINE
    return worth(board, depth - 1) if depth else table[board]
"""


@pytest.mark.parametrize(
    "line",
    [
        "teach",
        "if board not in table: table[board] = 0.5",
        "table.setdefault(board, len(board.free))",
        "settings['last'] = settings['scale'] * depth",
        "by_depth[depth] = by_depth[depth] and 1",
    ],
)
def test_a_table_that_other_code_filled_is_never_emptied(cell, line):
    cell("settings, by_depth = {'scale': 2}, {0: 1, 1: 1}")(KNOWLEDGE.replace("LINE", line))
    report = check(cell["mine"], start="X.. .O. ...")
    assert report.proved and not report.remarks


LEARNERS = {
    "matchboxes": """
class Box:
    def __init__(self, board): self.beads = dict.fromkeys(board.free, 1)
def box_for(board):
    if board not in table: table[board] = Box(board)
    return table[board]
def mine(board): return box_for(board).beads
for board in EVERY: box_for(board).beads[best(board)] += 1
""",
    "lists of beads": """
def box_for(board): return table.setdefault(board, board.free)
def mine(board): return max(box_for(board), key=box_for(board).count)
for board in EVERY: box_for(board).append(best(board))
""",
    "rows of values": """
def row_for(board): return table.setdefault(board, dict.fromkeys(board.free, 0.5))
mine = row_for
for board in EVERY: row_for(board)[best(board)] = 0.9
""",
    "values that start from the result": """
def keep(board, worth): table[board] = worth
def worth(board, depth=1):
    if depth: return worth(board, 0)
    if board not in table: keep(board, 1.0 if board.winner else 0.0 if board[4] else 0.5)
    return table[board]
def mine(board): return {square: worth(board.after(square)) for square in board.free}
for board in EVERY:
    for after in map(board.after, board.free):
        keep(after, {"win": 0.1, "draw": 0.6, "loss": 0.9}[solve(after).result])
""",
    "a policy with a first guess": """
def mine(board): return table.setdefault(board, board.free[0])
def train(policy): policy.update({board: best(board) for board in EVERY})
train(table)
""",
    "a policy that starts by chance": """
import random
def mine(board):
    if board not in table: table[board] = random.choice(board.free)
    return table[board]
also = table
also.update({board: best(board) for board in EVERY})
""",
    "a book that a shallow search adds to": """
def shallow(board, depth=1): return shallow(board, 0) if depth else board.free[0]
def mine(board):
    if board not in table: table[board] = shallow(board)
    return table[board]
for board in EVERY: table[board] = best(board)
""",
}


@pytest.mark.parametrize("learner", LEARNERS.values(), ids=LEARNERS)
def test_nor_is_a_trained_table_that_gives_new_boards_a_start(cell, learner):
    cell.update(EVERY=unfinished_positions(), best=lambda board: strategies.expert(board)[0])
    report = check(cell("table = {}")(learner)["mine"])
    assert report.proved and "earlier runs" not in str(report)


@pytest.mark.parametrize("size", [None, 3])
def test_a_copy_of_a_cache_has_its_entries(size):
    worked_out = []
    cached = lru_cache(size)(lambda *given, **named: worked_out.append(given) or {"of": given})
    calls = [lambda f: f(1), lambda f: f(Board(), 2), lambda f: f("X", depth=3)]
    answers = [call(cached) for call in calls]
    assert [call(full_copy(cached)) for call in calls] == answers
    assert len(worked_out) == len(entries_of(cached)) == 3
