"""Find the lists of chat messages in some data, and make an episode of each question in them."""

import json
from collections.abc import Iterator
from itertools import count, pairwise
from typing import Any

from react_kit.apis.history import read_history
from react_kit.diagnosis.evidence import NOT_SHOWN
from react_kit.logs import langchain
from react_kit.logs.episodes import LoggedRun, Turn
from react_kit.protocol.chat import Chat, from_chat, text_of
from react_kit.protocol.messages import Assistant, Message, Observation, User
from react_kit.protocol.moves import Answer, Malformed
from react_kit.protocol.transcript import read_schemas
from react_kit.trace.importing import traces_from

Record = dict[str, Any]  # What holds a list of messages: a request, a state or a benchmark's row.
LOST_RESULTS = "This log leaves out some results, so the answers after them cannot be checked."
_ROLES = "system", "developer", "user", "assistant", "tool"


def read_chats(data: Any) -> list[LoggedRun]:
    """The episodes in OpenAI's, Anthropic's or LangChain's messages, however deep they lie."""
    try:
        return [run for record, chat in _conversations(data) for run in _episodes(record, chat)]
    except RecursionError:
        raise ValueError("these messages are nested too deeply") from None
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        raise ValueError(f"these messages cannot be read ({str(error).rstrip('.')})") from None


def _conversations(data: Any) -> list[tuple[Record, list[Chat]]]:
    found: list[tuple[Record, list[Chat]]] = []
    for record, items in _message_lists(data, {}):
        given = {key: record.get(key) for key in ("system", "instructions")}
        chat = read_history(given | {"messages": list(map(langchain.as_chat, items))})
        last = found[-1][1] if found else []
        if last and len(chat) > len(last) and chat[: len(last)] == last:
            found[-1] = record, chat  # A later request, or a later state, of the same run.
        elif last and not any(each.get("role") == "user" for each in chat):
            last += chat  # A stream's update holds only what is new.
        else:
            found.append((record, chat))
    return found


def _message_lists(data: Any, record: Record) -> Iterator[tuple[Record, list[Any]]]:
    if isinstance(data, dict):
        for each in data.values():
            yield from _message_lists(each, data)
    elif isinstance(data, list) and any(map(_is_message, data)):
        yield record, data
    elif isinstance(data, list):
        for each in data:
            yield from _message_lists(each, record)


def _is_message(item: Any) -> bool:
    if not isinstance(item, dict):
        return False
    has_a_role = item.get("role") in _ROLES and ("content" in item or "tool_calls" in item)
    return has_a_role or langchain.role_of(item) is not None


def _episodes(record: Record, chat: list[Chat]) -> Iterator[LoggedRun]:
    chat = list(_with_results_paired(chat))
    messages = _with_text_moves(from_chat(chat, strict=False))
    if not any(isinstance(each, User) for each in messages):
        messages = list(_with_blank_questions(messages))
    tools = record.get("tools")
    schemas = [each for each in tools if _is_function(each)] if isinstance(tools, list) else []
    traces = [trace for trace in traces_from(messages, read_schemas(schemas)) if trace.steps]
    note = LOST_RESULTS * any(each.get("content") == NOT_SHOWN for each in chat)
    mark = record.get("correct", record.get("reward"))  # It is for the conversation as a whole.
    for trace in traces:
        correct = bool(mark) if trace is traces[-1] and mark in (0, 1) else None
        yield LoggedRun(trace, correct, note=note)


def _is_function(tool: Any) -> bool:
    return isinstance(tool, dict) and ("name" in tool or "function" in tool)


def _with_results_paired(chat: list[Chat]) -> Iterator[Chat]:
    """Some logs give results no ids. They then follow the order of the calls, or name the tool."""
    ids = (f"call_{number}" for number in count(1))
    starts = [place for place, each in enumerate(chat) if each.get("role") != "tool"]
    for start, end in pairwise([*starts, len(chat)]):
        message, *results = map(_with_text_content, chat[start:end])
        calls = message.get("tool_calls") or []
        if not (calls and results) or all(each.get("tool_call_id") for each in results):
            yield from [message, *results]
            continue
        calls = [call | {"id": call.get("id") or next(ids)} for call in calls]
        yield message | {"tool_calls": calls}
        for call in reversed(calls):  # A stream that prints one message a node shows the last.
            fits = results and results[-1].get("name") in (None, call["function"]["name"])
            result = results.pop() if fits else {"role": "tool", "content": NOT_SHOWN}
            yield result | {"tool_call_id": call["id"]}


def _with_text_content(message: Chat) -> Chat:
    """A program may log a value, such as a tool's result, and not the text that it made of it."""
    try:
        return message | {"content": text_of(message.get("content"))}
    except ValueError:
        return message | {"content": json.dumps(message["content"], ensure_ascii=False)}


def _with_text_moves(messages: list[Message]) -> list[Message]:
    """A loop with no native calls has its actions in the replies, and its results as the user's."""
    said = {
        place: each.moves[0].text
        for place, each in enumerate(messages)
        if isinstance(each, Assistant) and isinstance(each.moves[0], Answer)
    }
    observed = (place + 1 < len(messages) and messages[place + 1] for place in said)
    if not any(isinstance(each, Observation) for each in observed) and not any(
        text.startswith("Thought:") for text in said.values()
    ):
        return messages
    messages = [*messages]
    for place, text in said.items():
        move, after = Turn(text).move, messages[place + 1 : place + 2]
        match move, after:
            case Malformed(), [] | [User()]:
                continue  # Plain prose, which the loop took for the answer.
            case Answer(), _:
                pass
            case _, [User(result)]:
                messages[place + 1] = Observation.read(result)
        messages[place] = Assistant(text, (move,))
    return messages


def _with_blank_questions(messages: list[Message]) -> Iterator[Message]:
    """A stream of updates shows no question. A run starts where the last one was answered."""
    yield User("")
    for message in messages:
        yield message
        if isinstance(message, Assistant) and isinstance(message.moves[0], Answer):
            yield User("")
