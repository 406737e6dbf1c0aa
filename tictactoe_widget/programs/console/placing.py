"""Find the line behind each item that fails, and charge one fault to one item.

A crash gives its line. Otherwise the experiments look for it. Other items that their mend makes
hold had the same fault.
"""

import ast
from collections.abc import Callable
from dataclasses import replace

from ... import causes
from ...checker.finding import Finding
from ...checker.progress import Progress
from ...diagnosis.experiments.edits import is_an_exit
from ...diagnosis.experiments.mending import lines_of_the_failure
from ...diagnosis.experiments.placing import place_faults
from ..bench import OUT_OF_TIME, FileBench, crash_finding
from ..report import ProgramReport
from ..runner import OutOfTime, Runner
from ..terminal import typed
from .goal import ItemHolds
from .items import OF_PLAY, Evidence

_SAME_FAULT = 'It goes wrong here too, through the fault that fails "{}".'
_WAYS_OUT = ast.Break, ast.Return, ast.Raise


def with_faults_placed(
    report: ProgramReport,
    runner: Runner,
    evidence: Evidence,
    examine_all: Callable[[], Evidence],
    progress: Progress,
) -> ProgramReport:
    """It changes no points."""
    findings: dict[str, list[Finding]] = {}  # By item.
    same_fault: dict[str, str] = {}  # By item, the one that is charged.
    crashes: dict[object, str] = {}  # The first item for each line and kind of crash.
    # Of the items that one fault breaks, it is charged to the one where it shows soonest.
    for item, fault in sorted(evidence.faults.items(), key=lambda each: len(typed(each[1].keys))):
        if item in same_fault:
            continue
        if fault.crash and (at := fault.crash.location):
            first = crashes.setdefault((at.code.co_filename, at.lineno, fault.crash.kind), item)
            if first != item and item in OF_PLAY:
                same_fault[item] = first
                continue
        findings[item] = crash_finding(runner.program, fault.crash)
        if fault.crash and len(evidence.faults) == 1:
            continue
        try:
            goal = ItemHolds(runner, evidence, item, examine_all)
            findings[item] = _findings(runner, goal, progress) or findings[item]
            same_fault |= {each: item for each in goal.mended if each not in findings}
        except OutOfTime:
            report = replace(report, remarks=(OUT_OF_TIME,))
    charged = [each for each in report.failures if each.item not in same_fault]
    reasons = {item: _SAME_FAULT.format(first) for item, first in same_fault.items()}
    return replace(
        report,
        items=report.items | dict.fromkeys(same_fault),
        failures=tuple(replace(f, findings=tuple(findings.get(f.item, ()))) for f in charged),
        not_judged=report.not_judged | reasons,
    )


def _findings(runner: Runner, goal: ItemHolds, progress: Progress) -> list[Finding]:
    bench = FileBench(runner, goal.set_up, goal.spelling, progress)
    if goal.witness.failed.crash:  # That has a line already, so only the likeliest edits are tried.
        bench.share_for_trials /= 4
    with bench.running():
        found = place_faults(bench, [goal])
        if goal.witness.stopped_early and not found:
            found = _where_it_stopped(bench, goal)
    return [replace(each, own_numbers=goal.setup.reading.own_numbers) for each in found]


def _where_it_stopped(bench: FileBench, goal: ItemHolds) -> list[Finding]:
    """The last `break`, `return` or `exit()` that only the failing run took, or its last line."""
    failing, only_failing = lines_of_the_failure(bench, goal)
    ways_out = {
        (part.file, node.lineno)
        for part in bench.parts
        for node in ast.walk(part.tree)
        if isinstance(node, ast.stmt) and (is_an_exit(node) or isinstance(node, _WAYS_OUT))
    }
    taken = [line for line in failing if line in ways_out and line in only_failing]
    line = (taken or failing)[-1]
    part = next((p for p in bench.parts if p.file == line[0] and line[1] in p.linenos), None)
    if part is None:
        return []
    lineno, function = line[1], part.function_at(line[1])
    words = f"It stopped after line {lineno}" + (f" of `{function}`." if function else ".")
    finding = Finding(causes.STOPPED_EARLY, words, listings=(part.listing([lineno]),))
    return [replace(finding, function=function, line=lineno) if taken else finding]
