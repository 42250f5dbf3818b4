"""Find the students of a gradebook that a name, login or id may mean. Students are row numbers."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher

from react_kit.classroom.names import words

_BETWEEN_NAMES = re.compile(r"[;&+/、]| and ", re.I)


class NoMatch(ValueError):
    """The message says why the student is in doubt, as the end of a sentence about the work."""


class Roster:
    def __init__(self) -> None:
        self._shown: dict[int, str] = {}
        self._words: dict[int, set[str]] = {}
        self._exact: dict[str, set[int]] = defaultdict(set)
        self._by_word: dict[str, set[int]] = defaultdict(set)
        self._by_initial: dict[str, set[int]] = defaultdict(set)

    def add(self, row: int, shown: str, name: str, identifiers: Iterable[str]) -> None:
        """`shown` is how messages call the student. `identifiers` are ids, logins and emails."""
        parts = words(name)
        self._shown[row], self._words[row] = shown, set(parts)
        for start, word in enumerate(parts):
            self._exact["".join(parts[start:] + parts[:start])].add(row)
            self._by_word[word].add(row)
            for other in set(parts) - {word}:
                self._by_initial[other[0] + word].add(row)
                self._by_initial[word + other[0]].add(row)
        for each in filter(words, identifiers):
            self._exact["".join(words(each))].add(row)
            self._exact["".join(words(each.partition("@")[0]))].add(row)

    def find(self, typed: str, clues: Sequence[str]) -> set[int]:
        """The rows for the name or names `typed` in a notebook, with the `clues` from its path.

        Raises NoMatch unless each is certain, and nothing points to anyone else.
        """
        names = self._split(typed)
        if len(names) < 2:
            return {self._one(typed, clues)}
        rows = set()
        for name in names:
            try:
                rows.add(self._one(name, ()))
            except NoMatch as error:
                raise NoMatch(f'names "{name}", which {error}') from None
        for clue in clues:
            if (possible := self._match(clue)[1]) and not possible & rows:
                raise NoMatch(f"may also be from {self.listed(possible)}")
        return rows

    def listed(self, rows: Iterable[int], joined_by: str = " or ") -> str:
        names = [self._shown[row] for row in sorted(rows)]
        return joined_by.join(names[:4]) + (f"{joined_by}others" if names[4:] else "")

    def _one(self, typed: str, clues: Sequence[str]) -> int:
        matches = [each for each in map(self._match, [typed, *clues]) if each[1]]
        if not matches:
            raise NoMatch("matches no row of the sheet")
        possible = [each for _, each in matches]
        agreed = set.intersection(*possible)
        if len(agreed) != 1 or not any(agreed <= certain for certain, _ in matches):
            raise NoMatch(f"may be {self.listed(agreed or set.union(*possible))}")
        (row,) = agreed
        if typed and not self._match(typed)[1] and self._words[row].isdisjoint(words(typed)):
            raise NoMatch(f"has the file name of {self._shown[row]}, but another name inside")
        return row

    def _match(self, text: str) -> tuple[set[int], set[int]]:
        """The rows that `text` names in full, and all those that it may mean."""
        if not (parts := set(words(text))):
            return set(), set()
        joined = "".join(words(text))
        exact = self._exact.get(joined, set())
        sharing = [self._by_word.get(word, set()) for word in parts]
        partial = set.intersection(*sharing)
        if not exact and not partial:  # A whole name with more around it, such as a number.
            whole = (row for row in set.union(*sharing) if len(self._words[row]) > 1)
            exact = {row for row in whole if self._words[row] <= parts}
        certain = exact | partial if sum(len(part) > 1 for part in parts) > 1 else exact
        return certain, exact | partial | self._by_initial.get(joined, set())

    def _split(self, typed: str) -> list[str]:
        """A comma parts two people, but not in "Lovelace, Ada" or "Le Guin, Ursula K."."""
        names: list[str] = []
        for name in filter(words, _BETWEEN_NAMES.split(typed)):
            pieces = name.split(",")
            apart = (
                all(self._match(piece)[0] for piece in pieces) and len(self._match(name)[1]) != 1
            )
            names += pieces if apart else [name]
        return [name.strip() for name in names]


def is_same_name(in_file: str, listed: str) -> bool:
    """Whether an LMS may have made the name in a file's name from the one in its gradebook.

    It may reorder a name, join it up, lose letters from it, or put a group in front.
    """
    letters, parts = ("".join(_letters(in_file))), _letters(listed)
    if not letters:
        return not listed.isascii()
    rest = letters
    for word in sorted(parts, key=len, reverse=True):
        rest = rest.replace(word, "", 1)
    if not rest or (len(parts) > 1 and all(word in letters for word in parts)):
        return True
    if listed.isascii() or not letters.isascii():
        return False
    spellings = "".join(parts), "".join(reversed(parts)), re.sub("[^a-z]", "", listed.lower())
    return any(SequenceMatcher(None, letters, each).ratio() >= 0.8 for each in spellings)


def _letters(name: str) -> list[str]:
    return words(re.sub(r"\d", " ", name))
