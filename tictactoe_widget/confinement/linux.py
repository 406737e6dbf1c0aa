"""Landlock limits which files a process opens, and seccomp which system calls it makes.

Neither needs root. Both are needed: Landlock alone allows `fork`, `chmod` and UDP.
"""

import ctypes
import errno
import os
import signal
import struct
from typing import NamedTuple

# From linux/prctl.h and linux/landlock.h. These numbers are the same on every processor.
_SET_PARENT_DEATH_SIGNAL, _SET_NO_NEW_PRIVILEGES = 1, 38
_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_ASK_VERSION = _PATH_BENEATH = 1
_WRITE_FILE, _READ_FILE, _READ_FOLDER, _TRUNCATE = 1 << 1, 1 << 2, 1 << 3, 1 << 14
_NO_LANDLOCK = {
    errno.ENOSYS: "there is no Landlock here. It needs Linux 5.13, and a container that allows it",
    errno.EOPNOTSUPP: "Landlock is switched off. Add `landlock` to Linux's `lsm=` boot option",
}

# From seccomp.h and linux/sched.h.
_ALLOW, _FAIL_WITH = 0x7FFF0000, 0x00050000
_NOT_EQUAL, _AT_MOST, _EQUAL, _MASKED_EQUAL = 1, 3, 4, 7
_CLONE_THREAD = 0x10000

# These touch only the process itself, what it has open, or paths that Landlock guards.
_HARMLESS = """
    read write readv writev pread64 pwrite64 lseek close close_range dup dup2 dup3 pipe pipe2
    fsync fdatasync ftruncate fallocate fadvise64 flock sendfile sendto recvfrom getsockname
    stat fstat lstat newfstatat statx statfs fstatfs access faccessat faccessat2 readlink readlinkat
    getdents64 getcwd chdir fchdir umask mkdir mkdirat rmdir unlink unlinkat
    rename renameat renameat2 symlink symlinkat
    brk mmap munmap mremap mprotect madvise msync membarrier
    futex rseq set_robust_list sched_yield sched_getaffinity exit exit_group restart_syscall
    rt_sigaction rt_sigprocmask rt_sigreturn rt_sigtimedwait sigaltstack alarm setitimer getitimer
    poll ppoll select pselect6 epoll_create1 epoll_ctl epoll_wait epoll_pwait eventfd2 pause wait4
    nanosleep clock_nanosleep clock_gettime clock_getres gettimeofday time times getrusage
    getpid getppid gettid getuid geteuid getgid getegid getgroups getrlimit getrandom uname sysinfo
"""
# Landlock does not guard these, but `shutil.copy` calls them. They do nothing, and seem to work.
_IGNORED = "chmod fchmod fchmodat fchmodat2 utimensat listxattr llistxattr flistxattr"
# Any call that is not listed fails as unknown, so the C library can fall back on an older one.
_NOT_PERMITTED = "fork vfork execve execveat socket truncate"


class _Argument(ctypes.Structure):
    """A condition on one argument of a system call: libseccomp's `scmp_arg_cmp`."""

    _fields_ = [
        ("index", ctypes.c_uint),
        ("comparison", ctypes.c_int),
        ("value_or_mask", ctypes.c_uint64),
        ("masked_value", ctypes.c_uint64),
    ]


class _Rule(NamedTuple):
    calls: str
    action: int
    conditions: tuple[_Argument, ...] = ()


def confine(may_read: list[str], may_write: list[str]) -> None:
    """Call this before any thread starts, as it binds only this one and its descendants."""
    libc = ctypes.CDLL(None, use_errno=True)
    for option, value in (_SET_PARENT_DEATH_SIGNAL, signal.SIGKILL), (_SET_NO_NEW_PRIVILEGES, 1):
        if libc.prctl(option, *map(ctypes.c_ulong, (value, 0, 0, 0))):
            raise OSError(f"prctl failed with {os.strerror(ctypes.get_errno())}")
    try:
        seccomp = ctypes.CDLL("libseccomp.so.2")
    except OSError:
        raise OSError("libseccomp is not installed (Debian calls it libseccomp2)") from None
    _limit_files(libc, may_read, may_write)
    _limit_calls(seccomp)


