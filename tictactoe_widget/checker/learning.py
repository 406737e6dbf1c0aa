"""Let a strategy practise, and count its losses as it goes."""

from collections.abc import Callable, Sequence

from ..drawing.words import brief, count
from ..guard.errors import StrategyError
from ..guard.guard import Guard
from ..guard.state import State
from ..logic.board import Board
from ..logic.reading import whole_number
from ..logic.solver import legal_squares
from ..logic.tree import layers
from ..strategy.answers import Strategy, require_function
from ..strategy.names import name_of
from .curve import Curve, Point
from .interview import Halt, Interview, examine
from .progress import Progress, progress_line
from .survey import Survey

INTERVALS = 10
MOST_GAMES = 1_000_000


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
    points, untaught = [_point(strategy, name, 0, time_limit)], State(strategy, name)
    with progress_line() as line:
        progress = Progress(line, "Training")
        for stop in stops[1:]:
            with Guard(practise, time_limit) as guard:
                guard.expects_search = False
                for game in range(points[-1].games, stop):
                    progress.step(name, game, total)
                    _play(practise, game + 1, guard)
            points.append(_point(strategy, name, stop, time_limit))
    is_flat = all(point.seats == points[0].seats for point in points)
    is_idle = is_flat and untaught.complete and not untaught.changed()
    return Curve(name, tuple(points), is_idle, guard.capture.printed)


def _play(practise: Callable[[], object], number: int, guard: Guard) -> None:
    try:
        guard.run(Board(), practise)
    except StrategyError as error:
        message = f"Practice stopped in game {number:,}.\n{error.message}"
        raise StrategyError(message, printed=error.printed) from None


def _point(strategy: Strategy, name: str, games: int, time_limit: float | None) -> Point:
    """Count its games in both seats, and leave it exactly as it was."""
    left = State(strategy, name)
    when = f"after {count(games, 'game')} of practice" if games else "before any practice"
    with examine(strategy, time_limit, lambda words: None) as exam, left.revisited():
        surveys = [Survey(seat, Board(), Interview(strategy, name, exam, left)) for seat in "XO"]
        for survey in surveys:
            _ask_everywhere(survey)
            for board, error in survey.interview.errors.items():
                message = f"{name} could not be checked {when}.\n{error.message}"
                raise StrategyError(message, board, printed=error.printed)
            if survey.interview.varies:
                raise StrategyError(f"{name} could not be checked {when}.\n{_why(survey)}")
    return Point(games, tuple(survey.totals(exact=True) for survey in surveys))


def _ask_everywhere(survey: Survey) -> None:
    """Unlike a check, this carries on if a table grows as it is read, as a `defaultdict` does."""
    interview = survey.interview

    def moves(board: Board) -> Sequence[int]:
        if board.turn != survey.seat or board.is_over:
            return legal_squares(board)
        return () if interview.errors or interview.varies else interview.ask(board)

    try:
        with interview.noticing():
            for _ in layers(Board(), moves):
                pass
        if interview.changes:  # In another order, the same answers show that this does no harm.
            interview.left.restore()
            for board in reversed(list(interview.first)):
                moves(board)
    except Halt:
        return
    survey.finished = True


def _why(survey: Survey) -> str:
    if survey.interview.uses_chance:
        return (
            "It uses chance, so its losses cannot be counted exactly. Return `{square: score}`, or "
            "a list of all its best squares, and keep the random moves in the practice."
        )
    return (
        "It gave two different answers about one board, with no practice in between. "
        "Let it only read its table, and do the learning in the practice."
    )
