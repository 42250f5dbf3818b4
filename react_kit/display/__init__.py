"""Pictures, charts and widgets for a notebook. Each also has a form that needs no kernel."""

from react_kit.display.charts import bar_chart, grid, success_by_trial, tokens_by_step, tool_use
from react_kit.display.comparison import side_by_side
from react_kit.display.diagrams import flow, loop_diagram
from react_kit.display.export import export_html, to_html
from react_kit.display.lesson_diagrams import diagram
from react_kit.display.live import be_the_model, playground, stepper
from react_kit.display.panels import prompt_view
from react_kit.display.static import Shown, source, table
from react_kit.display.summaries import (
    compare_cards,
    compare_runs,
    failures_table,
    solved_by_trial,
    steps_table,
    tasks_table,
)

__all__ = [
    "Shown",
    "bar_chart",
    "be_the_model",
    "compare_cards",
    "compare_runs",
    "diagram",
    "export_html",
    "failures_table",
    "flow",
    "grid",
    "loop_diagram",
    "playground",
    "prompt_view",
    "side_by_side",
    "solved_by_trial",
    "source",
    "stepper",
    "steps_table",
    "success_by_trial",
    "table",
    "tasks_table",
    "to_html",
    "tokens_by_step",
    "tool_use",
]
