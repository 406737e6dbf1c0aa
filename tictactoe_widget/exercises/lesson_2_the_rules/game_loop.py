"""Take a student's `play_game` through scripted games, and read what it prints.

There is one game for each final board. For the game 0, 3, 1, 4, 2, the two players that it is
given answer those squares in turn, and check the board that they are shown. What it printed is
then cut at each move: every piece must show that board. The words go to their own judge.
"""

from collections.abc import Callable
from typing import Any

from ... import causes
from ...announcements.judge import Announcements
from ...announcements.names import Players
from ...announcements.news import Said
from ...diagnosis.winners import is_result, winner_of
from ...drawing.words import brief
from ...guard.errors import StrategyError
from ...logic.board import Board
from ...logic.game import Move, game_of
from ...logic.solver import legal_squares
from ...logic.tree import Squares, positions, routes
from ..attempt import Attempt, Wrong
from ..common import left_by_first_game
from .printing import letters, shows, words_in

ENTERS = 25  # A loop may wait for Enter before a game and around each move.


def check_game_loop(attempt: Attempt) -> int:
    """Raise the first fault, or return the number of games played."""
    ways = routes(Board(), legal_squares)
    endings = [board for board in positions() if board.is_over]
    said: list[Said] = []
    game_with: dict[Board, Board] = {}  # An ending that each board led to.
    for ending in attempt.each(endings):
        run = _ScriptedGame(attempt, ways[ending], attempt.context.snapshot.changed())
        run.play()
        for board, words in run.check_printing().items():
            to_move = "" if board.is_over else board.turn
            said.append(Said(tuple(board), winner_of(board), words, to_move, board == Board()))
            game_with[board] = ending
    for fault in Announcements(said, Players()).faults()[:1]:
        board = Board(fault.said.board)
        _ScriptedGame(
            attempt, ways[game_with[board]], []
        ).play()  # So that its printing is what is shown.
        cause = causes.WRONG_RESULT if fault.is_untrue else causes.NO_RESULT_PRINTED
        right = repr(winner_of(board)) if board.is_over else "(no result yet)"
        raise Wrong(cause, board, "\n".join(fault.said.lines) or "(no words)", right, fault.words)
    return len(endings)


def _difference(given: Any, due: Board) -> str:
    if not isinstance(given, list) or len(given) != 9:
        return "It must be a list of nine squares."
    square = next(each for each in range(9) if given[each] != due[each])
    zero = (
        " That is a zero, not the letter O." if (given[square], due[square]) == ("0", "O") else ""
    )
    return f"Square {square} has {brief(given[square])}, and should have {due[square]!r}.{zero}"


class _OffScript(BaseException):
    """Ends a game loop that has gone wrong, even through `except Exception:`."""


class _ScriptedGame:
    """One game. `left_over` names the variables that earlier games have changed."""

    def __init__(self, attempt: Attempt, squares: Squares, left_over: list[str]) -> None:
        game = game_of(None, squares)
        self._attempt, self._left_over = attempt, left_over
        self._script, self._ending = game.history, game.board
        self._remaining: list[Move] = list(game.history)
        self._asked_at: list[int] = []  # How much had been printed when each move was asked for.
        self._faults: list[Wrong] = []

    def play(self) -> None:
        attempt, ending, remaining = self._attempt, self._ending, self._remaining
        attempt.capture.typed = iter([""] * ENTERS)
        try:
            attempt(ending, self._player("X"), self._player("O"))
        except StrategyError as error:
            if not self._faults:
                error.board = remaining[0][0] if remaining else ending
                if error.kind == "input":
                    error.message = (
                        "It waited for someone to type a move. Get each move from "
                        "`x_player(board)` or `o_player(board)`, whatever was passed for them.\n"
                        + next(iter(error.route.values()), "")
                    )
                elif attempt.capture.inputs:
                    error.message += "\nThe check pressed Enter at each `input()`."
                raise
        if self._faults:
            raise self._faults[0]
        if remaining:
            advice = "It returned before the game was over."
            if remaining == self._script:
                advice = f"It returned without asking either player for a move.{self._leftovers()}"
            raise attempt.wrong(causes.STOPPED_EARLY, remaining[0][0], "(keep playing)", advice)
        if not is_result(attempt.answer, winner_of(ending)):
            advice = "At the end, return what `check_winner` said."
            raise attempt.wrong(causes.WRONG_RESULT, ending, repr(winner_of(ending)), advice)

    def check_printing(self) -> dict[Board, list[str]]:
        """Raise a fault in how the boards were printed, or return the words beside each."""
        text = self._attempt.capture.text
        boards = [board for board, _ in self._script] + [self._ending]
        cuts = zip([0, *self._asked_at], [*self._asked_at, len(text)], strict=True)
        pieces = {board: text[start:end] for board, (start, end) in zip(boards, cuts, strict=True)}
        for board, piece in pieces.items():
            if not shows(piece, board):
                advice = "Print the board after every move, the last one too."
                if board == Board():
                    advice = "Print the empty board before the first move."
                raise Wrong(
                    causes.BOARD_NOT_PRINTED, board, "(it was not printed)", str(board), advice
                )
        if self._boards_touch(text):
            advice = "Print a blank line after each move, or one board runs into the next."
            raise Wrong(
                causes.NO_BLANK_LINE, boards[1], "(no line between)", "(a blank line)", advice
            )
        return {board: words_in(piece, board) for board, piece in pieces.items()}

    def _boards_touch(self, text: str) -> bool:
        """Whether the empty board's last row is straight above the next board's first."""
        top = letters(str(self._script[1][0]).splitlines()[0])
        return f"/678/{top}/" in "/".join(map(letters, text.splitlines()))

    def _player(self, mark: str) -> Callable[[Any], int]:
        def move(board: Any) -> int:
            if fault := self._fault(mark, board):
                self._faults.append(fault)
                raise _OffScript
            self._asked_at.append(len(self._attempt.capture.text))
            return self._remaining.pop(0)[1]

        move.__qualname__ = f"{mark.lower()}_player"  # As the student knows it, for errors.
        return move

    def _fault(self, mark: str, given: Any) -> Wrong | None:
        if not self._remaining:
            advice = "This game is over. Stop when `check_winner` gives anything but None."
            right = repr(winner_of(self._ending))
            return Wrong(causes.PAST_THE_END, self._ending, "(it asked for a move)", right, advice)
        due = self._remaining[0][0]
        is_list = isinstance(given, list)
        has_moved = is_list and given.count(due.turn) > list(due).count(due.turn)
        if self._asked_at and has_moved and mark != due.turn:
            player = f"{due.turn.lower()}_player"
            advice = (
                f"An {due.turn} was put on the board, but `{player}` was not asked for it. "
                f"Get {due.turn}'s moves from `{player}(board)`, whatever was passed for it."
            )
            return Wrong(causes.PLAYER_NOT_ASKED, due, brief(given), f"(ask {player})", advice)
        if due.turn != mark:
            advice = "X moves first, and then the players take turns."
            advice += "" if self._asked_at else self._leftovers()
            return Wrong(causes.WRONG_TURN, due, f"(it asked {mark})", f"(ask {due.turn})", advice)
        if not is_list or given != list(due):
            advice = f"That is what the player was given. {_difference(given, due)}"
            advice += "" if self._asked_at else self._leftovers()
            return Wrong(causes.WRONG_BOARD, due, brief(given), brief(list(due)), advice)
        return None

    def _leftovers(self) -> str:
        return f" {left_by_first_game(self._left_over[0])}" if self._left_over else ""
