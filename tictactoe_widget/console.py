"""Tic-tac-toe in a terminal: against the computer, or between two people."""

import codecs
import io
import re
import sys
from collections.abc import Callable
from functools import cache
from typing import TypeVar

from .drawing import board_text, clip
from .logic.board import OTHER, Board, refusal
from .running.answers import Strategy
from .running.decision import Chooser
from .running.names import name_of

T = TypeVar("T")

LONGEST_LINE = 100


class BadInput(Exception):
    """A line that cannot be used. The message says why, and the question is asked again."""


def against_computer(strategy: Strategy, first: str, numbering: int, seed: int | None) -> None:
    chooser, name = Chooser(seed), name_of(strategy)

    def one_game() -> None:
        you = "X" if chooser.starter(first) == "you" else "O"
        print(f"You are {you} and the computer ({name}) is {OTHER[you]}. X starts.")

        def choose(board: Board) -> int:
            if board.turn == you:
                return ask_square(board, f"Your turn ({you}).", numbering)
            decision = chooser.decide(strategy, board, name)
            print(f"Computer's turn ({board.turn}). It plays {decision.square + numbering}.")
            print(f"Why ({decision._label}): {decision._why}")
            print(decision._fact(numbering))
            return decision.square

        winner = play_game(Board(), choose, numbering)
        print(f"{winner} wins!" if winner else "It's a draw.")

    keep_playing(one_game)


def two_players(numbering: int) -> None:
    def one_game() -> None:
        first = ask("Player 1, do you want to be X or O? ", read_mark)
        players = {first: "Player 1", OTHER[first]: "Player 2"}
        print(f"Player 1 is {first} and goes first. Player 2 is {OTHER[first]}.")

        def choose(board: Board) -> int:
            return ask_square(board, f"{players[board.turn]}'s turn ({board.turn}).", numbering)

        winner = play_game(Board(turn=first), choose, numbering)
        print(f"{players[winner]} ({winner}) wins!" if winner else "It's a draw.")

    keep_playing(one_game)


def play_game(board: Board, choose: Callable[[Board], int], numbering: int) -> str | None:
    """Play to the end, showing the board after each move, and return the winner."""
    while True:
        print(f"\n{board_text(list(board), numbering)}\n")
        if board.is_over:
            return board.winner
        board = board.after(choose(board))


def keep_playing(one_game: Callable[[], None]) -> None:
    try:
        print("Welcome to tic-tac-toe! Press Ctrl-C to stop at any time.")
        one_game()
        while ask("Play again? (y/n) ", read_yes_or_no):
            print()
            one_game()
    except (EOFError, KeyboardInterrupt):
        print()
    print("Game over")


def ask(prompt: str, read: Callable[[str], T]) -> T:
    """Ask until `read` accepts the answer."""
    while True:
        print(prompt, end="", flush=True)
        try:
            return read(next_line())
        except BadInput as problem:
            print(problem)


def ask_square(board: Board, whose_turn: str, numbering: int) -> int:
    prompt = f"{whose_turn} Choose a square ({numbering}-{8 + numbering}): "
    return ask(prompt, lambda text: read_square(text, board, numbering))


def read_square(text: str, board: Board, numbering: int) -> int:
    wanted = f"Type one whole number from {numbering} to {8 + numbering}."
    if not re.fullmatch(r"[-+]?\d+", text):
        is_decimal = re.fullmatch(r"[-+]?\d*[.]\d+", text)
        raise _refused(text, "is not a whole number" if is_decimal else "is not a number", wanted)
    square = int(text) - numbering
    if not 0 <= square <= 8:
        raise BadInput(f"There is no square {int(text)}. {wanted}")
    if taken := refusal(board, square, numbering):
        raise BadInput(taken)
    return square


def read_mark(text: str) -> str:
    mark = text.upper().replace("0", "O")
    if mark not in OTHER:
        raise _refused(text, "is not a mark", "Type X or O.")
    return mark


def read_yes_or_no(text: str) -> bool:
    if text.lower() not in ("y", "yes", "n", "no"):
        raise _refused(text, "is not yes or no", "Type y or n.")
    return text.lower().startswith("y")


def _refused(text: str, cause: str, wanted: str) -> BadInput:
    if not text:
        return BadInput(f"That line was empty. {wanted}")
    if "\ufffd" in text or not text.replace("\t", "").isprintable():
        return BadInput(f"That line had characters that could not be read. {wanted}")
    return BadInput(f"{clip(text, 30)!a} {cause}. {wanted}")


def next_line() -> str:
    _prepare_input()
    line = sys.stdin.readline(LONGEST_LINE) if sys.stdin else ""
    if not line:
        raise EOFError
    if not sys.stdin.isatty():
        print()  # A person's Enter key would have ended the prompt's line.
    if len(line) == LONGEST_LINE and not line.endswith("\n"):
        while (rest := sys.stdin.readline(1 << 16)) and not rest.endswith("\n"):
            pass
        raise BadInput("That line was far too long. Type just your answer.")
    return line.replace("\ufeff", "").strip()


@cache  # Once, and only after the first prompt: it has to wait for input.
def _prepare_input() -> None:
    """Read files as editors save them, with any line ends, and never fail on a stray byte."""
    stdin = sys.stdin
    if isinstance(stdin, io.TextIOWrapper) and not stdin.isatty():
        # Windows PowerShell writes UTF-16, which only its first two bytes give away.
        start = stdin.buffer.peek(2)[:2] if isinstance(stdin.buffer, io.BufferedReader) else b""
        wide = start in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
        stdin.reconfigure(encoding="utf-16" if wide else "utf-8", errors="replace", newline=None)
    elif isinstance(stdin, io.TextIOWrapper):
        stdin.reconfigure(errors="replace")
