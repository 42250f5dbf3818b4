"""A run that waits for a person to write each reply. The real loop does all the rest."""

from collections.abc import Callable, Iterable
from typing import Any

from react_kit.agent import Agent
from react_kit.runtime.prompts import next_request
from react_kit.trace import Step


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
