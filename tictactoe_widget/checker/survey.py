"""Find the games that a strategy can get into, in one seat.

Three kinds of strategy need three methods:

- One that always answers alike is asked about each position, and the result is exact.
- One that uses `random` is asked about each position several times.
- One with a memory is asked only in whole games, in order. Answers from different games
  could be joined into a loss that could never happen.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from ..logic.board import Board
from ..logic.game import Move, game_of
from ..logic.lines import OTHER
from ..logic.solver import legal_squares
from ..logic.tree import Squares, layers, routes
from .interview import Halt, Interview, ask_everywhere, sample_games
from .report import Seat
from .tally import tally


@dataclass
class Survey:
    """What was found in one seat."""

    seat: str
    start: Board
    interview: Interview
    finished: bool = False  # The time limit can cut a survey short.
    whole_games: dict[Squares, Board] | None = None  # Each game and its last board.

    def run(self) -> None:
        interview = self.interview
        try:
            ask_everywhere(self.start, {self.seat: interview})
            if interview.has_memory or not self._sample_chance() or not self._holds_in_games():
                interview.has_memory = True
                self._sample_games()
            self.finished = True
        except Halt:
            pass

    def totals(self) -> Seat:
        """The distinct games seen, and their chances where those are known."""
        winners = self.seat, None, OTHER[self.seat]
        games, chances = tally(self.start, self._moves)
        if self.whole_games is not None:
            games = Counter(board.winner for board in self.whole_games.values())
        problem = "errors" if self.interview.errors else "sampled" if self.interview.varies else ""
        problem = problem if self.finished else "not finished"
        wins, draws, losses = (games[winner] for winner in winners)
        win, draw, loss = (None if problem else chances[winner] for winner in winners)
        shortest = list(self.shortest_loss() or ()) or None
        return Seat(wins, draws, losses, win, draw, loss, shortest, self.seat, problem)

    def shortest_loss(self, through: Move | None = None) -> Squares | None:
        """The shortest lost game seen, or the shortest that has this move in it."""
        if self.whole_games is not None:
            lost = [g for g, end in self.whole_games.items() if end.winner == OTHER[self.seat]]
            lost = [g for g in lost if not through or through in game_of(self.start, g).history]
            return min(lost, key=lambda game: (len(game), game), default=None)
        ways = self._routes
        if through:
            board, square = through
            rest = routes(board.after(square), self._moves)
            ways = {end: (*ways[board], square, *route) for end, route in rest.items()}
        return next((route for end, route in ways.items() if end.winner == OTHER[self.seat]), None)

    def _moves(self, board: Board) -> Sequence[int]:
        """The moves that are known to be possible from a board."""
        if board.turn == self.seat:
            return tuple(self.interview.offers.get(board, ()))
        return legal_squares(board)

    @cached_property
    def _routes(self) -> dict[Board, Squares]:
        return routes(self.start, self._moves)

    def _sample_chance(self) -> bool:
        """If it uses chance, ask it many times. False if that shows up a memory."""
        return not self.interview.uses_chance or all(
            self.interview.sample(board)
            for layer in layers(self.start, self._moves)
            for board in layer
            if board.turn == self.seat and not board.is_over
        )

    def _holds_in_games(self) -> bool:
        """Whether it still answers alike when taken in order to a loss, an error and an end."""
        interview = self.interview
        goals = list(interview.errors)[:1] + list(interview.offers)[-1:]
        for squares in [self.shortest_loss() or (), *(self._routes[goal] for goal in goals)]:
            game = game_of(self.start, squares)
            for board in [*(board for board, _ in game.history), game.board]:
                if board in interview.offers and not interview.still_agrees(board):
                    return False
        return True

    def _sample_games(self) -> None:
        self.interview.offers, self.interview.errors = {}, {}
        self.whole_games = games = {}
        tried: Counter[Squares] = Counter()

        def choose(board: Board, game: Squares) -> int | None:
            # Taking the least tried move spreads the games over the whole tree.
            options = self.interview.ask(board) if board.turn == self.seat else board.free
            square = min(options, key=lambda square: tried[*game, square], default=None)
            if square is not None:
                tried[*game, square] += 1
            return square

        for game, end in sample_games(self.start, choose):
            if end.is_over:
                games[game] = end
