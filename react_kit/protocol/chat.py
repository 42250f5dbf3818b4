"""Messages as plain dicts in OpenAI's chat format, and back."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import count
from typing import Any

from react_kit.protocol.literals import read_literal
from react_kit.protocol.messages import (
    Assistant,
    Message,
    Observation,
    Reflection,
    System,
    User,
)
from react_kit.protocol.moves import Action, Answer, Malformed, Move
from react_kit.protocol.reply import spoken_part
from react_kit.protocol.tool_spec import ToolSpec

Chat = dict[str, Any]  # One message.
THOUGHT = "reasoning_content"  # Where most servers put a model's reasoning.
_ENCODER = json.JSONEncoder(ensure_ascii=False, check_circular=False, default=str)
_LINES = re.compile(r'\{"(?:role": "|type": "function")')


def as_lines(entries: Iterable[Mapping[str, Any]]) -> str:
    """Tools and messages as one JSON object a line. A trace keeps a native request this way."""
    return "".join([f"{_ENCODER.encode(entry)}\n" for entry in entries])


def from_lines(text: str) -> tuple[list[Chat], list[Chat]] | None:
    """The messages and the tools in what `as_lines` wrote. None for any other text."""
    if not _LINES.match(text):
        return None
    try:
        entries = [dict(json.loads(line)) for line in text.split("\n") if line]
    except (ValueError, TypeError, RecursionError):
        return None
    return [e for e in entries if "role" in e], [e for e in entries if "role" not in e]


def to_chat(
    messages: Iterable[Message], tools: Sequence[ToolSpec] = (), id_prefix: str = "call_"
) -> list[Chat]:
    """Calls that were written as text are given ids, and their arguments are given names."""
    chat: list[Chat] = []
    ids = (f"{id_prefix}{number}" for number in count(1))
    unanswered: list[str] = []
    for message in messages:
        match message:
            case Assistant():
                chat.append(message.chat or write_reply(message.moves, tools, ids, message.text))
                if not message.chat:
                    chat[-1].pop(THOUGHT, None)  # Some servers refuse a key that is not theirs.
                unanswered = [call["id"] for call in chat[-1].get("tool_calls", ())]
            case Observation() if unanswered:
                call_id = unanswered.pop(0)
                chat.append({"role": "tool", "tool_call_id": call_id, "content": message.for_model})
            case Observation():  # On an answer that was refused, or a reply that was unreadable.
                chat.append({"role": "user", "content": f"Observation: {message.for_model}"})
            case Reflection(text):
                chat.append({"role": "user", "content": f"Reflection: {text}"})
            case User(text):
                chat.append({"role": "user", "content": text})
            case System(text) if text:
                chat.append({"role": "system", "content": text})
    return chat


def write_reply(
    moves: Sequence[Move], tools: Sequence[ToolSpec], ids: Iterator[str], text: str = ""
) -> Chat:
    """The assistant's message that makes these moves. With no call or answer, it says `text`."""
    specs = {tool.name.lower(): tool for tool in tools}
    calls = []
    for move in moves:
        if isinstance(move, Answer):
            thought = {THOUGHT: move.thought} if move.thought else {}
            return {"role": "assistant", "content": move.text} | thought
        if isinstance(move, Action):
            arguments = specs.get(move.tool.lower(), ToolSpec(move.tool)).arguments(move.input)
            function = {"name": move.tool, "arguments": _ENCODER.encode(arguments)}
            calls.append({"id": move.id or next(ids), "type": "function", "function": function})
    if not calls:
        return {"role": "assistant", "content": text}
    return {"role": "assistant", "content": moves[0].thought or None, "tool_calls": calls}


def fresh_ids(messages: Sequence[Any]) -> Iterator[str]:
    """Call ids that follow on from those in a chat, even if its start has been trimmed."""
    used = [str(call.get("id")) for m in messages for call in as_dict(m).get("tool_calls") or ()]
    numbers = [int(found[1]) for each in used if (found := re.fullmatch(r"call_(\d{1,9})", each))]
    return (f"call_{number}" for number in count(max([len(used), *numbers]) + 1))


def read_reply(reply: Any, id_prefix: str = "call_") -> Assistant:
    """An assistant's message as moves. Text with no call beside it is the answer."""
    message: Chat = {"role": "assistant"} | as_dict(reply)
    content = message["content"] = message.get("content")
    said = spoken_part(text_of(content)).strip() if content else ""
    thought = str(message.get(THOUGHT) or message.get("reasoning") or "").strip()
    moves: list[Move] = []
    if given := message.pop("tool_calls", None):
        calls = message["tool_calls"] = [dict(call) for call in given]
        ids = [call.get("id") for call in calls]
        usable = all(ids) and len(set(ids)) == len(ids)  # Some servers leave them out.
        for number, call in enumerate(calls, 1):
            if not usable:
                call["id"] = f"{id_prefix}{number}"
            moves.append(_read_call(call, "" if moves else f"{thought} {said}".strip()))
    else:
        message["content"] = content or ""
        moves.append(Answer(said, thought) if said else Malformed("The reply is empty.", thought))
    return Assistant(_ENCODER.encode(message), tuple(moves), message)


