"""Where each child process begins: it lets go of what it inherited, and confines itself."""

import asyncio
import os
import random
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from json import dumps
from pathlib import Path
from typing import Any

from react_kit.classroom.records import Job, Settings

PROGRESS = "progress"


def run_notebook(job: Job, settings: Settings, scratch: Path, log: Path, key: str) -> None:
    """Write to `log` a line for each step as it begins, and then the report."""
    from react_kit.classroom import warm
    from react_kit.classroom.notebook_run import NotebookRun
    from react_kit.course import watchdog

    with _confined(settings, scratch, log, key) as send:
        watchdog.on_progress = _at_intervals(lambda: send(PROGRESS))
        _allow_nested_event_loops()
        run = NotebookRun(job, warm.LESSON, warm.HANDED_OUT, warm.NAMESPACE, warm.SNAPSHOT, send)
        # As in Jupyter, every cell runs inside one event loop.
        send(asyncio.new_event_loop().run_until_complete(run.report()))


def describe_lesson(job: Job, settings: Settings, scratch: Path, log: Path, key: str) -> None:
    """Report the lesson's outline, and with `job.is_trial` also probe each of its checks."""
    from react_kit.classroom import warm

    with _confined(settings, scratch, log, key) as send:
        from react_kit.classroom.probing import probe

        lesson, doubts = warm.LESSON, {}
        for name, exercise in lesson.exercises.items():
            if job.is_trial and f"check {name}" not in job.stopped:
                send(f"check {name}")
                doubts[name] = asyncio.run(_in_a_loop(probe, exercise))
        outline = {
            "title": f"{lesson.number} · {lesson.title}",
            "exercises": {name: each.title for name, each in lesson.exercises.items()},
            "points": {name: each.points for name, each in lesson.exercises.items()},
        }
        send({"outline": outline, "doubts": doubts})


async def _in_a_loop(function: Callable[[Any], str], argument: Any) -> str:
    return function(argument)


@contextmanager
def _confined(
    settings: Settings, scratch: Path, log: Path, key: str
) -> Iterator[Callable[[Any], None]]:
    """Gives the function that writes to the log. A line without `key` is known to be forged."""
    from react_kit.classroom import sandbox, warm

    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in 0, 1, 2:
        os.dup2(nowhere, stream)
    if sys.platform != "win32":  # The pipes to the fork server and to its resource tracker.
        os.closerange(3, 4096)
    sys.stdin = Path(os.devnull).open()  # noqa: SIM115
    os.chdir(scratch)
    sys.path.append(str(scratch))  # For a module that the notebook itself writes.
    tempfile.tempdir = str(scratch)
    os.environ.update(dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP"), tempfile.tempdir))
    random.seed(0)
    file = log.open("ab", buffering=0)

    def send(message: Any) -> None:
        file.write(f"{key}{dumps(message)}\n".encode())

    try:
        if warm.PROBLEM:
            send({"problem": warm.PROBLEM})
        else:
            sandbox.confine(warm.READABLE, [scratch], settings.megabytes, settings.seconds_in_all)
            send("")  # The limits count from here.
            yield send
    except BaseException as error:  # Or it would count against the step that ran last.
        send({"problem": f"The grader failed with {error!r:.500}."})
    finally:
        os._exit(0)  # Without waiting for the student's threads or exit handlers.


def _at_intervals(function: Callable[[], None], seconds: float = 0.05) -> Callable[[], None]:
    latest, clock = 0.0, time.monotonic

    def call() -> None:
        nonlocal latest
        if clock() > latest + seconds:
            latest = clock()
            function()

    return call


def _allow_nested_event_loops() -> None:
    """Jupyter refuses `asyncio.run`, but some places where students work allow it."""
    real_run = asyncio.run

    def run(main: Any, **options: Any) -> Any:
        with ThreadPoolExecutor(1) as thread:
            return thread.submit(lambda: real_run(main, **options)).result()

    asyncio.run = run
