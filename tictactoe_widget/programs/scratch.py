"""Give a program a copy of the disk to work on, and put the copy back for each run.

The scratch folder mirrors the disk, and the program works in the mirror of its own folder. What
lies beside it is copied at the start, so any library finds that. The rest of the disk is too large,
so Python's own file functions copy a file when it is first changed or listed.

This only keeps an honest program working. What gets past it is refused by process.py's boundary.
"""

import builtins
import io
import os
import shutil
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import chdir, contextmanager, suppress
from enum import Enum
from functools import cache, partial
from importlib import import_module
from itertools import islice
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit
from weakref import WeakValueDictionary

MOST_AT_THE_START = 200  # Files and folders, nearest first.
LARGEST_COPIED = 200_000  # Bytes. A larger file is only linked to, until it is changed.
LARGEST_CHANGED = 50_000_000  # A change to a larger one is refused.

StandIn = tuple[Any, str, Callable[..., Any]]  # An owner, its function's name, and the replacement.

_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC
_PATH_NAMES = "file", "path", "name", "database", "src", "dst"


class Use(Enum):
    """What a function does with a path. Each value lists the functions of `os` that do that."""

    READ = "stat lstat access listxattr"
    LIST = "listdir scandir chdir"
    CHANGE = "remove unlink mkdir rmdir truncate chmod utime mkfifo"
    MOVE = "rename replace"
    DATABASE = ""  # It is changed by code in C, which may make more files beside it.


