"""On the no-install site, make every file read-only but those in a scratch folder.

There is no process to confine there, and an audit hook could never be removed from the kernel.
But every library's files go through Emscripten's file system, which asks one function for leave.
"""

import errno
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any

from ..drawing.words import clip


@contextmanager
def read_only_outside(scratch: str, note: Callable[[str], None]) -> Iterator[None]:
    """`note` is told each action that is refused."""
    files = import_module("pyodide_js").FS
    permissions = files.nodePermissions

    def asked(node: Any, wanted: str) -> Any:
        path = files.getPath(node) if "w" in wanted else scratch
        if f"{path}/".startswith((f"{scratch}/", "/dev/")):
            return permissions(node, wanted)
        note(f"change {clip(path, 100)}")
        return errno.EACCES

    files.nodePermissions = proxy = import_module("pyodide.ffi").create_proxy(asked)
    try:
        yield
    finally:
        files.nodePermissions = permissions
        proxy.destroy()