def _read_call(call: Chat, thought: str) -> Move:
    function = call.get("function")
    if not isinstance(function, dict) or not isinstance(name := function.get("name"), str):
        return Malformed("The call names no tool.", thought)
    arguments = function.get("arguments") or {}
    try:
        for _ in range(2):  # Some models encode them twice.
            arguments = read_literal(arguments) if isinstance(arguments, str) else arguments
    except ValueError:
        pass
    if not isinstance(arguments, dict):
        return Malformed(f"The arguments of {name} are not a valid JSON object.", thought)
    return Action(name, arguments, thought, str(call["id"]))


def from_chat(chat: Iterable[Any], *, strict: bool = True) -> list[Message]:
    """Read a list of chat messages. Results are put in the order of their calls.

    A hosted model refuses a call with no result, and a result with no call. So does `strict`.
    """
    if isinstance(chat, str | Mapping) or not isinstance(chat, Iterable):
        raise TypeError('messages is a list, such as [{"role": "user", "content": "Hello"}].')
    messages: list[Message] = []
    results: dict[str, Observation | None] = {}  # For each call in the latest reply.

    def close_calls(is_last: bool) -> None:
        missing = [call_id for call_id, result in results.items() if result is None]
        if missing and strict:
            raise ValueError(
                f'The call {missing[0]} has no result. Follow it with {{"role": "tool", '
                f'"tool_call_id": "{missing[0]}", "content": ...}}.'
            )
        found = list(results.values())
        while is_last and found and found[-1] is None:
            found.pop()  # The run was cut short here.
        messages.extend(result or Observation.error("No result came back.") for result in found)
        results.clear()

    for entry in map(as_dict, chat):
        role = entry.get("role")
        if role == "tool":
            call_id = str(entry.get("tool_call_id"))
            if call_id in results:
                results[call_id] = _read_result(entry)
            elif strict:
                raise ValueError(
                    f"A tool message has the tool_call_id {call_id!r}, but the assistant's "
                    f"message before it made {' and '.join(results) or 'no call'}."
                )
            continue
        close_calls(is_last=False)
        if role == "assistant":
            messages.append(reply := read_reply(entry))
            calls = (reply.chat or {}).get("tool_calls", ())
            results.update(dict.fromkeys(str(call["id"]) for call in calls))
        elif role in ("system", "developer"):
            messages.append(System(text_of(entry.get("content"))))
        elif role == "user":
            messages.append(_read_user(text_of(entry.get("content")), messages[-1:]))
        else:
            raise ValueError(f"A message's role is system, user, assistant or tool, not {role!r}.")
    close_calls(is_last=True)
    return messages


def _read_result(entry: Chat) -> Observation:
    text = text_of(entry.get("content"))
    if text.startswith('"'):  # Many loops pass every result through json.dumps, even text.
        with suppress(ValueError):
            text = json.loads(text)
    result = Observation.read(text)
    flagged = entry.get("is_error") and result.status == "ok"  # As Anthropic and MCP mark one.
    return Observation.error(result.text) if flagged else result


def _read_user(text: str, before: list[Message]) -> Message:
    """`to_chat` has only the user's role for a critic's note, and for feedback on an answer."""
    label, _, rest = text.partition(": ")
    match label, before:
        case "Observation", [Assistant()]:
            return Observation.read(rest)
        case "Reflection", [Observation()]:
            return Reflection(rest)
    return User(text)


def text_of(content: Any) -> str:
    """A message's content, which is text or a list of parts."""
    if content is None or isinstance(content, str):
        return content or ""
    if not isinstance(content, list):
        raise ValueError(
            f"A message's content is text, not {type(content).__name__}. Use json.dumps(...)."
        )
    texts = []
    for part in content:
        match part:
            case str(text) | {"text": str(text)}:
                texts.append(text)
            case {"type": "thinking" | "reasoning" | "redacted_thinking"}:
                continue
            case _:
                kind = part.get("type") if isinstance(part, dict) else type(part).__name__
                raise ValueError(f"Only text can be read, and this message holds {kind!r}.")
    return "\n".join(texts)


def as_dict(message: Any) -> Chat:
    """People append the openai package's own message objects to their lists of dicts."""
    if not isinstance(message, dict):
        if not hasattr(message, "model_dump"):
            raise TypeError(f"A chat message is a dict, not {type(message).__name__}.")
        return dict(message.model_dump(exclude_none=True))
    if (calls := message.get("tool_calls")) and not isinstance(calls[0], dict):
        return message | {"tool_calls": list(map(as_dict, calls))}
    return message
