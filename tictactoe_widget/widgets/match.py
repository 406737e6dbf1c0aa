"""A run of games between a person and an opponent: all that the game widget shows."""

from collections import Counter

from .. import strategies
from ..drawing import squares_text
from ..logic.board import OTHER, Board
from ..logic.effects import describe
from ..logic.game import Game
from ..logic.solver import quickest, result
from ..running.decision import Chooser
from ..running.live import Follower
from .recording import Recording


class Match:
    """The opponent is a strategy, or None for a second person.

    The logs and the score are worked out from `game`, so an undo cannot leave them wrong.
    """

    def __init__(self, chooser: Chooser) -> None:
        self.chooser = chooser
        self.opponent: Follower | None = None
        self.recording = Recording(Game())
        self.you = "X"  # With two people, this is player 1.
        self._earlier: Counter[tuple[Follower | None, str]] = Counter()

    def new_game(self, opponent: Follower | None, first: str, start: Board) -> None:
        self._earlier[self.opponent, self.outcome] += 1
        first = self.chooser.starter(first)
        self.you = start.turn if first == "you" or opponent is None else OTHER[start.turn]
        players = {OTHER[self.you]: opponent} if opponent else {}
        self.opponent, self.recording = opponent, Recording(Game(start), players=players)

    @property
    def game(self) -> Game:
        return self.recording.game

    @property
    def outcome(self) -> str:
        """For you: "win", "draw" or "loss", or "" while the game goes on."""
        board = self.game.board
        if board.winner:
            return "win" if board.winner == self.you else "loss"
        return "draw" if board.is_over else ""

    def tally(self, outcome: str) -> int:
        """How many games against this opponent have ended that way."""
        return self._earlier[self.opponent, outcome] + (self.outcome == outcome)

    @property
    def computer_to_move(self) -> bool:
        board = self.game.board
        return self.opponent is not None and not board.is_over and board.turn != self.you

    def player(self, mark: str) -> str:
        if self.opponent is None:
            return "Player 1" if mark == self.you else "Player 2"
        return "You" if mark == self.you else "Computer"

    def undo(self) -> bool:
        """Go back to before the last move that a person made. False if there is none."""
        theirs = [b for b, _ in self.game._history if self.opponent is None or b.turn == self.you]
        if not theirs:
            return False
        while self.game.board is not theirs[-1]:
            self.game.undo()
        self.recording.error = None
        return True


def hint(board: Board, numbering: int) -> tuple[int, str]:
    """A best move, and why. Among the best it prefers what the rules would teach."""
    best = quickest(board)
    square = next((square for square in strategies.expert(board) if square in best), best[0])
    outlook = {
        "win": "It wins, whatever they reply.",
        "draw": "It keeps at least a draw.",
        "loss": "Best play beats you now, but this holds out longest.",
    }[result(board)]
    if board.after(square).is_over:
        outlook = ""
    forks = board.fork_squares(board.opponent)
    danger = ""
    if forks and result(board) == "draw" and not board.winning_squares(board.opponent):
        danger = f"{board.opponent} could fork at {squares_text(forks, numbering)}. "
    words = f"Hint: play {square + numbering}. {danger}{describe(board, square, numbering)}"
    return square, f"{words} {outlook}".strip()
