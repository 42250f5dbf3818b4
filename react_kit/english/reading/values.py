"""Say values, set them side by side, and find the number in one."""

import re
from decimal import Decimal

from react_kit.english.grammar import Phrase
from react_kit.english.lexicon import CURRENCY_SIGNS, PEOPLE, SIZES, UNITS
from react_kit.english.numbers import NUMBER, read_number
from react_kit.english.words import spell, word

LONGEST_VALUE = 500
_RESULT = re.compile(r"(?:^|[=:] ?| is )(-?\d[\d,]*+(?:\.\d++)?(?:e[+-]?\d{1,6})?)\.?$")
_NUMERIC_DATE = re.compile(r"(\d\d?)([/.-])(\d\d?)\2(\d{4}|\d\d)")


def say(value: Phrase) -> str:
    """The value with its unit, and no more: "53 metres" from "53 metres tall"."""
    if value.is_amount:
        unit = spell(w for w in value.words if w.lower not in SIZES and w.stem not in PEOPLE)
        return value.text + unit if unit in {"", "%"} else f"{value.text} {unit}"
    if value.name and _is_only_its_name(value):
        return value.name
    return re.sub(r"^(?:the|its|his|her|their) ", "", value.text)


def _is_only_its_name(value: Phrase) -> bool:
    """As Tides and 'a novel called "Tides"' are."""
    if value.text == value.name:
        return True
    before, found, after = value.text.rpartition(value.name)
    before = before.removesuffix('"')
    introduced = not before or before.endswith((" called ", " named ", " titled "))
    return bool(found) and introduced and after in {"", '"'}


def units(value: Phrase) -> list[str]:
    """Its units, each in its first spelling."""
    sign = [value.text[0]] if value.text[:1] in CURRENCY_SIGNS else []
    spellings = [*sign, *(each.lower for each in value.words)]
    return [UNITS[each].name for each in spellings if each in UNITS]


def dimension(value: Phrase) -> list[str]:
    return [UNITS[each].dimension for each in units(value)]


def as_amount(value: Phrase) -> Phrase | None:
    """The one number in a value such as "9 °C and wet", if there is exactly one."""
    if value.number:
        return value
    is_a_name = re.fullmatch(r"[A-Z]\S*(?: \S+){0,2}", value.text)  # Voyager 2 is no amount.
    if is_a_name or len(value.text) > LONGEST_VALUE:
        return None
    found = list(re.finditer(NUMBER, value.text))
    if len(found) != 1:
        return None
    figure, after = found[0][0], value.text[found[0].end() :].split()[:1]
    unit = tuple(word(each) for each in after if each.lower().rstrip(",.") in UNITS)
    return Phrase(figure, number=read_number(figure), words=unit)


def numeric_date(text: str) -> Phrase | None:
    """03/04/2001 may be in March or in April: fine to quote, but not to work with."""
    if not (found := _NUMERIC_DATE.fullmatch(text)):
        return None
    low, high = sorted([int(found[1]), int(found[3])])
    is_a_version = len(found[4]) == 2 and found[2] == "."  # 3.11.10
    is_a_date = 1 <= low <= 12 and high <= 31 and not is_a_version
    return Phrase(text, is_time=True, inexact=True) if is_a_date else None


def size_of(amount: Phrase) -> Decimal:
    """Exact, where a float would take two long numbers to be equal."""
    return Decimal(amount.number)


def calculated(observation: str) -> Phrase | None:
    """The number in "42", in "6 * 7 = 42" or in "Result: 42"."""
    found = _RESULT.search(observation.partition("\n")[0])
    return Phrase(found[1], number=found[1].replace(",", "")) if found else None
