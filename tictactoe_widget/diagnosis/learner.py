"""Say where a learner's mistakes are: on positions that it never met, or where a draw was best.

A learner is a strategy that does not search, and that looks its moves up in a large table.
"""

from collections import defaultdict
from contextlib import ExitStack, suppress
from typing import Any

from .. import causes
from ..checker.finding import Finding
from ..checker.proof import Proof
from ..guard.reach import Reach
from ..guard.slots import LARGE, Pairs, swapped
from ..logic.board import Board
from ..logic.solver import result
from ..tracing.functions import may_recurse
from .probes import OutOfBudget, ProbeRunner

MOST_BOARDS = 200  # With a mistake, and as many without.
FEWEST_FOR_A_PATTERN = 10


class _Watched(dict[Any, Any]):
    """A copy of a table, which notes whether each key that is looked up was in it at the start."""

    def __init__(self, table: dict[Any, Any], lookups: list[bool]) -> None:
        super().__init__(table)
        self._table, self._lookups = table, lookups

    def __contains__(self, key: object) -> bool:
        self._lookups.append(key in self._table)
        return super().__contains__(key)

    def __getitem__(self, key: Any) -> Any:
        factory = getattr(self._table, "default_factory", None)
        if key not in self and factory:
            self[key] = factory()
        return super().__getitem__(key)

    def get(self, key: Any, default: Any = None) -> Any:
        self._lookups.append(key in self._table)
        return super().get(key, default)

    def setdefault(self, key: Any, default: Any = None) -> Any:
        return self[key] if key in self else super().setdefault(key, default)


def where_a_learner_fails(proof: Proof) -> Finding | None:
    reach = Reach(proof.strategy, "", 100_000)
    tables = [s for s in reach.outside_tables if type(s) is Pairs and s.size() > LARGE]
    tables = [slot for slot in tables if type(slot.held) in (dict, defaultdict)]
    if not tables or not proof.mistakes or may_recurse(proof.strategy):
        return None
    wrong = dict.fromkeys(mistake.board for mistake in proof.mistakes)
    others = [board for player in proof.players for board in player.offers if board not in wrong]
    lookups: list[bool] = []
    runner, finding = ProbeRunner(proof.context.budget), None

    def looked_up(boards: list[Board]) -> dict[Board, list[bool]]:
        found = {}
        for board in boards[:: len(boards) // MOST_BOARDS + 1]:
            lookups.clear()
            runner.ask(proof.strategy, board)
            found[board] = lookups.copy()
        return found

    with suppress(OutOfBudget), ExitStack() as swaps:
        for table in tables:
            watched = _Watched(table.held, lookups)
            for slot in reach.outside_tables:
                if slot.size() <= LARGE and any(each is table.held for each in slot.read()):
                    swaps.enter_context(swapped(slot, table.held, watched))
        finding = _finding(proof, tables[0].name, looked_up(list(wrong)), looked_up(others))
    proof.context.snapshot.restore()
    return None if runner.allowance.was_cut_short else finding


def _finding(
    proof: Proof, table: str, wrong: dict[Board, list[bool]], others: dict[Board, list[bool]]
) -> Finding | None:
    """Each board comes with whether the table had each key that was looked up for it."""
    if not any(wrong.values()):
        return None
    unseen, also_unseen = ([b for b in each if not all(each[b])] for each in (wrong, others))
    share, usual = len(unseen) / len(wrong), len(also_unseen) / max(len(others), 1)
    if share >= 0.5 and share > usual:
        words = (
            f"Its mistakes are mostly where it has not learned. In {len(unseen)} of {len(wrong)} "
            f"positions with a mistake, it looked up something that `{table}` has never seen, as "
            f"on `{unseen[0]!r}`. Where it made none, that share is {usual:.0%}."
        )
        return Finding(causes.NEVER_SEEN, words, unseen[0])
    drawn = [board for board in wrong if result(board) == "draw"]
    if len(drawn) == len(wrong) >= FEWEST_FOR_A_PATTERN:
        words = (
            f"All {len(drawn)} of the positions with a mistake that were looked at are ones where "
            f"only a draw could be had, such as `{drawn[0]!r}`. It never lost from a winning one."
        )
        return Finding(causes.ONLY_DRAWS, words, drawn[0])
    return None
