"""What every check runs inside: a guard, seeded chance, and a way to show progress."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from ..guard import chance
from ..guard.guard import Guard
from .progress import Progress, Say, progress_display


class CheckContext(NamedTuple):
    guard: Guard
    progress: Progress


@contextmanager
def checking(
    code: object, time_limit: float | None, say: Say | None = None
) -> Iterator[CheckContext]:
    """A guard under which chance repeats. Progress goes to `say`, or else under the cell."""
    with (
        progress_display() as display,
        chance.seeded(0),
        Guard(code, time_limit, is_checking=True) as guard,
    ):
        yield CheckContext(guard, Progress(say or display))
