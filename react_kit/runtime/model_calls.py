"""Send a request to a model, in whichever of the two ways it takes one, and read its reply."""

from collections.abc import Awaitable, Callable, Sequence
from inspect import isawaitable
from typing import Any

from react_kit.protocol.chat import as_dict, read_reply, text_of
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
    trace.add_step(request.prompt)
    trace.cache["asking"] = True  # An error from here on is the model's.
    if request.messages is not None:
        reply, read = llm.chat([*request.messages], request.tools), _read_native
    elif callable(llm):
        reply, read = llm(request.prompt), _read_text
    else:
        reply, read = llm.chat(split_prompt(request.prompt), []), _read_content
    if isinstance(reply, (str, dict)) or not isawaitable(reply):
        return read(reply, parser, trace)

    async def read_when_ready() -> Assistant:
        return read(await reply, parser, trace)

    return read_when_ready()


def _read_native(reply: Any, parser: Parser, trace: Trace) -> Assistant:
    message = read_reply(reply, id_prefix=f"step_{len(trace.steps)}_")
    del trace.cache["asking"]
    return message


def _read_text(reply: Any, parser: Parser, trace: Trace) -> Assistant:
    trace.steps[-1].reply = returned("model", reply, str)  # It is kept even if the parser raises.
    del trace.cache["asking"]
    moves = parser(reply)
    if not isinstance(moves, (tuple, list)) or not moves:
        moves = [moves]  # type: ignore[list-item]
    return Assistant(reply, tuple([returned("parser", move, Move) for move in moves]))


def _read_content(reply: Any, parser: Parser, trace: Trace) -> Assistant:
    return _read_text(text_of(as_dict(reply).get("content")), parser, trace)
