"""One fresh kernel: a process with an IPython shell, in a scratch folder of its own.

It is not Jupyter's kernel, which needs sockets. Each request and reply is a line of JSON on a pipe.
"""

import asyncio
import json
import os
import signal
import sys
import tempfile
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from dataclasses import is_dataclass
from enum import Enum
from pathlib import Path
from subprocess import DEVNULL, PIPE
from types import UnionType
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

from ..confinement import policy
from ..guard.locations import PACKAGE_FOLDER

T = TypeVar("T")

SECONDS_TO_START = 120
LONGEST_REPLY = 10_000_000  # Bytes.

# With -S and -P, Python starts with its standard library alone.
_PYTHON = sys.executable, "-S", "-P", "-c"
_START = """
import sys
_, package, *libraries = sys.argv
sys.path[:] = package, *sys.path, *libraries
from tictactoe_widget.marking.inside.serve import serve
del sys.path[0], sys.argv[1:]
serve()
"""


class KernelLost(Exception):
    """The kernel is of no more use. The message ends a sentence about what was running."""


class Kernel:
    def __init__(self, process: asyncio.subprocess.Process) -> None:
        assert process.stdin and process.stdout
        self._requests, self._replies = process.stdin, process.stdout

    async def ask(self, kind: type[T], seconds: float, *request: object) -> T:
        """Call a function that inside/serve.py offers. The request is its name and arguments."""
        try:
            async with asyncio.timeout(seconds):
                self._requests.write(json.dumps(request).encode() + b"\n")
                await self._requests.drain()
                reply = json.loads(await self._replies.readuntil())
            if "error" in reply:
                raise KernelLost(from_json(str, reply["error"]))
            return from_json(kind, reply["answer"])
        except TimeoutError:
            why = f"had not ended after {seconds:.0f} s, and could not be stopped"
        except (asyncio.IncompleteReadError, ConnectionError):
            why = "killed the kernel"
        except (asyncio.LimitOverrunError, ValueError, TypeError, KeyError, RecursionError):
            why = "kept the marker from answering"
        raise KernelLost(why)


NewKernel = Callable[[], AbstractAsyncContextManager[Kernel]]


@asynccontextmanager
async def fresh_kernel(
    is_confined: bool, furnish: Callable[[Path], Path] = lambda folder: folder
) -> AsyncIterator[Kernel]:
    """`furnish` fills an empty folder, and says where in it to work. The block's end kills it."""
    with tempfile.TemporaryDirectory(prefix="tictactoe-", ignore_cleanup_errors=True) as scratch:
        home, work = Path(scratch, "home"), Path(scratch, "work")
        home.mkdir()
        work.mkdir()
        process = await asyncio.create_subprocess_exec(
            *_PYTHON,
            _START,
            str(Path(PACKAGE_FOLDER).parent),
            *policy.installed_libraries(),
            cwd=furnish(work),
            env=policy.environment(home),
            stdin=PIPE,
            stdout=PIPE,
            stderr=DEVNULL,
            limit=LONGEST_REPLY,
            start_new_session=True,  # So it has no terminal, and Ctrl-C is ours to handle.
        )
        try:
            kernel = Kernel(process)
            may_read = policy.readable() if is_confined else None
            await kernel.ask(type(None), SECONDS_TO_START, "start", may_read, scratch)
            yield kernel
        finally:
            await _kill(process)


async def _kill(process: asyncio.subprocess.Process) -> None:
    with suppress(ProcessLookupError, PermissionError):  # It has ended already.
        if sys.platform == "win32":
            process.kill()
        else:
            os.killpg(process.pid, signal.SIGKILL)
    with suppress(TimeoutError):  # Unconfined, it may have left a process that holds the pipe.
        await asyncio.wait_for(process.communicate(b""), 5)


def from_json(kind: type[T], found: Any) -> T:
    """A student's code could have written a reply, so its shape is tested.

    Raises TypeError, ValueError or KeyError if it is not of that kind.

    >>> from_json(dict[str, list[float]], {"classic": [1, 0.5]})
    {'classic': [1, 0.5]}
    >>> from_json(list[str], [3])
    Traceback (most recent call last):
    TypeError: 3 is no <class 'str'>
    """
    made: Any = found
    if is_dataclass(kind):
        fields = get_type_hints(kind).items()
        made = kind(**{name: from_json(each, found[name]) for name, each in fields})
    elif get_origin(kind) is UnionType:  # Only as in `bool | None`.
        made = None if found is None else from_json(get_args(kind)[0], found)
    elif (sequence := get_origin(kind)) in (list, tuple):
        made = sequence(from_json(get_args(kind)[0], each) for each in from_json(list, found))
    elif get_origin(kind) is dict:
        pairs = from_json(dict, found).items()
        made = {key: from_json(get_args(kind)[1], each) for key, each in pairs}
    elif issubclass(kind, Enum):
        made = kind(found)
    elif not isinstance(found, int | float if kind is float else kind):
        raise TypeError(f"{found!r} is no {kind}")
    result: T = made
    return result
