"""Whether a field of one result can be the argument of another call."""

from typing import Any

from react_kit.english.asking import ASKS
from react_kit.english.signatures import Slot, shape
from react_kit.english.terms import SYNONYMS, likeness, read_terms
from react_kit.english.words import Words
from react_kit.models.mock.records.reading import TEXT, VALUE, amount, is_id, key_words, spaced

_SAYS_WHICH = {"id", "number", "name", "title", "code", "sku", VALUE}


def key_fit(slot: Slot, key: str, cell: Any, noun: Words) -> float:
    """From 3 if the two have one name, down to 1 if both are people or places. 0 is no fit.

    `noun` says what the record is about, and so whose a bare `id` or `name` is.
    """
    options = {str(each).lower() for each in slot.options}
    if (
        cell is None
        or key == TEXT
        or isinstance(cell, list | dict)
        or (slot.is_numeric and not amount(cell))
    ):
        return 0
    if options and str(cell).lower() not in options:
        return 0
    if slot.takes == "email":
        return 2 * ("@" in str(cell))
    if key == VALUE and (slot.takes == "text" or slot.name == "word") and not amount(cell):
        return 3.5
    if key == VALUE and slot.is_numeric and slot.takes != "id":
        return 3.5
    has_its_name = key == spaced(slot.name)
    if shape(str(cell)) in slot.shapes:
        return 2 + has_its_name
    own = [each for each in slot.words if each.lower not in _SAYS_WHICH]
    said = [each for each in key_words(key) if each.lower not in _SAYS_WHICH]
    if not said:
        is_the_sort = (
            (is_id(key) or key == "code") == (slot.takes == "id") or key == VALUE or has_its_name
        )
        is_the_thing = (
            any(each.among(noun) for each in own)
            or slot.takes == "query"
            or (has_its_name and not own)
        )
        return 2.5 * (is_the_sort and is_the_thing)
    if has_its_name:
        return 3
    if (
        likeness(said[-1], slot.thing) == 2
        and not slot.is_numeric
        and (slot.takes == "id" or not is_id(key))
    ):
        return 2  # An `aircraft` is what aircraft_specs(model) takes.
    is_a_code = [each.kind for each in read_terms(str(cell)[:50])] in (["code"], ["number"])
    is_a_person = said[-1].among(ASKS["who"][1:])
    if (
        slot.takes in {"name", ""}
        and is_a_person
        and not is_id(key)
        and not is_a_code
        and not any(each.among(ASKS["where"]) and each.lower != "address" for each in own[-1:])
        and (slot.takes == "name" or not own[-1:] or own[-1].stem not in SYNONYMS)
    ):
        return 1  # A tool that takes a name may take a person's.
    if not own or (is_id(key) if slot.takes != "id" else not (is_id(key) or is_a_code)):
        return 0
    if likeness(own[-1], said[-1:]) == 2:
        return 2
    if (slot.is_numeric and slot.takes != "id") or slot.takes in {"date", "time", "text", "query"}:
        return 0
    if own[-1].like(said[-1]):
        return 1.5
    return any(
        said[-1].among(each) and own[-1].among(each) for each in (ASKS["who"][1:], ASKS["where"])
    )
