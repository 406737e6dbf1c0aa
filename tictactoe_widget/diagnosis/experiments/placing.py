"""Run the experiments in turn, and give a finding for each fault that one of them places.

1. Test the helpers. For each that is faulty, look for a small edit that puts it right.
2. If failures are left with those put right, look for a small edit to the rest.
3. If none is found, see whether the tests of the helpers have left only one function.
"""

from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from types import FunctionType

from ... import causes
from ...checker.finding import Finding
from ...drawing.words import code_names
from ...guard.reach import global_names
from ..probes import OutOfBudget
from .bench import Bench, calls_seen
from .goals import Goal
from .helpers import Fit, HelperTests, Truth
from .mending import Linenos, Mender
from .messages import helper_finding, mend_finding
from .parts import TopLevel

MOST_FOR_ONE_TRIAL = 1 / 25  # Of all trials. Past that, too few edits could be tried.


def place_faults(
    bench: Bench,
    goals: Sequence[Goal],
    suspects: Collection[tuple[str, int]] = (),
    checked: Collection[str] = (),
    given: str = "",
) -> list[Finding]:
    """The goal that it is best to reach comes first. `suspects` are functions and lines.

    Right code is not edited: the functions that have been `checked`, with all that only they call,
    and what still reads as in the source that a lesson has `given`.
    """
    placer = _Placer(bench, suspects, given)
    with suppress(OutOfBudget):
        placer.run(goals, checked)
    return placer.findings


class _Placer:
    def __init__(self, bench: Bench, suspects: Collection[tuple[str, int]], given: str) -> None:
        self._bench, self._suspects = bench, suspects
        self._parts = [part for part in bench.parts if part.source.strip() not in given]
        self.findings: list[Finding] = []  # Those so far, which are kept if the budget runs out.
        self._goals: list[Goal] = []
        self._ran: list[FunctionType] = []

    def run(self, goals: Sequence[Goal], checked: Collection[str]) -> None:
        bench = self._bench
        for goal in goals:
            bench.reset()
            self._goals += [goal] if goal.start() else []
        if not self._goals:
            return
        bench.reset()
        skipped = {each.__code__ for each in bench.functions if each.__name__ in checked}
        self._tests = tests = HelperTests(bench, self._goals[-1])
        with bench.outside_trials():
            samples = calls_seen(self._goals[-1].run_some, skipped)
            self._ran = [each for each in bench.functions if each.__code__ in samples]
            tests.run(samples)
        self._blame_helpers(tests.faulty)
        self._blame_the_rest()
        if tests.left and not self.findings:
            self._name_what_is_left()

    def _blame_the_rest(self) -> None:
        tests = self._tests
        is_unsure = tests.left or any(fit.is_exactly for fit in tests.faulty)
        # One edit that mends everything outweighs a helper that only seems to be faulty.
        only_seems_faulty = tests.faulty and is_unsure and not self.findings[0].line
        if only_seems_faulty and (found := self._edit_the_rest([])):
            self.findings = [found]
        elif tests.left and (found := self._edit_the_rest(tests.faulty)):
            self.findings.append(found)
        elif tests.left and tests.unconfirmed:
            # A fault in the rest may have hidden what the helpers' faults do.
            both = tests.faulty + tests.unconfirmed
            if found := self._edit_the_rest(both):
                self._blame_helpers(tests.unconfirmed)
                self.findings.append(found)

    def _name_what_is_left(self) -> None:
        """A search that made a wrong call is at fault, if all else that ran has been cleared."""
        cleared = self._tests.exact
        left = [f.__name__ for f in self._ran if f not in cleared and f.__name__ != "<lambda>"]
        if len(left) == 1 and cleared and left[0] in dict(self._suspects):
            names = code_names(helper.__name__ for helper in cleared)
            words = (
                f"Look in `{left[0]}`, and at the values that it is first given, since {names} "
                "passed a test on every board."
            )
            self.findings.append(Finding(causes.SMALL_CHANGE, words, function=left[0]))

    def _blame_helpers(self, fits: Sequence[Fit]) -> None:
        tests = self._tests
        for fit in fits:
            is_only = len(fits) == 1 and not tests.left
            finding = helper_finding(fit, is_only, is_hidden=fit in tests.unconfirmed)
            self.findings.append(finding)
            others = [each for each in tests.faulty + tests.unconfirmed if each is not fit]
            mender = Mender(self._bench, self._lines_of(self._bench.used_by(fit.helper), others))
            with tests.put_right(others):
                mend = mender.mend([Truth(self._bench, fit)])
            if mend and is_only and fit.is_near:  # A far one has had its whole check.
                with mender.applied(mend.edit), self._bench.outside_trials():
                    mend = mend._replace(outcome=self._goals[-1].whole_check() or mend.outcome)
            elif not mend and is_only and not fit.is_exactly:  # Another slip may do no harm.
                mend = mender.mend(self._goals)
            if mend:
                found = mend_finding(mend)
                words = f"{found.words}\n{finding.words}"
                joined = replace(found, cause=finding.cause, words=words, board=finding.board)
                self.findings[-1] = joined

    def _lines_of(self, functions: Iterable[FunctionType], put_right: Sequence[Fit]) -> Linenos:
        """Of those among these that may be at fault, and of the tables that they use."""
        right = [*self._tests.right, *(fit.helper for fit in put_right)]
        wanted = {each for each in functions if each in self._ran and each not in right}
        names = {name for function in wanted for name in global_names(function.__code__)}
        return {
            part: part.linenos if wanted & set(part.functions) else part.lines_that_set(names)
            for part in self._parts
        }

    def _edit_the_rest(self, put_right: Sequence[Fit]) -> Finding | None:
        bench, lines = self._bench, self._lines_of(self._ran, put_right)
        lines |= {part: part.linenos for part in self._parts if isinstance(part, TopLevel)}
        with self._tests.put_right(put_right):
            bench.reset()
            spent = bench.trials_spent
            goals = [goal for goal in self._goals if goal.flaws() is None]
            if bench.is_weak_on_purpose([part for part in lines if lines[part]]):
                return None
            if not goals or bench.trials_spent - spent > MOST_FOR_ONE_TRIAL:
                return None
            mend = Mender(bench, lines, self._suspects).mend(goals)
        if mend is None:
            return None
        finding = mend_finding(mend)
        if not put_right:
            return finding
        names = code_names(fit.helper.__name__ for fit in put_right)
        words = f"With {names} put right, {finding.words[0].lower()}{finding.words[1:]}"
        return replace(finding, words=words)
