"""Let a strategy practise, and count its losses as it goes."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from ..drawing.words import brief, count
from ..guard.errors import StrategyError
from ..guard.guard import Guard
from ..guard.reach import Reach, is_unwritten
from ..guard.slots import Pairs
from ..guard.snapshot import Snapshot
from ..guard.version import Version
from ..logic.board import Board
from ..reading.numbers import whole_number
from ..strategy.answers import Strategy, require_function
from ..strategy.names import name_of
from .context import checking
from .curve import Curve, Point
from .player import CheckStopped, Player
from .progress import Progress, progress_display
from .seat_check import SeatCheck
from .walks import ask_everywhere

INTERVALS = 10
MOST_GAMES = 1_000_000


class _Practice(NamedTuple):
    strategy: Strategy
    practise: Callable[[], object]
    snapshot: Snapshot  # As the last game left it.
    games: int


_practised: dict[str, _Practice] = {}  # By the learner's name, so a new one frees the old.


def learning_curve(
    strategy: Strategy,
    practise: Callable[[], object],
    games: int,
    *,
    time_limit: float | None = None,
) -> Curve:
    """Call `practise()` this many times, and check `strategy` against every game now and then."""
    require_function(strategy, "The strategy")
    if not callable(practise):
        raise TypeError(
            f"practise must be a function that plays one game, but this is {brief(practise)}. "
            "Give its name with no brackets."
        )
    total = whole_number(games)
    if total is None or not 1 <= total <= MOST_GAMES:
        raise ValueError(f"games is a whole number from 1 to {MOST_GAMES:,}, not {brief(games)}.")
    name = name_of(strategy)
    stops = sorted({total * interval // INTERVALS for interval in range(INTERVALS + 1)})
    remarks: dict[str, None] = {}
    earlier = _games_so_far(strategy, practise)
    points = [_point(strategy, name, 0, time_limit, remarks)]
    before_practice = Snapshot(strategy, name)
    with progress_display() as display:
        progress = Progress(display, "Training")
        for stop in stops[1:]:
            with Guard(practise, time_limit) as guard:
                guard.expects_search = False
                for game in range(points[-1].games, stop):
                    progress.step(name, game, total)
                    try:
                        guard.run(Board(), practise)
                    except StrategyError as error:
                        if game or not (blank := _unwritten(practise)):
                            message = f"Practice stopped in game {game + 1:,}.\n{error.message}"
                            raise StrategyError(message, printed=error.printed) from None
                        why = f"Practice could not start. `{blank}` has no code yet, so write that."
                        return Curve(name, tuple(points), earlier, "", (why, *remarks))
            points.append(_point(strategy, name, stop, time_limit, remarks))
    is_flat = all(point.seats == points[0].seats for point in points)
    is_idle = is_flat and not before_practice.cannot_put_back() and not before_practice.changed()
    _practised[name] = _Practice(strategy, practise, Snapshot(strategy, name), earlier + total)
    doubts = _why_it_may_not_learn(strategy, practise, name, is_idle)
    return Curve(name, tuple(points), earlier, guard.capture.printed, (*doubts, *remarks))


def _games_so_far(strategy: Strategy, practise: Callable[[], object]) -> int:
    """Those of earlier curves, if nothing else has changed the learner since."""
    last = _practised.get(name_of(strategy))
    is_same = last and last.strategy is strategy and last.practise is practise
    return last.games if last and is_same and not last.snapshot.changed() else 0


def _why_it_may_not_learn(
    strategy: Strategy, practise: Callable[[], object], name: str, is_idle: bool
) -> list[str]:
    """`is_idle` is whether practice was seen to change nothing that the strategy uses."""
    reach = Reach(practise, "")
    idle = [f"Practice changed nothing that {name} uses, so it has learned nothing."] * is_idle
    for _, held in reach.functions:
        now = held.__globals__.get(held.__qualname__, held)
        is_gone = all(now is not each for each in reach.objects())  # It may be inside a decorator.
        if callable(now) and is_gone and any(Version(now, "").differences(Version(held, ""))):
            return [
                *idle,
                f"`{held.__name__}` has been edited since this learner was made, and its practice "
                "still uses the old one. Run the cell that makes the learner again.",
            ]
    if not is_idle:
        return []
    if blank := _unwritten(practise):
        return [f"{idle[0]} `{blank}` has no code yet. Write it, and then make the learner again."]
    tables = {id(each) for each in Reach(strategy, "").objects() if isinstance(each, dict)}
    if any(id(slot.held) in tables for slot in reach.slots if isinstance(slot, Pairs)):
        return [f"{idle[0]} Both use the same table, but practice stored nothing new in it."]
    return [f"{idle[0]} Both must use the same table, and practice must write to it."]


def _unwritten(practise: Callable[[], object]) -> str:
    """The name of a function that it uses and that has no code, or ""."""
    functions = Reach(practise, "").functions
    return next((held.__name__ for _, held in functions if is_unwritten(held)), "")


def _point(
    strategy: Strategy, name: str, games: int, time_limit: float | None, remarks: dict[str, None]
) -> Point:
    """Count its games in both seats. What that could not put back is added to `remarks`."""
    when = f"after {count(games, 'game')} of practice" if games else "before any practice"
    with checking(strategy, name, time_limit, lambda words: None) as context:
        seats = [SeatCheck(mark, Board(), Player(context.code, name, context)) for mark in "XO"]
        for seat in seats:
            _count_games(seat)
            for board, error in seat.player.errors.items():
                message = f"{name} could not be checked {when}.\n{error.message}"
                raise StrategyError(message, board, printed=error.printed)
            if seat.player.varies:
                raise StrategyError(f"{name} could not be checked {when}.\n{_why(seat)}")
        remarks.update(dict.fromkeys(context.remarks()))
    return Point(games, tuple(seat.totals(exact=True) for seat in seats))


def _count_games(seat: SeatCheck) -> None:
    """This counts the games of the table as it stands. It is no proof about later ones."""
    player = seat.player
    with suppress(CheckStopped):
        ask_everywhere(Board(), {seat.mark: player}, give_up=_has_failed)
        player.look_for_changes()
        if player.changed_variables:  # The same answers in another order show that it is harmless.
            player.context.snapshot.restore()
            for board in reversed(list(player.first_answers)):
                if not _has_failed(player):
                    player.ask(board)
        seat.finished = True


def _has_failed(player: Player) -> bool:
    return bool(player.errors) or player.varies


def _why(seat: SeatCheck) -> str:
    if seat.player.uses_chance:
        return (
            "It uses chance, so its losses cannot be counted exactly. Return `{square: score}`, or "
            "a list of all its best squares, and keep the random moves in the practice."
        )
    return (
        "It gave two different answers about one board, with no practice in between. "
        "Let it only read its table, and do the learning in the practice."
    )
