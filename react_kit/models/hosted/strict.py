"""Strict schemas list every parameter as required. One with a default, or null, is not really."""

from collections.abc import Sequence
from dataclasses import replace

from react_kit.protocol.moves import Action, Move
from react_kit.protocol.schemas import options
from react_kit.protocol.tool_spec import Parameter, ToolSpec


def relaxed(tool: ToolSpec) -> ToolSpec:
    """The tool, with those parameters optional again."""
    if not any(map(_only_seems_required, tool.parameters)):
        return tool
    parameters = (
        replace(each, default=repr(each.schema.get("default")))
        if _only_seems_required(each)
        else each
        for each in tool.parameters
    )
    return replace(tool, parameters=tuple(parameters))


def completed(move: Move, tools: Sequence[ToolSpec]) -> Move:
    """A call, with the default for each such parameter that it leaves out."""
    for tool in tools:
        if isinstance(move, Action) and move.tool == tool.name:
            given = relaxed(tool).arguments(move.input)
            spare = filter(_only_seems_required, tool.parameters)
            left_out = {p.name: p.schema.get("default") for p in spare if p.name not in given}
            return replace(move, input=given | left_out)
    return move


def _only_seems_required(parameter: Parameter) -> bool:
    schema = parameter.schema
    may_be_null = any(each.get("type") == "null" for each in options(schema))
    return parameter.required and (may_be_null or "default" in schema)
