"""What a program shares with the rest of Python: the clock, signals, commands and logging."""

import atexit
import importlib
import io
import logging
import os
import signal
import subprocess
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

from ..guard.switch import Diversion, input_sleep_and_chance
from .program import Program


def stand_ins(ask: Callable[..., Any], entropy: Callable[[int], bytes]) -> list[Diversion]:
    finished = subprocess.CompletedProcess("", 0, "", "")
    return [
        *input_sleep_and_chance(ask, _nothing, entropy),
        (os, "get_terminal_size", lambda *_: os.terminal_size((80, 24))),
        (os, "fsync", _nothing),
        (signal, "signal", _nothing),
        (sys, "setrecursionlimit", _nothing),
        (atexit, "register", lambda function, *args, **options: function),
        # A game runs a command to clear the screen, set its colour or wait for a key.
        (os, "system", lambda command: 0),
        (os, "popen", lambda *args, **options: io.StringIO()),
        (subprocess, "call", lambda *args, **options: 0),
        (subprocess, "run", lambda *args, **options: finished),
        (os, "_exit", sys.exit),
        *((os, name, lambda *args: sys.exit()) for name in ("execv", "execve")),
    ]


@contextmanager
def kept(program: Program) -> Iterator[None]:
    """After this block, what a program may have set up is as it was before."""
    if "numpy" in program.libraries:  # It must be there to be seeded.
        with suppress(ImportError):
            importlib.import_module("numpy.random")
    with ExitStack() as stack, warnings.catch_warnings():
        stack.callback(os.environ.update, dict(os.environ))
        stack.callback(os.environ.clear)
        _replace(stack, sys, "argv", [program.path.name])
        _replace(stack, sys, "dont_write_bytecode", True)
        _replace(stack, sys, "excepthook", sys.excepthook)
        # A run that is cut off leaves objects whose clean-up has no steps left.
        _replace(stack, sys, "unraisablehook", _nothing)
        for owner, name, value in _new_logging():
            _replace(stack, owner, name, value)
        yield


def reset() -> None:
    """Inside `kept`: forget the loggers of the last run, which would each print once more."""
    if logging.root.handlers or logging.root.manager.loggerDict:
        for owner, name, value in _new_logging():
            setattr(owner, name, value)


def _new_logging() -> list[tuple[Any, str, Any]]:
    root = logging.RootLogger(logging.WARNING)
    return [
        (logging, "root", root),
        (logging.Logger, "root", root),
        (logging.Logger, "manager", logging.Manager(root)),
        # `logging.shutdown` and `logging.config` close every handler that these have.
        (logging, "_handlerList", []),
        (logging, "_handlers", {}),
    ]


def _replace(stack: ExitStack, owner: Any, name: str, replacement: Any) -> None:
    stack.callback(setattr, owner, name, getattr(owner, name))
    setattr(owner, name, replacement)


def _nothing(*args: object, **options: object) -> None:
    pass
