"""Send a request to a model, in whichever of the two ways it takes one, and read its reply."""

from collections.abc import Awaitable, Callable, Sequence
from inspect import isawaitable
from typing import Any

from react_kit.protocol.chat import read_reply, text_of
from react_kit.protocol.messages import Assistant
from react_kit.protocol.moves import Move
from react_kit.protocol.prompt_reader import split_prompt
from react_kit.runtime.prompts import Request
from react_kit.runtime.validation import returned
from react_kit.trace import Trace

Parser = Callable[[str], Move | Sequence[Move]]


def ask(
    llm: Any, request: Request, parser: Parser, trace: Trace
) -> Assistant | Awaitable[Assistant]:
    """Start a new step with this request. An async model's reply has yet to be awaited."""
    step = trace.add_step(request.prompt)
    trace.cache["asking"] = True  # An error from here on is the model's.

    def read(reply: Any) -> Assistant:
        if request.messages is not None:
            message = read_reply(reply, id_prefix=f"step_{step.number}_")
            del trace.cache["asking"]
            return message
        step.reply = returned("model", reply, str) if callable(llm) else _content(reply)
        del trace.cache["asking"]
        moves = parser(step.reply)
        several = moves if isinstance(moves, tuple | list) and moves else [moves]
        return Assistant(step.reply, tuple(returned("parser", move, Move) for move in several))  # type: ignore[misc]

    async def read_when_ready(reply: Awaitable[Any]) -> Assistant:
        return read(await reply)

    if request.messages is not None:
        reply = llm.chat(request.messages, request.tools)
    else:
        reply = llm(request.prompt) if callable(llm) else llm.chat(split_prompt(request.prompt), [])
    return read_when_ready(reply) if isawaitable(reply) else read(reply)


def _content(reply: Any) -> str:
    return text_of((read_reply(reply).chat or {}).get("content"))
