"""Run every set-up on every task with every seed."""

import inspect
from collections.abc import Callable, Iterable, Mapping
from copy import copy
from functools import partial
from itertools import product
from typing import Any

from react_kit.agent import Agent
from react_kit.awaiting import Call, wrap
from react_kit.clock import SimulatedClock
from react_kit.evaluation.episode import Episode, Result
from react_kit.evaluation.report import Report
from react_kit.evaluation.score import Score
from react_kit.evaluation.tasks import Task
from react_kit.models.mock import MockLLM
from react_kit.trace import StopReason, Trace

Setup = Agent | Callable[[str], Result] | Callable[[str, int], Result]
Runner = Callable[[Episode], Result]
MAX_EPISODES = 100_000  # Every trace is kept, so this bounds the memory.


class Interrupted(KeyboardInterrupt):
    """Still an interrupt, so that no later code takes part of a report for the whole."""

    def __init__(self, report: Report) -> None:
        super().__init__(
            f"{len(report.episodes):,} finished episodes are kept in this error's .report. "
            "In a notebook: import sys; report = sys.last_value.report"
        )
        self.report = report


def evaluate(
    setups: Mapping[str, Setup],
    tasks: Iterable[Task],
    seeds: Iterable[int] = range(1),
    *,
    clock: SimulatedClock | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> Report:
    """A set-up is an Agent, or a function of `(question)` or of `(question, seed)`.

    Latency is read from `clock` if it is given, or else from a trace's own simulated clock.
    `progress` is called after each episode, with the number done and the total.
    An interrupt raises `Interrupted`, whose `report` holds the episodes that had finished.
    """
    if not isinstance(setups, Mapping):
        raise TypeError('Give each set-up a name: evaluate({"my agent": agent}, tasks).')
    if not isinstance(seeds, Iterable):
        raise TypeError(f"seeds is a list or a range, such as seeds=range({seeds!r}).")
    if not isinstance(clock, SimulatedClock | None):
        raise TypeError("clock must be a SimulatedClock, so that a report is the same every time.")
    tasks, seeds = list(tasks), seeds if isinstance(seeds, range) else list(seeds)
    if not all(isinstance(task, Task) for task in tasks):
        raise TypeError("tasks must be a list of Task(question, answer), as load_tasks() returns.")
    total = len(setups) * len(tasks) * len(seeds)
    if not 0 < total <= MAX_EPISODES:
        raise ValueError(
            f"{len(setups)} set-ups, {len(tasks):,} tasks and {len(seeds):,} seeds make "
            f"{total:,} episodes. There must be from 1 to {MAX_EPISODES:,}."
        )
    runners = {name: _runner(name, setup) for name, setup in setups.items()}
    scores = {name: Score([]) for name in runners}
    try:
        for done, (name, task, seed) in enumerate(product(runners, tasks, seeds), 1):
            scores[name].episodes.append(_play(Episode(name, task, seed), runners[name], clock))
            if progress:
                progress(done, total)
    except KeyboardInterrupt:
        if begun := {name: score for name, score in scores.items() if score.episodes}:
            raise Interrupted(Report(begun, planned=total)) from None
        raise
    return Report(scores)


def _play(episode: Episode, run: Runner, clock: SimulatedClock | None) -> Episode:
    start = clock() if clock else 0.0
    try:
        result = run(episode)
        if not isinstance(result, Result):
            raise TypeError(
                f"a set-up returns text, None, a Trace or Trials, not {type(result).__name__}"
            )
        episode.result = result
    except (Exception, SystemExit) as error:
        episode.error = f"{type(error).__name__}: {error}"
    trace = episode.trace
    if trace and trace.stop_reason in {StopReason.MODEL_ERROR, StopReason.AGENT_ERROR}:
        episode.error = trace.stop_detail.partition("\nTraceback")[0]
    # The clock may be shared with later episodes, so it has to be read now.
    if clock:
        episode.seconds = clock() - start
    elif trace and isinstance(trace.clock, SimulatedClock):
        episode.seconds = episode.traces[0].seconds()
    return episode


def _runner(name: str, setup: Setup) -> Runner:
    if isinstance(setup, Agent):
        return partial(_run_agent, setup)
    if isinstance(setup, MockLLM) or not callable(setup):
        raise TypeError(f"The set-up {name!r} must be an Agent, or a function of the question.")
    function: Callable[..., Result] = setup
    parameters = inspect.signature(function).parameters
    if "seed" in parameters and parameters["seed"].kind != inspect.Parameter.POSITIONAL_ONLY:
        return lambda episode: function(episode.task.question, seed=episode.seed)
    required = [
        each
        for each in parameters.values()
        if each.default is each.empty and each.kind <= each.POSITIONAL_OR_KEYWORD
    ]
    if len(required) > 1:
        return lambda episode: function(episode.task.question, episode.seed)
    return lambda episode: function(episode.task.question)


def _run_agent(agent: Agent, episode: Episode) -> Trace:
    episode.agent = _seeded(agent, episode.seed)
    return episode.agent.run(episode.task.question)


def _seeded(setup: Agent, seed: int) -> Agent:
    """A copy of an agent whose MockLLM has this seed. Any other model is left as it is."""
    wrapped: Any = setup.llm
    agent, mock = copy(setup), inspect.unwrap(wrapped)
    if not isinstance(mock, MockLLM):
        return agent
    if wrapped is mock:
        agent.llm = seeded = copy(mock)
        seeded.seed = seed
        return agent

    # A wrapper such as slow(llm) cannot be copied with a new model inside, so borrow the old one.
    async def with_seed(call: Call) -> Any:
        own_seed, mock.seed = mock.seed, seed
        try:
            return await call()
        finally:
            mock.seed = own_seed

    agent.llm = wrap(wrapped, with_seed)
    return agent
