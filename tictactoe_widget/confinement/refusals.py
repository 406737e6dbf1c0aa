"""Notice what confinement refuses, even if the code hides the error, or refuse it here instead.

This is an audit hook, which can never be removed. It sees all that Python does, but not what a
library does in C.
"""

import errno
import os
import socket
import sys
from collections.abc import Callable
from types import FrameType
from typing import Any
from urllib.parse import urlsplit

from ..drawing.words import clip
from ..guard.locations import is_student_frame
from .policy import is_inside

# Python's audit events. For those that change a file: which of their arguments are paths.
_CHANGES = {"os.rename": (0, 1), "os.link": (0, 1), "os.symlink": (1,)} | dict.fromkeys(
    ["os.remove", "os.rmdir", "os.mkdir", "os.truncate", "os.chmod", "os.chown", "os.utime"], (0,)
)
_CHANGES |= dict.fromkeys(
    ["os.setxattr", "os.removexattr", "_winapi.CreateFile", "sqlite3.connect"], (0,)
)
_READS = "open", "os.listdir", "os.scandir"
_NETWORK = "socket.__new__", "socket.getaddrinfo", "socket.gethostbyname"
_PROCESSES: tuple[str, ...] = (
    "os.system",
    "os.fork",
    "os.forkpty",
    "os.exec",
    "os.posix_spawn",
    "subprocess.Popen",
)
_PROCESSES += "os.spawn", "os.startfile", "_winapi.CreateProcess"
_WATCHED = frozenset([*_CHANGES, *_READS, *_NETWORK, *_PROCESSES, "os.kill"])


def watch(
    may_read: list[str] | None, scratch: str, note: Callable[[str], None], stops: bool = False
) -> None:
    """From now on, `note` is told each refused action. With no `may_read`, all may be read."""

    def hook(event: str, arguments: tuple[Any, ...]) -> None:
        if event in _WATCHED and (stops or _is_students(sys._getframe().f_back)):
            action = _refused(event, arguments, may_read, [scratch, os.devnull])
            if action and _is_students(sys._getframe().f_back):
                note(action)
            if action and stops:
                raise PermissionError(errno.EACCES, f"It may not {action}")

    sys.addaudithook(hook)


def _is_students(frame: FrameType | None) -> bool:
    """What a library does as it is imported is not the student's doing."""
    while frame and "importlib" not in frame.f_code.co_filename:
        if is_student_frame(frame):
            return frame.f_back is not None  # The outermost is the command that starts a kernel.
        frame = frame.f_back
    return False


def _refused(
    event: str, arguments: tuple[Any, ...], may_read: list[str] | None, may_write: list[str]
) -> str:
    if event in _PROCESSES:
        return "start a program"
    if event == "os.kill":
        return "" if arguments[0] == os.getpid() else "signal another program"
    if event in _NETWORK:
        is_local = event == "socket.__new__" and arguments[1] == socket.AF_UNIX  # As in asyncio.
        return "" if is_local else "use the network"
    changes = event in _CHANGES or (event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR))
    if may_read is None and not changes:
        return ""
    allowed = may_write if changes or may_read is None else may_read + may_write
    for given in (arguments[index] for index in _CHANGES.get(event, (0,))):
        if isinstance(given, str | bytes | os.PathLike):
            path = os.fsdecode(given)
            if event == "sqlite3.connect" and path.startswith("file:"):
                from urllib.request import url2pathname  # It is slow to load.

                path = url2pathname(urlsplit(path).path)
            # To remove a link changes the folder that it is in, and not what it points to.
            place = os.path.dirname(os.path.abspath(path)) if event == "os.remove" else path
            is_outside = not is_inside(place, allowed)
            # Libraries look in these to learn about the computer, and do without.
            is_news = os.path.exists(path) and not path.startswith(
                ("/sys/", "/proc/self/", "/etc/")
            )
            if is_outside and (changes or is_news):
                return f"{'change' if changes else 'read'} {clip(path, 100)}"
    return ""
