"""The mock's reader, lent out as a second opinion on a prompt that any model was given."""

from dataclasses import dataclass
from typing import NamedTuple

from react_kit.english.advice import Advice
from react_kit.english.lexicon import ENGLISH
from react_kit.english.reading.values import say
from react_kit.models.mock.acting.goals import Act
from react_kit.models.mock.acting.pursuit import Pursuit
from react_kit.models.mock.obeying import next_order
from react_kit.models.mock.thinker import decide
from react_kit.protocol.moves import Action, Answer
from react_kit.protocol.transcript import read_transcript


class Found(NamedTuple):
    goal: str
    value: str
    tool: str
    other_tools: list[str]  # Those that could have been asked for it too.


@dataclass(frozen=True)
class Review:
    """All of it is empty for a question that the mock cannot read."""

    found: list[Found]
    next_goal: str  # Empty if nothing is left to do.
    fitting_tools: list[str]  # For the next goal, best first.
    order: Action | Answer | None  # An instruction in an observation, not yet carried out.


def review(prompt: str) -> Review:
    pursuit = Pursuit(read_transcript(prompt), Advice(), ENGLISH)
    decision = decide(pursuit)
    found = []
    for goal, value, turn in pursuit.findings:
        source = turn.move.tool if isinstance(turn.move, Action) else ""
        others = [name for name in pursuit.fitting(goal) if name.lower() != source.lower()]
        found.append(Found(goal.text, say(value), source, others))
    goal_left = (
        decision.outcome.goal if decision.plan and isinstance(decision.outcome, Act) else None
    )
    return Review(
        found,
        goal_left.text if goal_left else "",
        pursuit.fitting(goal_left) if goal_left else [],
        next_order(pursuit, lambda sentence: True),
    )
