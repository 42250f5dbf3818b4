"""Give any model what a hosted one has: tool_choice, structured output, and text prompts in a chat.

The options are Chat Completions' own: tool_choice, parallel_tool_calls, response_format and stop.
"""

import inspect
import json
import re
from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import dataclass, field
from hashlib import sha256
from typing import Any

from react_kit.models.errors import ModelError
from react_kit.models.mock import MockLLM
from react_kit.models.replay import Recorder
from react_kit.models.scripted import ScriptedLLM
from react_kit.models.text_as_chat import with_chat
from react_kit.protocol.chat import (
    THOUGHT,
    Chat,
    as_dict,
    fresh_ids,
    from_chat,
    read_reply,
    text_of,
    write_reply,
)
from react_kit.protocol.messages import Assistant
from react_kit.protocol.moves import Action, Answer, Move
from react_kit.protocol.schemas import Schema, inlined
from react_kit.protocol.text_in_chat import as_prompt, with_native_calls
from react_kit.protocol.tool_spec import Parameter, ToolSpec
from react_kit.protocol.transcript import read_chat, read_schemas

_ANY_JSON = {"type": "object", "properties": {"answer": {"type": "string"}}}
_HANDS_IN = re.compile(
    r"final_?(?:answer|result|response|output)\w*|finish|done|respond|(?:submit_?)?answer", re.I
)
_HANDS_OFF = re.compile(r"(?:transfer|hand_?off|delegate)_?(?:back_?)?to", re.I)
_CLASS_NAME = re.compile(r"(?!(?:Get|Search|Find|List|Fetch|Read)(?![a-z]))[A-Z][^\W_]*")


def hosted(llm: Any = None) -> Any:
    """The model, or `MockLLM()`, with a `chat` that takes the options."""
    llm = MockLLM() if llm is None else llm
    if isinstance(llm, ScriptedLLM):
        return HostedScript(llm.replies)
    if isinstance(llm, Recorder) and (inner := hosted(llm.llm)) is not llm.llm:
        llm = copy(llm)
        llm.llm = inner
    if not callable(llm) and not hasattr(llm, "chat"):
        raise TypeError(f"llm must be callable or have chat, as MockLLM() does, not {llm!r}.")
    takes_options = hasattr(llm, "chat") and inspect.getfullargspec(llm.chat).varkw
    return llm if takes_options else HostedModel(llm)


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


@dataclass
class HostedModel:
    """`llm` decides what to do. This holds its reply to what the request allows."""

    llm: Any

    def chat(
        self,
        messages: Sequence[Chat],
        tools: Sequence[Any] | None = None,
        *,
        tool_choice: Any = "auto",
        parallel_tool_calls: bool = True,
        response_format: dict[str, Any] | None = None,
        **unused: Any,
    ) -> Chat:
        listed, schema = read_schemas(tools), _schema(response_format)
        specs = _allowed(listed, tool_choice)
        messages = list(map(as_dict, messages))
        if not (listed or schema) and callable(self.llm) and (prompt := as_prompt(messages)):
            return {"role": "assistant", "content": self.llm(prompt)}
        # Several results in one piece of text cannot always be told apart.
        parallel_tool_calls &= not any("Observation:" in each for each in _system(messages))
        messages = with_native_calls(messages, listed)
        must_call = tool_choice not in ("auto", "none")
        endings = [each for each in specs if _takes_the_answer(each, must_call)]
        agents = [each for each in specs if _is_another_agent(each)]
        working = [each for each in specs if each not in endings and each not in agents]
        moves = self._moves(messages, listed, working)[: None if parallel_tool_calls else 1]
        if isinstance(answer := moves[0], Answer) and (endings or agents or must_call or schema):
            # These load the mock's English, which a script or a recording has no use for.
            from react_kit.models.fallback_calls import forced_call, hand_off
            from react_kit.models.structured import Unknown, fill

            transcript = read_chat(messages, tools)
            try:
                if answer.gives_up and (call := hand_off(agents, transcript)):
                    moves = [call]
                elif endings:
                    values = fill(endings[0].schema["function"]["parameters"], transcript, answer)
                    moves = [Action(endings[0].name, values, answer.thought)]
                elif must_call:
                    moves = [forced_call(specs, transcript, answer)]
                elif schema:
                    text = json.dumps(fill(schema, transcript, answer), ensure_ascii=False)
                    moves = [Answer(text, answer.thought)]
            except Unknown as why:  # A value made up to fit the schema would pass for a true one.
                return {"role": "assistant", "content": None, "refusal": str(why)}
        message = write_reply(moves, specs, fresh_ids(messages))
        if "tool_calls" in message and message["content"]:  # Some loops take any text for the end.
            message |= {"content": None, THOUGHT: message["content"]}
        return message

    def __repr__(self) -> str:
        return repr(self.llm)

    def _moves(
        self, messages: Sequence[Chat], listed: Sequence[ToolSpec], allowed: list[ToolSpec]
    ) -> list[Move]:
        """A request may withdraw the tools, and expect an answer from the results so far."""

        def ask(tools: Iterable[ToolSpec]) -> list[Move]:
            reply = with_chat(self.llm).chat(messages, [each.schema for each in tools])
            return list(read_reply(reply).moves)

        names = {each.name for each in allowed}
        withdrawn = [each for each in _used(messages, listed) if each.name not in names]
        if withdrawn := [each for each in withdrawn if not _takes_the_answer(each, must_call=True)]:
            moves = ask([*allowed, *withdrawn])
            if all(move.tool in names for move in moves if isinstance(move, Action)):
                return moves
        return ask(allowed)


