"""OpenAI's Responses API: POST /v1/responses."""

from collections.abc import Iterable, Iterator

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
from react_kit.apis.openai_chat import CREATED
from react_kit.apis.openai_chat import write_error as write_error
from react_kit.protocol.chat import Chat, text_of


def read_request(body: Json) -> Request:
    refuse(body, "background", "conversation", "prompt", "top_logprobs")
    for tool in (tools := objects(body, "tools")):
        if required(tool, "type", str) != "function":
            raise unsupported(f"the tool {tool['type']}")
    choice = body.get("tool_choice")
    if isinstance(choice, dict) and choice.get("type") == "function":
        choice = named_choice(required(choice, "name", str))
    form = optional(optional(body, "text", dict, {}), "format", dict)
    if form and form.get("type") == "json_schema":
        form = schema_format(form)
    parallel = optional(body, "parallel_tool_calls", bool)
    return Request(
        required(body, "model", str),
        read_messages(body),
        list(map(function_tool, tools)),
        options(tool_choice=choice, parallel_tool_calls=parallel, response_format=form),
        optional(body, "max_output_tokens", int),
        body,
        optional(body, "previous_response_id", str),
        "turns" if optional(body, "store", bool, True) else "nothing",
    )


def read_messages(body: Json) -> list[Chat]:
    """A request's `instructions` and `input`, as chat messages."""
    instructions = optional(body, "instructions", str)
    chat: list[Chat] = [{"role": "system", "content": instructions}] if instructions else []
    if isinstance(body.get("input"), str):
        return [*chat, {"role": "user", "content": body["input"]}]
    for item in objects(body, "input"):
        match optional(item, "type", str, "message"):
            case "message":
                content = text_of(item.get("content"))
                chat.append({"role": required(item, "role", str), "content": content})
            case "function_call":  # The calls of one reply are items that follow each other.
                if not chat or chat[-1]["role"] != "assistant":
                    chat.append({"role": "assistant", "content": None})
                fields = (required(item, name, str) for name in ("call_id", "name", "arguments"))
                chat[-1].setdefault("tool_calls", []).append(function_call(*fields))
            case "function_call_output":
                call_id, result = required(item, "call_id", str), text_of(item.get("output"))
                chat.append({"role": "tool", "tool_call_id": call_id, "content": result})
            case kind if kind != "reasoning":
                raise unsupported(f"the input item {kind}")
    return chat


def write_response(request: Request, reply: Reply) -> Json:
    cut_off = reply.ending == "length"
    usage = {
        "input_tokens": reply.input_tokens,
        "input_tokens_details": {"cached_tokens": 0, "cache_write_tokens": 0},
        "output_tokens": reply.output_tokens,
        "output_tokens_details": {"reasoning_tokens": 0},
        "total_tokens": reply.input_tokens + reply.output_tokens,
    }
    return {
        "id": f"resp_{reply.id}",
        "object": "response",
        "created_at": CREATED,
        "model": request.model,
        "status": "incomplete" if cut_off else "completed",
        "error": None,
        "incomplete_details": {"reason": "max_output_tokens"} if cut_off else None,
        "output": list(_output(reply)),
        "parallel_tool_calls": request.options.get("parallel_tool_calls", True),
        "previous_response_id": request.previous,
        "tool_choice": request.body.get("tool_choice") or "auto",
        "tools": request.body.get("tools") or [],
        "usage": usage,
    }


def write_events(request: Request, reply: Reply) -> Iterator[Json]:
    for number, (kind, fields) in enumerate(_events(write_response(request, reply))):
        yield {"type": f"response.{kind}", "sequence_number": number} | fields


def _output(reply: Reply) -> Iterator[Json]:
    if reply.text or not reply.calls:
        part: Json = {"type": "output_text", "text": reply.text, "annotations": []}
        part = {"type": "refusal", "refusal": reply.refusal} if reply.refusal else part
        names = {"type": "message", "id": f"msg_{reply.id}", "status": "completed"}
        yield names | {"role": "assistant", "content": [part]}
    for number, call in enumerate(reply.calls):
        names = {"type": "function_call", "id": f"fc_{reply.id}{number}", "status": "completed"}
        yield names | {"call_id": call["id"]} | call["function"]


def _events(response: Json) -> Iterable[tuple[str, Json]]:
    started: Json = response | {"status": "in_progress", "output": [], "usage": None}
    yield "created", {"response": started}
    yield "in_progress", {"response": started}
    for index, item in enumerate(response["output"]):
        at: Json = {"output_index": index, "item_id": item["id"]}
        empty: Json = {"content": []} if item["type"] == "message" else {"arguments": ""}
        opening = item | empty | {"status": "in_progress"}
        yield "output_item.added", {"output_index": index, "item": opening}
        if item["type"] == "message":
            (part,) = item["content"]
            key = "refusal" if "refusal" in part else "text"
            at["content_index"] = 0
            yield "content_part.added", at | {"part": part | {key: ""}}
            yield from _deltas(part["type"], at | {"logprobs": []}, key, part[key])
            yield "content_part.done", at | {"part": part}
        else:
            yield from _deltas("function_call_arguments", at, "arguments", item["arguments"])
        yield "output_item.done", {"output_index": index, "item": item}
    yield response["status"], {"response": response}


def _deltas(kind: str, at: Json, key: str, text: str) -> Iterator[tuple[str, Json]]:
    yield from ((f"{kind}.delta", at | {"delta": piece}) for piece in pieces(text))
    yield f"{kind}.done", at | {key: text}
