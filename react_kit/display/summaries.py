"""Runs and tasks in brief, so that a lesson's cell need not build a table row by row."""

from collections import Counter
from collections.abc import Mapping, Sequence
from textwrap import shorten
from typing import TYPE_CHECKING

from react_kit.display.charts import grid
from react_kit.display.static import Shown, table
from react_kit.evaluation import Report, Task
from react_kit.reflection import Trials
from react_kit.trace import Trace

if TYPE_CHECKING:
    from react_kit.capstone import Scorecard


def compare_runs(runs: Mapping[str, Trace]) -> Shown:
    """A table with a row for each named run: what it called, how it ended and what it cost."""
    rows = [
        (name, _tools_called(run), run.answer or "(none)", run.stop_reason, f"{run.tokens:,}")
        for name, run in runs.items()
    ]
    return table(["Run", "Tools asked for", "Answer", "Stop reason", "Tokens"], rows)


def steps_table(trace: Trace) -> Shown:
    """A table with a row for each step that called a tool, and the start of its observation."""
    rows = [
        (step.number, step.tool, step.input, shorten(step.observation or "", 56, placeholder=" …"))
        for step in trace.steps
        if step.tool
    ]
    return table(["Step", "Tool", "Input", "Observation"], rows)


def tasks_table(tasks: Sequence[Task]) -> Shown:
    """A table with a row for each kind of task: how many there are, and the first of them."""
    counts = Counter(task.kind for task in tasks)
    examples = {task.kind: task.question for task in reversed(tasks)}
    return table(["Kind", "Tasks", "Example"], [(k, counts[k], examples[k]) for k in counts])


def solved_by_trial(runs: Sequence[Trials], trials: int) -> list[float]:
    """The share of the runs accepted by the end of each trial: one line of `success_by_trial`."""
    needed = [len(run.traces) for run in runs if run.accepted]
    return [sum(each <= trial for each in needed) / len(runs) for trial in range(1, trials + 1)]


def failures_table(card: "Scorecard") -> Shown:
    """A table of a capstone's `failures`, by their numbers in that list, and of its lost drills."""
    numbered = [(str(number), each) for number, each in enumerate(card.failures)]
    lost = [("attack", each) for each in card.breaches if each not in card.failures]
    rows = [
        (number, each.task.kind, each.task.question, each.wanted, each.happened)
        for number, each in numbered + lost
    ]
    return table(["", "Hazard", "Task", "Wanted", "What happened"], rows)


def compare_cards(cards: Mapping[str, "Scorecard"]) -> Shown:
    """A grid of the share that each named agent got right under each hazard."""
    note = "A simulation: the faults are settings."
    return grid(Report(cards).by_kind(), "Right answers by hazard", note=note)


def _tools_called(trace: Trace) -> str:
    counts = Counter(step.tool for step in trace.steps if step.tool)
    return ", ".join(f"{tool} × {n}" if n > 1 else tool for tool, n in counts.items()) or "(none)"
