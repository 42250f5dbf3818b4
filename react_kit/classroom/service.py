"""The program that grades a pile. grading.py starts it without the teacher's environment."""

import os
import pickle
import re
import signal
import threading
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import psutil

from react_kit.classroom.assignment import Assignment
from react_kit.classroom.marking import Marker
from react_kit.classroom.notebook_files import checks_modules, code_cells
from react_kit.classroom.records import Grade, Outline, Settings, Submission
from react_kit.classroom.submissions import open_pile
from react_kit.classroom.supervisor import STARTING


def main() -> None:
    """Read one job from standard input, and write an outline and then each grade."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches us as the end of our input.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)  # A lesson's module may print when it is imported.
    job = pickle.load(requests)
    watcher = threading.Thread(target=_end_with_the_caller, args=[requests.fileno()])
    watcher.start()
    try:
        for reply in _replies(*job):
            pickle.dump(reply, replies)
            replies.flush()
    except (ValueError, OSError) as error:
        pickle.dump(error, replies)
    finally:
        replies.close()
    watcher.join()


def _end_with_the_caller(requests: int) -> None:
    os.read(requests, 1)
    STARTING.acquire(timeout=2)
    us = psutil.Process()
    children = us.children()
    for descendant in us.children(recursive=True):
        with suppress(psutil.Error):
            descendant.kill()
    psutil.wait_procs(children, timeout=5)
    os._exit(0)


def _replies(
    path: Path, submissions: list[Submission], assignment: Assignment, settings: Settings
) -> Iterator[Outline | Grade]:
    module, marker = assignment.checks_module, Marker(assignment, settings)
    yield (outline := marker.outline)
    if not submissions:
        return

    def grade(submission: Submission) -> Grade:
        if submission.problem:
            return Grade(submission, reason=submission.problem)
        try:
            cells = code_cells(pile.read(submission.files[0]))
            _require_this_lesson(cells, module, outline)
        except ValueError as error:
            return Grade(submission, reason=f"Cannot grade {submission.files[0]}: {error}.")
        return marker.grade(submission, cells)

    with open_pile(path) as pile, ThreadPoolExecutor(settings.jobs) as pool:
        waiting: deque[Future[Grade]] = deque()  # In order, and few, so that memory stays flat.
        for submission in submissions:
            waiting.append(pool.submit(grade, submission))
            while waiting and (waiting[0].done() or len(waiting) > 32 * settings.jobs):
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()


def _require_this_lesson(cells: list[str], module: str, outline: Outline) -> None:
    words, modules = set(re.findall(r"\w+", "\n".join(cells))), checks_modules(cells)
    if modules and module not in modules and not words.issuperset(outline.exercises):
        raise ValueError(f"it is the wrong lesson, with checks from {modules[0]}")
    if words.isdisjoint(outline.exercises):
        raise ValueError("it holds none of the exercises, so it may be the wrong lesson")
