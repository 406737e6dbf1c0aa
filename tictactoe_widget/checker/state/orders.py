"""Play a strategy's games again in shuffled orders, each from its starting state.

What a table holds can depend on which games came before. Take a strategy with `seen.add(board)`,
which goes wrong once it has seen the openings 0 and 8 but not 4. The games in the order 0, 1, 2...
never show that. So each order here is shuffled, and keeps the games of one opening until last.

The orders share out a game through every board. The clock moves on as they are played.
"""

from contextlib import suppress
from typing import NamedTuple

from ...guard import chance
from ...logic.tree import Squares, routes
from ..player import CheckStopped, Player
from ..seat_check import SeatCheck

ORDERS = 9  # One for each square.
GAMES_AN_OPENING = 4  # At least, in each order.


class _Planned(NamedTuple):
    order: int
    seat: int  # Its place in the list of seats.
    opening: Squares


class Shuffled(NamedTuple):
    """How much was played. A slow strategy's budget may end before the orders do."""

    games: int
    orders: int
    was_cut_short: bool  # By a clock.


def play_shuffled(seats: list[SeatCheck], orders: int) -> tuple[list[SeatCheck], Shuffled]:
    """New seats with just these games in them. Any answer that differs is in their players."""
    context, name = seats[0].player.context, seats[0].player.name
    again = [_to_play_again(seat) for seat in seats]
    games = _games(seats, orders)
    allowance = context.budget.allow(1 / 2, "the shuffled games", share_of_time=1)
    played = begun = 0
    with suppress(CheckStopped):
        for at in allowance.steps(len(games), context.progress, f"{name}, in shuffled games"):
            order, seat, opening = games[at]
            if order == begun:
                context.start_again()
                context.clock.is_moving, begun = True, begun + 1
            with again[seat].player.watching(looks_early=False):
                again[seat].play_later_game(opening)
            played += 1
    return again, Shuffled(played, begun, allowance.was_cut_short)


def _to_play_again(seat: SeatCheck) -> SeatCheck:
    earlier = seat.player
    player = Player(earlier.strategy, earlier.name, earlier.context)
    player.first_answers = earlier.first_answers.copy()
    player.changed_variables = earlier.changed_variables
    return SeatCheck(seat.mark, seat.start, player, finished=True, uses_whole_games=True)


def _games(seats: list[SeatCheck], orders: int) -> list[_Planned]:
    games = []
    for at, seat in enumerate(seats):
        ways = routes(seat.start, seat.moves)
        to_its_boards = [ways[board] for board in ways if board in seat.player.offers]
        first_moves = [(square,) for square in seat.moves(seat.start)] * GAMES_AN_OPENING
        for order in range(orders):
            games += [
                _Planned(order, at, each) for each in to_its_boards[order::orders] + first_moves
            ]
    chance.generator(0).shuffle(games)
    return sorted(games, key=lambda game: (game.order, game.opening[:1] == (game.order,)))
