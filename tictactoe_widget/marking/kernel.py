"""One fresh kernel, in a folder of its own, that answers requests through nbclient."""

import asyncio
import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat.v4 import new_code_cell, new_notebook

from . import inside_kernel

SECONDS_TO_START = 120
_KERNEL_NAME = "marker"


class KernelLost(Exception):
    """The kernel is of no more use. The message ends a sentence about what was running."""


class Kernel:
    def __init__(self, client: NotebookClient) -> None:
        self._client = client

    async def ask(self, seconds: float, *request: object) -> Any:
        """Call a function of inside_kernel.py. The request is its name and its arguments."""
        code = (
            f"from {inside_kernel.__name__} import reply as _reply; _reply({json.dumps(request)!r})"
        )
        cell = self._client.nb.cells[0] = new_code_cell(code)
        self._client.timeout = round(seconds)
        try:
            await self._client.async_execute_cell(cell, 0, store_history=False)
            replies = [each.get("data", {}).get(inside_kernel.REPLY) for each in cell.outputs]
            return json.loads(next(filter(None, replies), ""))
        except DeadKernelError:
            _stop_if_cancelled()
            raise KernelLost("killed the kernel") from None
        except CellTimeoutError:
            raise KernelLost(
                f"had not ended after {seconds:g} s, and could not be stopped"
            ) from None
        except CellExecutionError as error:
            raise KernelLost(f"stopped the marker with {error.ename}") from None
        except json.JSONDecodeError:
            raise KernelLost("kept the marker from answering") from None


@asynccontextmanager
async def fresh_kernel(own_files: list[Path]) -> AsyncIterator[Kernel]:
    """It works among copies of these files, and is killed when the block ends."""
    with tempfile.TemporaryDirectory(prefix="ttt", ignore_cleanup_errors=True) as scratch:
        work = Path(scratch, "work")
        work.mkdir()
        for path in own_files:
            with suppress(OSError):  # Then their `import` fails, and says so.
                shutil.copyfile(path, work / path.name)
        manager = AsyncKernelManager(
            kernel_name=_KERNEL_NAME, kernel_spec_manager=_this_python(scratch)
        )
        manager.connection_file = os.path.join(scratch, "kernel.json")
        if os.name == "posix":  # Kernels that start together can pick the same TCP port.
            manager.transport, manager.ip = "ipc", os.path.join(scratch, "k")
        client = NotebookClient(new_notebook(cells=[new_code_cell()]), manager, record_timing=False)
        client.reset_execution_trackers()
        try:
            await manager.start_kernel(
                cwd=work,
                env=os.environ | {"IPYTHONDIR": scratch},
                extra_arguments=["--HistoryManager.enabled=False"],
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
            )
            client.kc = connection = manager.client()
            connection.allow_stdin = False
            connection.start_channels()
            await connection.wait_for_ready(timeout=SECONDS_TO_START)
            yield Kernel(client)
        finally:
            if manager.has_kernel:
                await manager.shutdown_kernel(now=True)
            if client.kc:
                client.kc.stop_channels()


def _this_python(scratch: str) -> KernelSpecManager:
    """Some other environment's "python3" kernel might lack this package."""
    command = [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    spec = {"argv": command, "display_name": _KERNEL_NAME, "language": "python"}
    Path(scratch, _KERNEL_NAME).mkdir()
    Path(scratch, _KERNEL_NAME, "kernel.json").write_text(json.dumps(spec))
    return KernelSpecManager(kernel_dirs=[scratch], ensure_native_kernel=False)


def _stop_if_cancelled() -> None:
    """nbclient reports Ctrl-C as a dead kernel."""
    task = asyncio.current_task()
    if task and task.cancelling():
        raise asyncio.CancelledError
