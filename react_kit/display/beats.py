"""Cut a run into the moments that a stepper shows, one at a time."""

from collections.abc import Sequence
from dataclasses import dataclass

from react_kit import markup
from react_kit.display.diagrams import CODE, WORKERS
from react_kit.protocol.messages import Status
from react_kit.trace import Trace
from react_kit.trace.views import beat_card, beats, earlier_parts, outcome, visible

# For each kind of beat: the box that it lights in the loop diagram, and what is going on.
_MEANINGS = {
    "Earlier": ("Prompt", "It sends this earlier exchange again, since a model remembers nothing."),
    "Question": ("Question", "It puts the question in a prompt, with the tools and instructions."),
    "Thought": ("Thought", "It reads the whole prompt, and writes what it needs next."),
    "Action": ("Action", "It asks for a tool. This is only text: nothing has run yet."),
    "Unreadable": ("Action", "It wrote something that is neither an action nor an answer."),
    "Observation": ("Observation", "It runs the tool, and adds the result to the next prompt."),
    "Reflection": ("Prompt", "It adds the critic's note to the next prompt."),
    "Final Answer": ("Final Answer", "It writes an answer instead of an action."),
    "Stopped": (None, "It ends the loop, and records why."),
}
_SETBACKS = {
    Status.ERROR: "Something went wrong, so it adds the error to the next prompt.",
    Status.REFUSED: "A guard refused the move, so it adds the reason to the next prompt.",
}


@dataclass(frozen=True)
class Beat:
    label: str
    text: str
    step: int  # The step that it belongs to, or 0 for the question.
    tokens: int  # Read and written by the model, up to and including this step.
    opens_step: bool = False
    status: Status = Status.OK
    nested: Sequence[Trace] = ()  # Agents that ran inside the tool.

    @property
    def phase(self) -> str | None:
        return _MEANINGS[self.label][0]

    @property
    def title(self) -> str:
        in_a_step = self.label not in {"Earlier", "Question", "Stopped"}
        return f"Step {self.step} · {self.label}" if in_a_step else self.label

    def card(self) -> str:
        heading = markup.caption(f"Step {self.step}") if self.opens_step else ""
        return heading + beat_card(self.label, self.text, self.status, self.nested)

    def narration(self) -> str:
        """Who is working, and on what."""
        meaning = _SETBACKS.get(self.status) or _MEANINGS[self.label][1]
        spent = f"about {self.tokens:,}" if self.tokens else "none"
        return (
            f'<div class="rk-title">{self.title}</div>'
            f"<div><b>{WORKERS.get(self.phase or '', CODE)} is working.</b> {meaning}</div>"
            f'<div class="rk-soft">Tokens so far: {spent}</div>'
        )


def beats_of(trace: Trace) -> list[Beat]:
    if not isinstance(trace, Trace):
        raise TypeError(f"This needs a trace, as agent.run() returns, not {type(trace).__name__}.")
    found = [Beat(part.label, part.text, 0, 0) for part in earlier_parts(trace)]
    found, tokens = [*found, Beat("Question", trace.question, 0, 0)], 0
    for step in trace.steps:
        tokens += step.tokens
        for index, (label, text, status, nested) in enumerate(beats(step)):
            found.append(Beat(label, text, step.number, tokens, index == 0, status, nested))
    return [*found, Beat("Stopped", visible(outcome(trace)), len(trace.steps), tokens)]
