"""Learn what a search's scores mean, from the scores that it gives to finished boards.

Only one thing matters to a mistake: which scores say that one side, the victim, is lost.
So a scale goes by order alone, whatever the size of the scores or the bonus for depth.
"""

from collections import Counter
from dataclasses import dataclass
from itertools import product
from math import inf, nan

from ...guard.calls import Call
from ...logic.lines import OTHER
from ...strategy.values import Values
from .shape import winner_at


@dataclass(frozen=True)
class Scale:
    values: Values
    victim: str
    sign: int  # 1 if high is good for the victim when it is to move, and otherwise -1.
    flips: bool  # A score is for the side to move, or the one that moved, as in negamax.

    def worth(self, call: Call) -> float:
        """The call's score, turned so that higher is better for the victim."""
        score = self.values.score(call)
        if score is None:
            return nan
        is_turned = self.flips and call.turn != self.victim
        return self.sign * (score - self.values.centre) * (-1 if is_turned else 1)

    def faults(self, ends: "Ends") -> int:
        """In how many ways this scale fails to put a loss under a draw and a win."""
        lost, drawn, won = ({self.worth(call) for call in kind} for kind in ends.kinds)
        pairs = [(lost, drawn), (lost, won)]
        return sum(bool(low and high) and max(low) >= min(high) for low, high in pairs)

    def is_neat(self, ends: "Ends") -> bool:
        """Whether it puts no win under a draw, which would cost wins and no game."""
        _, drawn, won = ({self.worth(call) for call in kind} for kind in ends.kinds)
        return not (drawn and won) or max(drawn) <= min(won)


class Ends:
    """Some calls that went no further, by how the game ends for the victim."""

    def __init__(self, leaves: list[Call], victim: str) -> None:
        self.lost, self.drawn, self.won = self.kinds = [
            [call for call in leaves if winner_at(call) == winner]
            for winner in (OTHER[victim], "", victim)
        ]


def scales_for(values: Values, ends: Ends, victim: str) -> list[Scale]:
    """The scales that fit the finished boards, the likeliest first."""
    if sum(map(bool, ends.kinds)) < 2 or {inf, -inf} & set(map(values.score, ends.drawn)):
        return []
    every = [Scale(values, victim, *each) for each in product((1, -1), (False, True))]
    fit = [scale for scale in every if not scale.faults(ends)]
    fit = [scale for scale in fit if scale.is_neat(ends) or (ends.lost and _agrees(scale))]
    return sorted(fit, key=lambda scale: (not _agrees(scale), not scale.is_neat(ends)))


def _agrees(scale: Scale) -> bool:
    return scale.flips == scale.values.flips


def picks(values: Values, calls: list[Call], side: str) -> str:
    """Whether one side's calls keep the "largest" score or the "smallest". "" if unclear."""
    seen: Counter[str] = Counter()
    flips = bool(values.flips)
    for call in calls:
        moves = values.scores_of_moves(call) if call.turn == side else []
        if len(set(moves)) > 1 and not values.is_given(call) and not values.is_start(call):
            in_order = sorted(moves, reverse=flips)
            ends = {"smallest": in_order[0], "largest": in_order[-1]}
            kept = [w for w in ends if values.passes(call.calls[moves.index(ends[w])], call, flips)]
            seen.update(kept * (len(kept) == 1))
    return next((word for word, times in seen.items() if times >= 0.9 * seen.total()), "")
