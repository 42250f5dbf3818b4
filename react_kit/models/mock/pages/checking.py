"""Answer yes or no. It is "no" only if a fact rules the claim out; silence proves nothing."""

from dataclasses import replace

from react_kit.english.frames import FOR_GOOD, KIND, LOCATED
from react_kit.english.grammar import Phrase
from react_kit.english.matching.likeness import same_thing
from react_kit.english.planning.plan import Lookup
from react_kit.english.reading.values import say, units
from react_kit.english.words import kinds_of
from react_kit.models.mock.goals import Act, Outcome, Stuck
from react_kit.models.mock.pages.finder import Finder
from react_kit.models.mock.pages.places import is_within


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
    verdict = is_within(finder, value, claim) if lookup.gap.gap == "where" else Phrase("no")
    is_a_no = isinstance(verdict, Phrase) and verdict.text == "no"
    if is_a_no and not _leaves_no_room(lookup, value, claim):
        return Stuck(f"I found {say(value)}, which does not rule out {say(claim)}.")
    return verdict


def _is_too_vague(value: Phrase, claim: Phrase, finder: Finder) -> bool:
    """Is "about 500" 498? Is 9 feet 3 metres? Is 1996 in July? Is a mill near Suva in Suva?"""
    agrees = same_thing(claim, value, finder.facts)
    other_units = units(value) and units(claim) and units(value) != units(claim)
    only_near = value.nearby and not claim.nearby and agrees
    if claim.date and value.date:
        lacks_a_part = agrees and any(
            a and not b for a, b in zip(claim.date, value.date, strict=True)
        )
    else:
        lacks_a_part = (claim.is_time or value.is_time or value.rough) and not agrees
    return bool(value.inexact or other_units or only_near or lacks_a_part)


def _leaves_no_room(lookup: Lookup, value: Phrase, claim: Phrase) -> bool:
    """Can only one of the two be true? A town has one mayor, but a firm may have many offices."""
    frame = lookup.frames[0]
    if frame.words == (KIND,):  # A sailor may be a poet too, but a city is no novel.
        claimed, found = kinds_of(claim.words[-1:]), kinds_of(value.words[-1:])
        return bool(claimed and found and claimed != found)
    if frame.is_attribute:
        return not frame.one_of_many
    if claim.is_description and not lookup.relation.like(LOCATED):
        return False  # It may make both jam and honey.
    # Ada won the cup, and Bo may have won it too. But not in the same year.
    is_dated = any(each.is_time for _, each in frame.roles)
    return is_dated or lookup.relation.among((*FOR_GOOD, LOCATED))
