"""Notice runaway memory before it takes the kernel down. Class servers often allow 1 GB."""

import os
import sys
from collections.abc import Callable
from functools import cache

MOST_MEGABYTES = 350


class MemoryWatch:
    """Ask `has_run_away` often. It is always false where memory cannot be measured."""

    def __init__(self) -> None:
        self._bytes_in_use = _meter(os.getpid())
        self._start, self._last = self._bytes_in_use(), 0.0

    def has_run_away(self) -> bool:
        gained = (self._bytes_in_use() - self._start) / 1e6
        jump, self._last = gained - self._last, gained
        # A list that doubles would be far past the limit by the next look.
        is_doubling = 0.3 * gained < jump < 0.9 * gained
        return gained * (1.8 if is_doubling else 1) > MOST_MEGABYTES


@cache
def _meter(process: int) -> Callable[[], int]:
    """A function that gives the bytes in use. It is cached by process, as a fork needs its own."""
    if sys.platform == "linux" and os.path.exists("/proc/self/statm"):
        import ctypes

        # Python's own reads let the other thread run, which is time enough for a list to double.
        read, file = ctypes.PyDLL(None).pread, os.open("/proc/self/statm", os.O_RDONLY)

        def resident() -> int:
            text = ctypes.create_string_buffer(200)
            read(file, text, ctypes.c_size_t(199), ctypes.c_long(0))
            return int(text.value.split()[1]) * os.sysconf("SC_PAGE_SIZE")

        return resident
    if sys.platform not in ("linux", "emscripten"):  # A browser has no way to measure it.
        import psutil

        return lambda: int(psutil.Process(process).memory_info().rss)
    return lambda: 0
