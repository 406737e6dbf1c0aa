"""What `check` found, as data."""

from dataclasses import dataclass
from fractions import Fraction

from ..drawing import Shown, brief, count, series
from ..logic.board import Board
from ..logic.game import Game, game_of
from ..logic.mistakes import Mistake, deciding_move, is_mistake
from ..logic.tree import shape
from ..running.answers import Strategy
from ..running.errors import StrategyError
from ..running.live import stale_note
from . import diagnosis, report_view
from .survey import Survey

MOST_REPLAYED = 10  # A random player makes hundreds of mistakes, which no menu can hold.


@dataclass(frozen=True)
class Seat:
    """The games of one seat. The chances are against a uniformly random opponent."""

    wins: int
    draws: int
    losses: int
    win_chance: Fraction | None
    draw_chance: Fraction | None
    loss_chance: Fraction | None
    shortest_loss: list[int] | None


class Report(Shown):
    """The result of `check`. It is true when there was no loss and no error."""

    def __init__(self, strategy: Strategy, name: str, start: Board, surveys: list[Survey]) -> None:
        self._strategy, self._name, self._start = strategy, name, start
        self._surveys = {survey.seat: survey for survey in sorted(surveys, key=_x_first)}
        self._seats = {mark: _seat(survey) for mark, survey in self._surveys.items()}
        self._exact = all(survey.exact for survey in surveys)
        self._finished = all(survey.finished for survey in surveys)
        self._error_groups = diagnosis.grouped_errors(surveys)
        self._stale = stale_note(strategy, name)
        self.errors: list[StrategyError] = [error for error, _ in self._error_groups]

        self._imperfect = diagnosis.imperfect_moves(surveys)
        self._every_mistake = [Mistake(*move) for move in self._imperfect if is_mistake(*move)]
        self.mistakes: list[Mistake] = diagnosis.one_of_each_shape(self._every_mistake)

    def __bool__(self) -> bool:
        return not self.errors and not any(seat.losses for seat in self._seats.values())

    @property
    def proved(self) -> bool:
        """Whether it passed, with no sign of chance or memory."""
        return bool(self) and self._exact

    def __getitem__(self, seat: str) -> Seat:
        if seat not in self._seats:
            seats = series(f'report["{mark}"]' for mark in self._seats)
            raise KeyError(f"{brief(seat)} is not a seat that was checked. Use {seats}.")
        return self._seats[seat]

    @property
    def _verdict(self) -> str:
        name = self._name
        seats = " or ".join(f"as {mark}" for mark in self._seats)
        games = count(sum(s.wins + s.draws + s.losses for s in self._seats.values()), "game")
        losses = [f"{count(s.losses, 'game')} as {m}" for m, s in self._seats.items() if s.losses]
        since = "" if self._start is Board() else f" from {self._start!r}"
        if not self._finished:
            return f"Stopped: {name} ran out of time, so the check is not complete."
        if self.errors:
            also = " It also loses." if losses else ""
            return f"Error: {name} does not always give a move.{also}"
        if losses:
            some = "" if self._exact else "at least "
            return f"Beaten: {name} loses {some}{series(losses, 'and')}{since}."
        if self._exact:
            return f"Proved: {name} never loses{since}, {seats}. All {games} checked."
        return f"No loss found for {name} in {games}{since}, {seats}."

    def _patterns(self, numbering: int) -> list[str]:
        surveys = list(self._surveys.values())
        failed = [s.seat for s in surveys if s.player.errors or self._seats[s.seat].losses]
        return diagnosis.patterns(surveys, self._every_mistake, failed, numbering) if failed else []

    def _notes(self, numbering: int) -> list[str]:
        return diagnosis.notes(self._imperfect, numbering)

    def _shortest_loss(self) -> tuple[str, Game] | None:
        """The seat and the game."""
        lost = [(m, seat.shortest_loss) for m, seat in self._seats.items() if seat.shortest_loss]
        if not lost:
            return None
        mark, squares = min(lost, key=lambda each: len(each[1]))
        return mark, game_of(self._start, squares)

    def _losses(self) -> list[tuple[str, Game]]:
        """The shortest loss, then the shortest through each of the first mistakes."""
        shortest = self._shortest_loss()
        if shortest is None:
            return []
        first, others = deciding_move(shortest[1]), []
        for mistake in self.mistakes[:MOST_REPLAYED]:
            mark = mistake.board.turn
            squares = self._surveys[mark].shortest_loss((mistake.board, mistake.square))
            if squares and not (first and shape(first.board) == shape(mistake.board)):
                others.append((mark, game_of(self._start, squares)))
        return [shortest, *sorted(others, key=lambda each: len(each[1].moves))]

    def __str__(self) -> str:
        return report_view.as_text(self)

    def _repr_html_(self) -> str:
        return report_view.as_html(self)


def _x_first(survey: Survey) -> bool:
    return survey.seat != "X"


def _seat(survey: Survey) -> Seat:
    win, draw, loss = survey.chances() or (None, None, None)
    wins, draws, losses = survey.counts()
    shortest = survey.shortest_loss() if losses else None
    return Seat(wins, draws, losses, win, draw, loss, list(shortest) if shortest else None)
