"""The changes that may mend a piece of code: each slip of edits.py, and what undoes a slip.

Most are made from what the program already has: its other constants, names, tests and calls.

>>> source = "def f(a):\\n    return a"
>>> repairs = Repairs(source, Ingredients.of([source], {}))
>>> "def f(a):\\n    return -a" in [repairs.with_changes([each]) for each in repairs.all()]
True
"""

import ast
import builtins
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from difflib import get_close_matches
from itertools import combinations, pairwise
from types import FunctionType
from typing import Any, NamedTuple, Self

from ...logic.lines import LINES
from .edits import (
    OPERATORS,
    Change,
    Slips,
    blocks_of,
    end_of,
    in_place_of,
    is_an_exit,
    is_docstring,
    start_of,
    variables_of,
)

NEW_LINE, NOT_FREE = "new line", "not free"
COMMONEST = "operator", "constant", "function"
# The kinds of change, likeliest first. The first group is small, and undoes most slips.
KINDS = [
    [*COMMONEST, "indentation", "sign", "copy", "statement", "order", NOT_FREE],
    ["name", "other constant", "condition", "swap", NEW_LINE],
    ["assignment", "expression", "dropped line"],
]
_COMPARISONS = "==", "!=", "<", ">", "<=", ">="
_OTHER_SIDE = dict(zip("XOxo12", "OXox21", strict=True))
_SIDE = re.compile(r"\b[XOxo12]\b")
_USUAL_RESULTS = "True", "False", "0", "1", "-1"
_VALUES = ast.Name, ast.Call, ast.Subscript, ast.Attribute, ast.Constant


class Ingredients(NamedTuple):
    """What a whole program has, for an edit to use in another place."""

    texts: list[str]  # Its short texts, such as marks, as source.
    alike: dict[str, list[str]]  # For a global or an attribute, others that could stand there.
    calls: list[ast.Call]  # Of its own functions.
    blanks: list[str]  # What may stand for a free square, as source.
    variables: list[str]  # Those that it assigns to outside any function.

    @classmethod
    def of(cls, sources: Sequence[str], namespace: Mapping[str, Any]) -> Self:
        trees = list(map(ast.parse, sources))
        nodes = [node for tree in trees for node in ast.walk(tree)]
        texts = [n.value for n in nodes if isinstance(n, ast.Constant) and type(n.value) is str]
        texts += [each.swapcase() for each in texts if each in ("X", "O", "x", "o")] + ["X", "O"]
        texts = [f'"{each}"' for each in dict.fromkeys(texts) if re.fullmatch(r"[\w .-]{,4}", each)]
        groups: dict[object, dict[str, None]] = defaultdict(dict)
        for name, value in namespace.items():
            value = getattr(value, "__wrapped__", value)
            if isinstance(value, FunctionType):
                groups[value.__code__.co_argcount][name] = None
            elif isinstance(value, int | float | str | None) and not name.startswith("__"):
                groups["constant"][name] = None
        for node in nodes:
            if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
                groups["attribute", node.value.id][f".{node.attr}"] = None
        alike: dict[str, list[str]] = defaultdict(list)
        for group in groups.values():
            for name in group:
                alike[name] += [each for each in group if each != name]
        calls = [n for n in nodes if isinstance(n, ast.Call) and getattr(n.func, "id", 0) in alike]
        blanks = [each for each in texts if not each.strip('" ._-')]
        variables = list(dict.fromkeys(name for tree in trees for name in variables_of(tree)))
        return cls(texts, dict(alike), calls, [*blanks, "None", "0"], variables)


