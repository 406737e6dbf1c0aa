"""Count the steps of copied code, and stop it when they run out. An edit often makes it run away.

A step is a call of a function, or one turn of a loop. The count is compiled into the code, so it
is the same on any machine, and it is several times quicker than a hook.

>>> steps, tree = Steps(builtins := {}), ast.parse("while True: pass")
>>> steps.allow(1000)
>>> exec(compile(counted(tree), "<edit>", "exec"), {"__builtins__": builtins})
Traceback (most recent call last):
tictactoe_widget.guard.counting.TooManyCalls
"""

import ast
import itertools
from collections.abc import Callable, Iterator
from itertools import chain, islice, repeat
from operator import length_hint
from types import ModuleType
from typing import Any

from ...guard.counting import TooManyCalls
from .edits import name_called

STEPS_A_COPY = 80
ITEMS_A_STEP = 50  # Of a list or a text that `+` makes, since a few steps can double it many times.
LARGEST = 100_000  # Items that one `*` or `range` may make. No count could stop those midway.
# Nor could one stop `list` from filling memory with these, so each of their items takes a step.
_LONG = "count cycle repeat product permutations combinations combinations_with_replacement"


class Steps:
    """`builtins` is where the counted code looks for the names that `counted` gives it."""

    def __init__(self, builtins: dict[str, Any]) -> None:
        self.builtins, self._taken_before, self._allowed = builtins, 0, 0
        self._left = repeat(True, 0)
        builtins.update(__times__=_times, __power__=_power, __range__=_range)
        builtins.update(__copied__=self._copied, __added__=self._added)
        self.itertools = ModuleType("itertools")  # For edited code, in place of the real one.
        stepping = {name: self._stepping(getattr(itertools, name)) for name in _LONG.split()}
        vars(self.itertools).update(vars(itertools) | stepping)

    def for_edits(self) -> dict[str, Any]:
        """The builtins that edited code must have, beyond those that it has now."""
        real_import = self.builtins["__import__"]

        def import_(name: str, *arguments: Any, **options: Any) -> Any:
            if name == "itertools":
                return self.itertools
            return real_import(name, *arguments, **options)

        return {"__import__": import_, "iter": self._stepping(iter)}

    @property
    def taken(self) -> int:
        return self._taken_before + self._allowed - length_hint(self._left)

    def allow(self, steps: int) -> None:
        """So many from now, in place of any that were left."""
        self._taken_before, self._allowed, self._left = self.taken, steps, repeat(True, steps)
        # It goes on raising, so a bare `except:` cannot hold it for long.
        self.builtins["__step__"] = chain(self._left, iter(_stop, None)).__next__

    def _stepping(self, make: Callable[..., Any]) -> Callable[..., Iterator[Any]]:
        def items(*arguments: Any, **options: Any) -> Iterator[Any]:
            return (item for item in make(*arguments, **options) if self.builtins["__step__"]())

        return items

    def _copied(self, copy: object) -> object:
        """Many a search spends most of its time in `deepcopy`, whose code takes no steps."""
        self._take(STEPS_A_COPY)
        return copy

    def _added(self, value: Any) -> Any:
        if type(value) in (list, str, tuple) and len(value) > ITEMS_A_STEP:
            self._take(len(value) // ITEMS_A_STEP)
        return value

    def _take(self, steps: int) -> None:
        next(islice(self._left, steps, steps), None)


def counted(tree: ast.Module, limits_sizes: bool = True) -> ast.Module:
    """The tree, changed in place so that it takes steps.

    An edit may make a huge value in a few steps, so by default that is stopped too.
    """
    visited = _visited if limits_sizes else _visited_for_copies
    nodes: list[Any] = [tree]
    for node in nodes:  # The list grows. This is `ast.walk` made quick, as every edit comes here.
        for field, held in vars(node).items():
            if type(held) is list:
                for at, item in enumerate(held):
                    if isinstance(item, ast.AST):
                        held[at] = visited(item, nodes)
            elif isinstance(held, ast.expr | ast.arguments):
                setattr(node, field, visited(held, nodes))
        if type(node) in (ast.FunctionDef, ast.For, ast.While):
            first = node.body[0]
            node.body.insert(0, ast.copy_location(ast.Expr(_call("__step__", first)), first))
        elif type(node) is ast.comprehension:
            node.ifs.insert(0, _call("__step__", node.iter))
        elif limits_sizes and type(node) is ast.AugAssign and not _is_small(node.value):
            node.value = _call("__added__", node.value, node.value)
    return tree


def _visited(node: Any, nodes: list[Any]) -> Any:
    """What takes this node's place. It is added to `nodes` if it has more inside."""
    kind = type(node)
    if kind is ast.Name or kind is ast.Constant:
        return node
    if kind is ast.BinOp and type(node.op) is ast.Pow:
        node = _call("__power__", node, node.left, node.right)
    elif kind is ast.BinOp and type(node.op) is ast.Mult:
        if not _is_small(node.left) and not _is_small(node.right):
            node = _call("__times__", node, node.left, node.right)
    elif kind is ast.Call and getattr(node.func, "id", "") == "range":
        node.func.id = "range" if all(map(_is_small, node.args)) else "__range__"
    if type(node) is ast.BinOp and type(node.op) is ast.Add and not _is_small(node.right):
        nodes.append(node)
        return _call("__added__", node, node)
    return _visited_for_copies(node, nodes)


def _visited_for_copies(node: Any, nodes: list[Any]) -> Any:
    nodes.append(node)
    if type(node) is ast.Call and name_called(node) == "deepcopy":
        return _call("__copied__", node, node)
    return node


def _is_small(node: ast.expr) -> bool:
    return type(node) is ast.Constant and type(node.value) is int and node.value <= 100


def _call(name: str, place: ast.AST, *arguments: ast.expr) -> ast.Call:
    function = ast.copy_location(ast.Name(name, ast.Load()), place)
    return ast.copy_location(ast.Call(function, list(arguments), []), place)


def _stop() -> bool:
    raise TooManyCalls


def _times(left: Any, right: Any) -> Any:
    for items, times in ((left, right), (right, left)):
        if isinstance(items, list | tuple | str) and len(items) * times > LARGEST:
            raise TooManyCalls
    return left * right


def _power(base: Any, exponent: Any) -> Any:
    if type(base) is int and type(exponent) is int and base.bit_length() * exponent > LARGEST:
        raise TooManyCalls
    return base**exponent


def _range(*arguments: int) -> range:
    if len(numbers := range(*arguments)) > LARGEST:
        raise TooManyCalls
    return numbers
