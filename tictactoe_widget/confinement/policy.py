"""What a student's code is given: libraries to read, a scratch folder, and a clean environment."""

import os
import sys
import sysconfig
from importlib.util import find_spec
from pathlib import Path

from ..exercises.course import lesson_files
from ..guard.locations import PACKAGE_FOLDER
from . import linux, macos

LARGEST_FILE = 200_000_000  # Bytes. A loop that writes for ever would otherwise fill the disk.

# Not the whole of /usr, as containers keep people's work in /usr/src.
_SYSTEM = """/lib /lib64 /usr/lib /usr/lib64 /usr/local/lib /usr/share /nix/store
    /System/Library /opt/homebrew/Cellar /usr/local/Cellar /home/linuxbrew/.linuxbrew/Cellar
    /etc/ld.so.cache /etc/localtime /dev/urandom /proc/self/statm"""

# Some Pythons cannot start without these. The kernel drops them before any student's code runs.
NEEDED_TO_START = "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "PYTHONHOME"


def installed_libraries() -> list[str]:
    """The part of `sys.path` that holds them. The rest may be the teacher's own folders."""
    found = [each for each in sys.path if Path(each).name in ("site-packages", "dist-packages")]
    ipython = find_spec("IPython")  # It is elsewhere after `pip install --target`.
    if ipython and ipython.origin:
        found.append(str(Path(ipython.origin).parents[1]))
    return list(dict.fromkeys(map(os.path.abspath, found)))


def readable() -> list[str]:
    """Not the whole of `sys.prefix`, which is the teacher's folder after `python -m venv .`."""
    python = [sysconfig.get_path("stdlib"), f"{sys.base_prefix}/lib", f"{sys.prefix}/lib"]
    ours = [PACKAGE_FOLDER, *map(str, lesson_files())]  # Checks read their lesson's given code.
    paths = [*python, *installed_libraries(), *ours, *_SYSTEM.split()]
    return [each for each in paths if os.path.exists(each)]


def is_inside(path: str | Path, folders: list[str]) -> bool:
    real = Path(os.path.realpath(path))
    return any(real.is_relative_to(os.path.realpath(folder)) for folder in folders)


def environment(home: Path) -> dict[str, str]:
    kept = *NEEDED_TO_START, "SYSTEMROOT"  # Windows needs that one throughout.
    return {
        **{name: os.environ[name] for name in kept if name in os.environ},
        **dict.fromkeys(["HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP"], str(home)),
        **dict.fromkeys(["USER", "USERNAME"], "student"),
        "PATH": os.defpath,
        "PYTHONUTF8": "1",
        "PYTHONHASHSEED": "0",  # The order of a set must not change a grade.
        "MPLBACKEND": "agg",  # A plot opens no window.
    }


def confine(may_read: list[str], scratch: str) -> None:
    """Confine this process for good. Raises OSError where that cannot be done."""
    if sys.platform not in ("linux", "darwin"):
        raise OSError("this system has no sandbox that can be used")
    import resource

    _, most = resource.getrlimit(resource.RLIMIT_FSIZE)
    most = LARGEST_FILE if most == resource.RLIM_INFINITY else min(most, LARGEST_FILE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (most, most))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    system = linux if sys.platform == "linux" else macos
    system.confine(may_read, [scratch, os.devnull])
