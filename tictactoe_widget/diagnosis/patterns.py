"""Ask a strategy about more boards, to see what its failures have in common.

They may lie on a few lines, come with one mark only, or be where a learner has not learned.
A learner is a strategy that does not search, and that looks its moves up in a large table.
"""

from collections import Counter, defaultdict
from contextlib import ExitStack, suppress
from typing import Any

from .. import causes
from ..checker.finding import Finding
from ..checker.proof import Proof
from ..drawing.words import label, series
from ..guard.reach import Reach
from ..guard.slots import LARGE, Pairs, swapped
from ..logic.board import Board
from ..logic.lines import LINE_NAMES, LINES, OTHER
from ..logic.solver import result
from ..strategy.answers import Strategy
from ..tracing.functions import may_recurse
from .probes import OutOfBudget, ProbeRunner, all_probes, some_probes, spread
from .symptoms import answer_text

OFTEN = 0.2  # A share of probes missed. It is low, since many are met by luck.

MOST_BOARDS = 200  # With a mistake, and as many without.
FEWEST_FOR_A_PATTERN = 10


def missed_lines(strategy: Strategy, runner: ProbeRunner) -> Finding | None:
    """Whether the wins and blocks that it misses all lie on a few lines."""
    answers = [(p, square) for p in all_probes() for square in runner.ask(strategy, p.board)]
    misses = {probe: square for probe, square in answers if not probe.is_met_by((square,))}
    if len(set(misses.values())) < 2:  # A favourite square would explain that.
        return None
    tried, missed = (Counter(probe.line for probe in each) for each in (all_probes(), misses))
    shares = {line: missed[line] / tried[line] for line in LINES}
    lines = [line for line in LINES if shares[line] >= OFTEN]
    # A search that cannot see one line goes wrong on the others too, but far less.
    rest = max((shares[line] for line in LINES if line not in lines), default=0)
    if not 1 <= len(lines) <= 4 or min(shares[line] for line in lines) < 4 * rest:
        return None
    probe = next(each for each in misses if each.line in lines)
    names = series((f"{'-'.join(map(label, line))} ({LINE_NAMES[line]})" for line in lines), "and")
    rates = series((f"{shares[line]:.0%}" for line in lines), "and")
    others = f"at most {rest:.1%} on any other line" if rest else "none on the other lines"
    words = (
        f"It misses wins or blocks on {'one line' if len(lines) == 1 else 'these lines'}, {names}. "
        f"It failed {rates} of the test boards there, and {others}. On `{probe.board!r}` it plays "
        f"{label(misses[probe])}."
    )
    return Finding(causes.MISSED_LINES, words, probe.board)


def knows_only_one_mark(strategy: Strategy, runner: ProbeRunner) -> Finding | None:
    """Whether it can play one mark, and not the other until the marks are swapped."""
    able = [mark for mark in "XO" if runner.skills(strategy, mark).share_met == 1]
    if len(able) != 1:
        return None
    mark = OTHER[able[0]]
    if runner.skills(lambda board: strategy(_swapped(board)), mark).share_met < 1:
        return None
    for probe in some_probes(mark):
        squares = runner.ask(strategy, probe.board)
        if not probe.is_met_by(squares):
            when_swapped = runner.ask(strategy, _swapped(probe.board))
            return Finding(
                causes.OWN_MARK,
                f"It finds every win and block that was tried as {able[0]}, but not as {mark}. On "
                f"`{probe.board!r}` it gives {answer_text(squares)}, and with X and O swapped it "
                f"rightly gives {answer_text(when_swapped)}. Treat both "
                "alike: `board.turn` is its own mark, and `board.opponent` is the other.",
                probe.board,
            )
    return None


def _swapped(board: Board) -> Board:
    return Board([mark and OTHER[mark] for mark in board], turn=board.opponent)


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
    """Whether its mistakes are on positions that it never met, or where a draw was best."""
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
        for board in spread(boards, MOST_BOARDS):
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
        finding = _learner_finding(proof, tables[0].name, looked_up(list(wrong)), looked_up(others))
    proof.context.snapshot.restore()
    return None if runner.allowance.was_cut_short else finding


def _learner_finding(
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
