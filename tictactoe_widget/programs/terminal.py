"""A keyboard that types given keys, a screen that keeps what is printed, and a run's record."""

import io
import re
import sys
from collections.abc import Callable
from functools import lru_cache
from types import FrameType
from typing import Any, NamedTuple, NoReturn

from ..drawing.words import clip
from ..guard.locations import Location

# Each text is a line to type. A number seeds chance at that point, and the first is always one.
Keys = tuple[str | int, ...]
Prompt = frozenset[tuple[str, int]]  # The lines that were running when a key was asked for.

ENDLESS, STEPS = "endless", "steps"  # Kinds of crash. Only an edited copy ends with the second.
MOST_PRINTED = 200_000  # Bytes, between one key and the next.
MOST_PAUSES = 60

_ESCAPE = re.compile(r"\x1b(\[[0-9;?]*[A-Za-z]|c)|[\x00-\x08\x0b-\x1f\ufe0f]")


class Crash(NamedTuple):
    message: str
    location: Location | None
    kind: str  # The exception's name, or ENDLESS, or STEPS.


class Run(NamedTuple):
    keys: Keys
    screens: list[bytes]  # What it printed at the start, and then after each key that it took.
    prompt: Prompt | None  # Where it is waiting, unless it has ended.
    crash: Crash | None
    pauses: list[int]  # The screen of each "press Enter".

    def screen(self, at: int = -1) -> str:
        return _text_of(self.screens[at])

    @property
    def took_all(self) -> bool:
        return len(self.screens) > len(typed(self.keys))

    def lines_typed(self) -> tuple[str, ...]:
        """What a person would have to type, with Enter for each pause."""
        lines = [""] * self.pauses.count(0)
        for at, key in enumerate(typed(self.keys)[: len(self.screens) - 1], 1):
            lines += [key, *[""] * self.pauses.count(at)]
        return tuple(lines)

    def transcript(self) -> str:
        """The screen as a person would have seen it."""
        screens = [clip(self.screen(at), 3000) for at in range(len(self.screens))]
        pairs = zip(typed(self.keys), screens[1:], strict=False)
        text = screens[0] + "".join(f"{key}\n{screen}" for key, screen in pairs)
        return re.sub(r"\n{4,}", "\n\n\n", text)  # Some clear the screen with blank lines.


def typed(keys: Keys) -> list[str]:
    return [str(key) for key in keys if isinstance(key, str)]


class Leave(BaseException):
    """Ends a run, when the keys have run out."""


class Flood(Leave):
    """Ends a run that has printed too much."""


class Terminal:
    """`seed` is given each number among the keys. `halt` must stop code that catches a `Leave`.

    Too much printing ends a run only while it `is_in_play`. A search may print as it goes.
    """

    def __init__(
        self, seed: Callable[[int], None], halt: Callable[[], None], is_in_play: Callable[[], bool]
    ) -> None:
        self._seed, self._halt = seed, halt
        self.pauses_at: set[tuple[str, int]] = set()  # Files and lines.
        self._screen = _Output(self._leave, is_in_play)
        self.stdout = io.TextIOWrapper(self._screen, "utf-8", "replace", newline="\n")  # type: ignore[type-var]
        self.stdin = _Keyboard(self.input)
        self.begin((0,))

    def begin(self, keys: Keys) -> None:
        self._keys, self._at, self._screen.printed = keys, 1, b""
        self._screens: list[bytes] = []
        self._pauses: list[int] = []
        self.prompt: Prompt | None = None
        self.left: Leave | None = None
        self._seed(int(keys[0]))

    def end(self) -> None:
        self._screen.is_limited = False
        self.stdout.flush()
        self._screen.is_limited = True

    def record(self, crash: Crash | None) -> Run:
        last = [self._screen.printed] if self.prompt is None else []
        return Run(self._keys, self._screens + last, self.prompt, crash, self._pauses)

    def keys_taken(self) -> Keys:
        return self._keys[: self._at]

    def size(self) -> tuple[int, int]:
        """It changes whenever anything is printed or typed."""
        self.stdout.flush()
        return self._at, len(self._screen.printed)

    def input(self, prompt: object = "", *_: object) -> Any:
        if self.left:
            self._leave(Leave())
        self.stdout.write(str(prompt))
        self.stdout.flush()
        if self.pauses_at and self._is_a_pause(sys._getframe(1)):
            self._pauses.append(len(self._screens))
            self.stdout.write("\n")
            return ""
        self._screens.append(self._screen.printed)
        self._screen.printed = b""
        if self._at == len(self._keys):
            self.prompt = _running_lines(sys._getframe(1))
            self._leave(Leave())
        if isinstance(seed := self._keys[self._at], int):
            self._seed(seed)
            self._at += 1
        self._at += 1
        return self._keys[self._at - 1]

    def _is_a_pause(self, frame: FrameType) -> bool:
        is_here = (frame.f_code.co_filename, frame.f_lineno) in self.pauses_at
        return is_here and len(self._pauses) < MOST_PAUSES

    def _leave(self, reason: Leave) -> NoReturn:
        self.left = self.left or reason
        self._halt()
        raise reason


class _Output(io.RawIOBase):
    closed = False  # Each print looks this up, and the inherited one is slow.

    def __init__(self, leave: Callable[[Leave], NoReturn], is_in_play: Callable[[], bool]) -> None:
        self.printed, self.is_limited = b"", True
        self._leave, self._is_in_play = leave, is_in_play

    def writable(self) -> bool:
        return True

    def close(self) -> None:
        """A program may wrap this in a stream of its own, which closes it when it is dropped."""

    def write(self, data: Any) -> int:
        if len(self.printed) > MOST_PRINTED // 2 and not self._is_in_play():
            self.printed = self.printed[-1000:]
        elif len(self.printed) > MOST_PRINTED and self.is_limited:
            self._leave(Flood())
        self.printed += data
        return len(data)


class _Keyboard(io.TextIOBase):
    def __init__(self, ask: Callable[[], str]) -> None:
        self._ask = ask

    def isatty(self) -> bool:
        return True

    def readline(self, size: int = -1) -> str:  # type: ignore[override]
        return self._ask() + "\n"


@lru_cache(256)
def _text_of(printed: bytes) -> str:
    return _ESCAPE.sub("", printed.decode(errors="replace"))


def _running_lines(frame: FrameType | None) -> Prompt:
    lines = set()
    while frame:
        lines.add((frame.f_code.co_filename, frame.f_lineno))
        if frame.f_code.co_name == "<module>" and frame.f_globals.get("__name__") == "__main__":
            break
        frame = frame.f_back
    return frozenset(lines)