class Repairs(Slips):
    operators = {
        **OPERATORS,
        **{one: " ".join(each for each in _COMPARISONS if each != one) for one in _COMPARISONS},
        **{"*": "+ - /", "/": "* // %", "%": "// /", "+": "- *", "-": "+ *"},
    }

    def __init__(self, source: str, ingredients: Ingredients) -> None:
        super().__init__(source)
        self._tree, self._ingredients = ast.parse(source), ingredients
        self._parents = {c: n for n in ast.walk(self._tree) for c in ast.iter_child_nodes(n)}

    def all(self) -> list[Change]:
        changes = {change[1:]: change for change in reversed(list(self.within(self._tree, [])))}
        return [c for c in reversed(changes.values()) if c.text != self.text(c.start, c.end)]

    def at(self, node: ast.AST, variables: list[str]) -> Iterator[Change]:
        if _is_only_words(node) or any(map(_is_only_words, self._around(node))):
            return
        if not isinstance(self._function_of(node), ast.FunctionDef):
            variables = self._ingredients.variables
        for change in super().at(node, variables):
            is_variable = change.kind != "name" or change.text in variables or "{" in change.text
            yield change if is_variable else change._replace(kind="function")  # As min for max.
        if isinstance(node, ast.expr) and isinstance(getattr(node, "ctx", ast.Load()), ast.Load):
            for kind, text in self._expressions(node, variables):
                yield in_place_of(node, kind, text)
        elif isinstance(node, ast.Name):
            for other in variables:
                yield in_place_of(node, "assignment", other)
        elif isinstance(node, ast.stmt):
            for kind, text in self._other_statements(node, variables):
                yield in_place_of(node, kind, text)
            yield from self._swapped_names(node, variables)
        for block in blocks_of(node):
            if self.starts_its_line(block[0]) and not isinstance(node, ast.Module | ast.ClassDef):
                yield from self._moves(node, block)
                yield from self._new_lines(node, block, variables)
            yield from self._ways_out(node, block[-1])

    def _around(self, node: ast.AST) -> Iterator[ast.AST]:
        while node in self._parents:
            yield (node := self._parents[node])

    def _function_of(self, node: ast.AST) -> ast.AST:
        return next((n for n in self._around(node) if isinstance(n, ast.FunctionDef)), node)

    # Other expressions, each as its kind and its text.

    def _expressions(self, node: ast.expr, variables: list[str]) -> Iterator[tuple[str, str]]:
        own, parent = self.source(node), self._parents[node]
        is_called = getattr(parent, "func", None) is node
        is_opened = isinstance(parent, ast.Subscript | ast.Attribute) and parent.value is node
        if isinstance(node, ast.Name):
            yield from (("function", each) for each in self._ingredients.alike.get(own, []))
        if isinstance(node, ast.Name) and own not in variables and not hasattr(builtins, own):
            names = [*variables, *self._ingredients.alike]  # It may be misspelt.
            yield from (("name", each) for each in get_close_matches(own, names))
        if isinstance(node, ast.Attribute):
            stem = own.removesuffix(f".{node.attr}")
            for other in self._ingredients.alike.get(f".{node.attr}", []):
                yield "name", stem + other
        if is_called and own in ("max", "min", "sum"):
            for test in self._tests_beside(node, variables):
                yield "expression", f"(max if {test} else min)"
                yield "expression", f"(min if {test} else max)"
        if is_called or is_opened:
            return
        if isinstance(node, ast.Constant | ast.UnaryOp):
            yield from self._constants(node, variables)
        if isinstance(node, _VALUES) and not isinstance(parent, ast.Subscript | ast.Expr):
            yield from self._values(node, parent, variables)
        if getattr(parent, "test", None) is node or isinstance(parent, ast.BoolOp | ast.Return):
            yield "sign", f"not {own}" if isinstance(node, _VALUES) else f"not ({own})"
            if isinstance(node, ast.Name | ast.Call) and not isinstance(parent, ast.Return):
                yield "condition", f"{own} is not None"
        yield from self._reshaped(node, own)
        if getattr(parent, "test", None) is node and "==" in own:
            yield from self._with_a_test_for_free(node, own)
        yield from (("constant", each) for each in _with_line_left_out(node, own))

    def _constants(self, node: ast.expr, variables: list[str]) -> Iterator[tuple[str, str]]:
        try:
            value = ast.literal_eval(node)
        except ValueError:
            return
        parent, others = self._parents[node], []
        if isinstance(parent, ast.UnaryOp):
            return  # The whole of `-1` has been changed.
        if isinstance(value, str):
            others = [*self._ingredients.texts, "None"] if len(value) <= 4 else []
            others += [f'"{value[1:]}"' if "-" in value else f'"-{value}"'] * ("inf" in value)
            if len(value) > 4 and _SIDE.search(own := self.source(node)):  # As "Player 1 wins!"
                others.append(_SIDE.sub(lambda side: _OTHER_SIDE[side[0]], own))
        elif type(value) is int and isinstance(parent, ast.Subscript | ast.Tuple | ast.List):
            others = [str(square) for square in range(-1, 9)]
        elif type(value) is float:
            others = [f"{value * 10:g}", f"{value / 2:g}"]
        if not isinstance(value, str) and not isinstance(parent, ast.Subscript):
            others += ["0", "1", "-1", "None", "1000", "-1000", *self._ingredients.blanks]
            others += ['"X"', '"O"'] if isinstance(parent, ast.Compare) else []
        yield from (("other constant", each) for each in others)
        if isinstance(parent, ast.Subscript) or value in ("X", "O") or isinstance(value, bool):
            sides = [f"{each}.{side}" for each in variables[:1] for side in ("turn", "opponent")]
            yield from (("expression", each) for each in variables + sides * (type(value) is str))

    def _values(
        self, node: ast.expr, parent: ast.AST, variables: list[str]
    ) -> Iterator[tuple[str, str]]:
        own = self.source(node)
        if not isinstance(getattr(node, "value", 0), str) and not isinstance(parent, ast.UnaryOp):
            yield "sign", f"-{own}"
        if isinstance(node, ast.Name) and own in variables and isinstance(parent, ast.Call):
            yield "sign", f"not {own}"
            for call in self._ingredients.calls:
                names = {n.id for a in call.args for n in ast.walk(a) if isinstance(n, ast.Name)}
                if own in names and names <= set(variables):
                    yield "expression", ast.unparse(call)
        if isinstance(parent, ast.Assign) and (original := _shallow_copy_of(node)):
            rows = self.source(original)
            yield "copy", f"[row[:] for row in {rows}]"
            yield "copy", f"{rows}[:]"

    def _reshaped(self, node: ast.expr, own: str) -> Iterator[tuple[str, str]]:
        """With a piece left out or added, or with two pieces swapped."""
        match node:  # As in `answer == "y" or "Y"`.
            case ast.BoolOp(ast.Or(), [ast.Compare(left, [ast.Eq()], [first]), *rest]):
                if all(isinstance(each, ast.Constant) for each in rest):
                    choices = ", ".join(map(self.source, [first, *rest]))
                    yield "operator", f"{self.source(left)} in ({choices})"
        match node:
            case ast.BinOp(left=left, right=right):
                yield from (("expression", self.source(each)) for each in (left, right))
            case ast.Subscript(value=whole, slice=ast.Slice()):
                yield "expression", self.source(whole)
            case ast.Call(args=arguments) | ast.Tuple(elts=arguments) if len(arguments) < 7:
                yield from (("swap", self._swapped(node, *pair)) for pair in pairwise(arguments))
                if isinstance(node, ast.Call) and len(arguments) == 1:
                    yield "expression", self.source(arguments[0])
            case ast.Subscript(value=ast.Subscript(slice=row), slice=column):
                yield "swap", self._swapped(node, row, column)
            case ast.IfExp(body=one, orelse=other):
                yield "swap", self._swapped(node, one, other)
            case ast.BoolOp(values=values):
                yield from (("condition", self.source(each)) for each in values[:1] + values[-1:])
                yield "swap", self._swapped(node, *values[:2])
            case ast.Compare(left=left, ops=[_], comparators=[ast.Constant(value=None)]):
                yield "condition", f"not {self.source(left)}"
                yield "condition", self.source(left)

    def _with_a_test_for_free(self, node: ast.expr, own: str) -> Iterator[tuple[str, str]]:
        """A test for three alike forgets that three free squares are alike too."""
        cells = [each for each in ast.walk(node) if isinstance(each, ast.Subscript)]
        if len(cells) > 1:
            first = min(cells, key=lambda each: (start_of(each), -len(self.source(each))))
            for blank in self._ingredients.blanks:
                yield NOT_FREE, f"{own} and {self.source(first)} != {blank}"

    def _swapped(self, node: ast.expr | ast.stmt, one: ast.expr, other: ast.expr) -> str:
        one, other = sorted((one, other), key=start_of)
        ends = self.text(start_of(node), start_of(one)), self.text(end_of(other), end_of(node))
        between = self.text(end_of(one), start_of(other))
        return ends[0] + self.source(other) + between + self.source(one) + ends[1]

    def _tests_beside(self, node: ast.AST, variables: list[str]) -> list[str]:
        tests = [getattr(each, "test", None) for each in ast.walk(self._function_of(node))]
        return [self.source(test) for test in tests if test] + variables

    # Other statements.

    def _other_statements(self, node: ast.stmt, variables: list[str]) -> Iterator[tuple[str, str]]:
        own = self.source(node)
        match node:
            case ast.Assign(targets=[target], value=value):
                yield "statement", self._swapped(node, target, value)
                for index in variables if isinstance(target, ast.Name) else []:
                    yield "assignment", f"{self.source(target)}[{index}] = {self.source(value)}"
                for operator in ("+=", "-="):
                    yield "assignment", f"{self.source(target)} {operator} {self.source(value)}"
            case ast.Expr(value=ast.Compare(ops=[ast.Eq()])):
                yield "operator", own.replace("==", "=", 1)
            case ast.Expr():
                for line in ("continue", *self._calls_again(node)) if is_an_exit(node) else ():
                    yield "statement", line
                yield "statement", f"return {own}"
            case ast.Break():
                yield "statement", "continue"
            case ast.Continue():
                yield "statement", "break"
            case ast.Return():
                yield from (("statement", each) for each in ("continue", "break"))

    def _swapped_names(self, node: ast.stmt, variables: list[str]) -> Iterator[Change]:
        """Two names or marks change places, throughout a statement and all that it holds."""
        if isinstance(node, ast.ClassDef):
            return
        if isinstance(node, ast.FunctionDef):
            start, variables = start_of(node.body[0]), variables_of(node)
        else:
            start = start_of(node)
        own = self.text(start, end_of(node))
        words = set(re.findall(r"\w+", own))
        pairs = [("X", "O"), ("max", "min"), ("turn", "opponent")]
        if isinstance(node, ast.FunctionDef) or not hasattr(node, "body"):
            pairs += combinations([each for each in variables if each in words], 2)
        for one, other in pairs:
            if one in words and other in words:
                pieces, swap = re.split(r"(\w+)", own), {one: other, other: one}
                text = "".join(swap.get(piece, piece) for piece in pieces)
                yield Change("swap" if "\n" not in own else "order", start, end_of(node), text)

    def _moves(self, owner: ast.AST, block: list[ast.stmt]) -> Iterator[Change]:
        """The last lines leave the block, the next ones join it, or two statements swap."""
        margin = self.margin(block[0])
        if isinstance(owner, ast.stmt) and not isinstance(owner, ast.FunctionDef):
            for first in block[1:]:
                yield self.indented(first, block[-1], margin, self.margin(owner))
        for at, (before, node) in enumerate(pairwise(block), 1):
            inner = getattr(before, "orelse", None) or getattr(before, "body", None)
            if inner and self.starts_its_line(inner[-1]):
                for last in block[at : at + 3]:
                    yield self.indented(node, last, margin, self.margin(inner[-1]))
            if self.starts_its_line(node) and not _is_only_words(before):
                text = f"{self.source(node)}\n{margin}{self.source(before)}"
                yield Change("order", start_of(before), end_of(node), text)

    def _new_lines(
        self, owner: ast.AST, block: list[ast.stmt], variables: list[str]
    ) -> Iterator[Change]:
        """The lines that are most often forgotten: a last `return`, and the undoing of a move."""
        margin, undoings = self.margin(block[0]), list[str]()
        for node in block:
            lines = undoings.copy()
            is_last = node is block[-1] and not isinstance(node, ast.Return)
            if is_last and isinstance(owner, ast.FunctionDef) or isinstance(node, ast.Pass):
                lines += [f"return {each}" for each in (*_USUAL_RESULTS, *variables)]
            for line in lines:
                if isinstance(node, ast.Pass):
                    yield in_place_of(node, "expression", line)
                else:
                    yield Change(NEW_LINE, end_of(node), end_of(node), f"\n{margin}{line}")
            if isinstance(node, ast.Assign) and isinstance(cell := node.targets[0], ast.Subscript):
                undoings += [f"{self.source(cell)} = {each}" for each in self._ingredients.blanks]

    def _ways_out(self, owner: ast.AST, last: ast.stmt) -> Iterator[Change]:
        """A branch may lack its last line, as one that refuses a move and does not ask again."""
        if not isinstance(owner, ast.If | ast.ExceptHandler):
            return
        for line in ("continue", "break", "return", *self._calls_again(owner)):
            if isinstance(last, ast.Pass):
                yield in_place_of(last, "statement", line)
            elif self.starts_its_line(last) and isinstance(last, ast.Expr | ast.Assign):
                yield Change(NEW_LINE, end_of(last), end_of(last), f"; {line}")

    def _calls_again(self, node: ast.AST) -> list[str]:
        """Some ask again by calling the same function."""
        if not isinstance(function := self._function_of(node), ast.FunctionDef):
            return []
        call = f"{function.name}({', '.join(each.arg for each in function.args.args)})"
        return [call, f"return {call}"]


def _is_only_words(node: ast.AST) -> bool:
    """A docstring, or an error that is raised."""
    return is_docstring(node) or isinstance(node, ast.Raise)


def _with_line_left_out(node: ast.expr, source: str) -> Iterator[str]:
    """A table that has all the lines but one, with that one added."""
    if isinstance(node, ast.List | ast.Tuple) and len(node.elts) == 7 and source[0] in "[(":
        with suppress(ValueError, TypeError):
            rows = ast.literal_eval(node)
            for first in 0, 1:
                every = {tuple(square + first for square in line) for line in LINES}
                if len(missing := every - {tuple(sorted(row)) for row in rows}) == 1:
                    yield f"{source[0]}{type(rows[0])(*missing)}, {source[1:]}"


def _shallow_copy_of(node: ast.expr) -> ast.expr | None:
    """The `board` of `board`, `board[:]`, `board.copy()`, `list(board)` or `copy(board)`."""
    match node:
        case ast.Name():
            return node
        case ast.Subscript(value=original, slice=ast.Slice()):
            return original
        case ast.Call(args=[original]) if ast.unparse(node.func).endswith(("copy", "list")):
            return original
        case ast.Call(func=ast.Attribute(value=original, attr="copy")):
            return original
    return None
