"""Do something each time a cell has run."""

from collections.abc import Callable
from inspect import ismethod
from weakref import WeakMethod, ref

from ..guard.capture import notebook_shell

_listeners: list[ref[Callable[[], None]]] = []


def after_each_cell(action: Callable[[], None]) -> None:
    """Call this whenever a cell has run. A view's method is called for as long as it lives."""
    listener = (WeakMethod if ismethod(action) else ref)(action, _listeners.remove)
    if listener not in _listeners:
        _listeners.append(listener)
    shell = notebook_shell()
    if shell and _cell_has_run not in shell.events.callbacks["post_run_cell"]:
        shell.events.register("post_run_cell", _cell_has_run)


def _cell_has_run(result: object = None) -> None:
    for listener in list(_listeners):
        if action := listener():
            action()
