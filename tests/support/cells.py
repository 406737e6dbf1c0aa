"""A stand-in for a notebook."""

import itertools
import linecache
from contextlib import nullcontext

from tictactoe_widget.diagnosis import findings
from tictactoe_widget.exercises import harness
from tictactoe_widget.programs.console import placing
from tictactoe_widget.programs.cs50 import check as cs50_check

_cell_numbers = itertools.count()


class Cells(dict):
    """Call it with source to run a cell in its namespace, which starts with our names in it."""

    def __init__(self):
        super().__init__(__name__="notebook")
        self("from tictactoe_widget import *")

    def __call__(self, source):
        name = f"<cell {next(_cell_numbers)}>"
        linecache.cache[name] = (len(source), None, source.splitlines(keepends=True), name)
        exec(compile(source, name, "exec"), self)
        return self


def without_experiments(replace=setattr):
    """From now on no fault is placed, at any door."""
    for module in findings, harness:
        replace(module, "bench_for", lambda *_: nullcontext())
    for module in placing, cs50_check:
        replace(module, "place_faults", lambda *_: [])
