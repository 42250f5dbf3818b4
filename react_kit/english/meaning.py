"""Reduce a clause to frames, so that different wordings of one fact come out the same."""

from collections.abc import Iterator
from dataclasses import replace

from react_kit.english.frames import (
    HAPPEN,
    MADE_BY,
    Frame,
    Roles,
    attribute,
    dated,
    is_kind,
    link_roles,
    located,
)
from react_kit.english.grammar import Clause, Phrase
from react_kit.english.lexicon import DATA, PEOPLE, PLACE_LINKS, listed, stems
from react_kit.english.measures import amount_in, measure_frame, says_which_way
from react_kit.english.words import word

_VERB_NOUNS = {noun: meaning.split() for noun, meaning in DATA["nouns"].items()}
_PLAIN, _NAMING, _GIVING = stems(listed("plain")), listed("naming"), listed("giving")
_OWNING_LINKS = PLACE_LINKS | {"of", "for"}


def frames(clause: Clause) -> list[Frame]:
    """All that a clause says, or all the ways to take a question, most likely first."""
    has_a_name = clause.objects or [link for link, _ in clause.links] == ["as"]
    asks_for_an_old_name = clause.gap and clause.past and clause.subject.name
    is_named = clause.passive and clause.verb[-1].lower in _NAMING and has_a_name
    if is_named and not asks_for_an_old_name:
        names = clause.objects or clause.complements  # "It is known as Pip" says that it is Pip.
        clause = Clause(clause.subject, objects=names, negated=clause.negated)
    found = _verb_frames(clause) if clause.verb else _be_frames(clause)
    if clause.past or clause.negated:
        return [replace(frame, past=clause.past, negated=clause.negated) for frame in found]
    return list(found)


# Nouns


def noun_frames(noun: Phrase, holder: Phrase, extra: Roles = ()) -> Iterator[Frame]:
    """The frames for "`holder` is the capital of Fiji"."""
    for other in noun.others:
        if other.words:
            yield from noun_frames(replace(other, links=noun.links), holder, extra)
    if not noun.words:
        return
    owning = next((x for x in noun.links if x[0] in _OWNING_LINKS and not x[1].is_time), None)
    rest = (*link_roles(each for each in noun.links if each != owning), *extra)
    if not owning:
        yield Frame(
            noun.words,
            (("doer", holder), *rest),
            "noun",
            one_of_many=noun.determiner in {"a", "an"},
        )
    elif len(noun.words) == 1 and noun.words[0].kind == "time" and owning[1].is_owned:
        yield event_frame(owning[1], holder)  # "the year of her death"
        return
    else:
        yield from _owned_frames(noun, holder, owning[1], rest)
        if _lies_within(noun, holder, *owning):
            yield located(holder, owning[1])
    for link, linked in noun.links:
        if link == "with" or (link == "of" and _counts_people(linked)):  # "a town of 900 people"
            yield from _verb_frames(Clause(holder, (word("have"),), [linked]))
        elif link not in _OWNING_LINKS:
            yield _link_frame(holder, link, linked)


def _counts_people(phrase: Phrase) -> bool:
    return phrase.is_amount and any(each.stem in PEOPLE for each in phrase.words)


def event_frame(event: Phrase, time: Phrase) -> Frame:
    """When "the founding of Rome" was, or when "the Battle of Hastings" was."""
    if event.is_owned:
        return dated(event.words, event.links[0][1], time)
    return dated((HAPPEN,), event, time)


def _owned_frames(noun: Phrase, holder: Phrase, owner: Phrase, rest: Roles) -> Iterator[Frame]:
    *modifiers, head = noun.words
    if modifiers and (head.kind == "time" or head.lower in {"place", "site"}):  # "its opening day"
        role = "when" if head.kind == "time" else "where"
        yield Frame(tuple(modifiers), ((role, holder), ("any", owner), *rest))
    yield Frame(
        noun.words,
        (("doer", holder), ("target", owner), *rest),
        "noun",
        one_of_many=noun.determiner in {"a", "an"},
    )
    if meaning := _VERB_NOUNS.get(head.lower) or _VERB_NOUNS.get(head.lower.removesuffix("s")):
        verb, role = meaning  # Her birthplace is where she was born.
        owners_role = {"target": "doer", "doer": "target"}.get(role, "any")
        kept = [each for each in modifiers if each.lower != "home"]
        yield Frame((*kept, word(verb)), ((role, holder), (owners_role, owner), *rest))


