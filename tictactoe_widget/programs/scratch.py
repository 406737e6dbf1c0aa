"""A copy of the disk for a program to work on, which is put back for each run.

The `Scratch` folder mirrors the disk, and the program works in the mirror of its own folder. What
lies beside it is copied at the start, so any library finds that. The rest of the disk is too large,
so a file there is copied when it is first changed or listed.

`Files` points Python's file functions at that copy. This only keeps an honest program working.
What gets past it is refused by process.py's boundary.
"""

import builtins
import io
import os
import shutil
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import chdir, contextmanager, suppress
from enum import Enum, auto
from functools import cache, partial
from importlib import import_module
from itertools import filterfalse, islice
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit
from weakref import WeakValueDictionary

from ..guard.switch import Diversion, Switch

MOST_AT_THE_START = 200  # Files and folders, nearest first.
MOST_UNASKED = 20_000_000  # Bytes in all, of files that are copied but have not been changed.
LARGEST_CHANGED = 50_000_000  # Bytes. A change to a larger one is refused.

Function = Callable[..., Any]


class Use(Enum):
    """What a function does with a path."""

    READ = auto()
    LIST = auto()
    CHANGE = auto()
    MOVE = auto()  # It takes away all that is inside, too.
    DATABASE = auto()  # It is changed by code in C, which may make more files beside it.


# Functions of `os`, and what they do with each of their first arguments.
_USES: dict[str, Sequence[Use | None]] = {
    "stat lstat access listxattr": [Use.READ],
    "listdir scandir chdir": [Use.LIST],
    "remove unlink mkdir rmdir truncate chmod utime mkfifo": [Use.CHANGE],
    "rename replace": [Use.MOVE, Use.MOVE],
    "symlink": [None, Use.CHANGE],
}
_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC
_NAMES_FOR_PATHS = "path", "src", "dst"
_ENDINGS_OF_SHELVES = ".db", ".dir", ".pag", ".dat", ".bak"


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


class Files:
    def __init__(self, scratch: Scratch, switch: Switch) -> None:
        self._scratch, self._switch = scratch, switch
        self._opened = WeakValueDictionary[int, Any]()  # A file that is dropped must still close.
        self._were_used = False

    def stand_ins(self) -> Iterator[Diversion]:
        for names, uses in _USES.items():
            for name in filter(partial(hasattr, os), names.split()):
                yield os, name, partial(self._call, getattr(os, name), uses)
        yield shutil, "rmtree", partial(self._call, shutil.rmtree, [Use.MOVE])
        yield os, "open", partial(self._open_descriptor, os.open)
        for owner in (builtins, io):
            yield owner, "open", partial(self._open, io.open)
        with suppress(ImportError):  # Some Pythons lack one or the other.
            yield (dbm := import_module("dbm")), "open", partial(self._open_shelf, dbm.open)
        with suppress(ImportError):
            for owner in map(import_module, ("sqlite3", "sqlite3.dbapi2")):
                yield owner, "connect", partial(self._connect, owner.connect)

    def reset(self) -> None:
        """Close what the last run left open, and undo what it changed."""
        if self._were_used:
            self._were_used = False
            self.close()
            self._scratch.reset()

    def close(self) -> None:
        for opened in list(self._opened.values()):
            with suppress(Exception):
                opened.close()
        self._opened.clear()

    def _open(self, open_: Function, file: Any, mode: str = "r", *args: Any, **options: Any) -> Any:
        use = Use.CHANGE if set(mode) & set("wax+") else Use.READ
        opened = self._call(
            open_, [None if "opener" in options else use], file, mode, *args, **options
        )
        return opened if isinstance(file, int) else self._closed_after_the_run(opened)

    def _open_descriptor(
        self, open_: Function, path: Any, flags: int, *args: Any, **options: Any
    ) -> Any:
        use = Use.CHANGE if flags & _WRITING else Use.LIST
        return self._call(open_, [use], path, flags, *args, **options)

    def _open_shelf(self, open_: Function, file: Any, *args: Any, **options: Any) -> Any:
        for ending in _ENDINGS_OF_SHELVES:
            self._place_to_change(os.fsdecode(file) + ending, Use.CHANGE)
        shelf = self._call(open_, [Use.DATABASE], file, *args, **options)
        return self._closed_after_the_run(shelf)

    def _connect(self, connect: Function, database: Any, *args: Any, **options: Any) -> Any:
        options.setdefault("factory", _connection_class())
        if options.get("uri") and (uri := urlsplit(str(database))).scheme == "file":
            if _is_a_path(uri.path):
                copy = self._place_to_change(unquote(uri.path), Use.DATABASE)
                database = f"{copy.as_uri()}?{uri.query}"
            connection = connect(database, *args, **options)
        else:
            connection = self._call(connect, [Use.DATABASE], database, *args, **options)
        connection.execute("pragma synchronous = off")  # Or each run would wait for the disk.
        return self._closed_after_the_run(connection)

    def _place_to_change(self, name: str, use: Use) -> Path:
        return Path(self._call(os.path.abspath, [use], name))

    def _call(
        self, function: Function, uses: Sequence[Use | None], *args: Any, **options: Any
    ) -> Any:
        """Call it with its first arguments, which are paths, turned into the places to use."""
        args += tuple(options.pop(name) for name in _NAMES_FOR_PATHS if name in options)
        places, used = list(args or ["."]), []
        self._were_used = True
        with self._switch.set_to(False):  # The function's own work is on the paths as they are.
            for at, (use, name) in enumerate(zip(uses, places, strict=False)):
                if use and _is_a_path(name) and options.get("dir_fd") is None:
                    used.append((self._scratch.real_path(os.fsdecode(name)), use))
                    place = self._scratch.place_for(*used[-1])
                    # A relative name is kept, as the program may print it.
                    places[at] = name if os.path.abspath(name) == str(place) else place
            result = function(*places, **options)
        for path, use in used:
            self._scratch.note(path, use)
        return result

    def _closed_after_the_run(self, opened: Any) -> Any:
        with suppress(TypeError):  # Some types in C take no weak reference.
            self._opened[id(opened)] = opened
        return opened


@cache
def _connection_class() -> type:
    """SQLite's own takes no weak reference."""
    return type("Connection", (import_module("sqlite3").Connection,), {})


def _is_a_path(name: object) -> bool:
    return isinstance(name, str | bytes | os.PathLike) and name not in ("", os.devnull, ":memory:")
