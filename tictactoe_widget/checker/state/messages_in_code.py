"""Find the parts of a student's code that only make words: what is shown there is not read.

In each of these, `calls` is only shown:

    print(calls / 2)                     log.info("%d calls", calls)
    return square, f"{calls} calls"      why = f"{calls} calls" ... return square, why

In these it is read, since some later value could raise an error or run other code:

    print(TAUNTS[calls])                 print(1 / calls)
    print(rank(calls))                   print("tired" if calls > 50 else "fine")
"""

import ast
import dis
from collections.abc import Iterator
from functools import lru_cache
from types import CodeType, FrameType

from ...guard.locations import is_student_frame, nodes_around

_LOGGING = "debug", "info", "warning"
_HARMLESS_CALLS = "print", "len", "str", "repr", "round", "format", "sum", *_LOGGING
_HARMLESS_NODES = (
    ast.Name,
    ast.Constant,
    ast.Attribute,
    ast.JoinedStr,
    ast.FormattedValue,
    ast.Tuple,
)


def is_only_shown(frame: FrameType) -> bool:
    """Whether this frame, or the student's nearest to it, is only making a message."""
    while frame.f_back and (
        not is_student_frame(frame) or frame.f_code.co_name in ("__repr__", "__str__")
    ):
        frame = frame.f_back
    code = frame.f_code
    return _is_in_a_message(code, code.co_filename, frame.f_lasti, _returns_to_us(frame))


def _returns_to_us(frame: FrameType) -> bool:
    """Whether its answer is handed straight up, so that no code of theirs can look at a reason."""
    caller = frame.f_back
    if caller is None or not is_student_frame(caller):
        return True
    return _returns_next(caller.f_code, caller.f_lasti) and _returns_to_us(caller)


@lru_cache(1000)
def _returns_next(code: CodeType, offset: int) -> bool:
    later = [step.opname for step in dis.get_instructions(code) if step.offset > offset]
    return later[:1] == ["RETURN_VALUE"]


@lru_cache(1000)
def _is_in_a_message(code: CodeType, file: str, offset: int, reasons_count: bool) -> bool:
    """`file` is only a key, as equal code from two cells may differ in what surrounds it."""
    lineno, _, column, _ = list(code.co_positions())[offset // 2]
    if lineno is None or column is None:
        return False
    return any(
        _holds(message, lineno, column)
        and not any(_holds(part, lineno, column) for part in _risky_parts(message))
        for message in _messages(nodes_around(code), reasons_count)
    )


def _messages(nodes: tuple[ast.AST, ...], reasons_count: bool) -> list[ast.expr]:
    messages: list[ast.expr] = []
    for node in nodes:
        match node:
            case ast.Call(func=ast.Name(id="print")):
                messages.append(node)
            case ast.Expr(value=ast.Call(func=ast.Attribute(attr=method))) if method in _LOGGING:
                messages.append(node.value)
            case ast.Return(value=ast.Tuple(elts=[_, reason])) if reasons_count:
                if _is_text(reason) or isinstance(reason, ast.Name):
                    messages.append(reason)
    for function in [node for node in nodes if isinstance(node, ast.FunctionDef)]:
        messages += _texts_only_shown(list(ast.walk(function)), messages)
    return messages


def _texts_only_shown(function: list[ast.AST], messages: list[ast.expr]) -> list[ast.expr]:
    """Each text that is given to a local variable which is used in these messages alone."""
    outer = [node for node in function if isinstance(node, ast.Global | ast.Nonlocal)]
    used = {name for node in outer for name in node.names}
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


def _risky_parts(message: ast.expr) -> Iterator[ast.expr]:
    for node in ast.walk(message):
        if isinstance(node, ast.expr) and not _is_harmless(node):
            yield node


def _is_harmless(node: ast.expr) -> bool:
    """Whether it works alike whatever number is in it."""
    match node:
        case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name)):
            return name in _HARMLESS_CALLS
        case ast.Subscript(slice=ast.Constant(value=str()) | ast.Slice()):
            return True
        case ast.BinOp(op=ast.Div() | ast.FloorDiv() | ast.Mod(), left=left, right=right):
            return isinstance(right, ast.Constant) or _is_text(left)
    return isinstance(node, (*_HARMLESS_NODES, ast.BinOp, ast.UnaryOp))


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
