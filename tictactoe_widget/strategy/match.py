"""Games with their reasons, and a run of them against one opponent. No widgets are needed."""

from collections import Counter
from dataclasses import dataclass, field

from ..guard.errors import StrategyError
from ..guard.snapshot import Checkpoint
from ..logic.board import Board, refusal
from ..logic.game import Game, Move, game_of
from ..logic.lines import OTHER
from ..logic.mistakes import Mistake
from .decision import Decision
from .explain import DecisionMaker
from .live import LiveStrategy
from .names import is_built_in
from .seen_replies import NOT_SEEN


@dataclass(eq=False)
class Recording:
    """One game, with the reasons of the strategies that play in it."""

    game: Game
    title: str = ""
    strategies: dict[str, LiveStrategy] = field(default_factory=dict)  # By the mark that each has.
    decisions: dict[Move, Decision] = field(default_factory=dict)
    edits: dict[Move, str] = field(default_factory=dict)  # Each is shown at the next move made.
    unshown_edits: dict[str, str] = field(default_factory=dict)  # By mark, until its next move.
    checkpoints: dict[Board, Checkpoint] = field(default_factory=dict)  # Before a student's moves.
    mistake: Mistake | None = None  # The move that lost the replay which this game takes over from.
    error: StrategyError | None = None
    caption: str = ""  # Above a replay.
    tries: int = 0  # How often a strategy has been asked for this move, and has not given it.

    @property
    def strategy_to_move(self) -> LiveStrategy | None:
        board = self.game.board
        return None if board.is_over else self.strategies.get(board.turn)

    @property
    def lacks_reply(self) -> bool:
        """Whether it has stopped where a check did not see a program's move."""
        return self.error is not None and self.error.kind == NOT_SEEN

    @property
    def last_decision(self) -> Decision | None:
        made = [self.decisions[move] for move in self.game.history if move in self.decisions]
        return made[-1] if made else None

    def play_strategy_move(self, maker: DecisionMaker) -> None:
        """Have the strategy whose turn it is move, or note why it could not."""
        board = self.game.board
        strategy, self.error = self.strategies[board.turn], None
        self.tries += 1
        try:
            with strategy.running() as code:
                checkpoints = None if is_built_in(code) else self.checkpoints
                decision = maker.decide(code, board, strategy.name, checkpoints)
        except StrategyError as error:
            self.error = error
            return
        finally:
            self.unshown_edits[board.turn] = strategy.last_edits or self.unshown_edits.get(
                board.turn, ""
            )
        move = board, decision.square
        self.decisions[move], self.edits[move] = decision, self.unshown_edits.pop(board.turn)
        self.game.play(decision.square)
        self.tries = 0

    def undo(self) -> None:
        """Take back one move. Its notice of an edit is shown again at the next move."""
        board, _ = move = self.game.history[-1]
        self.unshown_edits[board.turn] = self.unshown_edits.get(board.turn) or self.edits.pop(
            move, ""
        )
        self.game.undo()
        self.forget_tries()

    def forget_tries(self) -> None:
        self.error, self.tries = None, 0


class Match:
    """A person against an opponent, which is a strategy, or None for a second person.

    The logs and the score are worked out from `game`, so an undo cannot leave them wrong.
    """

    def __init__(self, maker: DecisionMaker, before: Recording | None = None) -> None:
        """`before` has the moves that led to the start, if each game takes over from a replay."""
        self.maker, self._before = maker, before
        self.opponent: LiveStrategy | None = None
        self.recording = Recording(Game())
        self.you = "X"  # With two people, this is player 1.
        self.set_aside: tuple[LiveStrategy | None, str, Recording] | None = None
        self._earlier: Counter[tuple[LiveStrategy | None, str]] = Counter()

    def new_game(self, opponent: LiveStrategy | None, first: str, start: Board) -> None:
        """With two people, `first` is "you" for player 1 and "computer" for player 2."""
        self._earlier[self.opponent, self.outcome] += 1
        if self._boards_played_on():
            self.set_aside = None if self.outcome else (self.opponent, self.you, self.recording)
        self.you = start.turn if self.maker.starter(first) == "you" else start.opponent
        strategies = {OTHER[self.you]: opponent} if opponent else {}
        before = self._before or Recording(Game(start))
        game = game_of(before.game.start, before.game.moves)
        self.opponent = opponent
        self.recording = Recording(
            game, strategies=strategies, decisions=dict(before.decisions), mistake=before.mistake
        )

    def play(self, square: int) -> str:
        """Make a person's move. If it cannot be made, return why not."""
        why_not = self.why_not_your_move() or refusal(self.game.board, square)
        if not why_not:
            self.game.play(square)
            self.set_aside = None
        return why_not

    def reply(self) -> None:
        """Make the computer's move, if it is its turn."""
        if self.computer_to_move:
            self.recording.play_strategy_move(self.maker)

    def undo(self) -> bool:
        """Go back to before the last move that a person made. False if there is none."""
        played_on = self._boards_played_on()
        if not played_on:
            return False
        while self.game.board != played_on[-1]:
            self.recording.undo()
        return True

    def resume(self) -> bool:
        """Go back to the unfinished game that a new one replaced. False if there is none."""
        if self.set_aside is None:
            return False
        (self.opponent, self.you, self.recording), self.set_aside = self.set_aside, None
        return True

    def _boards_played_on(self) -> list[Board]:
        """The boards of this game on which a person has moved."""
        own = self.game.history[len(self._before.game.moves) if self._before else 0 :]
        return [board for board, _ in own if board.turn not in self.recording.strategies]

    def why_not_your_move(self) -> str:
        if self.recording.lacks_reply:
            return "Its reply is not known. Press Undo, or New game."
        if self.computer_to_move:
            return "It is still the computer's turn. Press Retry, or Undo."
        if self.game.board.is_over:
            return f"{refusal(self.game.board, 0)} Press New game, or Undo."
        return ""

    @property
    def game(self) -> Game:
        return self.recording.game

    @property
    def computer_to_move(self) -> bool:
        return self.recording.strategy_to_move is not None

    @property
    def outcome(self) -> str:
        """For you: "win", "draw" or "loss", or "" while the game goes on."""
        board = self.game.board
        if board.winner:
            return "win" if board.winner == self.you else "loss"
        return "draw" if board.is_over else ""

    def games_ending_in(self, outcome: str) -> int:
        """How many games against this opponent have ended that way."""
        return self._earlier[self.opponent, outcome] + (self.outcome == outcome)

    def who(self, mark: str) -> str:
        if self.opponent is None:
            return "Player 1" if mark == self.you else "Player 2"
        return "You" if mark == self.you else "Computer"
