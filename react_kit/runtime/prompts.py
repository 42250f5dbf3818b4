"""What a model is sent at each step: a text prompt, or chat messages and tools."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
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


@dataclass
class _Sent:
    """What a run has rendered so far. Each step then adds only its own turn."""

    settings: tuple[Any, ...]
    first: Request
    whole: Request
    turns: list[Any] = field(default_factory=list)


def next_request(agent: Settings, trace: Trace) -> Request:
    """The first request, and then the turns that the agent's `history` chooses."""
    settings = agent.format, agent.toolbox, agent.instructions, *agent.memory, *agent.examples
    sent: _Sent | None = trace.cache.get("sent")
    if not sent or sent.settings != settings:  # They may be changed between two steps.
        trace.instructions, trace.tools = instructions(agent), agent.toolbox.specs
        prompt = agent.first_prompt(trace.question, trace.earlier)
        first = Request(prompt, *(agent.format == NATIVE and from_lines(prompt)) or ())
        sent = trace.cache["sent"] = _Sent(settings, first, first)
    for step in trace.steps[len(sent.turns) :]:
        sent.turns.append(_turn(agent, step))
        sent.whole = _extended(sent.whole, sent.turns[-1:], step.reply if step.chat else "")
    if agent.history is list:
        return sent.whole
    return _extended(sent.first, agent.history(list(sent.turns)))


def _extended(request: Request, turns: list[Any], first_line: str = "") -> Request:
    """`first_line` is the first message's JSON, if that has been written already."""
    if request.messages is None:
        return Request(request.prompt + "".join(turns))
    added = [message for turn in turns for message in turn]
    text = f"{first_line}\n{as_lines(added[1:])}" if first_line else as_lines(added)
    return Request(request.prompt + text, request.messages + added, request.tools)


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
