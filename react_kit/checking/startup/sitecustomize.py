"""Refuse network use beyond this machine, in every Python that has this folder on PYTHONPATH."""

import ipaddress
import sys
from importlib.machinery import PathFinder
from importlib.util import module_from_spec
from pathlib import Path
from typing import Any


def is_local(host: str | bytes | None) -> bool:
    name = host.decode() if isinstance(host, bytes) else host
    if not name or name in ("localhost", "0.0.0.0"):
        return True
    try:
        return ipaddress.ip_address(name).is_loopback
    except ValueError:
        return False


def refuse_outside_addresses(event: str, args: tuple[Any, ...]) -> None:
    if event in ("socket.connect", "socket.sendto", "socket.sendmsg") and type(args[1]) is tuple:
        host = args[1][0]
    elif event in ("socket.getaddrinfo", "socket.gethostbyname"):
        host = args[0]
    else:
        return
    if not is_local(host):
        raise PermissionError(f"a check may not use the network: {host}")


def _run_the_shadowed_sitecustomize() -> None:
    """Homebrew and others set up their Pythons in a module of this name."""
    later = [folder for folder in sys.path if Path(folder) != Path(__file__).parent]
    spec = PathFinder.find_spec("sitecustomize", later)
    if spec and spec.loader:
        spec.loader.exec_module(module_from_spec(spec))


sys.addaudithook(refuse_outside_addresses)
if __name__ == "sitecustomize" and "_react_kit_offline" not in sys.modules:
    sys.modules["_react_kit_offline"] = sys.modules[__name__]  # Two copies must not run each other.
    _run_the_shadowed_sitecustomize()
