"""Every small edit to some code, of the kinds by which beginners slip.

An edit keeps the number of every line, so that a message can name it.

>>> slips = Slips("a < 1")
>>> [slips.with_changes([change]) for change in slips.within(ast.parse("a < 1"), [])]
['pass', 'a <= 1', 'a > 1', 'a < 0', 'a < 2']
"""

import ast
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ...logic.lines import OTHER

# Each operator, with those that are written for it by mistake.
OPERATORS = {
    **{"<": "<= >", "<=": "< >=", ">": ">= <", ">=": "> <=", "==": "!= >= <=", "!=": "=="},
    **{"+": "- *", "-": "+", "*": "+ /", "/": "* //", "//": "% /", "%": "//"},
    **{"+=": "-= =", "-=": "+= =", "and": "or", "or": "and"},
    **{"is": "is_not", "is not": "is", "in": "not_in", "not in": "in"},
}
_PAIRS = [("max", "min"), ("any", "all"), ("turn", "opponent"), ("is_over", "winner")]
_TWINS = {one: other for pair in _PAIRS for one, other in (pair, pair[::-1])}

Place = tuple[int, int]  # A line's number, and a byte's in that line, as `ast` gives them.


class Change(NamedTuple):
    """The text from one place to another is replaced."""

    kind: str
    start: Place
    end: Place
    text: str


def start_of(node: ast.expr | ast.stmt) -> Place:
    return node.lineno, node.col_offset


def end_of(node: ast.expr | ast.stmt) -> Place:
    return node.end_lineno or node.lineno, node.end_col_offset or 0


def in_place_of(node: ast.expr | ast.stmt, kind: str, text: str) -> Change:
    return Change(kind, start_of(node), end_of(node), text)


class Slips:
    """The changes to one piece of source."""

    operators = OPERATORS

    def __init__(self, source: str) -> None:
        self._text_rows = source.encode().split(b"\n")

    def with_changes(self, changes: Iterable[Change]) -> str:
        """The source with these changes, which must not overlap."""
        text_rows = self._text_rows.copy()
        for _, start, end, text in sorted(changes, key=lambda change: change.start, reverse=True):
            before, after = text_rows[start[0] - 1][: start[1]], text_rows[end[0] - 1][end[1] :]
            middle = (before + text.encode() + after).split(b"\n")
            padding = [b""] * (end[0] - start[0] + 1 - len(middle))
            text_rows[start[0] - 1 : end[0]] = middle + padding
        return b"\n".join(text_rows).decode()

    def within(self, node: ast.AST, variables: list[str]) -> Iterator[Change]:
        """`variables` are those of the functions around the node."""
        if isinstance(node, ast.FunctionDef):
            variables = list(dict.fromkeys([*variables, *variables_of(node)]))
        yield from self.at(node, variables)
        for child in ast.iter_child_nodes(node):
            # Before Python 3.12, the places inside an f-string are not always right.
            if not isinstance(child, ast.JoinedStr):
                yield from self.within(child, variables)
            elif child.lineno == child.end_lineno:
                yield from self._names_in_braces(child, variables)

    def at(self, node: ast.AST, variables: list[str]) -> Iterator[Change]:
        """The changes to this node itself, and to the statements of its blocks."""
        yield from self._operators(node)
        if isinstance(node, ast.Constant):
            yield from (in_place_of(node, "constant", each) for each in _near(node.value))
        yield from self._names(node, variables)
        for block in blocks_of(node):
            yield from self._statements(block)

    def _operators(self, node: ast.AST) -> Iterator[Change]:
        operands: list[ast.expr] = []
        if isinstance(node, ast.Compare):
            operands = [node.left, *node.comparators]
        elif isinstance(node, ast.BoolOp):
            operands = node.values
        elif isinstance(node, ast.BinOp):
            operands = [node.left, node.right]
        elif isinstance(node, ast.AugAssign):
            operands = [node.target, node.value]
        elif isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not | ast.USub):
            width = len("not ") if isinstance(node.op, ast.Not) else 1
            yield Change("operator", start_of(node), (node.lineno, node.col_offset + width), "")
        for left, right in zip(operands, operands[1:], strict=False):
            between = self.text(end_of(left), start_of(right))
            operator = between.strip("()\\ \n\t")
            for other in self.operators.get(operator, "").split():
                text = between.replace(operator, other.replace("_", " "))
                yield Change("operator", end_of(left), start_of(right), text)

    def _names(self, node: ast.AST, variables: list[str]) -> Iterator[Change]:
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
            for other in _others(node.id, variables):
                yield in_place_of(node, "name", other)
        elif isinstance(node, ast.Attribute) and node.attr in _TWINS:
            lineno, column = end_of(node)
            yield Change("name", (lineno, column - len(node.attr)), end_of(node), _TWINS[node.attr])

    def _names_in_braces(self, node: ast.JoinedStr, variables: list[str]) -> Iterator[Change]:
        text = self.source(node)
        for found in re.finditer(r"(?<=\{)\w+|(?<=\.)\w+(?=\})", text):
            for other in _others(found[0], variables):
                edited = text[: found.start()] + other + text[found.end() :]
                yield in_place_of(node, "name", edited)

    def _statements(self, block: list[ast.stmt]) -> Iterator[Change]:
        for at, node in enumerate(block):
            if is_docstring(node) or isinstance(node, ast.FunctionDef | ast.ClassDef):
                continue
            if self.starts_its_line(node):
                yield in_place_of(node, "dropped line", "pass")
                # The last of a block may slip out of it, and the first after a block into it.
                moves = [node.col_offset - 4] if at == len(block) - 1 else []
                if at and hasattr(block[at - 1], "body"):
                    moves.append(node.col_offset + 4)
                for column in filter(lambda each: each > 0, moves):
                    yield self.indented(node, node, " " * node.col_offset, " " * column)

    def indented(self, first: ast.stmt, last: ast.stmt, old: str, new: str) -> Change:
        """These statements, and those between them, get the `new` margin for the `old`."""
        text = re.sub(f"(?m)^{old}", new, self.text((first.lineno, 0), end_of(last)))
        return Change("indentation", (first.lineno, 0), end_of(last), text)

    def margin(self, node: ast.stmt) -> str:
        """What stands before it on its line."""
        return self.text((node.lineno, 0), start_of(node))

    def starts_its_line(self, node: ast.stmt) -> bool:
        return not self.margin(node).strip()

    def source(self, node: ast.expr | ast.stmt) -> str:
        return self.text(start_of(node), end_of(node))

    def text(self, start: Place, end: Place) -> str:
        text_rows = self._text_rows[start[0] - 1 : end[0]]
        text_rows[-1] = text_rows[-1][: end[1]]
        return b"\n".join(text_rows)[start[1] :].decode()


