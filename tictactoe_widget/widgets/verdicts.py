"""Keep a verdict from posing as current once its code has changed."""

from collections.abc import Callable
from weakref import WeakMethod

from ..checker.report import Report
from ..guard.capture import notebook_shell

_listeners: list[WeakMethod[Callable[[], None]]] = []


def out_of_date(report: Report | None) -> str:
    """Words on what has changed since this report was made, or "" if nothing has."""
    edits = report.strategy.edits() if report is not None and report.strategy else ""
    return f"The code has changed since it was checked: {edits}" if edits else ""


def after_each_cell(method: Callable[[], None]) -> None:
    """Call this method of a view whenever a cell has run, for as long as the view lives."""
    _listeners.append(WeakMethod(method, _listeners.remove))
    shell = notebook_shell()
    if shell and _cell_has_run not in shell.events.callbacks["post_run_cell"]:
        shell.events.register("post_run_cell", _cell_has_run)


def _cell_has_run(result: object = None) -> None:
    for listener in list(_listeners):
        if method := listener():
            method()
