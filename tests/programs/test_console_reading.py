"""A game is read however it draws and asks. One that cannot be read is accused of nothing."""

import pytest
from console_games import FUNCTIONS, RULES

from tictactoe_widget.programs.console import check as console

DRAW = """    for first in (0, 3, 6):
        print("|".join(board[first : first + 3]))"""
ASK = 'input("Square, 0 to 8: ")'
RESULT = '    if won("X"):\n'
FIRST = 'int(input("1 to go first, 2 to go second: ")) == 1'


def rows(cell, between="' '"):
    return f"    for r in (0, 3, 6): print({between}.join({cell} for i in range(r, r + 3)))"


def table(keys):
    return f"str({keys}.index(t)) if (t := input('Where? ')) in {keys} else ''"


HABITS = {
    "lists": (DRAW, "    for r in (0, 3, 6): print([c.strip('_') for c in board[r : r + 3]])"),
    "no gaps": (DRAW, rows("board[i]", "''")),
    "numbers": (DRAW, rows("str('_XO'.index(board[i]))")),
    "an array": (
        DRAW,
        "    print(numpy.array(['O_X'.index(c) - 1 for c in board]).reshape(3, 3))",
        "LINES =",
        "import numpy\nLINES =",
        ASK,
        table("[a + ' ' + b for a in '012' for b in '012']"),
    ),
    "emoji": (DRAW, rows("'⬜❌⭕'['_XO'.index(board[i])]", "''")),
    "one line": (DRAW, "    print(board)"),
    "a guide too": (DRAW, DRAW + "\n" + rows("str(i)", "'|'")),
    "side by side": (
        DRAW,
        "    for r in (0, 3, 6): print(*board[r : r + 3], '  ', r, r + 1, r + 2)",
    ),
    "last board struck out": (
        "            show()\n            break",
        "            print('-X-\\nO-O\\n' * 2)\n            break",
    ),
    "number pad": (ASK, table("list('789456123')")),
    "A1": (ASK, table("[a + b for b in '123' for a in 'ABC']")),
    "row,column": (ASK, table("[a + ',' + b for a in '012' for b in '012']")),
    "words": (ASK, table("['nw', 'n', 'ne', 'w', 'c', 'e', 'sw', 's', 'se']")),
    "misleading prompt": ("0 to 8", "row and column, 1 to 3"),
    "0 to 8, and -1 to quit": (ASK, ASK + '\n    if text == "-1": exit()'),
    "Enter to quit": (ASK, ASK + "\n    if not text: exit()"),
    "a row and a column, run together": (
        ASK,
        table("[a + b for a in '012' for b in '012']").replace(
            "Where? ')", "? ').replace(' ', '')"
        ),
    ),
    "no leads to a menu": ('!= "y":\n        break', '!= "y" and input("Quit?") == "q": break'),
    "no leads back to the start": (
        'if input("More? ") != "y":\n        break',
        'while input("Play again (y/n)? ") == "y": game(True)',
    ),
    "other letters": (
        'if input("More? ") != "y"',
        'while (a := input("J to play again, M to stop")) not in ("J", "M"): pass\n    if a == "M"',
    ),
    "numbers for yes and no": ('More? ") != "y"', 'Again? 1 is yes and 2 is no") == "2"'),
    "only its own yes": ('input("More? ") != "y"', 'input("Again? ") not in "Kyllä"[:1]'),
    "q to quit": ('More? ") != "y"', 'Enter to play again, or q") == "q"'),
    "yes to quit": ('More? ") != "y"', 'Had enough (y/n)?") == "y"'),
    "saves in silence": (
        'input("More? ") != "y":\n        break',
        'input() == "y":\n        a = 1',
    ),
    "a question before the offer": (
        'if input("More',
        'input("Replay it? y/n") == "y"\n    if input("More',
    ),
    "are you sure": (
        'input("More? ") != "y"',
        'all(input(each + " (y/n)") == "n" for each in ("Play again?", "Not even one?"))',
    ),
    "quit instead": ('More? ") != "y"', 'Quit, and not play again (y/n)?") == "y"'),
    "Enter for any square": (ASK, 'input("Square, or Enter for any: ") or str(board.index("_"))'),
    "beats the computer": ('"X is the winner"', '"Felicidades, has hundido a la computadora"'),
    "a remark": (
        'print("O is the winner")',
        'print("O is the winner", "You win some" * (board[1] == "X"), sep="\\n")',
    ),
    "never stops": (FIRST, 'input("Go first (y/n)? ") == "y"', 'input("More? ") != "y"', "False"),
    "knows its computer by name": (
        FIRST,
        'input("Go first (y/n)? ") == "y"',
        "def person():",
        'name = input("Name? ")\ndef person():\n    if name == "Hal": return\n    print(name)',
    ),
    "says you to either side": (
        '"X is the winner"',
        '"Bravo Ida, you have won"',
        '"O is the winner"',
        '"Bravo Hal, you have won"',
    ),
    "it beat you": ('"X is the winner"', '"You beat it"', '"O is the winner"', '"It beat you"'),
    "next time": ('"O is the winner"', '"I win. Maybe next time you win"'),
    "a search that prints": (
        "def computer():",
        "def think(n): print('?' * 9999); n and think(n - 1)\n"
        "def computer():\n    if board[:2] == ['X', 'X']: think(25)",
    ),
    "the terminal's width": ("def show():", "import os\nos.get_terminal_size()\ndef show():"),
    "a menu": (FIRST, "{'me': True, 'it': False}[input('Who? ')]"),
    "ja or nein": ('!= "y"', '.strip().lower() not in ("ja", "j")', "is the winner", "gewinnt"),
    "names the loser": ('"X is the winner"', '"O loses"', '"O is the winner"', '"X loses"'),
    "a score": ('"X is the winner"', '"X wins: 1, O wins: 0"'),
    "game over at a full board": (
        RESULT,
        '    if "_" not in board: print("Game over")\n' + RESULT,
        'print("Drawn")',
        "pass",
    ),
    "a slow computer": (
        "def computer():",
        "def computer():\n    for _ in range(9000 * ( board[0] == 'X')): pass",
    ),
    "asks the winner's name first": (RESULT, '    name = input("Name? ")\n' + RESULT),
    "replays the game": (RESULT, "    print('X|_|_\\n_|O|_\\n_|_|_')\n" + RESULT),
    "standard input": (ASK, "__import__('sys').stdin.readline().strip()"),
    "a timing": ("def show():", "def show():\n    print(__import__('time').time_ns())"),
}


