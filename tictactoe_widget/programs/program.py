"""A program's source, and the modules and packages of its own that it imports."""

import __future__

import ast
import linecache
import os
import random
import re
import sys
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from importlib.machinery import PathFinder
from importlib.util import decode_source
from pathlib import Path
from types import CodeType
from typing import Self

from .. import causes
from ..diagnosis.experiments.edits import name_called
from ..diagnosis.experiments.steps import counted
from ..drawing.words import clip
from ..guard.locations import is_student_file
from .searches import calls_in, with_searches_marked

MOST_BYTES = 300_000
_ONE_OR_TWO_WORDS = re.compile(r"[^\W_]+([ -][^\W_]+)?")


class UnreadableProgram(Exception):
    """The program cannot be judged. The message says why, and accuses it of nothing."""

    def __init__(self, words: str, cause: str = "") -> None:
        """It has a `cause` only if the file itself is at fault, so that nobody could run it."""
        super().__init__(words)
        self.cause = cause


@dataclass
class Program:
    path: Path
    source: str
    _modules: dict[Path, "Program | None"] = field(default_factory=dict, compare=False)

    @classmethod
    def read(cls, path: Path) -> Self:
        with path.open("rb") as file:
            content = file.read(MOST_BYTES + 1)
        if len(content) > MOST_BYTES:
            words = f"{path.name} is over {MOST_BYTES // 1000} kB, far more than a game."
            raise UnreadableProgram(words, causes.UNREADABLE)
        try:
            program = cls(path, decode_source(content))
            linecache.checkcache(str(path))  # A message must quote the file as it is now.
            program.code  # noqa: B018
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            raise _is_no_python(path, error) from None
        return program

    @cached_property
    def tree(self) -> ast.Module:
        return self._parsed(self.source)

    @cached_property
    def code(self) -> CodeType:
        """It counts its steps, so it runs only through a `Runner`."""
        return self._compiled(self._parsed(self.source), is_edited=False)

    def edited(self, source: str, decorator: str = "") -> CodeType:
        """The same for some of its statements. Its functions and methods get the `decorator`."""
        tree = self._parsed(source)
        for node in tree.body if decorator else []:
            for each in defined_by(node):
                each.decorator_list.append(ast.copy_location(ast.Name(decorator, ast.Load()), each))
        return self._compiled(tree, True, self.code.co_flags & __future__.annotations.compiler_flag)

    @cached_property
    def calls(self) -> dict[str, set[str]]:
        return calls_in(self.tree)

    @cached_property
    def searches(self) -> set[str]:
        """The functions that lead back to themselves, and ask for no key."""
        return {
            name for name, called in self.calls.items() if name in called and "input" not in called
        }

    @cached_property
    def short_texts(self) -> list[str]:
        """Its own words that could be typed, such as "easy" or "top-L"."""
        nodes = [node for node in ast.walk(self.tree) if isinstance(node, ast.Constant)]
        texts = [node.value for node in nodes if isinstance(node.value, str)]
        return [s for s in dict.fromkeys(texts) if len(s) < 15 and _ONE_OR_TWO_WORDS.fullmatch(s)]

    @cached_property
    def pauses(self) -> set[tuple[str, int]]:
        """The lines that call `input` and throw the answer away, each with its file."""
        calls = [node.value for node in ast.walk(self.tree) if isinstance(node, ast.Expr)]
        return {
            (str(self.path), call.lineno)
            for call in calls
            if isinstance(call, ast.Call) and ast.unparse(call.func) == "input"
        }

    @cached_property
    def only_compares_chance(self) -> bool:
        """Whether each draw gives only a yes or a no, as in `random.random() < 0.5`."""
        nodes = list(ast.walk(self.tree))
        tests = [node for node in nodes if isinstance(node, ast.Compare) and len(node.ops) == 1]
        compared = {side for test in tests for side in (test.left, *test.comparators)}
        draws = [node for node in nodes if name_called(node) in {*random.__all__} - {"seed"}]
        return bool(draws) and compared.issuperset(draws)

    @cached_property
    def _imported(self) -> list[tuple[int, str]]:
        """Each dotted name that may be a module which it imports, after its number of dots."""
        found = []
        for node in ast.walk(self.tree):
            if isinstance(node, ast.Import):
                found += [(0, each.name) for each in node.names]
            elif isinstance(node, ast.ImportFrom):
                start = f"{node.module}." if node.module else ""
                found += [(node.level, start + each.name) for each in node.names]
        return found

    @cached_property
    def imports(self) -> set[str]:
        """The top-level name of each module that it imports, anywhere."""
        return {name.partition(".")[0] for dots, name in self._imported if not dots}

    @property
    def is_a_package(self) -> bool:
        return self.path.name == "__init__.py"

    @cached_property
    def home(self) -> Path:
        """Where it is run: in its folder or, if it imports the package that it is in, above."""
        folders = list(self.path.parents)
        depth = max((dots for dots, _ in self._imported), default=0)
        for steps_up, folder in enumerate(folders, 1):
            is_imported = folder.name in self.imports and not _is_a_library(folder.name)
            if is_imported and not self.module(folder.name, folders[:1]):
                depth = max(depth, steps_up)
                break
        while 0 < depth < len(folders) and os.path.isfile(folders[depth] / "__init__.py"):
            depth += 1
        return folders[min(depth, len(folders) - 1)]

    @cached_property
    def package(self) -> str:
        return ".".join(self.path.parent.relative_to(self.home).parts)

    @cached_property
    def folders(self) -> list[Path]:
        """Where its own modules are looked for."""
        return list(dict.fromkeys([self.path.parent, self.home]))

    def module(
        self, name: str, folders: Sequence[Path] | None = None, is_in_a_package: bool = False
    ) -> "Program | None":
        """What `import name` finds in these folders. A bare folder is a package with no code."""
        folders = self.folders if folders is None else folders
        for folder in folders:
            for path in (folder / name / "__init__.py", folder / f"{name}.py"):
                if path not in self._modules:
                    is_own = is_student_file(str(path)) and os.path.isfile(path)
                    self._modules[path] = Program.read(path) if is_own else None
                if self._modules[path]:
                    return self._modules[path]
        for folder in folders:
            if os.path.isdir(folder / name) and (is_in_a_package or not _is_a_library(name)):
                return Program(folder / name / "__init__.py", "")
        return None

    @cached_property
    def own_names(self) -> set[str]:
        return set(filter(self.module, self._all_imports))

    @cached_property
    def libraries(self) -> set[str]:
        """What it and its own modules import from elsewhere."""
        return self._all_imports - self.own_names

    @property
    def _all_imports(self) -> set[str]:
        return {name for each in self.with_modules() for name in each.imports}

    def with_modules(self) -> list["Program"]:
        found = [self]
        for each in found:  # The list grows.
            for dots, name in each._imported:
                found += [m for m in self._modules_for(each, dots, name) if m not in found]
        return found

    def _modules_for(self, importer: "Program", dots: int, name: str) -> Iterator["Program"]:
        """Each package on the way to this name, and then its module."""
        folders = list(importer.path.parents)[dots - 1 : dots] if dots else self.folders
        for depth, part in enumerate(name.split("."), dots):
            if not (module := self.module(part, folders, is_in_a_package=depth > 0)):
                return
            yield module
            folders = [module.path.parent] if module.is_a_package else []

    def _parsed(self, source: str) -> ast.Module:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source, str(self.path))

    def _compiled(self, tree: ast.Module, is_edited: bool, flags: int = 0) -> CodeType:
        tree = counted(with_searches_marked(tree, self.searches), is_edited)
        with warnings.catch_warnings(action="ignore"):
            code: CodeType = compile(tree, str(self.path), "exec", flags, dont_inherit=True)
        return code


