"""Moves that throw something away, and why."""

from dataclasses import dataclass

from ..drawing import squares_text
from .board import Board
from .effects import lines_completed, lines_text
from .game import Game
from .solver import quickest, result, solve


@dataclass(frozen=True)
class Mistake:
    """A move that turned a safe position into a lost one."""

    board: Board
    square: int

    @property
    def better(self) -> list[int]:
        """The squares that keep the best result."""
        return solve(self.board).best

    @property
    def cause(self) -> str:
        """One of "missed win", "missed block", "fork allowed" and "fork forced later"."""
        after = self.board.after(self.square)
        if self.board.winning_squares(self.board.turn):
            return "missed win"
        if after.winning_squares(after.turn):
            return "missed block"
        return "fork allowed" if solve(after).plies == 3 else "fork forced later"

    def __str__(self) -> str:
        return self._words(0)

    def _words(self, numbering: int) -> str:
        board, me, them = self.board, self.board.turn, self.board.opponent
        after, cause = board.after(self.square), self.cause
        reply = quickest(after)[0]
        played = f"{me} played {self.square + numbering}"
        if cause == "missed win":
            wins = squares_text(board.winning_squares(me), numbering)
            return f"{played} and can now be beaten, but {wins} wins at once."
        if cause == "missed block":
            line = lines_text(lines_completed(after, them, reply))
            harm = f"{them} can complete {line} at {reply + numbering}"
        elif cause == "fork allowed":
            threats = squares_text(after.after(reply).winning_squares(them), numbering, "and")
            harm = (
                f"{them} can fork at {reply + numbering}, threatening {threats} at once. "
                "No later block stops both"
            )
        else:
            harm = (
                f"{them} can play {reply + numbering} and force a fork. "
                "No later block saves the game"
            )
        kept = "won" if result(board) == "win" else "held the draw"
        better = squares_text(self.better, numbering)
        return f"{played}, and then {harm}. Playing {better} would have {kept}."


def is_mistake(board: Board, square: int) -> bool:
    return result(board, square) == "loss" and result(board) != "loss"


def deciding_move(game: Game) -> Mistake | None:
    """The loser's last mistake. None if nobody has lost, or if the start was lost already."""
    for board, square in reversed(game._history):
        if board.opponent == game.board.winner and is_mistake(board, square):
            return Mistake(board, square)
    return None


def why_lost(game: Game, numbering: int = 0) -> str:
    """Which move lost a lost game, and what would have held."""
    mistake = deciding_move(game)
    if mistake is None:
        return (
            f"{game.board.turn} was already lost in the starting position: "
            "the mistake came earlier, and no block could save the game."
        )
    number = game.moves.index(mistake.square) + 1
    return f"Move {number} lost the game. {mistake._words(numbering)}"
