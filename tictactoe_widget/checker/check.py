"""Check a strategy against every game that it can get into."""

from ..drawing.words import brief
from ..logic.board import Board
from ..logic.mistakes import Mistake, is_mistake
from ..strategy.answers import Strategy, require_function
from ..strategy.explain import unfinished
from ..strategy.live import stale_note
from ..strategy.names import name_of
from . import diagnosis
from .interview import Examination, Interview, examine
from .progress import Say
from .report import Report
from .survey import Survey


def check(
    strategy: Strategy, *, seats: str = "XO", start: object = None, time_limit: float | None = None
) -> Report:
    """Follow every opponent move and every square that the strategy offers, in each seat.

    >>> check(strategies.expert).proved
    True
    """
    require_function(strategy, "The strategy")
    if not isinstance(seats, str) or seats.upper() not in ("X", "O", "XO", "OX"):
        raise ValueError(f'seats is "X", "O" or "XO", not {brief(seats)}.')
    name, board = name_of(strategy), unfinished(start)
    with examine(time_limit) as exam:
        return report_of(survey_seats(strategy, name, exam, seats.upper(), board))


def check_in_widget(strategy: Strategy, name: str, time_limit: float | None, say: Say) -> Report:
    """The same check of both seats, with its progress sent to `say`."""
    with examine(time_limit, say) as exam:
        return report_of(survey_seats(strategy, name, exam, "XO", Board()))


def survey_seats(
    strategy: Strategy, name: str, exam: Examination, seats: str, start: Board
) -> list[Survey]:
    """A survey of each seat, X's first."""
    surveys = [Survey(s, start, Interview(strategy, name, exam)) for s in "XO" if s in seats]
    # O runs first: it never meets the empty board, where a hang costs the longer limit.
    for survey in reversed(surveys):
        survey.run()
        if not survey.finished:
            break
    return surveys


def report_of(surveys: list[Survey]) -> Report:
    strategy, name = surveys[0].interview.strategy, surveys[0].interview.name
    imperfect = diagnosis.imperfect_moves(surveys)
    mistakes = [Mistake(*move) for move in imperfect if is_mistake(*move)]
    distinct = diagnosis.one_of_each_shape(mistakes)
    return Report(
        name=name,
        start=surveys[0].start,
        seats=tuple(survey.totals() for survey in surveys),
        exact=not any(survey.interview.varies for survey in surveys),
        finished=all(survey.finished for survey in surveys),
        error_groups=tuple(diagnosis.grouped_errors(surveys)),
        distinct_mistakes=tuple(distinct),
        lost_games=tuple(diagnosis.lost_games(surveys, distinct)),
        patterns=tuple(diagnosis.patterns(surveys, mistakes)),
        notes=tuple(diagnosis.notes(imperfect)),
        stale_note=stale_note(strategy, name),
        strategy=strategy,
    )
