"""What a program shares with the rest of Python: the clock, signals, commands and logging."""

import atexit
import builtins
import getpass
import importlib
import io
import logging
import os
import signal
import subprocess
import sys
import time
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from threading import get_ident
from typing import Any, Self, TypeVar

from .program import Program

T = TypeVar("T")
StandIn = tuple[Any, str, Callable[..., Any]]  # An owner, its function's name, and the replacement.


def stand_ins(ask: Callable[..., Any]) -> list[StandIn]:
    finished = subprocess.CompletedProcess("", 0, "", "")
    return [
        (builtins, "input", ask),
        (getpass, "getpass", ask),
        (os, "get_terminal_size", lambda *_: os.terminal_size((80, 24))),
        (time, "sleep", _nothing),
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


class Switch:
    """Calls go to the stand-ins only while this is on, and only from this thread."""

    def __init__(self) -> None:
        self._states, self._thread = [False], get_ident()

    @contextmanager
    def installed(self, replacements: Iterable[StandIn]) -> Iterator[None]:
        with ExitStack() as stack:
            for owner, name, stand_in in replacements:
                _replace(stack, owner, name, self._either(getattr(owner, name), stand_in))
            yield

    def set_to(self, is_on: bool) -> Self:
        """Use in a `with`. A stop would be raised again in `contextlib`, and lose its line."""
        self._states.append(is_on)
        return self

    def __enter__(self) -> None:
        pass

    def __exit__(self, *error: object) -> None:
        self._states.pop()

    def _either(self, original: Callable[..., T], stand_in: Callable[..., T]) -> Callable[..., T]:
        def switched(*args: Any, **options: Any) -> T:
            is_its_call = self._states[-1] and get_ident() == self._thread
            return (stand_in if is_its_call else original)(*args, **options)

        return switched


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
