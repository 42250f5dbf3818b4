"""Plan comparisons: "Which is taller, A or B?", "How much taller is A than B?"."""

from collections.abc import Iterator
from typing import NamedTuple

from react_kit.english.frames import BEGAN, HAPPEN, dated
from react_kit.english.grammar import Phrase
from react_kit.english.lexicon import (
    DIRECTIONS,
    UNITS,
    WITHOUT_ENDING,
    Degree,
    comparative,
)
from react_kit.english.planning.patterns import bindings, fitting
from react_kit.english.planning.plan import Arithmetic, Compare, InUnit, Lookup, Node, first_of
from react_kit.english.planning.quantities import Quantities
from react_kit.english.words import AUXILIARIES, Word, Words, at, has, word, wording

_THAN = {
    "how many times as {adjective} {claim} as {other}": "/",
    "how many times {claim} than {other}": "/",
    "by? how much|many {claim} than {other}": "-",
    "how much|many {claim} compared to|with {other}": "-",
}
_IS_IT = ["{claim} than {other}", "{claim} before|after {other}"]
_OPPOSITE = {"more": "less", "less": "more", "earlier": "later", "later": "earlier"}
_COUNTS = {*WITHOUT_ENDING, "few"}  # "More rooms" and "fewer rooms" have no adjective.
_POSSESSIVE = word("'s")._replace(tag="possessive")


class Scale(NamedTuple):
    """What a comparison measures, and whether it favours the larger amount."""

    lookup: Lookup
    largest: bool


class _Choice(NamedTuple):
    """The things to choose from, and the words to put round one of them to make a claim."""

    listing: Words
    before: Words
    after: Words


class Comparisons(Quantities):
    def choice(self, words: Words) -> Node | None:
        """Plan "Which is taller, A or B?" and its other word orders."""
        if not has(words, "or", "of", "between") or not any(map(_degree, words)):
            return None
        for listing, before, after in self._choices(words):
            wordings = _listed(listing)
            things = [node for each in wordings if (node := self.thing(each))]
            if len(things) < max(2, len(wordings)):
                continue
            options = [
                Compare([lookup.about(each) for each in things], largest, things)
                for lookup, largest in self._scales((*before, *wordings[0], *after))
            ]
            if options:
                return first_of(*options)
        return None

    def than(self, words: Words) -> Node | None:
        """Plan "Is A taller than B?", "How much taller is A than B?", "How many times...?"."""
        for pattern, slots in fitting([*_THAN, *_IS_IT], words):
            claim = slots["claim"]
            if pattern in _IS_IT and claim[0].tag not in AUXILIARIES:
                continue
            if adjective := slots.get("adjective"):  # "As tall" is measured as "more tall" is.
                adjective = adjective[1:] if has(adjective[:1], "many", "much") else adjective
                claim = (word("more"), *adjective, *claim)
            elif "before|after" in pattern:  # That word is the comparative, so keep it.
                claim = words[: len(claim) + 1]
            options = [
                _against(scale, other, _THAN.get(pattern))
                for scale in self._scales(_comparative_first(claim))
                if (other := self._other(scale.lookup, slots["other"]))
            ]
            if node := first_of(*options):
                return _in_the_unit_asked(node, claim[0])
        return None

    def event_like(self, model: Lookup, words: Words) -> Node | None:
        """The event that the words describe, or else `model` again for the thing that they name."""
        event = self.event(words)
        if event and not is_vague(event) and not self.phrase(words):
            return event
        return self.like(model, words)

    def _choices(self, words: Words) -> Iterator[_Choice]:
        for asked, listing in _question_and_list(words):
            if asked[0].lower == "whose":  # "Whose boat is longer?": A's boat is longer.
                yield _Choice(listing, (), (_POSSESSIVE, *asked[1:]))
            elif asked[0].lower == "where" and len(asked) > 2:  # "Where do more people live?"
                yield _Choice(listing, (*asked[2:], word("in")), ())
            elif asked[0].tag == "wh" and not has(asked, "or"):
                for start, each in enumerate(asked[1:4], 1):  # Past "which", "which river", ...
                    if each.tag in AUXILIARIES or self.lexicon.is_inflected(each.lower):
                        yield _Choice(listing, (), asked[start:])
        if words[0].tag in AUXILIARIES:  # "Is A or B taller?"
            for slots in bindings("{all} {rest}", words[1:]):
                yield _Choice(slots["all"], words[:1], slots["rest"])

    def _other(self, model: Lookup, words: Words) -> Node | None:
        """What follows "than": "B", "in B", "B is", or "B was built"."""
        if model.gap.gap == "when" and (event := self.event_like(model, words)):
            return event
        if words[0].tag in {"preposition", *AUXILIARIES}:
            words = words[1:]
        return self.like(model, words[:-1] if words and words[-1].tag in AUXILIARIES else words)

    def _scales(self, claim: Words) -> list[Scale]:
        """Turn "A is taller" into "A is how tall?", and "A came first" into "A came when?"."""
        found = [(index, degree) for index, each in enumerate(claim) if (degree := _degree(each))]
        if not found:
            return []
        # Other comparatives may belong to the things compared: "the highest peak in Fiji".
        index, degree = found[0] if found[0][0] == 0 else found[-1]
        before, after = claim[:index], claim[index + 1 :]
        if before and before[-1].tag == "determiner":
            before = before[:-1]
        if degree.plain in WITHOUT_ENDING and (inner := DIRECTIONS.get(at(after, 0).lower)):
            direction = inner if degree.direction == "more" else _OPPOSITE[inner]  # "less heavy"
            degree, after = Degree(after[0].lower, direction), after[1:]
        adjective, after = self._what_is_measured(degree.plain, before, after, leads=index == 0)
        if degree.direction in {"more", "less"}:
            lookup = self.wh_question((*before, *wording("how much"), *adjective, *after))
            scales = [Scale(lookup, degree.direction == "more")] if lookup else []
        else:
            scales = self._time_scales(degree, before, after)
        return [each for each in scales if each.lookup.parts]

    def _what_is_measured(
        self, plain: str, before: Words, after: Words, leads: bool
    ) -> tuple[Words, Words]:
        """The adjective to ask with, if any, and the words to keep after it."""
        adjective = () if plain in _COUNTS else (word(plain),)
        if (
            len(after) == 2
            and has(after[:1], "in", "by")
            and self.lexicon.is_measure(after[1].lower)
        ):
            return (), after[1:]  # "bigger in area"
        if at(after, 0).tag != "word" or (leads and adjective):
            return adjective, after  # "is taller"
        if len(after) == 1 and plain not in WITHOUT_ENDING and any(w.tag == "be" for w in before):
            return adjective, ()  # "is the taller tower"
        return (), after  # "has a larger population"

    def _time_scales(self, degree: Degree, before: Words, after: Words) -> list[Scale]:
        later = degree.direction == "later"
        event = None if degree.plain in {"old", "young", "new"} else self.event((*before, *after))
        if event and event.parts and event.relation.stem in {"come", "happen"}:
            return [Scale(event, later), Scale(began(event), later)]  # "Which came first?"
        if event:
            return [Scale(event, later)]
        age = self.wh_question((*before, *wording("how old"), *after))
        return [Scale(began(age), later), Scale(age, not later)] if age and age.parts else []