def _lies_within(noun: Phrase, holder: Phrase, link: str, owner: Phrase) -> bool:
    """The capital of Fiji is in Fiji, but not everything in Fiji is its capital."""
    if owner.gap:
        return False
    if link in PLACE_LINKS:
        return not holder.gap or (len(noun.words) == 1 and bool(holder.words))
    return link == "of" and noun.words[-1].kind == "settlement" and not holder.gap


def _link_frame(thing: Phrase, link: str, linked: Phrase) -> Frame:
    """A preposition as the relation: it is by Ada, or it is from Suva."""
    if link == "by":
        return Frame((MADE_BY,), (("doer", linked), ("target", thing)))
    return Frame((word(link),), (("target", thing), (link, linked)))


def _by_kind(owner: Phrase, gap: Phrase) -> Iterator[Frame]:
    """A table's "Country: Fiji" also answers "Which country is it in?"."""
    if gap.gap and gap.gap != "when" and gap.words:
        yield attribute(gap.words, gap, owner)


# Clauses whose only verb is "be"


def _be_frames(clause: Clause) -> Iterator[Frame]:
    subject, extra = clause.subject, link_roles(clause.links)
    for complement in clause.objects:
        if complement.is_amount:
            yield from _amount_frames(subject, complement, extra)
        elif subject.is_amount:
            yield from _amount_frames(complement, subject, extra)
        else:
            yield from _equation_frames(subject, complement, extra)
    if clause.objects or not clause.links:
        return
    if subject.is_amount:  # "There are 40 rooms in the castle."
        yield measure_frame(clause.links[0][1], subject)
        return
    if subject.gap == "what" and subject.words and "from" in dict(extra):
        yield Frame(subject.words, (("doer", subject), *extra), "noun")  # "What trains are from A?"
    for link, linked in clause.links:
        yield from _be_link_frames(subject, link, linked)
        yield from _by_kind(subject, linked)


def _amount_frames(thing: Phrase, amount: Phrase, extra: Roles) -> Iterator[Frame]:
    """Here "its depth is 5 metres" names a measure, but "its wall is 5 metres thick" a part."""
    if amount.gap or not thing.is_owned or says_which_way(amount):
        yield measure_frame(thing, amount, extra=extra)
        return
    for frame in noun_frames(thing, amount, extra):
        if frame.form == "noun" and len(frame.roles) > 1:
            measure = measure_frame(frame.roles[1][1], amount, frame.words, frame.roles[2:])
            yield replace(measure, heads=frame.words[-1:])
        else:
            yield frame


def _be_link_frames(subject: Phrase, link: str, linked: Phrase) -> Iterator[Frame]:
    if linked.is_amount:
        yield measure_frame(subject, linked)  # "It is at 900 metres."
    elif linked.is_time or linked.gap == "when":
        yield event_frame(subject, linked)  # "The fair is in May."
    elif link not in PLACE_LINKS:
        yield _link_frame(subject, link, linked)
    elif subject.is_owned and (_names_a_place(subject) if linked.gap else not _is_person(subject)):
        yield from noun_frames(subject, linked)  # "Its headquarters are in Suva."
    else:
        yield located(subject, linked)


def _is_person(noun: Phrase) -> bool:
    return noun.words[-1].kind == "person"


def _names_a_place(noun: Phrase) -> bool:
    head = noun.words[-1].lower
    return "where" in _VERB_NOUNS.get(head, ()) or head == "mouth"


def _equation_frames(one: Phrase, other: Phrase, extra: Roles) -> Iterator[Frame]:
    """In "A is B", either side may name the relation."""
    asks_for_a_kind = other.gap and other.words
    if asks_for_a_kind and one.is_description and one.words[-1].lower.endswith("est"):
        one = replace(one, words=(*one.words, other.words[-1]))  # "Which city is the largest?"
    for noun, holder in (one, other), (other, one):
        # With two descriptions, "its" marks the relation: "Its emblem is the rose."
        outranked = holder.is_owned and (noun is other or not noun.links)
        if noun.is_description and not outranked and (noun.links or not noun.clause):
            yield from noun_frames(noun, holder, extra)
        elif noun.gap == "whose":
            yield from noun_frames(replace(noun, gap=""), holder, extra)
    yield from _by_kind(one, other)
    if not one.is_owned and not asks_for_a_kind:
        yield is_kind(one, other)


