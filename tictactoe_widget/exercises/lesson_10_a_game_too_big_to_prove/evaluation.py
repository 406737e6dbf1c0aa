"""Check an evaluation: its values for single boards, and then whether it helps a search.

No formula says which evaluations are sound, so a search that has it plays the same search without
it, as in the lesson. The match is seeded, and it stops as soon as its margin of error allows.
"""

from copy import copy
from dataclasses import dataclass, field
from functools import cache, partial
from math import inf, isclose, sqrt
from numbers import Real
from statistics import fmean
from typing import cast

from ... import causes
from ...drawing.words import count, short_number
from ...guard import chance
from ...guard.reach import Reach
from ...logic.lines import LINES, OTHER
from ..attempt import Attempt, Wrong
from ..harness import exercise
from .page import Evaluation, Position, Scores, as_position, ask, page, shown

_OLD_LINES = (
    "It uses the eight `LINES` of tic-tac-toe. Take out any import of those, and run the cell that "
    "makes `ConnectFour` again, which makes the 69 lines of this game."
)

GAMES = 30  # Random ones, whose boards are the samples.

DEPTH = 2
STOPS = 20, 40, 80, 160, 320  # The score is looked at after so many games.
WEAKEST = 0.65  # The match is given up once the true share is known to be less.
# Each look is one more chance to be fooled, so the margin is wider than the lesson's.
WIDER = 1.3


@exercise(is_open_ended=True, board_as=as_position)
def evaluate(attempt: Attempt) -> str:
    """Check `evaluate(board)`: any guess for X that makes a search of Connect Four play better."""
    try:
        _check_values(attempt)
        match = _check_it_helps(attempt)
    except Wrong as wrong:
        if any(each is LINES for each in Reach(attempt.function, "").objects()):
            wrong.advice = f"{_OLD_LINES}\n{wrong.advice}"
        raise
    attempt.reminders += _uneven_values(attempt)
    return f"With it, a search got {match} against the same search without it."


@cache
def _samples() -> list[tuple[int, ...]]:
    """The columns of each unfinished position in some random games, the shortest first."""
    generator, found = chance.generator(0), set()
    for _ in range(GAMES):
        board = page().position([])
        while not board.is_over:
            found.add(board.columns)
            board = board.after(generator.choice(board.free))
    return sorted(found, key=lambda columns: (len(columns), columns))


def _value_of(attempt: Attempt, board: Position) -> float:
    """The student's value for a board, if a search could use it."""
    value, win = ask(attempt, board), page().win
    if isinstance(value, bool) or not isinstance(value, Real):
        advice = f"Return one number for the board. It was given:\n{shown(board)}"
        raise attempt.wrong(causes.WRONG_KIND, None, "(a number)", advice)
    if not -win < cast(float, value) < win:
        advice = (
            "Nobody has won yet, and the search would take this guess for a real win. Keep every "
            f"guess between `-WIN` and `WIN`.\n{shown(board)}"
        )
        raise attempt.wrong(causes.WRONG_VALUE, None, f"(between {-win} and {win})", advice)
    return cast(float, value)


def _check_values(attempt: Attempt) -> None:
    values = [_value_of(attempt, page().position(each)) for each in attempt.each(_samples())]
    boards = count(len(values), "board")
    if len(set(values)) == 1:
        advice = (
            f"It gave the same value for all {boards} that were tried, so a search would learn "
            "nothing from it. Print what it has counted, just before the `return`."
        )
        yours = f"always {short_number(values[0])}"
        raise Wrong(causes.WRONG_VALUE, None, yours, "(higher when X is doing better)", advice)
    for mark, sign, side in [("X", 1, "above"), ("O", -1, "below")]:
        if not any(sign * value > 0 for value in values):
            board = _won_by(mark)
            advice = (
                f"It never went {side} 0, on any of {boards}. So it never says that {mark} is "
                f"ahead, even here, where {OTHER[mark]} cannot stop {mark} winning. A board that "
                f"is good for {mark} must get a value {side} 0.\n{shown(board)}"
            )
            yours = short_number(_value_of(attempt, board))
            raise Wrong(causes.WRONG_VALUE, None, yours, f"({side} 0)", advice)


def _won_by(mark: str) -> Position:
    """The first sample on which this mark's opponent is to move, and loses whatever it does."""
    return next(
        board
        for board in map(page().position, _samples())
        if board.opponent == mark
        and max(page().search(board, 2, lambda board: 0, inf)[0].values()) <= -page().win
    )