def blocks_of(node: ast.AST) -> list[list[ast.stmt]]:
    """Its body and its `else`, where it has them."""
    held = getattr(node, "body", None), getattr(node, "orelse", None)
    return [each for each in held if each and isinstance(each, list)]


def is_docstring(node: ast.AST) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def name_called(node: ast.AST) -> str:
    """The "exit" of `exit()` or `sys.exit()`. It is "" for a node that is no call."""
    called = node.func if isinstance(node, ast.Call) else None
    return getattr(called, "id", "") or getattr(called, "attr", "")


def is_an_exit(node: ast.AST) -> bool:
    """A statement such as `quit()` or `sys.exit()`."""
    return isinstance(node, ast.Expr) and name_called(node.value) in ("exit", "quit")


def variables_of(function: ast.FunctionDef | ast.Module) -> list[str]:
    """Its parameters and the names that it assigns to, but not those of functions inside it."""
    names, nodes = [], list(ast.iter_child_nodes(function))
    for node in nodes:  # The list grows.
        if isinstance(node, ast.arg):
            names.append(node.arg)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.append(node.id)
        elif not isinstance(node, ast.FunctionDef):
            nodes += ast.iter_child_nodes(node)
    return names


def _others(name: str, variables: list[str]) -> list[str]:
    if name in variables:
        return [each for each in variables if each != name]
    return [_TWINS[name]] if name in _TWINS else []


def _near(value: object) -> list[str]:
    """What might be written for this constant. The words of a message are left alone."""
    if isinstance(value, bool):
        return [repr(not value)]
    if value is None:
        return ["0"]
    if isinstance(value, int):
        return [str(value - 1), str(value + 1), *([str(value // 100)] if value >= 1000 else [])]
    if isinstance(value, float):
        return [f"{1 - value:g}", f"{value / 10:g}", f"{value * 2:g}"]
    if value in OTHER:
        return [f'"{OTHER[str(value)]}"', f'"{str(value).lower()}"']
    return ['"DRAW"'] if value == "draw" else []
