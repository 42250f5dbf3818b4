"""An agent as another agent's tool. The inner run is kept under the call that started it."""

from collections.abc import Awaitable, Callable
from contextvars import ContextVar

from react_kit.protocol.messages import Observation
from react_kit.protocol.moves import Action
from react_kit.tools.errors import ToolError
from react_kit.tools.toolbox import Outcome, Tool
from react_kit.trace import StopReason, Trace

# The run whose tool is being called.
CALLER: ContextVar[Trace | None] = ContextVar("caller", default=None)


def as_caller(trace: Trace, call: Callable[[Action], Outcome], action: Action) -> Outcome:
    """Make a tool call, noting which run it belongs to."""
    token = CALLER.set(trace)
    try:
        outcome = call(action)
    finally:
        CALLER.reset(token)
    return outcome if isinstance(outcome, Observation) else _awaited_as_caller(trace, outcome)


async def _awaited_as_caller(trace: Trace, pending: Awaitable[Observation]) -> Observation:
    token = CALLER.set(trace)
    try:
        return await pending
    finally:
        CALLER.reset(token)


def note_if_nested(trace: Trace) -> None:
    if (caller := CALLER.get()) and caller.waiting:
        step = caller.steps[-1]
        step.nested.setdefault(len(step.observations), []).append(trace)


def agent_tool(
    run: Callable[[str], Trace],
    arun: Callable[[str], Awaitable[Trace]],
    is_async: bool,
    name: str,
    description: str,
) -> Tool:
    """A tool that puts a question to an agent, and returns its answer."""

    def ask(question: str) -> str:
        return _answer(run(question))

    async def ask_async(question: str) -> str:
        return _answer(await arun(question))

    return Tool(ask_async if is_async else ask, name, description)


def _answer(trace: Trace) -> str:
    if trace.answer is not None:
        return trace.answer
    if trace.stop_reason == StopReason.PAUSED:
        raise ToolError("That needs approval, which an agent inside a tool cannot wait for.")
    raise ToolError(f"The agent has no answer ({trace.stop_reason}). {trace.stop_detail}".strip())