class Scratch:
    """Use inside `made`, with its stand-ins in place while it `is_on`."""

    def __init__(self, home: Path) -> None:
        self.is_on = self._was_used = False
        self._home, self._root = home, Path()
        self._copied: set[Path] = set()  # For these only the mirror counts, even if it has none.
        self._listed: set[Path] = set()
        self._changed: dict[Path, Use] = {}
        self._opened = WeakValueDictionary[int, Any]()  # A file that is dropped must still close.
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
                try:
                    yield
                finally:
                    self._close_files()

    def stand_ins(self) -> Iterator[StandIn]:
        for use in Use:
            for name in filter(partial(hasattr, os), use.value.split()):
                uses = [use] * (2 if use is Use.MOVE else 1)
                yield os, name, partial(self._call, getattr(os, name), uses)
        yield shutil, "rmtree", partial(self._call, shutil.rmtree, [Use.MOVE])
        yield os, "symlink", partial(self._call, os.symlink, [None, Use.CHANGE])
        yield os, "open", partial(self._open_descriptor, os.open)
        for owner in (builtins, io):
            yield owner, "open", partial(self._open, io.open)
        with suppress(ImportError):  # Some Pythons lack one or the other.
            yield (dbm := import_module("dbm")), "open", partial(self._open_shelf, dbm.open)
        with suppress(ImportError):
            for owner in map(import_module, ("sqlite3", "sqlite3.dbapi2")):
                yield owner, "connect", partial(self._connect, owner.connect)

    def reset(self) -> None:
        """Undo the last run, so that each is the program's first."""
        if not self._was_used:
            return
        self._was_used = False
        self._close_files()
        changed, self._changed = self._changed, {}
        for folder in {path.parent for path in changed if changed[path] is Use.DATABASE}:
            made = {folder / name for name in self._names_in(self.copy_of(folder))} - self._copied
            changed |= dict.fromkeys(made, Use.CHANGE)
        for path in changed:
            copy = self.copy_of(path)
            if copy.is_dir() and not copy.is_symlink():
                shutil.rmtree(copy, ignore_errors=True)
            else:
                with suppress(OSError):
                    copy.unlink()
        for path in sorted(filter(self._exists, changed)):
            if not self._is_folder(path):
                self._put_back(path)
                continue
            for each in sorted(each for each in self._copied if each.is_relative_to(path)):
                self._copy_now(each)
        os.chdir(self.copy_of(self._home))

    def real_path(self, name: str | os.PathLike[str]) -> Path:
        """The place on the disk that the program means by this name."""
        path = Path(os.path.abspath(name))
        is_a_copy = path.is_relative_to(self._root)
        return self._home.anchor / path.relative_to(self._root) if is_a_copy else path

    def _open(
        self, open_: Callable[..., Any], file: Any, mode: str = "r", *a: Any, **k: Any
    ) -> Any:
        use = Use.CHANGE if set(mode) & set("wax+") else Use.READ
        opened = self._call(open_, [None if "opener" in k else use], file, mode, *a, **k)
        return opened if isinstance(file, int) else self._closed_after_the_run(opened)

    def _open_descriptor(
        self, open_: Callable[..., Any], path: Any, flags: int, *args: Any, **options: Any
    ) -> Any:
        use = Use.CHANGE if flags & _WRITING else Use.LIST
        return self._call(open_, [use], path, flags, *args, **options)

    def _open_shelf(self, open_: Callable[..., Any], file: Any, *args: Any, **options: Any) -> Any:
        for ending in (".db", ".dir", ".pag", ".dat", ".bak"):  # Each kind has its own files.
            self._call(str, [Use.CHANGE], os.fsdecode(file) + ending)
        shelf = self._call(open_, [Use.DATABASE], file, *args, **options)
        return self._closed_after_the_run(shelf)

    def _connect(self, connect: Callable[..., Any], database: Any, *args: Any, **k: Any) -> Any:
        k.setdefault("factory", _connection_class())
        if k.get("uri") and (uri := urlsplit(str(database))).scheme == "file":
            copy = self._call(Path, [Use.DATABASE], unquote(uri.path)).absolute()
            database = database if ":memory:" in uri.path else f"{copy.as_uri()}?{uri.query}"
            connection = connect(database, *args, **k)
        else:
            connection = self._call(connect, [Use.DATABASE], database, *args, **k)
        connection.execute("pragma synchronous = off")  # Or each run would wait for the disk.
        return self._closed_after_the_run(connection)

    def _call(
        self, function: Callable[..., Any], uses: Sequence[Use | None], *args: Any, **options: Any
    ) -> Any:
        """Call it with its first arguments, which are paths, turned into the places to use."""
        args += tuple(options.pop(name) for name in _PATH_NAMES if name in options)
        places, changes = list(args or ["."]), dict[Path, Use]()
        self._was_used = True
        self.is_on = False  # Our own work, and the function's, is on the paths as they are.
        try:
            for at, (use, name) in enumerate(zip(uses, places, strict=False)):
                if use and _is_a_path(name) and options.get("dir_fd") is None:
                    real = self.real_path(os.fsdecode(name))
                    places[at] = self._place(name, real, use)
                    changes |= {} if use in (Use.READ, Use.LIST) else {real: use}
            result = function(*places, **options)
            self._changed |= changes
            return result
        finally:
            self.is_on = True

    def _place(self, name: Any, real: Path, use: Use) -> Any:
        copy = self.copy_of(real)
        if real.parts[1:2] in (("dev",), ("proc",)):
            return real
        if use is Use.READ and real not in self._copied and self._exists(real):
            return real
        if use is Use.MOVE:
            self._copy_tree(real)
        elif use is not Use.READ:
            self._copy(real)
        needs_a_copy = use in (Use.CHANGE, Use.DATABASE) and self._exists(real)
        if needs_a_copy and (copy.is_symlink() or real not in self._copied):
            self._put_back(real)
        if use is Use.LIST and real not in self._listed:
            self._listed.add(real)
            for each in self._names_in(real):
                self._copy(real / each)
        return name if os.path.abspath(name) == str(copy) else copy

    def _copy_of(self, path: Path) -> Path:
        return self._root.joinpath(*path.parts[1:])

    def _copy_tree(self, top: Path) -> None:
        found = [top]
        for path in found:  # The list grows.
            self._copy(path)
            with suppress(OSError), os.scandir(path) as entries:
                found += islice(map(Path, entries), MOST_AT_THE_START - len(found))

    def _copy(self, path: Path) -> None:
        if path not in self._copied:
            self._copied.add(path)
            self._copy(path.parent)
            self._copy_now(path)

    def _copy_now(self, path: Path) -> None:
        copy = self.copy_of(path)
        try:
            if self._is_folder(path):
                copy.mkdir(exist_ok=True)
            elif path.is_file() and path.stat().st_size <= LARGEST_COPIED:
                shutil.copyfile(path, copy)
            elif self._exists(path):
                copy.symlink_to(path)
        except OSError:  # It may not be ours to read, and Windows may allow no link.
            self._copied.discard(path)

    def _put_back(self, path: Path) -> None:
        """A whole copy of a file that the program changes. Each run may need one."""
        copy, content = self.copy_of(path), self._content(path)
        with suppress(OSError):
            copy.unlink(missing_ok=True)
            copy.symlink_to(path) if content is None else copy.write_bytes(content)
            self._copied.add(path)

    def _names_in(self, folder: Path) -> list[str]:
        with suppress(OSError):
            return os.listdir(folder)
        return []

    def _closed_after_the_run(self, opened: Any) -> Any:
        with suppress(TypeError):  # Some types in C take no weak reference.
            self._opened[id(opened)] = opened
        return opened

    def _close_files(self) -> None:
        for opened in list(self._opened.values()):
            with suppress(Exception):
                opened.close()
        self._opened.clear()


def _content_of(path: Path) -> bytes | None:
    with suppress(OSError):
        if path.is_file() and path.stat().st_size <= LARGEST_CHANGED:
            return path.read_bytes()
    return None


@cache
def _connection_class() -> type:
    """SQLite's own takes no weak reference."""
    return type("Connection", (import_module("sqlite3").Connection,), {})


def _is_a_path(name: object) -> bool:
    return isinstance(name, str | bytes | os.PathLike) and name not in ("", os.devnull, ":memory:")
