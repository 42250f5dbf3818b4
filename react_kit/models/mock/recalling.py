"""Work out what "it" means: a field of the records last spoken of, or a value last mentioned."""

from typing import Any

from react_kit.english.evidence import argument, evidence, from_data
from react_kit.english.signatures import Signature, Slot
from react_kit.english.terms import Terms, has_pronoun, likeness
from react_kit.english.values import candidates
from react_kit.models.mock.goals import Goal
from react_kit.models.mock.records.keys import key_fit
from react_kit.models.mock.scratchpad import Scratchpad, Topic


def recall(pad: Scratchpad, tool: Signature, slot: Slot, goal: Goal, taken: set[str]) -> list[Any]:
    """The values for a parameter in the latest thing said that has any not yet `taken`."""
    if slot.type == "boolean" or (tool.changes_things and not _says_which(pad, tool, slot)):
        return []
    if slot.is_numeric and not _says_which(pad, tool, slot) and not has_pronoun(goal.terms):
        return []
    own = len(goal.context) - pad.said_before
    earlier = zip(pad.old_topics, goal.context[own::2], goal.context[own + 1 :: 2], strict=False)
    now: list[list[Topic] | Terms] = [*pad.topics, *goal.context[:own]]
    if goal.is_claim or goal.slot:  # These are parts of a request, whose own words come first.
        now = [*goal.context[:1], *pad.topics, *goal.context[1:own]]
    for source in [*now, *(each for exchange in earlier for each in exchange)]:
        if isinstance(source, list):
            # A record holds what a field is now, and that is not what it should be changed to.
            is_a_setting = (
                tool.changes_things
                and slot is not tool.slots[0]
                and slot.takes not in {"id", "date", "path", "email"}
            )
            scored = [] if is_a_setting else _in_records(tool, slot, source)
        else:
            scored = _in_words(pad, tool, slot, source)
        scored = [(score, value) for score, value in scored if str(value) not in taken]
        if best := max((score for score, _ in scored), default=0):
            return list({repr(value): value for score, value in scored if score == best}.values())
    return []


def _says_which(pad: Scratchpad, tool: Signature, slot: Slot) -> bool:
    """A change may take the thing to change from earlier, but never an amount or a text."""
    if not slot.is_numeric:
        return slot.takes != "text"
    return (
        slot.takes == "id"
        or tool.required[:1] == [slot]
        or any(likeness(each, pad.things) for each in slot.words)
    )


def _in_records(tool: Signature, slot: Slot, topics: list[Topic]) -> list[tuple[float, Any]]:
    return [
        (fit, from_data(tool, slot, cell))
        for topic in topics
        for row in topic.rows
        for key, cell in row.items()
        if from_data(tool, slot, cell) is not None
        if (fit := key_fit(slot, key, cell, topic.noun)) >= (1.5 if tool.changes_things else 1)
    ]


def _in_words(pad: Scratchpad, tool: Signature, slot: Slot, said: Terms) -> list[tuple[float, Any]]:
    found = []
    for each in candidates(said, tool):
        score = evidence(tool, slot, each, pad.things)
        is_loose = each.kind in {"phrase", "wording", "number"} and score < 3
        is_a_verb = each.slot and each.terms[0].is_verb
        if (
            score
            and not is_a_verb
            and not (tool.changes_things and is_loose and slot.takes not in {"name", ""})
        ):
            found.append((score, argument(slot, each)))
    return found
