"""Tell the words of an answer that claim something from its manners and its layout."""

import re
from collections.abc import Iterator

from react_kit.english.lexicon import ENGLISH
from react_kit.english.numbers import NUMBER
from react_kit.english.words import AUXILIARIES, word

SHORT_ANSWER = 3  # Words.

_NUMBER = re.compile(NUMBER, re.I)
_WORD = re.compile(r"[^\W\d_]{2,}")
_LIST_NUMBER = re.compile(r"^[ \t#*]*+(\d{1,3})[.)]\**+(?= +\S)", re.M)
# A sentence, a list item, a table cell, or either side of a label's colon.
_CLAUSE = re.compile(r"[^.!?:|\n]++:?")
_NEXT_WORD = re.compile(r"[*_]*+ ++([a-z]++)(?: ++([a-z]++))?")
_INTERJECTION = re.compile(
    r"^\W*+(?:sure|ok(?:ay)?|well|indeed|actually|alas|ah|oh|yep|yeah|of course|in short),", re.I
)
# Only whole clauses, with no room in them for a name or a number.
_COURTESY = re.compile(
    r"\W*+(?:sure(?: thing)?|certainly|of course|absolutely|ok(?:ay)?|hello|hi|done|got it|enjoy"
    r"|thanks|thank you|(?:good|great) question|(?:i )?hope (?:that|this|it) helps"
    r"|(?:happy|glad) to help|you.re welcome|anything else|good luck|take care"
    r"|stay (?:warm|dry|cool|safe))\W*+",
    re.I,
)
# Common openers and labels that the mock's lexicon has no use for.
_PLAIN = frozenset(
    """according additionally alright answer anything apologies ask based besides certainly cheers
    conclusion condition conditions currently date description details enjoy everything expect
    explanation feel finally first forecast furthermore given glad good great happy hello here hi
    hope hopefully however humidity key last let location looking looks meanwhile moreover name
    next note now ok okay otherwise overall please price remember result results right second sorry
    source sources status stay step summary sure temperature thank thanks therefore third thus tip
    today total unfortunately using value weather well wind""".split()
)


def without_numbering(answer: str) -> str:
    """The 1, 2, 3 of a list count its items. A number out of that order is still a claim."""
    latest = 0

    def unless_counting(found: re.Match[str]) -> str:
        nonlocal latest
        if not 1 <= int(found[1]) <= latest + 1:
            return found[0]
        latest = max(latest, int(found[1]))
        return ""

    return _LIST_NUMBER.sub(unless_counting, answer) if "\n" in answer.strip() else answer


def claimed_words(answer: str) -> list[str]:
    """In a whole sentence only the names are claims. In a short answer, every word is."""
    clauses = _CLAUSE.findall(_NUMBER.sub(" ", answer))
    clauses = [_INTERJECTION.sub("", each) for each in clauses]
    clauses = [each for each in clauses if not _COURTESY.fullmatch(each)]
    names = [name for clause in clauses for name in _names(clause)]
    words = _WORD.findall(" ".join(clauses))
    if len(words) > SHORT_ANSWER:
        return names
    values = _WORD.findall(" ".join(each for each in clauses if not each.endswith(":")))
    return [each for each in words if each in names or each in values]


def _names(clause: str) -> Iterator[str]:
    """A capital proves nothing at the start of a clause, or in a label such as "Wind Speed:"."""
    words = list(_WORD.finditer(clause))
    is_label = clause.endswith(":") and len(words) <= SHORT_ANSWER
    for place, found in enumerate(words):
        if not found[0][0].isupper():
            continue
        opens = place == 0 and not re.search(r"\bI\b", clause[: found.start()])
        if is_label:
            plain = _is_common(found[0])
        else:
            plain = opens and _opens_plainly(found[0], clause[found.end() :], len(words) == 1)
        if not plain:
            yield found[0]


def _opens_plainly(opener: str, rest: str, alone: bool) -> bool:
    if alone:  # It is the value itself, as in "Colour: Red".
        return opener.lower() in _PLAIN
    if _is_common(opener) or rest.startswith(("'t", "’t")):
        return True
    if not (after := _NEXT_WORD.match(rest)):
        return False
    # A name goes on as a subject does: "Lyon is", "Marlowe wrote". "Bring an umbrella" does not.
    tag = word(after[1]).tag
    if opener.endswith("s") and after[1] in {"are", "were", "have"}:  # "Tickets are"
        return True
    if opener.endswith("ing") and tag not in AUXILIARIES:  # "Measuring", but "Beijing is"
        return True
    if tag == "word":
        acts = after[1].endswith("s") or ENGLISH.is_past(after[1])
        return not (acts or word(after[2] or "").tag in AUXILIARIES)
    return tag not in AUXILIARIES | {"conjunction", "preposition", "filler", "wh"}


def _is_common(text: str) -> bool:
    known = word(text)
    return (
        known.lower in _PLAIN
        or known.kind is not None
        or known.lower in ENGLISH.verbs
        or known.lower in ENGLISH.plain_form
        or bool(ENGLISH.alike(known.senses))
    )
