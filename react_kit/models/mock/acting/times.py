"""Notice a time other than now. Today's weather is no answer to "the weather next week"."""

import re
from collections.abc import Iterable

from react_kit.protocol.tool_spec import Parameter, ToolSpec

_UNIT = r"(?:hour|day|night|week|weekend|fortnight|month|quarter|year|decade|century)s?"
_WEEKDAY = r"(?:mon|tues|wednes|thurs|fri|satur|sun)day"
_SEASON = r"(?:spring|summer|autumn|fall|winter)"
_COUNT = r"(?:\d{1,9}|an?|one|two|three|four|five|six|seven|eight|nine|ten|a few|a couple of)"
_TIME = re.compile(
    r"\b(?:(?:the day (?:after|before) )?(?:tomorrow|yesterday)"
    rf"|(?:next|last) (?:{_COUNT} )?(?:{_UNIT}|{_WEEKDAY}|{_SEASON})\b(?! of\b)"
    rf"|this (?:weekend|{_WEEKDAY}|{_SEASON})|(?<=\bon ){_WEEKDAY}|(?<=\b(?:at|on) )the weekend"
    rf"|{_COUNT} {_UNIT} ago|in (?!an? ){_COUNT} {_UNIT})\b",
    re.I,
)
_TIME_PARAMETERS = {"day", "date", "when", "time", "weekday", "period"}
_SMALL = re.compile(rf"{_COUNT}|in|the|this")


def time_asked(text: str) -> str:
    """The words that name another time, if any do. What is in quotes is only text."""
    found = _TIME.search(re.sub(r'"[^"]*"', "", text))
    return found[0] if found else ""


def takes_a_time(parameter: Parameter) -> bool:
    is_text = parameter.type.removeprefix("Optional[").startswith("str")
    return is_text and parameter.name.lower().split("_")[-1] in _TIME_PARAMETERS


def allows_for(time: str, spec: ToolSpec, arguments: Iterable[object]) -> bool:
    """Is the call given that time, or is the tool made for it: "Get last year's sales"?"""
    texts = [spec.name, spec.description, *(each.name for each in spec.parameters), *arguments]
    said = _singulars(" ".join(map(str, texts)))
    return all(each in said for each in _singulars(time, without=_SMALL))


def _singulars(text: str, without: re.Pattern[str] | None = None) -> set[str]:
    words = re.findall(r"[^\W_]+", text.lower())
    return {each.removesuffix("s") for each in words if not (without and without.fullmatch(each))}
