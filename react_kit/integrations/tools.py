"""Tools, in both directions: ours as LangChain's, and LangChain's as JSON schemas."""

from collections.abc import Callable
from typing import Any

from langchain_core.tools import BaseTool, StructuredTool, ToolException
from langchain_core.utils.function_calling import convert_to_openai_tool

from react_kit.awaiting import wait_for
from react_kit.integrations.tracing import tracing_off
from react_kit.protocol.messages import Observation, Status
from react_kit.tools import Tool

ToolLike = dict[str, Any] | type | Callable[..., Any] | BaseTool


def as_tool(function: Callable[..., Any]) -> BaseTool:
    """A LangChain tool that fails as ours do: with an observation, not an exception."""
    if isinstance(function, BaseTool):
        return function
    tracing_off()
    tool = function if isinstance(function, Tool) else Tool(function)

    def run(**arguments: Any) -> str:
        outcome = tool.call(arguments)
        observation = outcome if isinstance(outcome, Observation) else wait_for(outcome)
        if observation.status is Status.ERROR:
            raise ToolException(observation.text)
        return observation.for_model

    schema = tool.schema["function"]
    return StructuredTool(
        name=schema["name"],
        description=schema["description"],
        args_schema=schema["parameters"],  # Given as JSON, it leaves the checking to our own tool.
        func=run,
        handle_tool_error=True,
    )


def schema_of(tool: ToolLike) -> dict[str, Any]:
    """The JSON schema that a hosted model would be sent."""
    schema = tool.schema if isinstance(tool, Tool) else convert_to_openai_tool(tool)
    if "function" not in schema:
        raise ValueError(f"{schema.get('type')} is a provider's own tool. Give functions only.")
    return schema
