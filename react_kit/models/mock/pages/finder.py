"""Find one fact: from what has been read if possible, and with a tool if not."""

from dataclasses import replace

from react_kit.english.frames import KIND, LOCATED, Frame, is_kind, located
from react_kit.english.grammar import Phrase
from react_kit.english.lexicon import SIZES, UNITS, Lexicon
from react_kit.english.matching.gaps import Match, matches
from react_kit.english.matching.likeness import same_thing
from react_kit.english.planning.plan import Given, Lookup
from react_kit.english.reading.facts import Facts
from react_kit.english.reading.values import say
from react_kit.english.terms import read_terms
from react_kit.english.words import is_superlative, spell
from react_kit.models.mock.acting import Actor
from react_kit.models.mock.goals import Goal, Outcome, Stuck

MAX_ANSWERS = 30  # To one look-up.


class Finder:
    """Wherever a method takes `values`, they are those of the look-up's parts, in order."""

    def __init__(self, actor: Actor) -> None:
        self.actor, self.pad, self.facts = actor, actor.pad, actor.pad.facts

    def find(self, lookup: Lookup, values: list[Phrase]) -> Outcome:
        goal = self._goal(lookup, values)
        found = self.actor.pursue(goal, lambda facts: self._recall(lookup, values, goal, facts))
        if isinstance(found, Stuck) and (near := self._fitting(lookup, values, goal, self.facts)):
            best = min(near, key=lambda each: (len(each.unplaced), each.cost))
            if len(best.unplaced) == 1:  # With more, it was no near miss.
                why = f'I read {say(best.value)}, but could not account for "{best.unplaced[0]}".'
                return replace(found, reason=f"{found.reason} {why}")
        return found

    def recall(self, lookup: Lookup, values: list[Phrase]) -> Phrase | Stuck | None:
        """As `find`, but with no tool."""
        return self._recall(lookup, values, self._goal(lookup, values), self.facts)

    def has_read(self, lookup: Lookup, values: list[Phrase], claim: Phrase) -> bool:
        """Does any fact put this claim in the gap?"""
        found = self._matches(lookup, values, self._goal(lookup, values), self.facts)
        return any(same_thing(claim, each.value, self.facts) for each in found)

    def what_is(self, thing: Phrase) -> Outcome:
        gap = Phrase(gap="what")
        return self._ask(f"what {thing.text} is", is_kind(thing, gap), gap, thing)

    def where_is(self, thing: Phrase) -> Outcome:
        gap = Phrase(gap="where")
        return self._ask(f"where {thing.text} is", located(thing, gap), gap, thing)

    def _ask(self, text: str, frame: Frame, gap: Phrase, thing: Phrase) -> Outcome:
        return self.find(Lookup(text, [frame], gap, {thing: Given(thing)}), [thing])

    def _matches(
        self, lookup: Lookup, values: list[Phrase], goal: Goal, facts: Facts
    ) -> list[Match]:
        return [each for each in self._fitting(lookup, values, goal, facts) if not each.unplaced]

    def _fitting(
        self, lookup: Lookup, values: list[Phrase], goal: Goal, facts: Facts
    ) -> list[Match]:
        known = dict(zip(lookup.parts, values, strict=True))
        return [
            match._replace(cost=match.cost + rank)  # The likeliest frame comes first.
            for rank, frame in enumerate(lookup.frames)
            for match in matches(frame, lookup.gap, known, facts)
            if self.pad.trusts(match.value, match.fact.turn, goal)
        ]

    def _recall(
        self, lookup: Lookup, values: list[Phrase], goal: Goal, facts: Facts
    ) -> Phrase | Stuck | None:
        if not (best := _cheapest(self._matches(lookup, values, goal, facts), facts)):
            return None
        if len(best) > 1 and _contradict(lookup, best):  # One may have been turned down already.
            rejects = self.pad.advice.rejects
            best = [each for each in best if not rejects(say(each.value))] or best
        value = best[0].value
        if len(best) > 1 and not _any_one_will_do(lookup, best[0]):
            said = [say(each.value) for each in best]
            if len(best) > MAX_ANSWERS or _contradict(lookup, best):
                return Stuck(f"I found more than one answer for {goal.text}: {' and '.join(said)}.")
            listing = f"{', '.join(said[:-1])} and {said[-1]}"
            value = Phrase(listing, others=[each.value for each in best])
        elif lookup.text.startswith("what ") and best[0].fact.frame.words == (KIND,):
            _, found, rest = best[0].fact.sentence.rpartition(f" {value.text}")
            if found and not value.name:  # A definition runs to the end of its sentence.
                value = replace(value, text=value.text + rest.rstrip("."))
        self.pad.learn(goal, value, best[0].fact.turn)
        return value

    def _goal(self, lookup: Lookup, values: list[Phrase]) -> Goal:
        frame, known = lookup.frames[0], dict(zip(lookup.parts, values, strict=True))
        relation = _relation(frame, self.pad.lexicon)
        given = [(role, known[phrase]) for role, phrase in frame.roles if phrase in known]
        queries = list(
            dict.fromkeys(filter(None, [lookup.query, *_queries(lookup, relation, values)]))
        )
        text = _wording(lookup, relation, known)
        terms = () if text.startswith("whether") else read_terms(text, self.pad.lexicon)
        return Goal(text, "fact", frame.words, given, queries, terms)


