"""Read a text prompt back into messages, whether we wrote it or a learner glued it together."""

import re
from functools import lru_cache
from typing import NamedTuple

from react_kit.protocol.code_actions import read_code, results_of
from react_kit.protocol.fields import MARK_AT_LINE_START, field_name
from react_kit.protocol.formats import Format, format_shown
from react_kit.protocol.messages import Assistant, Message, Observation, Reflection, User
from react_kit.protocol.moves import Action, Answer, Move
from react_kit.protocol.prompt import CONVERSATION, EXAMPLES, QUOTE
from react_kit.protocol.reply import parse_moves
from react_kit.protocol.tool_list import read_tools

_FLAGS = re.I | re.M
# These may also open an instruction, so they are a label only on a line that asks something.
_LEAD_IN = (
    r"(?:\w+,? ){0,4}(?:(?:task|job|query|request|problem)(?: is)?"
    r"|(?:answer|solve) (?:this|the following)(?: one)?): ++"
)
_LABELLED = r"^[^\S\n]*+[#*]*+ ?(?:{})\**:\**\s*+(.*(?:\n> .*)*)"
_QUESTION = re.compile(_LABELLED.format("question"), _FLAGS)
# Each counts only in a prompt that lacks those before it.
_OTHER_QUESTIONS = (
    _LABELLED.format(r"(?:\w+ ){0,4}question(?: is)?|q|user|human|task|query|input|goal"),
    rf"^(?!> |\w++ ?\d*+:)(?:[^\S\n]*+{_LEAD_IN})?(.*\?)[^\S\n]*+$",
    r"^(.*\S)",
)
_OTHER_OBSERVATION = re.compile(r"^[^\S\n]*+(?:tool[ _])?(?:result|output|response):", _FLAGS)
_OUR_HEADING = re.compile(rf"^({EXAMPLES}|{CONVERSATION})\n\n", re.M)
_OUR_TURN = re.compile(r"(^Observation: .*\n(?>(?:(?:> |Observation: |Reflection: ).*\n)*))", re.M)
_REPLY_LINE = r"(?:Thought|Action|Action Input|THOUGHT|ACTION|\{\"thought\")(?: \d++)?: .*\n"
_WHOLE_TURN = re.compile(
    rf"(?>(?:{_REPLY_LINE})+)Observation: .*\n(?>(?:(?:> |Reflection: ).*\n)*)"
)
_OUR_END = re.compile(rf"\nQuestion: \S.*\n(?>(?:> .*\n)*)(?>(?:{_WHOLE_TURN.pattern})+)")


class Prompt(NamedTuple):
    instructions: str
    format: Format | None
    examples: tuple[Message, ...]
    messages: list[Message]  # Any earlier exchanges, the question, and the turns so far.


def is_one_turn(text: str) -> bool:
    """Is this a reply and its observation, just as our loop writes them?"""
    return "\r" not in text and bool(_WHOLE_TURN.fullmatch(text))


def takes_more_turns(prompt: str) -> bool:
    """Is a prompt laid out so that adding such a turn changes nothing in how the rest is read?"""
    start = prompt.rfind("\nQuestion: ")
    return start >= 0 and bool(format_shown(prompt[:start]) and _OUR_END.fullmatch(prompt, start))


def read_prompt(prompt: str) -> Prompt:
    """The last question in a prompt is the live one."""
    before, question, after = _split_at_question(prompt.replace("\r\n", "\n"))
    if not re.search(r"observation ?\d*:", after, re.I):
        after = _OTHER_OBSERVATION.sub("Observation:", after)
    instructions, examples, earlier = read_instructions(before)
    form = format_shown(instructions) or format_shown(before)
    if not form:  # The instructions may come after the question.
        instructions += after
        form = format_shown(instructions)
    return Prompt(instructions, form, examples, [*earlier, _user(question), *read_turns(after)])


