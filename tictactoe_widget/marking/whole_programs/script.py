"""Which .py files are whole programs, and which only serve one, as a helper or a test does.

None is run to find out. This chooses files, and never gives a mark.
"""

import ast
import re
from collections import defaultdict
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from ...programs.check import WINDOW_MODULES
from ...programs.cs50.check import is_cs50_file
from ...programs.program import Program
from ...programs.rubric import CONSOLE_GAME, CS50_FILE, CS50_ITEMS
from ..submissions.download import File
from ..submissions.forms import PROGRAM, source_of
from ..submissions.submission import first_name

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


def _read_script(path: Path) -> Script:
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


class Scripts:
    """The .py files among these, and what each imports of the others."""

    def __init__(self, files: list[File]) -> None:
        self._scripts = {
            each: _read_script(each.path)
            for each in files
            if each.path and PROGRAM.fits(each.name.name)
        }
        self._imported_as: dict[PurePosixPath, list[File]] = defaultdict(list)
        for file in self._scripts:
            modules = {each.with_suffix("") for each in (file.name, first_name(file.name))}
            for name in [*modules, *file.name.parents]:  # A folder may be a package.
                self._imported_as[name].append(file)
        self.files = list(self._scripts)
        self.programs = [each for each in self.files if self._is_program(each)]

    def modules_of(self, file: File) -> list[File]:
        """Those that it imports, and that they do."""
        found = [file]
        for each in found:  # The list grows.
            for name in sorted(self._scripts[each].imports):
                modules = self._imported_as.get(each.name.parent / name, [])
                found += [module for module in modules if module not in found]
        return found[1:]

    @property
    def kinds(self) -> set[str]:
        """Of the programs. One that opens a window has none."""
        return set(filter(None, map(self._kind, self.programs)))

    def attempts(self, usual_kind: str) -> list[File]:
        """One student's files to check, the likeliest first.

        Of two kinds, the class's usual one is what was set.
        """
        if not self.programs:  # The check will say what is wrong with it.
            return sorted(self.files, key=self._likeness, reverse=True)[:1]
        kind = usual_kind if len(self.kinds) > 1 else next(iter(self.kinds), "")
        found = [each for each in self.programs if self._may_be(kind, each)]
        return sorted(found, key=self._likeness, reverse=True)

    def _may_be(self, kind: str, file: File) -> bool:
        """Beside CS50's file, a window is its runner.py. Beside a game, it may be the real work."""
        script = self._scripts[file]
        if kind == CS50_FILE:
            return script.is_cs50
        return not script.is_cs50 or (script.starts and script.reads_keys)

    def _likeness(self, file: File) -> tuple[int, bool, int, int, PurePosixPath]:
        """This favours main.py over its modules, game.py over game_old.py, and a later date."""
        script, name = self._scripts[file], file.name
        return (
            len(self.modules_of(file)),
            script.reads_keys,
            -len(name.parts),
            -len(name.name),
            name,
        )

    def _kind(self, file: File) -> str:
        script = self._scripts[file]
        return CS50_FILE if script.is_cs50 else "" if script.opens_window else CONSOLE_GAME

    def _is_program(self, file: File) -> bool:
        script = self._scripts[file]
        if script.is_cs50 or script.is_test or not script.starts:
            return script.is_cs50
        parts = [script, *(self._scripts[each] for each in self.modules_of(file))]
        is_played = any(each.reads_keys or each.opens_window for each in parts)
        is_runner = script.opens_window and any(each.is_cs50 for each in parts)
        return is_played and not is_runner


def as_programs(files: list[File]) -> list[File]:
    """A download's files, described for sharing out when programs were set."""
    scripts = Scripts(files)
    programs = set(scripts.programs or scripts.files)
    users: dict[File, list[Path]] = defaultdict(list)
    for program in scripts.programs:
        assert program.path
        for module in set(scripts.modules_of(program)) - programs:
            users[module].append(program.path)
    return [
        replace(
            each,
            form=PROGRAM,
            is_program=each in programs,
            imported_by=tuple(users[each]),
            lesson=None,
            problem="" if each.is_notebook else each.problem,
        )
        for each in files
    ]
