"""Do a check behind a boundary, so that it changes no real file and leaves the caller as it was.

It gets a process of its own, which may write only in a scratch folder. The no-install site has no
processes, so there the kernel's other files are read-only until the check ends.
"""

import json
import os
import pickle
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from time import monotonic
from typing import IO, NamedTuple

from ..checker.progress import Say
from ..confinement import browser, policy, refusals
from ..guard.speed import slowness
from .program import Program, UnreadableProgram
from .report import ProgramReport
from .rubric import Rubric
from .runner import OutOfTime, seconds_for_a_check

# The sandbox of macOS has not been tried, so a student's own check does not depend on it.
HAS_SANDBOX = sys.platform == "linux"
WALL_CLOCK_FACTOR = 5  # A process that only waits is ended at so many times the check's limit.

_ONLY_COMPUTE = "copy math random time itertools functools collections typing"

_START = """
import json, pickle, sys
sys.path[:] = json.loads(sys.argv[1])
from tictactoe_widget.programs.process import serve
serve(*pickle.load(sys.stdin.buffer))
"""


class Job(NamedTuple):
    file: Path
    time_limit: float | None
    scratch: str | None = None  # The folder that may be written in, if not any temporary one.
    rubric: Rubric | None = None


# It is given a place for its progress, and a list that gains each action that is refused.
Check = Callable[[Job, Say, Sequence[str]], ProgramReport]


def behind_a_boundary(check: Check, job: Job, say: Say) -> ProgramReport:
    with tempfile.TemporaryDirectory(prefix="tictactoe-", ignore_cleanup_errors=True) as scratch:
        job = job._replace(scratch=scratch)
        if sys.platform != "emscripten":
            return _in_a_process(check, job, say)
        with browser.read_only_outside(scratch) as refused:
            return check(job, say, refused)


def _in_a_process(check: Check, job: Job, say: Say) -> ProgramReport:
    libraries = [os.path.abspath(each) for each in sys.path if each]
    package = str(Path(__file__).parents[2])
    libraries += [] if package in libraries else [package]
    with subprocess.Popen(
        [sys.executable, "-P", "-c", _START, json.dumps(libraries)],
        env=os.environ | {"TMPDIR": str(job.scratch), "PYTHONHASHSEED": "0"},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        start_new_session=True,  # So it has no terminal, and Ctrl-C is ours to handle.
    ) as process:
        assert process.stdin and process.stdout
        seconds = WALL_CLOCK_FACTOR * seconds_for_a_check(job.time_limit, slowness())
        deadline = monotonic() + seconds
        alarm = threading.Timer(min(seconds + 1, threading.TIMEOUT_MAX), process.kill)
        try:
            alarm.start()
            with process.stdin as requests:
                pickle.dump((check, job, HAS_SANDBOX), requests)
            return _report_from(process.stdout, say)
        except (EOFError, pickle.UnpicklingError):
            if monotonic() > deadline:
                raise OutOfTime from None
            raise UnreadableProgram("Python itself stopped while it was being checked.") from None
        finally:
            alarm.cancel()
            process.kill()


def _report_from(replies: IO[bytes], say: Say) -> ProgramReport:
    while isinstance(reply := pickle.load(replies), str):
        say(reply)
    if isinstance(reply, Exception):
        raise reply
    report: ProgramReport = reply
    return report


def serve(check: Check, job: Job, has_sandbox: bool) -> None:
    """All that the new process does."""
    replies = open(os.dup(1), "wb")  # noqa: SIM115
    for standard in 0, 1:  # Nothing that the program prints or reads may touch the pipes.
        os.dup2(os.open(os.devnull, os.O_RDWR), standard)

    def send(reply: object) -> None:
        pickle.dump(reply, replies)
        replies.flush()

    try:
        send(check(job, send, _shut_in(job, has_sandbox)))
    except Exception as error:
        send(error)


def _shut_in(job: Job, has_sandbox: bool) -> list[str]:
    """The list gains each action that is refused."""
    assert job.scratch
    sys.dont_write_bytecode = True
    refused: list[str] = []
    needs_hook = True
    with suppress(OSError, UnreadableProgram):
        if has_sandbox:
            policy.confine(["/"], job.scratch)
            # The hook halves the speed of `deepcopy`. Here it only tells us what was refused.
            program = Program.read(job.file)
            opens = any("open" in each.source for each in program.with_modules())
            needs_hook = opens or not program.libraries <= set(_ONLY_COMPUTE.split())
    if needs_hook:
        refusals.watch(None, job.scratch, refused.append, stops=True)
    return refused
