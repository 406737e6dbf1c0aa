"""The system's sandbox, which `sandbox-exec` also uses. This has not been run on a Mac.

It is entered from inside the process, so the profile need not allow all that Python does to start.
"""

import ctypes
import json
import os

# Other sysctls would give the environment of any process of the teacher's.
_PROFILE = """(version 1)
(deny default)
(deny process-info*)
(allow process-info* (target self))
(allow signal (target self))
(allow sysctl-read (sysctl-name-prefix "hw.") (sysctl-name-prefix "kern.os")
    (sysctl-name "kern.hostname") (sysctl-name "kern.version"))
(allow file-read-metadata)
(allow file-read* file-map-executable {may_read})
(allow file-read* file-write* {may_write})
"""


def confine(may_read: list[str], may_write: list[str]) -> None:
    library, why = ctypes.CDLL("/usr/lib/libSystem.B.dylib"), ctypes.c_char_p()
    text = profile(may_read, may_write).encode()
    if library.sandbox_init(text, ctypes.c_uint64(0), ctypes.byref(why)):
        raise OSError(f"the sandbox said: {(why.value or b'no').decode(errors='replace')}")


def profile(may_read: list[str], may_write: list[str]) -> str:
    return _PROFILE.format(may_read=_filters(may_read), may_write=_filters(may_write))


def _filters(paths: list[str]) -> str:
    """The sandbox knows a file by its real path, and /tmp and /var are links."""
    quoted = (json.dumps(os.path.realpath(each), ensure_ascii=False) for each in paths)
    return " ".join(f"(subpath {each})" for each in quoted)
