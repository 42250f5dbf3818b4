"""Find the names among words: those that we have met before, and those that have capitals."""

import re
from collections.abc import Iterable

from react_kit.english.lexicon import UNITS, Lexicon, comparative, listed
from react_kit.english.words import ARTICLES, Word, Words, at, name_key, spell

LONGEST_NAME = 24  # In words and marks.
_JOINERS = listed("grammar", "joiner") | {"of", "the"}
_OPENERS = listed("grammar", "hedge") | listed("changing") | listed("commands")
_OPENERS |= listed("predicates") | listed("doubt")
_OWNERS = {"owner", "possessive"}
_AFTER_A_NICKNAME = {"symbol", "be", "word", "preposition", "conjunction", "have", "possessive"}


def join_known_names(words: Words, names: Iterable[str]) -> Words:
    """Make one word of "smoke over water", if a page has that title."""
    known = {name_key(name): name for name in names}
    if not known:
        return words
    firsts = {key.partition(" ")[0] for key in known}
    firsts |= {f"{first}s" for first in firsts}
    longest = min(2 * max(key.count(" ") + 1 for key in known), LONGEST_NAME)
    joined, start = [], 0
    while start < len(words):
        each, end = words[start], start + 1
        if each.tag != "name" and name_key(each.text).partition(" ")[0] in firsts:
            for stop in range(min(len(words), start + longest), start, -1):
                text = _known_name(words[start:stop], known)
                if text and _stands_alone(words, start, stop):
                    each, end = _as_name(each, text), stop
                    break
        joined.append(each)
        start = end
    return tuple(joined)


def _known_name(span: Words, known: dict[str, str]) -> str:
    text, last = spell(span), span[-1]
    name = known.get(name_key(text))
    if not name and text.islower() and text.endswith("s") and last.tag == "word":
        name = known.get(name_key(text[:-1]))  # A page on the otter is about otters.
    if not name or last.text[-1].isalnum() != name[-1].isalnum():  # Leave the question mark out.
        return ""
    return re.sub("^(?:The|An?) ", "", name) if text.islower() else text


def _stands_alone(words: Words, start: int, end: int) -> bool:
    """Rule out York in "New York", and a page called Moon in "the largest moon of Mars"."""
    neighbours = [*words[max(1, start - 1) : start], *words[end : end + 1]]
    if any(_capitalised(each) and each.tag == "word" for each in neighbours):
        return False
    if end - start > 1 or _capitalised(words[start]):
        return any(each.tag == "word" for each in words[start:end])
    before = at(words, start - 1)
    if before.tag in _OWNERS or before.lower in {"which", "many"} or comparative(before.lower):
        return False
    return words[start].tag == "word" and at(words, end).text != "of"


def join_capitalised_names(words: Words, lexicon: Lexicon) -> Words:
    """Make one word of Isle of Reeds, of Ada van Dam, and of Voyager 2."""
    joined, start = [], 0
    while start < len(words):
        each, end = words[start], start + 1
        if _starts_a_name(words, start, lexicon):
            while more := _name_goes_on(words, start, end, lexicon):
                end += more
            each = _as_name(each, spell(words[start:end]))
        joined.append(each)
        start = end
    return tuple(joined)


def _starts_a_name(words: Words, start: int, lexicon: Lexicon) -> bool:
    first = words[start]
    if not _capitalised(first) or first.tag == "number":
        return False
    before, after = at(words, start - 1), at(words, start + 1)
    if before.text in {".", "?", "!", ":"} and _only_opens_the_sentence(first, after, lexicon):
        return False
    after_an_amount = before.tag == "number" or before.lower in UNITS
    if first.lower in UNITS and (after_an_amount or before.lower in {"in", "to"}):
        return False  # "100 degrees Celsius"
    return _capitalised(after) or not _is_a_role(before, first, after, lexicon)


def _only_opens_the_sentence(first: Word, after: Word, lexicon: Lexicon) -> bool:
    """The capital means nothing in "Built in 1820", but "Hunt was a poet" opens with a name."""
    if first.tag != "word" or first.lower in _OPENERS:
        return True
    if _capitalised(after) or after.tag in {"be", "possessive"} or lexicon.is_past(after.lower):
        return False
    return first.lower in lexicon.verbs or lexicon.is_past(first.lower)


def _is_a_role(before: Word, each: Word, after: Word, lexicon: Lexicon) -> bool:
    """The Mayor of Suva is a job, and no name."""
    owned = after.lower == "of" or before.tag in _OWNERS
    if each.kind == "person" or lexicon.is_measure(each.lower) or each.lower == "capital":
        return owned or before.tag == "word"
    return owned and each.text.isupper()


def _name_goes_on(words: Words, start: int, end: int, lexicon: Lexicon) -> int:
    """How many more words belong to the name that runs from `start` to `end`."""
    following, then = at(words, end), at(words, end + 1)
    if following.text == "the" and at(words, end + 2).tag not in _AFTER_A_NICKNAME:
        return 0  # "Ada the Bold was...", but not "Is Ada the Suva Times editor?"
    joiners = 2 if (following.text, then.text) == ("of", "the") else int(following.text in _JOINERS)
    part = at(words, end + joiners)
    takes_in_a_name = part.tag == "name" and (joiners or words[start].lower in ARTICLES)
    if _capitalised(part) or takes_in_a_name or following.text == "I":
        return joiners + 1
    is_small_number = following.text.isdecimal() and len(following.text) <= 3
    return int(is_small_number and not _is_counted(then, lexicon))


def _is_counted(each: Word, lexicon: Lexicon) -> bool:
    """The 40 of "gave Ada 40 sheep" is no part of her name."""
    return each.lower in UNITS or (each.tag == "word" and not lexicon.could_be_verb(each.lower))


def _capitalised(each: Word) -> bool:
    return each.text[0].isupper() and each.text != "I" and each.tag not in {"name", "date"}


def _as_name(first: Word, text: str) -> Word:
    return first._replace(text=text, tag="name", number="")
