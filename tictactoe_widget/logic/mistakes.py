"""Moves that throw something away, and why."""

from dataclasses import dataclass

from .. import causes
from ..drawing.words import label, labels, numbered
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
            return causes.MISSED_WIN
        if after.winning_squares(after.turn):
            return causes.MISSED_BLOCK
        return causes.FORK_ALLOWED if solve(after).plies == 3 else causes.FORK_FORCED_LATER

    @property
    def is_blunder(self) -> bool:
        """Whether it is a missed win or a missed block, which take no looking ahead to see."""
        return self.cause in (causes.MISSED_WIN, causes.MISSED_BLOCK)

    def __str__(self) -> str:
        return numbered(harm_of(self))


def harm_of(mistake: Mistake) -> str:
    """What the mistake allows, and what would have been better."""
    board, cause = mistake.board, mistake.cause
    me, them, after = board.turn, board.opponent, board.after(mistake.square)
    played, reply = f"{me} played {label(mistake.square)}", quickest(after)[0]
    if cause == causes.MISSED_WIN:
        wins = labels(board.winning_squares(me))
        return f"{played} and can now be beaten, but {wins} wins at once."
    if cause == causes.MISSED_BLOCK:
        harm = f"complete {lines_text(lines_completed(after, them, reply))} at {label(reply)}"
    elif cause == causes.FORK_ALLOWED:
        threats = labels(after.after(reply).winning_squares(them), "and")
        harm = f"fork at {label(reply)}, threatening {threats} at once. No later block stops both"
    else:
        harm = f"play {label(reply)} and force a fork. No later block saves the game"
    better = labels(mistake.better)
    kept = "won" if result(board) == "win" else "held the draw"
    return f"{played}, and then {them} can {harm}. Playing {better} would have {kept}."


def is_mistake(board: Board, square: int) -> bool:
    return result(board, square) == "loss" and result(board) != "loss"


def deciding_move(game: Game) -> Mistake | None:
    """The loser's last mistake. None if nobody has lost, or if the start was lost already."""
    for board, square in reversed(game.history):
        if board.opponent == game.board.winner and is_mistake(board, square):
            return Mistake(board, square)
    return None


def why_lost(game: Game) -> str:
    """Which move lost a lost game, and what would have held."""
    mistake = deciding_move(game)
    if mistake is None:
        words = (
            f"{game.board.turn} was already lost in the starting position: "
            "the mistake came earlier, and no block could save the game."
        )
    else:
        words = f"Move {game.moves.index(mistake.square) + 1} lost the game. {harm_of(mistake)}"
    if len(game.moves) > 1 and Mistake(*game.history[-2]) != mistake:
        board, square = game.history[-2]  # The loser's last move.
        threats = board.winning_squares(board.opponent)
        if threats and square not in threats:
            words += (
                f" Move {len(game.moves) - 1} also missed the block at {labels(threats)}, "
                f"but by then {board.opponent} could force a win anyway."
            )
    return words
