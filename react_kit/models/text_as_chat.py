"""Give `chat` to a model that is only a function from a prompt to a reply."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from react_kit.protocol.chat import Chat, fresh_ids, from_chat, write_reply
from react_kit.protocol.formats import FORMATS
from react_kit.protocol.messages import System, User
from react_kit.protocol.prompt import INSTRUCTIONS, as_text, in_format, opening
from react_kit.protocol.reply import parse_moves
from react_kit.protocol.transcript import read_schemas


def with_chat(llm: Any) -> Any:
    return llm if hasattr(llm, "chat") else _TextModel(llm)


@dataclass
class _TextModel:
    llm: Callable[[str], str]

    def chat(self, messages: Sequence[Chat], tools: Sequence[Any] | None = None) -> Chat:
        """Write the prompt that the loop would send, and return its reply as native calls."""
        read, specs, form = from_chat(messages), read_schemas(tools), FORMATS["lines"]
        system = "\n".join(each.text for each in read if isinstance(each, System)) or INSTRUCTIONS
        asked = [(index, each.text) for index, each in enumerate(read) if isinstance(each, User)]
        if not asked:
            raise ValueError("These messages hold no question: none of them is from the user.")
        (first, _), (last, question) = asked[0], asked[-1]
        earlier = [as_text(in_format(read[first:last], form, specs))] if first < last else []
        start = opening(question, list(map(str, specs)), system, form, (), (), earlier)
        reply = self.llm(start + as_text(in_format(read[last + 1 :], form, specs)))
        return write_reply(parse_moves(reply), specs, fresh_ids(messages), reply)
