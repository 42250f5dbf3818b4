"""Give the values in a request to a tool's parameters, by the evidence for each pairing."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from react_kit.english.lexicon import UNITS
from react_kit.english.signatures import Signature, Slot, same_action, shape
from react_kit.english.terms import (
    CURRENCIES,
    DATA,
    Term,
    has_pronoun,
    likeness,
    mentions,
    outwards,
    read_terms,
    words_of,
)
from react_kit.english.values import Candidate, candidates, labels, link_to, listed_together
from react_kit.english.words import Words
from react_kit.models.mock.goals import Goal
from react_kit.models.mock.records import VALUE, amount, is_id, spaced

STRONG = 4  # Evidence that settles which parameter a value is for: a label, a format or an option.
MAX_GUESSES = 3
_PEOPLE, _PLACES = words_of(DATA["asks"]["who"]), words_of(DATA["asks"]["where"])
_TIMES = words_of(f"{DATA['asks']['when']} end period departure arrival check")
# The evidence that a kind of value gives for each kind of parameter. At 0, it needs a label too.
_FITS: dict[str, dict[str, float]] = {
    "date": {"date": 4, "number": 0},
    "time": {"time": 4, "date": 1},
    "email": {"email": 4},
    "url": {"url": 4, "path": 2},
    "path": {"path": 4, "quoted": 0.5, "code": 0.5, "name": 0, "phrase": 0},
    "unit": {"unit": 3, "name": 0.5, "quoted": 0.5},
    "id": {"code": 2, "quoted": 1, "number": 0.5, "path": 0.5, "name": 0, "phrase": 0},
    "text": {"quoted": 2.5, "wording": 1, "name": 0.5, "phrase": 0.5, "code": 0.25},
    "query": {
        "quoted": 2,
        "name": 2,
        "code": 1,
        "email": 1,
        "path": 1,
        "wording": 1,
        "phrase": 0.75,
    },
    "name": {"quoted": 2, "name": 1.75, "code": 1, "path": 1, "wording": 1, "phrase": 0.5},
    "": {"name": 1.5, "quoted": 1.5, "code": 1.5, "phrase": 0.5, "wording": 0.6, "path": 0.5}
    | {"email": 0.5, "url": 0.5, "number": 0.1, "unit": 0, "date": 0, "time": 0},
}


@dataclass(eq=False)
class Assignment:
    """Which values go to which parameters. Several values for one parameter mean several calls."""

    tool: Signature
    values: dict[Slot, list[Candidate]] = field(default_factory=dict)
    placed: set[Term] = field(default_factory=set)  # The values, and the words that label them.
    evidence: dict[Slot, float] = field(default_factory=dict)
    doubt: str = ""  # Set if two values could be swapped.

    @property
    def missing(self) -> list[Slot]:
        return [each for each in self.tool.required if each not in self.values]

    @property
    def guesses(self) -> list[Candidate]:
        """The values that were given only because a parameter had to have one."""
        return [
            found[0]
            for slot, found in self.values.items()
            if self.evidence[slot] < STRONG or found[0].kind == "phrase"
        ]

    def give(self, slot: Slot, candidate: Candidate, evidence: float) -> None:
        self.values.setdefault(slot, []).append(candidate)
        self.evidence.setdefault(slot, evidence)
        self.placed.update(candidate.terms)
        for term in labels(candidate):
            is_its_unit = term.unit and term is candidate.terms[-1].right and slot.is_numeric
            if is_its_unit or mentions(term, slot.words):
                self.placed.add(term)
        if candidate.terms[0].left.kind == "compare":
            self.placed.add(candidate.terms[0].left)


def assignments(tool: Signature, goal: Goal, things: Words) -> Iterator[Assignment]:
    """The likeliest assignment, and then others without its guesses.

    `things` are the words for what any tool has an id of: customer, order.
    """
    pool = candidates(goal.terms, tool)
    for _ in range(MAX_GUESSES + 1):
        found = _assign(tool, goal, pool, things)
        yield found
        if not (guess := next((each for each in found.guesses if each in pool), None)):
            return
        pool = [each for each in pool if each is not guess]


def _assign(tool: Signature, goal: Goal, pool: list[Candidate], things: Words) -> Assignment:
    found = Assignment(tool)
    sources = [pool, candidates(goal.told, tool)]
    if has_pronoun(goal.terms):  # Then "it" is likelier to be the value than any plain word is.
        sources[0] = [
            each
            for each in pool
            if each.kind != "phrase" or each.terms[0].left.tag == "preposition"
        ]
    for source in sources:
        pairs = [
            (score, slot, each)
            for slot in tool.slots
            if slot not in found.values
            for each in source
            if (score := evidence(tool, slot, each, things)) > 0
            and (source is sources[0] or score >= STRONG or _is_plain(slot, each, tool))
        ]
        _pair_off(found, pairs)
    return found


def _is_plain(slot: Slot, candidate: Candidate, tool: Signature) -> bool:
    """May a value that was only mentioned in passing be used with no label?"""
    return slot.required and (not tool.changes_things or candidate.kind not in {"number", "phrase"})


def _pair_off(found: Assignment, pairs: list[tuple[float, Slot, Candidate]]) -> None:
    """Best evidence first. What is left may join the parameter that has its like."""
    tool = found.tool
    pairs.sort(key=lambda pair: (-pair[0], not pair[1].required))
    used: set[Term] = {
        term for values in found.values.values() for each in values for term in each.terms
    }

    def is_free(candidate: Candidate) -> bool:
        return used.isdisjoint(candidate.terms)

    def take(score: float, slot: Slot, candidate: Candidate) -> None:
        found.give(slot, candidate, score)
        used.update(candidate.terms)

    for score, slot, each in pairs:
        if slot in found.values or not is_free(each) or not (slot.required or score >= 3):
            continue
        tied = [(s, c) for n, s, c in pairs if n == score and s not in found.values and is_free(c)]
        swaps = [
            c
            for s, c in tied
            if s is not slot and s.required and c is not each and (s, each) in tied
        ]
        if swaps and not _order_decides(tool, slot, each, swaps[0]):
            found.doubt = f"which of {each.text} and {swaps[0].text} is the {slot.spoken}"
        take(score, slot, each)
        if (score >= STRONG and not swaps) or slot.is_list:  # "Orders 5 and 6" are both orders.
            for _, other, more in pairs:
                if other is slot and is_free(more) and listed_together(each, more):
                    take(score, slot, more)
    for score, slot, each in pairs:
        if not is_free(each):
            continue
        if slot in found.values:
            first = found.values[slot][0]
            is_another = score >= found.evidence[slot] - 1 and each.kind == first.kind != "phrase"
            if listed_together(first, each) or (is_another and not tool.changes_things):
                take(score, slot, each)
        elif _may_be_optional(tool, slot, each, score):
            rivals = [s for n, s, c in pairs if c is each and s not in found.values and n >= score]
            if rivals == [slot]:
                take(score, slot, each)


def _order_decides(tool: Signature, slot: Slot, one: Candidate, other: Candidate) -> bool:
    """For a tool that only reads, "3 by 4" and "between A and B" may be taken in order."""
    is_numbered = len(slot.name) == 1 or slot.name[-1].isdigit()
    return not tool.changes_things and (
        is_numbered or listed_together(one, other) or one.kind != "number"
    )


def _may_be_optional(tool: Signature, slot: Slot, candidate: Candidate, score: float) -> bool:
    if candidate.kind in {"phrase", "unit"} or (tool.lists and slot.takes != "query" and score < 2):
        return False
    return score >= (1.5 if tool.changes_things or not slot.is_numeric else 1)


# Evidence


def evidence(tool: Signature, slot: Slot, candidate: Candidate, things: Words = ()) -> float:
    """How strongly a value belongs to a parameter. At 0 it does not."""
    fit = _format_fit(tool, slot, candidate)
    link = _link_fit(tool, slot, candidate)
    if fit is None or link is None:
        return 0
    said = labels(candidate)
    scores = sorted((_label_fit(slot, each) for each in said), reverse=True) or [0]
    if candidate.kind == "phrase" and scores[0] < STRONG:  # Any two words may be a little alike.
        scores = [min(scores[0], 0.5)]
    label = scores[0] + 0.25 * sum(scores[1:])
    before = candidate.terms[0].left
    is_anothers = (
        before in said and mentions(before, things) == 2 and not mentions(before, slot.words)
    )
    if is_anothers and candidate.kind in {"number", "code"} and label < STRONG:
        return 0  # Customer 12 is not order 12.
    if not fit and (label < 3 or (tool.changes_things and slot.takes == "id")):
        return 0
    return fit + label + link + candidate.rank


def _format_fit(tool: Signature, slot: Slot, candidate: Candidate) -> float | None:
    kind, text = candidate.kind, candidate.text
    if slot.options or slot.type == "boolean" or candidate.slot:
        return 6 + len(candidate.terms) / 10 if candidate.slot is slot else None
    if kind == "list" or slot.type in {"object", "array"}:
        return 3 if kind == "list" and slot.is_list else None
    if slot.is_numeric:
        return _number_fit(tool, slot, candidate) if kind == "number" else None
    if kind == "number" and candidate.terms[0].right.unit and not mentions_amount(slot):
        return None if slot.takes else 0
    if (
        kind == "phrase"
        and tool.changes_things
        and slot.takes == "text"
        and candidate.terms[0].left.tag in {"determiner", "owner"}
    ):
        return None  # "Send the report" does not send the word "report".
    if kind == "code" and slot.shapes:
        return 5 if shape(text) in slot.shapes else 0
    if kind in {"date", "time"} and not slot.takes and any(w.among(_TIMES) for w in slot.words):
        return 2
    needs_a_year = "yyyy" in f"{slot.description} {tool.spec.description}".lower()
    if kind == "date" and needs_a_year and not re.match(r"\d{4}-", candidate.value):
        return None  # We do not know what day it is.
    if slot.takes == "id" and (text.isupper() or "-" in text) and kind in {"name", "phrase"}:
        return 1.5
    if kind == "quoted" and len(candidate.value) == 1 and slot.name.startswith(("letter", "char")):
        return STRONG
    if kind == "number" and tool.changes_things and not slot.takes and not mentions_amount(slot):
        return 0
    return _FITS[slot.takes].get(kind)


def mentions_amount(slot: Slot) -> bool:
    """Is it named for a number, as it may be where there are no type hints?"""
    return any(
        each.among(words_of(f"{DATA['asks']['much']} duration temperature")) for each in slot.words
    )


def _number_fit(tool: Signature, slot: Slot, candidate: Candidate) -> float | None:
    after = candidate.terms[-1].right
    if slot.type == "integer" and candidate.value % 1:
        return None
    if candidate.text.startswith("#"):
        return 3 if slot.takes == "id" else 0
    if not after.unit:
        return 0.5 if slot.takes == "id" else 1
    if slot.takes == "id" or not takes_unit(tool, slot, after):
        return None
    measure = "rate" if after.unit == "percent" else _dimension(after)
    return 3.5 if any(each.among(slot.words) for each in words_of(measure)) else 1


def _dimension(unit: Term) -> str:
    if unit.unit in CURRENCIES.values():
        return "price money"
    known = UNITS[unit.lower].dimension if unit.lower in UNITS else ""
    return "length distance height width radius" if known == "extent" else known


def takes_unit(tool: Signature, slot: Slot, unit: Term) -> bool:
    """Two hours are not `minutes=2`, and 20% is not `amount=20`."""
    if unit.unit == "percent":
        said = f"{slot.name} {slot.description} {tool.spec.description}"
        return not tool.changes_things or bool(re.search(r"%|percent|pct|100", said))
    for text in (
        slot.spoken,
        slot.description,
        "" if len(tool.slots) > 2 else f"{tool.name.replace('_', ' ')} {tool.spec.description}",
    ):
        named = [
            each for each in read_terms(text) if each.unit not in {"", "degree", "per", "square"}
        ]
        named = [each for each in named if _dimension(each) == _dimension(unit)]
        if named and unit.unit != "degree":
            converts = text.startswith(tool.name.replace("_", " ")) and len(tool.slots) == 1
            ends_there = converts and len(named) == 1 and named[0].left.lower in {"to", "into"}
            units = [
                each.unit for each in named if not converts or each.left.lower not in {"to", "into"}
            ]
            return (unit.unit in units) if units else unit.unit != named[0].unit or not ends_there
    return True


def _label_fit(slot: Slot, label: Term) -> float:
    if label.lower in {"called", "named", "titled", "entitled"}:
        return STRONG if slot.takes == "name" else 0
    named = max((likeness(each, slot.words) for each in label.words), default=0)
    return [0, 3, STRONG][named] or [0, 1, 2][mentions(label, slot.described)]


def _link_fit(tool: Signature, slot: Slot, candidate: Candidate) -> float | None:
    link, is_compared = link_to(candidate), candidate.terms[0].left.kind == "compare"
    if link == slot.link != "" or (link == "with" and slot.name.startswith("new")):
        return 3
    if is_compared or (
        link == "as"
        and any(each.lower == "same" for each in outwards(candidate.terms[0], "left", 6))
    ):
        return None
    if {link, slot.link} == {"from", "to"}:
        return None
    if (
        link == "by"
        and candidate.kind == "number"
        and any(same_action(each, "set") for each in tool.verbs)
    ):
        return None  # "Change it by 2" does not set it to 2.
    if (
        link in {"in", "from"}
        and (slot.takes == "text" or slot.name == "word")
        and not tool.changes_things
    ):
        return 1
    wanted = (
        _PLACES
        if link in {"in", "at", "near", "around"}
        else _PEOPLE
        if link in {"by", "to"}
        else ()
    )
    is_a_name = slot.takes == "name" and link == "to"
    if not is_a_name and any(each.among(wanted) for each in slot.words if each.lower != "name"):
        return 1.5
    return -0.05 if slot.link in {"from", "to"} and link in {"", "of"} and slot.link == "to" else 0


# From a candidate to an argument


def argument(slot: Slot, candidate: Candidate) -> Any:
    """The value as the parameter's type."""
    value, after = candidate.value, candidate.terms[-1].right
    if candidate.slot or candidate.kind == "list":
        return value
    if candidate.kind == "number" and slot.is_numeric:
        wants_a_fraction = slot.type == "number" and not re.search(
            r"(?i)percent|pct|%|100", f"{slot.name} {slot.description}"
        )
        is_a_rate = re.search("rate|yield|probab|return|fraction|ratio", slot.name)
        return (
            round(value / 100, 12)
            if after.unit == "percent" and wants_a_fraction and is_a_rate
            else value
        )
    if candidate.kind == "unit" and "currency" in slot.name:
        return candidate.terms[0].unit
    return candidate.text if str(value).startswith("-") and candidate.kind == "date" else str(value)


