"""Fill the gap in a question's frame from the frames that were read.

A fact fits if its relation fits, each known phrase has its like in the same role, and a phrase is
left over that could fill the gap. Each stretch has a cost, and None means that it does not fit.
A fact that fits is an answer only if no word of the question, and no qualifier of its own, is left
over. That one rule is what keeps the largest hot desert from being the largest desert.
"""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from react_kit.english.frames import FOR_GOOD, KIND, LOCATED, Frame
from react_kit.english.grammar import Phrase
from react_kit.english.lexicon import ENGLISH, PLACES, listed, stems
from react_kit.english.matching.likeness import (
    is_a,
    relation_cost,
    same_role,
    same_thing,
    words_left_over,
)
from react_kit.english.measures import measure_frame
from react_kit.english.reading.facts import Fact, Facts
from react_kit.english.words import is_superlative, kinds_of, name_key

_NO_VALUE, _EVERYWHERE = listed("no_value"), listed("everywhere")
_NO_PLACE = listed("no_place")
# Roles that can answer "where?" and "when?", if nothing better does.
_LOOSELY = {"where": {"to", "into", "through"}, "when": {"since", "from"}}
_MEASURED_ALONG = {"from", "to", "through", "across", "above"}  # "It runs 40 km from Vel to Tay."
_LASTING = stems(listed("lasting"))
_Roles = list[tuple[str, Phrase]]


class Match(NamedTuple):
    cost: int  # The cheapest matches win.
    value: Phrase
    fact: Fact
    unplaced: tuple[str, ...] = ()  # Words left over. With any, the value is no answer.


def matches(
    asked: Frame, gap: Phrase, known: Mapping[Phrase, Phrase], facts: Facts
) -> Iterator[Match]:
    """`known` gives the value of each phrase in the question other than the gap."""
    wanted = asked.role_of(gap) or ""
    for fact in facts.related(asked.words):
        told = fact.frame
        if (cost := relation_cost(asked, told)) is None:
            continue
        spare = _spare_roles(asked, told, gap, known, facts)
        for role, value in spare:
            loosely = role in _LOOSELY.get(wanted, ()) and gap.gap != "who"
            if not (loosely or same_role(wanted, role, asked, told)):
                continue
            if not _could_fill(gap, value) or _is_its_own_answer(value, told):
                continue
            if (kind := _kind_cost(value, gap, role, asked, told, facts)) is None:
                continue
            rest = [each for each in spare if each[1] is not value]
            unplaced = [each.text for each in words_left_over(asked, told)]
            unplaced += _qualifiers(asked, told, rest)
            unplaced += [w.text for each in known.values() for w in facts.unaccounted(each, told)]
            other_role = role != wanted and "any" not in {role, wanted}
            stretch = cost + kind + other_role + _time_cost(asked, told, rest)
            yield Match(stretch, value, fact, tuple(unplaced))


def _spare_roles(
    asked: Frame, told: Frame, gap: Phrase, known: Mapping[Phrase, Phrase], facts: Facts
) -> _Roles:
    """What the fact says beyond the question. Nothing, if it lacks what the question says."""
    spare = list(told.roles)
    for wanted, phrase in asked.roles:
        if phrase is gap:
            continue
        for role, each in spare:
            if same_role(wanted, role, asked, told) and same_thing(known[phrase], each, facts):
                spare.remove((role, each))
                break
        else:
            return []
    return spare


def _is_its_own_answer(value: Phrase, told: Frame) -> bool:
    """Nothing is, so the sentence was misread."""
    return any(value.name == each.name for _, each in told.roles if each.name and each is not value)


