"""Tell a loop from a run that is still getting somewhere."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from react_kit.diagnosis.evidence import near_identical
from react_kit.diagnosis.findings import Finding
from react_kit.english.reading.observations import is_a_miss
from react_kit.protocol.moves import Action
from react_kit.protocol.prompt import REFUSED, labelled
from react_kit.trace import Step, Trace

LOOK_BACK = 20  # Each call is compared with only so many different ones before it.


@dataclass
class _Call:
    """A call, and the later steps that made it again and learned nothing."""

    first: Step
    action: Action
    again: list[Step] = field(default_factory=list)

    @property
    def missed(self) -> bool:
        return _missed(self.first)

    def is_repeated_by(self, step: Step, action: Action, question: str) -> bool:
        """A repeat that returns something new, such as a Lookup's next sentence, is progress."""
        old, new = self.first.observation or "", step.observation or ""
        if new.startswith(REFUSED) or (self.missed and _missed(step)):
            nothing_new = True
        elif action == self.action:
            nothing_new = old == new
        else:  # Other words may find the same page, with other pages listed under it.
            nothing_new = old.partition("\n")[0] == new.partition("\n")[0]
        return nothing_new and near_identical(self.action, action, question)

    @property
    def is_a_loop(self) -> bool:
        """After a miss, one try in other words is only sensible."""
        reworded_once = self.missed and len(self.again) == 1 and self.again[0].move != self.action
        return bool(self.again) and not reworded_once


def repeats(trace: Trace) -> Iterator[Finding]:
    for call in _calls(trace):
        if not call.is_a_loop:
            continue
        first, (where, *more) = call.first, call.again
        times = f", and {len(more)} more time{'s' * (len(more) > 1)} after that" if more else ""
        evidence = f"It repeated step {first.number}{times}"
        prompt = where.prompt if where.prompt_length else ""
        if prompt and labelled("Observation", first.observation or "") not in prompt:
            evidence += ". That result had left the prompt."
            yield Finding("lost_context", where.number, evidence)
        else:
            advice = "Do not repeat an action. Use the result that it gave the first time."
            yield Finding("loop", where.number, f"{evidence}, and learned nothing new.", advice)


def _calls(trace: Trace) -> list[_Call]:
    calls: list[_Call] = []
    by_tool: dict[str, list[_Call]] = defaultdict(list)
    news = "", 0  # The last tool that returned something new, and at which step.
    for step in trace.steps:
        if not isinstance(action := step.move, Action):
            continue
        tool = action.tool.lower()
        # Another tool may have changed what this one finds: Search opens the page for Lookup.
        changed = news[1] if news[0] != tool else 0
        for call in by_tool[tool][-LOOK_BACK:]:
            worth_another_try = call.missed and call.first.number < changed
            if not worth_another_try and call.is_repeated_by(step, action, trace.question):
                call.again.append(step)
                break
        else:
            calls.append(_Call(step, action))
            by_tool[tool].append(calls[-1])
            if step.result and not _missed(step):
                news = tool, step.number
    return calls


def _missed(step: Step) -> bool:
    return bool(step.observation) and is_a_miss(step.observation or "")
