"""Fill in a call: from the request, from what was said before, or by finding the value first."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import product
from typing import Any

from react_kit.english.evidence import STRONG, argument, evidence, from_data
from react_kit.english.grammar import Phrase
from react_kit.english.lexicon import RESTRICTIVE, UNITS, stems
from react_kit.english.reading.values import say
from react_kit.english.signatures import LIGHT, Signature, Slot, same_action
from react_kit.english.terms import (
    STATE_WORDS,
    SYNONYMS,
    Term,
    Terms,
    has_pronoun,
    likeness,
    listed,
    mentions,
    read_terms,
    words_of,
)
from react_kit.english.values import Candidate, candidates, link_to
from react_kit.english.words import Words
from react_kit.models.mock.arguments import Assignment, assignments
from react_kit.models.mock.choosing import verb_fit
from react_kit.models.mock.goals import Act, Goal, Outcome, Stuck, Value, cannot_place
from react_kit.models.mock.recalling import recall
from react_kit.models.mock.records.chains import MAX_CALLS, Attempt
from react_kit.models.mock.scratchpad import Scratchpad

MAX_WAITING = 2  # Tools that wait, one behind another, for an input.
_PLURAL = {"them", "they", "their", "those", "these", "both", "all", "each", "every"}
_LINKING = stems(listed("linking"))


class Filler:
    def __init__(self, pad: Scratchpad, pursue: Callable[[Goal], Outcome]) -> None:
        self.pad, self.pursue = pad, pursue
        self.waiting: list[Signature] = []

    def attempts(self, tool: Signature, goal: Goal) -> Iterator[Attempt | Act | Stuck]:
        """Ways to call a tool for a goal, likeliest first. A change has only one."""
        ways = list(assignments(tool, goal, self.pad.things))
        direct = [each for each in ways if not self._has_a_better_source(each)]
        if not tool.changes_things:
            # With several parameters, a second guess at one is a guess at them all.
            ways = (
                ways[:1]
                if len(tool.required) > 1
                and not ways[0].missing
                and direct[:1] == ways[:1]
                and len(ways[0].guesses) > 1
                else ways
            )
            ways = ways[:1] if ways[0].doubt else ways
            yield from (
                self._complete(each, goal)
                for each in sorted(ways, key=lambda each: each not in direct)
            )
            return
        first = None
        for found in direct:
            outcome = self._complete(found, goal)
            first = first or outcome
            # A guess that leaves words over may have been a part of a description.
            if not isinstance(outcome, Stuck) or (outcome.question and outcome is first):
                first = outcome
                break
        yield from filter(None, [first])

    def _has_a_better_source(self, found: Assignment) -> bool:
        """A company's name is no ticker, if there is a tool that finds tickers."""
        for slot, (first, *_) in found.values.items():
            is_loose = (
                first.kind in {"name", "phrase"}
                and not first.text.isupper()
                and found.evidence[slot] < STRONG
            )
            for other in self.pad.tools if is_loose and slot.words else ():
                gives_it = (
                    other.sort == "function" and likeness(slot.words[0], other.gives[:1]) == 2
                )
                if (
                    gives_it
                    and other is not found.tool
                    and not (other.changes_things or other.lists or other.describes)
                ):
                    return True
        return False

    def _complete(self, found: Assignment, goal: Goal) -> Attempt | Act | Stuck:
        tool = found.tool
        if found.doubt:
            return Stuck(
                f"I cannot tell {found.doubt}.", question=f"Can you tell me {found.doubt}?"
            )
        values = {
            slot: [argument(slot, each) for each in sorted(given, key=lambda c: c.terms[0].start)]
            for slot, given in found.values.items()
        }
        placed, left = _account(found, goal.terms)
        used_up: set[Term] = set()
        for slot in tool.slots:
            if slot in values:
                continue
            mine = _terms_for(slot, found, left)
            more = (
                self._find(tool, slot, goal, mine, values)
                if slot.required
                else self._optional(tool, slot, goal)
            )
            if isinstance(more, Act | Stuck):
                return more
            if more[0]:
                values[slot] = more[0]
                used_up.update(more[1])
        if tool.changes_things and (unplaced := [each for each in left if each not in used_up]):
            words = cannot_place(unplaced)
            return Stuck(f"I changed nothing, because {tool.name} has no place for {words}.")
        if tool.changes_things and (rival := _contradiction(found, goal, self.pad.things)):
            return Stuck(
                f"I was given two values for {rival.name}.",
                question=f"Which {rival.spoken} do you mean?",
            )
        if _mixes_units(found):
            return Stuck("Those are in different units, and I know no conversions.")
        calls = _calls(values, crosses=not tool.changes_things)
        if not calls or len(calls) > 2 * MAX_CALLS:
            return Stuck(f"I cannot tell which values go together for {tool.name}.")
        is_a_guess = bool(found.guesses) or any(slot.takes == "query" for slot in values)
        return Attempt(tool, calls, frozenset(placed | used_up), is_a_guess)

    def _optional(self, tool: Signature, slot: Slot, goal: Goal) -> tuple[list[Any], list[Term]]:
        if tool.changes_things:
            return [], []
        if "all" in slot.options:  # The default may leave some out, and nobody asked for that.
            return ["all"], []
        is_theirs = slot.takes == "id" and tool.lists and has_pronoun(goal.terms)
        return (recall(self.pad, tool, slot, goal, set())[:1] if is_theirs else []), []

    def _find(
        self,
        tool: Signature,
        slot: Slot,
        goal: Goal,
        left: list[Term],
        values: dict[Slot, list[Any]],
    ) -> tuple[list[Any], list[Term]] | Act | Stuck:
        """The values for a parameter that the request leaves out, and the terms used."""
        said = {each.lower for each in goal.terms}
        names = [each for each in left if each.kind in {"name", "quoted", "code"}]
        taken = {str(each) for given in values.values() for each in given}
        is_new = any(
            each.lower in {"a", "an", "another", "new"} and mentions(each.right, slot.words)
            for each in goal.terms
        )
        is_new = is_new or (
            slot.takes in {"name", "text"}
            and slot is tool.required[0]
            and any(each.among(tool.topic) for each in slot.words)
            and any(same_action(each, "create") for each in tool.verbs[:1])
        )
        is_described = bool(names) or (
            bool(left) and tool.changes_things and not has_pronoun(goal.terms)
        )
        recalled_values = (
            [] if is_described or is_new else recall(self.pad, tool, slot, goal, taken)
        )
        is_unsure = tool.changes_things and any(
            each.lower in {"one", "either", "some"} and each.right.lower == "of"
            for each in (*goal.told, *goal.terms)
        )  # "One of them is lost."
        if not is_unsure and (len(recalled_values) == 1 or (recalled_values and said & _PLURAL)):
            return recalled_values, []
        if slot.options and not left and said & {"all", "every", "both"} and slot.required:
            return list(slot.options), []
        is_open = (
            f"Which {slot.spoken} do you mean?"
            if slot.takes in {"id", "path"} or slot.options or recalled_values
            else f"What {slot.spoken} should I use?"
        )
        missing = Stuck(
            f"{tool.name} needs a value for {slot.name}, and I have none.",
            question=is_open
            * (
                not left
                or all(each.kind == "word" and each.words[-1].stem in SYNONYMS for each in left)
                or (tool.changes_things and not names and len(left) < 2)
            ),
        )
        told = [
            each
            for each in goal.told
            if each.kind in {"name", "quoted"}
            and str(each.value) not in taken
            and not left
            and has_pronoun(goal.terms)
        ]
        has_a_subject = left or told or (not tool.changes_things and goal.context and not goal.slot)
        # A bare id asks for its own record, and not for whatever can be worked out from it.
        is_bare = len(goal.terms) == 1 and goal.terms[0].kind == "code" and not goal.slot
        # The verb of "Who packed it?" is what is asked, so finding an input may not use it up.
        asks_who_did = any(
            each.is_verb and each.left is goal.terms[0] and each.left.lower == "who"
            for each in left
        )
        if (
            recalled_values
            or is_new
            or is_bare
            or (asks_who_did and not goal.slot)
            or not has_a_subject
            or len(self.waiting) >= MAX_WAITING
            or not slot.words
        ):
            return missing
        subject = " and ".join(each.text for each in left if each.is_value)
        hints = tuple(each for each in goal.terms if each not in left)
        wanted = Goal(
            f"the {slot.spoken} for {subject}" if subject else f"the {slot.spoken}",
            "fact",
            terms=(
                *told,
                *(
                    each
                    for each in goal.terms
                    if each in left
                    or (
                        each.kind == "small"
                        and not each.matters
                        and not each.is_switch
                        and not told
                    )
                ),
            ),
            told=goal.told,
            context=(hints, *goal.context),
            slot=slot,
            hints=hints,
            is_for_a_change=tool.changes_things,
        )
        self.waiting.append(tool)
        outcome = self.pursue(wanted)
        self.waiting.pop()
        if isinstance(outcome, Stuck):
            return (
                missing
                if outcome.lacks_a_tool and missing.question
                else Stuck(f"{missing.reason} {outcome.reason}")
            )
        if isinstance(outcome, Act):
            return outcome
        data = outcome.data if isinstance(outcome, Value) else say(outcome)
        cells = data if isinstance(outcome, Value) and len(outcome.rows) > 1 else [data]
        found = list(
            dict.fromkeys(
                each
                for cell in cells
                if (each := from_data(tool, slot, cell)) is not None and not isinstance(each, list)
            )
        )
        if len(found) == 1 and str(found[0]) not in say(outcome).split()[:1] and self.pad.findings:
            # Of "9 °C and wet", only "wet" was the sky.
            self.pad.findings[-1] = self.pad.findings[-1]._replace(value=Phrase(str(found[0])))
        if len(found) > 1 and tool.changes_things and not said & {"all", "every", "both", "each"}:
            return Stuck(
                f"Several fit: {outcome.text}.", question=f"Which {slot.spoken} do you mean?"
            )
        return (
            (found, left)
            if found
            else Stuck(f"{missing.reason} I found {say(outcome)}, which does not fit it.")
        )


