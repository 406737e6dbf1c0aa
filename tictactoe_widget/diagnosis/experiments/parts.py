"""Split a copied program into parts, which an experiment can edit one at a time.

A *part* is one or more statements of a file. There are three kinds, each edited in its own way:

    LINES = [(0, 1, 2), ...]    a Table: its variable is given the edited value
    def winner(board): ...      a Definition: its functions are given the edited code
    print("Welcome!")           a TopLevel: the next run of the file executes the edited code

A part's *source* is its own lines alone, which are quick to compile. Blank lines above them keep
each line's number as the student sees it. If it is indented, the first line of its source is a
*header*, such as `class Game:`, so that it still compiles.

To *install* an edited source is to make the copy run it, until `remove_edit` is called.
"""

import ast
import linecache
import warnings
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Sequence
from functools import cached_property, partial
from types import CodeType, FunctionType
from typing import Any

from ...checker.finding import Listing
from ...guard.locations import syntax_tree
from ...guard.reach import codes_in
from ...guard.version import meaning_of
from .steps import counted

Compile = Callable[[str], CodeType]  # It gives code that counts its steps, or raises SyntaxError.


class CodePart(ABC):
    """What the three kinds share: where the statements are, and how to show them."""

    def __init__(self, file: str, nodes: Sequence[ast.stmt], header: str = "") -> None:
        self.file, self.tree = file, ast.Module(list(nodes), [])
        self.file_lines = [line.rstrip("\r\n") for line in linecache.getlines(file)]
        self.first, last = _first_lineno(nodes[0]), nodes[-1].end_lineno or 0
        above = [header, *[""] * self.first][: self.first - 1]
        self.source = "\n".join([*above, *self.file_lines[self.first - 1 : last]])
        self.linenos = set(range(self.first, last + 1))  # Those that may be edited.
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
        """The name of the function that holds this line, if any does."""
        if node := self._defs.get(lineno):
            return node.name
        return "<lambda>" if self.functions else None

    def name_at(self, lineno: int) -> str:
        """What a message calls the code that holds this line, or ""."""
        return self.function_at(lineno) or ""

    def lines_that_set(self, names: Collection[str]) -> set[int]:
        """The lines of its assignments to these globals, and to those that they are made from."""
        if self.functions:
            return set()
        wanted, linenos = set(names), set[int]()
        for node in reversed(self.tree.body):  # What a value is made from is set above it.
            used = [each for each in ast.walk(node) if isinstance(each, ast.Name)]
            assigned = {each.id for each in used if isinstance(each.ctx, ast.Store)}
            if assigned & wanted and isinstance(node, ast.Assign | ast.AugAssign):
                wanted |= {each.id for each in used}
                linenos.update(_linenos_of(node))
        return linenos

    def listing(self, marked: Sequence[int]) -> Listing:
        """The function that holds the first of these lines, or else the whole part."""
        function = self._defs.get(marked[0])
        nodes = [function] if function else self.tree.body
        lines = tuple(self.file_lines[nodes[0].lineno - 1 : nodes[-1].end_lineno])
        return Listing(function.name if function else "", nodes[0].lineno, lines, tuple(marked))


class Definition(CodePart):
    """A `def` that is inside no other, or a statement that holds a lambda.

    Its functions stay the same objects, and only their code is swapped. So all who hold one get
    the edit. Several may have one name, as lambdas do, so each has an *index*: 0 for the first
    code of that name in the source, 1 for the second, and so on.
    """

    def __init__(self, file: str, node: ast.stmt, header: str, compile_: Compile) -> None:
        super().__init__(file, [node], header)
        self.linenos = set()  # Each function that is added brings its own.
        self._compile, self._unedited = compile_, _codes_from(compile_, self.source)
        self._indexes: list[int] = []  # One for each of `functions`.

    def index_of(self, code: CodeType) -> int | None:
        """None if this is not its source, as when a file has been edited since its import."""
        plain = partial(_compiled, self.file, is_counted=False)
        lineno, alone = code.co_firstlineno, _named(code.co_name, _codes_from(plain, self.source))
        # A call of an imported module's function compiles differently beside its `import`.
        in_file = _named(code.co_name, _codes_from(plain, "\n".join(self.file_lines)))
        indexes = [at for at, each in enumerate(alone) if each.co_firstlineno == lineno]
        in_file = [each for each in in_file if each.co_firstlineno == lineno]
        for index, other in zip(indexes, in_file, strict=False):
            if meaning_of(code) in (meaning_of(alone[index]), meaning_of(other)):
                return index
        return None

    def add(self, function: FunctionType, index: int) -> bool:
        """From now on the function runs this part's code. False if that does not fit it."""
        code = function.__code__
        self.functions.append(function)
        self._indexes.append(index)
        # The tree says where it ends, as a constant that is folded into a tuple has no line.
        last_line = max(lineno for *_, lineno in code.co_lines() if lineno)
        node = self._defs.get(last_line) or self.tree.body[0]
        self.linenos.update(range(code.co_firstlineno, (node.end_lineno or 0) + 1))
        return self._swap_in(self._unedited)

    def install(self, source: str) -> bool:
        return self._swap_in(_codes_from(self._compile, source))

    def remove_edit(self) -> None:
        self._swap_in(self._unedited)

    def _swap_in(self, codes: list[CodeType]) -> bool:
        """Give each function its own from among these. False if one has none that fits."""
        for function, index in zip(self.functions, self._indexes, strict=True):
            # An edit may add or remove inner code, and to call a comprehension's crashes Python.
            old = function.__code__
            namesakes = _named(old.co_name, codes)
            if index >= len(namesakes) or namesakes[index].co_freevars != old.co_freevars:
                return False
            function.__code__ = namesakes[index]
        return True


