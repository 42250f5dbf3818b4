"""A script that a client may ask twice for the same thing, as it does when it retries."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from typing import Any

from react_kit.models.errors import ModelError
from react_kit.models.scripted import ScriptedLLM
from react_kit.protocol.chat import Chat, from_chat


@dataclass
class HostedScript:
    """Each new request gets the next reply, whatever its options. A repeated one gets the same."""

    replies: Sequence[str | Chat]
    _places: dict[bytes, int] = field(default_factory=dict, repr=False)

    def chat(self, messages: Sequence[Chat], tools: Sequence[Any] = (), **options: Any) -> Chat:
        from_chat(messages)  # It refuses a result with the wrong id.
        request = sha256(json.dumps([messages, tools, options]).encode()).digest()
        place = self._places.get(request, len(self._places))
        if place == len(self.replies):
            raise ModelError(f"The script has only {place} replies, and all have been given.")
        self._places[request] = place
        if isinstance(reply := self.replies[place], str) and not tools:
            return {"role": "assistant", "content": reply}
        return ScriptedLLM([reply]).chat(messages, tools)
