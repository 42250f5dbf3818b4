"""Tell the words of an answer that claim something from its manners and its layout.

A capital letter is the only sign of a name. Where layout or grammar would put one there anyway,
the word is left alone.
"""

import re
from collections.abc import Iterator

from react_kit.english.lexicon import ENGLISH
from react_kit.english.numbers import NUMBER
from react_kit.english.words import word

SHORT_ANSWER = 3  # Words.
CODE = re.compile(r"\b(?!\d+[AP]M\b)(?=[A-Z]*+\d)(?=\d*+[A-Z])[A-Z\d]{4,}\b")  # Such as HAT033.

_FIGURE = re.compile(rf"\d\d?(?::\d\d){{1,2}}|{NUMBER}", re.I)  # A time, or a number.
_WORD = re.compile(r"[^\W\d_]{2,}")
# "1." at the start of a line, or "Option 1:" there.
_LIST_NUMBER = re.compile(
    r"^[ \t#*-]*+(\d{1,3})[.)]\**+(?= +\S)|(?<=[a-z] )(\d)(?=[*_]*+(?::| \(|\s*+$))", re.M
)
_LIST_LABEL = re.compile(r"^[ \t]*+\d+[.)] [*_]*+([^\n:*_]{1,40})[*_]*+:", re.M)
_HEADING = re.compile(
    r"^[ \t]*+(?:#.*|(?:[-\d.]++ )?\*\*[^*\n]++\*\*|.*(?=\n[ |:]*+---))\s*?$", re.M
)
_TITLE = re.compile(r"\b(?:Sir|Dame|Dr|Mrs?|Ms)\b\.?")
_EXAMPLE = re.compile(r"\b(?:e\.g\.|for example\b)[^.!?)\n]*+", re.I)
# A sentence, a list item, a table cell, or either side of a label's colon.
_CLAUSE = re.compile(r"(?>(?:0 \(|(?! [-–—] )[^.!?:|(\n])+)[.!?:]?")
_NEXT_WORDS = re.compile(r"[*_]*+ ++([a-z]++)(?: ++([a-z]++))?")
_COURTESY = re.compile(
    r"^\W*+(?:sure|ok(?:ay)?|well|certainly|of course|done|thanks)(?:,|\W*+$)", re.I
)
_NOT_A_NAME = {"here", "below", "everything", "anything", "nothing", "none", "yes", "total"}


def without_layout(answer: str) -> str:
    """The 1, 2, 3 of a list count its items. A number out of that order is still a claim."""
    latest = 0

    def unless_counting(found: re.Match[str]) -> str:
        nonlocal latest
        number = int(found[1] or found[2])
        if not 1 <= number <= latest + 1:
            return found[0]
        latest = max(latest, number)
        return ""

    answer = _EXAMPLE.sub("", answer)
    return _LIST_NUMBER.sub(unless_counting, answer) if "\n" in answer.strip() else answer


def claimed_words(answer: str, seen: str) -> list[str]:
    """In a whole sentence only the names are claims. In a short answer, every word is."""
    # A title gives way to a word, so that the name after it does not seem to open a sentence.
    text = _FIGURE.sub("0", CODE.sub("0", _TITLE.sub("a", without_layout(answer))))
    clauses = _CLAUSE.findall(_HEADING.sub("", text) if "\n" in text.strip() else text)
    clauses = [_COURTESY.sub("", _without_label(each)) for each in clauses]
    clauses = [each for each in clauses if each]
    # An exclamation is manners, unless it is all the reply that a question gets.
    is_the_reply = len(clauses) == 1 and seen.rstrip().endswith("?")
    statements = [each for each in clauses if is_the_reply or not each.endswith(("!", "?"))]
    words = _WORD.findall(" ".join(statements))
    is_short = len(words) + ("0" in text) <= SHORT_ANSWER and "\n" not in text.strip()
    names = [name for clause in clauses for name in _names(clause, clause in statements)]
    return list(dict.fromkeys([*words * is_short, *names, *_odd_one_out(answer, seen)]))


def _without_label(clause: str) -> str:
    """Such as "Cabin Class:". A lead-in such as "Here is what Mara said:" is a sentence."""
    before, _, label = clause.rpartition(",")
    words = _WORD.findall(label)
    plain = [each for each in words if each.islower() and word(each).tag == "word"]
    return before if label.endswith(":") and (len(words) <= SHORT_ANSWER or not plain) else clause


def _odd_one_out(answer: str, seen: str) -> list[str]:
    """If all the other labels in a numbered list are names that were seen, so should this be."""
    labels = _LIST_LABEL.findall(answer)
    unseen = [each for each in labels if each not in seen]
    return _WORD.findall(unseen[0]) if len(unseen) == 1 < len(labels) else []


def _names(clause: str, is_statement: bool) -> Iterator[str]:
    words = list(_WORD.finditer(clause))
    for place, found in enumerate(words):
        text = found[0]
        if not text[0].isupper() or re.fullmatch(r"[A-Z]{2,3}s?", text):  # ID, PM, USD
            continue
        if place or re.search(r"\b[Ia]\b", clause[: found.start()]):
            yield text
        elif not _is_common(text):
            is_a_value = len(words) == 1 and is_statement and "0" not in clause  # "City: Lyon"
            if is_a_value or _is_a_subject(clause[found.end() :]):
                yield text


def _is_a_subject(rest: str) -> bool:
    """As in "Lyon is", "Lyon tower is" and "Marlowe wrote", but not "Payment has been made"."""
    if not (after := _NEXT_WORDS.match(rest)):
        return False
    first, second = after[1], after[2] or ""
    if first in {"is", "was", "has"}:
        return not ENGLISH.is_past(second) and second not in {"been", "not"}
    if ENGLISH.is_past(first):
        return word(second).tag in {"determiner", "pronoun"}
    return word(first).tag == "word" and second in {"is", "was"}


def _is_common(text: str) -> bool:
    known = word(text)
    return (
        known.lower in _NOT_A_NAME
        or known.kind is not None
        or known.lower in ENGLISH.verbs
        or known.lower in ENGLISH.plain_form
        or bool(re.search(r"\w{3}(?:ed|ing|able|ful|tion|ment|ance)$", known.lower))
    )
