"""The three widgets, each with a still view for wherever no kernel is running."""

import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from importlib.util import find_spec
from typing import Any

from react_kit import markup
from react_kit.agent import Agent
from react_kit.diagnosis import diagnose
from react_kit.display.beats import beats_of
from react_kit.display.charts import tokens_by_step
from react_kit.display.diagrams import loop_diagram
from react_kit.display.panels import diagnosis_panel, explainer, prompt_view, why_panel
from react_kit.display.role_play import RolePlay
from react_kit.display.settings import GUARDS, Function, Settings, spelled
from react_kit.display.static import Shown, listing
from react_kit.models.mock import FAULTS
from react_kit.tools import Toolbox
from react_kit.trace import Trace
from react_kit.trace.views import as_html, visible

EXAMPLE_QUESTIONS = ("What is the population of the capital of France?", "What is 23 * 47?")
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
# One output holds both the widget and its still view, so any front end shows only one of them.
# But JupyterLab goes on showing a widget whose kernel has gone, or an error in its place. So a
# hidden spare of the still view follows, and this style, which only JupyterLab matches, swaps them.
_BROKEN = ":has(>.lm-Panel):not(:has(.rk-live:not(.jupyter-widgets-disconnected),.rk-still))"
_NO_KERNEL = (
    ".jp-NotebookPanel:has(.jp-Notebook-ExecutionIndicator:is([data-status=unknown],"
    "[data-status=dead],[data-status=connecting],[data-status=disconnected]))"
)
_SWAP_IF_DEAD = "<style>{}</style>".format(
    "".join(
        f"{dead}:has(+* .rk-spare){{display:none}}{dead}+* .rk-spare{{display:block!important}}"
        for dead in (
            f".jp-OutputArea-child{_BROKEN}",
            f"{_NO_KERNEL} .jp-OutputArea-child:has(.rk-live)",
        )
    )
)
_HOW_TO_START = (
    "This is a still view. For the controls, select this cell, choose "
    "<i>Run &gt; Run All Above Selected Cell</i>, and then run it."
)


@dataclass(frozen=True, repr=False)
class Live(Shown):
    """A still view, and the widget that takes its place while a kernel is running."""

    make_widget: Callable[[], Any]

    @cached_property
    def widget(self) -> Any:
        return self.make_widget()

    def _ipython_display_(self) -> None:
        from IPython.display import publish_display_data

        publish: Callable[[dict[str, Any]], None] = publish_display_data
        if find_spec("ipywidgets"):
            view = self.widget.box._repr_mimebundle_()[WIDGET_VIEW]
            still = f'<div class="rk-still">{self.html}</div>'
            publish({WIDGET_VIEW: view, "text/html": still, "text/plain": self.text})
            spare = f'<div class="rk-spare" style="display:none" hidden>{self.html}</div>'
            publish({"text/html": spare + _SWAP_IF_DEAD, "text/plain": ""})
        else:
            advice = "For the controls, run: %pip install ipywidgets"
            publish({"text/html": self.html + advice, "text/plain": f"{self.text}\n{advice}"})


def stepper(trace: Trace, agent: Agent | None = None) -> Live:
    """Step through any run. Given its agent, also see why the mock chose, and change history."""
    beats = beats_of(trace)
    if not isinstance(agent, Agent | None):
        raise TypeError("The second argument is the Agent that made the trace.")

    def make_widget() -> Any:
        from react_kit.display.widgets.stepper import Stepper

        return Stepper(trace, agent)

    folds = {"Diagnosis": diagnosis_panel(diagnose(trace))}
    if trace.steps:
        folds["The last prompt"] = prompt_view(trace.steps[-1]).html
        folds["Tokens"] = tokens_by_step(trace).html
        if explain := explainer(agent):
            folds["Why the mock chose step 1"] = why_panel(explain, trace.steps[0])
    html = still_view(
        "Stepper",
        f"Go through these {len(beats)} beats one at a time.",
        loop_diagram().html,
        as_html(trace),
        *(markup.folded(name, panel) for name, panel in folds.items()),
    )
    return Live(repr(trace), html, make_widget)


def playground(
    tools: Iterable[Function], questions: Iterable[str] = EXAMPLE_QUESTIONS, *, faults: bool = True
) -> Live:
    """Choose a question, tools, faults and guards, and run the mock. Nothing runs unasked.

    `faults=False` leaves out the faults, the guards and the seed, for a beginner.
    """
    offered = [questions] if isinstance(questions, str) else list(questions)
    given = tools if callable(tools) else list(tools)
    named: dict[str, Function] = {tool.spec.name: tool for tool in Toolbox(given)}
    caller = sys._getframe(1)  # So that the Python shown uses the notebook's own names.
    variables = {**caller.f_globals, **caller.f_locals}
    spellings = {name: spelled(tool, variables) for name, tool in zip(named, given, strict=True)}
    settings = Settings(offered[0] if offered else "", named, spellings)

    def make_widget() -> Any:
        from react_kit.display.widgets.playground import Playground

        return Playground(settings, offered, faults)

    choices = {
        "Questions": "\n".join(offered) or "Type your own.",
        "Tools": ", ".join(named) or "none",
    }
    if faults:
        choices |= {"Faults": ", ".join(FAULTS), "Guards": ", ".join([*GUARDS, "format feedback"])}
    html = still_view(
        "Playground",
        "Choose from these, and run the agent.",
        *(markup.card(name, markup.text(visible(v)), markup.GREY) for name, v in choices.items()),
        markup.caption("The same run in Python"),
        listing(settings.python()),
    )
    lines = ["Playground", *(f"{name}: {v}" for name, v in choices.items()), "", settings.python()]
    return Live(visible("\n".join(lines)), html, make_widget)


def be_the_model(question: str, tools: Iterable[Function], max_steps: int = 10) -> Live:
    """You read the prompt and type the reply. The real parser and the real tools respond."""
    play = RolePlay(question, tools, max_steps)

    def make_widget() -> Any:
        from react_kit.display.widgets.be_the_model import BeTheModel

        return BeTheModel(play)

    prompt = prompt_view(play.next_step)
    html = still_view("Be the model", "Type your reply to this prompt.", prompt.html)
    return Live(f"Be the model\n{prompt.text}", html, make_widget)


def still_view(name: str, invitation: str, *pieces: str) -> str:
    style = f"padding:10px 14px;border-radius:8px;border:1px solid rgba({markup.GREY},0.35)"
    how = f'<div class="rk-how">{markup.caption(_HOW_TO_START, 2)}</div>'
    heading = f'<div style="margin-bottom:8px"><b>{name}.</b> {invitation}{how}</div>'
    return markup.block(f'<div style="{style}">{heading}{"".join(pieces)}</div>')
