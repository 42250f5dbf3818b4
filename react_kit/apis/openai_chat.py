"""OpenAI's Chat Completions API: POST /v1/chat/completions."""

from collections.abc import Iterator

from react_kit.apis.exchange import (
    Json,
    Reply,
    Request,
    function_tool,
    objects,
    optional,
    options,
    pieces,
    refuse,
    required,
    schema_format,
    unsupported,
)
from react_kit.protocol.chat import THOUGHT

CREATED = 1_700_000_000  # The clock would make each reply differ.


def read_request(body: Json) -> Request:
    refuse(body, "audio", "logprobs", "web_search_options")
    if body.get("functions"):
        raise ValueError("react-kit does not support the older functions field. Use tools.")
    if optional(body, "n", int, 1) != 1:
        raise ValueError("react-kit gives one choice, so n must be 1.")
    for tool in (tools := objects(body, "tools")):
        if required(tool, "type", str) != "function":
            raise unsupported(f"the tool {tool['type']}")
        function_tool(required(tool, "function", dict))
    for message in (messages := objects(body, "messages")):
        for call in objects(message, "tool_calls"):
            required(call, "id", str)
            required(required(call, "function", dict), "arguments", str)
    if (form := optional(body, "response_format", dict)) and form.get("type") == "json_schema":
        form = schema_format(required(form, "json_schema", dict))
    stop = body.get("stop")
    chosen = options(
        tool_choice=body.get("tool_choice"),
        parallel_tool_calls=optional(body, "parallel_tool_calls", bool),
        response_format=form,
        stop=[stop] if isinstance(stop, str) else optional(body, "stop", list),
    )
    limit = optional(body, "max_completion_tokens", int, optional(body, "max_tokens", int))
    return Request(required(body, "model", str), messages, tools, chosen, limit, body)


def write_response(request: Request, reply: Reply) -> Json:
    text = reply.text or (None if reply.calls or reply.refusal else "")
    message: Json = {"role": "assistant", "content": text, "refusal": reply.refusal or None}
    message |= {THOUGHT: reply.thought} if reply.thought else {}
    message |= {"tool_calls": reply.calls} if reply.calls else {}
    choice = {"index": 0, "message": message, "logprobs": None, "finish_reason": reply.ending}
    return _heading(request, reply) | {"choices": [choice], "usage": _usage(reply)}


def write_events(request: Request, reply: Reply) -> Iterator[Json | str]:
    heading = _heading(request, reply) | {"object": "chat.completion.chunk"}

    def chunk(delta: Json, ending: str | None = None) -> Json:
        return heading | {"choices": [{"index": 0, "delta": delta, "finish_reason": ending}]}

    first = write_response(request, reply)["choices"][0]["message"]
    first.pop("tool_calls", None)
    yield chunk(first | {"content": first["content"] and ""})
    yield from (chunk({"content": piece}) for piece in pieces(reply.text))
    for index, call in enumerate(reply.calls):
        opening = call | {"index": index, "function": call["function"] | {"arguments": ""}}
        yield chunk({"tool_calls": [opening]})
        for piece in pieces(call["function"]["arguments"]):
            yield chunk({"tool_calls": [{"index": index, "function": {"arguments": piece}}]})
    yield chunk({}, reply.ending)
    # Only on request: a chunk with no choices breaks a loop that reads choices[0].
    if optional(request.body, "stream_options", dict, {}).get("include_usage"):
        yield heading | {"choices": [], "usage": _usage(reply)}
    yield "[DONE]"


def write_error(status: int, message: str) -> Json:
    kind = "server_error" if status >= 500 else "invalid_request_error"
    return {"error": {"message": message, "type": kind, "param": None, "code": None}}


def _heading(request: Request, reply: Reply) -> Json:
    names = {"id": f"chatcmpl-{reply.id}", "object": "chat.completion"}
    return names | {"created": CREATED, "model": request.model}


def _usage(reply: Reply) -> Json:
    read, written = reply.input_tokens, reply.output_tokens
    return {"prompt_tokens": read, "completion_tokens": written, "total_tokens": read + written}
