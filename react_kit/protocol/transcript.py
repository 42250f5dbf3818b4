"""What a model has been sent, sorted for reading: instructions, tools, question and turns."""

from collections.abc import Iterable, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any

from react_kit.protocol.chat import as_lines, from_chat, from_lines
from react_kit.protocol.formats import Format
from react_kit.protocol.literals import read_literal
from react_kit.protocol.messages import (
    Assistant,
    Message,
    Observation,
    Reflection,
    Status,
    System,
    User,
)
from react_kit.protocol.moves import Answer, Malformed, Move
from react_kit.protocol.prompt_reader import (
    is_one_turn,
    read_instructions,
    read_prompt,
    read_turns,
    takes_more_turns,
)
from react_kit.protocol.tool_list import read_tools
from react_kit.protocol.tool_spec import ToolSpec, shortest


@dataclass
class Turn:
    """One move, and what came of it. A reply with several calls has a turn for each."""

    move: Move
    observation: str
    status: Status = Status.OK
    reflection: str = ""


@dataclass
class Exchange:
    """A question, the work on it, and its answer if it has one."""

    question: str
    turns: list[Turn] = field(default_factory=list)
    answer: str | None = None


@dataclass(frozen=True)
class Transcript:
    instructions: str  # Everything that is not an exchange.
    question: str
    turns: list[Turn] = field(default_factory=list)
    tools: tuple[ToolSpec, ...] = ()
    format: Format | None = None  # The text format that it was shown, if any.
    native: bool = False  # It replies with native calls.
    earlier: list[Exchange] = field(default_factory=list)  # The conversation before the question.
    examples: list[Exchange] = field(default_factory=list)

    @property
    def parallel(self) -> bool:
        """Can one reply make several calls? Native calls can, and so can code."""
        return self.native or bool(self.format and self.format.shape == "code")


# A request is nearly always the last one and one more turn. Reading only that turn keeps a long
# run from slowing down, so the last request of each kind is kept here with its transcript.
_latest: dict[str, tuple[Any, Transcript]] = {}


def read_transcript(prompt: str) -> Transcript:
    """Read a text prompt, or a native step's `prompt`."""
    text, read = _latest.get("text", ("", None))
    if read and prompt.startswith(text) and is_one_turn(added := prompt[len(text) :]):
        read = _with_more(read, read_turns(added), read.format.tools if read.format else ())
    elif native := from_lines(prompt):
        return read_chat(*native)
    else:
        read = _read_text(prompt)
        if not takes_more_turns(prompt):
            return read
    _latest["text"] = prompt, read
    return read


def _read_text(prompt: str) -> Transcript:
    text = read_prompt(prompt)
    tools, form = read_tools(text.instructions), text.format
    form = replace(form, tools=tools) if form and form.named else form
    named = form.tools if form else ()
    (*earlier, now), examples = exchanges(text.messages, named), exchanges(text.examples, named)
    return Transcript(
        text.instructions, now.question, now.turns, tools, form, False, earlier, examples
    )


def read_chat(messages: Iterable[Any], tools: Iterable[Any] | None = None) -> Transcript:
    """Read a request in OpenAI's chat format."""
    specs = read_schemas(tools)
    chat, read = _latest.get("chat", ([], None))
    added = messages[len(chat) :] if isinstance(messages, list) else []
    roles = [each.get("role") if isinstance(each, dict) else None for each in added]
    is_a_turn = roles[:1] == ["assistant"] and set(roles[1:]) == {"tool"}
    if read and is_a_turn and _are(specs, read.tools) and [*messages][: len(chat)] == chat:
        read, chat = _with_more(read, from_chat(added), specs), chat + deepcopy(added)
    else:
        read = from_messages(from_chat(messages), specs)
        if not (read.turns and isinstance(messages, list)):
            return read
        chat = deepcopy(messages)  # The caller may go on to change its own.
    _latest["chat"] = chat, read
    return read


def _are(some: Sequence[object], others: Sequence[object]) -> bool:
    return [*map(id, some)] == [*map(id, others)]


def _with_more(read: Transcript, messages: list[Message], tools: Sequence[ToolSpec]) -> Transcript:
    (more,) = exchanges([User(""), *messages], tools)
    return replace(read, turns=read.turns + more.turns)


def read_schemas(tools: Iterable[Any] | None) -> tuple[ToolSpec, ...]:
    """Read a request's `tools`."""
    if isinstance(tools, Mapping | str):
        raise TypeError("tools must be a list of schemas: put it in [ ].")
    return tuple(_spec(as_lines([tool])) for tool in tools or ())


@lru_cache(maxsize=256)  # Every request repeats them.
def _spec(entry: str) -> ToolSpec:
    return ToolSpec.from_schema(read_literal(entry))


def from_messages(messages: Sequence[Message], tools: Sequence[ToolSpec]) -> Transcript:
    """The request that these messages make of a model with native calls."""
    system = "\n".join(message.text for message in messages if isinstance(message, System))
    instructions, examples, before = read_instructions(system)
    if not (found := exchanges([*before, *messages], tools)):
        raise ValueError("These messages hold no question: none of them is from the user.")
    *earlier, now = found
    return Transcript(
        instructions, now.question, now.turns, (*tools,), None, True, earlier, exchanges(examples)
    )


def exchanges(messages: Iterable[Message], tools: Sequence[ToolSpec] = ()) -> list[Exchange]:
    """Group messages under the user's questions. What comes before the first is left out."""
    found = [Exchange("")]
    moves: list[Move] = []
    for message in messages:
        exchange = found[-1]
        match message:
            case Assistant():
                moves = list(message.moves)
                exchange.answer = next((m.text for m in moves if isinstance(m, Answer)), None)
            case Observation(text, status):
                move = shortest(moves.pop(0), tools) if moves else Malformed("There is no reply.")
                exchange.turns.append(Turn(move, text, status))
                exchange.answer = None  # An answer with an observation was not accepted.
            case Reflection(text) if exchange.turns:
                exchange.turns[-1].reflection = text
            case User(text):
                found.append(Exchange(text.strip()))
    return found[1:]
