"""From the bytes of a request to the bytes of its response. There is no socket here."""

import hashlib
import json
import re
from collections.abc import Callable
from types import ModuleType
from typing import Any, NamedTuple

from react_kit.apis import anthropic_messages, openai_chat, openai_responses
from react_kit.apis.exchange import Json, Reply, Request, brief, optional
from react_kit.models.errors import ModelError
from react_kit.models.hosted import hosted
from react_kit.protocol.chat import THOUGHT, read_reply, text_of
from react_kit.protocol.moves import Answer
from react_kit.serving.conversations import Conversations
from react_kit.trace.step import CHARACTERS_PER_TOKEN, estimate_tokens

MAX_BYTES = 4_000_000  # About a million tokens.
APIS = {
    "/chat/completions": openai_chat,
    "/responses": openai_responses,
    "/messages": anthropic_messages,
}
_MODEL = {"id": "mock", "object": "model", "created": openai_chat.CREATED, "owned_by": "react-kit"}
_JSON = {"Content-Type": "application/json"}


class Response(NamedTuple):
    status: int
    headers: dict[str, str]
    body: bytes


class Service:
    """Answers requests with `llm`, or `MockLLM()`. `log` is given a line for each."""

    def __init__(self, llm: Any = None, log: Callable[[str], object] | None = None) -> None:
        self.llm, self.log = hosted(llm), log
        self._conversations = Conversations()

    def respond(self, method: str, path: str, body: bytes) -> Response:
        route = path.removeprefix("/v1").rstrip("/")
        if (method, route) == ("GET", "/models"):
            return Response(200, _JSON, json.dumps({"object": "list", "data": [_MODEL]}).encode())
        if method != "POST" or route not in APIS:
            served = ", ".join(f"/v1{each}" for each in APIS)
            return self.refuse(path, 404, f"react-kit has no {method} {path}. POST to {served}.")
        if len(body) > MAX_BYTES:
            return self.refuse(path, 413, f"A request may have up to {MAX_BYTES:,} bytes.")
        try:
            return self._answer(APIS[route], path, _read_json(body))
        except (ValueError, ModelError) as error:
            return self.refuse(path, 400, str(error))
        except RecursionError:
            return self.refuse(path, 400, "The request is nested too deeply.")
        except (ConnectionError, TimeoutError) as error:  # From a real model's server.
            return self.refuse(path, 502, str(error))
        except Exception as error:
            return self.refuse(path, 500, f"The model failed. {type(error).__name__}: {error}")

    def refuse(self, path: str, status: int, why: str) -> Response:
        """An error, in the shape of the API that the path belongs to."""
        if self.log:
            self.log(f"{status} {path}  {why}")
        api = anthropic_messages if "/messages" in path else openai_chat
        headers = _JSON | {"X-Should-Retry": "false"}  # It would fail in the same way.
        return Response(status, headers, json.dumps(api.write_error(status, why)).encode())

    def _answer(self, api: ModuleType, path: str, body: Json) -> Response:
        request: Request = api.read_request(body)
        request = self._conversations.continued(request)
        reply = self._reply(request)
        self._conversations.store(request, reply)
        if optional(body, "stream", bool):
            events = "".join(map(_event, api.write_events(request, reply)))
            response = Response(200, {"Content-Type": "text/event-stream"}, events.encode())
        else:
            response = Response(200, _JSON, json.dumps(api.write_response(request, reply)).encode())
        if self.log:
            calls = ("{name}({arguments})".format_map(call["function"]) for call in reply.calls)
            why = f" ({reply.thought})" if Answer(reply.text).gives_up and reply.thought else ""
            self.log(f"200 {path}  {' '.join(calls) or reply.text or reply.refusal}{why}")
        return response

    def _reply(self, request: Request) -> Reply:
        """The model's reply, cut at a stop string or at the limit of tokens."""
        options = dict(request.options)
        stops = options.get("stop", ())
        if not all(stop and isinstance(stop, str) for stop in stops):
            raise ValueError(f"Stop sequences must be text, and not empty: {brief(stops)}.")
        if request.max_tokens is not None and request.max_tokens < 1:
            raise ValueError("The limit of tokens must be at least 1.")
        sent = json.dumps([request.messages, request.tools, options])
        digest = hashlib.sha256(sent.encode()).hexdigest()[:16]
        message = self.llm.chat(request.messages, request.tools, **options)
        calls = (read_reply(message).chat or {})["tool_calls"] if message.get("tool_calls") else []
        for number, call in enumerate(calls):
            if re.fullmatch(r"call_\d+", call["id"]):  # A count restarts if a history is trimmed.
                call["id"] = f"call_{digest[:10]}{number}"
        text = text_of(message.get("content"))
        stop = min((each for each in stops if each in text), key=text.index, default=None)
        text = text.partition(stop)[0] if stop else text
        length = len(text) + sum(len(call["function"]["arguments"]) for call in calls)
        ending: Any = "tool_calls" if calls else "stop"
        if request.max_tokens and estimate_tokens(length) > request.max_tokens:
            length = request.max_tokens * CHARACTERS_PER_TOKEN
            text, calls, ending, stop = text[:length], [], "length", None
        thought, refusal = message.get(THOUGHT) or "", message.get("refusal") or ""
        tokens = estimate_tokens(len(sent)), estimate_tokens(length)
        return Reply(digest, text, thought, refusal, calls, ending, stop, *tokens)


def _read_json(body: bytes) -> Json:
    try:
        data = json.loads(body)
    except ValueError as error:
        raise ValueError(f"The request's body is not JSON: {error}.") from None
    if not isinstance(data, dict):
        raise ValueError(f"The request's body must be a JSON object, not {brief(data)}.")
    return data


def _event(data: Json | str) -> str:
    """One server-sent event."""
    if isinstance(data, str):
        return f"data: {data}\n\n"
    name = f"event: {data['type']}\n" if "type" in data else ""
    return f"{name}data: {json.dumps(data)}\n\n"
