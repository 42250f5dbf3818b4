"""Numbers and dates, however they are written."""

import re
from decimal import Context, Decimal, localcontext
from typing import NamedTuple

from react_kit.english.lexicon import DATA
from react_kit.spelling import SCALES, fold

MONTHS = DATA["grammar"]["months"].split()
_SMALL = dict(
    zip(DATA["grammar"]["numbers"].split(), [*range(20), *range(20, 100, 10)], strict=True)
)

_ANY_SMALL, _ANY_SCALE = rf"(?:{'|'.join(_SMALL)})\b", rf"(?:{'|'.join(SCALES)})\b"
_WHOLE = r"\d{1,3}(?:,\d\d){0,9}(?:,\d{3}){1,99}(?!\d)|\d++"  # 1,250,000 or 12,50,000 or 1250000
_DIGITS = rf"(?:{_WHOLE})(?:\.\d++)?(?:e[+-]?\d{{1,3}})?|(?<!\w)\.\d++"
_SIGN = r"(?<![\w)])(?<![\d)]\s)[-−]"  # The dash in "5 -3" subtracts.
_IN_DIGITS = (  # -$2.5 million, or 3rd, but not the 4 of "4-wheel"
    rf"(?:{_SIGN})?[$€£₹¥]?(?:{_DIGITS})(?>(?:st|nd|rd|th)\b|)(?!-[^\W\d])"
    rf"(?:\s{_ANY_SCALE}){{0,3}}"
)
_IN_WORDS = (  # a hundred and twenty-one
    rf"\b(?:{_ANY_SMALL}|a(?=\s{_ANY_SCALE}))"
    rf"(?>(?:\s{_ANY_SCALE}(?:\sand(?=\s{_ANY_SMALL}))?|[\s-]{_ANY_SMALL}){{0,30}})(?!-)"
)
NUMBER = f"{_IN_DIGITS}|{_IN_WORDS}"

_DAY, _MONTH = r"\d\d?(?:st|nd|rd|th)?", rf"(?:{'|'.join(MONTHS)})"
_DATES = [
    "yesterday|tomorrow",
    rf"(?:{_DAY}\s(?:of\s)?{_MONTH}|{_MONTH}\s{_DAY}\b)(?:,?\s\d{{3,4}})?",  # 5 May 1920
    rf"{_MONTH}\s\d{{3,4}}",  # May 1920
    r"\d{4}-\d\d-\d\d",
    r"\d{1,5}\s(?:BCE?|AD|CE)|AD\s\d{1,4}",
    r"\d{3}0s|\d\d?(?:st|nd|rd|th)\scentury",
]
DATE = rf"\b(?:{'|'.join(_DATES)})\b"


class Date(NamedTuple):
    """A part that the text does not give is 0."""

    year: int
    month: int = 0
    day: int = 0


def read_number(text: str) -> str:
    """Plain digits for "2.2 million", "$1,250" or "ninety-one"."""
    sign = "-" if text[0] in "-−" else ""
    parts: list[str] = re.findall(rf"{_DIGITS}|[a-z]{{3,}}", fold(text))
    if len(parts) == 1 and not parts[0].isalpha():
        return sign + parts[0].replace(",", "")
    # Our own context, since the notebook's may be set to round.
    with localcontext(Context(prec=len(text) + 30, traps=[])):
        return f"{sign}{_add_up(parts).normalize():f}"


def _add_up(parts: list[str]) -> Decimal:
    total = group = Decimal(0)
    for part in parts:
        if part == "hundred":
            group = (group or 1) * Decimal(100)
        elif part in SCALES:
            total, group = total + Decimal(group or 1).scaleb(SCALES[part]), Decimal(0)
        elif part in _SMALL:
            group += _SMALL[part]
        elif not part.isalpha():
            group = Decimal(part.replace(",", ""))
    return total + group


def read_date(text: str) -> Date | None:
    """None if it names no one year, as "the 1920s" and "5 May" do not."""
    if iso := re.fullmatch(r"(\d{4})-(\d\d)-(\d\d)", text):
        return Date(*map(int, iso.groups()))
    lower, numbers = text.lower(), [int(digits) for digits in re.findall(r"\d+", text)]
    month = next((number for number, name in enumerate(MONTHS, 1) if name in lower), 0)
    if not numbers or lower.endswith(("0s", "century")):
        return None
    *day, year = numbers
    if month and year < 100:  # That was the day.
        return None
    return Date(-year if "bc" in lower else year, month, *day)
