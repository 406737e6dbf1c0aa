"""Retake the README's pictures in real JupyterLab.

Usage: python scripts/screenshot.py
"""

import shutil
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

PROJECT = Path(__file__).parent.parent
sys.path.insert(0, str(PROJECT / "tests" / "browser"))

TRACE = """from tictactoe_widget import Board, trace
def search(board, alpha=-1, beta=1):
    if board.is_over:
        return -1 if board.winner else 0
    for square in board.free:
        alpha = max(alpha, -search(board.after(square), -beta, -alpha))
        if alpha >= beta:
            break
    return alpha
trace(search, Board("XOX OO. .X."))"""


def main():
    from lab import Notebook, serve

    with (
        tempfile.TemporaryDirectory() as home,
        serve(Path(home)) as address,
        sync_playwright() as p,
    ):
        browser = p.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1400, "height": 1200}, device_scale_factor=1.5)
        notebook = Notebook(page, address)
        view = notebook.view(0)
        view.take(0)
        view.take(1)
        view.status.click()  # Take the focus and the pointer off the board.
        view.root.screenshot(path=PROJECT / "docs" / "play.png")
        notebook.select(0, TRACE)
        notebook.view(0).root.screenshot(path=PROJECT / "docs" / "trace.png")


if __name__ == "__main__":
    main()
