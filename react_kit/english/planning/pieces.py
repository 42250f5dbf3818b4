"""Cut what the user typed into separate questions, and trim the politeness off each."""

import re
from collections.abc import Iterator

from react_kit.english.lexicon import Lexicon
from react_kit.english.planning.patterns import bindings, fitting
from react_kit.english.words import Words, at, has

_OPENINGS = [
    r"(?:hi|hey|hello|ok|okay|so|and|quick (?:question|one)|thanks|kindly)\b[ ,:!]*",
    r"(?:can|could|would|will) you\b ?(?:do\b ?)?",
    r"(?:do you (?:happen to )?know|any idea|let me know)\b ?",
    r"i (?:would like|want|need|wonder|forgot|forget|am curious|was wondering)"
    r"(?: to (?:know|find out))?\b ?",
    r"(?:tell|give|show|remind) (?:me|us)(?: about)?\b ?",
    r"(?:(?:find|work|figure) out|look up)\b ?",
    r"(?:find|name|list|check|calculate|compute|evaluate|solve|describe|get|search for)"
    r"(?: me)?\b:? ?",
    r"using (?:the|your) \w+, ?|use (?:the|your) \w+ to\b ?",
]
_POLITE = re.compile(f"(?:{'|'.join(_OPENINGS)})*")
_CLOSINGS = ["{q} ,? thanks", "{q} ,? thank you", "{q} for me", "{q} , can|could you check|help"]


def pieces(words: Words, lexicon: Lexicon) -> Iterator[Words]:
    """There are two in "Who wrote it, and when did she die?"."""
    if slots := next(bindings("when|where and when|where {rest}", words), None):
        yield from (trimmed((wh, *slots["rest"])) for wh in (words[0], words[2]))
        return
    start = 0
    for index in range(len(words) + 1):
        if _ends_a_sentence(words, index) or _joins_two_questions(words, index, lexicon):
            if piece := trimmed(words[start:index]):
                yield piece
            start = index + 1


def trimmed(words: Words) -> Words:
    """Without "Could you please tell me", "thanks" and stray commas."""
    words = tuple(each for each in words if each.lower != "then")
    if polite := _POLITE.match(
        " ".join("_" if each.tag == "name" else each.lower for each in words)
    ):
        words = words[len(polite[0].split()) :]
    while (
        words
        and words[-1].text in {",", "?", "!", ":"}
        and not _is_factorial(words, len(words) - 1)
    ):
        words = words[:-1]
    while words and words[0].text in {",", ":"}:
        words = words[1:]
    return next((slots["q"] for _, slots in fitting(_CLOSINGS, words)), words)


def _ends_a_sentence(words: Words, index: int) -> bool:
    mark = at(words, index).text
    if mark in {"?", "!"}:  # But "Which is taller? A or B?" is one question.
        return not has(words[index:], "or") and not _is_factorial(words, index)
    return mark in {".", ";"}


def _is_factorial(words: Words, index: int) -> bool:
    return words[index].text == "!" and bool(at(words, index - 1).number)


def _joins_two_questions(words: Words, index: int, lexicon: Lexicon) -> bool:
    """As in "and who...", "and in which...", "and is it..." or "then send it"."""
    if at(words, index).lower not in {"and", "then"}:
        return False
    rest = [each for each in words[index + 1 : index + 5] if each.lower != "then"]
    first, second = at(rest, 0), at(rest, 1)
    if first.tag == "word" and first.lower in lexicon.verbs:
        return second.tag in {"pronoun", "determiner", "wh"}
    if first.lower == "that":  # "the area of A and that of B"
        return False
    return first.tag in {"wh", "be", "do"} or (first.tag, second.tag) == ("preposition", "wh")
