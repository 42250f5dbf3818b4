"""Read a saved conversation, in whichever of the three APIs' formats it is."""

from typing import Any

from react_kit.apis import anthropic_messages, openai_responses
from react_kit.apis.exchange import Json, objects
from react_kit.protocol.chat import Chat

_MEDIA = "image", "image_url", "input_image", "input_audio", "file", "input_file", "document"


def read_history(saved: list[Any] | Json) -> list[Chat]:
    """Chat messages, from a list of messages or from a request's body that holds one.

    A picture or a file becomes a note such as "[image]". Raises ValueError for other data.
    """
    body = _without_media(saved if isinstance(saved, dict) else {"messages": saved})
    items = objects(body, "messages")
    if "input" in body and not items:
        return openai_responses.read_messages(body)
    if any(item.get("type") in ("function_call", "reasoning") for item in items):
        return openai_responses.read_messages(body | {"input": items})
    lists = (item["content"] for item in items if isinstance(item.get("content"), list))
    blocks = (block for content in lists for block in content if isinstance(block, dict))
    if body.get("system") or any(block.get("type") == "tool_use" for block in blocks):
        return anthropic_messages.read_messages(body)
    return items


def _without_media(data: Any) -> Any:
    if isinstance(data, list):
        return list(map(_without_media, data))
    if not isinstance(data, dict):
        return data
    if data.get("type") in _MEDIA:
        return {"type": "text", "text": f"[{data['type']}]"}
    holders = {"messages", "content", "output"} | (set() if "type" in data else {"input"})
    return data | {key: _without_media(data[key]) for key in data if key in holders}
