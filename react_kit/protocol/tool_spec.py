"""All that a model ever knows about a tool, as a line of a prompt or as a chat API's schema."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

from react_kit.protocol.fitting import THOUSANDS, fit
from react_kit.protocol.literals import read_arguments, read_literal
from react_kit.protocol.moves import Action, Input, Move
from react_kit.protocol.schemas import Schema, inlined, schema_of, type_text

_PLAIN = re.compile(r"""[^\s"'`{\[“].*(?<!\s)""")  # One line that the parser would read as it is.
# The sections of a Google, Sphinx or NumPy docstring, which a prompt shows on one line.
_ARGUMENTS = re.compile(r"\b(?:Args|Arguments|Param(?:eter)?s)(?::| -{3,})|(?=:param )")
_AFTER_THEM = re.compile(r"\b(?:Returns?|Raises|Yields|Examples?|Notes?)(?::| -{3,})|:re?t|:raise")


@dataclass(frozen=True)
class Parameter:
    name: str
    type: str = "str"  # As a Python hint.
    default: str | None = None  # As Python writes it; None if the argument is required.
    description: str = ""
    exact: Schema | None = field(default=None, compare=False, repr=False)  # If it came as one.

    @property
    def required(self) -> bool:
        return self.default is None

    @property
    def schema(self) -> Schema:
        """The JSON Schema of the values that it takes."""
        return schema_of(self.type) if self.exact is None else self.exact

    def __str__(self) -> str:
        return f"{self.name}: {self.type}" + (f" = {self.default}" if self.default else "")


@dataclass(frozen=True)
class ToolSpec:
    name: str
    description: str = ""
    parameters: tuple[Parameter, ...] = (Parameter("input"),)

    @classmethod
    def from_schema(cls, entry: Mapping[str, Any]) -> Self:
        """Read an entry of a chat API's `tools`, in OpenAI's, Anthropic's or MCP's shape."""
        try:
            tool = entry.get("function", entry)
            keys = "parameters", "input_schema", "inputSchema"
            arguments = inlined(next((tool[key] for key in keys if tool.get(key)), {}))
            needed = arguments.get("required") or ()
            parameters = tuple(
                _parameter(name, schema if isinstance(schema, dict) else {}, name in needed)
                for name, schema in (arguments.get("properties") or {}).items()
            )
            signature = rf"\A{re.escape(tool['name'])}\(.*\n"  # Some frameworks put it first.
            description = " ".join(re.sub(signature, "", tool.get("description") or "").split())
            return cls(tool["name"].strip(), description, parameters).documented()
        except (AttributeError, KeyError, TypeError, RecursionError):
            raise ValueError(
                'A tool is described as {"type": "function", "function": {"name": ..., '
                f'"description": ..., "parameters": ...}}}}, as Tool(f).schema is, '
                f"not as {str(entry)[:200]}"
            ) from None

    @cached_property
    def schema(self) -> dict[str, Any]:
        """The entry for a chat API's `tools` list."""
        properties = {}
        for parameter in self.parameters:
            properties[parameter.name] = schema = dict(parameter.schema)
            if parameter.description:
                schema["description"] = parameter.description
            with suppress(ValueError):  # Some defaults have no JSON spelling.
                if parameter.default not in (None, "None"):
                    schema["default"] = read_literal(str(parameter.default))
        required = [parameter.name for parameter in self.parameters if parameter.required]
        arguments = {"type": "object", "properties": properties, "required": required}
        function = {"name": self.name, "description": self.description, "parameters": arguments}
        return {"type": "function", "function": function}

    @property
    def signature(self) -> str:
        return f"{self.name}({', '.join(map(str, self.parameters))})"

    @property
    def summary(self) -> str:
        """The description, without a docstring's section on the arguments."""
        before, _, after = self._sections()
        return f"{before} {after}".strip()

    @property
    def main_parameter(self) -> Parameter | None:
        """The one that a bare input fills."""
        return min(self.parameters, key=lambda parameter: not parameter.required, default=None)

    def split(self, text: str) -> tuple[list[Any], dict[str, Any]]:
        """The positional and named values in an input that is one string: `'KT 204', seats=2`."""
        if not self.main_parameter or not text.strip():
            return [], {}
        if len(self.parameters) > 1 and (several := several_values(text)):
            return several
        if sum(parameter.required for parameter in self.parameters) > 1:
            return [part.strip() for part in text.split(",")], {}
        return [], {self.main_parameter.name: text}

    def arguments(self, given: Input) -> dict[str, Any]:
        """An input as a native call writes it: named, and of the right types where it can be."""
        positional, named = ([], given) if isinstance(given, dict) else self.split(given)
        schemas = {parameter.name: parameter.schema for parameter in self.parameters}
        arguments = dict(zip(schemas, positional, strict=False)) | named
        for name, value in arguments.items():
            with suppress(ValueError, OverflowError):
                fitted = fit(value, schemas.get(name, {}))
                arguments[name] = value if type(value) is int and fitted == value else fitted
        return arguments

    def documented(self) -> Self:
        """A copy in which each parameter has what the description says about it."""
        names = "|".join(re.escape(parameter.name) for parameter in self.parameters)
        notes = {}
        if names and (section := self._sections()[1]):
            label = rf"(?::param (?:\S+ )?|(?:- )?(?<!\S))({names})(?: \([^()]*+\))? ?: ?"
            _, *pieces = re.split(label, re.sub(r":type \w+:[^:]*+", "", section))
            notes = dict(zip(pieces[-2::-2], pieces[::-2], strict=True))
        parameters = (
            replace(p, description=p.description or p.schema.get("description") or note.strip())
            for p in self.parameters
            for note in [notes.get(p.name, "")]
        )
        return replace(self, parameters=tuple(parameters))

    def __str__(self) -> str:
        return f"{self.signature}: {self.description}".rstrip()

    def _sections(self) -> tuple[str, str, str]:
        text = self.description
        if not (start := _ARGUMENTS.search(text)):
            return text, "", ""
        end = found.start() if (found := _AFTER_THEM.search(text, start.end())) else len(text)
        return text[: start.start()].strip(), text[start.end() : end], text[end:]


def shortest(move: Move, tools: Iterable[ToolSpec]) -> Move:
    """A call as the text formats write it, where one plain input needs no name."""
    if isinstance(move, Action) and isinstance(move.input, dict) and len(move.input) == 1:
        (text,) = map(str, move.input.values())
        for tool in tools if _PLAIN.fullmatch(text) else ():
            if tool.name == move.tool and tool.arguments(text) == move.input:
                return replace(move, input=text)
    return move


def several_values(text: str) -> tuple[list[Any], dict[str, Any]] | None:
    """The positional and named values, if the text is more than one Python argument."""
    with suppress(ValueError):
        positional, named = read_arguments(text)
        if len(positional) + len(named) > 1 and not THOUSANDS.fullmatch(text):
            return positional, named
    return None


def _parameter(name: str, schema: Schema, required: bool) -> Parameter:
    default = None if required else repr(schema.get("default"))
    description = " ".join(str(schema.get("description") or "").split())
    return Parameter(name, type_text(schema), default, description, schema)