def _could_fill(gap: Phrase, value: Phrase) -> bool:
    """Is it a time for "when", an amount for "how many", and so on?"""
    if gap.gap in {"when", "how"}:
        return value.is_time if gap.gap == "when" else value.is_amount
    if gap.gap in {"who", "where"} and (value.number or value.is_time):
        return False
    if gap.words and value.is_bare and all(each.among(gap.words) for each in value.words):
        return False  # "Which song did she write?" is not answered by "a song".
    if gap.words and ENGLISH.is_measure(gap.words[-1].lower) and not value.number:
        return False  # "At what temperature does it boil?" is not answered by "a kettle".
    if gap.gap == "where" and value.is_description and value.words[-1].lower in _NO_PLACE:
        return False
    is_one_plain_word = re.fullmatch("[a-z]*[a-rt-z]", value.text) and not value.name
    if gap.gap == "who" and is_one_plain_word:
        return False  # "Its mayor is popular."
    if value.pronoun and not value.name:
        return False  # We could not tell who "she" was.
    return bool(value.text) and name_key(value.text) not in _NO_VALUE


def _qualifiers(asked: Frame, told: Frame, rest: _Roles) -> list[str]:
    """What the fact says beyond the question that narrows it: "in Africa", "until 1990"."""
    is_about_now = not (asked.past or any(each.is_time for _, each in asked.roles))
    is_over = told.past and is_about_now
    can_end = is_over and not asked.any_time and _can_end(asked, told)
    is_a_record = told.is_attribute and any(map(is_superlative, told.words))
    found = []
    for role, each in rest:
        if role in {"until", "before"} or (each.is_time and role in {"to", "between"}):
            narrows = is_over
        elif each.date:
            narrows = can_end or (is_over and told.form == "measure")
        elif role == "target" and told.is_attribute:  # The longest in Fiji is not the longest.
            narrows = name_key(each.text) not in _EVERYWHERE
        else:  # "2 kg at birth", "the longest after the Tay"
            narrows = is_a_record or (told.form == "measure" and role not in _MEASURED_ALONG)
        if narrows:
            found.append(
                each.text if role in {"when", "where", "target"} else f"{role} {each.text}"
            )
    if is_a_record:  # "in northern Fiji"
        places = [each for _, each in told.roles[1:] if each.name]
        asked_about = [w for _, each in asked.roles for w in each.words]
        found += [
            w.text for each in places for w in each.words if not (w.kind or w.among(asked_about))
        ]
    return found or (["was" if told.is_attribute else told.words[-1].text] if can_end else [])


def _can_end(asked: Frame, told: Frame) -> bool:
    """Whoever wrote Tides is still its author. Whoever led a club need not be its leader."""
    relation = told.words[-1]
    if relation.stem in _LASTING:
        return True
    if relation.among(FOR_GOOD) or relation in (KIND, LOCATED):
        return False
    return told.is_attribute or (asked.form != "noun" and told.roles[0][0] == "doer")


def _time_cost(asked: Frame, told: Frame, rest: _Roles) -> int:
    """A fact with no date, and in the question's tense, is the better one."""
    is_dated = any(each.is_time for _, each in rest)
    return 2 * is_dated + (told.past != asked.past) if told.is_attribute else 0


def _kind_cost(
    value: Phrase, gap: Phrase, role: str, asked: Frame, told: Frame, facts: Facts
) -> int | None:
    """Hold the value against the "river" in "Which river...?"."""
    if not value.number and not gap.words and ENGLISH.is_measure(asked.words[-1].lower):
        return 1  # "Its depth is a mystery to all" may be true, but a number would be better.
    if gap.gap != "what" or not gap.words or gap.words[-1].among(told.words):
        return 0
    kind = gap.words[-1]
    if fits := is_a(value, kind, facts):
        return 0
    if value.is_amount and kind.among(measure_frame(value, value).words):
        return 0  # Its unit shows that 90 °C is a temperature.
    if told.words == (KIND,) or value.number:
        return None
    if asked.words == (LOCATED,) and role != "where":
        return None  # Many things are in a place, so here only the kind picks one out.
    sorts = kinds_of(facts.kinds(value))
    if asked.words[-1].like(LOCATED) and not kind.kind and sorts & PLACES:
        return None  # Asked which river it is on, its country is no help.
    may_be_inside = role in {"where", "from"} and kind.kind in PLACES
    if kind.kind and sorts and kind.kind not in sorts and not may_be_inside:
        return None  # A firm is no person.
    return 1 if fits is None else 2
