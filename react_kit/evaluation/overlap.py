"""Exact match and F1, as in HotpotQA and the ReAct paper, except that 2.2 is not 22, nor -5 5."""

import re
import string
from collections import Counter

# A sign before a number, and a mark between digits, are part of the number. 1,000 is still 1000.
_PUNCTUATION = re.compile(
    rf"((?<=\d)(?!,\d{{3}}\b)[-.,/:](?=\d)|(?<!\w)[-.](?=\d)|(?<=\d)%)|[{re.escape(string.punctuation)}]"
)
_VERDICTS = {"yes", "no", "noanswer"}  # These earn no part marks.


def normalise(text: str) -> str:
    """Lower case, with no punctuation outside numbers, no articles and single spaces."""
    return " ".join(re.sub(r"\b(?:a|an|the)\b", " ", _PUNCTUATION.sub(r"\1", text.lower())).split())


def exact_match(answer: str, expected: str) -> bool:
    return normalise(answer) == normalise(expected)


def f1(answer: str, expected: str) -> float:
    """From 0 to 1: the words in common, against the words in both texts."""
    given, wanted = normalise(answer), normalise(expected)
    if given != wanted and _VERDICTS & {given, wanted}:
        return 0.0
    shared = (Counter(given.split()) & Counter(wanted.split())).total()
    return 2 * shared / (len(given.split()) + len(wanted.split())) if shared else 0.0
