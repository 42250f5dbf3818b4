"""From a prompt to a decision: try each plan in turn, until one gives an answer or a call."""

from dataclasses import dataclass, replace

from react_kit.english.grammar import Phrase
from react_kit.english.planning.plan import Node
from react_kit.english.reading.values import say
from react_kit.english.terms import read_terms
from react_kit.english.words import name_key
from react_kit.models.mock.acting import Actor
from react_kit.models.mock.goals import Act, Goal, Outcome, Stuck
from react_kit.models.mock.scratchpad import succeeded
from react_kit.models.mock.thinker import Thinker

MAX_QUERY_WORDS = 60
_UNREAD = (
    'I cannot work out what to do with it. I can read look-ups ("Who wrote X?"), arithmetic, '
    "comparisons, yes-or-no questions, and requests that one of my tools fits."
)


@dataclass
class Decision:
    plan: Node | None
    outcome: Outcome
    actor: Actor


def decide(actor: Actor, plan: Node | None = None) -> Decision:
    """What to do next. `plan` takes the place of the thinker's own."""
    pad, thinker = actor.pad, Thinker(actor)
    dead_ends: list[Decision] = []
    try:
        for each in [plan] if plan else thinker.planner.plans():
            outcome = _solve(each, thinker)
            if not isinstance(outcome, Stuck) or outcome.is_final:
                return Decision(each, outcome, actor)
            dead_ends.append(Decision(each, outcome, actor))
    except RecursionError:  # Hundreds of look-ups or brackets, one inside another.
        dead_ends.clear()
    dead_ends.sort(
        key=lambda each: (
            isinstance(each.outcome, Stuck)
            and each.outcome.lacks_a_tool
            and not each.outcome.question
        )
    )
    decision = dead_ends[0] if dead_ends else Decision(None, Stuck(_UNREAD), actor)
    if pad.has("search") and not plan and isinstance(decision.outcome, Stuck):
        return replace(
            decision, outcome=_last_resort(actor, decision.outcome, thinker.planner.has_parsed)
        )
    return decision


def _solve(plan: Node, thinker: Thinker) -> Outcome:
    """If the answer has been turned down already, see whether another source says otherwise."""
    pad, outcome = thinker.pad, thinker.solve(plan)
    if not isinstance(outcome, Phrase) or not pad.advice.rejects(answer := say(outcome)):
        return outcome
    pad.advice.distrusted.add(name_key(answer))
    pad.findings.clear()
    pad.fresh_from = 0
    again = Thinker(thinker.actor).solve(plan)
    if isinstance(again, Stuck) or (isinstance(again, Phrase) and say(again) == answer):
        return Stuck(f'"{answer}" was not accepted, and I can find no other answer.', is_final=True)
    return again


def _last_resort(actor: Actor, stuck: Stuck, has_parsed: bool) -> Act | Stuck:
    """Search for the question itself, and then quote the passage that comes closest."""
    from react_kit.english.reading.passages import closest_passage

    pad = actor.pad
    question, turns = pad.transcript.question[:2000], pad.transcript.turns
    if (
        stuck.question
        or actor.has_tried_a_command
        or (actor.has_used_a_function and not has_parsed)
    ):
        return stuck
    if not has_parsed and stuck.lacks_a_tool:
        stuck = Stuck(_UNREAD)
    passage = closest_passage(question, turns, pad.lexicon)
    # A name such as Smoke over Water can look like grammar. A search shows which words are one.
    could_search = not has_parsed or (question[1:].islower() and not pad.facts.titles)
    if could_search and all(map(succeeded, turns)):
        names = " ".join(
            each.text for each in read_terms(question) if each.kind == "name" and not passage
        )
        query = " ".join(question.split()[:MAX_QUERY_WORDS])
        if isinstance(
            search := actor.pursue(
                Goal("what this question is about", "fact", queries=[query, *[names] * bool(names)])
            ),
            Act,
        ):
            return search
    if passage and stuck.reason == _UNREAD:
        stuck = Stuck("I cannot work out the answer.")
    return replace(stuck, reason=f"{stuck.reason} {passage}".strip())
