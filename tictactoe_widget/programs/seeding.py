"""Make every source of chance draw on the shared generators, which the runner alone seeds."""

import random
import sys
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from math import inf
from typing import Any

from ..guard import chance
from ..guard.switch import Diversion, Switch

_seed_own = random.Random.seed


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
            chance.reseed(seed)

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
        diversions = [(o, name, counted(getattr(o, name), count)) for o, name, count in sources]
        switch = Switch()
        with switch.installed(diversions), switch.set_to(True):
            yield outcomes

    def stand_ins(self) -> list[Diversion]:
        return [
            (random, "seed", lambda *args, **options: None),
            (random.Random, "seed", self._seed_generator),
        ]

    def _seed_generator(self, generator: random.Random, *_: object, **__: object) -> None:
        self.has_own_generator = True
        _seed_own(generator, random.getrandbits(64))

    def random_bytes(self, size: int) -> bytes:
        self.has_own_generator = True
        return random.randbytes(size)
