"""A model that says exactly what it is told to say."""

from collections.abc import Iterable, Sequence
from typing import Any

from react_kit.protocol.chat import Chat, fresh_ids, from_lines, write_reply
from react_kit.protocol.reply import parse_moves
from react_kit.protocol.transcript import read_schemas


class ScriptedLLM:
    """Gives its replies in order, whatever the prompt says. For demonstrations and tests.

    A reply is text, or for `chat` an assistant's message as a dict. Once it has said them all,
    asking the same question again starts the script again.
    """

    def __init__(self, replies: Iterable[str | Chat]) -> None:
        if isinstance(replies, str | dict):
            raise TypeError('ScriptedLLM takes a list of replies: ScriptedLLM(["..."]).')
        self.replies = list(replies)
        self._said = 0
        self._first_request: object = None

    def __call__(self, prompt: str) -> str:
        return self._next(prompt, may_restart="Question: " in prompt)  # type: ignore[return-value]

    def chat(self, messages: Sequence[Chat], tools: Sequence[Any] | None = None) -> Chat:
        """The next reply as an assistant's message. Text in a ReAct format becomes native calls."""
        reply = self._next(list(messages), may_restart=True)
        if not isinstance(reply, str):
            return {"role": "assistant"} | reply
        if native := from_lines(reply):  # As a native step's `reply` is.
            return native[0][0]
        return write_reply(parse_moves(reply), read_schemas(tools), fresh_ids(messages), reply)

    def __repr__(self) -> str:
        return f"ScriptedLLM({self.replies!r})"

    def _next(self, request: object, may_restart: bool) -> str | Chat:
        if self._said == len(self.replies):
            if request != self._first_request or not may_restart:
                raise IndexError(f"the script has only {len(self.replies)} replies")
            self._said = 0
        if self._said == 0:
            self._first_request = request
        self._said += 1
        return self.replies[self._said - 1]
