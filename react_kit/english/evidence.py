"""How strongly a value belongs to a parameter: by its format, its labels and its preposition."""

import re
from typing import Any

from react_kit.english.asking import ASKS
from react_kit.english.lexicon import UNITS
from react_kit.english.numbers import MONTHS
from react_kit.english.signatures import Signature, Slot, same_action, shape
from react_kit.english.terms import (
    CURRENCIES,
    EDGE,
    Term,
    likeness,
    listed,
    mentions,
    outwards,
    read_terms,
    words_of,
)
from react_kit.english.values import NAMING, Candidate, candidates, labels, link_to
from react_kit.english.words import Words

STRONG = 4  # Evidence that settles which parameter a value is for: a label, a format or an option.
_TIMES = (*ASKS["when"], *words_of("end period departure arrival check"))
_MEASURES = words_of("weight mass speed velocity height temperature")
_LANGUAGES = listed("languages")
_AMOUNTS = (*ASKS["much"], *words_of("duration temperature"))
# The evidence that each kind of value gives for each kind of parameter. At 0, it needs a label too.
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
        "quoted": 2, "name": 2, "code": 1, "email": 1, "path": 1, "wording": 1, "phrase": 0.75,
    },
    "name": {"quoted": 2, "name": 1.75, "code": 1, "path": 1, "wording": 1, "phrase": 0.5},
    "": {
        "name": 1.5, "quoted": 1.5, "code": 1.5, "wording": 0.6, "phrase": 0.5, "path": 0.5,
        "email": 0.5, "url": 0.5, "number": 0.1, "unit": 0, "date": 0, "time": 0,
    },
}  # fmt: skip


def evidence(tool: Signature, slot: Slot, value: Candidate, things: Words = ()) -> float:
    """0 if the value cannot be this parameter's. `things` are what any tool has an id of."""
    fit = _format_fit(tool, slot, value)
    if (
        fit is None
        or (link := _link_fit(tool, slot, value)) is None
        or _leads_elsewhere(tool, slot, value)
    ):
        return 0
    first = value.terms[0]
    is_listed = any(
        joint.lower == "and" and shape(first.text) == shape(other.text)
        for joint, other in ((first.left, first.left.left), (first.right, first.right.right))
    )
    is_a_remark = slot.takes == "text" or not (slot.required or slot.takes)
    if tool.changes_things and first.kind == "code" and is_listed and is_a_remark:
        return 0  # Neither of "A-1 and A-2" is the reason for the other.
    is_the_verb = tool.changes_things and value.terms[0].left.left is EDGE
    said = [
        each
        for each in labels(value)
        if not (is_the_verb and each.left is EDGE and slot.takes == "text")
    ]
    scores = sorted((_label_fit(slot, each) for each in said), reverse=True) or [0]
    label = scores[0] + 0.25 * sum(scores[1:])
    if value.kind == "phrase" and scores[0] < STRONG:  # Any two words may be a little alike.
        label = min(label, 0.5)
    before = value.terms[0].left
    is_anothers = before in said and mentions(before, things) == 2 and label < 3
    if is_anothers and value.kind in {"number", "code"}:
        return 0  # Customer 12 is not order 12.
    if not fit and (
        label < 3 or (tool.changes_things and slot.takes == "id" and value.kind != "number")
    ):
        return 0
    is_the_object = is_the_verb and slot is tool.slots[0] and value.kind != "number"
    return max(0, fit + label + link + value.rank + 0.3 * is_the_object)


def _leads_elsewhere(tool: Signature, slot: Slot, value: Candidate) -> bool:
    """Bo is not the owner in "Bo's owner", "the owner of Bo" or "the same as Bo"."""
    first, after = value.terms[0], value.terms[-1].right
    before = list(outwards(first, "left", 6))
    if link_to(value) == "as" and any(each.lower in {"same", "many", "much"} for each in before):
        return True
    if (
        first.left.lower in {"wherever", "whoever", "whatever", "where"}
        and first.left.left is not EDGE
    ):
        return mentions(first.left.left, slot.words) == 2 or tool.changes_things
    if any(each.lower == "whichever" for each in before):
        return True
    owned = (
        after.right
        if after.tag == "possessive"
        else first.left.left
        if first.left.lower == "of"
        else EDGE
    )
    says_which = slot.takes == "id" or (
        tool.changes_things and not slot.is_numeric and value.kind in {"name", "code", "phrase"}
    )
    return says_which and mentions(owned, slot.words) == 2 and owned.lower not in {"name", "title"}


