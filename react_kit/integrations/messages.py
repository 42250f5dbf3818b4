"""Read a list of LangChain messages as chat dicts, or as a trace."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from langchain_core.messages import (
    AIMessage,
    BaseMessage,
    HumanMessage,
    SystemMessage,
    ToolMessage,
    convert_to_messages,
    messages_from_dict,
)

from react_kit.integrations.tools import ToolLike, schema_of
from react_kit.protocol.chat import THOUGHT, Chat, from_chat
from react_kit.protocol.transcript import read_schemas
from react_kit.trace import Trace
from react_kit.trace.importing import traces_from

Messages = Iterable[Any] | Mapping[str, Any]  # A list of messages, or a state that holds one.


def to_trace(messages: Messages, tools: Iterable[ToolLike] = (), system_prompt: str = "") -> Trace:
    """The last question in a conversation, and the work on it, as a trace.

    Messages hold neither the tools nor create_agent's system prompt. Give them for a better
    diagnosis.
    """
    return to_traces(messages, tools, system_prompt)[-1]


def to_traces(
    messages: Messages, tools: Iterable[ToolLike] = (), system_prompt: str = ""
) -> list[Trace]:
    """One trace for each question in a conversation."""
    chat = [{"role": "system", "content": system_prompt}, *as_chat(_as_messages(messages))]
    return traces_from(from_chat(chat, strict=False), read_schemas(map(schema_of, tools)))


def as_chat(messages: Iterable[BaseMessage]) -> list[Chat]:
    chat: list[Chat] = []
    for message in messages:
        text = _text(message)
        if isinstance(message, AIMessage):
            chat.append(_assistant(message))
        elif isinstance(message, ToolMessage):
            result = {"tool_call_id": message.tool_call_id, "is_error": message.status == "error"}
            chat.append({"role": "tool", "content": text} | result)
        elif isinstance(message, SystemMessage | HumanMessage):
            role = "system" if isinstance(message, SystemMessage) else "user"
            chat.append({"role": role, "content": text})
    return chat


def _text(message: BaseMessage) -> str:
    """`message.text` would run a tool's ["Paris", "Lyon"] together, and drop a list of records."""
    content = message.content
    is_data = isinstance(message, ToolMessage) and isinstance(content, list)
    if is_data and not any(isinstance(each, dict) and "type" in each for each in content):
        return json.dumps(content, ensure_ascii=False, default=str)
    parts = (each["text"] for each in message.content_blocks if each["type"] == "text")
    return "\n".join(parts)


def _assistant(message: AIMessage) -> Chat:
    blocks = (block for block in message.content_blocks if block["type"] == "reasoning")
    thought = " ".join(block.get("reasoning", "") for block in blocks)
    calls = [
        _call(call, json.dumps(call["args"], ensure_ascii=False)) for call in message.tool_calls
    ] + [_call(call, call["args"]) for call in message.invalid_tool_calls]
    reply = {"role": "assistant", "content": str(message.text), "tool_calls": calls}
    return reply | ({THOUGHT: thought} if thought else {})


def _call(call: Mapping[str, Any], arguments: str | None) -> Chat:
    function = {"name": call["name"], "arguments": arguments}
    return {"id": call["id"], "type": "function", "function": function}


def _as_messages(messages: Messages) -> list[BaseMessage]:
    given = messages.get("messages") if isinstance(messages, Mapping) else messages
    if isinstance(given, str | BaseMessage) or not isinstance(given, Iterable):
        raise TypeError(
            'Give a list of messages, or a state with a list under "messages", '
            f"not this {type(messages).__name__}."
        )
    try:
        return convert_to_messages(map(_unwrapped, given))
    except NotImplementedError as error:
        raise TypeError(str(error).splitlines()[0]) from None


def _unwrapped(message: Any) -> Any:
    """messages_to_dict, and so a stored chat history, puts each message's fields under "data"."""
    stored = isinstance(message, dict) and "type" in message and "content" not in message
    if stored and isinstance(message.get("data"), dict):
        return messages_from_dict([message])[0]
    return message
