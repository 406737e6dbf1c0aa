"""A right console game passes in any style, and one fault fails one item, with its keys."""

import pickle
import subprocess
import sys

import pytest
from console_games import CLASS, FUNCTIONS, GAMES, ONE_LOOP, RULES
from program_slips import outcome_of, slips_of

from tictactoe_widget import replay
from tictactoe_widget.checker.finding import Finding, Listing, finding_part
from tictactoe_widget.programs.console import check as console

OUR_GAMES = {
    "our two players": "from tictactoe_widget.command.console import *\ntwo_players(1)",
    "our computer": "from tictactoe_widget.command.console import *\n"
    "from tictactoe_widget.strategies import classic\n"
    "against_computer(classic, 'you', 0, None)",
}
RIGHT = {"rules": RULES} | GAMES | OUR_GAMES


def failing(report):
    assert not report.unreadable
    return [item for item, holds in report.items.items() if holds is False]


@pytest.mark.sampled(every=9)
@pytest.mark.parametrize("style", RIGHT)
def test_a_right_game_passes_on_every_item_that_applies(checked, style):
    report = checked(RIGHT[style])
    once_only = {"play again": None} if style in ("one loop", "minimax") else {}
    assert report.items == dict.fromkeys(report.items, True) | once_only
    assert report and report.score == 1 and not report.failures
    if style in ("functions", "one loop", "our two players"):
        assert "5,478 positions reached" in report.reading and not report.computers
    if style == "minimax":
        assert [each.can_be_beaten for each in report.computers] == [False]
    if style == "class":
        assert "    7   8   9\n    4   5   6" in report.reading and len(report.computers) == 2


ASKS = 'text = input("Square, 0 to 8: ")'
RESULT = '    if won("X"):\n'
FAULTS = [
    (
        "squares",
        'board = ["_"] * 9\n    while',
        'board = list("123456789"); show()\n    board = ["_"] * 9\n    while',
    ),
    ("squares", "int(text) > 8", "int(text) > 7"),
    ("turns", "[4, 0, 2, 6, 8, 1, 3, 5, 7]", "[4, 0, 2, 6, 8]"),
    ("wins", ", (2, 4, 6)]", "]"),
    ("wins", "(2, 4, 6)]", "(2, 4, 6), (1, 3, 5)]"),
    ("draws", ' or "_" not in board', ""),
    ("draws", ' or "_" not in board', ' or board.count("_") < 2'),
    ("draws", RESULT, '    if "_" not in board:\n        print("Drawn")\n    elif won("X"):\n'),
    ("draws", 'print("Drawn")', 'print("O is the winner")'),
    ("draws", 'print("Drawn")', "pass"),
    ("result", '"O is the', '"X is the'),
    ("result", '"O is the winner"', '"You win"'),
    ("result", 'print("O is the winner")', "pass"),
    ("final board", "            show()\n            break", "            break"),
    ("taken square", 'board[int(text)] != "_"', 'board[int(text)] == "X"'),
    ("taken square", '"Taken.")\n        person()', '"Taken.")'),
    ("taken square", 'if board[square] == "_"', 'if board[square] != "O"'),
    ("out of range", "int(text) > 8", "int(text) > 9"),
    ("out of range", "not text.isdigit()", 'not text.strip("-").isdigit()'),
    ("not a number", "not text.isdigit() or", "int(text) < 0 or"),
    ("taken square", 'if board[square] == "_"', 'show()\n        if board[square] != "O"'),
    ("play again", 'More? ") != "y"', 'Play again (y/n)? ") == "n" or "N"'),
    ("play again", '    board = ["_"] * 9\n    while', "    while"),
    ("play again", 'input("More? ") != "y"', 'not input("Again? ")'),
    ("play again", '!= "y":', '!= "y" and not "Y":'),
    ("play again", 'More? ") != "y":\n        break', 'Again? ") == "n":\n        sys.exit()'),
    ("play again", 'More? ") != "y":\n        break', 'Otra vez (s/n)? ") != "s":\n        pass'),
    ("not a number", "not text.isdigit() or", 'text.isalpha() or text == "-1" or'),
    ("not a number", "not text.isdigit() or", 'not text.replace(".", "").isdigit() or'),
    ("not a number", "not text.isdigit() or", "any(not c.isdigit() for c in text) or"),
    ("out of range", "not text.isdigit() or int(text) > 8", 'not text or text not in "012345678"'),
    ("play again", '!= "y":\n        break', '!= "y":\n        break\n    LINES.pop()'),
]


