"""Self-reflection: read a trace, write a note, and put the note in the next prompt."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from react_kit import markup
from react_kit.agent import Agent, Critic
from react_kit.diagnosis import diagnose
from react_kit.diagnosis.progress import progress
from react_kit.diagnosis.tool_choice import fitting_tools
from react_kit.trace import Trace
from react_kit.trace.views import beat_card, outcome, visible


def critique_step(trace: Trace) -> str | None:
    """For `Agent(critic=...)`: advice on any fault in the step that has just been taken."""
    latest = [each.advice for each in diagnose(trace) if each.step == len(trace.steps)]
    return " ".join(dict.fromkeys(filter(None, latest))) or None


def critique_trial(trace: Trace) -> str | None:
    """Advice after a failed attempt. It has the trace to go on, and never the right answer."""
    advice = [finding.advice for finding in diagnose(trace) if finding.advice]
    if not advice and trace.answer is not None:
        advice = _doubt_the_sources(trace)
    return " ".join(dict.fromkeys(advice)) or None


def _doubt_the_sources(trace: Trace) -> list[str]:
    """The steps were sound and the answer was still rejected, so a tool may have been wrong."""
    sources = {name.lower() for name in fitting_tools(trace)}
    second_opinions = [
        f'Do not trust {fact.tool} for "{fact.subject or fact.goal}".'
        for fact in progress(trace.question, trace.calls).found
        if sources - {fact.tool.lower()}
    ]
    return second_opinions or [f'Do not answer "{trace.answer}".']


@dataclass(repr=False)
class Trials:
    """The attempts at one question, and the note written after each that failed."""

    traces: list[Trace] = field(default_factory=list)
    notes: list[str | None] = field(default_factory=list)
    accepted: bool = False

    @property
    def answer(self) -> str | None:
        return self.traces[-1].answer

    def _lines(self) -> list[tuple[str, str]]:
        lines = [("Question", self.traces[0].question)]
        for number, trace in enumerate(self.traces, 1):
            verdict = "accepted" if self.accepted and number == len(self.traces) else "not accepted"
            lines.append(
                (f"Trial {number}", f"{trace.answer or 'No answer'}: {verdict} ({outcome(trace)})")
            )
            lines += [("Reflection", note) for note in self.notes[number - 1 : number] if note]
        return lines

    def __repr__(self) -> str:
        return "\n".join(
            f"{label}: {visible(' '.join(text.split()))}" for label, text in self._lines()
        )

    def _repr_html_(self) -> str:
        return markup.block(*(beat_card(label, text) for label, text in self._lines()))


def reflexion(
    agent: Agent,
    question: str,
    accept: Callable[[str], bool],
    critic: Critic | None = critique_trial,
    trials: int = 3,
    after: Trace | None = None,
) -> Trials:
    """Try until `accept` likes the answer, with the critic's notes in each new prompt.

    With `critic=None` this is plain retry. `after` is the conversation so far, if any.
    """
    if trials < 1:
        raise ValueError(f"trials must be 1 or more, not {trials}.")
    result, memory = Trials(), list(agent.memory)
    for trial in range(1, trials + 1):
        trace = replace(agent, memory=memory).run(question, after=after)
        result.traces.append(trace)
        result.accepted = trace.answer is not None and bool(accept(trace.answer))
        if result.accepted or trial == trials:
            break
        note = critic(trace) if critic else None
        if not isinstance(note, str | None):
            raise TypeError(f"A critic returns a sentence or None, not {note!r}.")
        result.notes.append(note)
        if note and note not in memory:
            memory.append(note)
    return result
