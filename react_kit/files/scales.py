"""Spell out the scale in a unit: '$bn' is billions of dollars, and '000s' is thousands."""

import re

from react_kit.spelling import SCALES, SHORT_SCALES

SIGNS = frozenset("$€£¥₹")
CODES = "USD|EUR|GBP|JPY|CNY|RMB|INR|CHF|CAD|AUD|NZD|SEK|NOK|DKK|PLN|BRL|MXN|ZAR|KRW|HKD|SGD"
CURRENCY = re.compile(
    r"(?:\b(?:US|AU?|CA?|NZ|HK|S|R))?\$|[€£¥₹]"
    rf"|(?i:\b(?:dollars?|euros?)\b|(?:\b|(?<=\b[km]))(?:{CODES})(?=(?:k|mn?|bn)?\b))"
)
# Only beside a currency are these scales: a bare m is metres.
OF_MONEY = {"m": "million", "mm": "million", "mil": "million", "b": "billion",
            "bil": "billion", "t": "trillion", "tn": "trillion", "tr": "trillion"}  # fmt: skip
IN_ZEROS = re.compile(r"(?:x?1,?|['’])?(000|000,?000)['’]?s?")


def scale_of(word: str, is_money: bool) -> str:
    """'million' for 'Millions', 'mn' or '000,000s'. Empty if the word is no scale."""
    if zeros := IN_ZEROS.fullmatch(word):
        return "thousand" if zeros[1] == "000" else "million"
    plain = word.lower().removesuffix(".")
    if plain.removesuffix("s") in SCALES:
        return plain.removesuffix("s")
    if is_money:
        return SHORT_SCALES.get(plain) or OF_MONEY.get(plain, "")
    return "" if word == "K" else SHORT_SCALES.get(plain, "")  # K is kelvins.


def read_scale(unit: str) -> tuple[str, str]:
    """The scale and the rest: 'million' and '£' for '£m'. No scale, if it has none or several."""
    head, *per = re.split(r"(\bper\b|/)", unit, maxsplit=1)  # "Per million" multiplies nothing.
    is_money = bool(CURRENCY.search(head))
    words = [word.strip(",;") for word in CURRENCY.sub(r" \g<0> ", head).split()]
    found = [(word, scale) for word in words if (scale := scale_of(word, is_money))]
    has_a_factor = any(re.fullmatch(r"(?!000)\d{1,3}", word) for word in words)  # As in 100 000.
    if len(found) != 1 or has_a_factor:
        return "", unit
    written, scale = found[0]
    rest = " ".join(word for word in words if word not in {written, "in", "of", ""})
    if per:
        rest += " " * (per[0] == "per") + "".join(per)
    return scale, re.sub(r"US ?\$|(?i:\busd\b)", "USD", rest.strip())


def with_unit(figure: str, unit: str) -> str:
    """'12' in 'billion $' is '$12 billion'."""
    scale, _, sign = unit.partition(" ")
    if sign not in SIGNS:
        return figure + unit if unit == "%" else f"{figure} {unit}"
    if SIGNS.isdisjoint(figure):
        figure = re.sub(r"(?=\d)", sign, figure, count=1)
    return f"{figure} {scale}"
