"""Find the games that a strategy can get into, in one seat.

Three kinds of strategy need three methods:

- One that always answers alike is asked about each position, and the result is exact.
- One that uses `random` is asked about each position several times.
- One with a memory is asked only in whole games, in order. Answers from different games
  could be joined into a loss that could never happen.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from time import monotonic

from ..logic.board import OTHER, Board
from ..logic.game import game_of
from ..running import chance
from .player import Halt, Player, games_to_play
from .tally import Squares, Tally, shortest_first


@dataclass
class Survey:
    """What was found in one seat."""

    seat: str
    start: Board
    player: Player
    finished: bool = False  # The time limit can cut a survey short.
    whole_games: dict[Squares, Board] | None = None  # Each game and its last board.

    @cached_property
    def _tally(self) -> Tally:
        return Tally(self.seat, self.moves)

    @property
    def exact(self) -> bool:
        """Whether there was no sign of chance or memory."""
        return not self.player.varies

    def run(self) -> None:
        player = self.player
        try:
            with player.noticing_chance():
                for board in self._positions():
                    player.ask_once(board)
            if player.varies:
                has_memory = not all(player.sample(board) for board in self._positions())
            else:
                player.ask_again()
                has_memory = player.varies
            if has_memory or not self._holds_in_real_games():
                player.varies = True
                self._sample_games()
            self.finished = True
        except Halt:
            pass

    def moves(self, board: Board) -> Squares:
        """The moves that are known to be possible from a board."""
        if board.is_over:
            return ()
        return tuple(self.player.offers.get(board, ())) if board.turn == self.seat else board._free

    def counts(self) -> tuple[int, int, int]:
        """The distinct games seen."""
        if self.whole_games is None:
            return self._tally.games(self.start)
        winners = Counter(board.winner for board in self.whole_games.values())
        wins, draws = winners[self.seat], winners[None]
        return wins, draws, len(self.whole_games) - wins - draws

    def chances(self) -> tuple[Fraction, ...] | None:
        """Of a win, a draw and a loss against a random opponent, where they are known."""
        known = self.exact and self.finished and not self.player.errors
        return self._tally.chances(self.start) if known else None

    def shortest_loss(self, through: tuple[Board, int] | None = None) -> Squares | None:
        """The shortest lost game seen, or the shortest that has this move in it."""
        if self.whole_games is not None:
            lost = [
                game for game, end in self.whole_games.items() if end.winner == OTHER[self.seat]
            ]
            if through:
                lost = [game for game in lost if through in game_of(self.start, game)._history]
            return min(lost, key=shortest_first, default=None)
        if through is None:
            return self._tally.shortest_loss(self.start)
        board, square = through
        end = self._tally.shortest_loss(board.after(square))
        return None if end is None else (*self._route(board), square, *end)

    def _route(self, goal: Board) -> Squares:
        routes: dict[Board, Squares] = {self.start: ()}
        while goal not in routes:
            routes = {
                board.after(square): (*route, square)
                for board, route in reversed(routes.items())
                for square in reversed(self.moves(board))
                if goal[square] == board.turn
            }
        return routes[goal]

    def _positions(self) -> Iterator[Board]:
        """Each position that the strategy can face. Its answers open the later ones."""
        layer = [self.start]
        while layer:
            if layer[0].turn == self.seat:
                yield from layer
            reached = {board.after(s): None for board in layer for s in self.moves(board)}
            layer = [board for board in reached if not board.is_over]

    def _holds_in_real_games(self) -> bool:
        """Whether it still answers alike when taken in order to a loss, an error and an end."""
        games = [self.shortest_loss() or (), *map(self._route, list(self.player.errors)[:1])]
        games += map(self._route, list(self.player.offers)[-1:])
        for squares in games:
            game = game_of(self.start, squares)
            for board in [*(board for board, _ in game._history), game.board]:
                if board in self.player.offers and not self.player.still_agrees(board):
                    return False
        return True

    def _sample_games(self) -> None:
        self.player.forget_offers()
        self.whole_games = games = {}
        tried: Counter[Squares] = Counter()

        def choose(board: Board, game: Squares) -> int | None:
            # Taking the least tried move spreads the games over the whole tree.
            options = self.player.ask(board) if board.turn == self.seat else board._free
            square = min(options, key=lambda square: tried[*game, square], default=None)
            if square is not None:
                tried[*game, square] += 1
            return square

        for game, end in sample_games(self.start, choose):
            if end.is_over:
                games[game] = end


def sample_games(
    start: Board, choose: Callable[[Board, Squares], int | None]
) -> Iterator[tuple[Squares, Board]]:
    """Whole games, each with its last board. The slower they are, the fewer there are."""
    chance.reseed(0)
    played, quickest = 0, float("inf")
    while played < games_to_play(quickest):
        board, started = start, monotonic()
        game: Squares = ()
        while not board.is_over and (square := choose(board, game)) is not None:
            board, game = board.after(square), (*game, square)
        played += 1
        if played <= 3:
            quickest = min(quickest, monotonic() - started)
        yield game, board