# Choosing among matches


def _cheapest(found: list[Match], facts: Facts) -> list[Match]:
    """The best matches, one for each different value."""
    lowest = min((each.cost for each in found), default=0)
    best: list[Match] = []
    for match in found:
        if match.cost != lowest or len(best) > MAX_ANSWERS:
            continue
        if not any(same_thing(match.value, each.value, facts) for each in best):
            best.append(match)
    return best


def _any_one_will_do(lookup: Lookup, match: Match) -> bool:
    """Any one place that holds a thing, and any one description of it, is a true answer."""
    frame = match.fact.frame
    is_a_place = frame.role_of(match.value) == "where" and lookup.relation.like(LOCATED)
    return is_a_place or frame.words == (KIND,)


def _contradict(lookup: Lookup, best: list[Match]) -> bool:
    """A firm may have two founders, but not two founding years, or a different mayor by source."""
    value, frame = best[0].value, best[0].fact.frame
    if value.number or value.is_time:
        return True
    years = {dict(each.fact.frame.roles).get("when", Phrase()).text for each in best}
    if frame.form == "noun" and len(years) > 1:
        return True  # Its mayors of 1990 and of 2020 are not its mayor together.
    asks_for_one = lookup.text.lower().startswith("the ") and not lookup.relation.lower.endswith(
        "s"
    )
    holds_a_post = frame.form == "noun" and frame.roles[0][1] is value
    return asks_for_one and holds_a_post and len({id(each.fact.turn) for each in best}) > 1


# Putting a look-up into words


def _relation(frame: Frame, lexicon: Lexicon) -> str:
    """As a page would put it: "height" for "how tall"."""
    first = frame.words[0]
    said = spell(each._replace(spaced=True) for each in frame.words if each.lower not in UNITS)
    if frame.form == "measure" and len(frame.words) == 1 and first.lower in SIZES:
        return lexicon.measure_names.get(first.stem, said)
    return said


def _asks_for_an_attribute(lookup: Lookup) -> bool:
    frame = lookup.frames[0]
    return frame.is_attribute and frame.roles[0][1] is lookup.gap


def _wording(lookup: Lookup, relation: str, known: dict[Phrase, Phrase]) -> str:
    """With what is known put in: "the mayor of Suva" for "the mayor of the capital of Fiji"."""
    frame = lookup.frames[0]
    if (
        frame.form == "measure"
        and _asks_for_an_attribute(lookup)
        and len(frame.words) == len(known) == 1
    ):
        measure = f"number of {relation}" if relation.endswith("s") else relation
        return f"the {measure} of {next(iter(known.values())).text}"
    text = lookup.text
    for phrase, value in known.items():
        if phrase.text and phrase.text != value.text:
            text = _replace_words(text, phrase.text, value.text if value.name else say(value))
    return text


def _replace_words(text: str, old: str, new: str) -> str:
    """Whole words only: the "he" of "when he died", and not that of "when"."""
    start = text.find(old)
    while start > 0 and text[start - 1].isalnum():
        start = text.find(old, start + 1)
    return text if start < 0 else text[:start] + new + text[start + len(old) :]


def _queries(lookup: Lookup, relation: str, values: list[Phrase]) -> list[str]:
    """What to search for, from the whole goal down to a bare name."""
    words = lookup.frames[0].words
    names = [_name(each) for each in sorted(values, key=lambda each: not each.name)]
    # "The tallest mill" may be called the highest, or it may take a list of mills.
    nouns = [words[-1].text] if is_superlative(words[0]) else []
    if not names:
        return [relation, *nouns]
    if words in {(KIND,), (LOCATED,)}:
        return names[:1]
    whole = (
        f"{relation} of {names[0]}" if _asks_for_an_attribute(lookup) else f"{names[0]} {relation}"
    )
    return [whole, *(f"{noun} {names[0]}" for noun in nouns), *names]


def _name(value: Phrase) -> str:
    return (value.name if value.name and not value.others else say(value)).removeprefix("the ")
