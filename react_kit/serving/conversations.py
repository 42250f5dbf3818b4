"""The conversations that a client leaves on the server, so as to send only each new turn."""

from dataclasses import replace

from react_kit.apis.exchange import Json, Reply, Request, brief
from react_kit.protocol.chat import Chat

MAX_STORED = 1_000


class Conversations:
    def __init__(self) -> None:
        self._stored: dict[str, tuple[list[Chat], list[Json]]] = {}  # By the last reply's id.

    def continued(self, request: Request) -> Request:
        """The request, with all that came before it."""
        if not request.previous:
            return request
        if not (stored := self._stored.get(request.previous.partition("_")[2])):
            raise ValueError(
                f"There is no previous response with the id {brief(request.previous)}."
            )
        (earlier, tools), start = stored, _first_turn(request)
        messages = request.messages[:start] + earlier + request.messages[start:]
        return replace(request, messages=messages, tools=request.tools or tools)

    def store(self, request: Request, reply: Reply) -> None:
        if request.stores == "nothing":
            return
        said: Chat = {"role": "assistant", "content": reply.text or None}
        messages = [*request.messages, said | ({"tool_calls": reply.calls} if reply.calls else {})]
        turns = messages[_first_turn(request) :]
        self._stored[reply.id] = (
            (messages, request.tools) if request.stores == "all" else (turns, [])
        )
        if len(self._stored) > MAX_STORED:
            del self._stored[next(iter(self._stored))]


def _first_turn(request: Request) -> int:
    """The Responses API's `instructions` come first, and are for one request only."""
    return int(bool(request.body.get("instructions")))