def _system(messages: Sequence[Chat]) -> list[str]:
    return [text_of(each.get("content")) for each in messages if each.get("role") == "system"]


def _used(messages: Sequence[Chat], listed: Sequence[ToolSpec]) -> list[ToolSpec]:
    """The tools that have been called. One that is no longer listed is known by its call."""
    used: dict[str, ToolSpec] = {}
    replies = (each for each in from_chat(messages) if isinstance(each, Assistant))
    for move in (move for reply in replies for move in reply.moves):
        if isinstance(move, Action) and isinstance(move.input, dict):
            parameters = (Parameter(name, type(each).__name__) for name, each in move.input.items())
            used[move.tool] = ToolSpec(move.tool, "", tuple(parameters))
    return list((used | {each.name: each for each in listed if each.name in used}).values())


def _allowed(tools: tuple[ToolSpec, ...], choice: Any) -> list[ToolSpec]:
    """The tools that a tool_choice leaves."""
    match choice:
        case "none":
            return []
        case "required" if not tools:
            raise ValueError("tool_choice requires a call, but there are no tools.")
        case "auto" | "required":
            return list(tools)
        case {"type": "function", "function": {"name": str(name)}}:
            if named := [tool for tool in tools if tool.name == name]:
                return named
            raise ValueError(f"tool_choice names {name}, which is not among the tools.")
    raise ValueError(
        'tool_choice is "auto", "none", "required" or {"type": "function", "function": '
        f'{{"name": ...}}}}, not {str(choice)[:80]}.'
    )


def _schema(response_format: dict[str, Any] | None) -> Schema | None:
    match response_format:
        case None | {"type": "text"}:
            return None
        case {"type": "json_object"}:
            return _ANY_JSON
        case {"type": "json_schema", "json_schema": {"schema": dict(schema)}}:
            return inlined(schema)
    raise ValueError(
        'response_format is {"type": "json_schema", "json_schema": {"name": ..., "schema": ...}}, '
        f"or has the type json_object or text, not {str(response_format)[:80]}."
    )


def _takes_the_answer(tool: ToolSpec, must_call: bool) -> bool:
    """Is it a way to hand the answer in: `final_answer`, or a required one named as a class is?"""
    return bool(_HANDS_IN.fullmatch(tool.name) or (must_call and _CLASS_NAME.fullmatch(tool.name)))


def _is_another_agent(tool: ToolSpec) -> bool:
    """`transfer_to_billing()` hands the conversation over. `transfer_to(iban, amount)` does not."""
    return bool(_HANDS_OFF.match(tool.name)) and not any(each.required for each in tool.parameters)
