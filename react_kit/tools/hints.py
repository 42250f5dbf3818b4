"""Type hints, in both directions: as JSON Schema for a model, and as objects for a function."""

import dataclasses
import datetime
import inspect
import re
from collections.abc import Iterable, Mapping
from decimal import Decimal
from enum import Enum
from pathlib import PurePath
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

from react_kit.protocol.schemas import (
    FORMATS,
    JSON_TYPES,
    Schema,
    enum_schema,
    inlined,
    schema_of,
    type_text,
)

_DATES = datetime.datetime, datetime.date, datetime.time


def hint_text(hint: Any) -> str:
    """A hint as a text prompt shows it. A model cannot look a class up, so its fields are given."""
    if hint is inspect.Parameter.empty:
        return "str"
    if _has_fields(hint):
        return type_text(json_schema(hint))
    return re.sub(r"\b[a-z_]\w*\.(?=[A-Z])", "", inspect.formatannotation(hint))


def json_schema(hint: Any, inside: tuple[Any, ...] = ()) -> Schema:
    """The JSON values that stand for a hint. With no hint, or an unknown one, any value does."""
    if isinstance(hint, str):  # One of the function's hints names something that we cannot see.
        return schema_of(hint)
    kind, parts = get_origin(hint) or hint, get_args(hint)
    if kind is Annotated:
        notes = (getattr(note, "description", note) for note in parts[1:])  # Or Pydantic's Field.
        said = next((note for note in notes if isinstance(note, str)), "")
        return json_schema(parts[0], inside) | ({"description": said} if said else {})
    if kind in (Union, UnionType):
        return {"anyOf": [json_schema(part, inside) for part in parts]}
    if kind is Literal:
        return enum_schema(list(parts))
    if kind is NoneType:
        return {"type": "null"}
    if not isinstance(kind, type) or kind in inside:
        return {}
    if issubclass(kind, Enum):
        return enum_schema([member.value for member in kind])
    if hasattr(kind, "model_json_schema"):
        return inlined(kind.model_json_schema())
    if _is_record(kind):
        fields = {name: json_schema(part, (*inside, kind)) for name, part in _fields(kind).items()}
        return {"type": "object", "properties": fields, "required": _required(kind)}
    if kind.__name__ in FORMATS:
        return {"type": "string", "format": FORMATS[kind.__name__]}
    if issubclass(kind, str | PurePath | Decimal):
        return {"type": "number" if kind is Decimal else "string"}
    if issubclass(kind, Mapping):
        return {"type": "object"}
    if issubclass(kind, Iterable) and kind is not bytes:
        alike = len({part for part in parts if part is not ...}) == 1
        return {"type": "array", "items": json_schema(parts[0], inside) if alike else {}}
    return {"type": JSON_TYPES[kind.__name__]} if kind in (int, float, bool) else {}


def build(value: Any, hint: Any) -> Any:
    """The object that a hint asks for, from JSON that fits its schema. May raise ValueError."""
    kind: Any = get_origin(hint) or hint
    parts = get_args(hint)
    if type(value) is hint:
        return value
    if kind is Annotated:
        return build(value, parts[0])
    if kind in (Union, UnionType) and type(value) not in parts:
        for part in parts[:-1]:
            try:
                if (built := build(value, part)) is not value:
                    return built
            except (ValueError, TypeError):
                if parts[-1] is NoneType and len(parts) == 2:
                    raise
        return build(value, parts[-1])
    if not isinstance(kind, type) or value is None:
        return value
    if hasattr(kind, "model_validate"):
        return kind.model_validate(value)
    if _is_record(kind):
        fields = _fields(kind)
        return kind(**{name: build(item, fields.get(name)) for name, item in dict(value).items()})
    if kind in _DATES:
        return kind.fromisoformat(value)
    if issubclass(kind, Enum):
        return kind(value)
    if issubclass(kind, PurePath | Decimal) or kind.__name__ == "UUID":
        return hint(str(value))
    if isinstance(value, list) and issubclass(kind, Iterable) and kind is not str:
        hints = parts if len(parts) == len(value) and ... not in parts else None
        items = list(map(build, value, hints or [parts[0] if parts else None] * len(value)))
        return kind(items) if kind in (tuple, set, frozenset) else items
    return value


def _is_record(kind: type) -> bool:
    return dataclasses.is_dataclass(kind) or hasattr(kind, "__required_keys__")  # A TypedDict


def _has_fields(hint: Any) -> bool:
    if isinstance(hint, type) and (dataclasses.is_dataclass(hint) or hasattr(hint, "model_fields")):
        return True
    return any(map(_has_fields, get_args(hint)))


def _fields(kind: type) -> dict[str, Any]:
    try:
        hints = get_type_hints(kind)
    except NameError:  # Hints may be strings that name things we cannot see.
        hints = kind.__annotations__
    names = inspect.signature(kind).parameters if dataclasses.is_dataclass(kind) else hints
    return {name: hints.get(name) for name in names}


def _required(kind: Any) -> list[str]:
    if not dataclasses.is_dataclass(kind):
        return [name for name in kind.__annotations__ if name in kind.__required_keys__]
    parameters = inspect.signature(kind).parameters.values()  # type: ignore[arg-type]
    return [parameter.name for parameter in parameters if parameter.default is parameter.empty]