@pytest.mark.sampled(every=10)
@pytest.mark.parametrize(("item", "old", "new"), FAULTS)
def test_one_fault_fails_one_item_and_its_keys_show_it_in_plain_python(
    checked, tmp_path, item, old, new
):
    report = checked(RULES, old, new)
    assert failing(report) == [item] and not report
    assert (report.score == 1) == (item == "play again")
    (failure,) = report.failures
    real = subprocess.run(
        [sys.executable, "-S", tmp_path / "game.py"],
        input="".join(f"{key}\n" for key in failure.keys),
        capture_output=True,
        text=True,
    )
    echoed = failure.transcript
    for key in failure.keys:
        echoed = min((echoed.replace(f"{end}{key}\n", end, 1) for end in (": ", "? ")), key=len)
    assert real.stdout == echoed


@pytest.mark.slow
@pytest.mark.parametrize(
    ("source", "item", "old", "new", "words"),
    [
        (FUNCTIONS, "turns", 'mark = "O"', 'mark = "X"', "It was O's turn, but X was marked"),
        (FUNCTIONS, "result", 'mark + " wins!"', '"OX"[mark == "O"] + " wins!"', "the other side"),
        (ONE_LOOP, "result", 'names[turn % 2] + " has', 'names[~turn % 2] + " has', "Ben has won"),
        (
            ONE_LOOP.replace("names[turn % 2])", '"player", turn % 2 + 1, "of 2")'),
            "result",
            'names[turn % 2] + " has won"',
            'f"Player {2 - turn % 2} won"',
            "the other side",
        ),
        (ONE_LOOP, "taken square", 'input("Taken. Press Enter.")', "turn += 1", "turn was lost"),
        (
            ONE_LOOP,
            "wins",
            "falling = grid[0][0] == m and",
            "falling = grid[0][0] == m or",
            "Ann has",
        ),
        (FUNCTIONS, "squares", "cells[5])", "cells[4])", "marked the middle right"),
    ],
)
def test_faults_between_two_players(checked, source, item, old, new, words):
    report = checked(source, old, new)
    assert failing(report) == [item] and words in report.failures[0].message


def test_the_keys_are_the_shortest_and_a_crash_gives_its_line(checked):
    report = checked(RULES, "not text.isdigit() or", "int(text) < 0 or")
    (failure,) = report.failures
    assert failure.keys == ("1", "hello") and (failure.function, failure.line) == ("person", 23)
    assert "ValueError" in failure.message and failure.transcript.endswith("0 to 8: hello\n")
    assert pickle.loads(pickle.dumps(report)).items == report.items


@pytest.mark.experiments
@pytest.mark.slow
def test_an_experiment_gives_the_line_and_a_change_that_works(checked):
    report = checked(RULES, "(2, 5, 8)", "(2, 5, 7)")
    assert failing(report) == ["wins"] and report.failures[0].line == 2
    assert "(2, 5, 8)" in report.findings[0].hint and "(2, 5, 8)" not in str(report)


def test_a_listing_that_starts_inside_a_block_cuts_no_line():
    listing = Listing("", 1, ("        a = 1", "while again():"), (2,))
    assert "while again():" in finding_part(Finding("", "", listings=(listing,))).text


@pytest.mark.slow
@pytest.mark.experiments
def test_one_fault_that_breaks_two_items_is_charged_once_but_two_faults_twice(checked):
    report = checked(RULES, 'square.")\n        person()', 'square.")')
    assert failing(report) == ["out of range"] and report.items["not a number"] is None
    assert "out of range" in report.not_judged["not a number"]
    report = checked(RULES, "not text.isdigit() or int(text) > 8", "int(text) > 8")
    assert failing(report) == ["out of range", "not a number"]


@pytest.mark.slow
@pytest.mark.experiments
@pytest.mark.parametrize(("style", "number"), [("rules", 10), ("functions", 3), ("one loop", 3)])
def test_generated_slips_fail_the_right_item(tmp_path, style, number):
    outcomes = [outcome_of(style, s, tmp_path / "game.py")[0] for s in slips_of(style)[:number]]
    assert set(outcomes) <= {"the right item", "not read", "the same", "where it crashes"}
    assert "the right item" in outcomes


def test_a_computer_that_can_be_beaten_fails_nothing_and_replay_shows_how(checked):
    report = checked(RULES)
    assert report and [each.can_be_beaten for each in report.computers] == [True, True]
    view = replay(report)
    view._go_to(9)
    assert view._board.winner == "X" and report.computers[0].keys == ("1", "0", "2", "1")


@pytest.mark.slow
def test_a_computer_that_uses_chance_is_never_called_unbeatable(checked):
    head = "import random\nfrom tictactoe_widget import Board, strategies\nown = random.Random()\n"
    squares = "[own.choice(strategies.expert(Board(board, turn='O')))]"
    report = checked(head + RULES, "[4, 0, 2, 6, 8, 1, 3, 5, 7]", squares)
    assert report and [each.can_be_beaten for each in report.computers] == [None, None]


