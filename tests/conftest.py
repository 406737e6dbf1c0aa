import itertools
import linecache
import os

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

_cell_numbers = itertools.count()


class Cells(dict):
    """A stand-in for a notebook: call it with source to run a cell in its namespace."""

    def __call__(self, source):
        name = f"<cell {next(_cell_numbers)}>"
        linecache.cache[name] = (len(source), None, source.splitlines(keepends=True), name)
        exec(compile(source, name, "exec"), self)
        return self


@pytest.fixture
def cell():
    return Cells(__name__="notebook")("from tictactoe_widget import *")


@pytest.fixture
def short_samples(monkeypatch):
    """For tests of what is said about chance, which need no large sample."""
    monkeypatch.setattr("tictactoe_widget.checker.survey.ROUNDS", 1)
    monkeypatch.setattr("tictactoe_widget.checker.survey.RANDOM_GAMES", 50)


@pytest.fixture(scope="session")
def unavailable():
    """Skip for want of a tool, except under CI, which must install them all."""
    return pytest.fail if os.environ.get("CI") else pytest.skip