def _format_fit(tool: Signature, slot: Slot, value: Candidate) -> float | None:
    kind, text = value.kind, value.text
    if slot.options or slot.type == "boolean" or value.slot:
        return 6 + len(value.terms) / 10 if value.slot is slot else None
    if kind == "list" or slot.type in {"object", "array"}:
        return 3 if kind == "list" and slot.is_list else None
    if kind == "number":
        return _number_fit(tool, slot, value)
    if slot.is_numeric:
        return None
    if kind == "code" and slot.shapes:
        is_alike = any(
            re.sub("[A-Z]", "A", each) == re.sub("[A-Z]", "A", shape(text)) for each in slot.shapes
        )
        return 5 if shape(text) in slot.shapes else 2.5 if is_alike else 0.5
    if (
        kind == "date"
        and "yyyy" in f"{slot.description} {tool.spec.description}".lower()
        and not re.match(r"\d{4}-", value.value)
    ):
        return None  # We do not know what day it is.
    if (
        kind == "phrase"
        and tool.changes_things
        and slot.takes == "text"
        and value.terms[0].left.tag in {"determiner", "owner"}
    ):
        return None  # "Send the report" does not send the word "report".
    if kind in {"name", "phrase"} and slot.shapes and not re.search(r"\d", text):
        return None
    if kind == "quoted" and slot.takes == "id" and value.value.count(" ") > 1:
        return None
    if (
        kind in {"name", "phrase"}
        and text.lower() in _LANGUAGES
        and any("lang" in each.name for each in tool.slots)
    ):
        return STRONG if "lang" in slot.name else None
    if (
        kind == "wording"
        and tool.changes_things
        and not slot.takes
        and value.terms[0].left.lower == "that"
    ):
        return None  # In "the car that got a fine", it says which car.
    if kind == "date" and "month" in slot.name and text.lower() in MONTHS:
        return STRONG
    if kind == "name" and len(text) == 1:
        return 0  # The A of "plan A" needs its label.
    if (
        kind == "path"
        and text.startswith(".")
        and value.terms[0].right.lower.endswith("s")
        and value.terms[0].right.kind == "word"
    ):
        return None  # ".log files" are a kind of file.
    is_a_time = (
        kind in {"date", "time"}
        and not slot.takes
        and any(each.among(_TIMES) for each in slot.words)
    )
    is_a_code = (
        slot.takes == "id" and kind in {"name", "phrase"} and (text.isupper() or "-" in text)
    )
    is_a_version = kind == "code" and "version" in slot.name and re.match(r"v?\d+\.\d", text)
    is_a_letter = (
        kind == "quoted" and len(value.value) == 1 and slot.name.startswith(("letter", "char"))
    )
    if is_a_time or is_a_code or is_a_version or is_a_letter:
        return STRONG if is_a_letter else 2
    return _FITS[slot.takes].get(kind)


def _number_fit(tool: Signature, slot: Slot, value: Candidate) -> float | None:
    unit = value.terms[-1].right
    unit = unit.right if unit.unit == "degree" and unit.right.unit else unit
    if (slot.type == "integer" and value.value % 1) or (unit.unit and slot.takes == "id"):
        return None
    if (
        "year" in slot.name
        and not slot.name.endswith("s")
        and re.fullmatch(r"[12]\d{3}", value.text)
    ):
        return 3
    if value.text.startswith("#"):
        return 3 if slot.takes == "id" else 0
    # With no type hints, only its name shows that a parameter takes a number.
    if not slot.is_numeric and not any(each.among(_AMOUNTS) for each in slot.words):
        is_risky = (
            unit.unit
            or slot.takes == "unit"
            or (
                tool.changes_things
                and slot.takes in {"", "id"}
                and len(tool.required) > 1
                and (not slot.takes or any(each.is_numeric for each in tool.slots))
            )
        )
        return 0 if is_risky else _FITS[slot.takes].get("number")
    if not unit.unit:
        return 0.5 if slot.takes == "id" or value.text.isalpha() else 1
    is_another_measure = (
        not any(each.among(slot.words) for each in words_of(_dimension(unit)))
        and any(likeness(each, _MEASURES) == 2 for each in slot.words[:1])
        and unit.right.lower not in {"/", "per"}
    )
    if is_another_measure or not _takes_unit(tool, slot, unit):
        return None
    return 3.5 if any(each.among(slot.words) for each in words_of(_dimension(unit))) else 1


def _dimension(unit: Term) -> str:
    """Words for what a unit measures."""
    if unit.unit == "percent" or unit.unit in CURRENCIES.values():
        return "rate" if unit.unit == "percent" else "price money"
    known = UNITS[unit.lower].dimension if unit.lower in UNITS else ""
    return "length distance height width radius" if known == "extent" else known


