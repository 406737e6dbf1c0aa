"""Choose which diagnoses to try on a strategy, and put their findings in order.

Each diagnosis is a function, named for its fault, that gives a `Finding` or None.
"""

from contextlib import suppress

from .. import causes
from ..checker.proof import Proof
from ..checker.report import Finding
from ..guard.reach import Reach
from ..strategy.adapt import Adapted
from . import symptoms
from .own_mark import knows_only_one_mark
from .probes import OutOfBudget, ProbeRunner
from .search.first_wrong_call import first_wrong_call
from .wrong_adapt import wrong_adapt
from .wrong_lines import wrong_lines
from .wrong_text import wrong_text


def findings(proof: Proof) -> list[Finding]:
    """The most useful come first. There are none if time or memory cut the proof short."""
    if proof.ran_out_of_time or any(error.ran_out_of for error in proof.errors.values()):
        return []
    state = symptoms.depends_on_state(proof)
    search, reads_board_rightly = first_wrong_call(proof)
    experiment = None
    if not state and not (reads_board_rightly and _explains_enough(search)):
        experiment = _by_experiment(proof, reads_board_rightly)

    if _has_cause(experiment, causes.WRONG_ADAPT):
        found = [experiment]  # Its answers were misread, so its calls and its board prove nothing.
    elif _has_cause(experiment, causes.MISSED_LINES, causes.INVENTED_LINE):
        found = [experiment, search]  # The faulty line is why the search went wrong.
    else:
        found = [search, state, experiment]
    if not any(_has_cause(each, causes.WRONG_ADAPT, causes.BOARD_CHANGED) for each in found):
        found.append(symptoms.leaves_stray_marks(proof))
    found += [symptoms.fails_in_one_seat(proof), symptoms.loses_only_to_forks(proof)]
    return [finding for finding in found if finding]


def _has_cause(finding: Finding | None, *wanted: str) -> bool:
    return finding is not None and finding.cause in wanted


def _explains_enough(search: Finding | None) -> bool:
    """A search that does not see a win may lack a line, and only the experiments can say which."""
    return search is not None and not _has_cause(search, "", causes.PAST_THE_END, causes.END_SCORE)


def _by_experiment(proof: Proof, reads_board_rightly: bool) -> Finding | None:
    """After an error or a blunder, try the strategy on probes. Its state is then put back."""
    has_failed = proof.errors or any(mistake.is_blunder for mistake in proof.mistakes)
    if not has_failed or not Reach(proof.strategy, "").functions:
        return None
    finding, runner = None, ProbeRunner(proof.context.budget)
    with suppress(OutOfBudget):
        finding = _first_that_explains(proof, reads_board_rightly, runner)
    proof.context.state.restore()
    return None if runner.allowance.was_cut_short else finding


def _first_that_explains(
    proof: Proof, reads_board_rightly: bool, runner: ProbeRunner
) -> Finding | None:
    strategy, errors = proof.strategy, list(proof.errors.values())
    blunders = [mistake for mistake in proof.mistakes if mistake.is_blunder]
    finding = None
    # Another `adapt` can hide a search's bug by luck, so one that is read rightly is left alone.
    if isinstance(strategy, Adapted) and not reads_board_rightly:
        finding = wrong_adapt(strategy, "".join(seat.mark for seat in proof.seat_checks), runner)
    if not isinstance(strategy, Adapted):
        boards = [e.board for e in errors[:5] if e.board] + [m.board for m in blunders[-5:]]
        finding = wrong_text(strategy, boards, runner)
        if not finding and not reads_board_rightly:
            finding = knows_only_one_mark(strategy, runner)
    if not finding and blunders:
        finding = wrong_lines(strategy, runner)
    return finding
