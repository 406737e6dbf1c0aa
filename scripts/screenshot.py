"""Retake the README's picture in real JupyterLab.

Usage: python scripts/screenshot.py
"""

import shutil
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

PROJECT = Path(__file__).parent.parent
sys.path.insert(0, str(PROJECT / "tests" / "browser"))


def main():
    from lab import Notebook, serve

    with (
        tempfile.TemporaryDirectory() as home,
        serve(Path(home)) as address,
        sync_playwright() as p,
    ):
        browser = p.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1400, "height": 900}, device_scale_factor=1.5)
        view = Notebook(page, address).view(0)
        view.take(0)
        view.take(1)
        view.status.click()  # Take the focus and the pointer off the board.
        view.root.screenshot(path=PROJECT / "docs" / "play.png")


if __name__ == "__main__":
    main()
