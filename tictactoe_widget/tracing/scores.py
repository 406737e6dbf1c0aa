"""Find the score in what a search returns, and see how scores are passed up its tree.

Say that a search returns a score and a square, such as `(1, -1)` for a win and `(0, -1)` for a
draw. `score_keys` finds that part 0 is the score, as only that part differs between finished
boards. `ScoreReader` then has each call vote on how: a call that returns -1 for a move worth 1
votes for "negated". If nine in ten agree, the search is taken for a negamax.
"""

from collections import Counter
from collections.abc import Iterable
from math import inf, isclose

from ..reading.numbers import number_in
from .calls import Call
from .functions import constants_in, parts_of


def score_keys(calls: Iterable[Call]) -> list[object]:
    """Which parts of these calls' values could be the score, the likeliest first."""
    searches = [(call.search_call(), call) for call in calls if call.has_returned]
    whole = [
        (call, parts) for search_call, call in searches if (parts := parts_of(search_call.value))
    ]
    if not whole:
        return [None]
    keys = [k for k in whole[0][1] if all(number_in(p.get(k)) is not None for _, p in whole)]
    # Where a game is over there is no move to give, so that part is always the same.
    varied = [k for k in keys if len({p[k] for call, p in whole if call.is_over}) > 1]

    def times_passed_up(key: object) -> int:
        scoring = ScoreReader([], key)
        return sum(scoring.is_from_a_move(call) for call, _ in whole)

    return sorted(varied or keys, key=times_passed_up, reverse=True) or [None]


class ScoreReader:
    """Reads the scores of one search, whose conventions it learns from a sample of its calls."""

    def __init__(self, calls: list[Call], key: object) -> None:
        self._key = key
        draws = {self.score(call) for call in calls if call.is_over and not call.winners}
        self.draw = draws.pop() if len(draws) == 1 and not draws & {inf, -inf} else None
        self._terminal_scores = {abs(self.score(call) or 0) for call in calls if not call.calls}
        self._discounts: set[tuple[float, float]] = set()  # Each is a factor and a cost a move.
        votes: Counter[str] = Counter()
        for call in calls:
            score, moves = self.score(call), self.scores_of_moves(call)
            if (
                score is None
                or not moves
                or self.bound_returned(call)
                or self.is_initial_value(call)
            ):
                continue
            ways = {"as it is": score, "negated": -score}
            if self.draw:
                ways["mirrored"] = 2 * self.draw - score  # Such as `1 - value`.
                if score == 0:  # With a draw at 0.5, say, 0 is a loss and no sign of a minus.
                    del ways["negated"]
            found = [way for way, each in ways.items() if each in moves]
            if not found and len(call.free) == 1 and 0 < abs(score) < abs(moves[0]) < 1e300:
                self._discounts |= {(abs(score / moves[0]), 0), (1, abs(moves[0]) - abs(score))}
                found = ["as it is" if score * moves[0] > 0 else "negated"]
            if len(found) == 1:
                votes[found[0]] += 1
        way = next((way for way, times in votes.items() if times >= 0.9 * votes.total()), None)
        # Whether each call negates its moves' scores, as negamax does. None if that is unclear.
        self.negates = None if way is None else way != "as it is"
        # The score that negating leaves as it is: 0 for `-value`, and 0.5 for `1 - value`.
        self.centre = self.draw if self.draw and (way == "mirrored" or not votes["negated"]) else 0

    def score(self, call: Call) -> float | None:
        value = call.search_call().value
        parts = parts_of(value) if self._key is not None else {}
        return number_in(parts.get(self._key) if parts else value)

    def scores_of_moves(self, call: Call) -> list[float]:
        """The scores of the calls that it made. Empty, unless each has one."""
        scores = [self.score(each) for each in call.calls]
        known = [score for score in scores if score is not None]
        return known if len(known) == len(scores) else []

    def negated(self, score: float) -> float:
        return 2 * self.centre - score or 0  # `or 0` turns -0.0 into 0.

    def bound_returned(self, call: Call) -> str:
        """The name of an argument, such as alpha, that equals the call's score. Else ""."""
        score, given = self.score(call), call.search_call().arguments.items()
        names = [name for name, each in given if type(each) in (int, float) and each == score]
        return next((name for name in names if name not in _NO_BOUNDS), "")

    def is_literal(self, call: Call) -> bool:
        """Whether its score is infinite, or is a constant in its function's code."""
        score, function = self.score(call), call.search_call().function
        written = constants_in(function.code) if function else []
        return score is not None and (abs(score) == inf or score in written)

    def is_initial_value(self, call: Call) -> bool:
        """Whether its score can only be a starting value, such as -100, which no ending has."""
        return abs(self.score(call) or 0) not in self._terminal_scores and self.is_literal(call)

    def is_blend(self, call: Call) -> bool:
        """Whether its score is worked out, as an average is: no bound, constant or move's score."""
        return not (self.is_from_a_move(call) or self.bound_returned(call) or self.is_literal(call))

    def is_from_a_move(self, call: Call) -> bool:
        """Whether its score is that of one of its moves, negated or not."""
        return any(self.passes(m, call, f) for m in call.calls for f in (False, True))

    def passes(self, move: Call, call: Call, negates: bool) -> bool:
        """Whether the call's score is this move's, allowing for a discount on later wins."""
        score, given = self.score(call), self.score(move)
        if score is None or given is None:
            return False
        given = self.negated(given) if negates else given
        return score == given or any(
            score * given > 0 and isclose(abs(score), times * abs(given) - less)
            for times, less in self._discounts
        )

    def move_behind_score(self, call: Call) -> Call | None:
        """The move that the call's score came from, if that is plain."""
        for negates in [False, True] if self.negates is None else [self.negates]:
            if moves := [move for move in call.calls if self.passes(move, call, negates)]:
                named = [p for k, p in parts_of(call.search_call().value).items() if k != self._key]
                return next((m for m in moves if m.square in map(number_in, named)), moves[0])
        return None


# Arguments with these names may equal a score by chance.
_NO_BOUNDS = {"depth", "level", "ply", "player", "turn", "color", "colour", "sign", "me", "side"}
