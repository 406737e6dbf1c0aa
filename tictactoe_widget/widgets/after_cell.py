"""Do something each time a cell has run."""

import sys
from collections.abc import Callable
from inspect import ismethod
from typing import Any
from weakref import WeakMethod, ref

from ..drawing import html
from ..guard.capture import in_kernel, notebook_shell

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


def watch_for_missing_names() -> None:
    """Help a student who runs a view's cell, as it told them to, before the cells above it."""
    if in_kernel():
        notebook_shell().events.register("post_run_cell", _explain)


def _explain(result: Any) -> None:
    error = result and result.error_in_exec
    if type(error) is not NameError or not error.name:
        return
    if "from tictactoe_widget import" not in result.info.raw_cell:
        return  # Other cells are none of our business.
    words = (
        f"This cell needs `{error.name}`, which Python does not know. If a cell above makes it, "
        "choose Run ▸ Run All Above Selected Cell, and then run this one again. Python forgets "
        "every name when its kernel restarts, though your code stays on the page."
    )
    banner = html.banner("plain", html.paragraph(html.prose(words)))
    bundle = {"text/plain": words, "text/html": str(banner)}
    sys.modules["IPython.display"].display(bundle, raw=True)
