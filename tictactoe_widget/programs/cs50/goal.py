"""The goal of an experiment on one function of a CS50 AI file: to be right on every position."""

from collections.abc import Callable, Sequence
from functools import cache

from ...diagnosis.experiments.goals import Goal
from ...diagnosis.experiments.moves import SMALL
from ..program import UnreadableProgram
from ..runner import Runner
from .specification import TestCase, cases_for
from .trial import Flaw, Trial

SAMPLE = 150

FlawOf = Callable[[str, Sequence[str]], Flaw | None]  # The whole check, with some put right.


class RightEverywhere(Goal):
    """Make it before any edit. Those that `hold` must go on holding."""

    def __init__(
        self, trial: Trial, failed: TestCase, hold: Sequence[str], flaw_of: FlawOf, runner: Runner
    ) -> None:
        self._name, self._put_right = trial.name, trial.put_right
        self._constants = trial.constants()
        self._runner, self._failed, self._hold, self._flaw_of = runner, failed, hold, flaw_of
        self._witnesses = [failed, *_sample_for(self._name)]
        self._passing = [case for case in self._witnesses[::5] if not trial.first_flaw([case])]

    def set_up(self) -> None:
        """Import the file."""
        self._first_flaw([])

    def flaws(self) -> int | None:
        flaw = self._first_flaw(self._witnesses)
        self._note(flaw)
        return None if flaw else 0

    def whole_check(self) -> str:
        try:
            self._note(flaw := self._flaw_of(self._name, self._put_right))
            others = (Trial(self._runner, name) for name in self._hold)
            if flaw or any(each.first_flaw(_sample_for(each.name)) for each in others):
                return ""
        except UnreadableProgram:
            return ""
        return f"`{self._name}` right on every position"

    def run_some(self) -> None:
        self.run_passing()
        self.run_failing()

    def run_failing(self) -> None:
        self._first_flaw([self._failed])

    def run_passing(self) -> None:
        self._first_flaw(self._passing)

    def _first_flaw(self, cases: Sequence[TestCase]) -> Flaw | None:
        try:
            trial = Trial(self._runner, self._name, self._put_right)
        except UnreadableProgram:
            return Flaw(None, "It cannot be imported.")
        if trial.constants() != self._constants:
            return Flaw(None, "Its marks have been changed.")
        return trial.first_flaw(cases)

    def _note(self, flaw: Flaw | None) -> None:
        """What refutes one edit is likely to refute the next."""
        if flaw and flaw.case and flaw.case != self._witnesses[0]:
            self._witnesses = list(dict.fromkeys([self._failed, flaw.case, *self._witnesses]))


@cache
def _sample_for(name: str) -> list[TestCase]:
    cases = [c for c in cases_for(name) if name != "minimax" or len(c.board.free) <= SMALL]
    return cases[:: len(cases) // SAMPLE]
