"""Change one observation in a finished run, and see what would have happened next."""

from dataclasses import replace

from react_kit.agent import Agent
from react_kit.models.scripted import ScriptedLLM
from react_kit.protocol.messages import Observation
from react_kit.trace import Trace


def what_if(agent: Agent, trace: Trace, step: int, observation: str, call: int = 1) -> Trace:
    """A new run in which `step` had this observation for its `call`. Both count from 1.

    The steps up to there are copied, so their model calls and tool calls are not made again.
    The later steps are real: a tool that changes the world will change it.
    """
    if not isinstance(observation, str):
        raise TypeError(f"An observation is text, not {type(observation).__name__}.")
    choices = editable_steps(trace)
    if not choices:
        raise ValueError("This run has no observation to change.")
    if type(step) is not int or step not in choices:
        raise ValueError(
            f"Step {step!r} has no observation to change. "
            f"Choose from {', '.join(map(str, choices))}."
        )
    branch = trace.rewind(step)
    edited = branch.steps[-1]
    if type(call) is not int or not 1 <= call <= len(edited.observations):
        raise ValueError(f"In step {step}, call is from 1 to {len(edited.observations)}.")
    edited.observations[call - 1] = Observation.read(observation)
    edited.nested.pop(call - 1, None)
    # The old reflection was about the old observation.
    edited.reflection = agent.critic(branch) if agent.critic and not branch.waiting else None
    if isinstance(agent.llm, ScriptedLLM):  # A script cannot tell from the prompt where it is.
        agent = replace(agent, llm=ScriptedLLM(agent.llm.replies[step:]))
    return agent.resume(branch)


def editable_steps(trace: Trace) -> list[int]:
    return [step.number for step in trace.steps if step.observations]
