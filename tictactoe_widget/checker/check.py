"""Check a strategy against every game that it can get into."""

from ..drawing.words import brief
from ..logic.board import Board
from ..logic.mistakes import Mistake, is_mistake
from ..strategy.adapt import Adapted
from ..strategy.answers import Strategy, require_function
from ..strategy.explain import unfinished
from ..strategy.live import LiveStrategy, stale_note
from . import diagnosis
from .findings import findings
from .interview import examine
from .methods import survey_seats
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
    live, board = LiveStrategy(strategy), unfinished(start)
    with live.running(strategy), examine(strategy, time_limit) as exam:
        return report_of(survey_seats(strategy, live.name, exam, seats.upper(), board), live)


def check_in_widget(live: LiveStrategy, time_limit: float | None, say: Say) -> Report:
    """The same check of the newest code, with its progress sent to `say`."""
    live = live.branch()  # The report keeps its own record of which code was checked.
    with live.running() as strategy, examine(strategy, time_limit, say) as exam:
        return report_of(survey_seats(strategy, live.name, exam, "XO", Board()), live)


def report_of(surveys: list[Survey], live: LiveStrategy | None = None) -> Report:
    interviews = [survey.interview for survey in surveys]
    strategy, name = interviews[0].strategy, interviews[0].name
    imperfect = diagnosis.imperfect_moves(surveys)
    mistakes = [Mistake(*move) for move in imperfect if is_mistake(*move)]
    distinct = diagnosis.one_of_each_shape(mistakes)
    exact, in_order = not any(each.varies for each in interviews), surveys[0].in_order
    numbers = strategy.board_format.names() if isinstance(strategy, Adapted) else []
    return Report(
        name=name,
        start=surveys[0].start,
        seats=tuple(s.totals(exact if in_order else not s.interview.varies) for s in surveys),
        exact=exact,
        uses_chance=any(each.uses_chance for each in interviews),
        changes=tuple(sorted({name for each in interviews for name in each.changes})),
        later_games=sum(len(survey.later_games) for survey in surveys),
        ran_out_of=max((e.ran_out_of for i in interviews for e in i.errors.values()), default=""),
        error_groups=tuple(diagnosis.grouped_errors(surveys)),
        distinct_mistakes=tuple(distinct),
        lost_games=tuple(diagnosis.lost_games(surveys, distinct)),
        observations=tuple(findings(surveys, mistakes)) if live else (),
        notes=tuple(diagnosis.notes(imperfect)),
        stale_note=stale_note(strategy, name),
        own_numbers=() if numbers == list("012345678") else tuple(numbers),
        time_limit=interviews[0].exam.guard.time_limit,
        strategy=live,
    )
