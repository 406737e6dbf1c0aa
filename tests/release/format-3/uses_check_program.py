"""A user's script, which relies on all that the docs of 0.3.1 say of `check_program`."""

import subprocess
import sys
from pathlib import Path

from tictactoe_widget import check_program, replay

GAME = """\
# Against a computer that takes the first free square.
LINES = ["012", "345", "678", "036", "147", "258", "048", "246"]
board = list("123456789")


def show():
    for at in 0, 3, 6:
        print(" | ".join(board[at : at + 3]))


def won(mark):
    return any(all(board[int(at)] == mark for at in line) for line in LINES)


def ask():
    while True:
        key = input("Square: ")
        if key.isdigit() and key in board:
            return int(key) - 1
        print("Try again.")


while not (won("X") or won("O")) and any(map(str.isdigit, board)):
    show()
    board[ask()] = "X"
    free = [each for each in board if each.isdigit()]
    if free and not won("X"):
        board[int(free[0]) - 1] = "O"
show()
print("X wins" if won("X") else "O wins" if won("O") else "A draw")
open("played.txt", "w").close()
"""
ITEMS = """squares, turns, wins, draws, result, final board, taken square, out of range,
    not a number, play again"""


def status_of_the_command(*options):
    command = sys.executable, "-m", "tictactoe_widget", "check", "game.py", *options
    return subprocess.run(command, capture_output=True).returncode


Path("game.py").write_text(GAME)
report = check_program("game.py")
assert report and report.score == 1 and report.unreadable == "" and not report.failures
assert report.items == {item.strip(): True for item in ITEMS.split(",")} | {"play again": None}
assert not Path("played.txt").exists() and status_of_the_command() == 0
(computer,) = report.computers
assert computer.can_be_beaten and len(computer.keys) == 3
assert replay(report, numbering=1).grid
assert list(report.facts.functions) == ["show", "won", "ask"] and not report.facts.classes
assert list(report.facts.global_variables) == ["board"] and report.facts.has_top_comment

Path("game.py").write_text(GAME.replace("key.isdigit() and key in", "str(int(key)) in"))
report = check_program(Path("game.py"), time_limit=10)
(failure,) = report.failures
assert not report and 0 < report.score < 1 and report.items["not a number"] is False
assert (failure.item, failure.function, failure.line) == ("not a number", "ask", 18)
assert "ValueError" in failure.message and failure.keys[-1] in failure.transcript
assert (report.findings[0].function, report.findings[0].line) == ("ask", 18)
assert status_of_the_command("--hints", "--time-limit", "10") == 1

Path("game.py").write_text("import tkinter")
report = check_program("game.py")
assert not report and report.score is None and report.unreadable
assert "could not be read" in str(report)
