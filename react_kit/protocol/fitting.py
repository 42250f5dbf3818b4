"""Fit a value that a model wrote to a JSON Schema."""

import math
import re
from contextlib import suppress
from typing import Any

from react_kit.protocol.literals import read_literal
from react_kit.protocol.schemas import JSON_TYPES, Schema, options

THOUSANDS = re.compile(r"-?[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?")
_TRUTHS = {"true": True, "yes": True, "false": False, "no": False}


class FieldError(ValueError):
    """Says which field of an object is at fault."""


def fit(value: Any, schema: Schema) -> Any:
    """The value as the schema wants it: "3" becomes 3. Raises ValueError if it cannot be."""
    own_type = JSON_TYPES.get(type(value).__name__, "null")
    if schema == {"type": own_type}:
        return value
    choices = options(schema)
    if len(choices) > 1:
        *first, last = sorted(choices, key=lambda choice: choice.get("type") != own_type)
        for choice in first:
            with suppress(ValueError):
                return fit(value, choice)
        return fit(value, last)
    match choices[0]:
        case {"enum": list(allowed)}:
            return value if _among(value, allowed) else _pick(value, _by_name(allowed))
        case {"type": "boolean"}:
            return _pick(value, _TRUTHS)
        case {"type": "null"}:
            return _pick(value, {"none": None, "null": None})
        case {"type": "integer" | "number" as kind}:
            return _number(value, whole=kind == "integer")
        case {"type": "string"}:
            if value is None or isinstance(value, dict | list):
                raise ValueError
            return str(value)
        case {"type": "array" | "object" as kind}:
            data = read_literal(value) if isinstance(value, str) else value
            if kind == "array" and isinstance(data, list):
                return [fit(item, choices[0].get("items", {})) for item in data]
            if kind == "object" and isinstance(data, dict):
                return _fit_fields(data, choices[0])
            raise ValueError
    return value


def _fit_fields(data: dict[str, Any], schema: Schema) -> dict[str, Any]:
    if missing := [name for name in schema.get("required", ()) if name not in data]:
        raise FieldError(f"It lacks {missing[0]}.")
    return {name: fit(v, schema.get("properties", {}).get(name, {})) for name, v in data.items()}


def _among(value: Any, allowed: list[Any]) -> bool:
    return any(type(value) is type(option) and value == option for option in allowed)


def _by_name(allowed: list[Any]) -> dict[str, Any]:
    return {str(option).lower(): option for option in allowed}


def _pick(value: Any, choices: dict[str, Any]) -> Any:
    if (key := str(value).strip().lower()) not in choices:
        raise ValueError
    return choices[key]


def _number(value: Any, whole: bool) -> int | float:
    text = str(value).strip()
    text = text.replace(",", "") if THOUSANDS.fullmatch(text) else text
    if whole:
        return int(re.sub(r"\.0*$", "", text))
    if not math.isfinite(number := float(text)):
        raise ValueError
    return number
