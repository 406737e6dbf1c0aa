"""Try a kernel before any student's code is run, and see that its confinement holds."""

import asyncio
import socket
import sys
import tempfile
from pathlib import Path

from ..confinement.policy import is_inside, readable
from ..drawing.words import series
from .errors import CannotMark
from .kernel import SECONDS_TO_START, KernelLost, fresh_kernel

_WAYS_ON = (
    "Nothing was run. Mark on Linux 5.13 or later, which WSL 2 gives you on Windows. Or add "
    "--unconfined, which runs the code with all your rights: do that only for your own work, or "
    "inside a container that has nothing to lose."
)


def require_confinement(private: list[Path]) -> None:
    """`private` are the places that students' code must not be able to read."""
    for path in [*private, Path(tempfile.gettempdir())]:
        if is_inside(path, readable()):
            raise CannotMark(
                f"{path} is among the libraries, which students' code may read. Use another folder."
            )
    if sys.platform not in ("linux", "darwin"):
        raise CannotMark(f"students' code cannot be confined on this system. {_WAYS_ON}")
    try:
        worked = asyncio.run(escapes_from_a_kernel(is_confined=True))
    except KernelLost as lost:
        raise CannotMark(f"the test of confinement {lost}. {_WAYS_ON}") from None
    if worked:
        raise CannotMark(
            f"confinement does not hold here: a test could {series(worked, 'and')}. {_WAYS_ON}"
        )


async def escapes_from_a_kernel(is_confined: bool) -> list[str]:
    with tempfile.TemporaryDirectory() as folder, socket.create_server(("127.0.0.1", 0)) as server:
        file = Path(folder, "file")
        file.write_text("The teacher's")
        async with fresh_kernel(is_confined) as kernel:
            request = "escapes", str(file), server.getsockname()[1]
            return await kernel.ask(list[str], SECONDS_TO_START, *request)
