"""Time a first visit to the no-install site. benchmark.py runs this too.

Usage: python scripts/benchmark_site.py [BUILT_SITE ...]   (needs the `benchmark` extra, and npm)
"""

import shutil
import sys
import tempfile
from pathlib import Path
from statistics import median
from time import perf_counter

from build_site import FIRST_LESSON, build
from playwright.sync_api import sync_playwright

sys.path.insert(0, str(Path(__file__).parent.parent / "tests" / "browser"))

RUNS = 5


def first_visit(browser, address):
    """Seconds from the link to the lesson, and to the first reply, with nothing in the cache."""
    from lab import RUN_BUTTON

    with browser.new_context(viewport={"width": 1400, "height": 1000}) as visitor:
        page = visitor.new_page()
        page.set_default_timeout(120_000)
        started = perf_counter()
        page.goto(address)
        page.locator(".jp-NotebookPanel-toolbar").get_by_text("Python").wait_for()  # Its kernel.
        page.locator(RUN_BUTTON).click()
        to_the_lesson = perf_counter() - started
        page.locator(".ttt-square").first.click()
        page.locator(".ttt-ladder").first.wait_for(state="attached")
        return to_the_lesson, perf_counter() - started


def compare(sites):
    from lab import serve_files

    times = {site: [] for site in sites}
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for site in sites * RUNS:
            with serve_files(site) as address:
                times[site].append(first_visit(browser, address + FIRST_LESSON))
    for site, visits in times.items():
        lesson, reply = map(median, zip(*visits, strict=True))
        print(f"{site.name}: the lesson after {lesson:.1f} s, the first reply after {reply:.1f} s")


def main():
    with tempfile.TemporaryDirectory() as folder:
        build(site := Path(folder, "site"), solutions=True)
        compare([site])


if __name__ == "__main__":
    compare(list(map(Path, sys.argv[1:]))) if sys.argv[1:] else main()
