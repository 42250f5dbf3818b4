"""Make traces out of a conversation that some other program ran."""

from collections.abc import Sequence

from react_kit.protocol.chat import as_lines, to_chat
from react_kit.protocol.messages import Assistant, Message, Observation, Reflection, System, User
from react_kit.protocol.moves import Answer, Malformed
from react_kit.protocol.tool_spec import ToolSpec
from react_kit.trace.step import PromptChange
from react_kit.trace.trace import StopReason, Trace

MAX_EARLIER = 100  # Each trace keeps so many of the exchanges before it.


def traces_from(messages: Sequence[Message], tools: Sequence[ToolSpec] = ()) -> list[Trace]:
    """One trace for each question. A step's prompt is the tools and the messages before it."""
    said = dict.fromkeys(each.text for each in messages if isinstance(each, System) and each.text)
    instructions = "\n".join(said)
    opening = as_lines([*(tool.schema for tool in tools), *to_chat([System(instructions)])])
    exchanges: list[tuple[str, list[Message]]] = []
    for message in messages:
        if isinstance(message, User):
            exchanges.append((message.text, []))
        elif exchanges:
            exchanges[-1][1].append(message)
    if not exchanges:
        raise ValueError("These messages hold no question: none of them is from the user.")
    traces: list[Trace] = []
    texts: list[str] = []
    for question, rest in exchanges:
        earlier = traces[-1].conversation()[-MAX_EARLIER:] if traces else []
        trace = Trace(question, earlier=earlier, instructions=instructions, tools=(*tools,))
        _add_steps(trace, rest, opening + "".join(texts[-MAX_EARLIER:]))
        traces.append(trace)
        texts.append(as_lines(to_chat(trace.history, tools)))
    return traces


def _add_steps(trace: Trace, messages: list[Message], opening: str) -> None:
    change = PromptChange(0, opening + as_lines(to_chat([User(trace.question)])))
    for message in messages:
        if isinstance(message, Assistant):
            for last in trace.steps[-1:]:
                added = as_lines(to_chat(last.messages, trace.tools))
                change = PromptChange(last.prompt_length, added)
            step = trace.add_change(change)
            step.reply, step.moves, step.chat = message.text, message.moves, message.chat
        elif isinstance(message, Observation) and trace.waiting:
            trace.steps[-1].observations.append(message)
        elif isinstance(message, Reflection) and trace.steps:
            trace.steps[-1].reflection = message.text
    match trace.waiting:
        case [Answer() as answer]:
            trace.finish(answer)
        case [Malformed(reason)]:
            trace.stop(StopReason.MALFORMED, reason)
