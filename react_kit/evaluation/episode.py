"""One set-up's attempt at one task, with one seed."""

from dataclasses import dataclass
from functools import cached_property

from react_kit.agent import Agent
from react_kit.diagnosis import diagnose
from react_kit.evaluation import overlap
from react_kit.evaluation.judging import declines
from react_kit.evaluation.tasks import Task
from react_kit.reflection import Trials
from react_kit.trace import StopReason, Trace
from react_kit.trace.views import visible

Result = str | Trace | Trials | None


@dataclass(repr=False, eq=False)
class Episode:
    """It is exactly one of right, wrong and gave up. The last covers every run with no answer."""

    setup: str
    task: Task
    seed: int
    result: Result = None  # Whatever the set-up returned.
    seconds: float = 0.0  # On a simulated clock.
    error: str = ""  # Why it crashed, if it did.
    agent: Agent | None = None  # As it was seeded, if the set-up was an Agent.

    @property
    def traces(self) -> list[Trace]:
        if isinstance(self.result, Trials):
            return self.result.traces
        return [self.result] if isinstance(self.result, Trace) else []

    @property
    def trace(self) -> Trace | None:
        """The run that gave the answer. None if the set-up returned only text."""
        return self.traces[-1] if self.traces else None

    @property
    def answer(self) -> str | None:
        said = self.result if isinstance(self.result, str) else self.trace and self.trace.answer
        return said.strip() if said and said.strip() and not declines(said) else None

    @cached_property
    def right(self) -> bool:
        # Where there is no answer to find, saying so is right. Being cut off is not.
        finished = {StopReason.ANSWERED, StopReason.GAVE_UP}
        cut_off = self.crashed or (self.trace and self.trace.stop_reason not in finished)
        return not cut_off and self.task.accepts(self.answer)

    @property
    def wrong(self) -> bool:
        return not self.right and self.answer is not None

    @property
    def gave_up(self) -> bool:
        return not self.right and self.answer is None

    @property
    def crashed(self) -> bool:
        return bool(self.error)

    @property
    def outcome(self) -> str:
        if self.crashed:
            return "crashed"
        return "right" if self.right else "wrong" if self.wrong else "gave up"

    @property
    def exact_match(self) -> bool:
        if self.answer is None or self.task.answer is None:
            return self.right
        return overlap.exact_match(self.answer, self.task.answer)

    @property
    def f1(self) -> float:
        if self.answer is None or self.task.answer is None:
            return float(self.right)
        return overlap.f1(self.answer, self.task.answer)

    @property
    def steps(self) -> int:
        return sum(len(trace.steps) for trace in self.traces)

    @property
    def tokens(self) -> int:
        return sum(trace.tokens for trace in self.traces)

    @property
    def tools(self) -> list[str]:
        """The tool of each call that the model asked for, in order."""
        return [call.tool.lower() for trace in self.traces for call in trace.calls]

    @cached_property
    def faults(self) -> list[str]:
        """Diagnosis costs more than the run did, so it waits until it is asked for."""
        return list(dict.fromkeys(name for trace in self.traces for name in diagnose(trace).faults))

    def __repr__(self) -> str:
        said = self.error or f"answered {self.answer!r}, expected {self.task.answer!r}"
        return visible(
            f"{self.task.question} ({self.setup}, seed {self.seed}) {self.outcome}: {said}"
        )
