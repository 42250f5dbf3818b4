"""Write a column name and a cell as a field: 'Length (km)' and '184' give 'Length: 184 km.'"""

import re
from functools import lru_cache

from react_kit.files.numbers import QUANTITY
from react_kit.files.scales import CURRENCY, SIGNS, read_scale, with_unit
from react_kit.spelling import SCALES

# What spreadsheets and data tools write in a cell that has no value.
BLANKS = {"", "-", "–", "—", "?", "n/a", "N/A", "NaN", "nan", "null", "NULL"}
BLANKS |= {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!"}

BRACKETED = re.compile(r"(.+?) ?[(\[（](?:in )?([^()\[\]（）]+)[)\]）]")
NOT_A_UNIT = re.compile(r"\d.*|.*\d{4}.*|year|date|total|(est|approx|min|max|avg)\.|max|avg", re.I)
# Under such a name, 10k is a race, 300K a temperature and 4B a room.
NO_COUNT = re.compile(r"race|distance|event|temp|point|resol|room|flat|seat|class|grade|size", re.I)
DATED = re.compile(r"(.+[)\]]) ?(\(\d{4}\))")
# After an underscore only a known unit is one: length_km, but not main_city.
# fmt: off
UNITS = {unit: unit for unit in (
    "mm", "cm", "m", "km", "ft", "mi", "miles", "feet", "inches", "meters", "metres", "kilometers",
    "kilometres", "m2", "km2", "m3", "ha", "acres", "mg", "g", "kg", "lb", "lbs", "oz", "tons",
    "tonnes", "ml", "liters", "litres", "ms", "seconds", "minutes", "hours", "days", "years",
    "mph", "kph", "kcal", "percent", *SCALES,
)} | {
    "sq km": "sq km", "sq mi": "sq mi", "kmh": "km/h", "km h": "km/h", "m s": "m/s", "pct": "%",
    "celsius": "°C", "kw": "kW", "mw": "MW", "usd": "USD", "eur": "EUR", "gbp": "GBP",
} | {f"{scale}s": scale for scale in SCALES}
# fmt: on


def field(name: str, value: str, year: str = "") -> str:
    """The field as a sentence, or nothing if there is no value."""
    if value in BLANKS:
        return ""
    whole, label, unit = split_unit(name)
    quantity = QUANTITY.fullmatch(value)
    if quantity and unit and not quantity["unit"]:
        value = with_unit(value, unit)
    elif quantity and (scaled := own_scale(quantity, unit, label)):
        value = scaled
        label = label if read_scale(unit)[0] else whole
    elif not quantity or quantity["unit"].strip() != unit:
        label = whole  # The brackets may be no unit at all: "Capital (official): Sucre."
    if year:
        label = f"{label} ({year})"
    stop = "" if value.endswith((".", "!", "?")) else "."
    return f"{label}: {value}{stop}" if label else value + stop


def own_scale(quantity: re.Match[str], column_unit: str, label: str) -> str:
    """A cell such as '£3m' or '12bn', spelt out. Nothing, if it has no scale of its own."""
    if not quantity["unit"]:
        return ""
    figure = quantity.string[: quantity.start("unit")]
    column_scale, column_rest = read_scale(column_unit)
    sign = "".join(SIGNS.intersection(figure))
    scale, rest = read_scale(f"{sign} {quantity['unit']}")
    if not scale and not sign and column_scale:  # Under "£m", 5m is no length.
        scale, rest = read_scale(f"{column_rest} {quantity['unit']}")
    elif not (sign or column_unit) and quantity["unit"] in {"k", "K", "M", "B"}:
        is_a_count = not NO_COUNT.search(label)
        scale, rest = read_scale(f"$ {quantity['unit']}")[0] if is_a_count else "", ""
    rest = rest or (column_rest if column_scale else "")
    return with_unit(figure, f"{scale} {rest}".strip()) if scale else ""


@lru_cache(maxsize=1000)
def split_unit(name: str) -> tuple[str, str, str]:
    """A column name as a label with its unit left in, as one without, and the unit."""
    words = name.replace("_", " ").rstrip(": ").split()
    if words and words[0].islower():  # A field starts like a sentence, but pH stays pH.
        words[0] = words[0].capitalize()
    whole = " ".join(words)
    if dated := DATED.fullmatch(whole):  # "Population (millions) (2020)"
        _, label, unit = split_unit(dated[1])
        return whole, f"{label} {dated[2]}", unit
    if match := BRACKETED.fullmatch(whole):
        scale, rest = read_scale(match[2])
        if scale and NOT_A_UNIT.fullmatch(rest):  # "Population (millions, 2020)"
            return whole, f"{match[1]} ({rest})", scale
        if scale:
            return whole, match[1], f"{scale} {rest}".strip()
        if not NOT_A_UNIT.fullmatch(match[2]):
            return whole, match[1], match[2].strip()
    for count in (3, 2, 1):  # "GDP in $bn", but not "Cases per 100 000"
        label = " ".join(words[:-count])
        scale, rest = read_scale(" ".join(words[-count:]))
        is_a_scale = CURRENCY.fullmatch(rest) if rest else re.search(r"[a-z]{2}$", whole, re.I)
        if scale and label and is_a_scale and "per" not in label.lower().split():
            return whole, label.removesuffix(" in"), f"{scale} {rest}".strip()
    for count in (2, 1):
        unit = UNITS.get(" ".join(words[-count:]).lower(), "")
        label = " ".join(words[:-count])
        if unit and label and not label.endswith((" of", " per")):
            if label.endswith(" in"):
                return whole, label.removesuffix(" in"), unit
            if "_" in name:
                return whole, label, unit
    return whole, whole, ""
