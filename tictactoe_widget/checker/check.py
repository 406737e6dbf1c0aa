"""Check a strategy against every game that it can get into."""

from collections.abc import Callable

from ..drawing import brief
from ..logic.board import Board
from ..running.answers import Strategy, require_function
from ..running.decision import unfinished
from ..running.guard import Guard
from ..running.names import name_of
from .player import Player, examination
from .progress import Progress, progress_line
from .report import Report
from .survey import Survey


def check(
    strategy: Strategy,
    *,
    seats: str = "XO",
    start: object = None,
    time_limit: float | None = None,
) -> Report:
    """Follow every opponent move and every square that the strategy offers, in each seat.

    >>> check(strategies.expert).proved
    True
    """
    require_function(strategy, "The strategy")
    if not isinstance(seats, str) or seats.upper() not in ("X", "O", "XO", "OX"):
        raise ValueError(f'seats is "X", "O" or "XO", not {brief(seats)}.')
    name, board = name_of(strategy), unfinished(start)
    with progress_line() as progress, examination(time_limit) as guard:
        return survey_seats(strategy, name, guard, progress, seats.upper(), board)


def check_in_widget(
    strategy: Strategy, name: str, time_limit: float | None, say: Callable[[str], None]
) -> Report:
    """The same check of both seats, with its progress sent to `say`."""
    with examination(time_limit) as guard:
        return survey_seats(strategy, name, guard, Progress(say), "XO", Board())


def survey_seats(
    strategy: Strategy, name: str, guard: Guard, progress: Progress, seats: str, start: Board
) -> Report:
    # O goes first: it never meets the empty board, where a hang costs the longer limit.
    surveys = [
        Survey(seat, start, Player(strategy, name, guard, progress)) for seat in sorted(seats)
    ]
    for survey in surveys:
        survey.run()
        if not survey.finished:
            break
    return Report(strategy, name, start, surveys)
