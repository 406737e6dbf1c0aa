"""What a program gets in place of Python's file functions: the same ones, on its scratch copy.

This only keeps an honest program working. What gets past it is refused by process.py's boundary.
"""

import builtins
import io
import os
import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit
from weakref import WeakValueDictionary

from ..guard.switch import Diversion, Switch
from .scratch import Scratch, Use

Function = Callable[..., Any]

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
