"""A place in a row of words, for the parser to move along."""

from collections.abc import Collection

from react_kit.english.words import EDGE, Word, Words, spell


class TooHardError(Exception):
    """The words can be taken in so many ways that we stop trying."""


class Cursor:
    def __init__(self, words: Words) -> None:
        self.words, self.at = words, 0

    @property
    def done(self) -> bool:
        return self.at >= len(self.words)

    def peek(self, ahead: int = 0) -> Word:
        index = self.at + ahead
        return self.words[index] if 0 <= index < len(self.words) else EDGE

    def next(self) -> Word:
        self.at += 1
        return self.peek(-1)

    def take(self, *tags: str) -> Word | None:
        """Take the next word if it has one of these tags."""
        return self.next() if self.peek().tag in tags and not self.done else None

    def take_word(self, *spellings: str) -> Word | None:
        """Take the next word if it is one of these."""
        return self.next() if self.peek().lower in spellings and not self.done else None

    def take_link(self) -> str:
        """The preposition that comes next, if one does."""
        link = self.take("preposition")
        return link.lower if link else ""

    def take_joint(self, marks: Collection[str] = ",", words: Collection[str] = ("and",)) -> bool:
        """Take ",", "and" or ", and"."""
        mark, conjunction = self.take_word(*marks), self.take_word(*words)
        return bool(mark or conjunction)

    def text_since(self, start: int) -> str:
        return spell(self.words[start : self.at])