def defined_by(node: ast.stmt) -> list[ast.FunctionDef]:
    """A function itself, or the methods of a class."""
    nodes = node.body if isinstance(node, ast.ClassDef) else [node]
    return [each for each in nodes if isinstance(each, ast.FunctionDef)]


def _is_a_library(name: str) -> bool:
    if name in sys.stdlib_module_names or name == "tictactoe_widget":
        return True
    found = PathFinder.find_spec(name)
    return bool(found and found.origin and not is_student_file(found.origin))


def _is_no_python(path: Path, error: BaseException) -> UnreadableProgram:
    if isinstance(error, SyntaxError) and error.lineno:
        text = (error.text or "").strip()
        quoted = f"\n    {clip(text, 200)}" if text else ""
        cause = error.msg if error.msg.endswith("?") else f"{error.msg}."
        words = f"Python 3 cannot run line {error.lineno} of {path.name}: {cause}{quoted}"
        return UnreadableProgram(words, causes.SYNTAX_ERROR)
    words = f"Python cannot read {path.name} as code. Save it from your editor as a .py file."
    if isinstance(error, SyntaxError | UnicodeError):
        words = f"{path.name} is not plain text in UTF-8. Save it from your editor as UTF-8."
    return UnreadableProgram(words, causes.UNREADABLE)
