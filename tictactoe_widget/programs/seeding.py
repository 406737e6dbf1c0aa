"""Make every source of chance draw on the shared generators, which the runner alone seeds."""

import os
import random
import sys
from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack, contextmanager
from math import inf
from typing import Any

from ..guard import chance
from .surroundings import StandIn

_seed_shared, _seed_own = random.seed, random.Random.seed


class Seeding:
    def __init__(self, libraries: Collection[str]) -> None:
        # Seeding takes a good part of a short run, so it is left out where it cannot matter.
        self.is_possible = any(
            name in ("random", "secrets") or name not in sys.stdlib_module_names
            for name in libraries
        )
        self.has_own_generator = False  # That is seeded when it is made, and not watched after.
        self._uses_numpy, self._last = "numpy" in libraries, 0

    def seed(self, seed: int) -> None:
        if self.is_possible:
            self._last = seed
            _seed_shared(seed)
            if self._uses_numpy and "numpy.random" in sys.modules:
                sys.modules["numpy.random"].seed(seed)

    def state(self) -> object:
        return self.is_possible and chance.state()

    def has_drawn(self) -> bool:
        """Whether chance has been used since the last seed."""
        now = self.state()
        self.seed(self._last)
        return now != self.state()

    @contextmanager
    def counting(self) -> Iterator[list[float]]:
        """For each draw in this block, the list gains its number of outcomes."""
        from unittest.mock import patch  # It is slow to load.

        outcomes = [inf, inf] if self._uses_numpy else []  # Its draws cannot be seen.

        def counted(draw: Callable[..., Any], count: Callable[..., float]) -> Callable[..., Any]:
            def noted(*arguments: int) -> Any:
                if count(*arguments) > 1:
                    outcomes.append(count(*arguments))
                return draw(*arguments)

            return noted

        shared = vars(random)["_inst"]
        sources: list[tuple[Any, str, Callable[..., float]]] = [
            (shared, "_randbelow", lambda limit: limit),
            (shared, "random", lambda: inf),
            (random, "random", lambda: inf),
            (random, "getrandbits", lambda bits: 2**bits),
        ]
        with ExitStack() as stack:
            for owner, name, count in sources:
                stack.enter_context(patch.object(owner, name, counted(getattr(owner, name), count)))
            yield outcomes

    def stand_ins(self) -> list[StandIn]:
        return [
            (random, "seed", lambda *args, **options: None),
            (random.Random, "seed", self._seed_generator),
            (random, "_urandom", self._random_bytes),
            (os, "urandom", self._random_bytes),
        ]

    def _seed_generator(self, generator: random.Random, *_: object, **__: object) -> None:
        self.has_own_generator = True
        _seed_own(generator, random.getrandbits(64))

    def _random_bytes(self, size: int) -> bytes:
        self.has_own_generator = True
        return random.randbytes(size)
