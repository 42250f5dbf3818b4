"""Protection against a failing service. Each wraps a function, so it suits a tool or a model."""

from collections.abc import Callable
from typing import Any

from react_kit.awaiting import Call, F, is_async, wrap
from react_kit.clock import REAL_CLOCK, Clock
from react_kit.guards.limits import check_limit
from react_kit.tools.errors import Unavailable

# Failures that may pass. Bad input is not one: it would fail in the same way every time.
TEMPORARY = (Unavailable, ConnectionError, TimeoutError)


def retry(function: F, tries: int = 3, wait: float = 1, clock: Clock = REAL_CLOCK) -> F:
    """Try again after a temporary failure, waiting twice as long each time.

    Do not retry a call that changes something: the failed attempt may have gone through.
    """
    if tries < 1:
        raise ValueError(f"retry needs 1 or more tries, not {tries}.")

    async def retrying(call: Call) -> Any:
        for attempt in range(tries - 1):
            try:
                return await call()
            except TEMPORARY:
                await clock.wait(wait * 2**attempt, block=not is_async(function))
        return await call()

    return wrap(function, retrying)


def timeout(function: F, seconds: float, clock: Clock = REAL_CLOCK) -> F:
    """Treat a call that took too long as failed.

    It cannot interrupt the call. To stop waiting, set a timeout on the request inside the tool.
    """
    check_limit("timeout", seconds)

    async def timed(call: Call) -> Any:
        start = clock()
        result = await call()
        if clock() - start > seconds:
            raise Unavailable(f"The call took longer than {seconds:g} seconds.")
        return result

    return wrap(function, timed)


def fallback(function: F, backup: Callable[..., Any]) -> F:
    """After a temporary failure, make the same call to the backup."""

    async def with_backup(call: Call, call_backup: Call) -> Any:
        try:
            return await call()
        except TEMPORARY:
            return await call_backup()

    return wrap(function, with_backup, backup)
