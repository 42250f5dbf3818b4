"""Places lie inside one another: a town in a county, and the county in a country."""

from react_kit.english.grammar import Phrase
from react_kit.english.lexicon import PLACES
from react_kit.english.matching.likeness import is_a, same_thing
from react_kit.english.reading.facts import Facts
from react_kit.english.reading.values import say
from react_kit.english.words import Word, kinds_of
from react_kit.models.mock.goals import Act, Outcome, Stuck
from react_kit.models.mock.pages.finder import Finder

MAX_NESTED_PLACES = 5


def widen(finder: Finder, start: Phrase, kind: Word) -> Outcome:
    """From the city that a fact names, out to the country that the question asks for."""
    facts = finder.facts
    if kind.kind not in PLACES and not start.links and is_a(start, kind, facts) is None:
        read = finder.what_is(start)  # Asked which school, we only check that it is nothing else.
        return read if isinstance(read, Act) else start
    place: Outcome = start
    for _ in range(MAX_NESTED_PLACES):
        if not isinstance(place, Phrase):
            break
        fits = is_a(place, kind, facts)
        if fits is None and place.name and isinstance(read := finder.what_is(place), Act):
            return read
        if fits or _was_labelled(place, kind, facts):
            return place
        place = _around(finder, place)
    if isinstance(place, Act):
        return place
    if kind.kind not in PLACES and not kinds_of(facts.kinds(start)) & PLACES:
        return start
    return Stuck(f"I got as far as {say(start)}, but nothing says which {kind.text} that is in.")


def is_within(finder: Finder, start: Phrase, claim: Phrase) -> Outcome:
    """Was someone who was born in Suva born in Fiji? Was she born in Apia?"""
    facts = finder.facts
    place: Outcome = start
    for _ in range(MAX_NESTED_PLACES):
        if not isinstance(place, Phrase):
            break
        if same_thing(claim, place, facts):
            return Phrase("yes")
        if place.name and isinstance(read := finder.what_is(place), Act):
            return read
        if _are_on_one_level(facts.kinds(place), facts.kinds(claim)):
            return Phrase("no")
        place = _around(finder, place)
    if isinstance(place, Act):
        return place
    return Stuck(f"I found {say(start)}, but not whether that is in {say(claim)}.")


def _are_on_one_level(kinds: list[Word], others: list[Word]) -> bool:
    """One town is not inside another, and nor is one country."""
    both_towns = "settlement" in kinds_of(kinds) & kinds_of(others)
    return both_towns or any(each.among(kinds) for each in others)


def _around(finder: Finder, place: Phrase) -> Outcome:
    if not place.name and place.links:  # "the north of Fiji"
        return place.links[0][1]
    return finder.where_is(place)


def _was_labelled(place: Phrase, kind: Word, facts: Facts) -> bool:
    """Has a table said "Country: Fiji"?"""
    frames = [fact.frame for fact in facts.related([kind]) if fact.frame.form == "noun"]
    return any(f.words[-1].like(kind) and same_thing(place, f.roles[0][1], facts) for f in frames)
