"""The three things that a model's reply can turn out to be."""

import re
from dataclasses import dataclass, field
from typing import Any

Input = str | dict[str, Any]

I_DONT_KNOW = "I don't know"
# Only as a whole sentence: "I Don't Know How to Love Him" is the answer to some questions.
_GIVING_UP = re.compile(r"\W*I (?:don['’]?t|do not) know(?: the answer)?\s*(?:$|[^\w\s])", re.I)


@dataclass(frozen=True)
class Action:
    """The model asks us to call a tool. The input is one string, or named arguments."""

    tool: str
    input: Input
    thought: str = field(default="", compare=False, repr=False)
    id: str = field(default="", compare=False, repr=False)  # Only a native call has one.


@dataclass(frozen=True)
class Answer:
    """The model says that it has finished."""

    text: str
    thought: str = field(default="", compare=False, repr=False)

    @property
    def gives_up(self) -> bool:
        return bool(_GIVING_UP.match(self.text))


@dataclass(frozen=True)
class Malformed:
    """The reply is neither an action nor an answer, and this is why."""

    reason: str
    thought: str = field(default="", compare=False, repr=False)


Move = Action | Answer | Malformed
