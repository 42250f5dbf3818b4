"""Answer yes or no. It is "no" only if a fact rules the claim out; silence proves nothing."""

from dataclasses import replace

from react_kit.english.frames import KIND, LOCATED
from react_kit.english.grammar import Phrase
from react_kit.english.lexicon import listed, stems
from react_kit.english.matching.likeness import same_thing
from react_kit.english.planning.plan import Lookup
from react_kit.english.reading.values import say, units
from react_kit.english.words import content, kinds_of
from react_kit.models.mock.acting.goals import Act, Outcome, Stuck
from react_kit.models.mock.solving.finder import Finder
from react_kit.models.mock.solving.places import is_within

_REPEATABLE = stems(listed("repeatable"))


def check(finder: Finder, lookup: Lookup, values: list[Phrase], claim: Phrase) -> Outcome:
    denial = replace(lookup, frames=[replace(each, negated=True) for each in lookup.frames])
    if finder.has_read(denial, values, claim):
        return Phrase("no")
    value = finder.find(lookup, values)
    if isinstance(value, Act):
        return value
    if isinstance(value, Phrase) and _is_too_vague(value, claim, finder):
        return Stuck(f"I found {say(value)}, which does not settle the question.")
    agrees = isinstance(value, Phrase) and same_thing(claim, value, finder.facts)
    if agrees or finder.has_read(lookup, values, claim):
        return Phrase("yes")
    # One page can leave out what another says, so read about the claim before denying it.
    if claim.name and isinstance(read := finder.what_is(claim), Act):
        return read
    if isinstance(value, Stuck):
        return value
    if lookup.gap.gap == "where":
        verdict = is_within(finder, value, claim)
    else:
        verdict = _room_for_both(lookup, value, claim) or Phrase("no")
    if isinstance(verdict, Phrase) and verdict.text == "no" and _may_have_happened_twice(lookup):
        return Stuck(f"I found {say(value)}, which does not rule out {say(claim)}.")
    return verdict


def _may_have_happened_twice(lookup: Lookup) -> bool:
    """Ada won the cup, and Bo may have won it too. But not in the same year."""
    frame = lookup.frames[0]
    is_dated = any(each.is_time for _, each in frame.roles)
    won = [each for role, thing in frame.roles if role == "target" for each in content(thing.text)]
    can_recur = any(each.stem in _REPEATABLE for each in (frame.words[-1], *won))
    return frame.past and frame.form != "noun" and can_recur and not is_dated


def _is_too_vague(value: Phrase, claim: Phrase, finder: Finder) -> bool:
    """Is "more than 500" 600? Is 9 feet 3 metres? Is a mill that is near Suva in Suva?"""
    other_units = units(value) and units(claim) and units(value) != units(claim)
    only_near = value.nearby and not claim.nearby and same_thing(claim, value, finder.facts)
    return bool(value.inexact or other_units or only_near)


def _room_for_both(lookup: Lookup, value: Phrase, claim: Phrase) -> Stuck | None:
    if claim.name or claim.number:
        return None
    frame = lookup.frames[0]
    claimed, found = kinds_of(claim.words[-1:]), kinds_of(value.words[-1:])
    # A sailor may be a poet too, but a city is no novel.
    if frame.words == (KIND,) and not (claimed and found and claimed != found):
        return Stuck(f"I read that it is {say(value)}, which does not settle the question.")
    if frame.form == "verb" and not lookup.relation.like(LOCATED):  # It may eat fish and frogs.
        return Stuck(f"I found {say(value)}, which does not rule out {say(claim)}.")
    return None
