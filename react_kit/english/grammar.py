"""What the parser makes of words: phrases, and clauses that say who did what to whom.

A question is a clause with a gap in it. So is the end of "the city where she was born".
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field

from react_kit.english.numbers import Date
from react_kit.english.words import Words


@dataclass(eq=False)
class Phrase:
    """A noun phrase: a name, an amount, a date, a description, or the gap in a question."""

    text: str = ""
    name: str = ""
    words: Words = ()  # Common words: "harbour city", or the "metres tall" after a number.
    number: str = ""
    date: Date | None = None
    is_time: bool = False
    determiner: str = ""
    pronoun: str = ""
    gap: str = ""  # What a gap asks for: what, who, where, when, whose or how (much).
    links: list[tuple[str, Phrase]] = field(default_factory=list)  # ("of", Fiji)
    clause: Clause | None = None  # "... that makes jam"
    others: list[Phrase] = field(default_factory=list)  # "... and Bo"
    aside: str = ""  # "(160 feet)"
    inexact: bool = (
        False  # "200 to 300", "more than 500": fine to quote, but not to calculate with.
    )
    rough: bool = False  # "About 500".
    nearby: bool = False  # It came after "near", where "in" might have stood.

    @property
    def is_amount(self) -> bool:
        return self.gap == "how" or (bool(self.number) and not self.is_time)

    @property
    def is_description(self) -> bool:
        return bool(self.words) and not (self.name or self.number or self.gap)

    @property
    def is_bare(self) -> bool:
        """Is it "the city", with no "of" or "in" to say which?"""
        return self.is_description and not self.links

    @property
    def is_owned(self) -> bool:
        """Is it "its capital" or "the capital of Fiji"?"""
        return self.is_description and bool(self.links)


@dataclass(eq=False)
class Clause:
    subject: Phrase = field(default_factory=Phrase)
    verb: Words = ()  # Empty when the only verb is "be".
    objects: list[Phrase] = field(default_factory=list)
    links: list[tuple[str, Phrase]] = field(default_factory=list)
    gap: Phrase | None = None
    passive: bool = False
    past: bool = False
    negated: bool = False
    doubtful: bool = False  # It says "might" or "should", so it states no fact.

    @property
    def complements(self) -> list[Phrase]:
        """The phrases that come after the verb."""
        return [*self.objects, *(linked for _, linked in self.links)]


def named(name: str) -> Phrase:
    return Phrase(name, name=name)


def members(phrase: Phrase) -> Iterator[Phrase]:
    """Ada, and then Bo, for "Ada and Bo"."""
    yield Phrase(phrase.name, phrase.name, phrase.words) if phrase.others else phrase
    yield from phrase.others


def gap_for(asks: str, kind: Words = ()) -> Phrase:
    """To ask "what year" is to ask "when"."""
    is_time = asks == "what" and kind and kind[-1].kind == "time"
    return Phrase(gap="when" if is_time else asks, words=kind)