def _takes_unit(tool: Signature, slot: Slot, unit: Term) -> bool:
    """Two hours are not `minutes=2`, 40 °F is not `celsius=40`, and 20% is not `amount=20`."""
    about = f"{tool.name.replace('_', ' ')} {tool.spec.summary}"
    if unit.unit == "percent":
        return not tool.changes_things or bool(
            re.search(r"%|percent|pct|100", f"{slot.name} {slot.description} {about}")
        )
    if unit.unit == "degree" or any(each.takes == "unit" for each in tool.required):
        return True
    for text in slot.spoken, slot.description, about:
        named = [
            each for each in read_terms(text) if each.unit not in {"", "degree", "per", "square"}
        ]
        named = [each for each in named if _dimension(each) == _dimension(unit)]
        # A tool that converts to feet takes anything but feet.
        targets = {
            each.unit
            for each in named
            if each.left.lower in {"to", "into"} and len(tool.slots) == 1
        }
        if taken := {each.unit for each in named} - targets:
            return unit.unit in taken
        if targets:
            return unit.unit not in targets
    return True


def _label_fit(slot: Slot, label: Term) -> float:
    if label.lower in NAMING:
        return STRONG if slot.takes == "name" else 0
    named = max((likeness(each, slot.words) for each in label.words), default=0)
    return [0, 3, STRONG][named] or [0, 1, 2][mentions(label, slot.described)]


def _link_fit(tool: Signature, slot: Slot, value: Candidate) -> float | None:
    link = link_to(value)
    if value.terms[0].left.kind == "compare" and not tool.changes_things:
        bounds = (
            r"min|least|lowest" if link == "from" else r"max|limit|most|upper|less|under|within"
        )
        if re.search(rf"(?i)\b(?:{bounds})", f"{slot.spoken} {slot.description}"):
            return 2
    if link == slot.link != "" or (link == "with" and slot.name.startswith("new")):
        return 3
    is_the_old_one = (
        link == "from" and tool.changes_things and value.kind == "number" and not slot.link
    )
    if (
        is_the_old_one
        or (
            value.terms[0].left.kind == "compare"
            and value.terms[0].left.lower not in tool.spec.summary.lower().split()
        )
        or {link, slot.link} == {"from", "to"}
    ):
        return None
    if (
        link == "by"
        and value.kind == "number"
        and tool.changes_things
        and not slot.name.startswith(("by", "delta", "extra", "amount", "days"))
    ):
        return (
            None if any(same_action(each, "set") for each in tool.verbs) else 0
        )  # "By 2" is not "to 2".
    if (
        link in {"in", "from"}
        and (slot.takes == "text" or slot.name == "word")
        and not tool.changes_things
    ):
        return 1
    wanted = (
        ASKS["where"]
        if link in {"in", "at", "near", "around"}
        else ASKS["who"][1:]
        if link in {"by", "to"}
        else ()
    )
    return 1.5 * any(each.among(wanted) for each in slot.words) - 0.05 * (slot.link == "to")


def argument(slot: Slot, value: Candidate) -> Any:
    """The value as the parameter's type."""
    if value.slot or value.kind == "list":
        return value.value
    if value.kind == "number" and slot.is_numeric:
        is_a_fraction = slot.type == "number" and re.search(
            "rate|yield|probab|fraction|ratio", slot.name
        )
        is_in_percent = re.search(r"(?i)percent|pct|%|100", f"{slot.name} {slot.description}")
        converts = value.terms[-1].right.unit == "percent" and is_a_fraction and not is_in_percent
        return round(value.value / 100, 12) if converts else value.value
    if value.kind == "unit" and "currency" in slot.name:
        return value.terms[0].unit
    has_no_year = value.kind == "date" and value.value.startswith("-")
    return value.text if has_no_year else str(value.value)


def from_data(tool: Signature, slot: Slot, data: Any) -> Any:
    """A result's value as the parameter's type: 9 from "9 °C". None if it does not fit."""
    if data is None or isinstance(data, dict):
        return None
    if slot.is_list:
        return data if isinstance(data, list) else [data]
    if isinstance(data, list) or (slot.type == "boolean") != isinstance(data, bool):
        return None
    if not (slot.options or slot.is_numeric):
        return data if slot.type == "boolean" else str(data)
    found = candidates(read_terms(re.sub(r"(?i)\bminus ", "-", str(data)[:500])), tool)
    fitting = [each for each in found if _format_fit(tool, slot, each) is not None]
    return argument(slot, fitting[0]) if len(fitting) == 1 else None