# Clauses with any other verb


def _verb_frames(clause: Clause) -> Iterator[Frame]:
    verb, roles = clause.verb, _roles(clause)
    if clause.passive and verb[-1].lower in _GIVING:
        yield from _receiving_frames(clause)
    things = tuple((role, each) for role, each in roles if not (each.is_amount or amount_in(each)))
    for role, each in roles:
        if each.is_amount and things:  # "It weighs 40 kg."
            yield measure_frame(things[0][1], each, verb, things[1:])
        elif (amount := amount_in(each)) and things:  # "It lies at an elevation of 740 metres."
            yield measure_frame(things[0][1], amount, each.words, things[1:])
        elif role == "as" and each.is_description:
            yield from _as_frames(clause, each)
    if clause.gap and clause.gap.is_amount:
        return
    for thing in clause.objects:
        if verb[-1].lower == "have":
            yield from _having_frames(clause, thing)
        elif verb[-1].lower in {"became", "become"} and thing.is_description:
            owner = [("target", linked) for _, linked in thing.links[:1]]  # "She became its mayor."
            yield Frame(
                (*verb, *thing.words), (("doer", clause.subject), *owner, *link_roles(clause.links))
            )
    yield Frame(verb, roles, "verb" if clause.passive or clause.objects else "intransitive")
    if verb[-1].stem in _PLAIN and len(roles) == 2:  # "Which currency does it use?"
        (_, one), (_, other) = roles
        yield from _by_kind(one, other)
        yield from _by_kind(other, one)


def _roles(clause: Clause) -> Roles:
    """Who did it, and to what, whether the clause is active or passive."""
    roles = [("target" if clause.passive else "doer", clause.subject)]
    roles += [("target", each) for each in clause.objects]
    # Whoever won yesterday's game won it yesterday.
    days = [link for each in clause.objects for link in each.links if link[1].is_time]
    for role, each in link_roles([*clause.links, *days]):
        roles.append(("doer" if role == "by" and not each.is_time else role, each))
    return tuple(roles)


def _receiving_frames(clause: Clause) -> Iterator[Frame]:
    """She was awarded the prize, or it was awarded to her. Either way she received it."""
    takers = [each for link, each in clause.links if link == "to"]
    links = [(link, each) for link, each in clause.links if link not in {"to", "by"}]
    taker, prizes = (takers[0], [clause.subject]) if takers else (clause.subject, clause.objects)
    if prizes:
        yield from _verb_frames(Clause(taker, (word("received"),), prizes, links, clause.gap))


def _as_frames(clause: Clause, role: Phrase) -> Iterator[Frame]:
    """As in "she served as mayor of Suva", or "it uses the rose as its emblem"."""
    subject = clause.subject
    if not clause.objects:
        times = link_roles(each for each in clause.links if each[1].is_time)
        is_over = any(link in {"to", "until"} for link, _ in times)
        return (replace(frame, past=is_over) for frame in noun_frames(role, subject, times))
    if any(owner.pronoun or owner.name == subject.name for _, owner in role.links):
        role = replace(role, links=[("of", subject)])
    return noun_frames(role, clause.objects[0])


def _having_frames(clause: Clause, thing: Phrase) -> Iterator[Frame]:
    its_own = [("of", clause.subject)]
    if thing.is_owned and thing.links[0][1].name and not clause.links:
        # "a mascot of Pip"
        yield from noun_frames(replace(thing, links=its_own), thing.links[0][1])
    elif thing.is_description and (place := dict(link_roles(clause.links[:1])).get("where")):
        yield from noun_frames(replace(thing, links=its_own), place)  # "a port at Suva"
    elif thing.words and (thing.name or thing.gap):
        yield from noun_frames(Phrase(words=thing.words, links=its_own), thing)  # "a son called Bo"
