"""Find the parts of a student's code that only make words: what is shown there is not read.

These are messages:

    print(calls)                         log.info("%d calls", calls)
    return square, f"{calls} calls"      why = f"{calls} calls" ... return square, why
    if calls % 1000 == 0: print(calls)
"""

import ast
from functools import lru_cache
from types import CodeType

from ..guard.locations import nodes_around

_LOGGING = "debug", "info", "warning"


@lru_cache(1000)
def is_in_a_message(code: CodeType, file: str, instruction: int) -> bool:
    """`file` is only a key, as equal code from two cells may differ in what surrounds it."""
    lineno, _, column, _ = list(code.co_positions())[instruction // 2]
    if lineno is None or column is None:
        return False
    return any(_holds(message, lineno, column) for message in _messages(nodes_around(code)))


def _messages(nodes: tuple[ast.AST, ...]) -> list[ast.expr]:
    messages: list[ast.expr] = []
    for node in nodes:
        match node:
            case ast.Call(func=ast.Name(id="print")):
                messages.append(node)
            case ast.Expr(value=ast.Call(func=ast.Attribute(attr=method))) if method in _LOGGING:
                messages.append(node.value)
            case ast.If(test=test, body=body, orelse=[]) if all(map(_is_a_print, body)):
                messages.append(test)
            case ast.Return(value=ast.Tuple(elts=[_, reason])):
                if _is_text(reason) or isinstance(reason, ast.Name):
                    messages.append(reason)
    for function in [node for node in nodes if isinstance(node, ast.FunctionDef)]:
        messages += _texts_only_shown(list(ast.walk(function)), messages)
    return messages


def _texts_only_shown(function: list[ast.AST], messages: list[ast.expr]) -> list[ast.expr]:
    """Each text that is given to a local variable which is used in these messages alone."""
    used = {name for node in function if isinstance(node, ast.Global) for name in node.names}
    for name in [node for node in function if isinstance(node, ast.Name)]:
        is_shown = any(_holds(message, name.lineno, name.col_offset) for message in messages)
        if isinstance(name.ctx, ast.Load) and not is_shown:
            used.add(name.id)
    return [
        node.value
        for node in function
        if isinstance(node, ast.Assign) and _is_text(node.value)
        if all(isinstance(each, ast.Name) and each.id not in used for each in node.targets)
    ]


def _is_a_print(statement: ast.stmt) -> bool:
    match statement:
        case ast.Expr(value=ast.Call(func=ast.Name(id="print"))):
            return True
    return False


def _is_text(node: ast.expr) -> bool:
    match node:
        case ast.JoinedStr() | ast.Constant(value=str()):
            return True
        case ast.BinOp(left=left, right=right):
            return _is_text(left) or _is_text(right)
        case ast.Call(func=ast.Attribute(value=template, attr="format")):
            return _is_text(template)
    return False


def _holds(node: ast.expr, lineno: int, column: int) -> bool:
    end = node.end_lineno or 0, node.end_col_offset or 0
    return (node.lineno, node.col_offset) <= (lineno, column) < end