def began(lookup: Lookup) -> Lookup:
    """When the subject of a look-up was born, built or otherwise began."""
    phrase, gap = next(iter(lookup.parts)), Phrase(gap="when")
    frame = dated((BEGAN,), phrase, gap)
    return Lookup(f"when {phrase.text} began", [frame], gap, {phrase: lookup.subject})


def is_vague(event: Lookup) -> bool:
    """Does it only name something, without saying what happened?"""
    return event.relation.stem == HAPPEN.stem


def _degree(each: Word) -> Degree | None:
    return None if each.tag == "name" else comparative(each.lower)


def _question_and_list(words: Words) -> Iterator[tuple[Words, Words]]:
    """The ways to part "which is taller" from "A or B", likeliest first."""
    splits = [
        *bindings("out? of|between {all} ,|: {asked}", words),
        *reversed(list(bindings("{asked} ?|,|:|-|–|— {all}", words))),
        *bindings("{asked} out? of|between {all}", words),
    ]
    for slots in splits:
        yield slots["asked"], slots["all"]
    for slots in bindings("which|who of {all} {asked}", words):
        yield (words[0], *slots["asked"]), slots["all"]
    if has(words, "or"):  # With no comma, the list could start at any noun.
        for tags in {"determiner", "name"}, {"word"}:
            for start in range(2, len(words)):
                if words[start].tag in tags:
                    yield words[:start], words[start:]


def _listed(words: Words) -> list[Words]:
    """A, B and C for "A, B or C"."""
    separators = {",", "or" if has(words, "or") else "and"}
    things: list[list[Word]] = [[]]
    for each in words:
        if each.lower in separators:
            things.append([])
        else:
            things[-1].append(each)
    return [tuple(thing) for thing in things if thing]


def _comparative_first(claim: Words) -> Words:
    """Make "taller" of "metres taller", and "more pages" of "pages longer"."""
    if claim[0].lower in UNITS:
        return claim[1:]
    if claim[0].tag == "word" and (degree := _degree(at(claim, 1))):
        fewer = DIRECTIONS.get(degree.plain) == "less"
        return (word("fewer" if fewer else "more"), claim[0], *claim[2:])
    return claim


def _in_the_unit_asked(difference: Node, unit: Word) -> Node:
    """A number of feet does not say how many metres taller. Years come from dates, with no unit."""
    if unit.lower in UNITS and UNITS[unit.lower].name not in {"year", "square", "degree"}:
        return InUnit(difference, (unit,))
    return difference


def _against(scale: Scale, other: Node, operator: str | None) -> Node:
    pair: list[Node] = [scale.lookup, other]
    if not operator:
        return Compare(pair, scale.largest, things=[])
    slots = ["{0}", "{1}"] if scale.largest else ["{1}", "{0}"]
    return Arithmetic(f" {operator} ".join(slots), pair)
