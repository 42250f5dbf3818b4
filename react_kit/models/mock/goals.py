"""A goal, and what working on it can come to: a value, calls to make first, or a dead end."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from react_kit.english.grammar import Phrase
from react_kit.english.signatures import Slot
from react_kit.english.terms import Term, Terms
from react_kit.english.words import Words
from react_kit.models.mock.records.reading import Row
from react_kit.protocol.moves import Action
from react_kit.protocol.transcript import Turn

Purpose = Literal["fact", "sum", "command"]
Values = list[tuple[str, Phrase]]  # Each with its preposition or its role: ("to", Suva)


@dataclass(eq=False)
class Goal:
    """The next thing that the mock wants."""

    text: str
    purpose: Purpose
    # For a search, a calculator or SQL:
    words: Words = ()  # The fact to find, if the grammar has read the question.
    given: Values = field(default_factory=list)
    queries: list[str] = field(default_factory=list)  # Best first.
    # For any other tool:
    terms: Terms = ()  # Every one of these must be accounted for.
    told: Terms = ()  # What the user added in passing. It may be used or left.
    context: tuple[Terms, ...] = ()  # What was said before, latest first.
    is_claim: bool = False  # Is it true or false?
    slot: Slot | None = None  # The parameter that the value is for.
    hints: Terms = ()  # The rest of the request that has that parameter.
    is_for_a_change: bool = False


@dataclass(eq=False)
class Value(Phrase):
    """A value taken from records."""

    data: Any = None
    rows: list[Row] = field(default_factory=list)  # Those that it came from.
    said: str = ""  # As a sentence, for a Thought.
    is_sure: bool = True  # A "no" is not, if the records only fail to say "yes".


@dataclass(frozen=True)
class Act:
    """Calls that do not depend on each other. A text format can make only the first."""

    goal: Goal
    actions: tuple[Action, ...]
    tried: tuple[Action, ...] = ()  # Earlier attempts at the same goal.


@dataclass(frozen=True)
class Stuck:
    reason: str
    lacks_a_tool: bool = False
    question: str = ""  # What to ask the user, if an answer would help.
    is_final: bool = False  # No other tool or reading may be tried: a change has been, say.
    goal: Goal | None = None
    unplaced: Terms = ()  # The words that a result did not account for.


Outcome = Phrase | Act | Stuck


def cannot_place(terms: Sequence[Term]) -> str:
    """A few terms, quoted for a Thought."""
    texts = list(dict.fromkeys(each.text.strip('"') for each in terms))
    return " or ".join(f'"{each}"' for each in texts[:3])


class Finding(NamedTuple):
    goal: Goal
    value: Phrase
    turn: Turn  # Whose observation gave the value.
