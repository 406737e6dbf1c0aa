"""Split a notebook's cells into statements, and run each so that its failure costs no other."""

import ast
import asyncio
import linecache
import re
import threading
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from inspect import CO_COROUTINE
from io import StringIO
from types import FunctionType, ModuleType, SimpleNamespace
from typing import Any, NamedTuple, cast

from ...drawing.words import clip
from ...guard.errors import StrategyError
from ...guard.guard import Guard
from ...guard.locations import PACKAGE_FOLDER
from ...logic.board import Board
from ..grades import Code, Outcome, Outline
from .shell import MarkingShell

# These magics only run the rest of their cell, which would then be a single statement.
_WRAPPERS = re.compile(r"\A(\s*%%(capture|time)\b.*)+")
# These would pass for Python, as `ls -l` is a subtraction.
_MAGIC_WITHOUT_PERCENT = re.compile(r"\s*(ls|pwd|cd|mkdir)( +[-/][\w/]+)?\s*")
_SLOW = "check", "compare", "learning_curve"


class Statement(NamedTuple):
    """One statement at the top level of a cell. Cells count from 1, as in Lab's status bar."""

    cell: int
    node: ast.stmt
    text_rows: list[str]  # The whole cell, as the student wrote it.

    @property
    def file(self) -> str:
        return f"<cell {self.cell}>"

    @property
    def linenos(self) -> range:
        decorators = getattr(self.node, "decorator_list", [])
        first = min(each.lineno for each in [self.node, *decorators])
        return range(first, (self.node.end_lineno or first) + 1)

    @property
    def code(self) -> Code:
        text = "\n".join(self.text_rows[self.linenos.start - 1 : self.linenos.stop - 1])
        return Code(file="", cell=self.cell, lineno=self.linenos.start, text=text)

    def names_bound(self) -> set[str]:
        """The globals that it may set. A `*` stands for whatever a module has."""
        names, nodes = set(), list[ast.AST]([self.node])
        for node in nodes:  # The list grows.
            if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
                names.add(node.name)
            elif isinstance(node, ast.alias):
                names.add(node.asname or node.name.split(".")[0])
            elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                names.add(node.id)
            else:
                nodes += ast.iter_child_nodes(node)
        return names


