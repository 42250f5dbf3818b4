"""A run is one list of these messages. The text prompt and the chat dicts are renderings of it."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, Self

from react_kit.protocol.moves import Move

# How a model is told that our code wrote an observation, and no tool did.
ERROR, REFUSED = "Error: ", "Refused: "
_QUOTED_REFUSAL = f"> {REFUSED}"


class Status(StrEnum):
    OK = "ok"
    ERROR = "error"  # The call failed, or the reply could not be read.
    REFUSED = "refused"  # A guard or a person said no, so nothing ran.

    def __repr__(self) -> str:
        return repr(self.value)


@dataclass(frozen=True)
class System:
    """Instructions from whoever built the agent."""

    text: str


@dataclass(frozen=True)
class User:
    """A question or a request."""

    text: str


@dataclass(frozen=True)
class Assistant:
    """A model's reply, and the moves in it: one or more calls, an answer, or Malformed."""

    text: str
    moves: tuple[Move, ...]
    chat: dict[str, Any] | None = None  # A native reply as it came, to be sent back the same.


@dataclass(frozen=True)
class Observation:
    """What came of one move. Observations follow a reply in the order of its moves."""

    text: str
    status: Status = Status.OK
    value: Any = field(default=None, compare=False, repr=False)  # What the tool returned.

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy leaves the value out. It may be an open file, which cannot be copied."""
        return type(self), (self.text, self.status)

    @classmethod
    def error(cls, why: str) -> Self:
        return cls(ERROR + why, Status.ERROR)

    @classmethod
    def refusal(cls, why: str) -> Self:
        return cls(REFUSED + why, Status.REFUSED)

    @property
    def for_model(self) -> str:
        """The text to send. A tool's own "Refused: " is quoted, so it cannot pose as a guard."""
        if self.status is Status.OK and self.text.lstrip(" \t").startswith(REFUSED):
            return f"> {self.text.lstrip()}"
        return self.text

    @classmethod
    def read(cls, text: str) -> Self:
        """The reverse of `for_model`, for text from outside: a prompt, a chat or a log."""
        if text.startswith(ERROR):
            return cls(text, Status.ERROR)
        if text.startswith(REFUSED):
            return cls(text, Status.REFUSED)
        return cls(text.removeprefix("> ") if text.startswith(_QUOTED_REFUSAL) else text)


@dataclass(frozen=True)
class Reflection:
    """A critic's note on the step before it."""

    text: str


Message = System | User | Assistant | Observation | Reflection