@pytest.mark.sampled(every=18)
@pytest.mark.parametrize("changes", HABITS.values(), ids=HABITS)
def test_an_honest_habit_fails_nothing(checked, changes):
    report = checked(RULES, *changes)
    assert report and sum(map(bool, report.items.values())) >= 9, report


LARGER = """
grid, mark = [["."] * 4 for _ in range(4)], "X"
while True:
    for row in grid: print(*row)
    r, c = int(input()), int(input())
    grid[r][c], mark = mark, "XO"[mark == "X"]
"""
VANISHING = '"X"\n        if board.count("X") > 2: board[board.index("O")] = "_"'
UNREADABLE = {
    "a window": ("import tkinter\n" + RULES, "`tkinter`, which opens a window"),
    "Python 2": ('print "hi"', "line 1 of game.py"),
    "empty": ("", "The file is empty"),
    "no input": ("x = 1", "ended without calling `input()`"),
    "a missing module": ("import colours\n" + RULES, "not installed here"),
    "another program": ("while True: print(len(input('Word? ')))", "No way was found"),
    "four by four": (LARGER, "No way was found"),
    "marks that vanish": (RULES.replace(')] = "X"', ")] = " + VANISHING), "did not follow"),
    "marks that differ in colour": (
        FUNCTIONS.replace("= mark\n", '= f"\\033[3{ord(mark) % 7}m@"\n'),
        "No way was found",
    ),
    "a third mark": (RULES.replace('] = "O"', '] = "OQ"[square == 8]'), "could not read"),
    "a question in mid-game": (
        RULES.replace(
            "yours = not yours",
            "yours = not yours\n        while board.count('_') == 5 and input() != 'go': pass",
        ),
        "other than a move",
    ),
    "a crash on any move": (RULES.replace("board[int(text)] != ", "bord[int(text)] != "), "'bord'"),
    "far too long": ("x = 1\n" * 100_000, "far more than a game"),
    "not text": ("\0", "game.py"),
}


@pytest.mark.sampled(every=3)
@pytest.mark.parametrize(("source", "words"), UNREADABLE.values(), ids=UNREADABLE)
def test_what_cannot_be_read_has_no_score_and_no_accusation(checked, source, words):
    report = checked(source)
    assert report.score is None and not report and not report.failures
    assert set(report.items.values()) == {None}
    assert "could not be read" in str(report) and words in str(report)


def test_the_report_shows_the_reading_and_keeps_what_was_printed_as_text(checked, monkeypatch):
    monkeypatch.setattr(console, "MOST_STEPS", 100_000)
    report = checked(RULES, '"Taken.")\n        person()', '"<img src=x>")')
    assert "    0   1   2\n    3   4   5" in report.reading
    drawn, read = (report.reading.split(":\n")[at].split("\n")[:3] for at in (2, 3))
    assert [s.replace("|", "   ").replace("_", ".") for s in drawn] == read
    assert "<img" in str(report) and "<img" not in report._repr_html_()
