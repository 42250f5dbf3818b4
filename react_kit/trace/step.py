"""One turn of a run: the prompt we sent, the model's reply, and what came of it."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from react_kit.protocol.messages import Assistant, Message, Observation, Reflection, Status
from react_kit.protocol.moves import Action, Input, Move

CHARACTERS_PER_TOKEN = 4  # A rule of thumb for English. Each real model has its own tokeniser.


def estimate_tokens(characters: int) -> int:
    return -(-characters // CHARACTERS_PER_TOKEN)


class PromptChange(NamedTuple):
    """A prompt, as the first `keep` characters of the one before it, followed by `add`."""

    keep: int
    add: str


@dataclass(frozen=True)
class Call:
    """A call that the model asked for. It has no observation or status until it has been made."""

    tool: str
    input: Input
    observation: str | None = None
    status: Status | None = None
    id: str = field(default="", repr=False)
    value: Any = field(default=None, compare=False, repr=False)  # What the tool returned.
    step: int = field(default=0, compare=False, repr=False)

    @property
    def action(self) -> Action:
        return Action(self.tool, self.input, id=self.id)

    @property
    def result(self) -> str | None:
        """The observation if the tool really returned it, and None for an error or a refusal."""
        return self.observation if self.status is Status.OK else None


@dataclass
class Step:
    """A reply may hold several calls. `tool`, `input` and `observation` speak of the first."""

    number: int
    _prompts: list[PromptChange] = field(repr=False, compare=False)  # Shared by the whole trace.
    reply: str = ""  # A native reply is here as JSON.
    moves: tuple[Move, ...] = ()  # Empty if the model raised.
    observations: list[Observation] = field(default_factory=list)  # In the order of the moves.
    reflection: str | None = None
    chat: dict[str, Any] | None = field(default=None, repr=False)  # A native reply.
    # The traces of agents that ran inside a tool, under the position of the call.
    nested: dict[int, list[Any]] = field(default_factory=dict, repr=False)

    @property
    def messages(self) -> list[Message]:
        note = [Reflection(self.reflection)] if self.reflection else []
        return [Assistant(self.reply, self.moves, self.chat), *self.observations, *note]

    @property
    def calls(self) -> list[Call]:
        calls = []
        for index, move in enumerate(self.moves):
            if isinstance(move, Action):
                seen = self.observations[index] if index < len(self.observations) else None
                text, status, value = (seen.text, seen.status, seen.value) if seen else (None,) * 3
                calls.append(Call(move.tool, move.input, text, status, move.id, value, self.number))
        return calls

    @property
    def move(self) -> Move | None:
        return self.moves[0] if self.moves else None

    @move.setter
    def move(self, move: Move | None) -> None:
        self.moves = (move,) if move else ()

    @property
    def thought(self) -> str:
        return self.moves[0].thought if self.moves else ""

    @property
    def tool(self) -> str | None:
        return self.move.tool if isinstance(self.move, Action) else None

    @property
    def input(self) -> Input | None:
        return self.move.input if isinstance(self.move, Action) else None

    @property
    def observation(self) -> str | None:
        return self.observations[0].text if self.observations else None

    @observation.setter
    def observation(self, text: str | None) -> None:
        self.observations[:1] = [] if text is None else [Observation.read(text)]

    @property
    def status(self) -> Status | None:
        return self.observations[0].status if self.observations else None

    @property
    def result(self) -> str | None:
        """The observation if a tool really returned it, and None for an error or a refusal."""
        return self.observation if self.tool and self.status is Status.OK else None

    @property
    def prompt(self) -> str:
        """The exact text that the model was given. A native request is one JSON object a line."""
        pieces: list[str] = []
        wanted = self.prompt_length
        for keep, add in reversed(self._prompts[: self.number]):
            if wanted > keep:
                pieces.append(add[: wanted - keep])
                wanted = keep
        return "".join(reversed(pieces))

    @property
    def prompt_change(self) -> PromptChange:
        return self._prompts[self.number - 1]

    @property
    def only_adds_lines(self) -> bool:
        """Is the prompt the whole of the last one, and then more lines? It nearly always is."""
        if self.number == 1:
            return False
        kept, added = self._prompts[self.number - 2]
        return self.prompt_change.keep == kept + len(added) and added.endswith("\n")

    @property
    def prompt_length(self) -> int:
        keep, add = self.prompt_change
        return keep + len(add)

    @property
    def prompt_tokens(self) -> int:
        return estimate_tokens(self.prompt_length)

    @property
    def reply_tokens(self) -> int:
        return estimate_tokens(len(self.reply))

    @property
    def tokens(self) -> int:
        """What this step cost, with any agents that its tools ran."""
        inside = sum(run.tokens for runs in self.nested.values() for run in runs)
        return self.prompt_tokens + self.reply_tokens + int(inside)
