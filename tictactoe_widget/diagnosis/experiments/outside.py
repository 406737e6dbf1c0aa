"""Tell whether a program can reach files or processes. An edit to such code could do real harm.

Nothing is run. Only libraries that are known to keep inside Python are allowed.

>>> import math, os
>>> def tidy(board): os.remove("log.txt")
>>> way_out(tidy), way_out(lambda board: math.inf)
('os', '')
"""

from collections.abc import Iterator
from types import FunctionType, MethodType, ModuleType
from typing import Any

from ...guard.locations import is_student_file
from ...guard.reach import (
    Composite,
    Reach,
    global_names,
    imported_names,
    is_cache,
    is_student_class,
)
from ...tracing.functions import names_in

LIBRARIES = """abc array bisect builtins collections copy dataclasses datetime decimal enum
    fractions functools heapq itertools math numbers numpy operator pprint queue random re reprlib
    statistics string sys thread tictactoe_widget time types typing"""
_BUILTINS = {"open", "eval", "exec", "compile", "breakpoint", "__import__", "__builtins__"}
# The parts of an allowed library that do reach outside.
_PARTS = {
    "numpy": """save savez savez_compressed savetxt load loadtxt genfromtxt fromregex tofile
        fromfile dump memmap lib ctypeslib DataSource""",
    "sys": "modules stdin __stdout__ __stderr__",
    "tictactoe_widget": "command marking",
}


def way_out(code: object) -> str:
    """The name of something by which it could get out, or ""."""
    reach = Reach(code, "")
    functions = [function for _, function in reach.functions]
    foreign = [held for held in reach.objects() if not is_students(held)]
    found = _of_libraries(functions, foreign) | _of_builtins(functions, foreign)
    # An iterator that has already been made takes no steps, so `list` could fill memory from it.
    made = [type(held) for held in reach.objects() if isinstance(held, Iterator)]
    found |= {kind.__name__ for kind in made if kind.__module__ in ("itertools", "builtins")}
    return min(found, default="")


def _of_libraries(functions: list[FunctionType], foreign: list[Any]) -> set[str]:
    """Each library that is not allowed, and each part of an allowed one that reaches outside."""
    libraries = set(map(_library_of, foreign))
    libraries |= {name.partition(".")[0] for f in functions for name in imported_names(f.__code__)}
    names = {name for function in functions for name in names_in(function.__code__)}
    names |= {getattr(held, "__name__", "") for held in foreign if callable(held)}
    parts = {part for library in libraries for part in _PARTS.get(library, "").split()}
    return (libraries - set(LIBRARIES.split())) | (names & parts)


def _of_builtins(functions: list[FunctionType], foreign: list[Any]) -> set[str]:
    """Such as `open`, unless that is the name of a function of the student's own."""
    found = {held.__name__ for held in foreign if held is eval or held is exec}
    for function in functions:
        used = _BUILTINS & global_names(function.__code__).keys()
        found |= {name for name in used if function.__globals__.get(name) not in functions}
    return found


def is_students(held: object) -> bool:
    if isinstance(held, ModuleType):
        return is_student_file(vars(held).get("__file__") or "<frozen>")
    if isinstance(held, FunctionType):
        return is_student_file(held.__code__.co_filename)
    if isinstance(held, MethodType | staticmethod | classmethod):
        return is_students(held.__func__)
    if is_cache(held):
        return is_students(vars(held)["__wrapped__"])
    return is_student_class(held if isinstance(held, type) else type(held))


def _library_of(held: object) -> str:
    if isinstance(held, Composite):  # It takes the `__module__` of the function that it holds.
        held = type(held)
    name = held.__name__ if isinstance(held, ModuleType) else getattr(held, "__module__", None)
    # The part of a library that is written in C starts with an underscore, as `_heapq` does.
    return str(name or type(held).__module__).partition(".")[0].lstrip("_")
