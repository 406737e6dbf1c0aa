"""The report on a CS50 AI file. A fault is reported once, and not again for each caller."""

import ast
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations, islice

from ...checker.progress import Progress
from ...checker.report import Finding
from ...drawing.words import series
from ..mending import OUT_OF_TIME, crash_finding, edit_finding, edits_of, way_out
from ..program import Program, Unreadable
from ..report import Failure, ProgramReport
from ..rubric import CS50_ITEMS
from ..runner import OutOfTime, Runner
from .specification import Case, cases_for
from .trial import Flaw, Trial

MOST_STEPS = 40_000_000  # For the trials of one function's edits.
SAMPLE = 150


def is_cs50_file(program: Program) -> bool:
    return len(program.calls.keys() & {*CS50_ITEMS, "initial_state"}) >= 6


def check_cs50_file(runner: Runner, blank: ProgramReport, progress: Progress) -> ProgramReport:
    def flaw_of(name: str, put_right: Sequence[str] = ()) -> Flaw | None:
        return _whole_check(runner, name, put_right, progress)

    if not is_cs50_file(runner.program):
        lacking = [name for name in CS50_ITEMS if name not in runner.program.calls]
        raise Unreadable(f"The rubric is for a CS50 AI file, but this lacks {_names(lacking)}.")
    as_written = {name: flaw for name in CS50_ITEMS if (flaw := flaw_of(name))}
    charged, excused = _charge(as_written, runner.program, flaw_of)
    constants = Trial(runner, "result").changed_constants() if charged else ""
    failures, remarks = [], []
    for name, (flaw, put_right) in charged.items():
        words = f"{flaw.words}\n{flaw.crash.message}" if flaw.crash else flaw.words
        if flaw[:2] != as_written[name][:2]:
            words = f"With {_names(put_right)} put right, {words}"
        if flaw.case:
            rows = [list(flaw.case.board)[at : at + 3] for at in (0, 3, 6)]
            words += f"\nThe board was:\n    {rows}"
        try:
            finding = _place(runner, name, flaw, put_right, progress)
        except OutOfTime:
            finding, remarks = None, [OUT_OF_TIME]
        failures.append(Failure(name, words, board=flaw.case and flaw.case.board, finding=finding))
    not_judged = {}
    for name, stand_ins in excused.items():
        put_right = [each for each in stand_ins if each in charged] or stand_ins
        not_judged[name] = f"It goes wrong too, but holds with {_names(put_right)} put right."
    items = {name: None if name in excused else name not in charged for name in CS50_ITEMS}
    return replace(
        blank,
        items=blank.items | items,
        failures=tuple(failures),
        not_judged=not_judged,
        reading="It has the functions of CS50 AI's tictactoe.py. Each was tried on every position.",
        remarks=(*remarks, constants) if constants else tuple(remarks),
    )


def _whole_check(
    runner: Runner, name: str, put_right: Sequence[str], progress: Progress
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
    as_written: dict[str, Flaw],
    program: Program,
    flaw_of: Callable[[str, Sequence[str]], Flaw | None],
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


def _place(
    runner: Runner, name: str, flaw: Flaw, put_right: list[str], progress: Progress
) -> Finding | None:
    program = runner.program
    if flaw.crash and flaw.crash.location:
        return crash_finding(program, flaw.crash)
    if flaw.case is None or way_out(program):
        return None
    own = {name} | (program.calls[name] - CS50_ITEMS.keys())
    others = [n for n in program.tree.body if isinstance(n, ast.FunctionDef) and n.name not in own]
    linenos = set(range(program.source.count("\n") + 2))
    linenos = linenos.difference(*(range(n.lineno, (n.end_lineno or 0) + 1) for n in others))
    cases = [case for case in cases_for(name) if name != "minimax" or len(case.board.free) <= 5]
    witnesses: list[Case] = [flaw.case, *islice(cases, 0, None, len(cases) // SAMPLE)]
    before = runner.steps_taken
    for edit in edits_of(program, linenos):
        if (spent := (runner.steps_taken - before) / MOST_STEPS) >= 1:
            break
        progress.step(f"small changes to {name}", spent, 1)
        if not linenos.issuperset(site.lineno for site in edit.sites):
            continue
        with runner.trying(edit.source) as compiles:
            try:
                if not compiles:
                    continue
                left = Trial(runner, name, put_right).first_flaw(witnesses)
                left = left or _whole_check(runner, name, put_right, progress)
            except Unreadable:
                continue
        if left is None:
            return edit_finding(program, edit, f"`{name}` right on every position")
        if left.case:  # What refutes one edit is likely to refute the next.
            witnesses = list(dict.fromkeys([witnesses[0], left.case, *witnesses]))
    return None


def _names(names: Sequence[str]) -> str:
    return series((f"`{name}`" for name in names), "and")
