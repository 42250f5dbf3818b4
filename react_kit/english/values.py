"""The values that a request offers to a tool, and the words round each that say what it is."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby, pairwise, takewhile
from typing import Any

from react_kit.english.lexicon import ENGLISH, RESTRICTIVE
from react_kit.english.numbers import MONTHS
from react_kit.english.signatures import Signature, Slot, same_action
from react_kit.english.terms import (
    BINDING,
    CHANGING,
    EDGE,
    SYNONYMS,
    Term,
    Terms,
    listed,
    mentions,
    outwards,
    read_terms,
    same_state,
    spelt,
    words_of,
)

_BEFORE_A_LABEL = set("of is are was be the a an as to at = : # number no id equals being".split())
NAMING = {"called", "named", "titled", "entitled"}
_SWITCHES = {
    "on": True,
    "off": False,
    "true": True,
    "false": False,
    "enable": True,
    "disable": False,
}
_COUNTING = listed("totalling") | {"average", "number", "count", "difference", "next"}
_HONORIFIC = re.compile(rf"(?i)^(?:{'|'.join(sorted(listed('honorifics')))})\.? ")
_LANGUAGES = listed("languages")
_EVERY = {"all", "every", "each", "any", "some"}


@dataclass(frozen=True, eq=False)
class Candidate:
    """Terms that could be an argument."""

    terms: Terms
    kind: str  # A kind of Term; "unit"; "phrase" for plain words; "wording" for a run of text.
    value: Any
    slot: Slot | None = None  # For an option or a flag, the parameter that it is one of.
    rank: float = 0  # Breaks a tie between phrases.

    @property
    def text(self) -> str:
        return spelt(self.terms) or self.terms[0].text


@lru_cache(maxsize=4096)
def candidates(terms: Terms, tool: Signature) -> list[Candidate]:
    """Every run of terms that might be an argument for this tool. They can overlap."""
    found = [each for slot in tool.slots for each in _options(terms, slot, tool)]
    for term in terms:
        if term.unit not in {"", "per", "square"} or (
            mentions(term, tool.words) == 2
            and (term.left.kind == "number" or term.left.lower in {"in", "to", "into", "many"})
            and term.kind == "word"
            and not mentions(term, tool.topic)
        ):
            found.append(Candidate((term,), "unit", term.text))
        if (
            term.kind == "name"
            and term.left.kind == "number"
            and term.lower.endswith("s")
            and " " not in term.text
            and any(each.is_numeric for each in tool.required)
            and not tool.changes_things
        ):
            continue  # It is a unit that we do not know.
        if term.kind == "name" and (bare := re.sub(_HONORIFIC, "", term.text)) != term.text:
            found.append(
                Candidate((term,), "name", bare, rank=-0.01 if tool.changes_things else 0.01)
            )
        if (
            term.kind == "name"
            and mentions(term, (*tool.topic, *tool.gives)) == 2
            and term.lower not in _LANGUAGES
            and term.left.lower not in {"in", "to", "into"}
        ):
            continue  # The "BMI" of "What is my BMI?"
        if term.kind == "name" and term.lower in MONTHS and term.left.lower == "in":
            found.append(Candidate((term,), "date", term.value))
        elif term.is_value:
            inside = read_terms(term.value) if term.kind == "quoted" else ()
            found.append(Candidate((term,), term.kind, term.value))
            if len(inside) == 1 and inside[0].is_value and inside[0].kind != "name":
                found.append(Candidate((term,), inside[0].kind, inside[0].value))
    if any(each.type == "string" and not each.options for each in tool.slots):
        found += [*_wordings(terms, tool), *_phrases(terms, tool)]
    return found


def _options(terms: Terms, slot: Slot, tool: Signature) -> Iterator[Candidate]:
    if slot.type == "boolean":
        yield from _flags(terms, slot, tool)
    for option in slot.options:
        wanted = [each.stem for each in words_of(str(option))]
        for index, term in enumerate(terms):
            if term.is_negated or (
                term.kind == "small" and not term.is_switch and term.lower != "all"
            ):
                continue
            spelling = str(term.value or term.text).lower()
            if spelling == str(option).lower():
                yield Candidate((term,), "option", option, slot)
                continue
            runs = (
                terms[index:end]
                for end in range(index + 1, index + len(str(option).split("_")) + len(wanted) + 1)
            )
            run = next(
                (
                    r
                    for r in runs
                    if wanted and term.words and [w.stem for t in r for w in t.words] == wanted
                ),
                None,
            )
            has_digits = any(map(str.isdigit, str(option)))
            is_alike = (
                len(wanted) == 1
                and term.kind in {"word", "name"}
                and (
                    same_state(term.lower, str(option).lower())
                    or (term.unit and term.unit == read_terms(str(option))[0].unit)
                    or (
                        term.left is EDGE
                        and tool.changes_things
                        and same_action(term.lower, str(option))
                    )
                )
            )
            if (run or is_alike) and not has_digits:
                yield Candidate(run or (term,), "option", option, slot, 0 if run else -0.5)


def _flags(terms: Terms, slot: Slot, tool: Signature) -> Iterator[Candidate]:
    """True for "on" or "lock", and False for "off", "unlock" or "without a lock"."""
    own = [each for each in slot.words if each.lower not in {"include", "want", "show", "info"}]
    for term in terms:
        is_a_switch = term.lower in _SWITCHES and (term.kind != "small" or term.is_switch)
        opposite = words_of(
            term.lower.removeprefix("un").removeprefix("dis").removeprefix("de").removeprefix("in")
        )
        if is_a_switch and (slot.required or slot.name in _SWITCHES or slot.name == "enabled"):
            yield Candidate(
                (term,),
                "flag",
                _SWITCHES[term.lower] != (slot.name in {"off", "disabled", "muted"}),
                slot,
            )
        elif term.kind != "word" or (not slot.required and mentions(term, tool.topic) == 2):
            continue
        elif mentions(term, own):
            denial = tuple(
                each
                for each in outwards(term, "left", 3)
                if each.tag == "negation" or each.lower == "without"
            )
            yield Candidate((*denial, term), "flag", not denial, slot)
        elif any(each.stem == other.stem for each in opposite for other in own):
            yield Candidate((term,), "flag", False, slot)


def _is_the_tools(term: Term, tool: Signature) -> bool:
    """Is it a word that the tool uses of itself, and so no value for it?"""
    own = (*tool.topic, *(each for slot in tool.slots for each in slot.words))
    if not tool.changes_things:
        return mentions(term, (*own, *tool.gives)) == 2 and term.lower not in _LANGUAGES
    is_labelled = any(
        mentions(term.left, slot.words) == 2 and slot.takes != "id" for slot in tool.slots
    )
    return mentions(term, tool.words) == 2 or (
        mentions(term, own) == 1 and not is_labelled and term.right.kind != "word"
    )


def _wordings(terms: Terms, tool: Signature) -> Iterator[Candidate]:
    """Text with no quotes round it, after "called", or after the "to" of "a note to buy jam"."""
    counts_text = (
        not tool.changes_things
        and len(tool.required) == len(tool.slots) == 1
        and tool.slots[0].takes == "text"
    )
    for index, term in enumerate(terms):
        follows = _is_the_tools(term.left, tool) or term.left.lower == "me" or term.left.tag == "be"
        is_an_errand = term.lower == "to" and term.right.lower in ENGLISH.verbs and follows
        is_a_report = (
            term.lower == "that" and (term.left.is_value or follows) and tool.changes_things
        )
        if (counts_text and term.lower in {"in", "of"} and follows) or is_a_report:
            run = list(terms[index + 1 :])
        elif term.lower in NAMING or is_an_errand:
            run = list(takewhile(lambda t: not _ends_a_wording(t, tool), terms[index + 1 :]))
        else:
            continue
        while run and run[-1].kind in {"small", "symbol"} and not is_a_report:
            run.pop()
        if len(run) > 1 and not any(each.kind == "quoted" for each in run):
            yield Candidate(tuple(run), "wording", spelt(run), rank=2)


def _ends_a_wording(term: Term, tool: Signature) -> bool:
    is_an_option = any(
        term.lower == str(each).lower() for slot in tool.slots for each in slot.options
    )
    is_a_literal = term.is_value and term.kind != "name"
    return (
        is_a_literal
        or is_an_option
        or term.lower in {",", ";", "with"}
        or _is_the_tools(term, tool)
    )


def _phrases(terms: Terms, tool: Signature) -> Iterator[Candidate]:
    """Runs of plain words that the tool does not use itself: "dentist", "budget review"."""
    for is_free, group in groupby(terms, lambda term: _is_free(term, tool)):
        run = tuple(group)
        is_an_object = run[0].left.tag == "preposition" or (
            run[0].left.left is EDGE and run[0].left.is_verb
        )
        is_an_object = is_an_object or (
            run[0].left.lower in {",", "and"} and any(each.is_list for each in tool.slots)
        )
        while run[len(run) - 1 :] and run[-1].is_verb and (len(run) > 1 or not is_an_object):
            run = run[:-1]
        if (
            not is_free
            or not run
            or any(b.left is not a for a, b in pairwise(run))
            or _is_no_value(run, tool)
        ):
            continue
        is_an_example = all(mentions(each, tool.examples) == 2 for each in run)
        is_a_field = all(
            each.words[-1].stem in SYNONYMS or mentions(each, tool.words) == 2 for each in run
        )
        follows_a_link = any(each.tag == "preposition" for each in outwards(run[0], "left", 2))
        rank = 2 if is_an_example else 0.2 * follows_a_link - 0.3 * is_a_field
        if len(run) > 1 and not tool.changes_things:
            # The last word of "dentist location" may be the field that is asked for.
            comes_first = run[-1].words[-1].stem in SYNONYMS or mentions(run[-1], tool.words)
            yield Candidate(
                run[:-1], "phrase", spelt(run[:-1]), rank=rank + (0.01 if comes_first else -0.01)
            )
            is_a_verb = run[0].lower in CHANGING or run[0].left.lower == "who"
            yield Candidate(
                run[1:],
                "phrase",
                spelt(run[1:]),
                rank=rank
                + (0.02 if is_a_verb and run[0].left.tag not in {"determiner", "owner"} else -0.02),
            )
        yield Candidate(run, "phrase", spelt(run), rank=rank)


def _is_free(term: Term, tool: Signature) -> bool:
    if (
        term.kind != "word"
        or not term.matters
        or term.lower in BINDING | NAMING | _COUNTING | {"result", "say"}
    ):
        return False
    is_the_command = term.left is EDGE and (term.is_verb or tool.changes_things)
    is_a_unit = term.unit and (
        term.left.kind == "number" or term.left.lower in {"in", "to", "into"}
    )
    is_asked_for = term.left.lower in {"how", "many", "much"} and (
        term.left.lower == "how" or term.words[-1].stem in SYNONYMS or term.right.kind == "word"
    )
    narrows = term.is_degree or term.words[0].stem in RESTRICTIVE
    return not (is_the_command or is_a_unit or is_asked_for or narrows or _is_the_tools(term, tool))


def _is_no_value(run: Terms, tool: Signature) -> bool:
    """Is it what is asked for, or a part of a description such as "every lamp that is on"?"""
    before, after = run[0].left, run[-1].right
    if (before.tag in {"wh", "possessive"} and before.lower != "who") or before.lower in {
        "its",
        "their",
        "his",
        "her",
        "same",
    }:
        return True
    is_a_field = all(each.words[-1].stem in SYNONYMS for each in run)
    if (
        (after.lower == "of" and before.lower == "the")
        or (is_a_field and after.lower in {"of", "for"})
        or after.kind == "code"
    ):
        return True
    if after.kind == "number" and after.right.kind != "word" and before.tag == "preposition":
        return True  # It is the label of that number.
    narrows = (
        before.is_degree
        or before.lower in _EVERY
        or any(each.stem in RESTRICTIVE for each in before.words)
    )
    return tool.changes_things and (narrows or after.tag == "wh")


def _ends_of_list(candidate: Candidate) -> tuple[Term, Term]:
    """The first and last of "5, 6 and 7", since a label at one end holds for them all."""
    ends = []
    for term, side in (candidate.terms[0], "left"), (candidate.terms[-1], "right"):
        while True:
            beyond, joined = getattr(term, side), False
            while beyond.lower in {",", "and", "or", "&", "the"}:
                beyond, joined = getattr(beyond, side), joined or beyond.lower != "the"
            earlier = term if side == "right" else beyond
            if earlier.left.lower in {"and", "or"} and earlier.right.text == ",":
                break  # The list ended with "and 4".
            if (
                not joined
                or beyond.kind != term.kind
                or not (
                    term.is_value
                    or (
                        side == "left"
                        and beyond.left.lower.endswith("s")
                        and beyond.left.kind == "word"
                    )
                )
            ):
                break
            term = beyond
        ends.append(term)
    return ends[0], ends[1]


def labels(candidate: Candidate) -> list[Term]:
    """The words beside a value that may say what it is: "order" in "order 5"."""
    first, last = _ends_of_list(candidate)
    before = list(outwards(first, "left", 7))
    if [each.lower for each in before[:2]] == ["in", "ending"]:
        before = before[2:]
    while before and before[0].lower in _BEFORE_A_LABEL and before[0].left is not EDGE:
        before.pop(0)
    words = takewhile(lambda each: each.kind == "word" and each.left.kind != "number", before[:3])
    found = [
        each
        for each in words
        if not (each.left is EDGE and each.text.istitle() and each.right is not first)
    ]
    after = list(outwards(last, "right", 5))
    if after and after[0].lower == "as":
        after = [each for each in after[1:] if each.kind != "small"]
    for each in takewhile(lambda each: each.kind == "word" or each.text == "-", after[:2]):
        if each.kind == "word" and (each.unit or not each.right.is_value):
            found.append(each)
    return found


def link_to(candidate: Candidate) -> str:
    """The preposition that leads to a value. A lower bound counts as "from"."""
    first, _ = _ends_of_list(candidate)
    if first.left.kind == "compare":
        return "from" if ">" in first.left.value else "to"
    if candidate.kind == "unit":
        if first.left.kind == "number":
            return "from"
        if first.left.lower in {"in", "many"}:
            return "to"
    for term in outwards(first, "left", 4):
        if term.tag == "preposition":
            if (term.left.lower, term.lower) == ("out", "of"):
                return "from"
            return {"into": "to", "onto": "to", "until": "to", "inside": "in"}.get(
                term.lower, term.lower
            )
        if term.is_value or term.is_verb:
            break
    return ""


def joined_by(one: Candidate, other: Candidate, joiners: set[str]) -> bool:
    """Do they stand side by side with only a joiner between them: "the hall and the office"?"""
    if one.kind != other.kind:
        return False
    first, second = sorted([one.terms, other.terms], key=lambda terms: terms[0].start)
    between: list[str] = []
    term = first[-1].right
    while term is not second[0] and term is not EDGE and len(between) < 6:
        between.append(term.lower)
        term = term.right
    # A label, a unit or a preposition may come again with each: "in order 5 and in order 6".
    repeated = {"the", "my", first[0].left.lower, first[0].left.left.lower, second[-1].right.lower}
    return term is second[0] and bool(joiners & set(between)) and set(between) <= joiners | repeated
