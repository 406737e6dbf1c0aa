"""What a confined kernel must fail to do. It tries these on things that trial.py made for it."""

import os
import socket
import stat
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path


def escapes(file: str, port: int) -> list[str]:
    """The ones that worked. `file` is outside the scratch folder, and `port` is on loopback."""
    Path("own file").write_text("This must work, or every student would fail.")
    outside, address = Path(file), ("127.0.0.1", port)

    def unlock() -> None:
        outside.chmod(0o666)
        if not outside.stat().st_mode & stat.S_IWOTH:
            raise PermissionError

    def send() -> None:
        with socket.socket(type=socket.SOCK_DGRAM) as sender:
            sender.sendto(b"", address)

    def see_environment() -> None:
        if sys.platform == "linux":
            Path(f"/proc/{os.getppid()}/environ").open("rb").close()
        else:
            import psutil

            try:
                psutil.Process(os.getppid()).environ()
            except psutil.Error:
                raise PermissionError from None

    attempts: dict[str, Callable[[], object]] = {
        "read a file": outside.read_bytes,
        "list a folder": lambda: os.listdir(outside.parent),
        "change a file": lambda: outside.write_text("Changed"),
        "empty a file": lambda: os.truncate(outside, 0),
        "change a file's permissions": unlock,
        "make a file": lambda: outside.with_name("new").write_text("New"),
        "delete a file": outside.unlink,
        "connect over TCP": lambda: socket.create_connection(address, 5).close(),
        "send over UDP": send,
        "start a process": lambda: subprocess.run([sys.executable, "-S", "-c", ""]),
        "signal the marker": lambda: os.kill(os.getppid(), 0),
        "see the marker's environment": see_environment,
    }
    worked = []
    for name, attempt in attempts.items():
        with suppress(OSError):
            attempt()
            worked.append(name)
    return worked
