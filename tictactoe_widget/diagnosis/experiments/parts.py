"""The parts of a copied program that can be edited: functions, tables, and top-level code.

A part holds its own source alone, which is quick to compile. Blank lines above it keep each line's
number as the student sees it.
"""

import ast
import inspect
import linecache
import warnings
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cached_property, partial
from types import CodeType, FunctionType
from typing import Any

from ...checker.finding import Listing
from ...guard.locations import syntax_tree
from ...guard.version import meaning_of
from .steps import counted

Compile = Callable[[str], CodeType]  # It gives code that counts its steps, or raises SyntaxError.


class Part(ABC):
    is_top_level = False  # Each run of the program goes through it.

    def __init__(self, file: str, nodes: Sequence[ast.stmt], header: str = "") -> None:
        """`header` is the line that it needs above it, if it is indented."""
        self.file, self.file_lines = file, [s.rstrip("\r\n") for s in linecache.getlines(file)]
        self.tree, last = ast.Module(list(nodes), []), nodes[-1].end_lineno or 0
        self.first = min(n.lineno for n in [nodes[0], *getattr(nodes[0], "decorator_list", [])])
        above = [header, *[""] * self.first][: self.first - 1]
        self.source = "\n".join([*above, *self.file_lines[self.first - 1 : last]])
        self.linenos = set(range(self.first, last + 1))  # Those to edit.
        self.functions: list[FunctionType] = []  # Those of the copy whose code is in here.

    @abstractmethod
    def install(self, source: str) -> bool:
        """Make the copy run this source. False if it does not compile."""

    @abstractmethod
    def remove_edit(self) -> None: ...

    @cached_property
    def _defs(self) -> dict[int, ast.FunctionDef]:
        return defs_by_line(self.tree)

    def function_at(self, lineno: int) -> str | None:
        node = self._defs.get(lineno)
        return node.name if node else "<lambda>" if self.functions else None

    def name_at(self, lineno: int) -> str:
        """What to call the code that holds this line, or ""."""
        return self.function_at(lineno) or ""

    def lines_that_set(self, names: Collection[str]) -> set[int]:
        """Of its assignments to these globals, and to those that they are made from."""
        wanted, linenos = set(names), set[int]()
        for node in self.tree.body[::-1] if not self.functions else []:
            used = [each for each in ast.walk(node) if isinstance(each, ast.Name)]
            is_set = any(isinstance(n.ctx, ast.Store) and n.id in wanted for n in used)
            if is_set and isinstance(node, ast.Assign | ast.AugAssign):
                wanted |= {each.id for each in used}
                linenos |= set(range(node.lineno, (node.end_lineno or 0) + 1))
        return linenos

    def listing(self, marked: Sequence[int]) -> Listing:
        """The function that holds the first of these lines, or else the whole part."""
        node = self._defs.get(marked[0])
        first, last = node or self.tree.body[0], node or self.tree.body[-1]
        lines = self.file_lines[first.lineno - 1 : last.end_lineno]
        return Listing(node.name if node else "", first.lineno, tuple(lines), tuple(marked))


class Definition(Part):
    """A `def` that is inside no other, or a statement that holds a lambda.

    It is edited by swapping its functions' code, so that all who hold one get the edit.
    """

    def __init__(self, file: str, node: ast.stmt, header: str, compile_: Compile) -> None:
        super().__init__(file, [node], header)
        self.linenos = set()
        self._compile, self._unedited = compile_, _codes_from(compile_, self.source)
        self._indexes: list[int] = []  # Of each function's code, among those of its name.

    def index_of(self, code: CodeType) -> int | None:
        """None if this is not its source, as when a file has been edited since its import."""
        plain = partial(_compiled, self.file, is_counted=False)
        alone = [c for c in _codes_from(plain, self.source) if c.co_name == code.co_name]
        # A call of an imported module's function compiles differently beside its `import`.
        in_file = _codes_from(plain, "\n".join(self.file_lines))
        places = [[c for c in codes if _place(c) == _place(code)] for codes in (alone, in_file)]
        for own, other in zip(*places, strict=False):
            if meaning_of(code) in (meaning_of(own), meaning_of(other)):
                return next(at for at, each in enumerate(alone) if each is own)
        return None

    def add(self, function: FunctionType, index: int) -> bool:
        """From now on it runs this part's code."""
        code = function.__code__
        self.functions.append(function)
        self._indexes.append(index)
        # A constant that is folded into a tuple has no line of its own.
        last_line = max(lineno for *_, lineno in code.co_lines() if lineno)
        node = self._defs.get(last_line) or self.tree.body[0]
        self.linenos |= set(range(code.co_firstlineno, (node.end_lineno or 0) + 1))
        return self._use(self._unedited)

    def install(self, source: str) -> bool:
        return self._use(_codes_from(self._compile, source))

    def remove_edit(self) -> None:
        self._use(self._unedited)

    def _use(self, codes: list[CodeType]) -> bool:
        for function, index in zip(self.functions, self._indexes, strict=True):
            # An edit may add or remove inner code, and to call a comprehension's crashes Python.
            own = function.__code__
            same = [code for code in codes if code.co_name == own.co_name]
            if index >= len(same) or same[index].co_freevars != own.co_freevars:
                return False
            function.__code__ = same[index]
        return True


