"""Cut a reply into labelled fields.

Every ReAct format says the same few things. `Action 1:`, `**ACTION:**` and the JSON key `"act"`
are all the field "action", so the rest of the parser never asks which format it is reading.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from react_kit.protocol.literals import CLOSERS, closing_bracket, read_literal

# Each field, and the labels that open it.
LABELS = {
    "input": r"act(?:ion)?[ _]?(?:\d+ )?input",
    "action": r"act(?:ion)?",
    "answer": r"(?:final[ _]?)?answer",
    "thought": r"thought",
    "observation": r"observation",
    "reflection": r"reflection",
    "question": r"question",
}
# Each field, and the JSON keys that hold it.
KEYS = {
    "thought": ["thought", "thoughts", "reasoning"],
    "action": ["action", "act", "tool", "tool_name", "name", "function"],
    "input": [
        "action_input",
        "act_input",
        "tool_input",
        "tool_args",
        "tool_arguments",
        "input",
        "args",
        "arguments",
        "parameters",
        "params",
    ],
    "answer": ["final_answer", "answer"],
}

_NAMES = "|".join(f"(?P<{name}>{label})" for name, label in LABELS.items())
_LABEL = rf"(?P<bold>[*_]{{0,3}})(?:{_NAMES}) ?\d*+(?P<shut>[*_]{{0,3}} ?[:：](?:(?P=bold))?)"
_OBJECT = r"""(?P<object>\{(?=\s*+["'])|\[(?=\s*+\{\s*+["']))"""
_LINE_START = r"^[^\S\n]*+(?:#+ |[-*] |\d+\. |`+(?:json ?)?)?"
MARK_AT_LINE_START = re.compile(rf"{_LINE_START}(?:{_LABEL}|{_OBJECT})", re.I | re.M)
MARK_AFTER_PROSE = re.compile(rf"(?:{_LINE_START}|(?<=[.!?:>]) ?){_LABEL}|{_OBJECT}", re.I | re.M)
_WRAPPER = re.compile(r"(?:\w+_)?(?:call|action|command|use)s?")
_BLANK = re.compile(r"\s*+(?:```\w*+\s*+)?")
_OPENS_JSON = re.compile(r"\s*+(?:```\w*+\s*+)?\{")
_FENCE = re.compile(r"^[^\S\n]*+```\w*+[^\S\n]*+$", re.M)


class Field(NamedTuple):
    name: str  # A key of LABELS, "and" between calls in a list, or "broken" for unreadable JSON.
    value: Any
    exact: bool = False  # From JSON, so it holds no stray quotes or prose to clean away.


def field_name(mark: re.Match[str]) -> str:
    for name in LABELS:
        if mark[name]:
            return name
    return "object"


def read_fields(text: str, marks: re.Pattern[str] = MARK_AT_LINE_START) -> Iterator[Field]:
    """The fields in order. Text before the first label counts as a thought."""
    name, start, open_bold, fenced = "thought", 0, "", False
    while True:
        mark = _next_mark(text, marks, name, start)
        body = text[start : mark.start() if mark else None]
        if mark and mark["object"] and name == "action":
            name = "thought"  # A bare "Action:" only introduces the JSON.
        if "```" in body and (fences := list(_FENCE.finditer(body))):
            body = body[: fences[0].start()] if fenced or name == "thought" else body
            fenced ^= len(fences) % 2 == 1
        body = body.strip().removesuffix(open_bold)  # As in **Final Answer: Lima**
        if body or name in {"input", "answer"}:
            yield Field(name, body)
        if not mark:
            return
        name, start = field_name(mark), mark.end()
        open_bold = mark["bold"] if mark["bold"] and mark["bold"] not in mark["shut"] else ""
        if name == "object":
            end = closing_bracket(text, start - 1)
            if end is None:
                closer = CLOSERS[mark["object"]]
                yield Field("broken", f"The JSON is cut off: it has no closing {closer}.")
                return
            yield from _json_fields(text[start - 1 : end + 1])
            name, start = "thought", end + 1


def _next_mark(text: str, marks: re.Pattern[str], name: str, start: int) -> re.Match[str] | None:
    """Where the field that began at `start` ends. JSON that is its value does not end it."""
    position = start
    if name == "input" and (value := _OPENS_JSON.match(text, start)):
        end = closing_bracket(text, value.end() - 1)
        if end is None:
            return None  # It is cut off, so nothing after it can be trusted.
        position = end
    while (mark := marks.search(text, position)) and mark["object"] and name != "thought":
        if name == "action" and _BLANK.fullmatch(text, start, mark.start()):
            break
        position = mark.end()
    return mark


def _json_fields(text: str) -> Iterator[Field]:
    try:
        yield from _object_fields(read_literal(text))
    except ValueError:
        yield Field("broken", "The JSON is not valid: check its quotes and commas.")


def _object_fields(data: Any) -> Iterator[Field]:
    if isinstance(data, list):
        for item in data:
            yield from _object_fields(item)
            yield Field("and", "")
    if not isinstance(data, dict):
        return
    data = {re.sub(r"\W", "_", key.lower()): value for key, value in data.items()}
    for name, keys in KEYS.items():
        value = next((data[key] for key in keys if data.get(key) is not None), None)
        if name == "action" and value is None:  # The call may be under a key such as "tool_calls".
            wrapped = (data[key] for key in data if _WRAPPER.fullmatch(key))
            value = next((each for each in wrapped if isinstance(each, dict | list)), None)
        if name == "input" and isinstance(value, str) and value.startswith(('{"', "{}")):
            with suppress(ValueError):  # Chat APIs send arguments as JSON inside a string.
                value = read_literal(value)
        if name == "action" and isinstance(value, dict | list):
            yield from _object_fields(value)
        elif value is not None:
            yield Field(name, value, exact=True)
