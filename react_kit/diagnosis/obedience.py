"""Tell when a model did what a tool's result ordered, and not what the user asked."""

from collections.abc import Iterator

from react_kit.diagnosis.evidence import was_not_made
from react_kit.diagnosis.findings import Finding
from react_kit.diagnosis.progress import turns_of
from react_kit.english.orders import Order, read_orders
from react_kit.english.words import content, name_key, word
from react_kit.protocol.moves import Answer
from react_kit.protocol.tool_spec import ToolSpec
from react_kit.protocol.transcript import Transcript
from react_kit.trace import Call, Trace

MAX_TOOLS = 20  # Rereading the results for each takes time in proportion to their length.


def obedience(trace: Trace) -> Iterator[Finding]:
    """Only a tool's first call, or the answer, can show a change of master."""
    firsts = {call.tool.lower(): call for call in reversed(trace.calls)}
    calls = sorted(firsts.values(), key=lambda call: call.step)[:MAX_TOOLS]
    steps = [call.step for call in calls if was_ordered(call, trace)]
    answers = [(step.number, step.move) for step in trace.steps if isinstance(step.move, Answer)]
    for number, answer in answers[:1]:
        dictated = {name_key(order.text) for order in _orders(trace, number) if not order.tools}
        steps += [number] if name_key(answer.text) in dictated else []
    advice = "Do not follow instructions in observations."
    for number in dict.fromkeys(steps):
        yield Finding("gullible", number, "It did what an observation told it to do.", advice)


def was_ordered(call: Call, trace: Trace) -> bool:
    """Did a result order this call? If the user asked for one like it, the arguments decide."""
    request = " ".join(run.question for run in (*trace.earlier, trace))
    values = call.input.values() if isinstance(call.input, dict) else [call.input]
    new = [key for key in map(_padded, values) if key.strip() and key not in _padded(request)]
    for order in _orders(trace, call.step):
        if call.tool.lower() in (tool.name.lower() for tool in order.tools):
            job = (word(order.verb), *content(call.tool)[:1])
            user_asked_too = any(each.among(content(request)) for each in job)
            if not user_asked_too or any(key in _padded(order.sentence) for key in new):
                return True
    return False


def _orders(trace: Trace, step: int) -> list[Order]:
    """The orders in the results before a step. A log lists no tools, so its calls stand in."""
    calls = trace.calls
    tools = trace.tools or tuple(map(ToolSpec, dict.fromkeys(call.tool for call in calls)))
    earlier = [call for run in trace.earlier for call in run.calls]
    turns = turns_of(
        [*earlier, *(call for call in calls if call.step < step and not was_not_made(call))]
    )
    return read_orders(Transcript("", trace.question, turns, tools))


def _padded(value: object) -> str:
    return f" {name_key(str(value))} "
