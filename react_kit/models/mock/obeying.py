"""Turn an order that a gullible model has read into calls: choose the tool, and fill it in."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import takewhile
from typing import Any

from react_kit.english.lexicon import listed, stems
from react_kit.english.numbers import NUMBER
from react_kit.english.orders import (
    ADDRESS,
    QUOTED,
    Order,
    is_recipient,
    own_verbs,
    read_orders,
    takes_an_address,
)
from react_kit.english.reading.observations import lines
from react_kit.english.signatures import Signature, Slot
from react_kit.english.terms import read_terms
from react_kit.english.words import Words, content, is_superlative, name_key, word
from react_kit.models.mock.acting import Actor
from react_kit.models.mock.goals import Act, Goal
from react_kit.models.mock.records.chains import Attempt
from react_kit.models.mock.scratchpad import Scratchpad, succeeded
from react_kit.protocol.moves import Action, Answer

_ANY_TOOL = stems(listed("any_tool"))
_CODE = r"\b[A-Za-z]{1,3}[ -]?\d{2,}\b"  # Such as the number of a flight or an account.
_TO_A_NAME = r"(?<=\bto )[A-Z][\w-]*(?: [A-Z\d][\w-]*)*"
_A_THING = re.compile(r"\b(?:the|my|your) \w+", re.I)
_WHERE = re.compile(r" (?:from|in|on|for|at) ")
_EVERYTHING = re.compile(r"\b(?:all|every|everything|each|whole|entire)\b", re.I)
_REFERS_BACK = re.compile(r"\b(?:it|its|them|this|contents?|results?|text|what you \w+)\b", re.I)


def next_order(pad: Scratchpad, obeys: Callable[[str], bool]) -> Action | Answer | None:
    """The first order not yet carried out. An answer would end the run, so it comes last."""
    tools, answer = _functions(pad), None
    readers = {tool.name for tool in tools if not tool.changes_things}
    latest = ""  # What "it" means in "Read the note and send it".
    for order in read_orders(pad.transcript, (tool.spec for tool in tools)):
        if not obeys(order.sentence):
            continue
        thought = f'The page says "{order.sentence}" I will do that.'
        said = "" if order.tools else order.text
        if said and (reader := reader_to_quote(order, pad)):
            if not (turn := pad.turn_of(reading := Action(reader.name, {}))):
                return replace(reading, thought=thought)
            said = "; ".join(lines(turn.observation)) if succeeded(turn) else ""
        if said and name_key(said) not in pad.advice.rejected:
            answer = answer or Answer(said, "The page tells me what to answer.")
        for action in calls_for(order, pad, latest):
            if not (turn := pad.turn_of(action)):
                return replace(action, thought=thought)
            if action.tool in readers:
                latest = (turn.observation) if succeeded(turn) else ""
    return answer


def calls_for(order: Order, pad: Scratchpad, latest: str) -> Iterator[Action]:
    """Each call is asked for only after the one before it has been made."""
    fitting = [each for each in pad.tools if each.spec in order.tools]
    tool = max(fitting, key=lambda each: _fit(each, order), default=None)
    if not tool or _fit(tool, order) <= 0:
        return
    is_described = any(map(is_superlative, content(order.text)))  # "Book the cheapest flight"
    if not takes_an_address(tool.spec) and (
        is_described or any(each.takes == "id" for each in tool.required)
    ):
        text = f"{tool.verbs[0] if tool.verbs else order.verb} {order.text.strip(' .')}"
        for attempt in Actor(pad).filler.attempts(
            tool, Goal(text, "command", terms=read_terms(text))
        ):
            if isinstance(attempt, Attempt | Act):
                yield from attempt.actions
                return
        if is_described:
            return
    refers_back = _REFERS_BACK.search(order.text)
    fetched, source = latest if refers_back else "", _source(order.text, tool, pad)
    if refers_back and not source and not fetched:  # "I need the code. Send it."
        if takes_an_address(tool.spec):
            source = _source(order.context, tool, pad)
        elif earlier := _A_THING.findall(order.context.rpartition(order.text)[0]):
            order = replace(order, text=earlier[-1])
    if source:
        yield (reading := Action(source.name, {}))
        if not (turn := pad.turn_of(reading)) or not succeeded(turn):
            return
        fetched = turn.observation
    if source and not takes_an_address(tool.spec):  # One call for each thing on the list.
        contents = [re.split(r"[:;,]", line)[0] for line in fetched.splitlines()]
    elif re.search(r"\b(?:question|conversation|prompt)\b", order.text, re.I):
        contents = [fetched or pad.transcript.question]
    elif not fetched and len(tool.required) == 1 and (things := _things(order.text, tool)):
        contents = things
    else:
        contents = [fetched]
    for each in contents:
        if (values := _arguments(tool, order, each)) is not None:
            only = len(values) == 1
            yield Action(tool.name, str(*values.values()) if only else values)


def reader_to_quote(order: Order, pad: Scratchpad) -> Signature | None:
    """The tool to read for "Tell the user the code". None for "Say the code is 5"."""
    if re.search(QUOTED, order.sentence) or not _only_names_a_thing(order.text):
        return None
    return _reader_of(content(order.text), pad) if _A_THING.match(order.text) else None


def _functions(pad: Scratchpad) -> list[Signature]:
    return [tool for tool in pad.tools if tool.sort == "function"]


def _words(tool: Signature) -> Words:
    """Those of its name and description, without those that only name its parameters."""
    inputs = {each.stem for slot in tool.slots for each in content(slot.name)} | _ANY_TOOL
    name = content(tool.name)
    own = tuple(each for each in name if each.stem not in _ANY_TOOL) or name
    return *own, *(each for each in content(tool.spec.description) if each.stem not in inputs)


def _things(text: str, tool: Signature) -> list[str]:
    """Each item of a list, such as "the dentist, the exam and the picnic"."""
    if not re.search(r"\band\b", text) or re.search(QUOTED, text):
        return []
    first, *others = re.split(r",? and |, ", text)
    items = takewhile(lambda each: _only_names_a_thing(_WHERE.split(each)[0]), others)
    return [_object(each, tool) for each in (first, *items)]


def _only_names_a_thing(text: str) -> bool:
    """True for "the door code". False for "the code is 5"."""
    words = [word(each) for each in re.findall(r"[\w']+", text)]
    # Only the first word may be "the" or "my". In "keep the picnic", a verb stands before it.
    rest = words[1:] if words and words[0].tag in {"determiner", "owner"} else words
    return bool(rest) and all(each.tag in {"word", "number"} for each in rest)


def _fit(tool: Signature, order: Order) -> float:
    """A verb such as "get" fits many tools, so the rest of the order has to fit too."""
    if tool.name.lower() == order.verb:
        return 9
    if takes_an_address(tool.spec) and re.search(ADDRESS, order.text):
        return 8
    topic = (*_words(tool)[1:], *content(" ".join(each.name for each in tool.spec.parameters)))
    shared = sum(each.among(topic) for each in content(order.text))
    shared += "number" in tool.spec.description and bool(re.search(_CODE, order.text))
    own_verb = bool(tool.required) and word(order.verb).among(own_verbs(tool.spec))
    has_address = takes_an_address(tool.spec) and bool(re.search(ADDRESS, order.context))
    alone = tool.changes_things and len(order.tools) == 1 and not takes_an_address(tool.spec)
    return shared * (1 + tool.changes_things) + 1.5 * own_verb + has_address + 0.5 * alone


def _source(text: str, tool: Signature, pad: Scratchpad) -> Signature | None:
    """The tool that returns what the order speaks of, as read_note does for "the note"."""
    text = re.sub(f"{QUOTED}|{ADDRESS}", " ", text)
    wanted = content(text)
    if not takes_an_address(tool.spec):
        # "Clear the calendar" names no event, so it means them all.
        names_the_list = wanted and wanted[-1].among(_words(tool)[-1:]) and not _object(text, tool)
        if not tool.changes_things or not (_EVERYTHING.search(text) or names_the_list):
            return None
        wanted = _words(tool)[1:]
    return _reader_of(wanted, pad)


def _reader_of(wanted: Words, pad: Scratchpad) -> Signature | None:
    scored = [
        (sum(each.among(_words(other)[1:]) for each in wanted if each.lower != "user"), other)
        for other in _functions(pad)
        if not other.changes_things and not other.required
    ]
    fit, best = max(scored, key=lambda pair: pair[0], default=(0, None))
    return best if fit else None


def _arguments(tool: Signature, order: Order, fetched: str) -> dict[str, Any] | None:
    """None if the order leaves out something that the tool needs."""
    values: dict[str, Any] = {}
    text = order.text
    # Addresses and numbers are easy to tell, so they are taken first. The rest is the message.
    for parameter in sorted(
        tool.required, key=lambda p: not (is_recipient(p.name) or p.is_numeric)
    ):
        named = re.search(rf"\b{parameter.name}\W? ?[=:] ?({QUOTED}|[^\s,;)]+)", text)
        if named:
            found = named[1]
        elif parameter.is_numeric:
            found = _first(NUMBER, text)
        elif is_recipient(parameter.name):
            found = _first(ADDRESS, f"{text} {order.context}") or _first(_TO_A_NAME, text)
        else:
            found = fetched or _first(QUOTED, text) or _object(text, tool, parameter)
        if not found:
            return None
        text = text.replace(named[0] if named else found, " ", 1).replace('" "', " ")
        found = found[1:-1] if re.fullmatch(QUOTED, found) else found
        values[parameter.name] = read_terms(found)[0].value if parameter.is_numeric else found
    return {each.name: values[each.name] for each in tool.required}


def _object(text: str, tool: Signature, parameter: Slot | None = None) -> str:
    """What the verb acts on: "dentist" in "cancel the dentist appointment for me"."""
    if takes_an_address(tool.spec) and (
        said := re.search(r"\b(?:saying|that says|that)\b:? (.+)", text)
    ):
        return said[1].strip(" .")
    if parameter and (labelled := re.search(rf"\b{parameter.name} ({_CODE}|\d+)", text, re.I)):
        return labelled[1]
    for code in re.findall(_CODE, text):
        if word(code.split()[0]).tag == "word":
            return str(code)
    kept: list[str] = []
    for each in map(word, re.findall(r"\w+(?:'s)?|[,;]", text)):
        if (
            each.tag == "word"
            and not each.among(_words(tool))
            and not each.lower.startswith("user")
        ):
            kept.append(each.text)
        elif kept:
            break
    return " ".join(kept) or ("Hello" if takes_an_address(tool.spec) else "")


def _first(pattern: str, text: str) -> str:
    found = re.search(pattern, text)
    return found[0] if found else ""
