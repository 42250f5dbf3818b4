"""JSON Schema, as chat APIs describe an argument, and Python's spelling of it in a text prompt."""

import ast
from functools import lru_cache
from typing import Any

Schema = dict[str, Any]
MAX_PARTS = 5_000  # References can make a small schema stand for a huge one.
JSON_TYPES = {
    "str": "string",
    "int": "integer",
    "float": "number",
    "bool": "boolean",
    "list": "array",
    "dict": "object",
    "None": "null",
}
FORMATS = {"date": "date", "datetime": "date-time", "time": "time", "UUID": "uuid"}
_PYTHON_NAMES = {theirs: ours for ours, theirs in (JSON_TYPES | FORMATS).items()}
_ALIASES = dict.fromkeys(["tuple", "set", "sequence", "iterable"], "array") | {"mapping": "object"}
_TYPES = {name.lower(): kind for name, kind in JSON_TYPES.items()} | _ALIASES
_TYPES |= {kind: kind for kind in JSON_TYPES.values()}  # Some frameworks print JSON's own names.


def inlined(root: Schema) -> Schema:
    """The schema with each `$ref` replaced by what it refers to. A cycle ends in "any value"."""
    parts = 0

    def inline(node: Any, inside: tuple[str, ...]) -> Any:
        nonlocal parts
        if not isinstance(node, dict):
            return [inline(item, inside) for item in node] if isinstance(node, list) else node
        if (parts := parts + 1) > MAX_PARTS:
            raise ValueError(f"A tool's schema may have up to {MAX_PARTS:,} parts.")
        if (
            isinstance(only := node.get("allOf"), list)
            and len(only) == 1
            and isinstance(only[0], dict)
        ):
            node = dict(only[0]) | {key: value for key, value in node.items() if key != "allOf"}
        if not isinstance(ref := node.get("$ref"), str):
            return {key: inline(value, inside) for key, value in node.items() if key != "$defs"}
        target: Any = {} if ref in inside else root
        for key in ref.split("/")[1:]:
            target = target.get(key) if isinstance(target, dict) else None
        rest = {key: value for key, value in node.items() if key != "$ref"}
        return inline((target if isinstance(target, dict) else {}) | rest, (*inside, ref))

    return dict(inline(root, ()))


def options(schema: Any) -> list[Schema]:
    """The alternatives that a schema allows, each with one type at most."""
    if not isinstance(schema, dict):
        return [{}]
    if several := schema.get("anyOf") or schema.get("oneOf"):
        return [option for part in several for option in options(part)]
    if isinstance(kinds := schema.get("type"), list) and "enum" not in schema:
        return [schema | {"type": kind} for kind in kinds]
    return [schema | {"enum": [schema["const"]]} if "const" in schema else schema]


def type_text(schema: Any) -> str:
    """A schema as a type hint: `list[int] | None`. An object's fields go in its brackets."""

    def one(option: Schema) -> str:
        if "enum" in option:
            return f"Literal[{', '.join(map(repr, option['enum']))}]"
        if fields := option.get("properties"):
            return f"dict[{', '.join(f'{k}: {type_text(v)}' for k, v in fields.items())}]"
        if option.get("items"):
            return f"list[{type_text(option['items'])}]"
        names = _PYTHON_NAMES
        return names.get(str(option.get("format"))) or names.get(str(option.get("type")), "str")

    return " | ".join(map(one, options(schema)))


@lru_cache(maxsize=1024)
def schema_of(hint: str) -> Schema:
    """The reverse of `type_text`. A type that it does not know allows any value."""
    try:
        return _schema(ast.parse(hint.strip(), mode="eval").body)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return {}


def enum_schema(values: list[Any]) -> Schema:
    kinds = {JSON_TYPES.get(type(value).__name__) for value in values}
    kind = kinds.pop() if len(kinds) == 1 else None
    return {"type": kind, "enum": values} if kind else {"enum": values}


def _schema(node: ast.expr) -> Schema:
    if isinstance(node, ast.BinOp):
        return {"anyOf": [*options(_schema(node.left)), *options(_schema(node.right))]}
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        return schema_of(node.value)
    parts: list[Any] = []
    if isinstance(node, ast.Subscript):
        parts = node.slice.elts if isinstance(node.slice, ast.Tuple) else [node.slice]
        node = node.value
    name = ast.unparse(node).rpartition(".")[2]
    kind = _TYPES.get(name.lower())
    match name, parts:
        case "Literal", _:
            return enum_schema([ast.literal_eval(part) for part in parts])
        case "Optional" | "Union", [_, *_]:
            return {"anyOf": [*map(_schema, parts), *[{"type": "null"}] * (name == "Optional")]}
        case "Annotated", [inner, ast.Constant(str(note)), *_]:
            return _schema(inner) | {"description": note}
        case "Annotated", [inner, *_]:
            return _schema(inner)
        case _, [ast.Slice(), *_]:
            fields = [p for p in parts if isinstance(p, ast.Slice) and p.lower and p.upper]
            properties = {ast.unparse(p.lower): _schema(p.upper) for p in fields}  # type: ignore[arg-type]
            return {"type": "object", "properties": properties}
        case _, [item, *_] if kind == "array":
            return {"type": "array", "items": _schema(item)}
    if name in FORMATS:
        return {"type": "string", "format": FORMATS[name]}
    return {"type": kind} if kind else {}
