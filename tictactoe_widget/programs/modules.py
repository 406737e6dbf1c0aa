"""Import a program's own modules and packages afresh for each run, with their steps counted."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any

from .program import Program
from .scratch import Scratch


class OwnModules:
    """A finder and a loader, for Python's own `import`. `execute` runs a file in a new module."""

    def __init__(
        self, program: Program, scratch: Scratch, execute: Callable[[Program, ModuleType], None]
    ) -> None:
        self._program, self._scratch, self._execute = program, scratch, execute
        self._libraries, self._loaded = list(sys.path), set[str]()
        self._find = cache(self._module_in)

    @contextmanager
    def installed(self) -> Iterator[None]:
        """The caller may have imported a module of the same name, which is put aside."""
        names = [name for name in sys.modules if name.partition(".")[0] in self._program.own_names]
        aside, path = {name: sys.modules.pop(name) for name in names}, sys.path
        finder: Any = self
        sys.meta_path.insert(sys.meta_path.index(PathFinder), finder)
        try:
            yield
        finally:
            self.reset()
            sys.meta_path.remove(finder)
            sys.modules.update(aside)
            sys.path = path

    def reset(self) -> None:
        while self._loaded:
            sys.modules.pop(self._loaded.pop(), None)
        own = [str(self._scratch.copy_of(folder)) for folder in self._program.folders]
        sys.path = own + self._libraries

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: object = None
    ) -> ModuleSpec | None:
        package, _, last = name.rpartition(".")
        if package and package not in self._loaded:
            return None
        # The program may have added to `sys.path`.
        folders = path or [each for each in sys.path if each not in self._libraries]
        if not (module := self._find(last, tuple(folders), bool(package))):
            return None
        loader: Any = self
        spec = ModuleSpec(name, loader, loader_state=module)
        if module.is_a_package:
            spec.submodule_search_locations = [str(self._scratch.copy_of(module.path.parent))]
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        self._loaded.add(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        assert module.__spec__
        self._execute(module.__spec__.loader_state, module)

    def _module_in(self, name: str, folders: tuple[str, ...], is_inside: bool) -> Program | None:
        return self._program.module(name, list(map(self._scratch.real_path, folders)), is_inside)