@lru_cache(maxsize=4096)
def _account(found: Assignment, terms: Terms) -> tuple[set[Term], list[Term]]:
    """The terms that an assignment places, and those that it leaves unexplained."""
    tool, placed = found.tool, set(found.placed)
    if tool.changes_things:
        placed.update(verb_fit(tool, terms, found)[1])
    options = [each for each in candidates(terms, tool) if each.kind == "option"]
    unused = {term for each in options for term in each.terms if not each.terms[0].is_verb}
    rest = [each for each in terms if each not in placed]
    unknown = {each for each in rest if each in unused or not _is_accounted_for(each, tool)}

    def is_part_of_one(term: Term) -> bool:
        """A word beside an unknown one belongs to its phrase, whatever it resembles."""
        is_beside = any(each in unknown and each.kind == "word" for each in (term.left, term.right))
        return (
            is_beside
            and term.kind == "word"
            and term.matters
            and not term.is_verb
            and mentions(term, tool.words) < 2
        )

    return placed, [each for each in rest if each in unknown or is_part_of_one(each)]


def _contradiction(found: Assignment, goal: Goal, things: Words) -> Slot | None:
    """An id for which a later remark gives another value: "Cancel order 5. No, it is order 6."."""
    for slot, given in found.values.items():
        own = {str(each.value) for each in given}
        told = [each for each in candidates(goal.told, found.tool) if str(each.value) not in own]
        if slot.takes in {"id", "path"} and any(
            evidence(found.tool, slot, each, things) >= STRONG for each in told
        ):
            return slot
    return None


