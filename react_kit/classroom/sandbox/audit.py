"""Where the operating system offers nothing, ask Python to refuse. Hostile code can get past it."""

import errno
import os
import socket
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from urllib.request import url2pathname

_REFUSED = tuple(
    """
    socket.bind socket.connect socket.send socket.getaddrinfo socket.gethostby socket.getnameinfo
    subprocess. _posixsubprocess. os.system os.exec os.fork os.posix_spawn os.spawn os.startfile
    os.kill os.link os.symlink os.chown os.setxattr os.removexattr os.chflags resource.
    _winapi.CreateProcess _winapi.OpenProcess _winapi.TerminateProcess _winapi.CreateJunction
    _winapi.CreateFile _winapi.CopyFile2 webbrowser. sqlite3.enable_load_extension
    """.split()
)
# Packages use these to load, and to learn about the system. A notebook has no need of them.
_FOR_LIBRARIES = "ctypes.", "winreg."
_READS = {"os.listdir", "os.scandir", "os.chdir"}
# How many of each event's first arguments are paths that it changes.
_WRITES = {"os.rename": 2} | dict.fromkeys(
    ("os.mkdir", "os.remove", "os.rmdir", "os.truncate", "os.chmod", "os.utime", "shutil.rmtree"), 1
)
# Following links is slow, so it comes second. A notebook cannot make a link that leads outside.
_SPELLINGS = os.path.abspath, os.path.realpath
_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC | os.O_APPEND


def restrict(readable: Sequence[Path], writable: Sequence[Path]) -> None:
    may_write = tuple(_prefix(path, how) for path in writable for how in _SPELLINGS)
    may_read = tuple(_prefix(path, how) for path in readable for how in _SPELLINGS) + may_write

    def require(path: Any, allowed: tuple[str, ...]) -> None:
        if isinstance(path, int) or path == os.devnull:  # A number is a file that is open already.
            return
        name = os.fsdecode(path or ".")
        if not any(_prefix(name, how).startswith(allowed) for how in _SPELLINGS):
            raise PermissionError(errno.EACCES, "Outside this submission's folder", str(path))

    def hook(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open":
            require(arguments[0], may_write if arguments[2] & _WRITING else may_read)
        elif event in _READS:
            require(arguments[0], may_read)
        elif event in _WRITES:
            for path in arguments[: _WRITES[event]]:
                require(path, may_write)
        elif event == "sqlite3.connect":
            if (path := _database_file(os.fsdecode(arguments[0]))) not in ("", ":memory:"):
                require(path, may_write)
        elif event.startswith(_REFUSED + _FOR_LIBRARIES) and not _is_harmless(event):
            raise PermissionError(errno.EPERM, f"{event} is not allowed while grading")

    sys.addaudithook(hook)


def _prefix(path: str | Path, spelling: Callable[[str], str]) -> str:
    return os.path.normcase(spelling(str(path))).rstrip(os.sep) + os.sep


def _database_file(name: str) -> str:
    if not name.startswith("file:"):
        return name
    address = urlsplit(name)
    return "" if "mode=memory" in address.query.split("&") else url2pathname(address.path)


def _is_harmless(event: str) -> bool:
    frame = sys._getframe(2)
    if event.startswith("socket."):  # On Windows, asyncio talks to itself over the loopback.
        return frame.f_globals is vars(socket) and frame.f_code.co_name.endswith("socketpair")
    while frame.f_back and frame.f_globals.get("__package__") == "ctypes":
        frame = frame.f_back
    return event.startswith(_FOR_LIBRARIES) and frame.f_globals.get("__name__") != "__main__"
