"""Give the values in a request to a tool's parameters, so that the evidence adds up highest."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from react_kit.english.evidence import STRONG, argument, evidence
from react_kit.english.signatures import Signature, Slot
from react_kit.english.terms import Term, Terms, has_pronoun, mentions
from react_kit.english.values import Candidate, candidates, joined_by, labels, link_to
from react_kit.english.words import Words
from react_kit.models.mock.goals import Goal

__all__ = ["STRONG", "Assignment", "argument", "assignments"]

MAX_GUESSES = 3
_BEAM = 24  # Ways of pairing that are kept after each parameter.
_LISTING, _IN_ORDER = {",", "and", "or", "&", "plus"}, {",", "and", "by", "x", "to"}


class Pair(NamedTuple):
    slot: Slot
    value: Candidate
    score: float


@dataclass(eq=False)
class Assignment:
    """Which values go to which parameters. Several values for one parameter mean several calls."""

    tool: Signature
    values: dict[Slot, list[Candidate]] = field(default_factory=dict)
    evidence: dict[Slot, float] = field(default_factory=dict)
    placed: set[Term] = field(default_factory=set)  # The values, and the words that label them.
    doubt: str = ""  # Set if two values could be swapped.

    @property
    def missing(self) -> list[Slot]:
        return [each for each in self.tool.required if each not in self.values]

    @property
    def guesses(self) -> list[Candidate]:
        """The values that were given only because a parameter had to have one."""
        firsts = [(self.evidence[slot], found[0]) for slot, found in self.values.items()]
        return [each for score, each in firsts if score < STRONG or each.kind == "phrase"]

    def give(self, slot: Slot, value: Candidate, score: float) -> None:
        self.values.setdefault(slot, []).append(value)
        self.evidence.setdefault(slot, score)
        before, after = value.terms[0].left, value.terms[-1].right
        self.placed.update(value.terms, [before] * (before.kind == "compare"))
        is_asked_for = (
            link_to(value) == "of" and not self.tool.changes_things and not slot.is_numeric
        )
        self.placed.update(
            each for each in labels(value) if mentions(each, slot.words) and not is_asked_for
        )
        if slot.is_numeric and (after.unit or after.kind == "name"):  # Its unit, known or not.
            self.placed.add(after)

    def is_free(self, value: Candidate) -> bool:
        return not any(
            term in each.terms
            for found in self.values.values()
            for each in found
            for term in value.terms
        )


def assignments(tool: Signature, goal: Goal, things: Words) -> Iterator[Assignment]:
    """The likeliest assignment, and then others without its guesses.

    `things` are the words for what any tool has an id of: customer, order.
    """
    dropped: tuple[Candidate, ...] = ()
    for _ in range(MAX_GUESSES + 1):
        yield (found := _assign(tool, goal.terms, goal.told, things, dropped))
        if not found.guesses:
            return
        dropped += (found.guesses[0],)


@lru_cache(maxsize=4096)  # Each turn asks again. The result is shared, so nothing may change it.
def _assign(
    tool: Signature, terms: Terms, told: Terms, things: Words, dropped: tuple[Candidate, ...]
) -> Assignment:
    pairs = [each for each in _pairs(tool, terms, told, things) if each.value not in dropped]
    best, *others = _pairings(tool, pairs)
    found = Assignment(tool)
    for pair in best:
        found.give(*pair)
    # Names say little about where they go, so between two of them a slight lead is no lead.
    are_names = all(each.value.kind != "number" for each in best)
    margin = 0.5 * (are_names and not tool.changes_things and len(tool.required) > 1)
    ties = [
        each
        for each in others
        if _total(each) >= _total(best) - margin
        and {p.value for p in each} == {p.value for p in best}
    ]
    swapped = [pair for pair in best if ties and pair not in ties[0]]
    if swapped and not _order_decides(tool, swapped) and not found.missing:
        found.doubt = f"whether {swapped[0].value.text} is the {swapped[0].slot.spoken}"
    found.doubt = found.doubt or _rival_phrase(found, best, pairs)
    for slot, value, score in pairs:
        if (
            slot in found.values
            and found.is_free(value)
            and _is_another(found, Pair(slot, value, score), terms)
        ):
            found.give(slot, value, score)
    return found


def _rival_phrase(found: Assignment, best: tuple[Pair, ...], pairs: list[Pair]) -> str:
    """With several parameters, a guess between two runs of plain words is not worth a call."""
    if len(found.tool.slots) < 2 or found.tool.changes_things or found.missing:
        return ""
    loose = [each for each in best if each.value.kind == "phrase" and each.score < 3]
    if len(loose) > 1 and not any(link_to(each.value) == each.slot.link != "" for each in loose):
        return f"whether {loose[0].value.text} is the {loose[0].slot.spoken}"
    for slot, value, score in best:
        close = [each.value for each in pairs if each.slot is slot and each.score > score - 0.3]
        rivals = [
            each for each in close if found.is_free(each) and not joined_by(value, each, _LISTING)
        ]
        if value.kind == "phrase" and score < 3 and rivals:
            return f"whether {value.text} or {rivals[0].text} is the {slot.spoken}"
    return ""


def _pairs(tool: Signature, terms: Terms, told: Terms, things: Words) -> Iterator[Pair]:
    """Every pairing that has some evidence."""
    for value in (*candidates(terms, tool), *candidates(told, tool)):
        is_told = value.terms[0] not in terms
        if (
            value.kind == "phrase"
            and has_pronoun(terms)
            and not is_told
            and value.terms[0].left.tag != "preposition"
        ):
            continue  # "It" is likelier to be the value than a plain word is.
        for slot in tool.slots:
            score = evidence(tool, slot, value, things)
            if slot.required:
                is_loose = is_told and tool.changes_things and value.kind in {"number", "phrase"}
                is_pointed_to = (
                    has_pronoun(terms)
                    and value.kind == "number"
                    and sum(each.kind == "number" for each in told) == 1
                )
                needed = 3 if is_loose and not is_pointed_to else 0.01
            elif is_told or value.kind in {"phrase", "unit"} or not tool.required:
                needed = 3 - (value.kind == "code" or slot.takes == "query") * (2.5 - is_told * 2)
            else:
                is_the_only_one = (
                    sum(each.is_numeric and not each.required for each in tool.slots) == 1
                )
                needed = (
                    1 if slot.is_numeric and (is_the_only_one or not tool.changes_things) else 1.5
                )
            if (
                not slot.required
                and value.kind == "phrase"
                and value.rank >= 2
                and tool.changes_things
            ):
                needed = 2  # The description gives it as an example.
            elif (
                not slot.required
                and value.kind == "number"
                and (
                    value.terms[0].right.unit
                    or {value.terms[0].left.lower, value.terms[0].right.lower} & _LISTING
                )
            ):
                needed = 3
            if score >= needed:
                yield Pair(
                    slot,
                    value,
                    score * (0.6 if is_told else 1) if score < STRONG else score - 0.1 * is_told,
                )


def _pairings(tool: Signature, pairs: list[Pair]) -> list[tuple[Pair, ...]]:
    """Ways to give each parameter at most one value, best first. Ties keep their order."""
    ways: list[tuple[Pair, ...]] = [()]
    for slot in tool.slots:
        own = sorted(
            (each for each in pairs if each.slot is slot),
            key=lambda p: (-p.score, p.value.terms[0].start),
        )
        longer = [
            (*way, pair)
            for way in ways
            for pair in own[:6]
            if not any(term in each.value.terms for each in way for term in pair.value.terms)
        ]
        ways = sorted([*longer, *ways], key=lambda way: -_total(way))[:_BEAM]
    return ways


def _total(way: tuple[Pair, ...]) -> float:
    return round(
        sum(
            each.score + 2 if each.slot.required else each.score * (1 if each.score >= 3 else 0.4)
            for each in way
        ),
        3,
    )


def _order_decides(tool: Signature, swapped: list[Pair]) -> bool:
    """For a tool that only reads, "3 by 4" and "between A and B" may be taken in order."""
    if tool.changes_things or len(swapped) < 2:
        return False
    (slot, one, _), (_, other, _), *_ = swapped
    is_numbered = len(slot.name) == 1 or slot.name[-1].isdigit()
    return (
        is_numbered
        or ("quoted" in {one.kind, other.kind} and one.kind == other.kind)
        or joined_by(one, other, _IN_ORDER)
    )


def _is_another(found: Assignment, pair: Pair, terms: Terms) -> bool:
    """Is it one more value for a parameter that has one, as the 6 of "orders 5 and 6" is?"""
    first = found.values[pair.slot][0]
    if any(joined_by(each, pair.value, _LISTING) for each in found.values[pair.slot]):
        return True
    compares = any(each.lower in {"than", "between", "and", "or", "versus", "vs"} for each in terms)
    is_as_good = pair.score >= found.evidence[pair.slot] - 0.5 and pair.value.kind == first.kind
    is_plain = pair.score >= STRONG or (compares and first.kind not in {"number", "unit"})
    is_alike = (first.terms[0] in terms) == (pair.value.terms[0] in terms)
    return (
        is_as_good
        and is_plain
        and is_alike
        and not found.tool.changes_things
        and (first.kind != "phrase" or "than" in {each.lower for each in terms})
    )
