"""What the views that show a check's verdict share."""

from typing import TYPE_CHECKING

from ..strategy.source import source_of, with_imports

if TYPE_CHECKING:
    from ..checker.report import Report


def out_of_date(report: "Report | None") -> str:
    """Words on what has changed since this report was made, or "" if nothing has."""
    edits = report.strategy.edits() if report is not None and report.strategy else ""
    return f"The code has changed since it was checked: {edits}" if edits else ""


def code_for(report: "Report") -> str:
    """Code that gives the same report in a cell, or "" if its strategy has no name."""
    live = report.strategy
    source = source_of(live.held, live.variable) if live else None
    return with_imports(f"check({source})", "; ") if source else ""
