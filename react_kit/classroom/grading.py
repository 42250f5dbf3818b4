"""Grade a folder or a zip of notebooks. docs/grading.md describes the whole."""

import os
import pickle
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from react_kit.classroom.assignment import Assignment
from react_kit.classroom.records import Grade, Outline, Settings, Submission
from react_kit.classroom.submissions import open_pile

_SERVICE = "from react_kit.classroom.service import main; main()"
_NEEDED_TO_START = "SYSTEMROOT", "LD_LIBRARY_PATH"


@dataclass(frozen=True)
class Grading:
    outline: Outline
    count: int
    grades: Iterator[Grade]  # In order of student, each as soon as it is known.


@contextmanager
def grading(path: Path, assignment: Assignment, settings: Settings) -> Iterator[Grading]:
    with open_pile(path) as pile:
        submissions = pile.submissions(assignment.name)
        ignored = pile.ignored(submissions)
    with _service(path, submissions, assignment, settings) as service:
        grades = (_receive(service) for _ in submissions)
        yield Grading(replace(_receive(service), ignored=ignored), len(submissions), grades)


def try_checks(assignment: Assignment) -> None:
    """Raise ValueError with the cause if one of its checks cannot run on this machine."""
    with _service(Path(), [], assignment, Settings()) as service:
        _receive(service)


@contextmanager
def _service(
    path: Path, submissions: Sequence[Submission], assignment: Assignment, settings: Settings
) -> Iterator["subprocess.Popen[bytes]"]:
    for module in "IPython", "psutil":
        if not find_spec(module):
            raise ValueError(f"Grading needs {module}: {sys.executable} -m pip install {module}")
    # The fork server puts a socket in here, and a socket's path must be short.
    short = "/tmp" if os.name == "posix" and len(tempfile.gettempdir()) > 40 else None
    with tempfile.TemporaryDirectory("", "rk-", short, ignore_cleanup_errors=True) as temporary:
        folder = Path(temporary).resolve()
        assignment.write(folder / "lesson")
        with subprocess.Popen(
            [sys.executable, "-P", "-c", _SERVICE],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            cwd=folder,
            env=_environment(folder, assignment),
        ) as service:
            assert service.stdin
            pickle.dump((path.absolute(), submissions, assignment, settings), service.stdin)
            service.stdin.flush()
            yield service


def _receive(service: "subprocess.Popen[bytes]") -> Any:
    assert service.stdout
    try:
        reply = pickle.load(service.stdout)
    except EOFError:
        raise OSError("The grader stopped early. Run `react-kit doctor`.") from None
    if isinstance(reply, Exception):
        raise reply
    return reply


def _environment(folder: Path, assignment: Assignment) -> dict[str, str]:
    """A variable deleted later would still be in memory, so the teacher's are never passed on."""
    here = Path.cwd()
    search_path = [each for each in sys.path if each and Path(each) != here]
    if Path(__file__).is_relative_to(here / "react_kit"):  # Run from a checkout.
        search_path.insert(0, str(here))
    return {
        **{name: os.environ[name] for name in _NEEDED_TO_START if name in os.environ},
        **dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP", "IPYTHONDIR"), str(folder)),
        "REACT_KIT_NOTEBOOK": str(folder / "lesson" / assignment.name),
        "PYTHONPATH": os.pathsep.join(search_path),
        "PYTHONHASHSEED": "0",
        "PYTHONUTF8": "1",
        "MALLOC_ARENA_MAX": "1",  # Or each thread would reserve 64 MB of the memory limit.
        "OPENBLAS_NUM_THREADS": "1",
    }
