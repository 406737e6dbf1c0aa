"""On the no-install site, make every file read-only but those in a scratch folder.

There is no process to confine there, and an audit hook could never be removed from the kernel.
But every library's files go through Emscripten's file system, which asks one function for leave.
"""

import errno
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module

# It cannot be written in Python, which has let go of its lock by the time that this is asked.
_GUARD = """(files, scratch, refused, refusal) => {
    const permissions = files.nodePermissions;
    files.nodePermissions = (node, wanted) => {
        const path = wanted.includes("w") ? files.getPath(node) : scratch;
        if ([scratch, "/dev"].some((folder) => `${path}/`.startsWith(`${folder}/`))) {
            return permissions(node, wanted);
        }
        refused.push(`change ${path}`);
        return refusal;
    };
    return () => { files.nodePermissions = permissions; };
}"""


@contextmanager
def read_only_outside(scratch: str) -> Iterator[Sequence[str]]:
    """What it gives gains each action that is refused."""
    run_js = import_module("pyodide.code").run_js
    refused = run_js("[]")
    undo = run_js(_GUARD)(import_module("pyodide_js").FS, scratch, refused, errno.EACCES)
    try:
        yield refused
    finally:
        undo()
