"""Run the same `step` for async tools and models.

A step already knows how to stop and go on, since a run can pause for approval. It does the same
for something to await: it stops, `arun` awaits, and the next step carries on from that move.
"""

from collections.abc import Awaitable, Callable
from typing import Any

from react_kit.awaiting import wait_for
from react_kit.runtime.errors import end_at
from react_kit.trace import Trace


class _Suspended(BaseException):
    def __init__(self, pending: Awaitable[Any]) -> None:
        self.pending = pending


def resolve(trace: Trace, pending: Awaitable[Any]) -> Any:
    """What `pending` gives. Under `run_async`, leave the step instead, so that it can await."""
    if trace.cache.get("async"):
        raise _Suspended(pending)
    return wait_for(pending)


async def run_async(
    trace: Trace, step: Callable[[Trace], None], record: Callable[[Trace, Any], None]
) -> Trace:
    while not trace.stop_reason:
        trace.cache["async"] = True
        try:
            step(trace)
            continue
        except _Suspended as suspended:
            pending = suspended.pending
        try:
            record(trace, await pending)
        except Exception as error:
            end_at(error, trace)
    return trace
