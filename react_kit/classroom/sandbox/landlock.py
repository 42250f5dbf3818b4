"""Linux's Landlock: the kernel refuses every file that is not under a listed path."""

import ctypes
import os
import struct
import sys
from collections.abc import Sequence
from functools import cache
from pathlib import Path

COVERS_TRUNCATION = 3  # The version in Linux 6.2.
_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_O_PATH = 0o10000000  # A Python that was built on an old system lacks os.O_PATH.
_PATH_BENEATH, _NO_NEW_PRIVILEGES = 1, 38
_WRITE_FILE, _READ_FILE, _READ_DIR, _REMOVE_DIR, _REMOVE_FILE = (1 << bit for bit in range(1, 6))
_MAKE_DIR, _MAKE_FILE, _MOVE, _TRUNCATE = 1 << 7, 1 << 8, 1 << 13, 1 << 14
_READ = _READ_FILE | _READ_DIR
_WRITE = _WRITE_FILE | _TRUNCATE | _MAKE_DIR | _MAKE_FILE | _REMOVE_DIR | _REMOVE_FILE | _MOVE
_FOR_A_FILE = _READ_FILE | _WRITE_FILE | _TRUNCATE


@cache
def version() -> int:
    """Zero where there is no Landlock."""
    try:
        return _call(_CREATE_RULESET, None, 0, 1) if sys.platform == "linux" else 0
    except OSError:
        return 0


def restrict(readable: Sequence[Path], writable: Sequence[Path]) -> None:
    every_right = (1 << {1: 13, 2: 14}.get(version(), 15)) - 1
    ruleset = _call(_CREATE_RULESET, struct.pack("Q", every_right), 8, 0)
    for paths, rights in (readable, _READ), (writable, _READ | _WRITE):
        for path in filter(os.path.exists, paths):
            allowed = rights & (every_right if path.is_dir() else every_right & _FOR_A_FILE)
            handle = os.open(path, _O_PATH)
            _call(_ADD_RULE, ruleset, _PATH_BENEATH, struct.pack("=Qi", allowed, handle), 0)
            os.close(handle)
    _libc().prctl(_NO_NEW_PRIVILEGES, *map(ctypes.c_ulong, (1, 0, 0, 0)))
    _call(_RESTRICT_SELF, ruleset, 0)
    os.close(ruleset)


@cache
def _libc() -> ctypes.CDLL:
    return ctypes.CDLL(None, use_errno=True)


def _call(*arguments: int | bytes | None) -> int:
    words = (ctypes.c_long(each) if isinstance(each, int) else each for each in arguments)
    if (result := int(_libc().syscall(*words))) < 0:
        raise OSError(ctypes.get_errno(), f"Landlock: {os.strerror(ctypes.get_errno())}")
    return result
