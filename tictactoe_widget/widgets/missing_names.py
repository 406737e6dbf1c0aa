"""Help a student who runs a view's cell, as it told them to, before the cells above it."""

import sys
from typing import Any

from ..drawing import html
from ..guard.capture import in_kernel, notebook_shell


def watch_for_missing_names() -> None:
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
