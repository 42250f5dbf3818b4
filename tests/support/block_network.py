"""Refuse any network use beyond this machine, in pytest and in every Python that it starts."""

import os
from pathlib import Path

from react_kit.checking.offline import STARTUP
from react_kit.checking.startup.sitecustomize import is_local, refuse_outside_addresses

__all__ = ["is_local", "refuse_outside_addresses"]


def pytest_configure():
    """Kernels and commands pick up sitecustomize.py when they start, and can import from here."""
    paths = [str(STARTUP), str(Path(__file__).parent), os.environ.get("PYTHONPATH", "")]
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, paths))
