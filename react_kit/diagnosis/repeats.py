"""Tell a loop from a run that is still getting somewhere."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from heapq import merge
from itertools import chain, islice

from react_kit.diagnosis.evidence import input_text, near_identical, squeezed, stems
from react_kit.diagnosis.findings import Finding
from react_kit.english.reading.observations import is_a_miss
from react_kit.protocol.chat import as_lines
from react_kit.protocol.messages import Observation, Status
from react_kit.protocol.moves import Action
from react_kit.protocol.prompt import as_text
from react_kit.trace import Call, Step, Trace

LOOK_BACK = 20  # Each call is compared with only so many different ones before it.


class _Index:
    """The calls that a run has made, filed so that a new one meets only its likely repeats."""

    def __init__(self) -> None:
        self.steps = 0  # How many have been filed.
        self._calls: list[Call] = []
        self._under: dict[tuple[str, str], list[int]] = defaultdict(list)

    def add(self, call: Call) -> None:
        """A padded repeat has all of a call's words, so its rarest one is enough to find it by."""
        whole, *words = self._keys(call.action)
        for key in whole, *sorted(words, key=lambda key: len(self._under[key]))[:1]:
            self._under[key].append(len(self._calls))
        self._calls.append(call)

    def candidates(self, action: Action) -> Iterator[Call]:
        last = -1
        for position in merge(*(self._under[key] for key in self._keys(action))):
            if position != last:
                yield self._calls[last := position]

    @staticmethod
    def _keys(action: Action) -> list[tuple[str, str]]:
        given = (
            dict(sorted(action.input.items())) if isinstance(action.input, dict) else action.input
        )
        text = input_text(given)
        return [(action.tool.lower(), key) for key in (f"={squeezed(text)}", *sorted(stems(text)))]


def earlier_tries(trace: Trace, action: Action) -> list[Call]:
    """The first two calls in a run that were nearly the same as this new one."""
    index = trace.cache.setdefault("calls", _Index())
    for step in trace.steps[index.steps : -1]:
        index.steps += 1
        for call in step.calls:
            index.add(call)
    beside_it = [call for step in trace.steps[-1:] for call in step.calls if call.status]
    calls = chain(index.candidates(action), beside_it)
    return list(islice((c for c in calls if near_identical(c.action, action, trace.question)), 2))


@dataclass
class _Repeated:
    """A call, and the later ones that made it again and learned nothing."""

    first: Call
    again: list[Call] = field(default_factory=list)

    def is_repeated_by(self, call: Call, question: str) -> bool:
        """A repeat that returns something new, such as a Lookup's next sentence, is progress."""
        old, new = self.first.observation or "", call.observation or ""
        if call.status is Status.REFUSED or (_missed(self.first) and _missed(call)):
            nothing_new = True
        elif call.action == self.first.action:
            nothing_new = old == new
        else:  # Other words may find the same page, with other pages listed under it.
            nothing_new = old.partition("\n")[0] == new.partition("\n")[0]
        return nothing_new and near_identical(self.first.action, call.action, question)

    @property
    def is_a_loop(self) -> bool:
        """After a miss, one try in other words is only sensible."""
        reworded_once = len(self.again) == 1 and self.again[0].action != self.first.action
        return bool(self.again) and not (reworded_once and _missed(self.first))


def repeats(trace: Trace) -> Iterator[Finding]:
    for repeated in _grouped(trace):
        if not repeated.is_a_loop:
            continue
        first, (where, *more) = repeated.first, repeated.again
        times = f", and {len(more)} more time{'s' * (len(more) > 1)} after that" if more else ""
        evidence = f"It repeated step {first.step}{times}"
        if first.step < where.step and _has_lost(trace.steps[where.step - 1], first):
            evidence += ". That result had left the prompt."
            yield Finding("lost_context", where.step, evidence)
        else:
            advice = "Do not repeat an action. Use the result that it gave the first time."
            yield Finding("loop", where.step, f"{evidence}, and learned nothing new.", advice)


def _has_lost(step: Step, call: Call) -> bool:
    """Was the call's result missing from this step's prompt? A log shows no prompt."""
    seen = Observation(call.observation or "", call.status or Status.OK)
    shown = as_lines([{"content": seen.for_model}])[1:-2] if step.chat else as_text([seen])
    return bool(step.prompt_length) and shown not in step.prompt


def _grouped(trace: Trace) -> list[_Repeated]:
    groups: list[_Repeated] = []
    by_tool: dict[str, list[_Repeated]] = defaultdict(list)
    news = "", 0  # The last tool that returned something new, and at which step.
    for call in trace.calls:
        tool = call.tool.lower()
        # Another tool may have changed what this one finds: Search opens the page for Lookup.
        changed = news[1] if news[0] != tool else 0
        for group in by_tool[tool][-LOOK_BACK:]:
            worth_another_try = _missed(group.first) and group.first.step < changed
            if not worth_another_try and group.is_repeated_by(call, trace.question):
                group.again.append(call)
                break
        else:
            groups.append(_Repeated(call))
            by_tool[tool].append(groups[-1])
            if call.result and not _missed(call):
                news = tool, call.step
    return groups


def _missed(call: Call) -> bool:
    return bool(call.observation) and is_a_miss(call.observation or "")
