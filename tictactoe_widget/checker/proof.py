"""Try to prove that a strategy never loses. What it is seen to do settles the method.

- One that always answers alike is asked about each position, and the result is exact.
- One that uses chance is asked about each position many times.
- One with state is asked only in whole games, in order. Answers from different games could be
  joined into a loss that could never happen.

>>> from tictactoe_widget.checker.context import checking
>>> with checking(strategies.classic, None) as context:
...     proof = prove(strategies.classic, "classic", context)
>>> proof.verdict.name, [seat.losses for seat in proof.totals]
('BEATEN', [0, 64])
"""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from time import perf_counter

from ..guard.errors import StrategyError
from ..guard.state import State
from ..logic.board import Board
from ..logic.game import Move
from ..logic.mistakes import Mistake, is_mistake
from ..logic.solver import score
from ..logic.tree import simplest_first
from ..strategy.answers import Strategy
from .budget import SAMPLE_SECONDS, at_most
from .context import CheckContext
from .player import CheckStopped, Player
from .report import Seat, Verdict
from .seat_check import SeatCheck
from .walks import ask_everywhere

LATER_GAMES = 2000  # For each seat.


@dataclass
class Proof:
    """All that an attempt at a proof saw, whether or not it succeeded."""

    strategy: Strategy
    name: str
    context: CheckContext
    start: Board
    seat_checks: list[SeatCheck]  # X's comes first.

    @property
    def verdict(self) -> Verdict:
        """Reports, exercises and the standings all take their "proved" from here."""
        if self.errors:
            return Verdict.ERROR
        if any(seat.losses for seat in self.totals):
            return Verdict.BEATEN
        return Verdict.PROVED if self.is_exact else Verdict.NO_LOSS_FOUND

    @property
    def players(self) -> list[Player]:
        return [seat.player for seat in self.seat_checks]

    @property
    def is_exact(self) -> bool:
        """Whether it used no chance, and never gave two answers about one board."""
        return not any(player.varies for player in self.players)

    @property
    def uses_chance(self) -> bool:
        return any(player.uses_chance for player in self.players)

    @property
    def changed_variables(self) -> list[str]:
        return sorted({name for player in self.players for name in player.changed_variables})

    @property
    def errors(self) -> dict[Board, StrategyError]:
        return {board: error for player in self.players for board, error in player.errors.items()}

    @cached_property
    def totals(self) -> tuple[Seat, ...]:
        # In whole games the seats share one state, so a doubt about either is about both.
        return tuple(
            seat.totals(self.is_exact if seat.uses_whole_games else not seat.player.varies)
            for seat in self.seat_checks
        )

    @cached_property
    def imperfect_moves(self) -> list[Move]:
        """Every move seen that the solver would improve on, simplest position first."""
        moves = [
            (board, square)
            for player in self.players
            for board, squares in player.offers.items()
            for square in squares
            if -score(board.after(square)) != score(board)
        ]
        return sorted(moves, key=lambda move: (simplest_first(move[0]), move[1]))

    @cached_property
    def mistakes(self) -> list[Mistake]:
        """Those of them that turn a safe position into a lost one."""
        return [Mistake(*move) for move in self.imperfect_moves if is_mistake(*move)]


def prove(
    strategy: Strategy, name: str, context: CheckContext, marks: str = "XO", start: object = None
) -> Proof:
    """Check the strategy in the seat of each of these marks."""
    board, initial_state = Board(start), State(strategy, name)

    def new_seats() -> list[SeatCheck]:
        return [
            SeatCheck(mark, board, Player(strategy, name, context, initial_state))
            for mark in "XO"
            if mark in marks
        ]

    seats = new_seats()
    with initial_state.protected(), suppress(CheckStopped):
        # O is checked first: it never meets the empty board, where a hang costs longest.
        for seat in seats[::-1]:
            if not _by_position(seat):
                seats = new_seats()
                _in_whole_games(seats[::-1], seat.player)
                break
    if any(seat.uses_whole_games and seat.player.changed_answers for seat in seats):
        initial_state.restore()  # Or the next check, or game, would start where this one ended.
    return Proof(strategy, name, context, board, seats)


def _by_position(seat: SeatCheck) -> bool:
    """Check one seat a position at a time. False if state turns up, which needs whole games."""
    player = seat.player
    if ask_everywhere(seat.start, {seat.mark: player}, _shows_chance_or_state):
        player.ask_again()
    if player.uses_chance and not player.may_have_state:
        with player.watching():
            seat.play_random_games(SAMPLE_SECONDS / 4)
            seat.sample_positions(SAMPLE_SECONDS / 4)
    seat.finished = not player.may_have_state
    return seat.finished


def _shows_chance_or_state(player: Player) -> bool:
    return player.uses_chance or player.may_have_state


def _in_whole_games(seats: list[SeatCheck], earlier: Player) -> None:
    """Check a strategy that has state. `earlier` is the player in which that was noticed."""
    initial_state, progress, started = (
        earlier.initial_state,
        earlier.context.progress,
        perf_counter(),
    )
    can_rewind = initial_state.complete and bool(earlier.changed_variables)

    def varies() -> bool:
        return any(seat.player.varies for seat in seats)

    def play_later_games(games: int, seconds: float, until_it_varies: bool) -> None:
        work = f"{earlier.name}, in one game after another"
        # The order is O X X O O X ..., so that each seat follows both itself and the other.
        for turn in at_most(games, seconds, progress, work):
            seat = seats[(turn + 1) // 2 % len(seats)]
            with seat.player.watching():
                seat.play_later_game()
            if until_it_varies and varies():
                return

    for seat in seats:
        seat.uses_whole_games = True
        seat.player.changed_variables |= earlier.changed_variables
        seat.player.uses_chance = earlier.uses_chance
    if earlier.changed_answers and not earlier.uses_chance:
        (seat,) = (s for s in seats if s.mark == next(iter(earlier.changed_answers)).turn)
        seat.player.first_answers = {
            board: earlier.first_answers[board] for board in earlier.changed_answers
        }
        seat.player.changed_answers = earlier.changed_answers
    if not varies():
        for seat in seats:
            seat.play_first_games()
        initial_state.restore()
        games = sum(min(len(seat.first_games), LATER_GAMES) for seat in seats)
        seconds = max(1, (perf_counter() - started) / 3)
        if not varies():
            play_later_games(games, seconds, until_it_varies=True)
        for seat in seats:
            if not varies():
                seat.player.ask_out_of_order(seconds / 2)
    if varies():
        for seat in seats:
            if not can_rewind:  # Then those games may have begun in the middle of others.
                seat.first_games, seat.player.offers, seat.player.errors = (
                    {},
                    {},
                    {},
                )
                seat.later_games = {}
        initial_state.restore()
        play_later_games(LATER_GAMES * len(seats), SAMPLE_SECONDS / 2, until_it_varies=False)
        for seat in seats:
            seat.play_random_games(SAMPLE_SECONDS / 4)
    for seat in seats:
        seat.finished = True
