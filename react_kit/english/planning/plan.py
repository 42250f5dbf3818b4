"""The small tree that a question becomes."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import cycle, islice
from string import ascii_lowercase

from react_kit.english.frames import Frame
from react_kit.english.grammar import Phrase
from react_kit.english.words import Word, Words


@dataclass(eq=False)
class Given:
    """A name or a number, straight from the question."""

    value: Phrase


@dataclass(eq=False)
class Lookup:
    """One fact to find: the gap in any of these frames."""

    text: str
    frames: list[Frame]
    gap: Phrase
    parts: dict[Phrase, Node]  # How to get each of the frames' other phrases.
    query: str = ""  # What to search for first, where the usual query will not do.

    @property
    def subject(self) -> Node:
        return next(iter(self.parts.values()))

    @property
    def relation(self) -> Word:
        """The main word of its likeliest frame."""
        return self.frames[0].words[-1]

    def about(self, thing: Node) -> Lookup:
        """The same look-up for another thing: the "than Suva" in "Is Apia higher than Suva?"."""
        return replace(self, parts=self.parts | {next(iter(self.parts)): thing})


@dataclass(eq=False)
class Arithmetic:
    template: str  # "{0} * {1}"
    operands: list[Node]
    is_age: bool = False  # Then a year does not count until its birthday.


@dataclass(eq=False)
class Compare:
    """The thing whose amount is largest, or smallest. With no things: is it the first amount?"""

    amounts: list[Node]
    largest: bool
    things: list[Node]


@dataclass(eq=False)
class Check:
    """Yes or no: does the look-up give what the question claims?"""

    lookup: Lookup
    claim: Node


@dataclass(eq=False)
class Find:
    """A question in the user's own words, for whichever tools can answer it."""

    text: str
    told: str = ""  # What the user added in passing.
    context: tuple[str, ...] = ()  # What "it" may refer to, latest first.
    about: Node | None = None  # Its value takes the place of "{}" in the text.
    is_claim: bool = False  # The text is a statement, to be found true or false.
    hypothetical: bool = False  # It only wonders about a change.


@dataclass(eq=False)
class Do:
    """A command in the user's own words. No other step chooses a tool that changes things."""

    text: str
    told: str = ""
    context: tuple[str, ...] = ()
    about: Node | None = None


@dataclass(eq=False)
class If:
    """Go on to `then` if all the claims are true. With `unless`, only if they are not."""

    claims: list[Find]
    then: Node
    unless: bool = False
    otherwise: Node | None = None


@dataclass(eq=False)
class Call:
    """One call, spelt out: the tool, and how to get each argument."""

    tool: str
    arguments: dict[str, Node] = field(default_factory=dict)
    thought: str = ""


@dataclass(eq=False)
class Field:
    """A part of a call's result. The key "*" is the length of a list."""

    of: Node
    path: tuple[str, ...]


@dataclass(eq=False)
class Say:
    """A text, with the values of its parts in place of {0}, {1} and so on."""

    template: str
    parts: list[Node] = field(default_factory=list)


@dataclass(eq=False)
class InUnit:
    amount: Node
    unit: Words


@dataclass(eq=False)
class It:
    """In a follow-up question: the last answer if that is a name, or else the last subject."""

    answer: Node
    subject: Node


@dataclass(eq=False)
class FirstOf:
    """Ways to take one question. The first that works is used."""

    options: list[Node]
    in_order: bool = False  # Then no option is looked at until those before it have failed.


@dataclass(eq=False)
class Parts:
    """Several questions in one."""

    parts: list[Node]


Node = (
    Given | Find | Do | If | Call | Field | Say | Arithmetic | FirstOf | Parts
    | Lookup | Compare | Check | InUnit | It  # These come from the grammar, and read prose.
)  # fmt: skip


def first_of(*options: Node | None) -> Node | None:
    readable: list[Node] = [each for each in options if each]
    return FirstOf(readable) if len(readable) > 1 else next(iter(readable), None)


def in_order(*options: Node | None) -> Node | None:
    found = first_of(*options)
    return (
        replace(found, in_order=True)
        if sum(map(bool, options)) > 1 and isinstance(found, FirstOf)
        else found
    )


def is_quantity(node: Node) -> bool:
    """Might it turn out to be a number? A name cannot."""
    return not isinstance(node, Given) or bool(node.value.number)


def subject_of(node: Node | None) -> Node | None:
    """What a look-up is about, if it is a look-up and is about something."""
    return node.subject if isinstance(node, Lookup) and node.parts else None


def outline(node: Node, depth: int = 0) -> Iterator[str]:
    """The tree, as indented lines."""
    label, children = _describe(node)
    yield "  " * depth + label
    for child in children:
        yield from outline(child, depth + 1)


def _describe(node: Node) -> tuple[str, list[Node]]:
    match node:
        case Given(value):
            return f'given "{value.text}"', []
        case Lookup():
            return f"look up: {node.text}", list(node.parts.values())
        case Arithmetic(template, operands):
            letters = islice(cycle(ascii_lowercase), len(operands))
            return f"calculate: {template.format(*letters)}", operands
        case Compare(amounts, largest):
            return f"compare, for the {'largest' if largest else 'smallest'}", amounts
        case Check(lookup, claim):
            return "check that these are the same", [lookup, claim]
        case Find(text) | Do(text):
            verb = "do" if isinstance(node, Do) else "check" if node.is_claim else "find"
            return f"{verb}: {text}", [node.about] if node.about else []
        case If(claims, then, unless, otherwise):
            return "unless" if unless else "if", [*claims, then, *filter(None, [otherwise])]
        case Call(tool, arguments):
            return f"call {tool}({', '.join(arguments)})", list(arguments.values())
        case Field(of, path):
            return f"take the {' '.join(path).replace('*', 'length')} of", [of]
        case Say(template, parts):
            return f'say "{template}"', parts
        case InUnit(amount, unit):
            return f"put in {unit[-1].text}", [amount]
        case It():
            return "it, from the question before", []
        case FirstOf(options):
            return "the first of these that works", options
        case Parts(parts):
            return "answer each of", parts