@lru_cache(maxsize=256)  # It is the same on every turn.
def read_instructions(text: str) -> tuple[str, tuple[Message, ...], tuple[Message, ...]]:
    """Part the instructions from the worked examples and the earlier exchanges among them."""
    rest, *sections = _OUR_HEADING.split(text)
    found: dict[str, list[Message]] = {EXAMPLES: [], CONVERSATION: []}
    instructions, *pieces = _QUESTION.split(rest)
    tools = {tool.name.lower() for tool in read_tools(rest)} if pieces else set()
    for question, work in zip(pieces[::2], pieces[1::2], strict=True):
        messages, left = _whole_exchange(work, tools)
        if messages:
            heading = EXAMPLES if "example" in instructions.lower() else CONVERSATION
            found[heading] += [_user(question), *messages]
        instructions += left if messages else f"Question: {question}{work}"
    for heading, section in zip(sections[::2], sections[1::2], strict=True):
        _, *pieces = _QUESTION.split(section)
        for question, work in zip(pieces[::2], pieces[1::2], strict=True):
            found[heading] += [_user(question), *read_turns(work, is_last=False)]
    return instructions, tuple(found[EXAMPLES]), tuple(found[CONVERSATION])


def split_prompt(prompt: str) -> list[dict[str, str]]:
    """A text prompt as a chat: the opening, then each reply and its observation in turn.

    Sent as one message, a scratchpad looks like part of the request, and a small model starts the
    task again on every turn. A prompt in any other layout stays one message.
    """
    texts = [prompt]
    if questions := list(_QUESTION.finditer(prompt)):
        start = questions[-1].end() + 1
        *turns, left_over = _OUR_TURN.split(prompt[start:])
        if turns and all(turns) and not left_over:
            texts = [text.removesuffix("\n") for text in (prompt[:start], *turns)]
    return [{"role": ("user", "assistant")[n % 2], "content": text} for n, text in enumerate(texts)]


def _whole_exchange(work: str, tools: set[str]) -> tuple[list[Message], str]:
    """A run that ends in an answer, and the text after it. A format's template is not one."""
    for gap in re.finditer(r"\n[^\S\n]*+\n|\Z", work):
        messages = read_turns(work[: gap.start()], is_last=False)
        moves = [move for each in messages if isinstance(each, Assistant) for move in each.moves]
        if not moves or not all(
            isinstance(move, Answer) or (isinstance(move, Action) and move.tool.lower() in tools)
            for move in moves
        ):
            break
        if isinstance(moves[-1], Answer):
            return messages, work[gap.start() :]
    return [], work


def _split_at_question(prompt: str) -> tuple[str, str, str]:
    for pattern in _QUESTION, *(re.compile(other, _FLAGS) for other in _OTHER_QUESTIONS):
        if found := list(pattern.finditer(prompt)):
            return prompt[: found[-1].start()], found[-1][1], prompt[found[-1].end() :]
    return "", "", ""


def _user(question: str) -> User:
    return User(question.replace(QUOTE, "\n"))


def read_turns(text: str, is_last: bool = True) -> list[Message]:
    """Replies, observations and reflections. The prompt's last reply has yet to be written."""
    marks = list(MARK_AT_LINE_START.finditer(text))
    starts = [mark.start() for mark in marks] + [len(text)]
    messages: list[Message] = []
    reply = text[: starts[0]]
    for mark, end in zip(marks, starts[1:], strict=True):
        name = field_name(mark)
        if name not in ("observation", "reflection"):
            reply += text[mark.start() : end]
            continue
        body = text[mark.end() : end].strip()
        if end == len(text):
            body = body.split("\n\n")[0]  # Some prompts close with a line such as "Your turn."
        body = body.replace(QUOTE, "\n")
        if name == "reflection":
            messages.append(Reflection(body))
            continue
        if reply.strip():
            messages.append(_assistant(reply))
        result, calls = Observation.read(body), len(read_code(reply))
        messages += results_of(result, calls) if calls else [result]
        reply = ""
    return messages if is_last or not reply.strip() else [*messages, _assistant(reply)]


@lru_cache(maxsize=4096)  # Each turn's prompt repeats the earlier replies.
def _assistant(reply: str) -> Assistant:
    return Assistant(reply, read_moves(reply))


def read_moves(reply: str) -> tuple[Move, ...]:
    """The moves in a reply, whether it is in a ReAct format or is code."""
    return read_code(reply) or parse_moves(reply)
