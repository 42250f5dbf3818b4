"""A run that waits for a person to write each reply. The real loop does all the rest."""

import re
from collections.abc import Callable, Iterable, Iterator
from difflib import get_close_matches
from typing import Any

from react_kit.agent import Agent
from react_kit.protocol.fields import MARK_AT_LINE_START
from react_kit.runtime.prompts import next_request
from react_kit.trace import Step

_LABELS = "Thought", "Action", "Action Input", "Final Answer"


class RolePlay:
    """Each reply that the person types is one step of an agent."""

    def __init__(self, question: str, tools: Iterable[Callable[..., Any]], max_steps: int) -> None:
        self._typed = ""
        self._agent = Agent(lambda prompt: self._typed, tools, max_steps)
        self.trace = self._agent.start(question)

    @property
    def waiting(self) -> Step | None:
        """The step that the person is to write, or None once the run has ended."""
        return None if self.trace.stop_reason else self.next_step

    @property
    def next_step(self) -> Step:
        """A step with the next prompt and no reply."""
        preview = self.trace.rewind(len(self.trace.steps))
        return preview.add_step(next_request(self._agent, preview).prompt)

    def reply(self, text: str) -> None:
        if not self.trace.stop_reason:
            self._typed = text
            self._agent.step(self.trace)

    def restart(self) -> None:
        self.trace = self._agent.start(self.trace.question)


def misspelt_labels(reply: str) -> Iterator[str]:
    """A sentence for each line that starts with nearly a label, which the parser passes over."""
    for line in reply.splitlines():
        if MARK_AT_LINE_START.match(line):
            continue
        typed, colon, _ = (each.strip() for each in line.partition(":"))
        if colon and (meant := get_close_matches(typed[:40].title(), _LABELS, 1, 0.7)):
            yield f"`{typed}:` is not a label. Did you mean `{meant[0]}:`?"
        elif begun := [each for each in _LABELS if re.match(rf"{each}\b", typed, re.I)]:
            yield f"`{begun[-1]}` needs a colon straight after it."
