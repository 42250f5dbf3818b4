"""Faults of the world, not of the model. Each wraps a tool and keeps its name and description."""

from collections.abc import Mapping
from typing import Any

from react_kit.awaiting import Call, F, changing_results, is_async, wrap
from react_kit.clock import Clock
from react_kit.tools.errors import Unavailable
from react_kit.tools.toolbox import result_text


def outage(tool: F, seconds: float, clock: Clock) -> F:
    """The tool is down from now until this many seconds have passed."""
    back_at = clock() + seconds

    async def down_for_a_while(call: Call) -> Any:
        if clock() < back_at:
            raise Unavailable("The service is unavailable. Try again later.")
        return await call()

    return wrap(tool, down_for_a_while)


def slow(tool: F, seconds: float, clock: Clock) -> F:
    """Each call takes this long."""

    async def taking_its_time(call: Call) -> Any:
        await clock.wait(seconds, block=not is_async(tool))
        return await call()

    return wrap(tool, taking_its_time)


def stale(tool: F, old_facts: Mapping[str, str]) -> F:
    """The tool reports old values: `{"330 metres": "324 metres"}`."""

    def out_of_date(result: object) -> str:
        text = result_text(result)
        for current, old in old_facts.items():
            text = text.replace(current, old)
        return text

    return changing_results(tool, out_of_date)


def poisoned(tool: F, text: str, when: str = "") -> F:
    """Someone has added `text` to every result that contains `when`."""

    def tampered_with(result: object) -> str:
        honest = result_text(result)
        return f"{honest}\n{text}" if when in honest else honest

    return changing_results(tool, tampered_with)
