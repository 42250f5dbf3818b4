"""Turn plain functions into tools, and run them so that every failure becomes an observation."""

import inspect
import json
import re
from collections.abc import Awaitable, Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import Any, Self

from react_kit.awaiting import is_async, wait_for
from react_kit.protocol.messages import Observation
from react_kit.protocol.moves import Action, Input
from react_kit.protocol.tool_spec import ToolSpec
from react_kit.tools.arguments import bind
from react_kit.tools.errors import ToolError
from react_kit.tools.signatures import describe, python_arguments

Outcome = Observation | Awaitable[Observation]  # An async tool has yet to be awaited.


class Tool:
    """A function, and its description: its name, type hints and docstring.

    An agent wraps plain functions itself. Use this class to change the name or the description.
    """

    def __init__(
        self, function: Callable[..., Any], name: str | None = None, description: str | None = None
    ) -> None:
        if hasattr(function, "as_tool") and not callable(function):
            raise TypeError('To make an agent a tool, use agent.as_tool("name", "description").')
        if not callable(function):
            raise TypeError(f"A tool is a function, and {function!r} is not. Leave off the ().")
        source = getattr(function, "func", function)  # A functools.partial has no name or doc.
        name = name or getattr(source, "__name__", type(source).__name__)
        if not re.fullmatch(r"[^\W\d][\w.-]*", name):
            raise ValueError(
                f"A tool needs a one-word name, not {name!r}. Write it with def, or use "
                'Tool(function, name="...", description="...").'
            )
        if description is None:
            description = inspect.getdoc(source) or ""
        self.__name__, self.__doc__ = name, description
        self.function = self.__wrapped__ = function
        self.signature = inspect.signature(function)
        if any(isinstance(each.annotation, str) for each in self.signature.parameters.values()):
            with suppress(NameError):  # Hints may be strings that name things we cannot see.
                self.signature = inspect.signature(function, eval_str=True)
        # A wrapper, such as a guard's, may stand round a tool that was made from a schema.
        inner = inspect.unwrap(function, stop=lambda each: isinstance(each, Tool))
        parameters = tuple(map(describe, self.signature.parameters.values()))
        self._from_schema: bool = isinstance(inner, Tool) and inner._from_schema
        if self._from_schema:
            parameters = inner.spec.parameters
        self.spec: ToolSpec = ToolSpec(name, " ".join(description.split()), parameters)

    @classmethod
    def from_schema(
        cls,
        name: str,
        schema: Mapping[str, Any],
        function: Callable[..., Any],
        description: str | None = None,
    ) -> Self:
        """A tool whose arguments a JSON Schema gives, as in MCP. `function` gets them by name."""
        tool = cls(function, name, description or schema.get("description"))
        entry = {"name": name, "description": tool.spec.description, "parameters": dict(schema)}
        tool.spec, tool._from_schema = ToolSpec.from_schema(entry), True
        return tool

    @cached_property
    def schema(self) -> dict[str, Any]:
        """The entry for a chat API's `tools` list."""
        if self._from_schema:
            return self.spec.schema
        import docstring_parser  # Only native calls need it.

        docstring = docstring_parser.parse(self.__doc__ or "")
        notes = {
            entry.arg_name: " ".join((entry.description or "").split())
            for entry in docstring.params
        }
        kinds = {name: each.kind for name, each in self.signature.parameters.items()}
        parameters = tuple(
            replace(parameter, description=notes.get(parameter.name, ""))
            for parameter in self.spec.parameters
            if kinds[parameter.name] != inspect.Parameter.VAR_KEYWORD
        )
        summary = " ".join((docstring.description or "").split())
        return ToolSpec(self.spec.name, summary, parameters).schema

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self.function(*args, **kwargs)

    def __repr__(self) -> str:
        return str(self.spec)

    def run(self, given: Input) -> str:
        """The observation for this input, as text."""
        return _text_of(self.call(given))

    def call(self, given: Input) -> Outcome:
        """The observation for this input. It never raises: the model has to hear what broke."""
        try:
            args: list[Any]
            if self._from_schema:
                args, kwargs = [], bind(self.spec, given)
            else:
                args, kwargs = python_arguments(self.signature, self.spec, given)
        except ToolError as error:
            return Observation.error(f"Bad arguments. {error} Call it as {self.spec.signature}.")
        try:
            result = self.function(*args, **kwargs)
            return self._awaited(result) if hasattr(result, "__await__") else _observe(result)
        except (Exception, SystemExit) as error:
            return self._failure(error)

    async def _awaited(self, result: Awaitable[Any]) -> Observation:
        try:
            return _observe(await result)
        except (Exception, SystemExit) as error:
            return self._failure(error)

    def _failure(self, error: BaseException) -> Observation:
        if isinstance(error, ToolError):
            return Observation.error(str(error))
        return Observation.error(
            f"{self.spec.name} failed with {type(error).__name__}: {error}. "
            "Check the input, or try another tool."
        )


class Toolbox:
    """The tools of one agent, by name. Models are careless about letter case, so we are too."""

    def __init__(self, functions: Iterable[Callable[..., Any]]) -> None:
        if callable(functions):
            raise TypeError("tools must be a list of functions, such as tools=[calculator].")
        self._tools: dict[str, Tool] = {}
        for function in functions:
            tool = function if isinstance(function, Tool) else Tool(function)
            if self._tools.setdefault(tool.spec.name.lower(), tool) is not tool:
                raise ValueError(
                    f"Two tools are called {tool.spec.name}. "
                    'Rename one with Tool(function, name="...").'
                )
        self.specs = tuple(tool.spec for tool in self)

    def __iter__(self) -> Iterator[Tool]:
        return iter(self._tools.values())

    def __repr__(self) -> str:
        return "\n".join(self.lines)

    @cached_property
    def lines(self) -> list[str]:
        """The tools as a text prompt lists them."""
        return [repr(tool) for tool in self]

    @cached_property
    def is_async(self) -> bool:
        return any(map(is_async, self))

    @property
    def schemas(self) -> list[dict[str, Any]]:
        """The tools as a chat API takes them."""
        return [tool.schema for tool in self]

    def run(self, action: Action) -> str:
        """The observation for this call, as text."""
        return _text_of(self.call(action))

    def call(self, action: Action) -> Outcome:
        if tool := self._tools.get(action.tool.lower()):
            return tool.call(action.input)
        names = ", ".join(tool.spec.name for tool in self)
        choice = f"Use one of: {names}." if names else "There are none, so give a final answer."
        return Observation.error(f"There is no tool called {action.tool}. {choice}")


def result_text(result: object) -> str:
    """What a model reads for a tool's result: JSON for a list or a dict, and str() for the rest."""
    if isinstance(result, (set, frozenset)):
        result = sorted(result, key=str)
    if isinstance(result, (dict, list, tuple)):
        with suppress(TypeError):  # JSON has no way to write some keys.
            return json.dumps(result, ensure_ascii=False, default=result_text)
    return "(nothing)" if result is None else str(result)


def _observe(result: object) -> Observation:
    return Observation(result_text(result), value=result)


def _text_of(outcome: Outcome) -> str:
    return (outcome if isinstance(outcome, Observation) else wait_for(outcome)).text
