"""Choose which diagnoses to try on a strategy, and put their findings in order.

Only the experiments, in experiments/, may say where the fault is. The others say what was seen.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from .. import causes
from ..checker.finding import Finding
from ..checker.proof import Proof
from ..guard.reach import Reach
from ..strategy.adapt import Adapted
from ..tracing.functions import may_recurse
from . import symptoms
from .experiments.function_bench import bench_for
from .experiments.moves import Moves
from .experiments.placing import place_faults
from .patterns import knows_only_one_mark, missed_lines, where_a_learner_fails
from .probes import OutOfBudget, ProbeRunner
from .search.debugger import first_wrong_call
from .wrong_adapt import wrong_adapt


def findings(proof: Proof) -> list[Finding]:
    """The most useful come first."""
    if proof.ran_out_of_time or any(error.ran_out_of for error in proof.errors.values()):
        return _placed(proof, [])
    state = symptoms.depends_on_state(proof)
    search, reads_board_rightly = first_wrong_call(proof)
    # Another `adapt` can hide a search's bug by luck, so one that is read rightly is left alone.
    misfit = None if state or reads_board_rightly else _by_probes(proof, _misfit)
    seen = [each for each in (search, state) if each]
    placed = _placed(proof, [*seen, misfit] if misfit else seen)
    if misfit and not placed:  # Its answers were misread, so its calls and board prove nothing.
        found = [misfit]
    else:
        found = [*led_by(placed, seen), *_patterns(proof, seen, placed)]
    last = symptoms.fails_in_one_seat(proof), symptoms.loses_only_to_forks(proof)
    found += filter(None, last)
    # Once the fault is placed, the `return` that a mistake came out of may well be right.
    if not placed and not misfit and (rule := symptoms.mistakes_by_rule(proof)):
        found.append(rule)
    return sorted(found, key=lambda each: each.cause != causes.MISSED_LINES)


def _placed(proof: Proof, seen: Sequence[Finding]) -> list[Finding]:
    if not (proof.errors or proof.mistakes) or any(each.is_no_bug for each in seen):
        return []
    if proof.goes_by_the_clock:  # An edit could pass only by switching that off.
        return []
    with bench_for(proof.strategy, proof.context) as bench:
        if bench is None:
            return []
        goals = [Moves(bench, proof)]
        if not bench.searches:  # Right rules lose to forks too.
            goals[0].shows_a_slip = bool(proof.errors or proof.blunders)
            goals.append(Moves(bench, proof, only_lines=True))
        return place_faults(bench, goals, suspects_in(seen))


def _patterns(proof: Proof, seen: Sequence[Finding], placed: Sequence[Finding]) -> list[Finding]:
    """What its failures have in common. A fault that has been placed needs little of that."""
    known, found = {each.cause for each in seen}, list[Finding | None]()
    # A search that does not see a win may lack a line, and only the probes can say which.
    if not placed and known <= {causes.NO_CAUSE, causes.PAST_THE_END, causes.END_SCORE}:
        found.append(_by_probes(proof, _lines_or_mark))
    if not any(each.line for each in placed):
        found.append(where_a_learner_fails(proof))
    if causes.BOARD_CHANGED not in known:
        found.append(symptoms.leaves_stray_marks(proof))
    return [finding for finding in found if finding]


def suspects_in(explanations: Sequence[Finding]) -> set[tuple[str, int]]:
    faults = [each for each in explanations if each.cause not in ("", causes.DEPTH_LIMIT)]
    return {(each.function, each.lineno) for finding in faults for each in finding.returns}


def led_by(placed: Sequence[Finding], seen: Sequence[Finding]) -> list[Finding]:
    """What the experiments placed comes first, joined to what was seen of why."""
    if not placed:
        return list(seen)
    first, *others = placed
    lines = {(code.name, n) for each in placed for code in each.listings for n in code.marked}
    rest = [_with_tree_if_it_agrees(each, lines) if first.line else each for each in seen]
    why = next((each for each in rest if each.cause), None)
    if first.cause == causes.SMALL_CHANGE and why:  # It says where, and the other says why.
        rest.remove(why)
        where = {key: getattr(first, key) for key in ("function", "line", "listings", "hint")}
        words, edited = f"{first.words}\n{why.words}", {function for function, _ in lines}
        if edited and why.returns and not edited & {each.function for each in why.returns}:
            words += f" That is only where it shows: `{why.returns[0].function}` needs no change."
        first = replace(why, words=words, **where)
    return [first, *others, *rest]


def _with_tree_if_it_agrees(finding: Finding, lines: set[tuple[str, int]]) -> Finding:
    """Of two calls that disagree, the tree marks the first. It may be the other that is wrong."""
    placed = [each for each in finding.returns if (each.function, each.lineno) in lines]
    return replace(finding, tree=None) if placed and placed[0] != finding.returns[0] else finding


def _by_probes(
    proof: Proof, look: Callable[[Proof, ProbeRunner], Finding | None]
) -> Finding | None:
    """After an error or a blunder, try the strategy on probes. Its state is then put back."""
    if not (proof.errors or proof.blunders) or not Reach(proof.strategy, "").functions:
        return None
    finding, runner = None, ProbeRunner(proof.context.budget)
    with suppress(OutOfBudget):
        finding = look(proof, runner)
    proof.context.snapshot.restore()
    return None if runner.allowance.was_cut_short else finding


def _misfit(proof: Proof, runner: ProbeRunner) -> Finding | None:
    seats = "".join(seat.mark for seat in proof.seat_checks)
    strategy = proof.strategy
    return wrong_adapt(strategy, seats, runner) if isinstance(strategy, Adapted) else None


def _lines_or_mark(proof: Proof, runner: ProbeRunner) -> Finding | None:
    has_own_marks = isinstance(proof.strategy, Adapted) or may_recurse(proof.strategy)
    if not has_own_marks and (finding := knows_only_one_mark(proof.strategy, runner)):
        return finding
    return missed_lines(proof.strategy, runner) if proof.blunders else None
