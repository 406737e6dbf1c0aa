"""Check a whole program, and put its report in a form that JSON can carry."""

from pathlib import Path

from ...programs.check import check_here, check_program
from ...programs.process import Job
from ...programs.report import program_part
from ...programs.rubric import Rubric
from ..grades import Checked, marks_of
from .shell import MarkingShell


def checked_program(name: str, rubric: Rubric | None, shell: MarkingShell) -> Checked:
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
