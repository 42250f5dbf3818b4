"""Read the data inside a reply: brackets, quotes, JSON and Python-style arguments.

Nothing here runs the text. `ast.parse` only describes it, and we accept plain data alone.
"""

import ast
import json
import math
import re
import warnings
from typing import Any

MAX_NESTING = 50
CLOSERS = {"(": ")", "[": "]", "{": "}"}
_JSON = json.JSONDecoder(strict=False)  # Models put raw line breaks in strings.
_JSON_WORDS = {"true": True, "false": False, "null": None}
# A quote opens a string only where a value can start, so the one in St Paul's does not.
_STRING = r""""(?>(?:[^"\\]|\\.)*)"|'(?>(?:[^'\\]|\\.)*)'"""
_STRING_OR_BRACKET = re.compile(
    rf"""[(\[{{,:=]\s*+(?:(?:{_STRING})(?=\s*+[)\]}},:])|(?P<unclosed>"[^"]*+\Z))|[()\[\]{{}}]""",
    re.S,
)


def closing_bracket(text: str, start: int) -> int | None:
    """Where the bracket that opens at `start` closes, or None if it never does."""
    opener, depth = text[start], 0
    for match in _STRING_OR_BRACKET.finditer(text, start):
        symbol = text[match.start()]
        depth += (symbol == opener) - (symbol == CLOSERS[opener])
        if match["unclosed"]:
            return None
        if depth == 0:
            return match.start()
    return None


def read_literal(text: str) -> Any:
    """JSON, or the looser Python spelling of it. Raises ValueError for anything else."""
    try:
        return _checked(_JSON.decode(text))
    except (ValueError, RecursionError):
        return _checked(_data(_expression(text)))


def read_arguments(text: str) -> tuple[list[Any], dict[str, Any]]:
    """The positional and named values in `'KT 204', seats=2`. Raises ValueError otherwise."""
    call = _expression(f"f({text})")
    if not isinstance(call, ast.Call) or not isinstance(call.func, ast.Name):
        raise ValueError("not a list of arguments")
    if not all(keyword.arg for keyword in call.keywords):
        raise ValueError("** is not plain data")
    named = {str(keyword.arg): _data(keyword.value) for keyword in call.keywords}
    return _checked([_data(argument) for argument in call.args]), _checked(named)


def unquote(text: str) -> str:
    """Remove quotes that wrap the whole text. `"Alien" or "Aliens"` keeps all four."""
    if len(text) < 2 or text[0] + text[-1] not in {'""', "''", "``", "“”"}:
        return text
    inner = text[1:-1]
    if re.search(rf"(?<![\\\w]){text[0]}|(?<!\\){text[-1]}(?!\w)", inner):
        return text
    return inner.replace("\\" + text[0], text[0])


def _expression(text: str) -> ast.expr:
    try:
        with warnings.catch_warnings(action="ignore"):  # Python remarks on escapes such as \d.
            return ast.parse(text.strip(), mode="eval").body
    except (SyntaxError, RecursionError, MemoryError) as error:
        raise ValueError("not plain data") from error


def _data(node: ast.expr | None) -> Any:
    match node:
        case ast.Constant(str() | int() | float() | None as value):
            return value
        case ast.UnaryOp(ast.USub(), ast.Constant(int() | float() as number)):
            return -number
        case ast.Name(word) if word in _JSON_WORDS:
            return _JSON_WORDS[word]
        case ast.List(items) | ast.Tuple(items):
            return [_data(item) for item in items]
        case ast.Dict(keys, values):
            names = [key.id if isinstance(key, ast.Name) else str(_data(key)) for key in keys]
            return dict(zip(names, map(_data, values), strict=True))
    raise ValueError("not plain data")


def _checked(value: Any, depth: int = 0) -> Any:
    """Refuse what could not be saved in a trace and loaded again."""
    if depth > MAX_NESTING:
        raise ValueError("nested too deeply")
    if isinstance(value, (dict, list)):
        for item in value.values() if isinstance(value, dict) else value:
            if not isinstance(item, str):
                _checked(item, depth + 1)
    elif isinstance(value, float) and not math.isfinite(value):
        raise ValueError("not a finite number")
    elif isinstance(value, int) and value.bit_length() > 10_000:
        raise ValueError("too many digits")
    return value
