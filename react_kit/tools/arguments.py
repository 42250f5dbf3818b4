"""Match what a model wrote to a tool's parameters."""

from typing import Any

from react_kit.protocol.fitting import FieldError, fit
from react_kit.protocol.moves import Input
from react_kit.protocol.schemas import options
from react_kit.protocol.tool_spec import Parameter, ToolSpec
from react_kit.tools.errors import ToolError

_IN_WORDS = {"int": "a whole number", "float": "a number", "bool": "true or false", "str": "text"}


def bind(spec: ToolSpec, given: Input, takes_any: bool = False) -> dict[str, Any]:
    """Each argument by name. Raises ToolError if one is missing, unknown or of the wrong type."""
    positional, named = ([], given) if isinstance(given, dict) else spec.split(given)
    known = {parameter.name: parameter for parameter in spec.parameters}
    if not takes_any and (unknown := [name for name in named if name not in known]):
        if len(known) == 1 and _takes_an_object(only := spec.parameters[0]):
            return bind(spec, {only.name: named})  # The model wrote the object without its name.
        raise ToolError(f"There is no argument called {unknown[0]}.")
    if len(positional) > len(known):
        raise ToolError("Too many positional arguments.")
    arguments = dict(zip(known, positional, strict=False))
    if twice := [name for name in named if name in arguments]:
        raise ToolError(f"Multiple values for argument {twice[0]!r}.")
    arguments |= named
    if missing := [name for name in known if known[name].required and name not in arguments]:
        raise ToolError(f"Missing a required argument: {missing[0]!r}.")
    for name, parameter in known.items():
        if name in arguments:
            try:
                arguments[name] = fit(arguments[name], parameter.schema)
            except (ValueError, OverflowError) as error:
                if arguments[name] is not None or parameter.required:
                    raise _wrong_type(parameter, arguments[name], error) from None
                del arguments[name]  # Models write null for an argument that they leave out.
    return arguments


def _takes_an_object(parameter: Parameter) -> bool:
    return any(option.get("type") == "object" for option in options(parameter.schema))


def _wrong_type(parameter: Parameter, value: Any, error: Exception) -> ToolError:
    wanted = _IN_WORDS.get(parameter.type, parameter.type)
    why = f" {error}" if isinstance(error, FieldError) else ""
    return ToolError(f"{parameter.name} must be {wanted}, not {value!r}.{why}")
