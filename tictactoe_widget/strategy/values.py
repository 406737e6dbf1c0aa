"""Find the score in what a search returns, and see how scores are passed up its tree."""

from collections import Counter
from collections.abc import Iterable
from math import inf, isclose
from typing import Any

from ..guard.calls import Call
from .scores import number_in


def parts_of(value: Any) -> dict[object, Any]:
    """The parts of a pair, a short list, a dict or an object. A lone value has none."""
    if isinstance(value, tuple | list):
        return dict(enumerate(value[:5]))
    parts = value if isinstance(value, dict) else getattr(value, "__dict__", {})
    return dict(parts) if len(parts) < 10 else {}


def score_keys(calls: Iterable[Call]) -> list[object]:
    """Which parts of these calls' values could be the score, the likeliest first."""
    workers = [(call.worker(), call) for call in calls if call.has_returned]
    whole = [(call, parts) for worker, call in workers if (parts := parts_of(worker.value))]
    if not whole:
        return [None]
    keys = [k for k in whole[0][1] if all(number_in(p.get(k)) is not None for _, p in whole)]
    # Where a game is over there is no move to give, so that part is always the same.
    varied = [k for k in keys if len({p[k] for call, p in whole if call.is_over}) > 1]

    def times_passed_up(key: object) -> int:
        values = Values([], key)
        return sum(values.is_from_a_move(call) for call, _ in whole)

    return sorted(varied or keys, key=times_passed_up, reverse=True) or [None]


class Values:
    """Reads the scores of one search, whose habits it learns from some calls below the top."""

    def __init__(self, calls: list[Call], key: object) -> None:
        self._key = key
        draws = {self.score(call) for call in calls if call.is_over and not call.winners}
        self.draw = draws.pop() if len(draws) == 1 and not draws & {inf, -inf} else None
        self._ends = {abs(self.score(call) or 0) for call in calls if not call.calls}
        self._shrinks: set[tuple[float, float]] = set()  # Ways to count a later win for less.
        votes: Counter[str] = Counter()
        for call in calls:
            score, moves = self.score(call), self.scores_of_moves(call)
            if score is None or not moves or self.is_given(call) or self.is_start(call):
                continue
            ways = {"as it is": score, "negated": -score}
            if self.draw:
                ways["mirrored"] = 2 * self.draw - score  # Such as `1 - value`.
                if score == 0:  # It is an ending's score here, and says nothing of a minus.
                    del ways["negated"]
            found = [way for way, each in ways.items() if each in moves]
            if not found and len(call.free) == 1 and 0 < abs(score) < abs(moves[0]) < 1e300:
                self._shrinks |= {(abs(score / moves[0]), 0), (1, abs(moves[0]) - abs(score))}
                found = ["as it is" if score * moves[0] > 0 else "negated"]
            votes.update(found * (len(found) == 1))
        way = next((way for way, times in votes.items() if times >= 0.9 * votes.total()), None)
        # Whether each call turns its moves' scores round, as negamax does. None if that is unclear.
        self.flips = None if way is None else way != "as it is"
        self.centre = self.draw if self.draw and (way == "mirrored" or not votes["negated"]) else 0

    def score(self, call: Call) -> float | None:
        value = call.worker().value
        parts = parts_of(value) if self._key is not None else {}
        return number_in(parts.get(self._key) if parts else value)

    def scores_of_moves(self, call: Call) -> list[float]:
        """The scores of the calls that it made. None at all, unless each has one."""
        scores = [self.score(each) for each in call.calls]
        return [score for score in scores if score is not None] * (None not in scores)

    def flipped(self, score: float) -> float:
        return 2 * self.centre - score or 0  # Never -0.0.

    def is_given(self, call: Call) -> str:
        """The name of an argument that has the call's own score, as a bound may. Else ""."""
        score, given = self.score(call), call.worker().arguments.items()
        names = [name for name, each in given if type(each) in (int, float) and each == score]
        return next((name for name in names if name not in _NO_BOUNDS), "")

    def is_written_in(self, call: Call) -> bool:
        """Whether its score is infinite, or stands in its function's own code."""
        score, function = self.score(call), call.worker().function
        written = list(function.code.co_consts) if function else []
        written += [part for each in written if isinstance(each, tuple) for part in each]
        return score is not None and (abs(score) == inf or score in written)

    def is_start(self, call: Call) -> bool:
        """Whether its score can only be a starting value, such as -100, which no ending has."""
        return abs(self.score(call) or 0) not in self._ends and self.is_written_in(call)

    def is_blend(self, call: Call) -> bool:
        """Whether its score is none that it was given, began with or got from a move."""
        return not (self.is_from_a_move(call) or self.is_given(call) or self.is_written_in(call))

    def is_from_a_move(self, call: Call) -> bool:
        """Whether its score is that of one of its moves, turned round or not."""
        return any(self.passes(m, call, f) for m in call.calls for f in (False, True))

    def passes(self, move: Call, call: Call, flips: bool) -> bool:
        """Whether the call's score is this move's, perhaps less a little for the wait."""
        score, given = self.score(call), self.score(move)
        if score is None or given is None:
            return False
        given = self.flipped(given) if flips else given
        return score == given or any(
            score * given > 0 and isclose(abs(score), times * abs(given) - less)
            for times, less in self._shrinks
        )

    def source(self, call: Call) -> Call | None:
        """The move that the call's score came from, if that is plain."""
        for flips in [False, True] if self.flips is None else [self.flips]:
            if moves := [move for move in call.calls if self.passes(move, call, flips)]:
                named = [p for k, p in parts_of(call.worker().value).items() if k != self._key]
                return next((m for m in moves if m.square in map(number_in, named)), moves[0])
        return None


_NO_BOUNDS = {"depth", "level", "ply", "player", "turn", "color", "colour", "sign", "me", "side"}
