"""What `learning_curve` found, and how it is shown: its losses, and its chances of a win."""

from dataclasses import dataclass
from math import ceil, log10

from ..drawing import html, parts
from ..drawing.boards import INK
from ..drawing.charts import Series, bar_chart
from ..drawing.html import Html
from ..drawing.parts import Displayable, Part
from ..drawing.words import brief, count, percent
from .report import Seat

_GAMES = "Games of practice"


@dataclass(frozen=True)
class Point:
    """How a strategy stood after this many games of practice."""

    games: int
    seats: tuple[Seat, ...]

    @property
    def losses(self) -> int:
        """The number of different games that it could lose, as X and as O together."""
        return sum(seat.losses for seat in self.seats)

    def __getitem__(self, mark: str) -> Seat:
        for seat in self.seats:
            if seat.mark == mark:
                return seat
        raise KeyError(f'{brief(mark)} is not a seat. Use point["X"] or point["O"].')

    def __repr__(self) -> str:
        return f"<Point: games={self.games}, losses={self.losses}>"


@dataclass(frozen=True, repr=False)
class Curve(Displayable):
    """The result of `learning_curve`. The first point is from before its practice."""

    name: str
    points: tuple[Point, ...]
    earlier_games: int  # Those of the curves that this one carries on from.
    printed: str  # By the last game of practice.
    remarks: tuple[str, ...]

    def _describe(self) -> Part:
        headline, *rest = _summary(self)
        tone: html.Tone = "plain" if self.points[-1].losses else "good"
        return parts.box(
            parts.verdict(tone, headline, parts.sentences(*rest)),
            parts.picture(_losses(self)),
            parts.picture(_chances(self)),
            parts.fold("The figures", parts.table(_rows(self))),
            parts.printout(self.printed, "Its last game printed:"),
        )


def _summary(curve: Curve) -> list[str]:
    first, last = curve.points[0], curve.points[-1]
    losses = f"can lose {count(last.losses, 'game')}" if last.losses else "can lose no game"
    games, before = count(curve.earlier_games + last.games, "game"), "At first"
    if curve.earlier_games:
        before = f"Before the last {last.games:,},"
    words = [f"After {games} of practice, {curve.name} {losses}."]
    words.append(
        f"{before} it could lose {first.losses:,}. Against a random player it now wins "
        f"{_chance(last, 'X')} as X and {_chance(last, 'O')} as O."
    )
    return [*words, *curve.remarks]


def _games(curve: Curve, point: Point) -> str:
    return f"{curve.earlier_games + point.games:,}"


def _chance(point: Point, mark: str) -> str:
    return percent(point[mark].win_chance or 0)


def _rows(curve: Curve) -> list[list[str]]:
    rows = [[_GAMES, "Games it can lose", "Wins as X", "Wins as O"]]
    for point in curve.points:
        rows.append([_games(curve, point), f"{point.losses:,}", *(_chance(point, m) for m in "XO")])
    return rows


def _losses(curve: Curve) -> Html:
    losses = [point.losses for point in curve.points]
    # It falls from six figures to one, so each step up the axis is ten times the last.
    ticks = ["0", *(f"{10**power:,}" for power in range(ceil(log10(max(*losses, 10))) + 1))]
    heights = [1 + log10(each) if each else 0 for each in losses]
    bars = Series("", f"rgb({html.TONES['bad']})", heights, [f"{each:,}" for each in losses])
    return _chart(curve, "Games that it can lose (each step up is ten times)", ticks, [bars])


def _chances(curve: Curve) -> Html:
    bars = [
        Series(
            f"as {mark}",
            INK[mark],
            [4 * float(point[mark].win_chance or 0) for point in curve.points],
            [_chance(point, mark) for point in curve.points],
        )
        for mark in "XO"
    ]
    return _chart(curve, "Wins against a random player", ["0%", "25%", "50%", "75%", "100%"], bars)


def _chart(curve: Curve, title: str, ticks: list[str], bars: list[Series]) -> Html:
    return bar_chart(title, ticks, bars, _GAMES, [_games(curve, point) for point in curve.points])
