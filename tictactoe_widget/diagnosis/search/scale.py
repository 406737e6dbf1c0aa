"""Learn what a search's scores mean, from the scores that it gives to finished boards.

Only one thing matters to a mistake: which scores say that one side, the `perspective`, is lost.
So a scale goes by order alone, whatever the size of the scores or the bonus for depth. From O's
perspective:

    X has won   a draw   O has won   the scale that fits
       10         0        -10       sign -1: low is good for O
       -1         0         -1       negates: each score is for the side to move
        1         0          1       negates, with sign -1: each is for the side that moved
        0         0          1       none, as a loss must be under a draw
"""

from collections import Counter
from dataclasses import dataclass
from itertools import product
from math import inf, nan

from ...logic.lines import OTHER
from ...tracing.calls import Call
from ...tracing.scores import ScoreReader
from .shape import winner_at


@dataclass(frozen=True)
class Scale:
    scoring: ScoreReader
    perspective: str
    sign: int  # 1 if high is good for that side when it is to move, and otherwise -1.
    negates: bool  # A score is for the side to move, or the one that moved, as in negamax.

    def worth(self, call: Call) -> float:
        """The call's score, turned so that higher is better for the side `perspective`."""
        score = self.scoring.score(call)
        if score is None:
            return nan
        # Scores turn about `centre`, which is 0 for `-value` and 0.5 for `1 - value`.
        is_turned = self.negates and call.turn != self.perspective
        return self.sign * (score - self.scoring.centre) * (-1 if is_turned else 1)

    def disorders(self, terminals: "Terminals") -> int:
        """In how many ways this scale fails to put a loss under a draw and a win."""
        lost, drawn, won = ({self.worth(call) for call in kind} for kind in terminals.kinds)
        pairs = [(lost, drawn), (lost, won)]
        return sum(bool(low and high) and max(low) >= min(high) for low, high in pairs)

    def ranks_wins_rightly(self, terminals: "Terminals") -> bool:
        """Whether it puts no win under a draw. Such a fault misses wins, but loses nothing."""
        _, drawn, won = ({self.worth(call) for call in kind} for kind in terminals.kinds)
        return not (drawn and won) or max(drawn) <= min(won)


class Terminals:
    """The calls at the end of a game, by how it ended for the side `perspective`."""

    def __init__(self, leaves: list[Call], perspective: str) -> None:
        self.lost, self.drawn, self.won = self.kinds = [
            [call for call in leaves if winner_at(call) == winner]
            for winner in (OTHER[perspective], "", perspective)
        ]


def scales_for(scoring: ScoreReader, terminals: Terminals, perspective: str) -> list[Scale]:
    """The scales that fit the finished boards, the likeliest first."""
    draws = set(map(scoring.score, terminals.drawn))
    if sum(map(bool, terminals.kinds)) < 2 or draws & {inf, -inf}:
        return []
    every = [Scale(scoring, perspective, *each) for each in product((1, -1), (False, True))]
    fit = [scale for scale in every if not scale.disorders(terminals)]
    # A search that scores a win under a draw can still be read, if it was seen to score a loss.
    fit = [s for s in fit if s.ranks_wins_rightly(terminals) or (terminals.lost and _agrees(s))]
    return sorted(fit, key=lambda s: (not _agrees(s), not s.ranks_wins_rightly(terminals)))


def _agrees(scale: Scale) -> bool:
    """Whether it negates scores just if the search's calls were seen to, as they pass them up."""
    return scale.negates == scale.scoring.negates


def choice_of(scoring: ScoreReader, calls: list[Call], side: str) -> str:
    """Whether one side's calls keep the "largest" score or the "smallest". "" if unclear."""
    seen: Counter[str] = Counter()
    negates = bool(scoring.negates)
    for call in calls:
        moves = scoring.scores_of_moves(call) if call.turn == side else []
        has_a_choice = len(set(moves)) > 1
        # A call that returns alpha or beta, or its starting value, has kept no move's score.
        if has_a_choice and not (scoring.bound_returned(call) or scoring.is_initial_value(call)):
            in_order = sorted(moves, reverse=negates)  # As they stand after any negation.
            ends = {"smallest": in_order[0], "largest": in_order[-1]}
            kept = [
                w for w in ends if scoring.passes(call.calls[moves.index(ends[w])], call, negates)
            ]
            if len(kept) == 1:
                seen[kept[0]] += 1
    return next((word for word, times in seen.items() if times >= 0.9 * seen.total()), "")
