"""A game, with the reasons of the strategies that play in it."""

from dataclasses import dataclass, field

from ..guard.errors import StrategyError
from ..logic.game import Game, Move
from .decision import Decision
from .explain import DecisionMaker
from .live import LiveStrategy


@dataclass(eq=False)
class Recording:
    game: Game
    title: str = ""
    strategies: dict[str, LiveStrategy] = field(default_factory=dict)  # By the mark that each has.
    decisions: dict[Move, Decision] = field(default_factory=dict)
    new_code: set[Move] = field(default_factory=set)  # The first move after each edit.
    error: StrategyError | None = None

    @property
    def strategy_to_move(self) -> LiveStrategy | None:
        board = self.game.board
        return None if board.is_over else self.strategies.get(board.turn)

    def play_strategy_move(self, maker: DecisionMaker) -> None:
        """Have the strategy whose turn it is move, or note why it could not."""
        board = self.game.board
        strategy, self.error = self.strategies[board.turn], None
        try:
            decision = maker.decide(strategy.current(), board, strategy.name)
        except StrategyError as error:
            self.error = error
            return
        move = board, decision.square
        self.decisions[move] = decision
        (self.new_code.add if strategy.changed() else self.new_code.discard)(move)
        self.game.play(decision.square)
