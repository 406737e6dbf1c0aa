"""Tic-tac-toe in a terminal: against the computer, or between two people."""

import io
import re
import sys
from collections.abc import Callable
from typing import TypeVar

from ..drawing.boards import board_text
from ..drawing.words import clip, numbered
from ..logic.board import Board, refusal
from ..logic.lines import OTHER
from ..strategy.answers import Strategy
from ..strategy.explain import DecisionMaker
from ..strategy.names import name_of

T = TypeVar("T")

LONGEST_ENTRY = 100


class BadInput(Exception):
    """A line that cannot be used. The message says why, and the question is asked again."""


def against_computer(strategy: Strategy, first: str, numbering: int, seed: int | None) -> None:
    maker, name = DecisionMaker(seed), name_of(strategy)

    def one_game() -> None:
        you = "X" if maker.starter(first) == "you" else "O"
        print(f"You are {you} and the computer ({name}) is {OTHER[you]}. X starts.")

        def choose(board: Board) -> int:
            if board.turn == you:
                return prompt_for_square(board, "Your", numbering)
            decision = maker.decide(strategy, board, name)
            rule = decision.rule_names[decision.answer.rule_index or 0]
            print(f"Computer's turn ({board.turn}). It plays {decision.square + numbering}.")
            print(f"Why ({rule}): {decision.answer.words or decision.rule_words}")
            print(numbered(decision.fact, numbering))
            return decision.square

        winner = play_game(Board(), choose, numbering)
        print(f"{winner} wins!" if winner else "It's a draw.")

    keep_playing(one_game)


def two_players(numbering: int) -> None:
    def one_game() -> None:
        first = prompt_until("Player 1, do you want to be X or O? ", read_mark)
        players = {first: "Player 1", OTHER[first]: "Player 2"}
        print(f"Player 1 is {first} and goes first. Player 2 is {OTHER[first]}.")

        def choose(board: Board) -> int:
            return prompt_for_square(board, f"{players[board.turn]}'s", numbering)

        winner = play_game(Board(turn=first), choose, numbering)
        print(f"{players[winner]} ({winner}) wins!" if winner else "It's a draw.")

    keep_playing(one_game)


def play_game(board: Board, choose: Callable[[Board], int], numbering: int) -> str | None:
    """Play to the end, showing the board after each move, and return the winner."""
    while True:
        print(f"\n{numbered(board_text(board), numbering)}\n")
        if board.is_over:
            return board.winner
        board = board.after(choose(board))


def keep_playing(one_game: Callable[[], None]) -> None:
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace", newline=None)
    try:
        print("Welcome to tic-tac-toe! Press Ctrl-C to stop at any time.")
        one_game()
        while prompt_until("Play again? (y/n) ", read_yes_or_no):
            print()
            one_game()
    except (EOFError, KeyboardInterrupt):
        print()
    print("Game over")


def prompt_until(prompt: str, read: Callable[[str], T]) -> T:
    """Ask until `read` accepts the answer."""
    while True:
        print(prompt, end="", flush=True)
        try:
            return read(next_entry())
        except BadInput as problem:
            print(problem)


def prompt_for_square(board: Board, whose: str, numbering: int) -> int:
    prompt = f"{whose} turn ({board.turn}). Choose a square ({numbering}-{8 + numbering}): "
    return prompt_until(prompt, lambda text: read_square(text, board, numbering))


def read_square(text: str, board: Board, numbering: int) -> int:
    wanted = f"Type one whole number from {numbering} to {8 + numbering}."
    if not re.fullmatch(r"[-+]?\d+", text):
        is_decimal = re.fullmatch(r"[-+]?\d*[.]\d+", text)
        raise _refused(text, "is not a whole number" if is_decimal else "is not a number", wanted)
    square = int(text) - numbering
    if not 0 <= square <= 8:
        raise BadInput(f"There is no square {int(text)}. {wanted}")
    if taken := refusal(board, square):
        raise BadInput(numbered(taken, numbering))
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
        return BadInput(f"That line had characters that could not be read as UTF-8 text. {wanted}")
    return BadInput(f"{clip(text, 30)!a} {cause}. {wanted}")


def next_entry() -> str:
    entry = sys.stdin.readline(LONGEST_ENTRY) if sys.stdin else ""
    if not entry:
        raise EOFError
    if not sys.stdin.isatty():
        print()  # A person's Enter key would have ended the prompt's line.
    if len(entry) == LONGEST_ENTRY and not entry.endswith("\n"):
        while (rest := sys.stdin.readline(1 << 16)) and not rest.endswith("\n"):
            pass
        raise BadInput("That line was far too long. Type just your answer.")
    return entry.strip()
