"""The playground: a control for each setting, and the run that they give."""

from collections.abc import Iterable
from typing import Any

import ipywidgets as widgets

from react_kit import markup
from react_kit.display.panels import diagnosed
from react_kit.display.settings import GUARDS, Settings
from react_kit.display.static import listing
from react_kit.display.widgets.parts import (
    button,
    classed,
    frame,
    on_change,
    on_enter,
    problem,
    row,
)
from react_kit.models.mock import FAULTS
from react_kit.trace import Trace

_FEEDBACK = "format feedback"
_SIMULATION = (
    "The mock is a simulation made of rules. A fault's rate is a setting, not a measurement."
)


class Playground:
    def __init__(self, start: Settings, questions: list[str], faults: bool) -> None:
        self._start = start
        self.trace: Trace | None = None
        self.examples = widgets.Dropdown(options=questions, description="Examples")
        self.question = widgets.Text(
            start.question,
            description="Question",
            placeholder="Type your own",
            continuous_update=False,
        )
        for field in self.examples, self.question:
            classed(field, "rk-wide").style.description_width = "5.5em"
        self.tools = _switches(start.tools, on=start.tools)
        self.faults = _switches(FAULTS)
        for name, switch in self.faults.items():
            switch.tooltip = f"The model {FAULTS[name]}."
        self.guards = _switches([*GUARDS, _FEEDBACK], on=[_FEEDBACK])
        self.rate = widgets.BoundedFloatText(1, min=0, max=1, step=0.1, description="Fault rate")
        self.cap = widgets.BoundedIntText(start.max_steps, min=1, max=100, description="Step cap")
        self.seed = widgets.IntText(start.seed, description="Seed")
        numbers = [self.rate, self.cap, self.seed] if faults else [self.cap]
        self.run = button("Run", self._run, main=True)
        self.code, self.result = widgets.HTML(), widgets.HTML()

        groups = {"Tools": self.tools}
        if faults:
            groups |= {"Faults": self.faults, "Guards": self.guards}
        columns = [
            classed(widgets.VBox([widgets.HTML(f"<b>{name}</b>"), *group.values()]), "rk-group")
            for name, group in groups.items()
        ]
        self.box = frame(
            *([row(self.examples)] if questions else []),
            row(self.question),
            classed(widgets.HBox(columns), "rk-groups"),
            row(*(classed(number, "rk-number") for number in numbers), self.run),
            self.result,
            self.code,
        )
        on_enter(self.question, self._run)
        on_change(self.examples, lambda: setattr(self.question, "value", self.examples.value))
        switches = [switch for group in groups.values() for switch in group.values()]
        for control in self.question, *switches, *numbers:
            on_change(control, self._changed)
        self._changed()

    def settings(self) -> Settings:
        return Settings(
            self.question.value,
            {name: self._start.tools[name] for name in _chosen(self.tools)},
            self._start.spellings,
            dict.fromkeys(_chosen(self.faults), round(self.rate.value, 6)),
            [name for name in _chosen(self.guards) if name in GUARDS],
            self.guards[_FEEDBACK].value,
            self.cap.value,
            self.seed.value,
        )

    def _changed(self) -> None:
        """The last run stays, to compare with, but says that it is out of date."""
        python = listing(self.settings().python())
        self.code.value = markup.block(markup.caption("The same run in Python"), python)
        if self.trace:
            self._show(self.trace, "<b>The settings have changed.</b> Press Run to see the effect.")

    def _run(self) -> None:
        try:
            self.trace = self.settings().run()
        except ValueError as error:
            self.trace, self.result.value = None, problem(error)
        else:
            self._show(self.trace, _SIMULATION)

    def _show(self, trace: Trace, note: str) -> None:
        self.result.value = markup.block(markup.caption(note, 0), diagnosed(trace))


def _switches(names: Iterable[str], on: Iterable[str] = ()) -> dict[str, Any]:
    return {name: widgets.Checkbox(name in on, description=name, indent=False) for name in names}


def _chosen(switches: dict[str, Any]) -> list[str]:
    return [name for name, switch in switches.items() if switch.value]
