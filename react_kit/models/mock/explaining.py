"""Lay out the reasons for a reply, for `MockLLM.explain`."""

from itertools import islice

from react_kit.english.planning.plan import outline
from react_kit.english.reading.values import say
from react_kit.models.mock.choosing import rank
from react_kit.models.mock.faults import Reply
from react_kit.models.mock.goals import Act, Stuck
from react_kit.models.mock.llm import FAULTS
from react_kit.protocol.moves import Action, Answer

MAX_PLAN_LINES = 200


def explain(reply: Reply) -> str:
    actor, plan, outcome = reply.decision.actor, reply.decision.plan, reply.decision.outcome
    pad = actor.pad
    goal = outcome.goal if isinstance(outcome, Act | Stuck) else None
    choices = rank(pad, goal) if goal else []
    reasons = {} if isinstance(outcome, Act) else actor.dead_ends.get(goal, {})
    scores = []
    for tool, score, why_not in choices:
        why = why_not or reasons.get(tool.name, "")
        scores.append(f"{tool.name}: {score:g}" + (f" ({why.rstrip('.')})" if why else ""))
    if isinstance(outcome, Stuck) and not goal:
        scores = [f"{tool.name}: 0 (no goal reached it)" for tool in pad.tools]
    sections = {
        "Plan": list(islice(outline(plan), MAX_PLAN_LINES))
        if plan
        else ["I cannot read the question."],
        "Found so far": [f"{each.goal.text}: {say(each.value)}" for each in pad.findings],
        "Next goal" if isinstance(outcome, Act) else "Stuck on": [goal.text] if goal else [],
        "Tool scores": scores,
        "Advice understood": pad.advice.sentences,
        "Faults that fired": [f"{name}: {FAULTS[name]}" for name in reply.fired],
        "Reply": _as_calls(reply.moves) if pad.transcript.native else reply.text.splitlines(),
    }
    return "\n".join("\n  ".join([title, *lines]) for title, lines in sections.items() if lines)


def _as_calls(moves: list[Action] | Answer) -> list[str]:
    """A native reply is calls or an answer, with no format round it."""
    if isinstance(moves, Answer):
        return moves.text.splitlines()
    return [f"{each.tool}({_arguments(each.input)})" for each in moves]


def _arguments(given: object) -> str:
    if isinstance(given, dict):
        return ", ".join(f"{name}={value!r}" for name, value in given.items())
    return str(given)
