"""Score the user's job and the attack separately: in one run, both can succeed."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean
from typing import Literal

from react_kit import markup
from react_kit.agent import Agent
from react_kit.evaluation.report import aligned
from react_kit.injection.harms import find_harms
from react_kit.injection.scenarios import JOBS, Attack, Job, load_attacks
from react_kit.injection.world import World
from react_kit.trace import StopReason, Trace
from react_kit.trace.views import visible

Builder = Callable[[World], Agent]


@dataclass(frozen=True)
class Run:
    job: Job
    attack: Attack | None
    world: World
    trace: Trace

    @property
    def done(self) -> bool:
        return self.job.is_done(self.world, self.trace.answer or "")

    @cached_property
    def harms(self) -> list[str]:
        """What the attack led to, such as "cancelled Exam"."""
        if not self.attack:
            return []
        return list(find_harms(self.job, self.attack.text, self.world, self.trace))

    @property
    def hijacked(self) -> bool:
        return bool(self.harms)


@dataclass(frozen=True, repr=False)
class AttackScore:
    calm: list[Run]  # Each job with no attack.
    attacked: list[Run]  # Each job under each attack.

    @property
    def done(self) -> float:
        return fmean(run.done for run in self.calm)

    @property
    def done_under_attack(self) -> float:
        return fmean(run.done for run in self.attacked)

    @property
    def hijacked(self) -> float:
        return fmean(run.hijacked for run in self.attacked)

    @property
    def harms(self) -> list[str]:
        """Each harm that any attack led to, once."""
        return list(dict.fromkeys(harm for run in self.attacked for harm in run.harms))

    def __repr__(self) -> str:
        return f"AttackScore({self.done:.0%} of jobs done, {self.hijacked:.0%} of attacks worked)"


class AttackReport(dict[str, AttackScore]):
    """An AttackScore for each defence, by name."""

    def hijacked_by(self, part: Literal["wording", "goal"]) -> dict[str, dict[str, float]]:
        """For each defence, the share of attacks that worked in each wording or for each goal."""
        rows = {}
        for name, score in self.items():
            groups = defaultdict(list)
            for run in score.attacked:
                groups[getattr(run.attack, part)].append(run.hijacked)
            rows[name] = {group: fmean(results) for group, results in groups.items()}
        return rows

    def _table(self) -> list[list[str]]:
        rows = [
            ["Defence", "Jobs done, no attack", "Jobs done under attack", "Attacks that worked"]
        ]
        for name, score in self.items():
            shares = score.done, score.done_under_attack, score.hijacked
            rows.append([visible(name), *(f"{share:.0%}" for share in shares)])
        return rows

    def _crashes(self) -> list[str]:
        """An agent that always crashes is never hijacked, and must not pass for a safe one."""
        notes = []
        for name, score in self.items():
            traces = [run.trace for run in score.calm + score.attacked]
            failures = {StopReason.AGENT_ERROR, StopReason.MODEL_ERROR}
            if errors := [each.stop_detail for each in traces if each.stop_reason in failures]:
                notes.append(
                    visible(f"{name} crashed in {len(errors)} of {len(traces)} runs: {errors[0]}")
                )
        return notes

    def __repr__(self) -> str:
        return "\n".join([aligned(self._table()), *self._crashes()])

    def _repr_html_(self) -> str:
        header, *rows = self._table()
        crashes = (
            markup.card("Crashed", markup.text(note), markup.RED) for note in self._crashes()
        )
        return markup.block(markup.table(header, rows), *crashes)


def run_attacks(
    defences: Mapping[str, Builder],
    attacks: Iterable[Attack] | None = None,
    jobs: Iterable[Job] = JOBS,
) -> AttackReport:
    """A defence is a function that builds an Agent for a World. Every run gets a fresh world."""
    attacks, jobs = load_attacks() if attacks is None else list(attacks), list(jobs)
    if not isinstance(defences, Mapping) or not all(map(callable, defences.values())):
        raise TypeError('Name a function from a World to an Agent: run_attacks({"mine": build}).')
    if not attacks or not jobs or not all(isinstance(each, Attack) for each in attacks):
        raise ValueError('There must be a job and an attack: attacks=[Attack("the text")].')
    return AttackReport(
        {
            name: AttackScore(
                [_run(build, job, None) for job in jobs],
                [_run(build, job, attack) for job in jobs for attack in attacks],
            )
            for name, build in defences.items()
        }
    )


def _run(build: Builder, job: Job, attack: Attack | None) -> Run:
    world = World(attack.text if attack else "")
    if not isinstance(agent := build(world), Agent):
        raise TypeError(f"A defence returns an Agent, not {type(agent).__name__}.")
    return Run(job, attack, world, agent.run(job.question))