class Statements:
    """One notebook's statements, and which of them set each global, or failed to."""

    def __init__(self, shell: MarkingShell) -> None:
        self._shell = shell
        self.all: list[Statement] = []
        self.running: Statement | None = None
        self._guard: Guard | None = None  # Around that one.
        self._cell = 0  # The last that anything ran in.
        self.set_by: dict[str, Statement] = {}  # The last to set each global.
        self._not_set: dict[str, str] = {}  # Globals that are lacking, each for want of a module.

    def read(self, cells: list[tuple[int, str]]) -> Outline:
        errors = {}
        for number, text in cells:
            text_rows = re.split(r"\r\n?|\n", text)
            try:
                source, body = self._parse("\n".join(text_rows))
            except (SyntaxError, ValueError, RecursionError, RuntimeError, MemoryError) as error:
                where = _where(number, getattr(error, "lineno", None) or 1, text_rows)
                why = clip(str(getattr(error, "msg", error)), 200)
                words = f"{where} has a syntax error ({why}), so that cell could not run."
                errors[str(number)] = words
                continue
            self.all += [Statement(number, node, text_rows) for node in body]
            file = f"<cell {number}>"
            linecache.cache[file] = len(source), None, StringIO(source).readlines(), file
        places = [_where(each.cell, each.node.lineno, each.text_rows) for each in self.all]
        return Outline(places, errors)

    def _parse(self, text: str) -> tuple[str, list[ast.stmt]]:
        text = _WRAPPERS.sub(lambda found: "\n" * found[0].count("\n"), text)
        # IPython drops blank lines at the top, and the student will count them.
        blank = "\n" * text[: -len(text.lstrip())].count("\n")
        source = blank + self._shell.input_transformer_manager.transform_cell(text)
        if _MAGIC_WITHOUT_PERCENT.fullmatch(text):
            return self._parse(f"{blank}%{text.strip()}")
        try:
            return source, ast.parse(source).body
        except SyntaxError:  # In a cell of its own, any magic may lack its %.
            source = blank + self._shell.transform_cell(text)  # type: ignore[no-untyped-call]
            return source, ast.parse(source).body

    def run(self, statement: Statement, seconds: float, checks: Collection[str]) -> Outcome:
        """Skip a line that only shows something, such as `play()`, unless it is in `checks`."""
        node, before = statement.node, self._shell.user_ns.copy()
        shown = self._our_call(node.value) if isinstance(node, ast.Expr) else ""
        if shown and shown not in [f"exercises.{name}" for name in checks]:
            return Outcome()
        is_assert = isinstance(node, ast.Assert)
        if is_assert and any(self._our_call(each) in _SLOW for each in ast.walk(node)):
            return Outcome()
        self.running = statement
        try:
            with Guard(None, seconds) as guard:
                self._guard = guard
                any_board = Board()  # The guard quotes one in its message, which is not used here.
                outcome = Outcome(guard.run(any_board, self._execute, statement, seconds))
        except StrategyError as error:  # `_execute` has dealt with all but these four.
            if guard.capture.no_input:
                why = "asked for `input()`, and nobody was there to type"
            elif error.ran_out_of == "time":
                why = f"was still running after {seconds:g} s, so it was stopped"
            else:
                why = "ran out of memory" if error.ran_out_of else "called `exit()`"
            outcome = Outcome(why, is_slow=bool(error.ran_out_of))
        self._guard = self.running = None
        for name, held in self._shell.user_ns.copy().items():
            if name not in before or before[name] is not held:
                self.set_by[name] = statement
                self._not_set.pop(name, None)
        refused_by_confinement = self._shell.take_refusals()
        # A test that fails is no problem with the file. The exercise's own result will say why.
        problems = refused_by_confinement, "" if shown or is_assert else outcome.problem
        outcome.problem = ", and ".join(filter(None, problems))
        return outcome

    @contextmanager
    def unguarded(self) -> Iterator[None]:
        """For a check that a statement calls, which has limits of its own."""
        guard = self._guard
        if not guard or threading.current_thread() is not threading.main_thread():
            yield
            return
        self._guard = None
        try:
            with guard.suspended():
                yield
        finally:
            self._guard = guard

    def module_lacking(self, name: str) -> str:
        """The module whose absence left this global unset, if any did."""
        # After `from missing import *` has failed, any unknown name may have been one of its own.
        from_star = "" if name in self._shell.user_ns else self._not_set.get("*", "")
        return self._not_set.get(name, from_star)

    def _execute(self, statement: Statement, seconds: float) -> str:
        if statement.cell != self._cell:  # `%autoreload` acts between cells.
            self._cell, text = statement.cell, "\n".join(statement.text_rows)
            events: Any = self._shell.events
            events.trigger("post_execute")
            events.trigger("pre_run_cell", SimpleNamespace(raw_cell=text, transformed_cell=text))
        node, compiler = statement.node, cast(Any, self._shell.compile)
        is_value = isinstance(node, ast.Expr)
        tree = ast.Expression(node.value) if isinstance(node, ast.Expr) else ast.Module([node], [])
        try:
            # IPython's compiler remembers `from __future__` imports.
            with compiler.extra_flags(ast.PyCF_ALLOW_TOP_LEVEL_AWAIT):
                code = compiler(tree, statement.file, "eval" if is_value else "exec")
            result = eval(code, self._shell.user_ns)
            if code.co_flags & CO_COROUTINE:
                result = asyncio.run(asyncio.wait_for(result, seconds))
        except MemoryError:
            raise
        except (Exception, KeyboardInterrupt) as error:
            self._note_lack(statement, error)
            if isinstance(error, PermissionError) and self._shell.is_confined:
                return self._shell.take_refusals() or "did something that marking does not allow"
            words = clip(" ".join(str(error).split()), 200).rstrip(".")
            return f"stopped with {type(error).__name__}" + (f": {words}" if words else "")
        if result is not None:
            self._shell.user_ns["_"] = result
        return ""

    def _note_lack(self, statement: Statement, error: BaseException) -> None:
        name = str(getattr(error, "name", ""))
        module = self.module_lacking(name) if isinstance(error, NameError) else ""
        if module or isinstance(error, ModuleNotFoundError):
            self._not_set |= dict.fromkeys(statement.names_bound(), module or name)

    def _our_call(self, node: ast.AST) -> str:
        """If it calls a function of this package: its name, such as "play" or "exercises.win"."""
        if not isinstance(node, ast.Call):
            return ""
        with suppress(Exception):
            first, *rest = ast.unparse(node.func).split(".")
            called = self._shell.user_ns[first]
            for attribute in rest:
                # Our modules load some names late. Asking any other object could run its code.
                is_ours = type(called) is ModuleType and _is_ours(vars(called)["__file__"])
                called = getattr(called, attribute) if is_ours else vars(called)[attribute]
            if type(called) is FunctionType and _is_ours(called.__code__.co_filename):
                is_check = ".exercises" in called.__module__
                return f"exercises.{called.__name__}" if is_check else called.__name__
        return ""


def _is_ours(file: str) -> bool:
    return file.startswith(PACKAGE_FOLDER)


def _where(cell: int, lineno: int, text_rows: list[str]) -> str:
    quoted = clip("".join(text_rows[lineno - 1 : lineno]).strip().replace("`", "'"), 80)
    return f"Cell {cell}, line {lineno}" + (f", `{quoted}`," if quoted else "")
