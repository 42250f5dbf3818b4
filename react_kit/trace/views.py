"""Show a trace as plain text, or as coloured cards."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from react_kit import markup
from react_kit.protocol.messages import Status
from react_kit.protocol.moves import Action, Answer, Malformed
from react_kit.trace.step import Call, Step
from react_kit.trace.trace import StopReason, Trace

COLOURS = {
    "Thought": markup.BLUE,
    "Action": markup.ORANGE,
    "Observation": markup.GREEN,
    "Final Answer": markup.PURPLE,
    "Unreadable": markup.RED,
}
# A terminal would obey these characters where it should show them, or could not print them.
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


class Part(NamedTuple):
    """One labelled part of a step."""

    label: str
    text: str
    status: Status = Status.OK
    nested: Sequence[Trace] = ()  # Agents that ran inside the tool of an Action.


def beats(step: Step) -> Iterator[Part]:
    """The parts of a step, in the order in which they happened."""
    if step.thought and not isinstance(step.move, Malformed):
        yield Part("Thought", step.thought)
    for index, move in enumerate(step.moves):
        match move:
            case Malformed():
                yield Part("Unreadable", step.reply)
            case Action():
                yield Part("Action", call_text(move), nested=step.nested.get(index, ()))
            case Answer(text):
                yield Part("Final Answer", text)
        for seen in step.observations[index : index + 1]:
            yield Part("Observation", seen.text, seen.status)
    if step.reflection:
        yield Part("Reflection", step.reflection)


def earlier_parts(trace: Trace) -> Iterator[Part]:
    """The conversation before a trace's question, with one part for each exchange."""
    for run in trace.earlier:
        yield Part("Earlier", f"{run.question} → {run.answer or 'No answer.'}")


def call_text(action: Action | Call) -> str:
    def show(value: object) -> str:
        return json.dumps(value, ensure_ascii=False)

    if isinstance(action.input, str):
        return f"{action.tool}({show(action.input)})"
    return f"{action.tool}({', '.join(f'{k}={show(v)}' for k, v in action.input.items())})"


def outcome(trace: Trace) -> str:
    summary = f"{trace.stop_reason or 'still running'}, {_cost(trace)}"
    # When the model gives up, its last thought has already said why.
    said = trace.stop_reason == StopReason.GAVE_UP
    notes = ["" if said else trace.stop_detail, *(f"Not checked: {n}" for n in trace.not_checked)]
    return f"{summary}. {' '.join(filter(None, notes))}" if any(notes) else summary


def _cost(trace: Trace) -> str:
    return f"{len(trace.steps)} step{'s' * (len(trace.steps) != 1)}, about {trace.tokens:,} tokens"


def visible(text: str) -> str:
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], text)


def part_text(part: Part) -> str:
    """A nested run is indented under the call that started it."""
    line = f"{part.label}: " + visible(part.text).replace("\n", "\n  > ")
    return "\n".join([line, *(_indented(as_text(run), "  | ") for run in part.nested)])


def as_text(trace: Trace) -> str:
    lines = [*map(part_text, earlier_parts(trace)), part_text(Part("Question", trace.question))]
    for step in trace.steps:
        lines += [f"Step {step.number}", *(_indented(part_text(p), "  ") for p in beats(step))]
    return "\n".join([*lines, part_text(Part("Stopped", outcome(trace)))])


def _indented(text: str, margin: str) -> str:
    return margin + text.replace("\n", f"\n{margin}")


def beat_card(
    label: str, text: str, status: Status = Status.OK, nested: Sequence[Trace] = ()
) -> str:
    style = markup.MONOSPACE if label in {"Action", "Unreadable"} else ""
    colour = COLOURS.get(label, markup.GREY) if status is Status.OK else markup.RED
    inside = [markup.folded(f"Another agent ran here: {_cost(run)}", _cards(run)) for run in nested]
    return markup.card(label, markup.text(visible(text), style) + "".join(inside), colour)


def as_html(trace: Trace) -> str:
    return markup.block(_cards(trace))


def _cards(trace: Trace) -> str:
    cards = [beat_card(*part) for part in (*earlier_parts(trace), Part("Question", trace.question))]
    for step in trace.steps:
        cards.append(markup.caption(f"Step {step.number}"))
        cards += [beat_card(*part) for part in beats(step)]
    ending = markup.text(visible(outcome(trace)))
    return "".join([*cards, f'<div style="margin-top:8px"><b>Stopped:</b> {ending}</div>'])
