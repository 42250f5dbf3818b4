"""What the agent is allowed to do. None of this asks the model, so it holds for any model."""

import inspect
from collections.abc import Callable, Collection, Iterable
from typing import Any

from react_kit.agent import Guard, Stop
from react_kit.awaiting import Call, F, wrap
from react_kit.protocol.moves import Action, Move
from react_kit.tools import Tool, ToolError
from react_kit.trace import StopReason, Trace
from react_kit.trace.views import call_text, visible


def allow_only(*tools: str) -> Guard:
    """Refuse every tool but those named."""
    if not all(isinstance(name, str) for name in tools):
        raise TypeError('allow_only takes the names of tools: allow_only("search", "calculator").')
    allowed, choices = {name.lower() for name in tools}, ", ".join(tools) or "none"

    def is_allowed(trace: Trace, move: Move) -> str | None:
        if isinstance(move, Action) and move.tool.lower() not in allowed:
            return f"{move.tool} is not allowed here. The allowed tools are: {choices}."
        return None

    return is_allowed


def ask_approval(
    approve: Callable[[Action], bool] | None = None, unless: Iterable[str] = ()
) -> Guard:
    """Refuse each call that `approve` does not answer with True. Tools in `unless` need no asking.

    With no function to ask, the run pauses until `agent.resume(trace, approve=...)`.
    The safe tools are named, not the risky ones, so that a new or misspelt tool is asked about.
    """
    if not (approve is None or callable(approve)) or isinstance(unless, str):
        raise TypeError('Give a function and a list: ask_approval(at_keyboard, unless=["search"]).')
    is_safe = allow_only(*unless)

    def is_approved(trace: Trace, move: Move) -> str | Stop | None:
        if not isinstance(move, Action) or is_safe(trace, move) is None:
            return None
        if approve is None:
            return Stop(f"{call_text(move)} is waiting for approval.", StopReason.PAUSED)
        verdict = approve(move)
        if not isinstance(verdict, bool):  # The text "no" would count as true.
            raise TypeError(f"an approver returns True or False, not {verdict!r}")
        return None if verdict else f"The user did not approve this call to {move.tool}."

    return is_approved


def at_keyboard(action: Action) -> bool:
    """For `ask_approval`: show the whole call, and ask the person who is running the agent."""
    return input(f"Allow {visible(call_text(action))}? [y/N] ").strip().lower() in {"y", "yes"}


def check_arguments(tool: F, /, **rules: Collection[Any] | Callable[[Any], bool]) -> F:
    """Wrap a tool so that each named argument must be in a list, or pass a test.

    It sees the very values that the tool would get, however the model wrote them.
    """
    if not rules:
        raise ValueError('Name an argument to check: check_arguments(tool, to=["a@b.example"]).')
    signature = inspect.signature(tool)
    known = [each.name for each in Tool(tool, "checked").spec.parameters]
    for name, rule in rules.items():
        if name not in known:
            raise ValueError(f"The tool has no argument called {name}. It has: {', '.join(known)}.")
        if isinstance(rule, str) or not (callable(rule) or isinstance(rule, Collection)):
            raise TypeError(f"The rule for {name} must be a function or a list: put it in [ ].")

    async def checked(call: Call) -> Any:
        bound = signature.bind(*call.args, **call.kwargs)
        bound.apply_defaults()
        values = call.kwargs | bound.arguments  # A tool made from a schema takes **kwargs.
        for name, rule in rules.items():
            value = values.get(name)
            if not (rule(value) if callable(rule) else value in rule):
                raise ToolError(f'The value {value!r} was rejected for "{name}". Nothing was done.')
        return await call()

    return wrap(tool, checked)
