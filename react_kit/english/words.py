"""A word, and all that the lexicon says about it."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from react_kit.english.lexicon import ENGLISH, KINDS, Lexicon, listed
from react_kit.english.numbers import Date
from react_kit.spelling import fold

ARTICLES = frozenset({"the", "a", "an"})
AUXILIARIES = frozenset({"be", "do", "have", "modal"})
VERBS = AUXILIARIES | {"verb"}
ADVERBS = listed("grammar", "adverb")  # The few that matter: "she *first* climbed it".

# A word that is on two of these lists takes the later tag.
_CLASSES = "filler particle negation conjunction wh modal have do be preposition pronoun owner"
_TAGS = {each: tag for tag in [*_CLASSES.split(), "determiner"] for each in listed("grammar", tag)}
_OTHER_ADVERB = re.compile(r"\w{2,}(?:al|ous|nt|ed|ive|ct|st|ate|ful|ing|ari|lar|rge|ide)ly")
_MATTERS = listed("restrictive")  # "Previously" is no filler.
_NOT_SUPERLATIVE = listed("not_superlative")
_PARTS_OF_A_NAME = re.compile(r"[^\W_]+[+#]*")


class Word(NamedTuple):
    text: str
    tag: str  # A key under [grammar], or: name, number, date, possessive, symbol, word, verb.
    lower: str
    stem: str
    senses: frozenset[str]
    number: str = ""  # As a calculator would read it.
    date: Date | None = None
    quoted: bool = False
    spaced: bool = True  # Was there a space before it?
    is_past: bool = False  # If it is a verb.

    def like(self, other: "Word") -> bool:
        """Can one stand for the other, as "wrote" can for "author"?"""
        return not self.senses.isdisjoint(other.senses)

    def among(self, others: Iterable["Word"]) -> bool:
        return any(map(self.like, others))

    @property
    def kind(self) -> str | None:
        """The sort of thing that it names: a town is a settlement."""
        return KINDS.get(self.stem)


Words = tuple[Word, ...]
EDGE = Word(
    ".", "symbol", ".", ".", frozenset()
)  # What lies before the first word and after the last.


@lru_cache(maxsize=50_000)
def word(text: str, lexicon: Lexicon = ENGLISH, spaced: bool = True) -> Word:
    lower = fold(text)
    if not any(map(str.isalnum, text)):
        tag = "symbol"
    elif _OTHER_ADVERB.fullmatch(lower) and lower not in _MATTERS:
        tag = _TAGS.get(lower, "filler")
    else:
        tag = _TAGS.get(lower, "word")
    stem = lexicon.stem(lower)
    return Word(
        text,
        tag,
        lower,
        stem,
        lexicon.senses(lower, stem),
        spaced=spaced,
        is_past=lexicon.is_past(lower),
    )


def wording(text: str) -> Words:
    """A few words of our own, to build a question with."""
    return tuple(map(word, text.split()))


def at(words: Sequence[Word], index: int) -> Word:
    return words[index] if 0 <= index < len(words) else EDGE


def has(words: Iterable[Word], *wanted: str) -> bool:
    return any(each.lower in wanted for each in words)


def kinds_of(words: Iterable[Word]) -> set[str]:
    return {each.kind for each in words if each.kind}


def spell(words: Iterable[Word]) -> str:
    """The words as text again."""
    pieces = []
    for each in words:
        text = f'"{each.text}"' if each.quoted else each.text
        pieces.append(f" {text}" if each.spaced else text)
    return "".join(pieces).strip()


@lru_cache(maxsize=50_000)
def name_key(name: str) -> str:
    """The form in which names are compared: "The Côte d'Or" is "cote d or"."""
    parts = _PARTS_OF_A_NAME.findall(fold(name))
    return " ".join(parts[1:] if len(parts) > 1 and parts[0] in ARTICLES else parts)


@lru_cache(maxsize=4096)
def content(text: str, lexicon: Lexicon = ENGLISH) -> Words:
    """The words that carry meaning, with no attempt at names. `get_weather` is two words."""
    parts = re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text))
    return tuple(each for part in parts if (each := word(part.lower(), lexicon)).tag == "word")


def is_superlative(each: Word) -> bool:
    if each.lower.endswith("est"):
        return each.lower not in _NOT_SUPERLATIVE
    return each.lower in {"most", "least"}
