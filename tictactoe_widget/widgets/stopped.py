"""What a view shows once its kernel has gone, or on a page that never had one."""

import atexit
import sys
from typing import Any
from weakref import WeakSet

from ..drawing.boards import board_html, board_text
from ..drawing.html import Html, faint, figure, paragraph, tag
from ..drawing.words import numbered
from ..guard.capture import in_kernel
from ..logic.board import Board

_ABOVE = "After a restart, first choose Run ▸ Run All Above Selected Cell."

# While a view is loading its notice waits, and Lab's own words for a lost widget give way to it.
_NOTICE_STYLE = Html(
    "<style>@keyframes ttt-later{0%,100%{visibility:hidden}}"
    ".ttt-notice{animation:ttt-later 1s}"
    ".jp-OutputArea-child:has(.ttt-notice)+.jp-OutputArea-child"
    ":has(>.lm-Panel.jp-OutputArea-output):not(:has(.jp-OutputArea-output .lm-Widget))"
    "{display:none}</style>"
)

_shown: WeakSet[Any] = WeakSet()


def flag_at_exit(view: Any) -> None:
    _shown.add(view)


@atexit.register
def _mark_all() -> None:
    """ipywidgets adds this class after a restart, but not when the kernel is shut down."""
    for view in list(_shown):
        view.add_class("jupyter-widgets-disconnected")


def banner(purpose: str) -> Html:
    """Words inside a view, which style.css reveals when the browser has lost the kernel."""
    words = f" Its kernel has restarted, or cannot be reached. Run this cell to {purpose}. {_ABOVE}"
    return tag("div", tag("b", "This view has stopped."), words, class_="ttt-stopped")


def show_notice(purpose: str) -> None:
    """Put words above a view, in an output of their own. A view that is drawn hides them.

    They cannot be the view's own fallback: in a saved notebook, Lab would ignore that.
    """
    if in_kernel():
        words = paragraph(tag("b", f"Run this cell to {purpose}."), " ", faint(_ABOVE))
        notice = tag("div", words, _NOTICE_STYLE, class_="ttt-notice")
        sys.modules["IPython.display"].display({"text/html": str(notice)}, raw=True)


def picture(board: Board, purpose: str, numbering: int) -> dict[str, str]:
    """What stands for a view where there are no widgets."""
    words = "" if in_kernel() else f"Run this in Jupyter to {purpose}."
    drawn = figure(board_html(board, line=board.winning_line or ()), words)
    text = f"{board_text(board)}\nRun this cell to {purpose}."
    return {"text/plain": numbered(text, numbering), "text/html": numbered(drawn, numbering)}
