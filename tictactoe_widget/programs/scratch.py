"""A copy of the disk for a program to work on, which is put back for each run.

The scratch folder mirrors the disk, and the program works in the mirror of its own folder. What
lies beside it is copied at the start, so any library finds that. The rest of the disk is too large,
so a file there is copied when it is first changed or listed.
"""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import chdir, contextmanager, suppress
from enum import Enum, auto
from functools import cache
from itertools import filterfalse, islice
from pathlib import Path

MOST_AT_THE_START = 200  # Files and folders, nearest first.
MOST_UNASKED = 20_000_000  # Bytes in all, of files that are copied but have not been changed.
LARGEST_CHANGED = 50_000_000  # Bytes. A change to a larger one is refused.


class Use(Enum):
    """What a function does with a path."""

    READ = auto()
    LIST = auto()
    CHANGE = auto()
    MOVE = auto()  # It takes away all that is inside, too.
    DATABASE = auto()  # It is changed by code in C, which may make more files beside it.


class Scratch:
    """Use inside `made`. Its methods take paths on the real disk."""

    def __init__(self, home: Path) -> None:
        self._home, self._root = home, Path()
        self._copied: set[Path] = set()  # For these only the mirror counts, even if it has none.
        self._room = MOST_UNASKED
        self._listed: set[Path] = set()
        self._changed: dict[Path, Use] = {}
        self.copy_of = cache(self._copy_of)
        # The real disk does not change, and in a browser it is slow to ask.
        self._exists, self._is_folder = cache(os.path.exists), cache(os.path.isdir)
        self._content = cache(_content_of)

    @contextmanager
    def made(self, parent: str | None) -> Iterator[None]:
        with tempfile.TemporaryDirectory(dir=parent, ignore_cleanup_errors=True) as root:
            self._root = Path(root).resolve()
            self._copy_tree(self._home)
            with chdir(self.copy_of(self._home)):
                yield

    def note(self, path: Path, use: Use) -> None:
        """The program has used it so."""
        if use not in (Use.READ, Use.LIST):
            self._changed[path] = use

    def reset(self) -> None:
        """Undo the last run, so that each is the program's first."""
        changed, self._changed = self._changed, {}
        for folder in {path.parent for path in changed if changed[path] is Use.DATABASE}:
            beside = [folder / name for name in _names_in(self.copy_of(folder))]
            changed |= dict.fromkeys(filterfalse(self._exists, beside), Use.CHANGE)
        for path in changed:
            copy = self.copy_of(path)
            if copy.is_dir() and not copy.is_symlink():
                shutil.rmtree(copy, ignore_errors=True)
            else:
                with suppress(OSError):
                    copy.unlink()
        for path in sorted(filter(self._exists, changed)):
            inside = self._copied if self._is_folder(path) else [path]
            for each in sorted(each for each in inside if each.is_relative_to(path)):
                self._put_back(each)
        os.chdir(self.copy_of(self._home))

    def real_path(self, name: str | os.PathLike[str]) -> Path:
        """The place on the disk that the program means by this name."""
        path = Path(os.path.abspath(name))
        is_a_copy = path.is_relative_to(self._root)
        return self._home.anchor / path.relative_to(self._root) if is_a_copy else path

    def place_for(self, real: Path, use: Use) -> Path:
        """Its copy, made ready for this use, or the path itself if that is only read."""
        if real.parts[1:2] in (("dev",), ("proc",)):
            return real
        if use is Use.MOVE:
            self._copy_tree(real)
        elif use is not Use.READ:
            self._copy(real)
        if use is Use.LIST and real not in self._listed:
            self._listed.add(real)
            for each in _names_in(real):
                self._copy(real / each)
        if use not in (Use.READ, Use.LIST) and real not in self._copied:
            self._put_back(real)
        return real if real not in self._copied and self._exists(real) else self.copy_of(real)

    def _copy_of(self, path: Path) -> Path:
        return self._root.joinpath(*path.parts[1:])

    def _copy_tree(self, top: Path) -> None:
        found = [top]
        for path in found:  # The list grows.
            self._copy(path)
            if self._is_folder(path):
                with suppress(OSError), os.scandir(path) as entries:
                    names = (each.name for each in entries)
                    found += map(path.joinpath, islice(names, MOST_AT_THE_START - len(found)))

    def _copy(self, path: Path) -> None:
        """With no room left a file only gets its name there, and is still read from the disk."""
        if path in self._copied:
            return
        if path.parent != path:
            self._copy(path.parent)
        copy = self.copy_of(path)
        with suppress(OSError):  # It may not be ours to read.
            if self._is_folder(path):
                copy.mkdir(exist_ok=True)
            elif self._exists(path):
                size = path.stat().st_size
                if size > self._room or not path.is_file():
                    copy.write_bytes(b"")
                    return
                shutil.copyfile(path, copy)
                self._room -= size
            self._copied.add(path)

    def _put_back(self, path: Path) -> None:
        """Make a fresh copy of what the program changes. Each run may need one."""
        with suppress(OSError):
            if self._is_folder(path):
                self.copy_of(path).mkdir(exist_ok=True)
            elif (content := self._content(path)) is not None:
                self.copy_of(path).write_bytes(content)
                self._copied.add(path)


def _names_in(folder: Path) -> list[str]:
    with suppress(OSError):
        return os.listdir(folder)
    return []


def _content_of(path: Path) -> bytes | None:
    with suppress(OSError):
        if path.is_file() and path.stat().st_size <= LARGEST_CHANGED:
            return path.read_bytes()
    return None
