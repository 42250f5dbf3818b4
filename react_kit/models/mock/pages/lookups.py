"""Solve the steps that the grammar plans: look-ups, checks, comparisons and units."""

from dataclasses import replace
from typing import TYPE_CHECKING

from react_kit.english.frames import LOCATED
from react_kit.english.grammar import Phrase
from react_kit.english.lexicon import PLACES, SIZES, UNITS
from react_kit.english.matching.likeness import is_a
from react_kit.english.planning.plan import (
    Check,
    Compare,
    Given,
    InUnit,
    It,
    Lookup,
)
from react_kit.english.reading.observations import read_value
from react_kit.english.reading.values import as_amount, say, size_of, units
from react_kit.english.terms import read_terms
from react_kit.english.words import has, spell
from react_kit.models.mock.goals import Act, Goal, Outcome, Stuck
from react_kit.models.mock.pages.checking import check
from react_kit.models.mock.pages.finder import Finder
from react_kit.models.mock.pages.places import widen

if TYPE_CHECKING:
    from react_kit.models.mock.thinker import Thinker


class Lookups:
    def __init__(self, thinker: "Thinker") -> None:
        self.thinker, self.pad, self.finder = thinker, thinker.pad, Finder(thinker.actor)

    def solve(self, node: Lookup | Check | Compare | InUnit | It) -> Outcome:
        match node:
            case Lookup():
                return self._look_up(node)
            case Check(lookup, claim):
                values = self.thinker.solve_all([*lookup.parts.values(), claim])
                if not isinstance(values, list):
                    return values
                return check(self.finder, lookup, values[:-1], claim=values[-1])
            case Compare():
                return self._compare(node)
            case InUnit():
                return self._convert(node)
            case It(answer, subject):
                found = self.thinker.solve(answer)
                is_no_name = isinstance(found, Phrase) and not found.name[:1].isupper()
                return self.thinker.solve(subject) if is_no_name else found

    # Look-ups

    def _look_up(self, node: Lookup) -> Outcome:
        values = self.thinker.solve_all(node.parts.values())
        if not isinstance(values, list):
            return self._without_naming_the_part(node) or values
        if values and self._is_its_own_answer(node, values):
            return values[0]
        value = self.finder.find(node, values)
        if not isinstance(value, Act) and self._is_the_place_asked_for(node, values):
            return values[0]
        return self._as_asked(node, value) if isinstance(value, Phrase) else value

    def _without_naming_the_part(self, node: Lookup) -> Phrase | Stuck | None:
        """Here "its roof is 9 metres high" gives the height of a roof that has no name to find."""
        (phrase, part), *others = node.parts.items()
        if others or not isinstance(part, Lookup) or len(phrase.links) != 1:
            return None
        owner = self.thinker.solve_all(part.parts.values())
        if not isinstance(owner, list) or len(owner) != 1:
            return None
        link, _ = phrase.links[0]
        return self.finder.recall(node, [replace(phrase, links=[(link, owner[0])])])

    def _is_its_own_answer(self, node: Lookup, values: list[Phrase]) -> bool:
        frame, value, noun = node.frames[0], values[0], node.relation
        if frame.is_attribute and value.is_amount and not isinstance(node.subject, Given):
            # "How big is the population of Fiji?"
            sizes = [each for each in value.words if each.lower in SIZES]
            return all(each.among(frame.words) for each in sizes) and not has(frame.words, "old")
        is_one_noun = frame.form == "noun" and len(frame.words) == len(values) == 1
        if is_one_noun and noun.kind in PLACES and noun.lower != "capital":
            return bool(is_a(value, noun, self.pad.facts))  # "the city of Suva"
        return False

    def _is_the_place_asked_for(self, node: Lookup, values: list[Phrase]) -> bool:
        """Asked which town its office is in, we found the office to be a town. We stop there."""
        kinds = [each for each in node.gap.words[-1:] if each.kind in PLACES]
        if not (kinds and values and node.relation.like(LOCATED)) or isinstance(
            node.subject, Given
        ):
            return False
        return bool(is_a(values[0], kinds[0], self.pad.facts))

    def _as_asked(self, node: Lookup, value: Phrase) -> Outcome:
        """The year of a date for "which year", and the country of a town for "which country"."""
        gap = node.gap
        if gap.gap == "where" and not gap.words and value.nearby and not gap.nearby:
            return replace(value, text=f"near {value.text}")
        if not gap.words or gap.words[-1].lower == "place":
            return value
        if gap.gap == "when":
            if gap.words[-1].lower == "year" and value.date and value.date.year > 0:
                return replace(value, text=str(value.date.year))
            if value.text.isdecimal() and gap.words[-1].lower in {"day", "month"}:
                return Stuck(f"I read the year, {value.text}, but not the {gap.words[-1].lower}.")
        elif any(frame.role_of(gap) in {"where", "from"} for frame in node.frames):
            place = widen(self.finder, value, gap.words[-1])
            if place is value and value.nearby and not gap.nearby and gap.words[-1].kind in PLACES:
                return Stuck(f"I read that it is near {say(value)}, but not that it is in it.")
            return place
        return value

    # Amounts

    def _compare(self, node: Compare) -> Outcome:
        amounts = self.thinker.amounts(node.amounts, same_unit=True)
        if not isinstance(amounts, list):
            return amounts
        to_the_day = all(each.date and each.date.month for each in amounts)
        sizes = [(size_of(each), each.date if to_the_day else ()) for each in amounts]
        best = max(sizes) if node.largest else min(sizes)
        tied = sizes.count(best) > 1
        self.pad.note(f"That is {' against '.join(map(say, amounts))}.")
        if tied and (node.things or amounts[0].is_time):
            return Stuck("From what I found, I cannot tell them apart.")
        if node.things:
            return self.thinker.solve(node.things[sizes.index(best)])
        return Phrase("yes" if sizes[0] == best and not tied else "no")

    def _convert(self, node: InUnit) -> Outcome:
        """A page may give it in both units. Otherwise it takes a tool."""
        value = self.thinker.solve(node.amount)
        if not isinstance(value, Phrase):
            return value
        wanted = [UNITS[each.lower].name for each in node.unit]
        for each in value, read_value(value.aside, self.pad.lexicon):
            if (amount := as_amount(each)) and units(amount) == wanted:
                return amount
        amount = as_amount(value) or value
        text = f"{say(amount)} in {spell(node.unit)}"
        result = self.thinker.actor.pursue(Goal(text, "fact", terms=read_terms(f"convert {text}")))
        if isinstance(result, Phrase) and result.number and not result.words:
            return replace(result, words=node.unit)
        return result