def from_data(tool: Signature, slot: Slot, data: Any) -> Any:
    """A result's value as the parameter's type: 9 from "9 °C". None if it does not fit."""
    if data is None or isinstance(data, dict):
        return None
    if slot.is_list:
        return data if isinstance(data, list) else [data]
    if isinstance(data, list) or (slot.type == "boolean") != isinstance(data, bool):
        return None
    if slot.type == "boolean" or not (slot.options or slot.is_numeric):
        return data if slot.type == "boolean" else str(data)
    found = candidates(read_terms(re.sub(r"(?i)\bminus ", "-", str(data))), tool)
    fitting = [each for each in found if _format_fit(tool, slot, each) is not None]
    return argument(slot, fitting[0]) if len(fitting) == 1 else None


def key_fit(slot: Slot, key: str, cell: Any, noun: Words) -> float:
    """How well a field fills a parameter: 3 if they have one name, down to 1 if both are people."""
    if (
        cell is None
        or isinstance(cell, list | dict)
        or (slot.is_numeric and not amount(cell))
        or (slot.options and str(cell).lower() not in {str(each).lower() for each in slot.options})
    ):
        return 0
    is_a_code = isinstance(cell, int) or [each.kind for each in read_terms(str(cell)[:50])] in (
        ["code"],
        ["number"],
    )
    own = [each for each in slot.words if each.lower not in {"name", "title"}]
    said = [
        each
        for each in words_of(key)
        if each.lower not in {"id", "number", "name", "title", "code", "sku", VALUE}
    ]
    if slot.shapes and shape(str(cell)) in slot.shapes:
        return 2 + (key == spaced(slot.name))
    if not said:  # A bare `id` or `name` is that of whatever the record is about.
        same_sort = is_id(key) == (slot.takes == "id") or key == VALUE or key == spaced(slot.name)
        return 2.5 * (
            (
                same_sort
                and (
                    any(each.among(noun) for each in own)
                    or (slot.takes == "query" and not is_id(key))
                )
            )
            or (not own and key == spaced(slot.name))
        )
    if key == spaced(slot.name):
        return 3
    if (slot.takes == "id" and not (is_id(key) or is_a_code)) or (
        slot.takes != "id" and is_id(key)
    ):
        return 0
    if own and likeness(own[-1], said[-1:]) == 2:
        return 2
    if (slot.is_numeric and slot.takes != "id") or slot.takes in {"date", "time", "text", "query"}:
        return 0
    both = [
        group
        for group in (_PEOPLE[1:], _PLACES)
        if said[-1].among(group) and any(each.among(group) for each in own)
    ]
    return 1.5 if own and own[-1].like(said[-1]) else 1 if both else 0
