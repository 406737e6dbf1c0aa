"""The bench for experiments on a whole file, and the finding for a crash.

A file is run from the top for every trial, and so each `def` would make a new function. Here it
gives the one that it made the first time, in the same namespace. So a file's functions can be
tested, edited and put right just as a notebook's are.
"""

import ast
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import groupby
from types import CodeType, FunctionType, ModuleType

from .. import causes
from ..checker.budget import Budget
from ..checker.finding import Finding
from ..checker.progress import Progress
from ..diagnosis.experiments.bench import Bench, T
from ..diagnosis.experiments.helper_calls import Spelling
from ..diagnosis.experiments.parts import Definition, TopLevel, defs_by_line
from .program import Program, defined_by
from .runner import Experiment, OutOfTime, Runner
from .terminal import Crash

OUT_OF_TIME = (
    "Time ran out in the search for the faulty lines, so one fault may fail several items."
)


class FileBench(Bench):
    """`start` runs the file as far as its functions are defined. Use it inside `running`."""

    share_for_trials, share_in_all = 0.13, 0.35  # Each item that fails has its own.

    def __init__(
        self, runner: Runner, start: Callable[[], object], spelling: Spelling, progress: Progress
    ) -> None:
        self._runner, self._start, self.spelling = runner, start, spelling
        super().__init__(runner.steps, Budget(runner.guard), progress)
        self._module, self._program = ModuleType(""), runner.program
        self.functions, self.parts, self.namespace = [], [], vars(self._module)
        self._definitions: dict[int, Definition] = {}  # By the first line.
        self._in_order: list[TopLevel] = []
        for is_definition, nodes in groupby(self._program.tree.body, _is_a_definition):
            if is_definition:
                self._in_order += map(self._add_definitions, nodes)
            else:
                part = TopLevel(str(self._program.path), list(nodes), self._program.edited)
                self._in_order.append(part)
                self.parts.append(part)

    def _add_definitions(self, node: ast.stmt) -> TopLevel:
        """Make a part of this function, or of each method. Gives the statement, unedited."""
        file = str(self._program.path)
        header = f"class {node.name}:" if isinstance(node, ast.ClassDef) else ""
        for each in defined_by(node):
            part = Definition(file, each, header, self._program.edited)
            self._definitions[part.first] = part
            self.parts.append(part)
        return TopLevel(file, [node], partial(self._program.edited, decorator="__defined__"))

    @contextmanager
    def running(self) -> Iterator[None]:
        """Raises OutOfTime if a clock ended the experiments."""
        builtins = self.steps.for_edits() | {"__defined__": self._defined}
        with self._runner.experimenting(Experiment(self._codes, self._module, builtins)):
            self.reset()
            yield
        if self.allowance.was_cut_short:
            raise OutOfTime

    def _codes(self) -> list[CodeType]:
        return [each.code for each in self._in_order]

    def _defined(self, new: FunctionType) -> FunctionType:
        part = self._definitions[new.__code__.co_firstlineno]
        if new.__closure__:  # A method that calls `super()` belongs to this run's class.
            return new
        if not part.functions:
            part.add(new, 0)
            self.functions.append(new)
        (function,) = part.functions
        function.__defaults__, function.__kwdefaults__ = new.__defaults__, new.__kwdefaults__
        function.__dict__ = {}
        return function

    @property
    def steps_taken(self) -> int:
        return self._runner.steps_taken

    def reset(self) -> None:
        self._runner.forget_trials()
        self._start()

    def call(self, function: Callable[[], T]) -> T | None:
        self._start()  # An edit to a table takes effect only when the file is run.
        return self._runner.call(function)[0]


def _is_a_definition(node: ast.stmt) -> bool:
    return isinstance(node, ast.FunctionDef | ast.ClassDef)


def crash_finding(program: Program, crash: Crash | None) -> list[Finding]:
    """It has no words, as the message quotes the line."""
    if not (crash and crash.location):
        return []
    file, lineno = crash.location.code.co_filename, crash.location.lineno
    owner = next((each for each in program.with_modules() if str(each.path) == file), program)
    function = defs_by_line(owner.tree).get(lineno)
    return [Finding(causes.ERROR, "", function=function.name if function else None, line=lineno)]
