"""From a prompt to a decision: plan the question, and solve as much as the observations allow."""

from dataclasses import dataclass

from react_kit.english.grammar import Phrase
from react_kit.english.planning.plan import Call, Node
from react_kit.english.planning.question import FORMS, MAX_LENGTH, plan_question
from react_kit.english.reading.facts import from_a_tool
from react_kit.english.reading.values import say
from react_kit.english.words import name_key
from react_kit.models.mock.acting.goals import Act, Goal, Outcome, Stuck
from react_kit.models.mock.acting.pursuit import Pursuit
from react_kit.models.mock.solving.solver import Solver

MAX_QUERY_WORDS = 40


@dataclass
class Decision:
    plan: Node | None
    outcome: Outcome
    pursuit: Pursuit


def decide(pursuit: Pursuit) -> Decision:
    try:
        plan = plan_question(
            pursuit.transcript.question, pursuit.facts.names.values(), pursuit.lexicon
        )
        outcome = _solve(plan, pursuit) if plan else None
    except RecursionError:  # Hundreds of look-ups or brackets, one inside another.
        plan = outcome = None
    if outcome is None or _no_tool_fits(plan, outcome):
        trouble = "I have no tool that fits this, so I" if outcome else "I"
        unread = f"{trouble} cannot work out what to do with it. I can read {FORMS}."
        outcome = _search_for_names(pursuit) or Stuck(unread)
    elif isinstance(outcome, Stuck) and _may_hide_a_name(pursuit):
        outcome = _search_for_names(pursuit) or outcome
    return Decision(plan, outcome, pursuit)


def _solve(plan: Node, pursuit: Pursuit) -> Outcome:
    """If the answer has been turned down already, see whether another source says otherwise."""
    outcome = Solver(pursuit).solve(plan)
    if not isinstance(outcome, Phrase) or not pursuit.advice.rejects(answer := say(outcome)):
        return outcome
    pursuit.advice.distrusted.add(name_key(answer))
    pursuit.findings.clear()
    again = Solver(pursuit).solve(plan)
    if isinstance(again, Stuck) or (isinstance(again, Phrase) and say(again) == answer):
        return Stuck(f'"{answer}" was not accepted, and I can find no other answer.')
    return again


def _no_tool_fits(plan: Node | None, outcome: Outcome) -> bool:
    """Any words can be taken as a call, so with no tool for it they were not really read."""
    if not (isinstance(plan, Call) and isinstance(outcome, Stuck) and outcome.lacks_a_tool):
        return False
    return plan.text in outcome.reason  # Otherwise it was an input that no tool could find.


def _may_hide_a_name(pursuit: Pursuit) -> bool:
    """The question has no capitals, and no call so far has found a page."""
    transcript = pursuit.transcript
    has_tried = any(map(from_a_tool, transcript.turns))
    return transcript.question[1:].islower() and has_tried and not pursuit.facts.titles


def _search_for_names(pursuit: Pursuit) -> Act | None:
    """A name such as Smoke over Water can look like grammar. A search shows which words are one."""
    question, titles = pursuit.transcript.question[:MAX_LENGTH], pursuit.facts.titles
    rest = f" {name_key(question)} "
    for title in sorted(titles, key=len, reverse=True):
        rest = rest.replace(f" {title} ", " ")
    query = " ".join(rest.split()[:MAX_QUERY_WORDS])
    capitals_left = any(w.istitle() and f" {name_key(w)} " in rest for w in question.split()[1:])
    if not query or (titles and not capitals_left and not question[1:].islower()):
        return None
    search = pursuit.pursue(Goal("what this question is about", "fact", (), queries=[query]))
    return search if isinstance(search, Act) else None
