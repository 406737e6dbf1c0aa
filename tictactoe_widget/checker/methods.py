"""Choose how to survey a strategy, by what it is seen to do."""

from contextlib import suppress
from time import perf_counter

from ..guard.state import State
from ..logic.board import Board
from ..strategy.answers import Strategy
from .interview import SAMPLE_SECONDS, Examination, Halt, Interview, ask_everywhere, at_most
from .survey import Survey

LATER_GAMES = 2000  # For each seat.


def survey_seats(
    strategy: Strategy, name: str, exam: Examination, seats: str, start: Board
) -> list[Survey]:
    """A survey of each seat, X's first."""
    left = State(strategy, name)

    def blank() -> list[Survey]:
        return [Survey(s, start, Interview(strategy, name, exam, left)) for s in "XO" if s in seats]

    surveys = blank()
    with left.protected(), suppress(Halt):
        # O goes first: it never meets the empty board, where a hang costs the longer limit.
        noticed = next((s.interview for s in reversed(surveys) if not _by_position(s)), None)
        if noticed:
            surveys = blank()
            _in_whole_games(surveys[::-1], noticed)
    if any(survey.in_order and survey.interview.second_thoughts for survey in surveys):
        left.restore()  # Or the next check, or game, would start from where this one ended.
    return surveys


def _by_position(survey: Survey) -> bool:
    """Survey one seat a position at a time. False if a memory turns up, which spoils that."""
    interview = survey.interview
    ask_everywhere(survey.start, {survey.seat: interview})
    if interview.uses_chance and not interview.may_remember:
        with interview.noticing():
            survey.play_random_games(SAMPLE_SECONDS / 4)
            survey.sample_positions(SAMPLE_SECONDS / 4)
    survey.finished = not interview.may_remember
    return survey.finished


def _in_whole_games(surveys: list[Survey], noticed: Interview) -> None:
    left, progress, started = noticed.left, noticed.exam.progress, perf_counter()
    can_rewind = left.complete and bool(noticed.changes)

    def varies() -> bool:
        return any(survey.interview.varies for survey in surveys)

    def play_later_games(games: int, seconds: float, until_it_varies: bool) -> None:
        work = f"{noticed.name}, in one game after another"
        # Each seat comes after itself and after the other.
        for turn in at_most(games, seconds, progress, work):
            survey = surveys[(turn + 1) // 2 % len(surveys)]
            with survey.interview.noticing():
                survey.play_later_game()
            if until_it_varies and varies():
                return

    for survey in surveys:
        survey.in_order = True
        survey.interview.changes |= noticed.changes
        survey.interview.uses_chance = noticed.uses_chance
    if noticed.second_thoughts and not noticed.uses_chance:
        (survey,) = (s for s in surveys if s.seat == next(iter(noticed.second_thoughts)).turn)
        survey.interview.first = {board: noticed.first[board] for board in noticed.second_thoughts}
        survey.interview.second_thoughts = noticed.second_thoughts
    if not varies():
        for survey in surveys:
            survey.play_first_games()
        left.restore()
        games = sum(min(len(survey.first_games), LATER_GAMES) for survey in surveys)
        seconds = max(1, (perf_counter() - started) / 3)
        if not varies():
            play_later_games(games, seconds, until_it_varies=True)
        for survey in surveys:
            if not varies():
                survey.interview.ask_out_of_order(seconds / 2)
    if varies():
        for survey in surveys:
            if not can_rewind:  # Then those games may have begun in the middle of others.
                survey.first_games, survey.interview.offers, survey.interview.errors = {}, {}, {}
                survey.later_games = {}
        left.restore()
        play_later_games(LATER_GAMES * len(surveys), SAMPLE_SECONDS / 2, until_it_varies=False)
        for survey in surveys:
            survey.play_random_games(SAMPLE_SECONDS / 4)
    for survey in surveys:
        survey.finished = True
