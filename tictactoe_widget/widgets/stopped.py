"""What a view shows once its kernel has gone, or on a page that never had one."""

import atexit
import sys
from typing import Any
from weakref import WeakSet

from ..drawing.boards import board_html, board_text
from ..drawing.html import Html, beside, faint, paragraph, tag
from ..guard.capture import in_kernel
from ..logic.board import Board

_HOW = "Select it, then press ▶ in the toolbar, or Shift+Enter."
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
        words = paragraph(tag("b", f"Run this cell to {purpose}."), f" {_HOW} ", faint(_ABOVE))
        notice = tag("div", words, _NOTICE_STYLE, class_="ttt-notice")
        sys.modules["IPython.display"].display({"text/html": str(notice)}, raw=True)


def picture(board: Board, purpose: str) -> tuple[str, Html]:
    """What stands for a view where there are no widgets, as text and as HTML.

    It is small and faint, and says what it is, or a newcomer would click on it and wait.
    """
    drawn = board_html(board, line=board.winning_line or (), numbers=False, size=24)
    words = "This is only a picture." + ("" if in_kernel() else f" Run it in Jupyter to {purpose}.")
    page = beside(tag("div", drawn, style="opacity:0.4"), paragraph(tag("i", words)))
    return f"{board_text(board)}\nRun this cell to {purpose}.", page
