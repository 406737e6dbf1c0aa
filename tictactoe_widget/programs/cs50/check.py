"""The report on a CS50 AI file. A fault is reported once, and not again for each caller."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import combinations

from ...checker.finding import Finding
from ...checker.progress import Progress
from ...diagnosis.experiments.goals import Goal
from ...diagnosis.experiments.helper_calls import Spelling
from ...diagnosis.experiments.moves import SMALL
from ...diagnosis.experiments.placing import place_faults
from ...diagnosis.findings import led_by, suspects_in
from ...drawing.words import code_names
from ..bench import OUT_OF_TIME, FileBench, crash_finding
from ..program import Program, UnreadableProgram
from ..report import Checked, Failure, ProgramReport
from ..rubric import CS50_ITEMS
from ..runner import OutOfTime, Runner
from .specification import TestCase, cases_for, rows_of
from .trial import Flaw, Trial

_SQUARES = tuple(str(divmod(square, 3)) for square in range(9))  # As the assignment writes them.

SAMPLE = 150

FlawOf = Callable[[str, Sequence[str]], Flaw | None]  # The whole check, with some put right.


def is_cs50_file(program: Program) -> bool:
    return len(program.calls.keys() & {*CS50_ITEMS, "initial_state"}) >= 6


def check_cs50_file(runner: Runner, blank: ProgramReport, progress: Progress) -> Checked:
    flaw_of = partial(_whole_check, runner, progress)
    if not is_cs50_file(runner.program):
        lacking = code_names([name for name in CS50_ITEMS if name not in runner.program.calls])
        raise UnreadableProgram(f"The rubric is for a CS50 AI file, but this lacks {lacking}.")
    as_written = {name: flaw for name in CS50_ITEMS if (flaw := flaw_of(name, []))}
    charged, excused = _charge(as_written, runner.program, flaw_of)
    constants = Trial(runner, "result").changed_constants() if charged else ""
    not_judged = {}
    for name, stand_ins in excused.items():
        put_right = [each for each in stand_ins if each in charged] or stand_ins
        not_judged[name] = f"It goes wrong too, but holds with {code_names(put_right)} put right."
    items = {name: None if name in excused else name not in charged for name in CS50_ITEMS}
    report = replace(
        blank,
        items=blank.items | items,
        failures=tuple(_failure(name, as_written[name], *charged[name]) for name in charged),
        not_judged=not_judged,
        reading="It has the functions of CS50 AI's tictactoe.py. Each was tried on every position.",
        remarks=(constants,) if constants else (),
    )

    def with_faults_placed() -> ProgramReport:
        failures, hold = list(report.failures), [name for name in items if items[name]]
        try:
            for at, (name, (flaw, put_right)) in enumerate(charged.items()):
                found = _place(Trial(runner, name, put_right), flaw, hold, progress)
                failures[at] = replace(failures[at], findings=tuple(found))
        except OutOfTime:
            return replace(report, failures=tuple(failures), remarks=(*report.remarks, OUT_OF_TIME))
        return replace(report, failures=tuple(failures))

    return report, with_faults_placed


def _failure(name: str, as_written: Flaw, flaw: Flaw, put_right: list[str]) -> Failure:
    words = f"{flaw.words}\n{flaw.crash.message}" if flaw.crash else flaw.words
    if flaw[:2] != as_written[:2]:
        words = f"With {code_names(put_right)} put right, {words}"
    if flaw.case:
        words += f"\nThe board was:\n    {rows_of(flaw.case.board)}"
    return Failure(name, words, board=flaw.case and flaw.case.board)


def _whole_check(
    runner: Runner, progress: Progress, name: str, put_right: Sequence[str]
) -> Flaw | None:
    trial, cases = Trial(runner, name, put_right), list(cases_for(name))
    if name != "minimax":
        return trial.first_flaw(progress.through(name, cases))
    trial.speed_up()
    flaw = trial.first_flaw(progress.through(name, cases))
    if flaw is None or flaw.case is None:
        return flaw
    # Only the file as it was written can be accused.
    plain = Trial(runner, name, put_right)
    return plain.first_flaw([flaw.case]) or plain.first_flaw(progress.through(name, cases))


def _charge(
    as_written: dict[str, Flaw], program: Program, flaw_of: FlawOf
) -> tuple[dict[str, tuple[Flaw, list[str]]], dict[str, list[str]]]:
    """Those that are at fault and those that only call one, each with what was put right for it."""
    charged: dict[str, tuple[Flaw, list[str]]] = {}
    excused: dict[str, list[str]] = {}
    for name in sorted(as_written, key=lambda name: len(program.calls.get(name, ()))):
        called = [each for each in [*charged, *excused] if each in program.calls.get(name, ())]
        # It may rely on what one of them does, and need only another put right.
        for put_right in _subsets(called):
            if not (flaw := flaw_of(name, put_right) if put_right else as_written[name]):
                excused[name] = put_right
                break
            charged.setdefault(name, (flaw, put_right))
        if name in excused:
            charged.pop(name, None)
    return {name: charged[name] for name in CS50_ITEMS if name in charged}, excused


def _subsets(names: list[str]) -> Iterator[list[str]]:
    """All of them first, and then all but one."""
    yield names
    yield from map(list, combinations(names, len(names) - 1) if len(names) > 1 else ())


def _place(trial: Trial, flaw: Flaw, hold: list[str], progress: Progress) -> list[Finding]:
    runner = trial.runner
    crashed = crash_finding(runner.program, flaw.crash)
    if flaw.case is None:
        return crashed
    is_a_search = trial.name == "minimax" and not flaw.case.board.is_over
    seen = trial.first_wrong_call(flaw.case.board, progress) if is_a_search else []
    goal = RightEverywhere(trial, flaw.case, hold, progress)
    bench = FileBench(runner, goal.set_up, Spelling({"X": "X", "O": "O"}), progress)
    bench.under_test, bench.searches = trial.name, trial.name == "minimax"
    checked = [name for name in hold if trial.name not in runner.program.calls[name]]
    with bench.running():
        placed = place_faults(bench, [goal], suspects_in(seen), checked)
    return [replace(each, own_numbers=_SQUARES) for each in led_by(placed or crashed, seen)]


class RightEverywhere(Goal):
    """The goal of an experiment on one function, while those that `hold` go on holding.

    Make it before any edit.
    """

    def __init__(self, trial: Trial, failed: TestCase, hold: list[str], progress: Progress) -> None:
        self._runner, self._name, self._put_right = trial.runner, trial.name, trial.put_right
        self._failed, self._hold, self._progress = failed, hold, progress
        self._constants = trial.constants()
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
            self._note(
                flaw := _whole_check(self._runner, self._progress, self._name, self._put_right)
            )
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
