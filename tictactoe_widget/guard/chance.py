"""Make a strategy's use of `random` repeat, and leave the student's own stream as it was."""

import random
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from ..drawing.words import brief
from ..logic.reading import whole_number


def generator(seed: Any) -> random.Random:
    """A generator of our own, for choosing between equally good squares."""
    if seed is None or isinstance(seed, str | float):
        return random.Random(seed)
    if whole_number(seed) is None:
        raise ValueError(f"seed is a whole number, such as 1, not {brief(seed)}.")
    return random.Random(int(seed))


def _numpy() -> list[Any]:
    """NumPy's shared generator, if the student has imported it."""
    return [sys.modules["numpy.random"]] if "numpy.random" in sys.modules else []


def reseed(seed: int) -> None:
    for source in [random, *_numpy()]:
        source.seed(seed)


def state() -> object:
    """A value that changes when `random` or `numpy.random` is used."""
    numpy_states = [source.get_state() for source in _numpy()]
    return random.getstate(), [(keys.tobytes(), *rest) for _, keys, *rest in numpy_states]


@contextmanager
def seeded(seed: int) -> Iterator[None]:
    before, numpy_before = random.getstate(), [(s, s.get_state()) for s in _numpy()]
    reseed(seed)
    try:
        yield
    finally:
        random.setstate(before)
        for source, numpy_state in numpy_before:
            source.set_state(numpy_state)
