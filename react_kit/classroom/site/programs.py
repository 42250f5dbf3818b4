"""The programs that build the site, and what to say when one is missing or fails."""

import shutil
import subprocess
import sys
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

_NEEDED = {
    "jupyterlite_core": "jupyterlite-core",
    "jupyterlite_pyodide_kernel": "jupyterlite-pyodide-kernel",
    "jupyter_server": "jupyter-server",
    "nbconvert": "nbconvert",
    "ipywidgets": "ipywidgets",
}


def check_prerequisites() -> None:
    """Name everything that is missing at once, before any download starts."""
    problems = []
    if not find_spec("pip"):
        problems.append(f"pip. Run: {sys.executable} -m ensurepip")
    if missing := [package for module, package in _NEEDED.items() if not find_spec(module)]:
        problems.append(
            f"{', '.join(missing)}. In the kit's folder, run: "
            f'{sys.executable} -m pip install -e ".[site]"'
        )
    if not shutil.which("npm"):
        problems.append("npm, to fetch Python for the browser. Install Node.js, which has it.")
    if problems:
        raise ValueError("\n  ".join(["Building the site needs:", *problems]))


def run(command: Sequence[str | Path], folder: Path, failure: str) -> None:
    """Quietly, unless it fails. Then `failure` is followed by the program's last words."""
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    if done.returncode:
        last_words = (done.stderr.strip() or done.stdout.strip()).splitlines()[-8:]
        raise OSError("\n  ".join([f"{failure}:", *last_words]))
