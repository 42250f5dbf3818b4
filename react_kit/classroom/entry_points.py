"""Where each child process begins: it lets go of what it inherited, and confines itself."""

import json
import os
import random
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import pairwise
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

from react_kit.classroom.records import Settings


def describe(report: Connection) -> None:
    from react_kit.classroom import warm

    if warm.PROBLEM or not warm.LESSON:
        report.send(warm.PROBLEM)
    else:
        titles = {name: each.title for name, each in warm.LESSON.exercises.items()}
        points = {name: each.points for name, each in warm.LESSON.exercises.items()}
        report.send((f"{warm.LESSON.number} · {warm.LESSON.title}", titles, points))


def run_notebook(bridge: Connection, scratch: Path, limits: tuple[int, float]) -> None:
    from react_kit.classroom import warm
    from react_kit.classroom.bridge import Link
    from react_kit.classroom.notebook_process import Notebook

    assert warm.LESSON
    os.chdir(scratch)
    sys.path.append(str(scratch))  # For a module that the notebook itself writes.
    with _confined([bridge], scratch, limits):
        link = Link(bridge, warm.MODULES, guarded=False)
        link.offer(Notebook(link, warm.SHELL.user_ns, warm.LESSON.exercises))


def run_judge(
    bridge: Connection,
    report: Connection,
    scratch: Path,
    cells: Sequence[str],
    settings: Settings,
    stopped: Mapping[str, str],
) -> None:
    from react_kit.classroom import warm
    from react_kit.classroom.bridge import Link
    from react_kit.classroom.judge_process import Judge

    def send(message: Any) -> None:
        report.send_bytes(json.dumps(message).encode())

    assert warm.LESSON
    os.chdir(warm.FOLDER)
    with _confined([bridge, report], scratch, settings.limits):
        link = Link(bridge, warm.MODULES, guarded=True)
        judge = Judge(link, warm.LESSON.exercises, settings, stopped, send)
        send(judge.grade(cells, warm.HANDED_OUT))


@contextmanager
def _confined(
    keep: Sequence[Connection], scratch: Path, limits: tuple[int, float]
) -> Iterator[None]:
    from react_kit.classroom import sandbox, warm

    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in 0, 1, 2:
        os.dup2(nowhere, stream)
    if sys.platform != "win32":  # The pipes to the fork server and to its resource tracker.
        edges = [2, *sorted(each.fileno() for each in keep), 4096]
        for low, high in pairwise(edges):
            os.closerange(low + 1, high)
    sys.stdin = Path(os.devnull).open()  # noqa: SIM115
    tempfile.tempdir = str(scratch)
    os.environ.update(dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP"), tempfile.tempdir))
    random.seed(0)
    try:
        sandbox.confine(warm.READABLE, [scratch], *limits)
        yield
    finally:
        os._exit(0)  # Without waiting for the student's threads or exit handlers.
