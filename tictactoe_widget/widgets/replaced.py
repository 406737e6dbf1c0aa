"""Free a view when its cell is run again, unless the student still holds it.

Nothing else would: ipywidgets keeps every widget until it is closed. A pasted copy of the cell
does not hold the view, and then says to run it.
"""

from typing import Any

import ipywidgets as widgets

from ..guard.capture import notebook_shell
from ..guard.reach import Reach
from .after_cell import after_each_cell
from .controls import parts_of

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"

# For each view, or box around one: the cells that show it, and in which run.
_shown: dict[Any, dict[str, str]] = {}


def note_shown(box: Any) -> None:
    if request := _request():
        cell, run = request
        _shown.setdefault(box, {})[cell] = run
        after_each_cell(_free_replaced)


def _request() -> tuple[str, str] | None:
    """The ids of the running cell and of this run of it, if the front end gives them."""
    kernel = getattr(notebook_shell(), "kernel", None)
    message = kernel.get_parent() if kernel else {}
    cell = message.get("metadata", {}).get("cellId")
    return (cell, message["header"]["msg_id"]) if cell else None


def _free_replaced() -> None:
    cell, run = _request() or ("", "")
    replaced = [box for box, cells in _shown.items() if cells.get(cell, run) != run]
    if not replaced:
        return
    for box in replaced:
        del _shown[box][cell]
    shell, held = notebook_shell(), _held_widgets()
    for box in [box for box in _shown if held.isdisjoint(parts_of(box))]:
        del _shown[box]
        for part in list(parts_of(box)):
            if isinstance(part, widgets.Box):
                part.close()
        # IPython remembers each cell's result, as `_` and in `Out`.
        for name in [name for name, value in shell.user_ns.items() if value is box][:1]:
            shell.del_var(name)


def _held_widgets() -> set[Any]:
    """The widgets that the student's variables lead to, and those still on the page."""
    shell = notebook_shell()
    variables = {k: v for k, v in shell.user_ns.items() if k not in shell.user_ns_hidden}
    results = [each for each in shell.user_ns["Out"].values() if isinstance(each, widgets.Widget)]
    found = [each for each in Reach(variables, "").objects() if isinstance(each, widgets.Widget)]
    found += [each for each in results if each not in _shown]
    found += [box for box, cells in _shown.items() if cells]
    held = {part for widget in found for part in parts_of(widget)}
    outputs = [each for part in held if isinstance(part, widgets.Output) for each in part.outputs]
    ids = {each.get("data", {}).get(WIDGET_VIEW, {}).get("model_id") for each in outputs}
    return held | {part for box in _shown if box._model_id in ids for part in parts_of(box)}
