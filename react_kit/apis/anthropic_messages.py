"""Anthropic's Messages API: POST /v1/messages."""

import json
from collections.abc import Iterator

from react_kit.apis.exchange import (
    Json,
    Reply,
    Request,
    function_call,
    function_tool,
    named_choice,
    objects,
    optional,
    options,
    pieces,
    refuse,
    required,
    schema_format,
    unsupported,
)
from react_kit.protocol.chat import Chat, text_of
from react_kit.protocol.messages import ERROR

_ENDINGS = {"stop": "end_turn", "tool_calls": "tool_use", "length": "max_tokens"}
_ERRORS = {403: "permission_error", 404: "not_found_error", 413: "request_too_large"}


def read_request(body: Json) -> Request:
    refuse(body, "compaction", "container", "mcp_servers")
    for tool in (tools := objects(body, "tools")):
        if optional(tool, "type", str, "custom") != "custom":
            raise unsupported(f"the tool {tool['type']}")
    messages = read_messages(body)
    if messages and messages[-1]["role"] == "assistant" and "tool_calls" not in messages[-1]:
        raise unsupported("a prefilled reply: the last message must be the user's")
    choice = optional(body, "tool_choice", dict, {"type": "auto"})
    kind = required(choice, "type", str).replace("any", "required")
    config = optional(body, "output_config", dict, {})
    form = optional(config, "format", dict) or optional(body, "output_format", dict)
    chosen = options(
        tool_choice=named_choice(required(choice, "name", str)) if kind == "tool" else kind,
        parallel_tool_calls=not optional(choice, "disable_parallel_tool_use", bool),
        response_format=form and schema_format(form),
        stop=optional(body, "stop_sequences", list),
    )
    schemas = [function_tool(tool, "input_schema") for tool in tools]
    limit = required(body, "max_tokens", int)
    request = Request(required(body, "model", str), messages, schemas, chosen, limit, body)
    if thread := optional(body, "thread", dict):
        request.previous, request.stores = optional(thread, "previous_message_id", str), "all"
    return request


def read_messages(body: Json) -> list[Chat]:
    """A request's `system` and `messages`, as chat messages."""
    system = text_of(body.get("system"))
    chat: list[Chat] = [{"role": "system", "content": system}] if system else []
    for message in objects(body, "messages"):
        role = required(message, "role", str)
        if isinstance(message.get("content"), str):
            chat.append({"role": role, "content": message["content"]})
            continue
        calls, said = [], []
        for block in objects(message, "content"):
            if block.get("type") == "tool_use":
                arguments = json.dumps(required(block, "input", dict), ensure_ascii=False)
                call_id, name = required(block, "id", str), required(block, "name", str)
                calls.append(function_call(call_id, name, arguments))
            elif block.get("type") == "tool_result":
                call_id, result = required(block, "tool_use_id", str), text_of(block.get("content"))
                result = ERROR + result.removeprefix(ERROR) if block.get("is_error") else result
                chat.append({"role": "tool", "tool_call_id": call_id, "content": result})
            else:
                said.append(block)
        if calls:
            chat.append({"role": role, "content": text_of(said) or None, "tool_calls": calls})
        elif said:
            chat.append({"role": role, "content": text_of(said)})
    return chat


def write_response(request: Request, reply: Reply) -> Json:
    # Claude says what it is about to do, unless it is made to call a tool or to write JSON.
    speaks = reply.calls and not request.options.keys() & {"tool_choice", "response_format"}
    text = reply.text or reply.refusal or (reply.thought if speaks else "")
    blocks: list[Json] = [{"type": "text", "text": text}] if text or not reply.calls else []
    for call in reply.calls:
        name, arguments = call["function"]["name"], json.loads(call["function"]["arguments"])
        blocks.append({"type": "tool_use", "id": call["id"], "name": name, "input": arguments})
    ending = "stop_sequence" if reply.stopped_at else _ENDINGS[reply.ending]
    return {
        "id": f"msg_{reply.id}",
        "type": "message",
        "role": "assistant",
        "model": request.model,
        "content": blocks,
        "stop_reason": "refusal" if reply.refusal else ending,
        "stop_sequence": reply.stopped_at,
        "usage": {"input_tokens": reply.input_tokens, "output_tokens": reply.output_tokens},
    }


def write_events(request: Request, reply: Reply) -> Iterator[Json]:
    message = write_response(request, reply)
    ending = {name: message[name] for name in ("stop_reason", "stop_sequence")}
    unwritten = {"content": [], "usage": message["usage"] | {"output_tokens": 0}}
    yield {"type": "message_start", "message": message | unwritten | dict.fromkeys(ending)}
    for index, block in enumerate(message["content"]):
        if block["type"] == "text":
            empty: Json = {"text": ""}
            deltas = [{"type": "text_delta", "text": each} for each in pieces(block["text"])]
        else:
            empty, text = {"input": {}}, json.dumps(block["input"], ensure_ascii=False)
            deltas = [{"type": "input_json_delta", "partial_json": each} for each in pieces(text)]
        yield {"type": "content_block_start", "index": index, "content_block": block | empty}
        yield from ({"type": "content_block_delta", "index": index, "delta": d} for d in deltas)
        yield {"type": "content_block_stop", "index": index}
    yield {"type": "message_delta", "delta": ending, "usage": message["usage"]}
    yield {"type": "message_stop"}


def write_error(status: int, message: str) -> Json:
    kind = "api_error" if status >= 500 else _ERRORS.get(status, "invalid_request_error")
    return {"type": "error", "error": {"type": kind, "message": message}}