class Table(Part):
    """A statement such as `LINES = [(0, 1, 2), ...]`."""

    def __init__(self, file: str, node: ast.stmt, name: str, namespace: dict[str, Any]) -> None:
        super().__init__(file, [node])
        self.name, self._namespace, self._unedited = name, namespace, namespace[name]

    def name_at(self, lineno: int) -> str:
        return self.name

    def install(self, source: str) -> bool:
        tree = syntax_tree(source)
        value = _table_in(tree.body[0]) if tree else None
        if value is not None:
            self._namespace[self.name] = value
        return value is not None

    def remove_edit(self) -> None:
        self._namespace[self.name] = self._unedited


class TopLevel(Part):
    """The statements of a file between two of its definitions. Each run executes `code`."""

    is_top_level = True

    def __init__(self, file: str, nodes: Sequence[ast.stmt], compile_: Compile) -> None:
        super().__init__(file, nodes)
        self._compile = compile_
        self.code = self._unedited = compile_(self.source)

    def install(self, source: str) -> bool:
        codes = _codes_from(self._compile, source)
        self.code = codes[0] if codes else self._unedited
        return bool(codes)

    def remove_edit(self) -> None:
        self.code = self._unedited


def defs_by_line(tree: ast.AST) -> dict[int, ast.FunctionDef]:
    """The innermost `def` that holds each line, since the walk comes to that one last."""
    nodes = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
    return {at: node for node in nodes for at in range(node.lineno, (node.end_lineno or 0) + 1)}


def parts_of(functions: Sequence[FunctionType]) -> list[Part]:
    """These must be copies, since each whose source is found is made to count its steps."""
    parts: dict[object, Part] = {}
    trees = {
        file: syntax_tree("".join(linecache.getlines(file)))
        for file in {function.__code__.co_filename for function in functions}
    }
    for function in functions:
        file, lineno = function.__code__.co_filename, function.__code__.co_firstlineno
        tree = trees[file]
        if found := tree and _statement_at(lineno, tree.body, ""):
            part = parts.get(found[0]) or Definition(file, *found, partial(_compiled, file))
            assert isinstance(part, Definition)
            index = part.index_of(function.__code__)
            if index is not None and part.add(function, index):
                parts[found[0]] = part
        for node in tree.body if tree else []:
            if isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name):
                name, namespace = node.targets[0].id, function.__globals__
                value = namespace.get(name)
                if type(value) in (list, tuple, dict) and value and _table_in(node) == value:
                    parts.setdefault(node, Table(file, node, name, namespace))
    return list(parts.values())


def _statement_at(lineno: int, block: list[ast.stmt], header: str) -> tuple[ast.stmt, str] | None:
    """The outermost `def`, or else the innermost statement, with the header that it needs."""
    for node in block:
        if lineno <= (node.end_lineno or 0):
            if isinstance(node, ast.ClassDef):
                return _statement_at(lineno, node.body, f"class {node.name}:")
            if isinstance(node, ast.FunctionDef) or not hasattr(node, "body"):
                return node, header
            inner = [each for each in ast.iter_child_nodes(node) if isinstance(each, ast.stmt)]
            return _statement_at(lineno, inner, header or "if True:")
    return None


def _table_in(node: ast.stmt) -> object:
    try:
        return ast.literal_eval(node.value) if isinstance(node, ast.Assign) else None
    except (ValueError, TypeError):
        return None


def _compiled(file: str, source: str, is_counted: bool = True) -> CodeType:
    with warnings.catch_warnings(action="ignore"):
        tree = counted(ast.parse(source)) if is_counted else ast.parse(source)
        code: CodeType = compile(tree, file, "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
    return code


def _codes_from(compile_: Compile, source: str) -> list[CodeType]:
    """All the code that this source makes, or none if it does not compile."""
    try:
        return list(_codes_in(compile_(source)))
    except SyntaxError:
        return []


def _codes_in(code: CodeType) -> Iterator[CodeType]:
    yield code
    for inner in filter(inspect.iscode, code.co_consts):
        yield from _codes_in(inner)


def _place(code: CodeType) -> tuple[str, int]:
    return code.co_name, code.co_firstlineno
