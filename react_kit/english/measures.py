"""Frames for amounts. "It is 53 metres tall" and "it has a height of 53 metres" are one fact."""

from react_kit.english.frames import Frame, Roles, link_roles
from react_kit.english.grammar import Phrase
from react_kit.english.lexicon import (
    CURRENCY_SIGNS,
    DATA,
    ENGLISH,
    PEOPLE,
    SIZES,
    UNITS,
    listed,
    stems,
)
from react_kit.english.words import Word, Words, word

_EMPTY_VERBS, _NAMED_BY_VERBS = stems(listed("empty")), listed("named_by_verbs")
_TOGETHER = [
    (stems(pair.split()), word(meaning))
    for meaning, pairs in DATA["together"].items()
    for pair in pairs
]
# Kilograms imply weight, but metres might be height or length or depth.
_IMPLIED = {name: word(name) for name in ("speed", "area", "weight", "temperature", "price")}
# Hours say how long it lasts, and not how far it stretches.
_IMPLIED["duration"] = word("duration")._replace(
    senses=word("duration").senses | (word("long").senses - word("stretch").senses)
)


def measure_frame(owner: Phrase, amount: Phrase, words: Words = (), extra: Roles = ()) -> Frame:
    """`words` are the verb or the noun that came with the amount: "stands", "height"."""
    said = _words_said(words, amount)
    units = [each for each in said if each.lower in UNITS and each in amount.words]
    dimensions = {UNITS[each.lower].dimension for each in units}
    if amount.text[:1] in CURRENCY_SIGNS:
        dimensions.add("price")
    implied = [meaning for name, meaning in _IMPLIED.items() if name in dimensions][:1]
    named = _measure_named([each for each in said if each not in units], amount)
    if amount.gap and not said:
        named = [word("price")]  # "How much is a ticket?"
    elif not named and "extent" in dimensions and "from" in dict(extra):
        named = [word("distance")]  # "It is 5 km from Suva."
    relation = (*named, *units) if amount.gap and named else (*named, *units, *implied)
    names = link_roles((link, linked) for link, linked in amount.links if linked.name)
    roles = (("doer", amount), ("target", owner), *extra, *names)
    return Frame(relation, roles, "measure", heads=tuple(_heads(named, implied) or units))


def says_which_way(amount: Phrase) -> bool:
    """It does in "5 metres thick"."""
    words = amount.words
    return len(words) > 1 and words[0].lower in UNITS and words[-1].lower not in UNITS


def amount_in(phrase: Phrase) -> Phrase | None:
    """The 740 metres of "an elevation of 740 metres"."""
    amounts = [linked for link, linked in phrase.links if link == "of" and linked.is_amount]
    return amounts[0] if amounts and phrase.is_description else None


def _words_said(words: Words, amount: Phrase) -> list[Word]:
    stuff = [each for _, linked in amount.links if linked.is_description for each in linked.words]
    said = [each for each in (*words, *amount.words, *stuff) if each.stem not in _EMPTY_VERBS]
    for pair, meaning in _TOGETHER:  # "People live" is population.
        if pair <= {each.stem for each in said}:
            said = [meaning, *(each for each in said if each.stem not in pair)]
    return said


def _measure_named(said: list[Word], amount: Phrase) -> list[Word]:
    named = [each for each in said if each.stem not in PEOPLE and each.tag != "symbol"]
    if not named and any(each.stem in PEOPLE for each in said):
        return [word("population")]  # "It has 900 people."
    if any(each.lower in SIZES for each in named) and not amount.gap:
        # In "it stands 53 metres wide", the adjective decides.
        return [w for w in named if w.tag != "verb" or w.stem not in ENGLISH.measure_names]
    return named


def _heads(named: list[Word], implied: list[Word]) -> list[Word]:
    """The words that say what was measured."""
    nouns = [
        each
        for each in named
        if each.tag != "verb" or ENGLISH.measure_names.get(each.stem) in _NAMED_BY_VERBS
    ]
    # "It flies at 40 km/h" gives its speed, but "it lifts 40 kg" does not give its weight.
    telling = [each for each in implied if not named or each.lower in {"speed", "area", "price"}]
    return nouns or [*named, *telling]