def _mixes_units(found: Assignment) -> bool:
    """Is one length in metres and another in feet, for a tool that names no unit?"""
    units = [
        each.terms[0].right
        for given in found.values.values()
        for each in given
        if each.kind == "number"
    ]
    lengths = {
        each.unit
        for each in units
        if each.lower in UNITS and UNITS[each.lower].dimension == "extent"
    }
    return len(lengths) > 1 and not any(
        each.unit for each in read_terms(found.tool.spec.description)
    )


def _is_accounted_for(term: Term, tool: Signature) -> bool:
    """Is it one of the tool's own words, or one that asks for nothing?"""
    if tool.changes_things and (
        term.lower in {"when", "whenever", "once", "while", "tonight"}
        or (term.lower == "off" and term.is_switch)
    ):
        return False
    if (
        not term.matters
        or term.lower in {"each", "result"}
        or (term.lower == "another" and term.right.kind == "number")
        or (term.lower, term.right.lower) == ("ending", "in")
    ):
        return True
    if term.kind not in {"word", "name"} or (
        tool.changes_things and term.lower in {"full", "whole", "entire"}
    ):
        return False
    if (
        term.kind == "name"
        or term.is_degree
        or term.lower in STATE_WORDS
        or term.words[0].stem in RESTRICTIVE
    ):
        return mentions(term, tool.words) == 2 or (term.lower == "new" and not term.left.is_value)
    is_light = (
        (term.lower in LIGHT or term.words[0].stem in _LINKING)
        and (term.is_verb or term.left.text == ";")
        and term.lower not in STATE_WORDS
    )
    may_be_a_value = term.left.lower in {"with", "using", "as"} and not mentions(
        term,
        (
            *tool.topic,
            *(w for slot in tool.slots for w in slot.words),
            *words_of(" ".join(tool.verbs)),
        ),
    )
    if (
        may_be_a_value
        and tool.changes_things
        and any(each.type == "string" and not each.required for each in tool.slots)
    ):
        return False
    if term.left.text == ";" and not is_light:  # The verb of a second command.
        return False
    own = (*tool.topic, *tool.gives, *(each for slot in tool.slots for each in slot.words))
    return (
        mentions(term, tool.words) == 2
        or bool(mentions(term, own))
        or is_light
        or term.lower in {"called", "named", "titled", "saying"}
    )


def _terms_for(slot: Slot, found: Assignment, left: list[Term]) -> list[Term]:
    """Of the terms left, those that may describe this parameter: after "from", for `source`."""
    links = {each.link for each in found.missing} & {"from", "to"}
    if len(found.missing) < 2 or not links:
        return left
    governed = [(each, link_to(Candidate((each,), each.kind, None))) for each in left]
    return [
        each
        for each, link in governed
        if link == slot.link or (link not in links and slot.link not in links)
    ]


def _calls(values: dict[Slot, list[Any]], crosses: bool) -> list[dict[str, Any]]:
    """One call for each value of a parameter that has several. Lists of one length go in step."""
    columns = {
        slot.name: [
            [item for each in given for item in (each if isinstance(each, list) else [each])]
        ]
        if slot.is_list
        else given
        for slot, given in values.items()
    }
    lengths = {len(each) for each in columns.values()} - {1}
    if len(lengths) > 1:
        return (
            [dict(zip(columns, row, strict=True)) for row in product(*columns.values())]
            if crosses
            else []
        )
    count = max(lengths, default=1)
    return [{name: each[n % len(each)] for name, each in columns.items()} for n in range(count)]
