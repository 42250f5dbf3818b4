"""LangChain's messages as it saves or prints them. Reading them needs no LangChain."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from react_kit.apis.exchange import function_call
from react_kit.protocol.chat import Chat
from react_kit.protocol.literals import read_literal

# pretty_print's heading. It is 80 characters wide, unless it was copied by hand.
BANNER = re.compile(r"^[^\S\n]*+={8,}+ (\w+) Message ={8,}+[^\S\n]*+$\n?", re.M)
_ROLES = {"human": "user", "ai": "assistant", "system": "system", "tool": "tool"}
_NAME = re.compile(r"Name: (.*)\n?")
_CALLS = re.compile(r"^(?:Invalid )?Tool Calls:\n(?=  \S)", re.M)
_CALL = re.compile(r"^  (\S+) \(.*\)\n Call ID: (.*)\n(?:  Error: (?s:.*?)\n)?  Args:$", re.M)
_ARGUMENT = re.compile(r"\n    ([\w-]+):(?: |$)", re.M)


def role_of(message: dict[str, Any]) -> str | None:
    """None if it is no message of LangChain's."""
    kind, fields = _unwrapped(message)
    kind = kind.lower().removesuffix("chunk").removesuffix("message")
    return _ROLES.get(kind) if "content" in fields and "role" not in fields else None


def as_chat(message: Any) -> Any:
    """One of LangChain's messages in OpenAI's chat format. Anything else is left as it is."""
    if not isinstance(message, dict) or not (role := role_of(message)):
        return message
    fields = _unwrapped(message)[1]
    if role == "tool":
        kept = {key: fields.get(key) for key in ("content", "name", "tool_call_id")}
        return {"role": role, "is_error": fields.get("status") == "error"} | kept
    calls = [
        function_call(call.get("id"), call["name"], _as_json(call["args"]))
        for call in [*(fields.get("tool_calls") or ()), *(fields.get("invalid_tool_calls") or ())]
    ]
    content = fields["content"]
    if role == "assistant" and isinstance(content, list):  # Its other parts repeat the calls.
        content = [each for each in content if isinstance(each, str) or each.get("type") == "text"]
    return {"role": role, "content": content} | ({"tool_calls": calls} if calls else {})


def pretty_printed(text: str) -> Iterator[Chat]:
    """The messages that `pretty_print` wrote, as `model_dump` would give them."""
    _, *pieces = BANNER.split(text)
    for kind, body in zip(pieces[::2], pieces[1::2], strict=True):
        name = _NAME.match(body)
        said = body[name.end() :] if name else body
        said, *calls = _CALLS.split(said) if kind.startswith("Ai") else [said]
        content = _value(said.strip())
        has_parts = isinstance(content, list) and all(
            isinstance(each, dict) and "type" in each for each in content
        )
        message = {"type": kind, "content": content if content and has_parts else said.strip()}
        if role_of(message):
            yield message | {"name": name and name[1], "tool_calls": [*_calls("".join(calls))]}


def _unwrapped(message: dict[str, Any]) -> tuple[str, dict[str, Any]]:
    match message:
        case {"lc": _, "id": [*_, str(kind)], "kwargs": dict(fields)}:  # dumps
            return kind, fields
        case {"type": str(kind), "data": dict(fields)}:  # messages_to_dict
            return kind, fields
    return str(message.get("type")), message


def _as_json(arguments: Any) -> str:
    return arguments if isinstance(arguments, str) else json.dumps(arguments, ensure_ascii=False)


def _calls(text: str) -> Iterator[Chat]:
    _, *pieces = _CALL.split(text)
    for name, call_id, body in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=True):
        unparsed, *named = _ARGUMENT.split(body.rstrip())
        values = (_value(each.rstrip()) for each in named[1::2])
        arguments = unparsed.strip() or dict(zip(named[::2], values, strict=True))
        yield {"name": name, "id": None if call_id == "None" else call_id, "args": arguments}


def _value(printed: str) -> Any:
    """The number, list or dictionary that prints as this text, or else the text."""
    with suppress(ValueError):
        if str(value := read_literal(printed)) == printed:
            return value
    return printed
