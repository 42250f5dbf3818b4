"""Start a confined process for a job, stop it when it passes a limit, and read its report."""

import json
import multiprocessing
import os
import secrets
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any

import psutil

from react_kit.classroom import entry_points
from react_kit.classroom.assignment import Assignment
from react_kit.classroom.doubts import MAKING_PROGRESS
from react_kit.classroom.records import Job, Report, Settings
from react_kit.course import Result

MAX_STOPS = 8
MAX_SCRATCH_BYTES, MAX_SCRATCH_FILES = 50_000_000, 1000
MAX_LINE_BYTES = 10_000_000
_TICK = 0.1
_CRASHED = "it crashed Python or ran out of memory"
_WANTS_TO_RUN = psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP
_PROCESSES: Any = multiprocessing.get_context("spawn" if sys.platform == "win32" else "forkserver")
_PROCESSES.set_forkserver_preload([entry_points.__name__, "react_kit.classroom.warm"])

STARTING = threading.Lock()  # While it is held, no new process starts.

EntryPoint = Callable[[Job, Settings, Path, Path, str], None]


class Stopped(Exception):
    """`step` is the one that was running, if it alone is to blame."""

    def __init__(self, step: str, cause: str) -> None:
        self.step, self.cause = step, cause


def supervise(
    job: Job,
    assignment: Assignment,
    settings: Settings,
    entry_point: EntryPoint = entry_points.run_notebook,
) -> Report:
    """After a step hangs or crashes, add it to `job.stopped`, and begin again without it."""
    while len(job.stopped) <= MAX_STOPS:
        try:
            return attempt(job, assignment, settings, entry_point)
        except Stopped as stop:
            if not stop.step or stop.step in job.stopped:
                raise
            job.stopped[stop.step] = stop.cause
    raise Stopped("", f"it hung or crashed in over {MAX_STOPS} places")


def attempt(
    job: Job,
    assignment: Assignment,
    settings: Settings,
    entry_point: EntryPoint = entry_points.run_notebook,
) -> Report:
    # The log is a file, since half a message in a pipe would leave us waiting for the rest.
    key = secrets.token_hex(8)
    with _scratch() as scratch, _scratch() as private, (private / "log").open("w+b") as log:
        assignment.write(scratch)
        arguments = job, settings, scratch, private / "log", key
        process = _PROCESSES.Process(target=entry_point, args=arguments)
        with STARTING:
            process.start()
        try:
            allowance = MAX_SCRATCH_BYTES + sum(map(len, assignment.files.values()))
            meter = _Meter(process.pid, scratch, allowance, settings)
            fields = _listen(process, log, key.encode(), meter)
        finally:
            process.kill()
            process.join()
    results = {name: Result(**each) for name, each in fields.pop("results", {}).items()}
    return Report(results, **fields)


def _listen(process: Any, log: IO[bytes], key: bytes, meter: "_Meter") -> Any:
    """The process names each step as it begins, and ends with its report."""
    step, line = "", b""
    while True:
        process.join(_TICK)
        ended = not process.is_alive()
        while (line := line + log.readline(MAX_LINE_BYTES - len(line))).endswith(b"\n"):
            if not line.startswith(key):
                code = step.partition(" ")[2].split("\n")[0][:200]
                return {"problem": f"The notebook writes to the grader's log, at `{code}`"}
            message, line = json.loads(line.removeprefix(key)), b""
            if isinstance(message, dict):
                return message
            if message == entry_points.PROGRESS:
                meter.progress_at = meter.step_seconds
            else:
                step, meter.step_seconds, meter.progress_at = message, 0, 0
        if ended:
            raise Stopped(step, _CRASHED)
        meter.enforce(step, loading=not log.tell())


class _Meter:
    """Time counts while the code computes or sleeps, and not while it waits for a busy machine."""

    def __init__(self, pid: int, scratch: Path, allowance: int, settings: Settings) -> None:
        self._pid, self._scratch, self._allowance = pid, scratch, allowance
        self._settings, self._last_look = settings, time.monotonic()
        self._processor_seconds = self._seconds = self.step_seconds = self.progress_at = 0.0
        self._baseline = 0

    def enforce(self, step: str, loading: bool) -> None:
        elapsed = time.monotonic() - self._last_look
        self._last_look += elapsed
        try:
            process = psutil.Process(self._pid)
            used, memory = sum(process.cpu_times()[:2]), process.memory_info().rss
            # Only Linux tells a process that is waiting its turn from one that is asleep.
            queueing = psutil.LINUX and process.status() in _WANTS_TO_RUN
        except psutil.Error:  # It has just ended.
            return
        if loading or not self._baseline:  # On Windows, each process must load the lesson anew.
            self._baseline, self._processor_seconds = memory, used
            return
        spent, self._processor_seconds = used - self._processor_seconds, used
        if not queueing:  # If it ran a little, it may have been waiting its turn for the rest.
            spent = max(spent, min(elapsed, 2 * _TICK) / (10 if spent else 1))
        self._seconds += spent
        self.step_seconds += spent
        limit = self._settings.seconds
        if step and self.step_seconds > limit:
            progress = f", {MAKING_PROGRESS}" if self.progress_at > limit / 3 else ""
            raise Stopped(step, f"it was still running after {limit:g} s{progress}")
        if self._seconds > self._settings.seconds_in_all:
            raise Stopped("", "it took too long in all")
        if memory - self._baseline > self._settings.megabytes * 2**20:
            raise Stopped(step, _CRASHED)
        if _overfull(self._scratch, self._allowance):
            raise Stopped(step, "it wrote too much to disk")


def _overfull(scratch: Path, allowance: int) -> bool:
    folders, count = [str(scratch)], 0
    while folders:
        try:
            with os.scandir(folders.pop()) as entries:
                for entry in entries:
                    allowance, count = allowance - entry.stat().st_size, count + 1
                    folders += [entry.path] if entry.is_dir(follow_symlinks=False) else []
                    if allowance < 0 or count > MAX_SCRATCH_FILES:
                        return True
        except FileNotFoundError:  # It was removed while we looked.
            continue
        except OSError:  # What cannot be measured could hold anything.
            return True
    return False


@contextmanager
def _scratch() -> Iterator[Path]:
    folder = tempfile.mkdtemp(prefix="scratch-")
    try:
        yield Path(folder).resolve()
    finally:
        with suppress(RecursionError):
            shutil.rmtree(folder, ignore_errors=True)
        if Path(folder).exists() and sys.platform != "win32":  # Nested too deeply for rmtree.
            subprocess.run(["/bin/rm", "-rf", folder], check=False)
