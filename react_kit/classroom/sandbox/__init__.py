"""Confine the current process. docs/grading.md says what holds on which platform."""

import mimetypes
import os
import site
import sys
import sysconfig
from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path

from react_kit.classroom.sandbox import audit, landlock, seccomp

MAX_FILE_BYTES = 10_000_000
MAX_OPEN_FILES = 64
# Packages read these as they load. They hold nothing private.
_SYSTEM = """
    /lib /lib64 /usr/lib /usr/lib64 /usr/share/zoneinfo /etc/ld.so.cache /etc/localtime /dev/urandom
    /etc/os-release /System/Library/CoreServices
""".split()


def libraries() -> list[Path]:
    """What imports need. Not all of sys.path, which may hold the teacher's own folder."""
    packages = [*site.getsitepackages(), *sys.path]
    folders: list[str | os.PathLike[str]] = [
        *(each for each in packages if each.endswith(("site-packages", "dist-packages"))),
        sysconfig.get_path("stdlib"),
        *(Path(sys.base_prefix, each) for each in ("lib", "DLLs")),
        *_SYSTEM,
        *mimetypes.knownfiles,
        sys.executable,
        *(str(files(package)) for package in ("react_kit", "react_kit.mock_data")),
    ]
    return [Path(each) for each in folders]


def protection() -> str:
    """One sentence for the teacher."""
    if _system_confines():
        return "Student code is confined by the operating system (Landlock and seccomp)."
    return (
        "The operating system cannot fully confine student code here. Python's audit hook stops "
        "accidents, but not a determined attacker. For that, grade on Linux 6.2 or later."
    )


def confine(
    readable: Sequence[Path], writable: Sequence[Path], megabytes: int, seconds: float
) -> None:
    """There is no way back. Call it before any thread has started."""
    complete = _system_confines()
    if sys.platform != "win32":
        _limit_resources(megabytes, seconds)
    writable = [*writable, Path(os.devnull)]
    if landlock.version():
        landlock.restrict(readable, writable)
    if seccomp.available():
        seccomp.restrict()
    if not complete:
        audit.restrict(readable, writable)


def _system_confines() -> bool:
    return landlock.version() >= landlock.COVERS_TRUNCATION and seccomp.available()


def _limit_resources(megabytes: int, seconds: float) -> None:
    import resource

    limits = {
        resource.RLIMIT_CORE: 0,
        resource.RLIMIT_CPU: int(seconds) + 5,  # In case the supervisor itself is killed.
        resource.RLIMIT_FSIZE: MAX_FILE_BYTES,
        resource.RLIMIT_NOFILE: MAX_OPEN_FILES,
    }
    if sys.platform == "linux":  # macOS does not enforce it, so the supervisor watches as well.
        pages = int(Path("/proc/self/statm").read_text().split()[0])
        limits[resource.RLIMIT_AS] = pages * resource.getpagesize() + megabytes * 2**20
    for kind, wanted in limits.items():
        ceiling = resource.getrlimit(kind)[1]
        limit = wanted if ceiling == resource.RLIM_INFINITY else min(wanted, ceiling)
        resource.setrlimit(kind, (limit, limit))
