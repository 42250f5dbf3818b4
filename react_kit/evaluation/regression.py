"""Turn a trace into a pytest test."""

import re

from react_kit.trace import StopReason, Trace

TEMPLATE = """\
from react_kit import ScriptedLLM
from {module} import {function}

# What the model said at each step, and what it was told in return.
STEPS = [
{steps}]


def test_the_run_goes_as_recorded():
    agent = {function}(ScriptedLLM([reply for reply, _ in STEPS]))
    trace, steps = None, []
    for question in {questions!r}:
        trace = agent.run(question, after=trace)
        steps += trace.steps
    assert [(s.reply, [seen.text for seen in s.observations]) for s in steps] == STEPS
    assert trace.answer == {answer!r}
    assert trace.stop_reason == {stop_reason!r}
"""


def as_pytest(trace: Trace, builder: str = "my_agent.build_agent") -> str:
    """The source of a test that replays the model's replies through your own tools and guards.

    `builder` names a function of yours that takes a model and returns an Agent.
    """
    if not isinstance(trace, Trace):
        raise TypeError(f"as_pytest takes a Trace, not {type(trace).__name__}.")
    if not re.fullmatch(r"[^\W\d]\w*(?:\.[^\W\d]\w*)+", builder):
        raise ValueError(f'Name a module and a function, as in "my_agent.build", not {builder!r}.')
    if trace.stop_reason in {None, StopReason.MODEL_ERROR}:
        raise ValueError("The model did not finish this run, so it cannot be replayed.")
    runs = [*trace.earlier, trace]
    steps = [step for run in runs for step in run.steps]
    module, _, function = builder.rpartition(".")
    return TEMPLATE.format(
        module=module,
        function=function,
        steps="".join(
            f"    (\n        {step.reply!r},\n        {told!r},\n    ),\n"
            for step in steps
            for told in [[seen.text for seen in step.observations]]
        ),
        questions=[run.question for run in runs],
        answer=trace.answer,
        stop_reason=str(trace.stop_reason),
    )
