"""The games that a strategy can get into in one seat, and their totals.

proof.py chooses which of these ways to find them is used. Take a strategy with `moves += 1` in it,
which the student left at 0:

- Its *first games* are every game, each begun with `moves` at 0. Where two games branch after its
  second move, `moves` is rewound to 2 for each.
- Its *later games* follow one another with no rewinding, so `moves` goes on up: 4, 7, 11, ...

state/whole_games.py plays the first games. Whichever way is used, asking the `player` about a board
adds its answer to `player.offers`, and the totals are worked out from those.
"""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property, partial

from ..guard import chance
from ..logic.board import Board
from ..logic.game import Move, game_of
from ..logic.lines import OTHER
from ..logic.mistakes import is_mistake
from ..logic.solver import quickest, result
from ..logic.tree import MovesFrom, Squares, routes
from .player import Player
from .report import Seat
from .walks import Winner, moves_in, play_out, tally, turns

ROUNDS = 24  # Times to ask about each position, when the answer depends on chance.
MOST_POSITIONS = 3000  # Neither seat can meet so many.


@dataclass
class SeatCheck:
    """What was found in one seat."""

    mark: str
    start: Board
    player: Player
    finished: bool = False  # Running out of time or memory cuts it short.
    uses_whole_games: bool = False  # Only whole games that were really played count.
    first_games: dict[Squares, Board] = field(default_factory=dict)  # Each with its last board.
    later_games: dict[Squares, Board] = field(default_factory=dict)
    against_random: Counter[Winner] = field(default_factory=Counter)
    _tried: Counter[Squares] = field(default_factory=Counter)

    def play_random_games(self, games: int, share: float) -> None:
        """Estimate its chances against a random player, within this share of the budget."""
        player, picker = self.player, chance.generator(0)
        work = f"{player.name} as {self.mark}, against a random player"
        allowance = player.context.budget.allow(share, "the sample")
        for _ in allowance.steps(games, player.context.progress, work):
            game, end = play_out(self.start, lambda board, _: self._any_move(board, picker))
            if end.is_over:
                self.against_random[end.winner] += 1
                self.later_games[game] = end

    def sample_positions(self, share: float) -> None:
        """Ask about each position that it is known to reach, again and again."""
        player, most = self.player, ROUNDS * MOST_POSITIONS
        boards = (
            board
            for _ in range(ROUNDS)
            for boards_at_one_move in turns(self.start, {self.mark: player.offers})
            for board in boards_at_one_move
        )
        allowance = player.context.budget.allow(share, "the sample")
        steps = allowance.steps(most, player.context.progress, f"{player.name} as {self.mark}")
        for _, board in zip(steps, boards, strict=False):
            player.sample(board)
            if player.changed_variables:
                return
        self._follow_a_mistake()

    def _follow_a_mistake(self) -> None:
        """A small sample may have a mistake but no loss. One game's answers are enough for that."""
        moves = [(board, s) for board, squares in self.player.offers.items() for s in squares]
        if mistakes := [move for move in moves if is_mistake(*move)]:
            board, square = mistakes[-1]
            play_out(board.after(square), self._testing_move)

    def play_later_game(self, opening: Squares = ()) -> bool:
        """Play one more game, with whatever the earlier ones left in its state. True if it lost."""
        game, end = play_out(self.start, partial(self._testing_move, opening=opening))
        if end.is_over:
            self.later_games[game] = end
        return end.winner == OTHER[self.mark]

    def _any_move(self, board: Board, picker: random.Random) -> int | None:
        squares = self.player.sample(board) if board.turn == self.mark else board.free
        return picker.choice(squares) if squares else None

    def _testing_move(self, board: Board, game: Squares, opening: Squares = ()) -> int | None:
        """The opening's move, or else the least tried one. The opponent takes any forced win."""
        squares: Sequence[int] = quickest(board) if result(board) == "win" else board.free
        if board.turn == self.mark:
            squares = self.player.sample(board)
        if len(game) < len(opening) and opening[len(game)] in squares:
            squares = [opening[len(game)]]
        square = min(squares, key=lambda square: self._tried[*game, square], default=None)
        if square is not None:
            self._tried[*game, square] += 1
        return square

    def totals(self, exact: bool) -> Seat:
        """The distinct games seen, and their chances where those are known."""
        winners = self.mark, None, OTHER[self.mark]
        games, chances = self._tally
        if self.uses_whole_games:
            games = Counter(end.winner for end in (self.first_games | self.later_games).values())
        why_no_chances = self._why_no_chances(exact)
        win, draw, loss = (None if why_no_chances else chances[winner] for winner in winners)
        return Seat(
            wins=games[self.mark],
            draws=games[None],
            losses=games[OTHER[self.mark]],
            win_chance=win,
            draw_chance=draw,
            loss_chance=loss,
            shortest_loss=list(self.shortest_loss() or ()) or None,
            mark=self.mark,
            why_no_chances=why_no_chances,
            sample=tuple(self.against_random[winner] for winner in winners),
        )

    def _why_no_chances(self, exact: bool) -> str:
        if not self.finished:
            return "not finished"
        if self.player.errors:
            return "errors"
        return "" if exact else "sampled"

    def shortest_loss(self, through: Move | None = None) -> Squares | None:
        """The shortest lost game seen, or the shortest that has this move in it."""
        if self.uses_whole_games:
            # A first game is preferred, since the student can play it again.
            for games in (self.first_games, self.later_games):
                lost = [game for game, end in games.items() if end.winner == OTHER[self.mark]]
                for game in sorted(lost, key=lambda game: (len(game), game)):
                    if not through or through in game_of(self.start, game).history:
                        return game
            return None
        if not self._tally[0][OTHER[self.mark]]:
            return None
        ways = self._routes  # The shortest come first.
        if through:
            board, square = through
            rest = routes(board.after(square), self.moves)
            ways = {end: (*ways[board], square, *route) for end, route in rest.items()}
        return next((route for end, route in ways.items() if end.winner == OTHER[self.mark]), None)

    def some_losses(self) -> list[Squares]:
        """The shortest loss, and a few more if whole games were played."""
        games = (self.first_games | self.later_games).items()
        lost = [game for game, end in games if end.winner == OTHER[self.mark]]
        return [game for game in [self.shortest_loss(), *lost[:5]] if game]

    @property
    def moves(self) -> MovesFrom:
        """The moves that are known to be possible from each board."""
        return moves_in({self.mark: self.player.offers})

    @cached_property
    def _tally(self) -> tuple[Counter[Winner], dict[Winner, Fraction]]:
        return tally(self.start, self.moves)

    @cached_property
    def _routes(self) -> dict[Board, Squares]:
        return routes(self.start, self.moves)
