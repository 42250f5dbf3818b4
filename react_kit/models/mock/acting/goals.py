"""A goal, and what working on it can come to: a value, an action to take first, or a dead end."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

from react_kit.english.grammar import Phrase
from react_kit.english.words import Words
from react_kit.protocol.moves import Action

Purpose = Literal["fact", "sum", "advice", "command"]
Values = list[tuple[str, Phrase]]  # Each with its preposition or its role: ("to", Suva)


@dataclass(eq=False)
class Goal:
    """The next thing that the mock wants."""

    text: str
    purpose: Purpose
    words: Words  # What a fitting tool's description would mention.
    given: Values = field(default_factory=list)
    queries: list[str] = field(default_factory=list)  # For a search or a calculator, best first.
    # How to find what a tool needs and the question does not give: the temperature of Suva.
    look_up: Callable[[Words, Phrase], Outcome] | None = None


@dataclass(frozen=True)
class Act:
    goal: Goal
    action: Action
    tried: tuple[Action, ...] = ()  # Earlier attempts at the same goal.


@dataclass(frozen=True)
class Stuck:
    reason: str
    lacks_a_tool: bool = False


Outcome = Phrase | Act | Stuck
