"""Make a strategy's use of `random` repeat, and leave the student's own stream as it was."""

import random
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from random import Random
from typing import Any

from ..drawing.words import brief
from ..reading.numbers import whole_number
from .switch import Diversion

_thread = threading.local()
_seed_shared = random.seed  # A whole program's own calls of this are diverted.


class _Unwatched(Random):
    """A check patches these two methods of `Random`. Our own draws must not count as chance."""

    random = Random.random
    getrandbits = Random.getrandbits


def note_draw() -> None:
    _thread.draws = getattr(_thread, "draws", 0) + 1


def noting(draw: Callable[..., Any]) -> Callable[..., Any]:
    def noted(*args: Any) -> Any:
        note_draw()
        return draw(*args)

    return noted


def every_draw_noted() -> list[Diversion]:
    """To notice the draws of any generator, and not only those of the shared one."""
    return [
        (kind, name, noting(getattr(kind, name)))
        for kind in (Random, random.SystemRandom)
        for name in ("random", "getrandbits")
    ]


def generator(seed: Any) -> Random:
    """A generator of our own, for choosing between equally good squares."""
    if seed is None or isinstance(seed, str | float):
        return _Unwatched(seed)
    if whole_number(seed) is None:
        raise ValueError(f"seed is a whole number, such as 1, not {brief(seed)}.")
    return _Unwatched(int(seed))


def _numpy() -> list[Any]:
    """NumPy's shared generator, if the student has imported it."""
    return [sys.modules["numpy.random"]] if "numpy.random" in sys.modules else []


def reseed(seed: int) -> None:
    _seed_shared(seed)
    for shared in _numpy():
        shared.seed(seed)


def state() -> object:
    """A value that changes when chance is used."""
    numpy_states = [shared.get_state() for shared in _numpy()]
    numpy = [(keys.tobytes(), *rest) for _, keys, *rest in numpy_states]
    return getattr(_thread, "draws", 0), random.getstate(), numpy


def saved() -> Callable[[], None]:
    """A function that puts the shared generators back as they are now."""
    before, numpy_before = random.getstate(), [(s, s.get_state()) for s in _numpy()]

    def put_back() -> None:
        random.setstate(before)
        for shared, numpy_state in numpy_before:
            shared.set_state(numpy_state)

    return put_back


@contextmanager
def seeded(seed: int) -> Iterator[None]:
    put_back = saved()
    reseed(seed)
    try:
        yield
    finally:
        put_back()
