"""A program's form: its functions, classes, global variables and first comment."""

import ast
import re
import symtable
import warnings
from collections.abc import Iterator
from itertools import takewhile

from .program import Program
from .report import Facts, named

_CHANGERS = {"append", "remove", "pop", "insert", "extend", "clear", "update", "add", "discard"}


def facts_of(program: Program) -> Facts:
    """Its own modules count too, except for the comment."""
    files = program.with_modules()
    classes = [n for each in files for n in ast.walk(each.tree) if isinstance(n, ast.ClassDef)]
    return Facts(
        tuple(function.name for each in files for function in _functions_in(each)),
        tuple(each.name for each in classes),
        tuple(sorted({name for each in files for name in _global_variables(each)})),
        _has_top_comment(program),
    )


def faults_of_form(facts: Facts) -> dict[str, str]:
    """Words on each item of form that fails."""
    faults = {}
    if len(helpers := sorted(set(facts.functions) - {"main"})) < 2:
        faults["functions"] = f"Not counting a `main`, it has {named(helpers, 'function')}."
    if facts.classes:
        faults["no classes"] = f"It has {named(facts.classes, 'class')}."
    if facts.global_variables:
        faults["no globals"] = (
            f"It has {named(facts.global_variables, 'global variable')}. Give each function what "
            "it needs as a parameter, and let it return what it changes."
        )
    if not facts.has_top_comment:
        faults["top comment"] = "No comment or docstring comes before its first line of code."
    return faults


def _functions_in(program: Program) -> list[ast.FunctionDef]:
    functions = [node for node in ast.walk(program.tree) if isinstance(node, ast.FunctionDef)]
    return sorted(functions, key=lambda node: node.lineno)


def _has_top_comment(program: Program) -> bool:
    lines = filter(None, map(str.strip, program.source.split("\n")))
    comments = takewhile(lambda line: line.startswith("#"), lines)
    texts = [each for each in comments if not re.search(r"^#!|\bcoding[:=]", each)]
    return bool(re.search(r"[^#\s]", "".join([*texts, ast.get_docstring(program.tree) or ""])))


def _global_variables(program: Program) -> set[str]:
    """Those that a function uses, and that change during a game. The others are constants."""
    functions, scopes = _functions_in(program), _globals_by_line(program)
    changed_parameters = _changed_parameters(functions)
    used, changed = set[str](), set[str]()
    for function in functions:
        names = scopes.get(function.lineno, set())
        used |= names
        changed |= names & _changed_in(function, changed_parameters)
    for statement in program.tree.body:
        if not isinstance(statement, ast.FunctionDef | ast.ClassDef):
            for loop in filter(_is_a_loop_of_play, ast.walk(statement)):
                changed |= _changed_in(loop, changed_parameters)
    return used & changed - program.imports


def _is_a_loop_of_play(node: ast.AST) -> bool:
    """A `for` that only builds a table, such as the lines, changes nothing during a game."""
    if isinstance(node, ast.For):
        calls = [each.func for each in ast.walk(node) if isinstance(each, ast.Call)]
        return any(getattr(each, "id", "") in ("input", "print") for each in calls)
    return isinstance(node, ast.While)


def _globals_by_line(program: Program) -> dict[int, set[str]]:
    """By the line of each `def`, the names in it that Python takes for globals."""

    def within(table: symtable.SymbolTable) -> Iterator[symtable.SymbolTable]:
        for child in table.get_children():
            yield from (child, *within(child))

    with warnings.catch_warnings(action="ignore"):
        top = symtable.symtable(program.source, str(program.path), "exec")
    found: dict[int, set[str]] = {}
    for table in within(top):
        symbols = [symbol for each in (table, *within(table)) for symbol in each.get_symbols()]
        names = {symbol.get_name() for symbol in symbols if symbol.is_global()}
        found.setdefault(table.get_lineno(), set()).update(names)
    return found


def _changed_parameters(functions: list[ast.FunctionDef]) -> dict[str, set[int]]:
    """By each function's name, the places of the arguments that it changes, or has changed."""
    found: dict[str, set[int]] = {}
    while True:
        before = found.copy()
        for function in functions:
            changed = _changed_in_place(function, found)
            places = {at for at, each in enumerate(function.args.args) if each.arg in changed}
            found[function.name] = found.get(function.name, set()) | places
        if found == before:
            return found


def _changed_in(block: ast.AST, changed_parameters: dict[str, set[int]]) -> set[str]:
    names = [node for node in ast.walk(block) if isinstance(node, ast.Name)]
    assigned = {each.id for each in names if isinstance(each.ctx, ast.Store)}
    return assigned | _changed_in_place(block, changed_parameters)


def _changed_in_place(block: ast.AST, changed_parameters: dict[str, set[int]]) -> set[str]:
    changers = _CHANGERS | {name for name, places in changed_parameters.items() if 0 in places}
    targets: list[ast.expr] = []
    for node in ast.walk(block):
        if isinstance(node, ast.Subscript | ast.Attribute):
            is_changed = not isinstance(node.ctx, ast.Load) or getattr(node, "attr", "") in changers
            targets += [node] * is_changed
        elif isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
            places = changed_parameters.get(node.func.id, set())
            given = [each for at, each in enumerate(node.args) if at in places]
            targets += [each for each in given if isinstance(each, ast.Name)]
    return {re.split(r"[.\[]", ast.unparse(each))[0] for each in targets}
