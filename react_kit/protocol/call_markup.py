"""The markup that open models use for a native call, when a server passes it on as text."""

import json
import re
from contextlib import suppress
from typing import Any

from react_kit.protocol.fields import MARK_AT_LINE_START
from react_kit.protocol.literals import read_literal

_NAME = r"(?P<name>[\w.-]{1,200}+)"
_CALLS = (
    # gpt-oss
    re.compile(rf"\bto=functions\.{_NAME}[^{{\n]{{0,200}}?<\|message\|>(?P<body>.*)", re.S),
    # Qwen, Llama and Claude
    re.compile(
        rf'<(?:function=|invoke name="){_NAME}"?>(?P<body>.*?)'
        r"(?:</(?:function|invoke)>|(?P<cut>\Z))",
        re.S,
    ),
    # Hermes, whose body is the whole call
    re.compile(r"<tool_call>\s*+(?P<body>\{.*?)(?:</tool_call>|\Z)", re.S),
    # Mistral
    re.compile(rf"\[TOOL_CALLS\]{_NAME}\[ARGS\](?P<body>.*?)(?=\[TOOL_CALLS\]|</s>|\Z)", re.S),
)
_PARAMETER = re.compile(r'<parameter(?:=| name=")([\w-]++)"?>\n?(.*?)\n?(</parameter>|\Z)', re.S)
_CHANNEL = re.compile(r"<\|channel\|>(analysis|final)<\|message\|>(.*?)(?=<\|\w+\|>|\Z)", re.S)
_ANY_MARKUP = re.compile(
    r"<(?:tool_call>|function[=_]|invoke |\|(?:channel|start|python_tag)\|>)|\[TOOL_CALLS\]"
)
_INVENTED = re.compile(r"<(?:tool_response|function_results)>|<\|call\|>|\nObservation")


def without_markup(text: str) -> str:
    """The same reply with its calls as a JSON list, which the parser already reads."""
    if not _ANY_MARKUP.search(text):
        return text
    before = _ANY_MARKUP.split(text, maxsplit=1)[0]
    if any(mark["action"] or mark["answer"] for mark in MARK_AT_LINE_START.finditer(before)):
        return text  # It has made its move in plain text, and only speaks of the markup.
    channels = dict(_CHANNEL.findall(text))
    own = _INVENTED.split(text, maxsplit=1)[0]
    for pattern in _CALLS:
        if calls := list(pattern.finditer(own)):
            return f"{channels.get('analysis', before)}\n[{', '.join(map(_as_json, calls))}]"
    return str(channels.get("final", text.replace("<|python_tag|>", "")))


def _as_json(call: re.Match[str]) -> str:
    body, parameters = call["body"].strip(), _PARAMETER.findall(call["body"])
    if not body.startswith("{"):
        whole = call.groupdict().get("cut") is None and all(end for _, _, end in parameters)
        arguments = {name: _value(value) for name, value, _ in parameters}
        body = json.dumps(arguments) if whole else "{"  # Left open, it is reported as cut off.
    name = call.groupdict().get("name")
    return f'{{"name": "{name}", "arguments": {body}}}' if name else body


def _value(text: str) -> Any:
    """Only lists and objects are decoded. A tool's hints decide whether 007 is a number."""
    with suppress(ValueError):
        return read_literal(text) if text.startswith(("[", "{")) else text
    return text
