"""`trace` records the calls that unmodified code really makes."""

import sys

import pytest
from faults import CACHED, GLOBAL, MEMO, MINIMAX, NEGAMAX, UNDONE
from more_styles import MORE
from styles import STYLES, edited

from tictactoe_widget import Board, trace
from tictactoe_widget.widgets.controls import parts_of

SMALL = Board("XOX OO. .X.")
EVERY = STYLES | MORE
CUTS = "alpha", "null", "true", "no call", "stop"
FULL = [name for name in EVERY if not any(word in name for word in CUTS)]

COUNTED = """
calls = 0
def search(board, alpha, beta):
    global calls
    calls += 1
    if board.is_over:
        return -1 if board.winner else 0
    for square in board.free:
        alpha = max(alpha, -search(board.after(square), -beta, -alpha))
        if alpha >= beta:
            break
    return alpha
"""


def text(view):
    return view.still()["text/plain"]


def walk(call):
    return [call, *(below for each in call.calls for below in walk(each))]


def every_board(board):
    later = [] if board.is_over else map(board.after, board.free)
    return [board, *(below for each in later for below in every_board(each))]


@pytest.mark.parametrize("style", FULL)
def test_a_full_search_is_seen_on_every_board_in_order(cell, style):
    board = Board("XOX OO. X..", turn="O") if style == GLOBAL else SMALL
    view = trace(cell(EVERY[style])["mine"], board)
    assert [call.board for call in walk(view.root)] == every_board(board)
    assert view.count == len(every_board(board))
    assert not any(call.skipped for call in walk(view.root))


@pytest.mark.parametrize("style", EVERY)
def test_every_call_is_one_move_on_and_the_answer_is_unchanged(cell, style):
    board = Board("X.. .O. ..X")
    view = trace(cell(EVERY[style])["mine"], board)
    assert view.count == len(walk(view.root)) > 20
    for call in walk(view.root):
        assert all(each.board in map(call.board.after, call.board.free) for each in call.calls)
    assert "not return" not in text(view) and "no answer" not in text(view)


def test_values_are_those_that_were_returned(cell):
    value = cell(STYLES[MINIMAX])["value"]
    assert all(call.value == value(call.board) for call in walk(trace(value, SMALL).root))
    pairs = trace(cell(STYLES[UNDONE])["mine"], SMALL).root.calls
    assert [call.value for call in pairs] == [(0, 8), (-8, 5), (-8, 5)]


@pytest.mark.parametrize(("bound", "count"), [(1, 16_811), (2, 18_297)])
def test_alpha_beta_from_the_empty_board(cell, bound, count):
    search = cell(COUNTED)["search"]
    view = trace(lambda board: search(board, -bound, bound), Board())
    assert view.count == cell["calls"] == len(walk(view.root)) == count
    for call in walk(view.root):
        tried = [each.square for each in call.calls]
        assert tried + call.skipped == ([] if call.board.is_over else call.board.free)


def test_a_card_has_the_value_the_chooser_the_arguments_and_what_was_skipped(cell):
    search = cell(COUNTED)["search"]
    words = text(trace(lambda board: search(board, -1, 1), SMALL))
    assert "XOX OO. .X.  0, X chooses, alpha=-1, beta=1" in words
    assert "XOX OO. XXO  skipped" in words
    assert "The result came from the thick line: X at 5, O at 8, X at 6." in words


def test_a_square_is_not_passed_off_as_a_score_nor_a_score_as_a_square(cell):
    cell(STYLES[MINIMAX])
    assert "  chose 5, X chooses" in text(trace(cell["mine"], SMALL))
    cell("def top(board):\n    return max(value(board.after(s)) for s in board.free)")
    for name in ("value", "top"):  # Each returns 0, and square 0 is free.
        assert "chose" not in text(trace(cell[name], ".OX XOO OXX".replace("OXX", ".X.")))


@pytest.mark.parametrize("style", [MEMO, CACHED, "a memo in a default argument"])
def test_an_answer_from_memory_is_shown_as_such(cell, style):
    mine = cell(EVERY[style])["mine"]
    met = []
    for call in walk(trace(mine, SMALL).root):
        is_kept = call.board in met and (style != MEMO or not call.board.is_over)
        assert call.is_from_memo == is_kept
        met.append(call.board)
    again = trace(mine, SMALL)
    assert again.count == 4 and text(again).count("from memory") == 3
    assert "remembers answers from earlier runs" in text(again)


def test_a_cache_is_the_students_own_again_afterwards(cell):
    worth = cell(STYLES[CACHED])["worth"]
    trace(cell["mine"], SMALL)
    assert cell["worth"] is worth and worth.cache_info().currsize > 0


def test_a_crash_shows_the_tree_so_far_and_the_line(cell):
    cell(edited(STYLES[MINIMAX], "return -1", "return -1 / 0"))
    view = trace(cell["value"], SMALL)
    assert view.root.calls[0].value == 0 and len(view.root.calls) == 2
    assert "ZeroDivisionError" in text(view) and "return -1 / 0" in text(view)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("return -1", "while True: pass", "still running"),
        ("return -1", "input()", "input()"),
        ("value(board.after(square))", "value(board)", "itself"),
    ],
)
def test_it_runs_under_the_guard(cell, old, new, words):
    tracer = sys.gettrace()
    view = trace(cell(edited(STYLES[MINIMAX], old, new))["value"], SMALL, time_limit=0.5)
    assert words in text(view) and sys.gettrace() is tracer


def test_past_its_limit_it_counts_without_keeping_and_has_no_more_widgets(cell, monkeypatch):
    value = cell(STYLES[MINIMAX])["value"]
    small = trace(value, SMALL)
    for module in ("tracing.recorder", "tracing.trace_text"):
        monkeypatch.setattr(f"tictactoe_widget.{module}.MOST_KEPT", 500)
    board = Board("X.. .O. ...")
    large = trace(value, board)
    assert large.count == len(every_board(board)) > 5 * len(walk(large.root))
    assert len(large.root.calls) == 7 and not any(call.skipped for call in walk(large.root))
    assert "the first 500 were kept" in text(large) and "were kept" not in text(small)
    assert len(list(parts_of(large))) == len(list(parts_of(small)))


def test_what_is_no_search_or_needs_more_arguments_is_told_the_way_out(cell):
    cell(STYLES[NEGAMAX] + "def first(board):\n    return board.free[0]")
    assert "there is no tree" in text(trace(cell["first"], SMALL))
    assert "in a lambda" in text(trace(cell["search"], SMALL))
    cell("def broken(board):\n    return board.free + 1")
    assert "in a lambda" not in text(trace(cell["broken"], SMALL))
    with pytest.raises(TypeError, match="The first argument of trace"):
        trace(4, SMALL)


def test_the_students_text_stays_text(cell):
    cell(
        edited(STYLES[MINIMAX], "def value(board):", "def value(board, tag='<i>'):\n    print(tag)")
    )
    view = trace(lambda board: (cell["value"](board), "<i>"), SMALL)
    shown = [getattr(part, "value", "") for part in parts_of(view)] + [view.still()["text/html"]]
    assert "&lt;i&gt;" in shown[-1] and not any("<i>" in str(each) for each in shown)
