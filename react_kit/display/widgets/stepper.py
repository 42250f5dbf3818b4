"""The stepper: a position in a run, and the views that follow it."""

from collections.abc import Callable

import ipywidgets as widgets

from react_kit import markup
from react_kit.agent import Agent
from react_kit.branching import editable_steps
from react_kit.diagnosis import diagnose
from react_kit.display.beats import Beat, beats_of
from react_kit.display.charts import tokens_by_step
from react_kit.display.diagrams import loop_diagram
from react_kit.display.panels import diagnosis_panel, explainer, prompt_view, why_panel
from react_kit.display.widgets.parts import button, classed, frame, on_change, pane, reveal, row
from react_kit.display.widgets.what_if import WhatIf
from react_kit.trace import Step, Trace

MILLISECONDS_PER_BEAT = 1400


class Stepper:
    def __init__(self, trace: Trace, agent: Agent | None) -> None:
        self.trace, self.beats = trace, beats_of(trace)
        self._cards = [beat.card() for beat in self.beats]
        diagnosis = markup.caption("The whole run") + diagnosis_panel(diagnose(trace))
        self._views: dict[str, Callable[[], str]] = {"Scratchpad": self._scratchpad}
        if trace.steps:
            self._views["Prompt"] = lambda: pane(prompt_view(self.step).html, "rk-tall")
            self._views["Tokens"] = lambda: tokens_by_step(trace, self.beat.step).html
        self._views["Diagnosis"] = lambda: markup.block(diagnosis)
        if trace.steps and (explain := explainer(agent)):
            self._views["Why?"] = lambda: markup.block(why_panel(explain, self.step))
        self.what_if = WhatIf(agent, trace) if agent and editable_steps(trace) else None
        if self.what_if:
            self._views["What if"] = str

        last = len(self.beats)
        self.play = widgets.Play(1, min=1, max=last, interval=MILLISECONDS_PER_BEAT)
        self.slider = widgets.IntSlider(1, 1, last, description="Beat", readout=False)
        widgets.jslink((self.play, "value"), (self.slider, "value"))
        self.back = button("Back", lambda: self._move(-1))
        self.next = button("Next", lambda: self._move(1), main=True)
        self.tabs = classed(widgets.ToggleButtons(options=list(self._views)), "rk-tabs")
        self.count, self.stage, self.panel = widgets.HTML(), widgets.HTML(), widgets.HTML()
        self.count.layout.min_width = "4.5em"
        self.box = frame(
            row(self.play, self.back, self.next, classed(self.slider, "rk-wide"), self.count),
            self.stage,
            self.tabs,
            self.panel,
            *([self.what_if.box] if self.what_if else []),
        )
        on_change(self.slider, self._show)
        on_change(self.tabs, self._open_tab)
        self._show()

    @property
    def beat(self) -> Beat:
        return self.beats[int(self.slider.value) - 1]

    @property
    def step(self) -> Step:
        return self.trace.steps[max(1, self.beat.step) - 1]

    def _move(self, by: int) -> None:
        self.play.playing = False
        self.slider.value += by  # The slider keeps it in range.

    def _open_tab(self) -> None:
        if self.tabs.value == "What if":
            self.play.playing = False  # Or the form would move on while the learner types.
        self._show()

    def _show(self) -> None:
        self.count.value = f"{self.slider.value} of {len(self.beats)}"
        self.stage.value = (
            f'<div class="rk-stage">{loop_diagram(self.beat.phase).html}'
            f'<div class="rk-story">{self.beat.narration()}</div></div>'
        )
        self.panel.value = self._views[self.tabs.value]()
        if self.what_if:
            reveal(self.what_if.box, self.tabs.value == "What if")
            if self.tabs.value == "What if":
                self.what_if.follow(self.beat.step)

    def _scratchpad(self) -> str:
        *earlier, now = self._cards[: self.slider.value]
        return pane(f'{"".join(earlier)}<div class="rk-now">{now}</div>')
