"""Read a chat in which calls and their results are text, as many agents send them."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from react_kit.protocol.chat import Chat, from_chat, text_of, to_chat
from react_kit.protocol.fields import MARK_AT_LINE_START
from react_kit.protocol.formats import format_shown
from react_kit.protocol.literals import closing_bracket, read_literal
from react_kit.protocol.messages import Assistant, Message, Observation, Status, System, User
from react_kit.protocol.moves import Action, Answer, Malformed
from react_kit.protocol.prompt import CONVERSATION, as_text, labelled
from react_kit.protocol.prompt_reader import read_moves, read_turns, split_prompt
from react_kit.protocol.tool_list import read_tools
from react_kit.protocol.tool_spec import ToolSpec

# One message may hold a result, a failure and a new task, each under a heading of its own.
_HEADING = re.compile(
    r"^(?:\w+ id: \S++\n)?(observation|error|(?:new )?(?:task|question)):[^\S\n]*+\n", re.I | re.M
)
_LABEL = re.compile(r"\A(?:tool[ _])?(?:observation|result|output|response) ?\d*+:\s*+", re.I)
_LISTED_CALLS = re.compile(r"\n[\w ]{1,30}:\n\[\{.*\]\s*+\Z")  # An agent's own note of what it ran.


def as_prompt(chat: Sequence[Chat]) -> str | None:
    """The text prompt that a chat amounts to, if its text lists tools and shows a format."""
    messages = from_chat(chat)
    system = "\n\n".join(each.text for each in messages if isinstance(each, System))
    rest = [each for each in messages if not isinstance(each, System)]
    if not rest or not isinstance(first := rest[0], User):
        return None
    if format_shown(system) and read_tools(system):
        turns = _with_results(rest, ())
        is_a_conversation = sum(isinstance(each, User) for each in turns) > 1
        text = f"{system}\n\n" + f"{CONVERSATION}\n\n" * is_a_conversation
    elif format_shown(text := f"{system}\n\n{first.text}".lstrip()) and (
        read_tools(text) or "thought" in text.lower()
    ):
        whole = "\n".join(text_of(each.get("content")) for each in chat) + "\n"
        if split_prompt(whole) == list(chat):  # It is a prompt of our own, from RealLLM.
            return whole
        turns = _with_results(rest, ())[1:]
        text += "\n" * bool(turns)
    else:
        return None
    return text + "".join(map(_written, turns))


def with_native_calls(chat: Sequence[Chat], tools: Sequence[ToolSpec]) -> Sequence[Chat]:
    """The same chat, with calls and results that it gives as text made into native ones."""
    said = (text_of(each.get("content")) for each in chat if each.get("role") == "user")
    if not {each.lower() for text in said for each in _HEADING.findall(text)} - {"error"}:
        return chat  # A person, too, may open a message with "Error:".
    return to_chat(_with_results(from_chat(chat), tools, native=True), tools)


def _with_results(
    messages: Sequence[Message], tools: Sequence[ToolSpec], native: bool = False
) -> list[Message]:
    """Tell the results from the questions, among the messages that have the user's role."""
    read: list[Message] = []
    for message in messages:
        if not isinstance(message, User):
            read.append(message)
            continue
        for heading, text in _sections(message.text):
            last = read[-1] if read else None
            reply = _read_again(last) if isinstance(last, Assistant) else None
            has_answered = not reply or isinstance(reply.moves[0], Answer)
            if heading == "error" and read and has_answered and (tools or not reply):
                read += _failed_call(text, tools)
            elif reply and not _LABEL.match(message.text) and (run := _whole_run(reply.text)):
                read[-1:] = [*run, User(text)]
            elif reply and heading == "observation" and has_answered:
                read[-1] = reply  # It only repeats the answer.
            elif reply and (heading in ("observation", "error") or not (has_answered or native)):
                text = _LABEL.sub("", text)
                result = Observation.error(text) if heading == "error" else Observation.read(text)
                read[-1:] = [reply, *_one_for_each(result, len(reply.moves) if native else 1)]
            else:
                read.append(User(text))
    return read


def _sections(text: str) -> Iterator[tuple[str, str]]:
    opening, *rest = _HEADING.split(text)
    if opening.strip() or not rest:
        yield "", text.strip()  # A person wrote it, so any heading in it is their own.
        return
    for heading, body in zip(rest[::2], rest[1::2], strict=True):
        yield heading.lower(), body.strip()


def _read_again(reply: Assistant) -> Assistant:
    """As a chat message, any text is an answer. Here it may hold a call."""
    text = text_of(reply.chat["content"]) if reply.chat else reply.text
    return Assistant(text, read_moves(text))


def _whole_run(text: str) -> list[Message]:
    """Some agents keep an earlier run, results and all, as one message of the assistant's."""
    match run := read_turns(text, is_last=False):
        case [_, *_, Assistant(moves=[Answer()])]:
            return run
    return []


def _one_for_each(result: Observation, calls: int) -> list[Observation]:
    if calls == 1 or result.status is not Status.OK:
        return [result] * calls
    if len(lines := result.text.split("\n")) == calls:
        return list(map(Observation.read, lines))
    return [Observation.error("The results cannot be told apart.")] * calls


def _failed_call(error: str, tools: Sequence[ToolSpec]) -> list[Message]:
    """Some agents leave a failed call out of the history. Its error may still quote it."""
    names = {tool.name for tool in tools}
    name = next((word for word in re.findall(r"[\w-]+", error) if word in names), None)
    move: Action | Malformed = Malformed("The reply is not shown.")
    if name and (start := error.find("{")) >= 0 and (end := closing_bracket(error, start)):
        with suppress(ValueError):
            move = Action(name, dict(read_literal(error[start : end + 1])))
    return [Assistant("", (move,)), Observation.error(error)]


def _written(message: Message) -> str:
    if isinstance(message, Assistant):
        text = _LISTED_CALLS.sub("", _read_again(message).text)
        return as_text([replace(message, text=text)])
    if not isinstance(message, User):
        return as_text([message])
    # The user's message may have a label of its own, and the scratchpad after the question.
    mark = MARK_AT_LINE_START.search(message.text)
    if mark and mark["question"]:
        return f"{message.text}\n"
    end = mark.start() if mark and mark.start() else len(message.text)
    return labelled("Question", message.text[:end].strip()) + message.text[end:]