@pytest.mark.slow
@pytest.mark.parametrize(("order", "can_be_beaten"), [("05", True), ("50", True), ("55", False)])
def test_unbeatable_means_in_every_order_of_moves(checked, order, can_be_beaten):
    head = "from tictactoe_widget.logic import board as b, solver\ntyped = []\n"
    slips = f"typed == {list(order)}"
    best = "sorted(solver.quickest(b.Board(board, turn='O')), key=lambda s: s != 4)"
    squares = f"[s for s in range(9) if s not in {best} and {slips}] + {best}"
    marks = 'board[int(text)] = "X"'
    report = checked(
        head + RULES, "[4, 0, 2, 6, 8, 1, 3, 5, 7]", squares, marks, f"{marks}; typed.append(text)"
    )
    assert report.computers[0].can_be_beaten is can_be_beaten


@pytest.mark.slow
def test_chance_is_followed_to_a_fault_that_only_some_replies_reach(checked, monkeypatch):
    monkeypatch.setattr(console, "MOST_STEPS", 1_000_000)
    report = checked(CLASS, ', "357"]', "]")
    assert failing(report) == ["wins"] and "only a sample" in report.reading
    assert str(checked(CLASS, ', "357"]', "]")) == str(report)


@pytest.mark.slow
def test_the_facts_are_noted_and_not_scored(checked):
    plain, commented = checked(RULES), checked("# By Ada\nclass Unused: pass\n" + RULES)
    assert plain.facts.functions == ("show", "won", "computer", "person", "game")
    assert plain.facts.global_variables == ("board",) and not plain.facts.has_top_comment
    assert commented.facts.has_top_comment and commented.facts.classes == ("Unused",)
    assert plain.score == commented.score == 1
    top_level = checked(
        "SIZE, seen = 3, []\ndef f(): return SIZE, seen\nwhile not seen: seen.append(1)"
    )
    assert top_level.facts.global_variables == ("seen",)


@pytest.mark.slow
def test_a_game_that_calls_itself_must_end_at_no_after_a_second_game(checked):
    again = "def main():\n    game(True)\n    while input('Again? ') == 'y': main()\nmain()"
    (failure,) = checked(RULES.partition("while True:\n    game(")[0] + again).failures
    assert "same question again" in failure.message and failure.keys[-1] == "n"


@pytest.mark.slow
def test_a_fault_that_only_one_toss_shows_is_reported_from_a_first_game(checked):
    toss = 'import random\nNAMES = ["Player 1", "Player 2"]\n'
    report = checked(
        toss + FUNCTIONS,
        *('    mark = "X"\n    moves', '    mark = first = random.choice("XO")\n    moves'),
        *('mark + " wins!"', '(mark if first == "X" else "O") + " wins!"'),
    )
    assert failing(report) == ["result"] and "y" not in report.failures[0].keys
    assert "Chance picks who starts" in report.failures[0].message
    # Here X always begins, and chance picks who that is.
    report = checked(
        toss + FUNCTIONS,
        *("    moves = 0\n", "    moves = 0\n    random.shuffle(NAMES)\n"),
        *("input(mark +", 'input(NAMES[mark == "O"] +'),
        *('mark + " wins!"', 'sorted(NAMES)[mark == "O"] + " wins!"'),
    )
    assert failing(report) == ["result"] and "y" not in report.failures[0].keys


@pytest.mark.sampled(every=9)
@pytest.mark.parametrize(
    ("toss", "is_proved"),
    [
        ("random.random() < 0.5", True),
        ("random.choice([True, False])", True),
        ("random.sample([True, False], 2)[0]", True),
        ("(weak := random.random() < 0.001) or random.randint(0, 1)", False),
        ("[weak := random.random() < 0.001, True][1]", False),
        ("random.randint(1, 10) > 5", True),
        ("[weak := (n := random.randrange(999)) == 3, n % 2][1]", False),
        ("[weak := (n := random.random()) < 0.001, n < 0.5][1]", False),
    ],
)
@pytest.mark.slow
def test_chance_that_only_picks_the_starter_does_not_stop_a_proof(checked, toss, is_proved):
    head = "import random\nfrom tictactoe_widget.logic import board as b, solver\nweak = False\n"
    best = "solver.quickest(b.Board(board, turn='O'))"
    report = checked(
        head + RULES,
        *("[4, 0, 2, 6, 8, 1, 3, 5, 7]", f"range(9) if weak else {best}"),
        *('int(input("1 to go first, 2 to go second: ")) == 1', toss),
    )
    proved = [each.can_be_beaten is False for each in report.computers]
    assert report and all(proved) == is_proved and (len(proved) == 2 or not is_proved)