class Table(CodePart):
    """A list, tuple or dict that is written out in full, such as `LINES = [(0, 1, 2), ...]`."""

    def __init__(self, file: str, node: ast.stmt, name: str, namespace: dict[str, Any]) -> None:
        super().__init__(file, [node])
        self._name, self._namespace, self._unedited = name, namespace, namespace[name]

    def name_at(self, lineno: int) -> str:
        return self._name

    def install(self, source: str) -> bool:
        tree = syntax_tree(source)
        value = _literal_assigned(tree.body[0]) if tree else None
        if value is not None:
            self._namespace[self._name] = value
        return value is not None

    def remove_edit(self) -> None:
        self._namespace[self._name] = self._unedited


class TopLevel(CodePart):
    """Statements of a file that is run from the top for every trial. Each run executes `code`."""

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


# Finding the parts of some functions. A whole file's are found by programs/bench.py.


def parts_of(functions: Sequence[FunctionType]) -> list[CodePart]:
    """The definitions of these functions, and the tables in the same cells or files.

    The functions must be copies, since each whose source is found is made to count its steps.
    """
    parts: dict[ast.stmt, CodePart] = {}
    files = {function.__code__.co_filename for function in functions}
    trees = {file: syntax_tree("".join(linecache.getlines(file))) for file in files}
    for function in functions:
        file = function.__code__.co_filename
        if tree := trees[file]:
            _add_to_its_definition(function, tree, parts)
            for node in tree.body:
                if node not in parts and (name := _name_of_table(node, function.__globals__)):
                    parts[node] = Table(file, node, name, function.__globals__)
    return list(parts.values())


def _add_to_its_definition(
    function: FunctionType, tree: ast.Module, parts: dict[ast.stmt, CodePart]
) -> None:
    """`parts` gains that definition if it is new, unless it is not the function's true source."""
    code, file = function.__code__, function.__code__.co_filename
    if found := _statement_at(code.co_firstlineno, tree.body):
        node, header = found
        part = parts.get(node) or Definition(file, node, header, partial(_compiled, file))
        assert isinstance(part, Definition)
        index = part.index_of(code)
        if index is not None and part.add(function, index):
            parts[node] = part


def _statement_at(
    lineno: int, block: list[ast.stmt], header: str = ""
) -> tuple[ast.stmt, str] | None:
    """The outermost `def` that holds this line, or else the innermost statement, and its header."""
    for node in block:
        if lineno <= (node.end_lineno or 0):
            if isinstance(node, ast.ClassDef):
                return _statement_at(lineno, node.body, f"class {node.name}:")
            if isinstance(node, ast.FunctionDef) or not hasattr(node, "body"):
                return node, header
            inner = [each for each in ast.iter_child_nodes(node) if isinstance(each, ast.stmt)]
            return _statement_at(lineno, inner, header or "if True:")
    return None


def _name_of_table(node: ast.stmt, namespace: dict[str, Any]) -> str:
    """The variable that this statement sets to a table, if it still holds just that. Else ""."""
    if not (isinstance(node, ast.Assign) and isinstance(target := node.targets[0], ast.Name)):
        return ""
    value = namespace.get(target.id)
    is_a_table = type(value) in (list, tuple, dict) and bool(value)
    return target.id if is_a_table and _literal_assigned(node) == value else ""


def _literal_assigned(node: ast.stmt) -> object:
    try:
        return ast.literal_eval(node.value) if isinstance(node, ast.Assign) else None
    except (ValueError, TypeError):
        return None


# Lines.


def _linenos_of(node: ast.stmt) -> range:
    return range(node.lineno, (node.end_lineno or 0) + 1)


def defs_by_line(tree: ast.AST) -> dict[int, ast.FunctionDef]:
    """The innermost `def` that holds each line, since the walk comes to that one last."""
    nodes = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
    return {lineno: node for node in nodes for lineno in _linenos_of(node)}


def _first_lineno(node: ast.stmt) -> int:
    """A `def` starts at its first decorator."""
    return min(each.lineno for each in [node, *getattr(node, "decorator_list", [])])


# Compiled code.


def _compiled(file: str, source: str, is_counted: bool = True) -> CodeType:
    with warnings.catch_warnings(action="ignore"):
        tree = counted(ast.parse(source)) if is_counted else ast.parse(source)
        code: CodeType = compile(tree, file, "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
    return code


def _codes_from(compile_: Compile, source: str) -> list[CodeType]:
    """The code of this source, and then of each function in it. Nothing if it does not compile."""
    try:
        return list(codes_in(compile_(source)))
    except SyntaxError:
        return []


def _named(name: str, codes: list[CodeType]) -> list[CodeType]:
    return [code for code in codes if code.co_name == name]
