"""A real model's runs on a set of tasks, kept whole so that they can be run again.

A reply fits only the exact prompt that it answered. So a recording carries everything else that
went into its prompts: their opening, what the tools returned, and what the guards said.
"""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from importlib.resources import files
from os import PathLike
from pathlib import Path
from typing import Any, Self

from react_kit import markup
from react_kit.agent import Agent, Guard
from react_kit.evaluation import Task
from react_kit.models.errors import CutOff, NotRecorded
from react_kit.models.replay import ReplayLLM, Reply, read_entries
from react_kit.protocol.chat import as_lines, from_lines
from react_kit.protocol.messages import REFUSED, Observation, Status
from react_kit.protocol.moves import Action, Malformed, Move
from react_kit.trace import Step, Trace
from react_kit.trace.views import call_text

FORMAT, VERSION = "react-kit-runs", 2  # Each trace in it has a version of its own.
QUESTION = "{question}"  # Its place in a template.


def save_recording(
    path: str | PathLike[str],
    about: Mapping[str, Any],
    agents: Mapping[str, Agent],
    runs: Iterable[tuple[str, Task, Trace]],
) -> None:
    """Write each run, under the name of the agent that made it, to a new file."""
    setups = {
        name: {
            "template": agent.first_prompt(QUESTION),
            "max_steps": agent.max_steps,
            "model": next(first for first, other in agents.items() if other.llm is agent.llm),
        }
        for name, agent in agents.items()
    }
    lines = [{"format": FORMAT, "version": VERSION, "about": dict(about), "setups": setups}]
    lines += [
        {"setup": name, "kind": task.kind, "expected": task.answer} | json.loads(trace.to_json())
        for name, task, trace in runs
    ]
    text = "".join(json.dumps(line) + "\n" for line in lines)
    with Path(path).open("xb") as file:
        file.write(text.encode())


@dataclass(repr=False)
class Recording:
    about: dict[str, Any]  # The model, its settings, and the command that recorded it.
    setups: dict[str, dict[str, Any]]
    tasks: list[Task]
    traces: dict[str, list[Trace]]  # For each set-up, exactly as they were recorded.

    @classmethod
    def load(cls, path: str | PathLike[str] | None = None) -> Self:
        """Read a recording of your own, or else the bundled one."""
        source = path or str(files("react_kit.mock_data") / "recordings" / "smollm2.jsonl")
        header, *runs = read_entries(source, FORMAT, VERSION)
        try:
            tasks = [Task(run["question"], run["expected"], run["kind"]) for run in runs]
            traces: dict[str, list[Trace]] = {name: [] for name in header["setups"]}
            for run in runs:
                traces[run["setup"]].append(Trace.from_json(json.dumps(run)))
            about, setups = dict(header["about"]), dict(header["setups"])
            return cls(about, setups, list(dict.fromkeys(tasks)), traces)
        except (KeyError, TypeError, ValueError) as error:
            raise ValueError(f"{source}: this recording is damaged ({error}).") from None

    def agent(self, setup: str = "plain") -> Agent:
        """The usual loop, with the model, the tools and the guards all played from the file."""
        if setup not in self.setups:
            raise ValueError(f"There is no set-up {setup!r}. Choose from {list(self.setups)}.")
        steps = [step for trace in self.traces[setup] for step in trace.steps]
        template = self.setups[setup]["template"]
        return _ReplayAgent(
            self._model(setup),
            max_steps=self.setups[setup]["max_steps"],
            guards=_guards(steps),
            format="native" if from_lines(template) else "lines",
            template=template,
            recorded=steps,
        )

    def _model(self, setup: str) -> ReplayLLM:
        """Set-ups that had the same model share its replies. In version 1, all of them do."""
        model = self.setups[setup].get("model")
        alike = [name for name, each in self.setups.items() if each.get("model") == model]
        replies: dict[str, Reply] = {}
        for trace in (trace for name in alike for trace in self.traces[name]):
            failure = CutOff(trace.stop_detail.removeprefix("CutOff: "))
            replies |= {step.prompt: step.reply if step.move else failure for step in trace.steps}
        return ReplayLLM(replies)

    def _facts(self) -> list[tuple[str, str]]:
        facts = self.about | {"tasks": len(self.tasks), "set-ups": ", ".join(self.setups)}
        return [(name, str(value)) for name, value in facts.items()]

    def __repr__(self) -> str:
        return "\n".join(f"{name}: {value}" for name, value in self._facts())

    def _repr_html_(self) -> str:
        return markup.block(markup.table(["Recording", ""], self._facts()))


def _guards(steps: list[Step]) -> list[Guard]:
    refusals = {
        (step.prompt, index): seen.text.removeprefix(REFUSED)
        for step in steps
        for index, seen in enumerate(step.observations)
        if seen.status is Status.REFUSED
    }

    def as_recorded(trace: Trace, move: Move) -> str | None:
        return refusals.get((trace.steps[-1].prompt, len(trace.steps[-1].observations)))

    return [as_recorded] if refusals else []


@dataclass(kw_only=True)
class _ReplayAgent(Agent):
    template: str = field(repr=False)
    recorded: list[Step] = field(repr=False)

    def first_prompt(self, question: str, earlier: Sequence[Trace] = ()) -> str:
        spelt = as_lines([{"": question}])[6:-3] if self.format == "native" else question
        return self.template.replace(QUESTION, spelt)

    def call_tool(self, trace: Trace, call: Action) -> Observation:
        if (result := self._results.get(call_text(call))) is None:
            raise NotRecorded(f"The call {call_text(call)} was not recorded.")
        return result

    def feedback(self, reason: str) -> Observation:
        said = (
            seen for s in self.recorded if s.move == Malformed(reason) for seen in s.observations
        )
        return next(said, super().feedback(reason))

    @cached_property
    def _results(self) -> dict[str, Observation]:
        return {
            call_text(move): seen
            for step in self.recorded
            for move, seen in zip(step.moves, step.observations, strict=False)
            if isinstance(move, Action) and seen.status is not Status.REFUSED
        }
