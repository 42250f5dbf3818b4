"""Messages as a text prompt: tools, instructions, format, the question, and the scratchpad."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from react_kit.protocol.fields import MARK_AT_LINE_START
from react_kit.protocol.formats import Format
from react_kit.protocol.messages import Assistant, Message, Observation, Reflection, User
from react_kit.protocol.moves import I_DONT_KNOW, Malformed, Move
from react_kit.protocol.tool_spec import ToolSpec, shortest

INSTRUCTIONS = f"Answer the question. If you cannot find the answer, say {I_DONT_KNOW}."
EXAMPLES, CONVERSATION = "Worked examples:", "The conversation so far:"
QUOTE = "\n> "


def opening(
    question: str,
    tools: Sequence[str],
    instructions: str,
    form: Format,
    memory: Sequence[str],
    examples: Sequence[str] = (),
    earlier: Sequence[str] = (),
) -> str:
    """The part of the prompt that is the same on every turn."""
    return _paragraphs(
        _bullets("You can use these tools:", tools) or "You have no tools.",
        instructions,
        form.instructions(),
        system_text("", memory, examples),
        _exchanges(CONVERSATION, earlier),
        labelled("Question", question),
    )


def system_text(instructions: str, memory: Sequence[str], examples: Sequence[str]) -> str:
    """What a chat's system message holds. A chat API takes the tools and the format elsewhere."""
    notes = _bullets("Notes from your earlier attempts:", memory)
    return _paragraphs(instructions, notes, _exchanges(EXAMPLES, examples))


def as_text(messages: Iterable[Message]) -> str:
    """Messages as lines of a prompt. A reply is in the model's own words."""
    lines = []
    for message in messages:
        match message:
            case Assistant(text):
                lines.append(f"{_own_words(text)}\n")
            case Observation():
                lines.append(labelled("Observation", message.for_model))
            case Reflection(text):
                lines.append(labelled("Reflection", text))
            case User(text):
                lines.append(labelled("Question", text))
    return "".join(lines)


def in_format(
    messages: Iterable[Message], form: Format, tools: Sequence[ToolSpec] = ()
) -> list[Message]:
    """The same messages as if the model had replied in this format, one move at a time."""
    rewritten: list[Message] = []
    unwritten: list[Move] = []
    number = 0
    for message in messages:
        if isinstance(message, Assistant):
            unwritten = list(message.moves)
        follows_another = rewritten and type(message) is type(rewritten[-1]) is Observation
        if unwritten and (isinstance(message, Assistant) or follows_another):
            move, number = shortest(unwritten.pop(0), tools), number + 1
            rewritten.append(Assistant(_written(move, form, number), (move,)))
        if not isinstance(message, Assistant):
            rewritten.append(message)
    return rewritten


def labelled(label: str, text: str) -> str:
    """Later lines are quoted, so that a page holding "Final Answer: ..." cannot pose as a turn."""
    return f"{label}: {QUOTE.join(text.splitlines())}\n"


def _written(move: Move, form: Format, number: int) -> str:
    """On one line, a thought cannot pose as an action or an observation."""
    move = replace(move, thought=" ".join(move.thought.split()))
    return move.thought if isinstance(move, Malformed) else form.write(move, number)


def _own_words(reply: str) -> str:
    """Cut the reply where the model starts to write our part of the conversation."""
    lower = reply.lower()
    if "observation" in lower or "reflection" in lower or "question" in lower:
        for mark in MARK_AT_LINE_START.finditer(reply):
            if mark["observation"] or mark["reflection"]:
                reply = reply[: mark.start()]
                break
        # A model may echo the question, but it may not change it.
        reply = MARK_AT_LINE_START.sub(lambda mark: "> " * bool(mark["question"]) + mark[0], reply)
    # Without a label, its words would run on from the last observation as if a tool wrote them.
    return reply.strip() if MARK_AT_LINE_START.match(reply.strip()) else f"Thought: {reply.strip()}"


def _bullets(heading: str, items: Sequence[str]) -> str:
    return "\n- ".join([heading, *(" ".join(item.split()) for item in items)]) if items else ""


def _exchanges(heading: str, texts: Sequence[str]) -> str:
    return _paragraphs(heading, *(text.rstrip("\n") for text in texts)) if texts else ""


def _paragraphs(*parts: str) -> str:
    return "\n\n".join(filter(None, parts))
