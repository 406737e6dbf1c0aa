"""A game, with the reasons of the strategies that play in it."""

from dataclasses import dataclass, field

from ..checker.report import Report
from ..logic.game import Game, Move
from ..logic.mistakes import deciding_move
from ..running.decision import Chooser, Decision
from ..running.errors import StrategyError
from ..running.live import Follower


@dataclass(eq=False)
class Recording:
    game: Game
    title: str = ""
    players: dict[str, Follower] = field(default_factory=dict)  # The marks that strategies have.
    decisions: dict[Move, Decision] = field(default_factory=dict)
    new_code: set[Move] = field(default_factory=set)  # The first move after each edit.
    error: StrategyError | None = None

    @property
    def can_grow(self) -> bool:
        return len(self.players) == 2 and not self.game.board.is_over

    def grow(self, chooser: Chooser) -> None:
        """Have the next strategy move, or note why it could not."""
        board = self.game.board
        player, self.error = self.players[board.turn], None
        try:
            decision = chooser.decide(player.current(), board, player.name)
        except StrategyError as error:
            self.error = error
            return
        move = board, decision.square
        self.decisions[move] = decision
        (self.new_code.add if player.changed() else self.new_code.discard)(move)
        self.game.play(decision.square)


def losses_in(report: Report) -> list[Recording]:
    """The report's losses, with the answers that the strategy gave when it was checked."""
    follower, recordings = Follower(report._strategy), []
    for number, (mark, game) in enumerate(report._losses(), 1):
        offers, mistake = report._surveys[mark].player.offers, deciding_move(game)
        decisions = {
            (board, square): Decision(square, board, report._strategy, offers[board][square])
            for board, square in game._history
            if board.turn == mark
        }
        cause = mistake.cause if mistake else "lost from the start"
        title = f"{number}. As {mark}, in {len(game.moves)} moves: {cause}"
        recordings.append(Recording(game, title, {mark: follower}, decisions))
    return recordings
