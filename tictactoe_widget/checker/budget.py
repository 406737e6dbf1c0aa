"""How much sampling a check may do."""

from collections.abc import Iterator
from time import perf_counter

from .progress import Progress

SAMPLE_SECONDS = 16  # For all the sampling in one check or comparison.


def at_most(times: int, seconds: float, progress: Progress, work: str) -> Iterator[int]:
    """Count up to `times`, or until the seconds have passed. It always counts once."""
    started = perf_counter()
    for done in range(times):
        used = (perf_counter() - started) / seconds
        if done and used >= 1:
            return
        progress.step(work, max(done / times, used), 1)
        yield done
