"""Evaluate a plan against what has been observed. The first thing missing is the next goal."""

from collections.abc import Iterable
from dataclasses import replace

from react_kit.english.frames import LOCATED
from react_kit.english.grammar import Phrase
from react_kit.english.lexicon import PLACES, SIZES, UNITS
from react_kit.english.matching.likeness import is_a
from react_kit.english.planning.plan import (
    Arithmetic,
    Call,
    Check,
    Compare,
    FirstOf,
    Given,
    InUnit,
    It,
    Lookup,
    Node,
    Parts,
)
from react_kit.english.reading.observations import read_value
from react_kit.english.reading.values import as_amount, say, size_of, units
from react_kit.english.words import Word, content, has, is_superlative, spell, word
from react_kit.models.mock.acting.goals import Act, Goal, Outcome, Purpose, Stuck, Values
from react_kit.models.mock.acting.pursuit import Pursuit
from react_kit.models.mock.solving.checking import check
from react_kit.models.mock.solving.finder import Finder
from react_kit.models.mock.solving.places import widen
from react_kit.models.mock.solving.sums import Sum, unit_clash


class Solver:
    def __init__(self, pursuit: Pursuit) -> None:
        self.pursuit, self.finder = pursuit, Finder(pursuit)
        self._solved: dict[Node, Outcome] = {}

    def solve(self, node: Node) -> Outcome:
        if node not in self._solved:
            self._solved[node] = self._solve(node)
        return self._solved[node]

    def _solve(self, node: Node) -> Outcome:
        match node:
            case Given(value):
                return value
            case Lookup():
                return self._look_up(node)
            case Check(lookup, claim):
                values = self._all([*lookup.parts.values(), claim])
                if not isinstance(values, list):
                    return values
                return check(self.finder, lookup, values[:-1], claim=values[-1])
            case Arithmetic():
                return self._calculate(node)
            case Compare():
                return self._compare(node)
            case Call():
                return self._call(node)
            case InUnit():
                return self._convert(node)
            case It(answer, subject):
                found = self.solve(answer)
                is_no_name = isinstance(found, Phrase) and not found.name[:1].isupper()
                return self.solve(subject) if is_no_name else found
            case FirstOf(options):
                return self._first_of(options)
            case Parts(parts):
                values = self._all(parts)
                return Phrase("; ".join(map(say, values))) if isinstance(values, list) else values

    def _all(self, nodes: Iterable[Node]) -> list[Phrase] | Act | Stuck:
        """All the values, or the first thing that stands in the way."""
        values = []
        for node in nodes:
            if not isinstance(value := self.solve(node), Phrase):
                return value
            values.append(value)
        return values

    def _first_of(self, options: list[Node]) -> Outcome:
        """A value if any option has one, or else something to try, or else the first dead end."""
        outcomes = []
        for option in options:
            if isinstance(outcome := self.solve(option), Phrase):
                return outcome
            outcomes.append(outcome)
        return next((each for each in outcomes if isinstance(each, Act)), outcomes[0])

    # Look-ups

    def _look_up(self, node: Lookup) -> Outcome:
        values = self._all(node.parts.values())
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
        owner = self._all(part.parts.values())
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
            return bool(is_a(value, noun, self.pursuit.facts))  # "the city of Suva"
        return False

    def _is_the_place_asked_for(self, node: Lookup, values: list[Phrase]) -> bool:
        """Asked which town its office is in, we found the office to be a town. We stop there."""
        kinds = [each for each in node.gap.words[-1:] if each.kind in PLACES]
        if not (kinds and values and node.relation.like(LOCATED)) or isinstance(
            node.subject, Given
        ):
            return False
        return bool(is_a(values[0], kinds[0], self.pursuit.facts))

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

    def _amounts(self, nodes: list[Node], same_unit: bool) -> list[Phrase] | Act | Stuck:
        values = self._all(nodes)
        if not isinstance(values, list):
            return values
        amounts, measured = [], []
        for node, value in zip(nodes, values, strict=True):
            if not (amount := as_amount(value)):
                return Stuck(f'I need a number here, and "{say(value)}" is not one.')
            if amount.inexact:
                return Stuck(f'I need one exact number here, and "{say(value)}" is not one.')
            amounts.append(amount)
            # A bare number in the question takes whatever unit the fact has.
            if amount.words or not isinstance(node, Given | Arithmetic):
                measured.append(amount)
        return unit_clash(measured, same_unit, asked_for=_relations(nodes)) or amounts

    def _calculate(self, node: Arithmetic) -> Outcome:
        has_calculator = any(tool.sort == "calculator" for tool in self.pursuit.tools)
        whole = Sum(node, can_wait=lambda inner: has_calculator and inner not in self._solved)
        leaves = list(whole.leaves())
        amounts = self._amounts(leaves, same_unit=whole.keeps_its_unit())
        if not isinstance(amounts, list):
            return amounts
        if node.is_age and not all(each.date and each.date.month for each in amounts):
            years = " and ".join(map(say, amounts))
            return Stuck(
                f"I found {years}, but an age also turns on whether the birthday had come."
            )
        text = whole.written(dict(zip(leaves, amounts, strict=True)))
        given = [("", each) for each in amounts]
        result = self.pursuit.pursue(Goal(text, "sum", whole.tool_words(), given, [text]))
        measured = next((each for each in amounts if units(each) and each.words), None)
        if isinstance(result, Phrase) and measured and whole.keeps_its_unit():
            return replace(result, words=measured.words)
        return result

    def _compare(self, node: Compare) -> Outcome:
        amounts = self._amounts(node.amounts, same_unit=True)
        if not isinstance(amounts, list):
            return amounts
        to_the_day = all(each.date and each.date.month for each in amounts)
        sizes = [(size_of(each), each.date if to_the_day else ()) for each in amounts]
        best = max(sizes) if node.largest else min(sizes)
        tied = sizes.count(best) > 1
        self.pursuit.note(f"That is {' against '.join(map(say, amounts))}.")
        if tied and (node.things or amounts[0].is_time):
            return Stuck("From what I found, I cannot tell them apart.")
        if node.things:
            return self.solve(node.things[sizes.index(best)])
        return Phrase("yes" if sizes[0] == best and not tied else "no")

    def _convert(self, node: InUnit) -> Outcome:
        """A page may give it in both units. Otherwise it takes a tool."""
        value = self.solve(node.amount)
        if not isinstance(value, Phrase):
            return value
        wanted = [UNITS[each.lower].name for each in node.unit]
        for each in value, read_value(value.aside, self.pursuit.lexicon):
            if (amount := as_amount(each)) and units(amount) == wanted:
                return amount
        unit = Phrase(spell(node.unit), name=spell(node.unit), words=node.unit)
        amount = as_amount(value) or value
        text, words = f"{say(amount)} in {unit.text}", (word("convert"), *node.unit)
        result = self.pursuit.pursue(Goal(text, "advice", words, [("", amount), ("to", unit)]))
        if isinstance(result, Phrase) and result.number and not result.words:
            return replace(result, words=node.unit)
        return result

    # Calls

    def _call(self, node: Call) -> Outcome:
        purpose: Purpose = "command" if node.is_command else "advice"
        words = list(node.words)
        for _, phrase, _ in node.given:
            if _figures(phrase):  # In "the 3rd Fermat number", the name is the topic.
                words += content(phrase.name)
        if not self._some_tool_mentions(
            [*words, *(w for _, each, _ in node.given for w in each.words)]
        ):
            return self.pursuit.pursue(Goal(node.text, purpose, ()))  # Look nothing up for no tool.
        given: Values = []
        for link, phrase, part in node.given:
            if _figures(phrase) or (isinstance(part, Lookup) and self._names_a_tool(phrase)):
                # In "count the letters in banana", letters are no fact to find.
                words += [each for each in phrase.words if not each.number]
                given += [*_figures(phrase), *phrase.links]
                continue
            value = self.solve(part.answer if isinstance(part, It) else part)
            if not isinstance(value, Phrase):
                return value
            given.append((link, value))
            if isinstance(part, Given) and not link:
                words += [w for w in phrase.words if w.tag == "word" and w.lower not in UNITS]
        goal = Goal(node.text, purpose, tuple(words), given, look_up=self.finder.attribute)
        return self.pursuit.pursue(goal)

    def _some_tool_mentions(self, words: list[Word]) -> bool:
        tools = [tool for tool in self.pursuit.tools if tool.sort in {"special", "sql"}]
        return any(each.among(tool.words) for tool in tools for each in words)

    def _names_a_tool(self, phrase: Phrase) -> bool:
        """Are these words a tool's own, rather than something to find for it?"""
        if not phrase.text or any(map(is_superlative, phrase.words)):
            return False
        if any(linked.links or linked.clause for _, linked in phrase.links):
            return False
        tools = self.pursuit.special_tools
        return any(all(each.among(tool.words) for each in phrase.words) for tool in tools)


def _relations(nodes: list[Node]) -> list[Word]:
    return [each for node in nodes if isinstance(node, Lookup) for each in node.frames[0].words]


def _figures(phrase: Phrase) -> Values:
    """The numbers inside "the 10th prime" or "an 80 euro bill"."""
    numbers = [each for each in phrase.words if each.number]
    return [
        ("", Phrase(each.text, number=each.number, words=phrase.words[-1:])) for each in numbers
    ]
