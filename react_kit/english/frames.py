"""The form that questions and sentences share, so that one matcher serves both.

"Ada wrote Tides", "Tides was written by Ada" and "The author of Tides is Ada" are all the
relation `write`, with Ada as the doer and Tides as the target. "Who wrote Tides?" is that frame
again, with a gap for the doer.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from react_kit.english.grammar import Phrase
from react_kit.english.lexicon import PLACE_LINKS, listed
from react_kit.english.words import Words, word

Roles = tuple[tuple[str, Phrase], ...]

LOCATED, KIND, HAPPEN, MADE_BY = word("located"), word("kind"), word("happen"), word("by")
# A word that stands for every way of beginning, for "Year: 1604" and for "Which is older?"
BEGAN = word("began")._replace(
    senses=frozenset(sense for each in listed("beginnings") for sense in word(each).senses)
)
# What happens to a thing once, and stays true of it.
FOR_GOOD = (BEGAN, *map(word, sorted(listed("for_good"))))


@dataclass(frozen=True, eq=False)
class Frame:
    words: Words  # The relation: "largest city", "first climbed", "pages".
    roles: Roles  # doer, target, where, when, any, or a preposition.
    form: Literal["verb", "intransitive", "noun", "measure"] = "verb"
    heads: Words = ()  # For a measure: a question must name one of these.
    past: bool = False
    any_time: bool = False  # "The mayor" in "Where was the mayor born?" may be mayor no longer.
    negated: bool = False
    one_of_many: bool = False  # It says "a port of", and not "the port of".

    @property
    def is_attribute(self) -> bool:
        """Is it "the mayor of" or "the height of"? Then the first role holds the value."""
        return self.form in {"noun", "measure"}

    def role_of(self, phrase: Phrase) -> str | None:
        return next((role for role, each in self.roles if each is phrase), None)


def attribute(words: Words, value: Phrase, owner: Phrase) -> Frame:
    """`value` is the mayor of `owner`."""
    return Frame(words, (("doer", value), ("target", owner)), "noun")


def is_kind(thing: Phrase, kind: Phrase) -> Frame:
    """`thing` is a city."""
    return attribute((KIND,), kind, thing)


def located(thing: Phrase, place: Phrase) -> Frame:
    return Frame((LOCATED,), (("target", thing), ("where", place)))


def dated(event: Words, thing: Phrase, time: Phrase) -> Frame:
    """`thing` opened, or was opened, at this time."""
    return Frame(event, (("when", time), ("any", thing)))


def link_roles(links: Iterable[tuple[str, Phrase]]) -> Roles:
    """The role of "in 1820" is when, of "in Suva" is where, and of "for Ada" is for."""
    return tuple((_role(link, linked), linked) for link, linked in links)


def _role(link: str, linked: Phrase) -> str:
    if linked.is_time or linked.gap == "when":
        return "when" if link in PLACE_LINKS or link in {"during", "around"} else link
    return "where" if link in PLACE_LINKS else link
