"""Try to prove that a strategy never loses. What it is seen to do settles the method.

- One that always answers alike is asked about each position, and the result is exact.
- One that uses chance is asked about each position many times.
- One with state is asked only in whole games, in order: see whole_games.py.

>>> from tictactoe_widget.checker.context import checking
>>> with checking(strategies.classic, "classic", None) as context:
...     proof = prove(strategies.classic, "classic", context)
>>> proof.verdict.name, [seat.losses for seat in proof.totals]
('BEATEN', [0, 64])
"""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from ..guard.errors import StrategyError
from ..logic.board import Board
from ..logic.game import Move
from ..logic.mistakes import Mistake, is_mistake
from ..logic.solver import score
from ..logic.tree import simplest_first
from ..strategy.answers import Strategy
from .context import CheckContext
from .player import CheckStopped, Player
from .report import Seat, Verdict
from .seat_check import SeatCheck
from .walks import ask_everywhere
from .whole_games import in_whole_games

RANDOM_GAMES = 1000  # For each seat.


@dataclass
class Proof:
    """All that an attempt at a proof saw, whether or not it succeeded."""

    strategy: Strategy
    name: str
    context: CheckContext
    start: Board
    seat_checks: list[SeatCheck]  # X's comes first.
    unsettled: list[str]  # What it changes and reads, where that was not seen to settle.

    @property
    def verdict(self) -> Verdict:
        """Reports, comparisons, exercises and the standings take their "proved" from here."""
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
        """Whether each board always has one answer, in later games as well as in those seen."""
        return not self.unsettled and not any(player.varies for player in self.players)

    @property
    def uses_chance(self) -> bool:
        return any(player.uses_chance for player in self.players)

    @property
    def changed_variables(self) -> list[str]:
        return sorted({name for player in self.players for name in player.changed_variables})

    @property
    def errors(self) -> dict[Board, StrategyError]:
        return {board: error for player in self.players for board, error in player.errors.items()}

    @property
    def ran_out_of_time(self) -> bool:
        """Whether a clock stopped an answer or ended a sample."""
        was_stopped = any(error.ran_out_of == "time" for error in self.errors.values())
        return was_stopped or bool(self.context.budget.cut_short)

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

    @property
    def blunders(self) -> list[Mistake]:
        return [each for each in self.mistakes if each.is_blunder]


def prove(
    strategy: Strategy, name: str, context: CheckContext, marks: str = "XO", start: object = None
) -> Proof:
    """Check the strategy in the seat of each of these marks, and then restore its state."""
    board, unsettled = Board(start), []

    def new_seats() -> list[SeatCheck]:
        return [SeatCheck(m, board, Player(strategy, name, context)) for m in "XO" if m in marks]

    seats = new_seats()
    with suppress(CheckStopped):
        # O is checked first: it never meets the empty board, where a hang costs longest.
        for seat in seats[::-1]:
            if not _by_position(seat):
                seats = new_seats()
                unsettled = in_whole_games(seats[::-1], seat.player)
                break
    context.state.restore()
    return Proof(strategy, name, context, board, seats, unsettled)


def _by_position(seat: SeatCheck) -> bool:
    """Check one seat a position at a time. False if state turns up, which needs whole games."""
    player = seat.player
    is_whole = ask_everywhere(seat.start, {seat.mark: player}, _shows_chance_or_state)
    # An experiment's copy uses no library in which state could hide.
    if is_whole and not player.context.guard.in_experiment:
        player.ask_again()
    if player.uses_chance and not player.may_have_state:
        seat.play_random_games(RANDOM_GAMES, 1 / 4)
        seat.sample_positions(1 / 4)
    player.look_for_changes()
    seat.finished = not player.may_have_state
    return seat.finished


def _shows_chance_or_state(player: Player) -> bool:
    return player.uses_chance or player.may_have_state