def _limit_files(libc: ctypes.CDLL, may_read: list[str], may_write: list[str]) -> None:
    def landlock(*arguments: int | bytes | None) -> int:
        words = [ctypes.c_long(each) if isinstance(each, int) else each for each in arguments]
        if (result := int(libc.syscall(*words))) < 0:
            number = ctypes.get_errno()
            raise OSError(_NO_LANDLOCK.get(number, f"Landlock said: {os.strerror(number)}"))
        return result

    version = landlock(_CREATE_RULESET, None, 0, _ASK_VERSION)
    every_right = (1 << {1: 13, 2: 14}.get(version, 15)) - 1  # Each version knows more of them.
    ruleset = landlock(_CREATE_RULESET, struct.pack("Q", every_right), 8, 0)
    for paths, rights in (may_read, _READ_FILE | _READ_FOLDER), (may_write, every_right):
        for path in paths:
            that_apply = (
                every_right if os.path.isdir(path) else _READ_FILE | _WRITE_FILE | _TRUNCATE
            )
            held = os.open(path, os.O_PATH)  # Left open, or /proc might forget the rule.
            rule = struct.pack("=Qi", rights & that_apply, held)
            landlock(_ADD_RULE, ruleset, _PATH_BENEATH, rule, 0)
    landlock(_RESTRICT_SELF, ruleset, 0)
    os.close(ruleset)


def _limit_calls(seccomp: ctypes.CDLL) -> None:
    seccomp.seccomp_init.restype = ctypes.c_void_p
    rules = ctypes.c_void_p(seccomp.seccomp_init(_FAIL_WITH | errno.ENOSYS))
    for calls, action, conditions in _rules():
        array = (_Argument * len(conditions))(*conditions)
        for name in calls.split():
            number = seccomp.seccomp_syscall_resolve_name(name.encode())
            if number >= 0:  # Or else this processor has no such call.
                _done(seccomp.seccomp_rule_add_array(rules, action, number, len(array), array))
    _done(seccomp.seccomp_load(rules))


def _done(result: int) -> None:
    if result < 0:
        raise OSError(f"seccomp said: {os.strerror(-result)}")


def _rules() -> list[_Rule]:
    import fcntl
    import socket
    import termios

    def allow(calls: str, *conditions: tuple[int, ...]) -> _Rule:
        return _Rule(calls, _ALLOW, tuple(_Argument(*each) for each in conditions))

    refuse = _FAIL_WITH | errno.EPERM
    # Before its third version, Landlock lets a file that is not opened for writing be truncated.
    flags = (os.O_TRUNC, 0), (os.O_ACCMODE, os.O_WRONLY), (os.O_ACCMODE, os.O_RDWR)
    controls = termios.TCGETS, termios.FIONBIO, termios.FIOCLEX, termios.FIONCLEX
    return [
        allow(_HARMLESS),
        _Rule(_IGNORED, _FAIL_WITH | 0),
        _Rule(_NOT_PERMITTED, refuse),
        *(allow("open", (1, _MASKED_EQUAL, *each)) for each in flags),
        *(allow("openat", (2, _MASKED_EQUAL, *each)) for each in flags),
        allow("clone", (0, _MASKED_EQUAL, _CLONE_THREAD, _CLONE_THREAD)),
        _Rule("clone", refuse, (_Argument(0, _MASKED_EQUAL, _CLONE_THREAD, 0),)),
        allow("kill tgkill", (0, _EQUAL, os.getpid())),
        _Rule("kill tgkill", refuse, (_Argument(0, _NOT_EQUAL, os.getpid()),)),
        allow("prlimit64", (0, _EQUAL, 0), (2, _EQUAL, 0)),  # To read its own limits.
        # asyncio needs a pair. A pair of datagram sockets could send to any address.
        allow("socketpair", (1, _MASKED_EQUAL, 0xF, socket.SOCK_STREAM)),
        # The other commands of these two can signal a process, or change a file that is only read.
        allow("fcntl", (1, _AT_MOST, fcntl.F_SETLKW)),
        allow("fcntl", (1, _EQUAL, fcntl.F_DUPFD_CLOEXEC)),
        *(allow("ioctl", (1, _EQUAL, each)) for each in controls),
    ]
