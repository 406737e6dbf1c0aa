"""Check a whole program, and put its report in a form that JSON can carry."""

from pathlib import Path

from ...programs.check import check_here, check_program
from ...programs.process import Job
from ...programs.report_view import report_html
from ..grades import Checked
from .shell import MarkingShell


def checked_program(name: str, shell: MarkingShell) -> Checked:
    file = Path(name).absolute()
    if shell.is_confined:  # This kernel is its boundary, and can start no process.
        report = check_here(Job(file, None), lambda progress: None, shell.refused_actions)
    else:
        report = check_program(file)
    boards = {
        each.item: "".join(mark or "." for mark in each.board)
        for each in report.failures
        if each.board is not None
    }
    return Checked(
        report.kind,
        report.items,
        report.unreadable,
        report_html(report),
        boards,
        [each.can_be_beaten for each in report.computers],
        report.facts,
        shell.take_refusals(),
    )
