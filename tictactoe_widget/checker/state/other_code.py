"""See whether a notebook or a file fills a table by itself, apart from the strategy that uses it.

book = {Board(): 4}                  fills it at the top level
def train(): policy[board] = best    may fill it
train(policy)                        may fill it
memo = {}; print(len(memo))          does not
"""

import ast
import builtins
import inspect
import linecache
from collections.abc import Iterator
from functools import cached_property
from types import FunctionType

from ...guard.locations import is_student_file, syntax_tree
from ...guard.slots import Attributes, Slot
from ...guard.snapshot import Snapshot

_FUNCTIONS = ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda


class OtherCode:
    """The code beside a strategy, leaving out the `functions` that run when it moves."""

    def __init__(self, snapshot: Snapshot, table: Slot, functions: set[str]) -> None:
        self._snapshot, self._table, self._functions = snapshot, table, functions

    def fills_it_at_the_top_level(self) -> bool:
        """That is, since its variable was last given a new table."""
        is_filled = False
        for node in self._nodes(into_functions=False):
            if isinstance(node, ast.Assign) and any(map(self._is_it, node.targets)):
                is_filled = False
            is_filled = is_filled or self._fills(node)
        return is_filled

    def may_fill_it(self) -> bool:
        nodes = self._nodes(into_functions=True)
        return any(self._fills(node) or self._hands_it_over(node) for node in nodes)

    def _fills(self, node: ast.AST) -> bool:
        match node:
            case ast.Assign(
                targets=[ast.Subscript()], value=ast.Call(func=ast.Name(id=called))
            ) if called in self._functions:
                return False
            case ast.Assign(targets=[ast.Subscript() as entry]) | ast.AugAssign(target=entry):
                return self._is_in_it(entry)
            case ast.Call(func=ast.Attribute(value=table, attr="update" | "setdefault")):
                return self._is_it(table)
            case ast.Assign(targets=targets, value=ast.Dict() | ast.DictComp() as value):
                return any(map(self._is_it, targets)) and _has_entries(value)
        return False

    def _hands_it_over(self, node: ast.AST) -> bool:
        """As in `train(table)`, or in `table = load("table.json")`."""
        match node:
            case ast.Call(func=function, args=arguments, keywords=named):
                name = ast.unparse(function).rpartition(".")[2]
                is_given = any(map(self._is_it, [*arguments, *(each.value for each in named)]))
                return is_given and name not in self._functions and not hasattr(builtins, name)
            case ast.Assign(targets=targets, value=ast.Call(func=function)):
                is_empty = ast.unparse(function).lower().endswith("dict")
                return any(map(self._is_it, targets)) and not is_empty
        return False

    def _is_in_it(self, node: ast.expr) -> bool:
        """As in `table[board]`, or `table[mark][board]`."""
        return isinstance(node, ast.Subscript) and (
            self._is_it(node.value) or self._is_in_it(node.value)
        )

    def _is_it(self, node: ast.expr) -> bool:
        return getattr(node, "id", getattr(node, "attr", None)) in self._names

    @cached_property
    def _names(self) -> set[str]:
        """The variables and attributes that hold the table."""
        names = set()
        for slot in self._snapshot.reach.outside_tables:
            if isinstance(slot, Attributes) or slot.size() == 1:
                for key, value in slot.entries(self._snapshot.saved[slot]).items():
                    if value is self._table.held:
                        names.add(key if isinstance(slot, Attributes) else slot.name)
        return names

    def _nodes(self, into_functions: bool) -> Iterator[ast.AST]:
        waiting: list[ast.AST] = [
            tree for source in self._sources() if (tree := syntax_tree(source))
        ]
        waiting.reverse()  # So that they come in the order in which they were written.
        while waiting:
            node = waiting.pop()
            is_other = into_functions and getattr(node, "name", "") not in self._functions
            if is_other or not isinstance(node, _FUNCTIONS):
                yield node
                waiting += reversed(list(ast.iter_child_nodes(node)))

    def _sources(self) -> list[str]:
        """Each cell or file that defines a function beside its own, and each cell that was run."""
        cells: list[str] = []
        namespaces = {id(f.__globals__): f.__globals__ for _, f in self._snapshot.reach.functions}
        functions = []
        for namespace in namespaces.values():
            functions += [each for each in list(namespace.values()) if type(each) is FunctionType]
            if type(history := namespace.get("In")) is list:  # IPython's.
                cells += [cell for cell in history if isinstance(cell, str)]
        functions += [function for _, function in self._snapshot.reach.functions]
        files = filter(is_student_file, dict.fromkeys(map(inspect.getfile, functions)))
        sources = ["".join(linecache.getlines(file)) for file in files] + cells
        return [source for source in sources if any(name in source for name in self._names)]


def _has_entries(table: ast.Dict | ast.DictComp) -> bool:
    """`{"X": {}, "O": {}}` has none."""
    values = table.values if isinstance(table, ast.Dict) else [table.value]
    return any(ast.unparse(value) not in ("{}", "None") for value in values)
