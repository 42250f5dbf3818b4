"""Limits on what a run may spend. They bound the damage; they mend nothing."""

from collections.abc import Callable
from typing import Any

from react_kit.agent import Guard, Stop
from react_kit.protocol.moves import Answer, Move
from react_kit.trace import StopReason, Trace


def token_budget(tokens: int) -> Guard:
    """Stop once the run has used more than this. It can overshoot by one call to the model."""
    check_limit("token_budget", tokens)

    def within_budget(trace: Trace, move: Move) -> Stop | None:
        if trace.tokens > tokens and not _is_a_first_answer(trace, move):
            return Stop(f"The budget is {tokens:,} tokens.", StopReason.TOKEN_BUDGET)
        return None

    return within_budget


def deadline(seconds: float) -> Guard:
    """Stop once this long has passed on the agent's clock. It is checked only between calls."""
    check_limit("deadline", seconds)

    def in_time(trace: Trace, move: Move) -> Stop | None:
        if trace.seconds() > seconds and not _is_a_first_answer(trace, move):
            return Stop(f"The deadline is {seconds:g} seconds.", StopReason.DEADLINE)
        return None

    return in_time


def keep_last(turns: int) -> Callable[[list[Any]], list[Any]]:
    """For `Agent(history=...)`: show the model only its latest turns, and latest exchanges."""
    check_limit("keep_last", turns)
    return lambda scratchpad: scratchpad[max(0, len(scratchpad) - turns) :]


def check_limit(name: str, amount: object) -> None:
    if not isinstance(amount, int | float) or not amount >= 0:  # Nothing is ever over NaN.
        raise ValueError(f"{name} needs a number, 0 or more, not {amount!r}.")


def _is_a_first_answer(trace: Trace, move: Move) -> bool:
    """An answer is already paid for, so let it through, unless it keeps being refused."""
    return isinstance(move, Answer) and not any(
        isinstance(step.move, Answer) for step in trace.steps[-2:-1]
    )
