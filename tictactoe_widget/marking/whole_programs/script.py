"""What a .py file seems to be, without running it. This chooses files, and never gives a mark."""

import ast
import re
from pathlib import Path
from typing import NamedTuple

from ...programs.check import WINDOW_MODULES
from ...programs.cs50.check import is_cs50_file
from ...programs.program import MOST_BYTES, Program
from ...programs.rubric import CS50_ITEMS

_KEYS = re.compile(r"input\s*\(|\b(stdin|getpass|msvcrt|pynput|import keyboard)\b")
_DEFINITIONS = ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef


class Script(NamedTuple):
    imports: frozenset[str]
    starts: bool  # Its top level calls something.
    reads_keys: bool
    is_cs50: bool

    @property
    def opens_window(self) -> bool:
        return not self.imports.isdisjoint([*WINDOW_MODULES, "curses"])

    @property
    def is_test(self) -> bool:
        return not (self.reads_keys or self.imports.isdisjoint({"unittest", "pytest"}))


def source_of(path: Path) -> str:
    """As much as a program may have. Notepad may have saved it as UTF-16."""
    try:
        with path.open("rb") as file:
            content = file.read(MOST_BYTES)
    except OSError:
        return ""
    is_wide = content.startswith((b"\xff\xfe", b"\xfe\xff"))
    return content.decode("utf-16" if is_wide else "utf-8-sig", "replace")


def read_script(path: Path) -> Script:
    """A file with a syntax error may be the real attempt, so its text has to do."""
    source = source_of(path)
    program = Program(path, source)
    try:
        imports, starts = program.imports, any(map(_calls, program.tree.body))
        is_cs50 = is_cs50_file(program)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        imports, starts = set(re.findall(r"(?m)^(?:import|from) +(\w+)", source)), True
        is_cs50 = CS50_ITEMS.keys() <= set(re.findall(r"(?m)^def +(\w+)", source))
    return Script(frozenset(imports), starts, bool(_KEYS.search(source)), is_cs50)


def _calls(statement: ast.stmt) -> bool:
    return not isinstance(statement, _DEFINITIONS) and any(
        isinstance(each, ast.Call) for each in ast.walk(statement)
    )
