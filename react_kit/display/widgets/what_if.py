"""The stepper's form for changing an observation and running on from there."""

import ipywidgets as widgets

from react_kit.agent import Agent
from react_kit.branching import editable_steps, what_if
from react_kit.display.comparison import side_by_side
from react_kit.display.widgets.parts import button, classed, on_change, problem, row, text_area
from react_kit.trace import Trace


class WhatIf:
    def __init__(self, agent: Agent, trace: Trace) -> None:
        self._agent, self._trace = agent, trace
        self._followed = 0
        self._edits: dict[tuple[int, int], str] = {}  # By step and call.
        self.branch: Trace | None = None
        steps = [
            (
                f"step {step.number}" + f", call {call}" * (len(step.observations) > 1),
                (step.number, call),
            )
            for step in trace.steps
            for call, _ in enumerate(step.observations, 1)
        ]
        self.step = widgets.Dropdown(options=steps, description="Change the observation of")
        self.step.layout.width = "auto"
        self.observation = text_area("New text", rows=4)
        self.rerun = button("Rerun from here", self._rerun, main=True)
        self.reset = button("Undo my changes", self._reset)
        self.result = widgets.HTML()
        self.box = widgets.VBox(
            [row(self.step), self.observation, row(self.rerun, self.reset), self.result]
        )
        classed(self.box, "rk-stack")
        on_change(self.step, self._load)
        on_change(self.observation, self._edited)
        self._load()

    def follow(self, step: int) -> None:
        """Offer the observation that the stepper has reached. Each step keeps its edit."""
        if step != self._followed:
            self._followed, choices = step, editable_steps(self._trace)
            self.step.value = max((n for n in choices if n <= step), default=choices[0]), 1

    def _load(self) -> None:
        step, call = self.step.value
        original = self._trace.steps[step - 1].observations[call - 1].text
        # A lone surrogate cannot be sent to the browser.
        sendable = original.encode(errors="backslashreplace").decode()
        self.observation.value = self._edits.get(self.step.value, sendable)
        self._edited()

    def _edited(self) -> None:
        """A result belongs to the step and the text that gave it, and goes when either changes."""
        self._edits[self.step.value] = self.observation.value
        self.branch, self.result.value = None, ""

    def _reset(self) -> None:
        del self._edits[self.step.value]
        self._load()

    def _rerun(self) -> None:
        if self._agent.is_async:
            self.result.value = problem(
                "What if cannot rerun an agent with an async tool or model."
            )
            return
        step, call = self.step.value
        try:
            self.branch = what_if(self._agent, self._trace, step, self.observation.value, call)
        except Exception as error:
            self.result.value = problem(f"{type(error).__name__}: {error}")
        else:
            labels = "What happened", "What if"
            self.result.value = side_by_side(self._trace, self.branch, labels).html