def _uneven_values(attempt: Attempt) -> list[str]:
    """A reminder if it treats the two sides, or left and right, differently. That may be meant."""
    for columns in _samples()[::3]:
        board = page().position(columns)
        value = _value_of(attempt, board)
        for change, other, even in [
            ("X and O change places", _with_sides_changed(board), 0 - value),
            ("left and right change places", page().position([6 - c for c in columns]), value),
        ]:
            try:
                got = ask(attempt, other)
                is_even = isclose(got, even, rel_tol=1e-6, abs_tol=1e-6)
            except Exception:  # In no real game does O start, so that may be too much to ask.
                return []
            if not is_even:
                return [
                    f"This board gets {short_number(value)}. If {change}, it gets "
                    f"{short_number(got)}, and not {short_number(even)}. That costs no marks, but "
                    f"if you did not mean it, there is a slip to find.\n{shown(board)}"
                ]
    return []


def _with_sides_changed(board: Position) -> Position:
    other = copy(board)
    other.marks = [OTHER.get(mark) for mark in board.marks]
    other.turn, other.opponent = board.opponent, board.turn
    return other


@dataclass
class _Scoreline:
    """The points of the search that has the evaluation, in each seat."""

    points: dict[str, list[float]] = field(default_factory=lambda: {"X": [], "O": []})

    @property
    def games(self) -> int:
        return sum(map(len, self.points.values()))

    @property
    def share(self) -> float:
        return fmean(self.points["X"] + self.points["O"])

    @property
    def margin(self) -> float:
        return WIDER / sqrt(self.games)

    @property
    def is_won(self) -> bool:
        return self.share - self.margin > 0.5 and min(map(fmean, self.points.values())) > 0.5

    @property
    def lost_seats(self) -> list[str]:
        """Those in which it is known to be the worse player."""
        margin = WIDER / sqrt(self.games / 2)
        return [mark for mark, points in self.points.items() if fmean(points) + margin < 0.5]

    @property
    def is_settled(self) -> bool:
        is_hopeless = self.share + self.margin < WEAKEST
        return self.is_won or bool(self.lost_seats) or is_hopeless

    def __str__(self) -> str:
        return f"{self.share:.0%} of the points in {self.games} games"


def _check_it_helps(attempt: Attempt) -> _Scoreline:
    evaluation = partial(_value_of, attempt)
    match = _play(attempt, evaluation, STOPS)
    if match.is_won:
        return match
    seats = " and ".join(f"{fmean(points):.0%} as {mark}" for mark, points in match.points.items())
    advice = (
        f"A search that looks {DEPTH} moves ahead used your evaluation, and played the same search "
        f"with none. It got {seats}.\n{_why_not(attempt, evaluation, match)}"
    )
    needed = f"over 50% by more than the margin, here {match.margin:.0%}, and over 50% in each seat"
    raise Wrong(causes.NO_BETTER, None, str(match), needed, advice)


def _why_not(attempt: Attempt, evaluation: Evaluation, match: _Scoreline) -> str:
    # At an even depth, each seat evaluates only boards on which it is to move.
    behind = [mark for mark, points in match.points.items() if fmean(points) < 0.5]

    def turned_round(board: Position) -> float:
        return -evaluation(board) if board.turn in behind else evaluation(board)

    if match.lost_seats and _play(attempt, turned_round, STOPS[:2]).is_won:
        if len(behind) == 2:
            return "With its sign changed, it wins. A high value must be good for X, and not for O."
        return (
            f"With its sign changed on the boards where {behind[0]} is to move, it wins. A high "
            "value must be good for X, whoever is to move."
        )
    return (
        "That does not show that it helps. If it does, it is by little, so give it more to go on. "
        "Try it on a few boards of your own: does the value rise as X gets nearer to four in a "
        "line, and fall as O does?"
    )


def _play(attempt: Attempt, evaluation: Evaluation, stops: tuple[int, ...]) -> _Scoreline:
    match, players = (
        _Scoreline(),
        [partial(_scores, each) for each in (evaluation, lambda board: 0)],
    )
    with chance.seeded(0):
        for game in attempt.each(range(stops[-1])):
            mark = "XO"[game % 2]
            match.points[mark].append(page().play_one_game(*players, mark))
            if match.games in stops and match.is_settled:
                break
    return match


def _scores(evaluation: Evaluation, board: Position) -> Scores:
    return page().search(board, DEPTH, evaluation, inf)[0]
