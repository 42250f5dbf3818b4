"""Watch a learner's code while a check runs it, with no thread and no signal.

Python can call a function before each small step that it takes (`sys.settrace`). Counting them
catches an endless loop in the same place on every machine, and in a browser too.
"""

import dis
import inspect
import sys
import sysconfig
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from types import CodeType, FrameType
from typing import Any

from react_kit.course.checker import Checker, Failed, Result

MAX_STEPS = 500_000
RUNAWAY = "Your code was still running, so it was stopped. Does every loop have a way to end?"
# Called when the learner's code gets somewhere. By it, the grader tells slow from stuck.
on_progress: Callable[[], None] | None = None
_LIBRARIES = (
    str(Path(__file__).parents[1]),
    "<frozen",
    "<string>",
    str(Path(inspect.__file__).parent),  # The standard library. In a browser it is a zip file,
    sysconfig.get_path("purelib").replace("//", "/"),  # and this path starts with two slashes.
)


@cache
def is_library(filename: str) -> bool:
    return filename.startswith(_LIBRARIES) or "site-packages" in filename


def _is_progress(frame: FrameType, event: str) -> bool:
    """A function returns, or a `for` loop takes its next item. A `while` loop may never end."""
    return event == "return" or frame.f_code.co_code[frame.f_lasti] == dis.opmap["FOR_ITER"]


@contextmanager
def watching(checker: Checker, check_file: str, forbidden: Collection[CodeType]) -> Iterator[None]:
    """Fail the check if the learner's code runs away, or calls what it was asked to build."""
    steps, active = 0, True

    def is_learners(frame: FrameType | None) -> bool:
        return (
            frame is not None
            and frame.f_code.co_filename != check_file
            and not is_library(frame.f_code.co_filename)
        )

    def on_call(frame: FrameType, event: str, arg: Any) -> Callable[..., Any] | None:
        code = frame.f_code  # This runs at every call that the kit makes, so it is kept short.
        if code in forbidden and is_learners(frame.f_back):
            name = code.co_qualname
            checker.fail(f"This uses the kit's own {name}. The exercise is to build it yourself.")
        if on_progress and code.co_name == "<module>":  # A large package is being imported.
            on_progress()
        if is_library(code.co_filename) or code.co_filename == check_file:
            return None
        frame.f_trace_opcodes = True  # `while True: pass` never starts a new line.
        return on_step

    def on_step(frame: FrameType, event: str, arg: Any) -> Callable[..., Any]:
        nonlocal steps
        steps += 1
        if on_progress and event != "opcode" and _is_progress(frame, event):
            on_progress()
        if steps > MAX_STEPS and not checker.failure:
            checker.failure = Failed(Result("failed", RUNAWAY, checker.given))
        if checker.failure and event in {"line", "opcode"}:
            raise Alarm(checker.failure.result)
        return on_step

    class Alarm(Failed):
        """Raising it turns tracing off. If a bare `except:` swallows it, turn tracing back on."""

        def __del__(self) -> None:
            if active:
                sys.settrace(on_call)
                frame: FrameType | None = sys._getframe()
                while frame := frame and frame.f_back:
                    if frame.f_trace_opcodes:
                        frame.f_trace = on_step

    previous = sys.gettrace()
    sys.settrace(on_call)
    try:
        yield
    finally:
        active = False
        sys.settrace(previous)
