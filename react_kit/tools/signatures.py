"""A Python function's signature: how a model is told of it, and how a call is fitted to it."""

import inspect
from dataclasses import replace
from typing import Any

from react_kit.protocol.moves import Input
from react_kit.protocol.tool_spec import Parameter, ToolSpec, several_values
from react_kit.tools.arguments import bind
from react_kit.tools.errors import ToolError
from react_kit.tools.hints import build, hint_text, json_schema

_ARGS, _KWARGS = inspect.Parameter.VAR_POSITIONAL, inspect.Parameter.VAR_KEYWORD


def describe(parameter: inspect.Parameter) -> Parameter:
    schema, default = json_schema(parameter.annotation), None
    if parameter.kind is _ARGS:
        schema = {"type": "array", "items": schema}
    if parameter.default is not parameter.empty:
        # Other objects print their address in memory, and the prompt must be the same on every run.
        is_plain = isinstance(parameter.default, str | int | float | None)
        default = repr(parameter.default) if is_plain else "..."
    return Parameter(parameter.name, hint_text(parameter.annotation), default, exact=schema)


def python_arguments(
    signature: inspect.Signature, spec: ToolSpec, given: Input
) -> tuple[list[Any], dict[str, Any]]:
    """The positional and keyword arguments for a model's input. Raises ToolError if it misfits."""
    known = signature.parameters
    starred = {each.kind: name for name, each in known.items() if each.kind in (_ARGS, _KWARGS)}
    extra: list[Any] = []
    if starred:
        named = tuple(each for each in spec.parameters if each.name not in starred.values())
        spec = replace(spec, parameters=named)
        if _ARGS in starred:
            given, extra = _left_over(given, list(known), starred[_ARGS])
        elif isinstance(given, str) and given.strip() and not named:
            raise ToolError("Too many positional arguments.")
    arguments = bind(spec, given, takes_any=_KWARGS in starred)
    positional, in_order = [], True
    for name, parameter in known.items():
        if in_order := in_order and name in arguments and parameter.kind < _ARGS:
            positional.append(_built(arguments.pop(name), parameter))
        elif name in arguments and parameter.kind is not _KWARGS:
            arguments[name] = _built(arguments[name], parameter)
    return positional + extra, arguments


def _left_over(given: Input, names: list[str], rest: str) -> tuple[Input, list[Any]]:
    """Part the named arguments from the values that go to `*rest`."""
    if isinstance(given, dict):
        values = given.get(rest, [])
        others = {name: value for name, value in given.items() if name != rest}
        return others, values if isinstance(values, list) else [values]
    values, named = several_values(given) or ([given] if given.strip() else [], {})
    count = names.index(rest)
    return dict(zip(names[:count], values, strict=False)) | named, values[count:]


def _built(value: Any, parameter: inspect.Parameter) -> Any:
    try:
        return value if type(value) is parameter.annotation else build(value, parameter.annotation)
    except (ValueError, TypeError, ArithmeticError) as error:
        # Pydantic's own text runs to several lines, with a web address that changes by version.
        problems = error.errors() if hasattr(error, "errors") else []
        reasons = [f"{'.'.join(map(str, each['loc']))}: {each['msg']}" for each in problems]
        raise ToolError(f"{parameter.name} is not valid: {'; '.join(reasons) or error}.") from None
