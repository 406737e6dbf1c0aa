"""Tell the student's code from a library's, and find and quote their lines."""

import ast
import linecache
import os
import traceback
from functools import lru_cache
from types import CodeType, FrameType
from typing import NamedTuple

from ..drawing.words import clip

PACKAGE_FOLDER = os.path.dirname(os.path.dirname(__file__)) + os.sep
_NOT_THEIRS = (PACKAGE_FOLDER, os.path.dirname(os.__file__) + os.sep, "<froz")


def is_their_file(file: str) -> bool:
    installed = "site-packages" in file or "dist-packages" in file
    # A compiled library's frames name its source, by a path that says nothing of where it is.
    return not (installed or file.startswith(_NOT_THEIRS) or file.endswith((".pyx", ".pxd", ".c")))


def is_their_frame(frame: FrameType) -> bool:
    # Code that a library generates has a made-up file name, but the library's globals.
    home = str(frame.f_globals.get("__file__", ""))
    return is_their_file(frame.f_code.co_filename) and is_their_file(home)


def nodes_around(code: CodeType) -> tuple[ast.AST, ...]:
    """Every node in the syntax tree of some code's cell or file, or none if that cannot be read."""
    return _nodes("".join(linecache.getlines(code.co_filename)))


@lru_cache(8)  # A check can meet the same wrong answer on hundreds of boards.
def _nodes(source: str) -> tuple[ast.AST, ...]:
    try:
        return tuple(ast.walk(ast.parse(source)))
    except (SyntaxError, ValueError):
        return ()


class Place(NamedTuple):
    """A line of the student's code."""

    code: CodeType
    line: int

    @property
    def text(self) -> str:
        return linecache.getline(self.code.co_filename, self.line).strip()

    @property
    def cell(self) -> list[str]:
        """Every line of the cell or file."""
        return linecache.getlines(self.code.co_filename)

    def quote(self) -> str:
        names = [part for part in self.code.co_qualname.split(".") if not part.startswith("<")]
        is_lambda = self.code.co_name == "<lambda>" or not names
        where = f"In {'a lambda' if is_lambda else names[-1]}, line {self.line}"
        return where + (f":\n    {clip(self.text, 200)}" if self.text else ".")

    def function(self) -> list[ast.AST]:
        """Every node of the function's syntax tree, or none if its source is not to be had."""
        for node in nodes_around(self.code):
            if isinstance(node, ast.FunctionDef) and node.name == self.code.co_name:
                first = min([node.lineno, *(each.lineno for each in node.decorator_list)])
                if first == self.code.co_firstlineno:
                    return list(ast.walk(node))
        return []

    def loop(self, any_loop: bool = False) -> "Place | None":
        """The first line of the innermost `while`, or any loop, that holds this line."""
        lines = []
        for node in self.function():
            if isinstance(node, ast.While) or (any_loop and isinstance(node, ast.For)):
                lines += [node.lineno] * (node.lineno <= self.line <= (node.end_lineno or 0))
        return Place(self.code, max(lines)) if lines else None


def their_frames(error: BaseException) -> list[tuple[FrameType, Place]]:
    """The student's calls that an error passed through, outermost first."""
    steps = traceback.walk_tb(error.__traceback__)
    return [(f, Place(f.f_code, line)) for f, line in steps if line and is_their_frame(f)]


def their_line(error: BaseException) -> str:
    """The last line of the student's own code that ran, quoted."""
    frames = their_frames(error)
    return frames[-1][1].quote() if frames else ""
