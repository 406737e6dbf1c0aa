import gc
import os
import signal
from collections import Counter

import pytest
from cells import Cells, without_experiments
from hypothesis import settings

from tictactoe_widget.diagnosis import probes
from tictactoe_widget.guard import speed, timer
from tictactoe_widget.programs.check import check_here
from tictactoe_widget.programs.process import Job
from tictactoe_widget.programs.rubric import read_rubric

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)  # Before `-m` chooses the tests.
def pytest_collection_modifyitems(items):
    """The browser's tests are slow, and so are most cases of a test that is `sampled`."""
    cases = Counter()
    for item in items:
        test = item.nodeid.partition("[")[0]
        sampled = item.get_closest_marker("sampled")
        if item.path.parent.name == "browser" or (
            sampled and cases[test] % sampled.kwargs["every"]
        ):
            item.add_marker("slow")
        cases[test] += 1
    # These take long. If one began last, the other cores would idle until it ended.
    items.sort(key=lambda item: item.path.parent.name not in ("notebooks", "browser", "release"))


@pytest.fixture(scope="module", autouse=True)
def earlier_objects_frozen():
    """Or each full collection would look through every test, module and cache so far."""
    gc.collect()
    gc.freeze()


@pytest.fixture(scope="session", autouse=True)
def hears_ctrl_c():
    """A run in the background starts deaf to Ctrl-C, and so would the programs that it starts."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def cell():
    return Cells()


@pytest.fixture(autouse=True)
def experiments_if_marked(request, monkeypatch):
    """They add seconds to each failing check, so only a test that is marked for them has them."""
    if isinstance(request.node, pytest.Function) and "experiments" not in request.keywords:
        without_experiments(monkeypatch.setattr)


@pytest.fixture
def slower_machine(monkeypatch):
    """Call this with 15, and from then on every clock runs fifteen times as fast."""

    def slow_down(times):
        for module, name in [(timer, "monotonic"), (timer, "work_time"), (speed, "work_time")]:
            clock = getattr(module, name)
            monkeypatch.setattr(module, name, lambda clock=clock: times * clock())

    return slow_down


@pytest.fixture
def whole_diagnosis(monkeypatch):
    """Fail a test whose diagnosis gave up, as that would pass for silence on any subject."""
    gave_up = []
    monkeypatch.setattr(probes.OutOfBudget, "__init__", lambda error: gave_up.append(error))
    yield gave_up
    assert not gave_up, "The diagnosis ran out of its budget."


@pytest.fixture(scope="session")
def unavailable():
    """Skip for want of a tool, except under CI, which must install them all."""
    return pytest.fail if os.environ.get("CI") else pytest.skip


@pytest.fixture
def checked(tmp_path):
    """The report on some source, after each old text in it is replaced by the new one after it.

    It is made in this process, which a test can patch. test_boundary.py goes the whole way.
    """

    def check(source, *old_and_new, rubric=None, time_limit=None):
        for old, new in zip(old_and_new[::2], old_and_new[1::2], strict=True):
            assert old in source
            source = source.replace(old, new)
        (tmp_path / "game.py").write_text(source, "utf-8")
        job = Job(tmp_path / "game.py", time_limit, rubric=rubric and read_rubric(rubric))
        return check_here(job, lambda progress: None, [])

    return check
