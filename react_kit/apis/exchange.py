"""A request and its reply, in the one form that all three APIs are translated to."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from react_kit.protocol.chat import Chat

Json = dict[str, Any]
_NO_PARAMETERS = {"type": "object", "properties": {}}
_KINDS = {str: "text", list: "a list", dict: "an object", bool: "true or false", int: "a number"}


@dataclass
class Request:
    model: str
    messages: list[Chat]
    tools: list[Json]
    # tool_choice, parallel_tool_calls, response_format and stop, as Chat Completions spells them.
    options: Json = field(default_factory=dict)
    max_tokens: int | None = None
    body: Json = field(default_factory=dict)  # As it came. Some APIs echo parts of it.
    previous: str | None = None  # The id of a stored response, whose conversation this goes on.
    # What to store, for a later request to go on from. "all" includes instructions and tools.
    stores: Literal["nothing", "turns", "all"] = "nothing"


@dataclass
class Reply:
    id: str
    text: str
    thought: str
    refusal: str
    calls: list[Json]  # As in a chat message's tool_calls.
    ending: Literal["stop", "tool_calls", "length"]
    stopped_at: str | None  # The stop string that ended the text, if one did.
    input_tokens: int
    output_tokens: int


def optional(data: Mapping[str, Any], name: str, kind: type, default: Any = None) -> Any:
    """A field of a JSON object, or the default if it is absent or null."""
    value = data.get(name)
    if value is not None and type(value) is not kind:
        raise ValueError(f"{name} must be {_KINDS[kind]}, not {brief(value)}.")
    return default if value is None else value


def required(data: Mapping[str, Any], name: str, kind: type) -> Any:
    if data.get(name) is None:
        raise ValueError(f"{name} is missing from {brief(data)}.")
    return optional(data, name, kind)


def objects(data: Mapping[str, Any], name: str) -> list[Json]:
    """A field that is a list of JSON objects. It is empty if absent."""
    items: list[Json] = optional(data, name, list, [])
    for item in items:
        if not isinstance(item, dict):
            raise ValueError(f"Each item of {name} must be an object, not {brief(item)}.")
    return items


def refuse(body: Json, *names: str) -> None:
    """Raise if the request uses one of these fields."""
    for name in names:
        if body.get(name) not in (None, False, [], ""):
            raise unsupported(name)


def unsupported(what: object) -> ValueError:
    return ValueError(f"react-kit does not support {what}. It has text and function tools only.")


def brief(value: object) -> str:
    text = repr(value)
    return text if len(text) <= 80 else f"{text[:77]}..."


def checked(schema: Any) -> Any:
    """The JSON Schema, if the keywords that we read have values of the right kinds."""
    if isinstance(schema, bool):
        return schema
    if not isinstance(schema, dict):
        raise ValueError(f"A schema must be an object, not {brief(schema)}.")
    inner = [schema["items"]] if isinstance(schema.get("items"), dict) else []
    for key, value in schema.items():
        if key in ("properties", "$defs", "definitions"):
            inner += required(schema, key, dict).values()
        elif key == "required" or (key == "type" and not isinstance(value, str)):
            if not all(isinstance(each, str) for each in required(schema, key, list)):
                raise ValueError(f"{key} must hold names, not {brief(value)}.")
        elif key in ("anyOf", "oneOf", "allOf"):
            inner += required(schema, key, list)
        if key in ("enum", "type") and (value == [] or not isinstance(value, str | list)):
            raise ValueError(f"{key} must list at least one value, not {brief(value)}.")
    for each in inner:
        checked(each)
    return schema


def function_tool(entry: Json, schema_key: str = "parameters") -> Json:
    """An entry of Chat Completions' `tools`, from an object with a name and a schema."""
    function = {
        "name": required(entry, "name", str),
        "description": optional(entry, "description", str, ""),
        "parameters": checked(optional(entry, schema_key, dict, _NO_PARAMETERS)),
    }
    return {"type": "function", "function": function | _strictness(entry)}


def function_call(call_id: str, name: str, arguments: str) -> Json:
    return {"id": call_id, "type": "function", "function": {"name": name, "arguments": arguments}}


def named_choice(name: str) -> Json:
    return {"type": "function", "function": {"name": name}}


def schema_format(form: Json) -> Json:
    """Chat Completions' `response_format`, from an object with a schema."""
    named = {
        "name": optional(form, "name", str, "output"),
        "schema": checked(required(form, "schema", dict)),
    }
    return {"type": "json_schema", "json_schema": named | _strictness(form)}


def _strictness(entry: Json) -> Json:
    return {"strict": True} if entry.get("strict") else {}


def options(**given: Any) -> Json:
    """The options that were set to something other than their defaults."""
    defaults: tuple[object, ...] = None, True, "auto", [], {"type": "text"}
    return {name: value for name, value in given.items() if value not in defaults}


def pieces(text: str) -> Iterator[str]:
    """Text a word at a time, as a stream sends it."""
    return (found[0] for found in re.finditer(r"\s*+\S++|\s++", text))
