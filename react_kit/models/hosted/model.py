"""Hold a model's reply to what a request allows."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from react_kit.models.hosted.special_calls import (
    forced_call,
    hand_in,
    hand_off,
    is_another_agent,
    takes_the_answer,
)
from react_kit.models.hosted.strict import completed, relaxed
from react_kit.models.hosted.structured import Unknown, fill
from react_kit.models.mock import MockLLM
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
from react_kit.protocol.messages import Assistant, Message
from react_kit.protocol.moves import Action, Answer, Move
from react_kit.protocol.schemas import Schema, inlined
from react_kit.protocol.text_in_chat import as_prompt, with_native_calls
from react_kit.protocol.tool_spec import Parameter, ToolSpec
from react_kit.protocol.transcript import from_messages, read_chat, read_schemas

_ANY_JSON = {"type": "object", "properties": {"answer": {"type": "string"}}}


@dataclass
class HostedModel:
    """`llm` decides what to do, and knows nothing of the options."""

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
        specs, must_call = _allowed(listed, tool_choice), tool_choice not in ("auto", "none")
        messages = list(map(as_dict, messages))
        if not listed and callable(self.llm) and (prompt := as_prompt(messages)):
            text = self.llm(prompt)
            if schema is None or (schema is _ANY_JSON and text.startswith("{")):
                return {"role": "assistant", "content": text}
        # Several results in one piece of text cannot always be told apart.
        parallel_tool_calls &= not any("Observation:" in each for each in _system(messages))
        messages = with_native_calls(messages, listed)
        endings = [each for each in specs if takes_the_answer(each, must_call, len(specs) == 1)]
        agents = list(filter(is_another_agent, specs))
        working = [each for each in specs if each not in endings and each not in agents]
        moves = self._moves(messages, listed, working)[: None if parallel_tool_calls else 1]
        if isinstance(answer := moves[0], Answer) and (endings or agents or must_call or schema):
            transcript = read_chat(messages, tools)
            try:
                if (answer.gives_up and (call := hand_off(agents, transcript))) or (
                    call := hand_in(endings, transcript, answer, must_call)
                ):
                    moves = [call]
                elif must_call:
                    moves = [forced_call(specs, transcript, answer)]
                elif schema:
                    text = json.dumps(fill(schema, transcript, answer), ensure_ascii=False)
                    moves = [Answer(text, answer.thought)]
            except Unknown as why:  # A value made up to fit the schema would pass for a true one.
                return {"role": "assistant", "content": None, "refusal": str(why)}
        moves = [completed(move, specs) for move in moves]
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
        read = from_chat(messages)

        def ask(tools: list[ToolSpec]) -> list[Move]:
            offered = list(map(relaxed, tools))
            if type(self.llm) is MockLLM:  # It needs nothing written out only to be read again.
                found = self.llm.moves(from_messages(read, offered))
                return [found] if isinstance(found, Answer) else list(found)
            reply = with_chat(self.llm).chat(messages, [each.schema for each in offered])
            return list(read_reply(reply).moves)

        names = {each.name for each in allowed}
        withdrawn = [each for each in _used(read, listed) if each.name not in names]
        if withdrawn := [each for each in withdrawn if not takes_the_answer(each)]:
            moves = ask([*allowed, *withdrawn])
            if all(move.tool in names for move in moves if isinstance(move, Action)):
                return moves
        return ask(allowed)


def _system(messages: Sequence[Chat]) -> list[str]:
    return [text_of(each.get("content")) for each in messages if each.get("role") == "system"]


def _used(messages: Sequence[Message], listed: Sequence[ToolSpec]) -> list[ToolSpec]:
    """The tools that have been called. One that is no longer listed is known by its call."""
    used: dict[str, ToolSpec] = {}
    replies = (each for each in messages if isinstance(each, Assistant))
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
