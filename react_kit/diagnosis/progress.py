"""How far a run has got with its question, judged with the English library and no model."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, fields
from typing import Any, NamedTuple

from react_kit.english.grammar import Phrase
from react_kit.english.lexicon import ENGLISH
from react_kit.english.matching.gaps import matches
from react_kit.english.planning import plan
from react_kit.english.planning.question import plan_question
from react_kit.english.reading.facts import Facts
from react_kit.english.reading.values import say
from react_kit.english.words import content, name_key
from react_kit.protocol.messages import Status
from react_kit.protocol.moves import Action
from react_kit.protocol.tool_spec import ToolSpec
from react_kit.protocol.transcript import Turn
from react_kit.trace import Call, Trace

NOT_CHECKED = "whether the answer is complete. The rules do not read this question or its results."
_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")


class Fact(NamedTuple):
    """A look-up that the question needs, and what the results say for it."""

    goal: str  # "the population of Paris"
    subject: str  # "Paris"
    value: str = ""  # Empty if nothing says.
    tool: str = ""


@dataclass
class Progress:
    found: list[Fact] = field(default_factory=list)
    missing: list[Fact] = field(default_factory=list)
    needs_arithmetic: bool = False


def turns_of(calls: Sequence[Call]) -> list[Turn]:
    return [Turn(c.action, c.observation or "", c.status or Status.ERROR) for c in calls]


def progress(question: str, calls: Sequence[Call]) -> Progress:
    """Which of the question's look-ups these calls have answered."""
    facts = Facts(turns_of(calls), ENGLISH)
    state = Progress()
    try:
        if tree := plan_question(question, facts.names.values(), ENGLISH):
            _evaluate(tree, facts, state)
    except RecursionError:  # Hundreds of look-ups, one inside another.
        return Progress()
    return state


def _evaluate(node: Any, facts: Facts, state: Progress) -> Phrase | None:
    """A node's value, where the facts alone give it. What is met on the way goes in `state`."""
    if isinstance(node, plan.Given):
        return node.value
    if isinstance(node, plan.Lookup):
        return _look_up(node, facts, state)
    if isinstance(node, plan.FirstOf):  # Several readings: take the one that has got furthest.
        tries = [(attempt := Progress(), _evaluate(each, facts, attempt)) for each in node.options]
        best, value = max(tries, key=lambda pair: len(pair[0].found))
        state.found += best.found
        state.missing += best.missing
        state.needs_arithmetic |= best.needs_arithmetic
        return value
    values = [_evaluate(child, facts, state) for child in _children(node)]
    state.needs_arithmetic |= isinstance(node, plan.Arithmetic)
    return values[0] if isinstance(node, plan.It) else None


def _look_up(node: plan.Lookup, facts: Facts, state: Progress) -> Phrase | None:
    parts = {phrase: _evaluate(part, facts, state) for phrase, part in node.parts.items()}
    known = {phrase: value for phrase, value in parts.items() if value}
    if len(known) < len(parts):
        return None
    goal = node.text
    for phrase, value in known.items():
        goal = goal.replace(phrase.text, value.text) if phrase.text else goal
    subject = next((value.name or value.text for value in known.values()), "")
    ranked = [
        (match.cost + rank, match)
        for rank, frame in enumerate(node.frames)
        for match in matches(frame, node.gap, known, facts)
    ]
    if not ranked:
        state.missing.append(Fact(goal, subject))
        return None
    match = min(ranked, key=lambda pair: pair[0])[1]
    source = match.fact.turn.move
    tool = source.tool if isinstance(source, Action) else ""
    state.found.append(Fact(goal, subject, say(match.value), tool))
    return match.value


def _children(node: Any) -> Iterator[Any]:
    def nodes(value: Any) -> Iterator[Any]:
        if isinstance(value, plan.Node):
            yield value
        elif isinstance(value, list | tuple):
            for item in value:
                yield from nodes(item)

    return nodes([getattr(node, each.name) for each in fields(node)])


def left_undone(answer: str, trace: Trace, calls: Sequence[Call]) -> str | None:
    """What is still to do after a half-way answer. "" for a whole one, None if it cannot tell."""
    results = [call.result for call in calls if call.result]
    state, said = progress(trace.question, calls), f" {name_key(answer)} "
    half_way = [fact for fact in state.found if f" {name_key(fact.value)} " in said]
    so_far = " ".join([trace.question, *(fact.value for fact in state.found)])
    copied = answer.endswith(".") and any(f"] {answer}" in result for result in results)
    # The rest may be there in words that the library cannot read. If so, the answer adds to it.
    if state.missing and (copied or (half_way and not _adds_to(so_far, answer))):
        return state.missing[0].goal
    calculated = any(name_key(result) == name_key(answer) for result in results[-1:])
    if state.needs_arithmetic and half_way and not (calculated or _adds_to(so_far, answer)):
        return "the arithmetic"
    if tool := _tool_left_unused(answer, trace, calls):
        return f"the call to {tool.name}"
    return "" if (state.found or state.needs_arithmetic) and not state.missing else None


def _adds_to(text: str, answer: str) -> bool:
    """Does the answer hold a name or a number that the text does not?"""
    known = content(text)
    names = [word for word in content(answer) if word.text[:1].isupper()]
    new_numbers = set(_NUMBER.findall(answer)) - set(_NUMBER.findall(text))
    return bool(new_numbers) or any(not word.among(known) for word in names)


def _tool_left_unused(answer: str, trace: Trace, calls: Sequence[Call]) -> ToolSpec | None:
    """The answer is a tool's whole result or an id in it, and the question names another's job."""
    last = next((call.result for call in reversed(calls) if call.result), "")
    is_an_id = re.search(rf'_id": "?{re.escape(answer)}["\s,}}]', last)
    if not (is_an_id or answer.rstrip(".") == last.rstrip(".")):
        return None
    used = {call.tool.lower() for call in calls}
    tried = [str(tool) for tool in trace.tools if tool.name.lower() in used]
    covered = content(" ".join([*tried, *(f"{call.input} {call.observation}" for call in calls)]))
    left = [word for word in content(trace.question) if not word.among(covered)]
    for tool in trace.tools:
        job = content(f"{tool.name} {tool.summary}")
        if tool.name.lower() not in used and any(word.among(job) for word in left):
            return tool
    return None
