"""What the mock knows about single words. The words themselves are in mock_data/lexicon.toml."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from importlib.resources import files
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

# Not snowballstemmer.stemmer(), which would switch to PyStemmer, of any version, if it is there.
from snowballstemmer.english_stemmer import EnglishStemmer  # type: ignore[import-untyped, unused-ignore]

from react_kit.spelling import fold

DATA: dict[str, Any] = tomllib.loads(
    (files("react_kit.mock_data") / "lexicon.toml").read_text(encoding="utf-8-sig")
)
EXTENSIBLE = ("verbs", "irregular", "synonyms", "measures")
LONGEST_WORD = 60


def listed(*path: str) -> frozenset[str]:
    """The words, or the list of wordings, under one key of the lexicon file."""
    entry: Any = DATA
    for key in path:
        entry = entry[key]
    return frozenset(entry.split() if isinstance(entry, str) else entry)


@lru_cache(maxsize=50_000)
def _stem(word: str) -> str:
    if len(word) > LONGEST_WORD:
        return word
    return str(EnglishStemmer().stemWord(word))  # A stemmer has state, so share none.


class Degree(NamedTuple):
    """What "heavier" and "heaviest" come to: heavy, and more."""

    plain: str
    direction: str  # more, less, earlier or later.


DIRECTIONS = {word: direction for direction in DATA["degrees"] for word in listed(direction)}
WITHOUT_ENDING = {word: name for name in DATA["degrees"] for word in listed("degrees", name)}


@lru_cache(maxsize=50_000)
def comparative(word: str) -> Degree | None:
    if word in WITHOUT_ENDING:
        return Degree(word, WITHOUT_ENDING[word])
    root = re.sub("(er|est)$", "", word)
    if root != word:
        for plain in root, root + "e", root[:-1], root[:-1] + "y":  # tall, large, big, heavy
            if plain in DIRECTIONS:
                return Degree(plain, DIRECTIONS[plain])
    return None


class Lexicon:
    """The open-ended part of the lexicon, which a teacher can add to."""

    def __init__(self, extra: str | PathLike[str] | None = None) -> None:
        added = _read_extra(Path(extra)) if extra else {}
        lines = {key: _lines(f"{DATA[key]}\n{added.get(key, '')}") for key in EXTENSIBLE}
        self.plain_form = {
            form: base for base, *forms in lines["irregular"] for form in forms or [base]
        }
        self.verbs = {verb for line in lines["verbs"] for verb in line}
        self.verbs |= {base for base, *_ in lines["irregular"]}
        self._groups: dict[str, set[str]] = defaultdict(set)  # The lines that each stem is on.
        self.measure_names: dict[str, str] = {}  # From "tall" to "height".
        self._lines = lines["synonyms"] + lines["measures"]
        for number, line in enumerate(self._lines):
            for word in line:
                self._groups[_stem(word)].add(f"#{number}")
        for noun, *others in reversed(lines["measures"]):
            self.measure_names |= dict.fromkeys(map(_stem, others), noun)
        self.measure_names |= {_stem(noun): noun for noun, *_ in lines["measures"]}

    def stem(self, word: str) -> str:
        word = word.removeprefix("co-")
        return _stem(self.plain_form.get(word, word))

    def senses(self, word: str, stem: str) -> frozenset[str]:
        """Two words can stand for each other if they share one of these."""
        stems = {stem}
        if doer := re.fullmatch(r"(?:co-)?(\w{3,})[eo]rs?", word):  # A ruler is someone who ruled.
            stems.add(_stem(doer[1] + "ed"))
        if word.endswith("est") and (degree := comparative(word)):  # The tallest is the highest.
            plain = self.senses(degree.plain, _stem(degree.plain))
            return frozenset(f"{each} {degree.direction}" for each in plain)
        return frozenset(stems.union(*(self._groups.get(each, ()) for each in stems)))

    def is_measure(self, word: str) -> bool:
        """Is it a noun such as "height" or "population"?"""
        return self.measure_names.get(self.stem(word)) == word.removesuffix("s")

    def alike(self, senses: frozenset[str]) -> list[str]:
        """Other words for a word with these senses, irregular forms included."""
        found = [w for n, line in enumerate(self._lines) if f"#{n}" in senses for w in line]
        found += [form for form, base in self.plain_form.items() if base in found or base in senses]
        return list(dict.fromkeys(found))

    def is_past(self, word: str) -> bool:
        if word in self.plain_form:
            return True
        return word.endswith("ed") and not word.endswith("eed") and len(word) > 3

    def is_present(self, word: str) -> bool:
        """Is it a known verb in the form that goes with "it": makes, teaches, carries?"""
        if not word.endswith("s"):
            return False
        forms = word.removesuffix("s"), word.removesuffix("es"), word.removesuffix("ies") + "y"
        return not self.verbs.isdisjoint(forms)

    def is_inflected(self, word: str) -> bool:
        return self.is_past(word) or self.is_present(word)

    def could_be_verb(self, word: str) -> bool:
        return word in self.verbs or self.is_inflected(word)


def _lines(text: str) -> list[list[str]]:
    return [
        line.replace(",", " ").split() for line in fold(text).splitlines() if line.strip(", \t")
    ]


def _read_extra(path: Path) -> dict[str, str]:
    try:
        added = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except ValueError as error:
        raise ValueError(f"{path}: a lexicon must be TOML, saved as UTF-8 ({error})") from None
    for key, value in added.items():
        if key not in EXTENSIBLE or not isinstance(value, str):
            keys = ", ".join(EXTENSIBLE)
            raise ValueError(f'{path}: cannot use "{key}". The keys are {keys}, each one string.')
    return added


ENGLISH = Lexicon()


def stems(words: Iterable[str]) -> frozenset[str]:
    return frozenset(map(ENGLISH.stem, words))


class Unit(NamedTuple):
    dimension: str  # What it measures.
    name: str  # Its first spelling.


UNITS = {
    spelling: Unit(dimension, unit.split()[0])
    for dimension, units in DATA["units"].items()
    for unit in units
    for word in unit.split()
    for spelling in (word, word + "s", word + "es")
    if len(word) > 2 or spelling == word  # "ms" is no plural of "m".
}
CURRENCY_SIGNS = frozenset("$€£₹¥")
KINDS = {word: kind for kind in DATA["kinds"] for word in stems(listed("kinds", kind))}
PLACES = frozenset({"settlement", "region"})
PLACE_LINKS = listed("grammar", "place_link")
SIZES = listed("more") | listed("less") | listed("extents")
PEOPLE = stems(listed("people"))
OPTIONAL = stems(listed("optional"))
RESTRICTIVE = stems(listed("restrictive"))
