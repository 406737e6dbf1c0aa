"""A kernel's main loop: answer the marker's requests, one at a time."""

import json
import os
import site
import sys
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import Any

from ...confinement import policy, refusals
from ...programs.check import check_here, check_program
from ...programs.process import Job
from ...programs.report import program_part
from ...programs.rubric import Rubric
from ..grades import Checked, marks_of
from .answers import Answers
from .escapes import escapes
from .shell import MarkingShell, new_shell
from .statements import Statements


def serve() -> None:
    requests, replies = open(os.dup(0), "rb"), open(os.dup(1), "wb")  # noqa: SIM115
    for standard in 0, 1:  # Nothing that a student prints or reads may touch the pipes.
        os.dup2(os.open(os.devnull, os.O_RDWR), standard)
    shell = new_shell()
    statements = Statements(shell)
    answers = Answers(shell, statements)
    offered: dict[str, Callable[..., Any]] = {
        "start": lambda may_read, scratch: _start(shell, may_read, scratch),
        "escapes": escapes,
        "read": statements.read,
        "begin": answers.begin,
        "run": answers.run,
        "judge": answers.judge,
        "standings": answers.standings,
        "program": lambda name, rubric: _checked_program(name, rubric, shell),
    }
    for request in requests:
        name, *arguments = json.loads(request)
        try:
            reply = json.dumps({"answer": offered[name](*arguments)}, default=asdict)
        except BaseException as error:
            why = f"stopped the marker with {type(error).__name__}"
            reply = json.dumps({"error": f"could not start: {error}" if name == "start" else why})
        replies.write(reply.encode() + b"\n")
        replies.flush()


def _start(shell: MarkingShell, may_read: list[str] | None, scratch: str) -> None:
    """With no `may_read`, it is unconfined. Until this ends, no student's file can be imported."""
    for name in policy.NEEDED_TO_START:
        os.environ.pop(name, None)
    site.sethelper()  # These two give `help` and `exit`, which Python's -S left out.
    site.setquit()
    sys.dont_write_bytecode = True  # Or a module rewritten within a second would stay as it was.
    if may_read is not None:
        shell.is_confined = True
        policy.confine(may_read, scratch)
        refusals.watch(may_read, scratch, shell.note_refusal)
    # As in Jupyter, the notebook's folder comes after the standard library.
    libraries = policy.installed_libraries()
    sys.path.insert(next(at for at, each in enumerate(sys.path) if each in libraries), "")


def _checked_program(name: str, rubric: Rubric | None, shell: MarkingShell) -> Checked:
    """Check a whole program, and put its report in a form that JSON can carry."""
    file = Path(name).absolute()
    if shell.is_confined:  # This kernel is its boundary, and can start no process.
        job = Job(file, None, rubric=rubric)
        report = check_here(job, lambda progress: None, shell.refused_actions)
    else:
        report = check_program(file, rubric=rubric)
    shown = program_part(report)
    return Checked(
        kind=report.kind,
        items=report.items,
        rubric=report.rubric,
        ruled_out=report.ruled_out,
        unreadable=report.unreadable,
        defect=report.defect,
        page=shown.html,
        text=shown.text,
        boards={each.item: marks for each in report.failures if (marks := marks_of(each.board))},
        numbering=report.numbering,
        priorities=report.priorities,
        facts=report.facts,
        refusals=shell.take_refusals(),
    )
