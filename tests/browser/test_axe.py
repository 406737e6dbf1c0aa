"""axe-core finds nothing in any of our views."""

import shutil
import subprocess
import tarfile

import pytest
from playwright.sync_api import expect
from scenes import SETUP

VIEWS = {
    "play()": ["Hint", "Check"],
    "play(strategies.expert, first='computer', start='XX. OO. X..')": [],
    "play(lambda board: print('hello'), first='computer')": ["Check"],
    "play('human', numbering=1)": [],
    "replay(check(strategies.classic))": ["Next"] * 4,
    "replay([4, 0])": ["End", "Play from here"],
    "watch(strategies.expert, strategies.beginner, seed=1)": ["End"],
    "workbench()": [],
    "explore('X.. .O. ..X')": [],
    "play(scores, first='computer')": ["Trace its last move"],
    "trace(search, 'XOX OO. .X.')": ["Open"],
}
PICTURES = [
    "Board('XXX OO. ...')",
    "explain(strategies.classic, 'XX. .O. ...')",
    "check(strategies.classic)",
    "explain(strategies.perfect, 'XO. ... ...')",
    "check(upside_down)",
    "check(adapt(lambda cells: cells.index(0) + 1, [0] * 9))",
    "compare(strategies.classic, strategies.expert)",
    "exercises.check_winner(lambda board: 'X')",
    "exercises.predict(strategies.classic, 'X.. ... ...', square=8, rule='corner')",
    "exercises.checklist('win', 'check_winner')",
    "learning_curve(strategies.classic, int, 10)",
]
RUN_AXE = """async () => {
    const found = await axe.run(".jp-Cell-outputArea > * > .jp-OutputArea-output");
    return [found.passes.length, found.violations.flatMap(
        (rule) => rule.nodes.map((node) => `${rule.id}: ${node.html} ${node.failureSummary}`))];
}"""


@pytest.fixture(scope="module")
def axe(browser, unavailable, tmp_path_factory):
    if not shutil.which("npm"):
        unavailable("There is no npm, to fetch axe-core with.")
    folder = tmp_path_factory.mktemp("axe")
    subprocess.run([shutil.which("npm"), "pack", "axe-core@4"], cwd=folder, check=True)
    with tarfile.open(next(folder.glob("*.tgz"))) as archive:
        return archive.extractfile("package/axe.min.js").read().decode()


def test_no_violations_in_either_theme(open_notebook, page, axe):
    page.set_viewport_size({"width": 1400, "height": 16_000})  # axe skips what is out of sight.
    notebook = open_notebook(SETUP, *VIEWS, *PICTURES)
    notebook.run(0)
    for index, buttons in enumerate(VIEWS.values(), 1):
        view = notebook.view(index)
        for name in buttons:
            view.press(name)
    for index in range(len(PICTURES)):
        expect(
            notebook.run(1 + len(VIEWS) + index).locator(".jp-RenderedHTML").first
        ).to_be_visible()
    page.evaluate(axe)
    for theme in ("Light", "Dark"):
        notebook.theme(theme)
        rules_passed, violations = page.evaluate(RUN_AXE)
        assert rules_passed > 10 and not violations, "\n".join([theme, *violations])
