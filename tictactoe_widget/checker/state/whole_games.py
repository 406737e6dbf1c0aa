"""Check a strategy that has state. It is asked only in whole games, played in order.

Answers from different games could be joined into a loss that could never happen.

1. Every game is played as if it were the first.
2. If no answer has changed, settling.py looks for a reason why later games are the same.
3. If that reason rests on a table or ignores a clock, orders.py tries to refute it.
4. With no reason, games are sampled one after another, to find a loss that waits for them.
"""

from collections.abc import Sequence
from typing import NamedTuple

from ...logic.board import Board
from ...logic.lines import OTHER
from ...logic.solver import legal_squares
from ...logic.tree import Squares
from ..player import Player
from ..seat_check import SeatCheck
from .mutations import Mutations
from .orders import ORDERS, Shuffled, play_shuffled
from .settling import Settling, settle
from .timeline import Moment, Timeline

ENOUGH_FIRST_GAMES = 10_000  # Once one of them is lost.
LATER_GAMES = 4000  # When its answers vary, and no game has been lost yet.
ENOUGH_LATER_GAMES = 1200  # Otherwise.
GAMES_AT_THE_TRUE_TIME = 100  # Of those, before the clock starts to move.
RANDOM_GAMES = 300  # For each seat.


class WholeGames(NamedTuple):
    seats: list[SeatCheck]
    unsettled: list[str]  # The variables that stand in the way of a proof.
    shuffled: Shuffled | None = None


def in_whole_games(seats: list[SeatCheck], earlier: Player) -> WholeGames:
    """`seats` are new, and `earlier` is the player in which state was first noticed."""
    context = earlier.context
    _carry_over(earlier, seats)
    mutations = Mutations(context.snapshot, context.addresses)
    settling = Settling(context.unseen_state())
    mutations.add(context.snapshot.changed_slots())
    context.snapshot.restore()
    if not _varies(seats) and not settling.unsettled:
        settling = _look_for_a_proof(seats, mutations)
    if settling.unsettled or _varies(seats):
        _sample(seats)
    for seat in seats:
        seat.uses_whole_games, seat.finished = bool(settling.unsettled) or _varies(seats), True
    has_failed = any(seat.uses_whole_games or seat.player.errors for seat in seats)
    if has_failed or not (settling.reads_a_table or context.clock.was_read):
        return WholeGames(seats, settling.unsettled)
    return _try_to_refute(seats, ORDERS if settling.reads_a_table else 1)


def _varies(seats: list[SeatCheck]) -> bool:
    return any(seat.player.varies for seat in seats)


def _carry_over(earlier: Player, seats: list[SeatCheck]) -> None:
    for seat in seats:
        seat.uses_whole_games = True
        seat.player.changed_variables |= earlier.changed_variables
        seat.player.uses_chance = earlier.uses_chance
    # With state that can be rewound, the first games will show whether it matters in a real game.
    is_hidden = not earlier.context.snapshot.changed_slots()
    if earlier.changed_answers and not earlier.uses_chance and is_hidden:
        (seat,) = (s for s in seats if s.mark == next(iter(earlier.changed_answers)).turn)
        seat.player.first_answers = {b: earlier.first_answers[b] for b in earlier.changed_answers}
        seat.player.changed_answers = earlier.changed_answers


def _look_for_a_proof(seats: list[SeatCheck], mutations: Mutations) -> Settling:
    context, timeline, settling = seats[0].player.context, Timeline(mutations), Settling([])
    for seat in seats:
        _play_first_games(seat, timeline)
    timeline.go_to(timeline.start)
    not_rewound = context.snapshot.changed_slots()
    mutations.add(not_rewound)
    if not _varies(seats):
        with seats[0].player.watching():
            settling = settle(seats, timeline)
    settling.unsettled.extend(context.unseen_state())
    names = mutations.names_of(mutations.slots) + [name for name, _ in context.caches]
    for seat in seats:
        seat.player.changed_variables = set(names)
    if not_rewound and (settling.unsettled or _varies(seats)):
        for seat in seats:  # Those games may have begun in the middle of others.
            seat.first_games, seat.player.offers, seat.player.errors = {}, {}, {}
    return settling


def _play_first_games(seat: SeatCheck, timeline: Timeline) -> None:
    """Where games branch, the state is rewound to what it was at that move."""
    player, done, has_lost = seat.player, 0.0, False
    work = f"{player.name} as {seat.mark}, in whole games"

    def play_on(board: Board, game: Squares, moment: Moment, share: float) -> None:
        nonlocal done, has_lost
        squares: Sequence[int] = legal_squares(board)
        if squares and board.turn == seat.mark:
            if board in moment.boards_asked:  # So all that can follow has been played.
                done += share
                return
            moment.boards_asked.add(board)
            timeline.go_to(moment)
            if len(game) < 2:  # A cache can only be rewound to empty.
                player.context.empty_caches()
            squares, moment = player.ask(board), timeline.now(moment)
        if board.is_over:
            seat.first_games[game], done = board, done + share
            has_lost = has_lost or board.winner == OTHER[seat.mark]
            player.context.progress.step(work, done, 1)
        for square in squares:
            if player.uses_chance or (has_lost and len(seat.first_games) > ENOUGH_FIRST_GAMES):
                return
            play_on(board.after(square), (*game, square), moment, share / len(squares))

    with player.watching():
        play_on(seat.start, (), timeline.start, 1)


def _try_to_refute(seats: list[SeatCheck], orders: int) -> WholeGames:
    again, shuffled = play_shuffled(seats, orders)
    if any(seat.player.errors for seat in again):
        return WholeGames(again, [])
    if not _varies(again):
        in_doubt = sorted(seats[0].player.changed_variables) if shuffled.was_cut_short else []
        return WholeGames(seats, in_doubt, shuffled)
    if not any(seat.shortest_loss() for seat in seats):
        return WholeGames(again, [])
    for seat, other in zip(seats, again, strict=True):  # Its losses stand, but may not be all.
        seat.player.changed_answers = other.player.changed_answers
    return WholeGames(seats, [])


def _sample(seats: list[SeatCheck]) -> None:
    context, name = seats[0].player.context, seats[0].player.name
    context.snapshot.restore()
    context.empty_caches()
    allowance, title = context.budget.allow(1 / 2, "the sample"), f"{name}, game after game"
    has_lost = False
    # The order is O X X O O X ..., so that each seat follows both itself and the other.
    for turn in allowance.steps(LATER_GAMES, context.progress, title):
        seat = seats[(turn + 1) // 2 % len(seats)]
        context.clock.is_moving = turn >= GAMES_AT_THE_TRUE_TIME
        # In mid-game, chance would only start the quoting of lines, as state has done already.
        with seat.player.watching(looks_early=not seat.player.changed_variables):
            has_lost = seat.play_later_game() or has_lost
        if turn + 1 >= ENOUGH_LATER_GAMES and (has_lost or not _varies(seats)):
            break
    for seat in seats:
        seat.play_random_games(RANDOM_GAMES, 1 / 4)
