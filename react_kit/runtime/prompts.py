"""What a model is sent at each step: a text prompt, or chat messages and tools."""

from collections.abc import Callable, Sequence
from itertools import chain
from typing import Any, NamedTuple, Protocol

from react_kit.protocol.chat import Chat, as_lines, from_lines, to_chat
from react_kit.protocol.formats import FORMATS
from react_kit.protocol.messages import System, User
from react_kit.protocol.prompt import as_text, in_format, opening, system_text
from react_kit.runtime.validation import NATIVE
from react_kit.tools.toolbox import Toolbox
from react_kit.trace import Step, Trace


class Settings(Protocol):
    """The parts of an agent that reach its prompt."""

    instructions: str
    format: str
    memory: Sequence[str]
    examples: Sequence[Trace]

    @property
    def history(self) -> Callable[[list[Any]], list[Any]]: ...

    @property
    def toolbox(self) -> Toolbox: ...

    def first_prompt(self, question: str, earlier: Sequence[Trace] = ()) -> str: ...


class Request(NamedTuple):
    prompt: str  # A trace keeps this.
    messages: list[Chat] | None = None  # What the prompt stands for, if the calls are native.
    tools: list[Chat] | None = None


def first_prompt(agent: Settings, question: str, earlier: Sequence[Trace]) -> str:
    """The prompt before any turn has been taken. A native one is one JSON object a line."""
    if agent.format != NATIVE:
        form, tools = FORMATS[agent.format], agent.toolbox.lines
        examples = [_exchange(run, agent.format) for run in agent.examples]
        before = _chosen(agent, [_exchange(run, agent.format) for run in earlier])
        return opening(question, tools, agent.instructions, form, agent.memory, examples, before)
    specs = agent.toolbox.specs
    exchanges = [to_chat(run.history, specs, f"earlier_{n}_") for n, run in enumerate(earlier, 1)]
    messages = to_chat([System(instructions(agent))])
    messages += [message for exchange in _chosen(agent, exchanges) for message in exchange]
    return as_lines([*agent.toolbox.schemas, *messages, *to_chat([User(question)])])


def next_request(agent: Settings, trace: Trace) -> Request:
    """The first request, and then the turns that the agent's `history` chooses."""
    settings = (agent.format, agent.toolbox, agent.instructions, [*agent.memory], [*agent.examples])
    if trace.cache.get("settings") != settings:  # They may be changed between two steps.
        trace.instructions, trace.tools = instructions(agent), agent.toolbox.specs
        prompt = agent.first_prompt(trace.question, trace.earlier)
        first = Request(prompt, *(agent.format == NATIVE and from_lines(prompt)) or ())
        trace.cache |= {"settings": settings, "first": first, "turns": [], "lines": []}
    first, turns, lines = (trace.cache[name] for name in ("first", "turns", "lines"))
    for step in trace.steps[len(turns) :]:
        turns.append(_turn(agent, step))
        lines.append(as_lines(turns[-1]) if agent.format == NATIVE else turns[-1])
    shown = turns if agent.history is list else agent.history(list(turns))
    if first.messages is None:
        return Request(first.prompt + "".join(shown))
    text = "".join(lines if shown is turns else map(as_lines, shown))
    return Request(first.prompt + text, [*first.messages, *chain.from_iterable(shown)], first.tools)


def instructions(agent: Settings) -> str:
    """The agent's system message."""
    examples = [_exchange(run, "lines") for run in agent.examples]
    return system_text(agent.instructions, agent.memory, examples)


def _turn(agent: Settings, step: Step) -> str | list[Chat]:
    if agent.format == NATIVE:
        return to_chat(step.messages, agent.toolbox.specs, f"step_{step.number}_")
    return as_text(in_format(step.messages, FORMATS[agent.format]) if step.chat else step.messages)


def _exchange(run: Trace, format: str) -> str:
    return as_text(in_format(run.history, FORMATS[format], run.tools))


def _chosen(agent: Settings, exchanges: list[Any]) -> list[Any]:
    """`history` also chooses among a conversation's earlier exchanges."""
    return agent.history(exchanges) if exchanges else []
