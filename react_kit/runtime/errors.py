"""End a run at an error, and keep the steps that it had taken."""

import traceback
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

from react_kit.awaiting import check_can_wait
from react_kit.trace import StopReason, Trace

MAX_FRAMES = 5
_KIT = str(Path(__file__).parent.parent)


def errors_end_the_run(step: Callable[[Any, Trace], None]) -> Callable[[Any, Trace], None]:
    @wraps(step)
    def safe_step(agent: Any, trace: Trace) -> None:
        if trace.stop_reason:
            raise ValueError(f"This run has stopped ({trace.stop_reason}). Use agent.resume.")
        # Once a run, and before it has done anything.
        if "async" not in trace.cache:
            if agent.is_async:
                check_can_wait()
            trace.cache["async"] = False
        try:
            step(agent, trace)
        except Exception as error:
            end_at(error, trace)

    return safe_step


def end_at(error: Exception, trace: Trace) -> None:
    detail = f"{type(error).__name__}: {error}"
    if trace.cache.get("asking"):
        trace.stop(StopReason.MODEL_ERROR, detail)
    else:
        trace.stop(StopReason.AGENT_ERROR, "\n".join([detail, *_own_lines(error)]))
    trace.error = error


def _own_lines(error: Exception) -> list[str]:
    """The traceback through the user's code. It names no file: a notebook's differs on each run."""
    frames = [
        f for f in traceback.extract_tb(error.__traceback__) if not f.filename.startswith(_KIT)
    ]
    lines = [f"  in {frame.name}, line {frame.lineno}: {frame.line}" for frame in frames]
    return ["Traceback (most recent call last):", *lines[:MAX_FRAMES]] if lines else []
