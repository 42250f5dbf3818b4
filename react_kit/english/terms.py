"""Cut a request into terms. Literals such as `A1001`, `src/main.py` or a date stay in one piece."""

from __future__ import annotations

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from importlib.resources import files
from itertools import pairwise
from typing import Any

from react_kit.english.lexicon import ENGLISH, UNITS, Lexicon, comparative, stems
from react_kit.english.numbers import MONTHS, NUMBER, read_number
from react_kit.english.words import Word, Words, is_superlative, word
from react_kit.protocol.literals import read_literal

DATA: dict[str, Any] = tomllib.loads(
    (files("react_kit.mock_data") / "requests.toml").read_text(encoding="utf-8-sig")
)


def listed(key: str) -> frozenset[str]:
    """The words under one key of requests.toml."""
    return frozenset(DATA[key].split())


def groups(key: str) -> dict[str, set[str]]:
    """For each stem under a key of requests.toml, the lines that it is on."""
    found = defaultdict(set)
    for number, line in enumerate(DATA[key].splitlines()):
        for stem in stems(line.split()):
            found[stem].add(f"{key} {number}")
    return dict(found)


FILLER, BINDING = listed("filler"), listed("binding")
CHANGING = listed("changing") | listed("actions")
CURRENCIES = {
    each.lower(): line.split()[0]
    for line in DATA["currencies"].splitlines()
    for each in line.split()
}
SYNONYMS = groups("synonyms")
STATES = [[state.split("/") for state in line.split()] for line in DATA["states"].splitlines()]
STATE_WORDS = {each for line in STATES for state in line for each in state}
_POINTING = set("it its they them their he him his she her those these both result".split())
_VERBS = CHANGING | listed("reading") | listed("linking")
_COMPARING = {wording: sign for sign, found in DATA["comparing"].items() for wording in found}
_SIGNS = {"$": "dollars", "€": "euros", "£": "pounds", "¥": "yen", "₹": "rupees", "%": "percent"}
_INSIDE_A_NAME = {"of", "the", "a", "de", "van", "von", "&"}

_MONTH = rf"(?:{'|'.join(f'{name[:3]}(?:{name[3:]})?' for name in MONTHS)}|sept)\b"
_DAY, _WEEKDAY = r"\d\d?(?:st|nd|rd|th)?\b", r"(?:mon|tues|wednes|thurs|fri|satur|sun)day"
_PERIOD = r"(?:hour|day|night|week|weekend|fortnight|month|quarter|year|decade)s?"
_PATTERNS = {
    "quoted": r""""[^"]*"|“[^”]*”|`[^`]+`|(?<![\w)])['‘](?:[^'’]|['’](?=\w))+['’](?!\w)""",
    "list": r"\[[^\[\]]*\]|\(-?[\d.]+(?:, ?-?[\d.]+)+\)",
    "url": r"(?:https?://|www\.)\S*[\w/]",
    "email": r"[\w.+-]{1,64}@\w[\w.-]*\w",
    "date": rf"\d{{4}}-\d\d(?:-\d\d(?:T[\d:]+Z?)?)?(?![\w-])|\d\d?/\d\d?/\d{{2,4}}"
    rf"|(?:{_DAY} (?:of )?{_MONTH}|{_MONTH} (?:the )?{_DAY}(?!:))(?:,? \d{{4}}\b)?|{_MONTH} \d{{4}}"
    rf"|(?:the day (?:after|before) )?(?:tomorrow|yesterday)|(?:(?:next|last|this) )?{_WEEKDAY}\b"
    rf"|(?:next|last|this) {_PERIOD}\b(?! of\b)|\w+ {_PERIOD} ago"
    rf"|in (?!an? )\w+ {_PERIOD}\b(?= *[?.]?$)",
    "time": r"\d\d?(?::\d\d)? ?[ap]\.?m\b|\d\d?:\d\d(?::\d\d)?|noon\b|midnight\b",
    "compare": rf"(?:{'|'.join(_COMPARING)}|\w+er than)(?= [$€£¥₹-]?\d| (?:{NUMBER})| {_MONTH})",
    "path": r"(?:~|\.{1,2})?/?(?:[\w.-]+/)*[\w-]*\.[a-z][a-z\d]{1,6}(?:\.[a-z]{2,4})*\b"
    r"|(?:~|\.{1,2})?/[a-z][\w./-]*\w|[a-z][\w.-]+/[\w./-]*\w\w/?|[a-z][\w-]+/(?!\w)",
    "code": r"\+\d[\d -]{6,}\d|\d{3,}(?:-\d{3,})+|\d+(?:\.\d+){2,}|0\d+\b(?![.,]\d)|[#@][a-z][\w-]*"
    r"|[a-z]{2,}-[a-z]\b(?!-)"
    r"|(?-i:[A-Z]{2} \d{3,4}\b)|(?<!\d)(?=[\w.-]*\d)[a-z]\w*(?:[-.]\w*\d\w*|-\w+)+"
    r"|(?<!\d)[a-z]+[\d_]\w*|(?!\d+x\d)\d+[a-z]+\d\w*|(?-i:\d+[A-Z]\b)",
    "number": rf"#?(?:{NUMBER}|\d+(?:\.\d+)?)(?:k\b)?",
    "word": r"(?<=\d)x(?=\d)|°[cf]\b|km/h|m/s|[^\W\d_]+(?:(?:-|['’](?!s\b))[^\W\d_]+)*|['’]s\b",
    "symbol": r"\*\*|\S",
}
_TERM = re.compile("|".join(f"(?P<{kind}>{each})" for kind, each in _PATTERNS.items()), re.I)
# What follows one of these is a text to pass on, quoted or not.
_DICTATED = re.compile(r"""(?:(?<=[a-z]): | (?:saying|that says|that reads),? )(?!["“'‘\[\d])""")
_ASKS = re.compile(r"(?i)(?:what|which|who|how|when|where|is|are|can|could|please|if)\b")


@dataclass(eq=False)
class Term:
    """A word, a mark or a value, and its neighbours."""

    text: str
    kind: str  # A key of _PATTERNS, or "name". A word of grammar, such as "of", is "small".
    value: Any = None  # A number, an ISO date, the text inside quotes, the sign of a comparison.
    words: Words = ()  # Those that carry meaning.
    start: int = 0
    end: int = 0
    lower: str = ""
    tag: str = ""  # As in Word.
    left: Term = field(default_factory=lambda: EDGE, repr=False)
    right: Term = field(default_factory=lambda: EDGE, repr=False)

    @cached_property
    def is_value(self) -> bool:
        return self.kind not in {"word", "small", "symbol", "compare"}

    @cached_property
    def matters(self) -> bool:
        """Would the request mean something else without it?"""
        if self.kind == "word":
            return self.lower not in FILLER and (self.left.lower, self.lower) != (
                "email",
                "address",
            )
        binds = (
            (self.lower in BINDING and (self.left.lower, self.lower) != ("look", "after"))
            or self.is_denial
            or self.text in "+*/^×÷"
        )
        return self.is_value or self.kind == "compare" or binds

    @cached_property
    def is_verb(self) -> bool:
        """Is it a word that can be a verb, in a place where a verb can stand?"""
        if self.kind != "word" or self.left.tag in {"determiner", "owner", "possessive"}:
            return False
        if self.left.lower in {
            "which",
            "what",
            "many",
            "much",
            "whose",
            "of",
            "in",
            "for",
            "on",
            "at",
        }:
            return False
        known = self.lower in _VERBS or ENGLISH.could_be_verb(self.lower)
        known = known or self.lower.removesuffix("s") in _VERBS or self.lower.endswith("ing")
        modifies = self.right.kind == "word" and self.right.matters and self.left is not EDGE
        return known and not modifies

    @cached_property
    def is_degree(self) -> bool:
        """Is it a word such as "cheaper", "cheapest" or "most"?"""
        if self.kind != "word":
            return False
        if self.lower.endswith("er") and self.left.lower == "much":
            return True
        return (
            bool(comparative(self.lower))
            or is_superlative(self.words[-1])
            or self.lower in {"worst", "top"}
        )

    @cached_property
    def unit(self) -> str:
        """The unit that this word names, in one spelling: "USD" for "dollars"."""
        if self.lower in {"percent", "percentage"}:
            return "percent"
        known = (
            CURRENCIES.get(self.lower.rpartition(" ")[2].removesuffix("s"))
            if self.kind != "quoted"
            else ""
        )
        return known or (UNITS[self.lower].name if self.lower in UNITS else "")

    @cached_property
    def is_a_count(self) -> bool:
        """Is it the 3 of "3 lamps", or of "3 of them"?"""
        counts = self.right.is_value or self.right.lower.endswith("s") or self.right.lower == "of"
        return self.kind == "number" and counts and not self.right.unit

    @cached_property
    def is_switch(self) -> bool:
        """Is it the "on" of "turn on the light" or "lights on", and not that of "on Monday"?"""
        if self.lower not in {"on", "off", "up", "down"}:
            return False
        ends = self.right.kind == "symbol" or self.right.tag in {
            "preposition",
            "conjunction",
            "filler",
        }
        return (
            ends
            or (not self.right.matters and self.right.kind == "word")
            or self.left.lower in {"turn", "switch", "turned", "switched"}
        )

    @cached_property
    def is_negated(self) -> bool:
        return any(each.is_denial for each in outwards(self, "left", 3))

    @cached_property
    def is_denial(self) -> bool:
        return self.tag == "negation" or self.lower in _NEGATING or self.lower.endswith("n't")


Terms = tuple[Term, ...]
EDGE: Term = object.__new__(Term)  # Lies before the first term and after the last.
Term.__init__(EDGE, ".", "symbol", lower=".", tag="symbol")
_NEGATING = {"without", "nobody", "nothing", "none", "except", "excluding"}


def outwards(term: Term, side: str, limit: int = 12) -> Iterator[Term]:
    """The terms to the "left" or "right" of one, nearest first, as far as a comma or an "and"."""
    for _ in range(limit):
        term = getattr(term, side)
        if term.text in {".", ",", ";", "?"} or term.tag == "conjunction":
            return
        yield term


def has_pronoun(terms: Terms) -> bool:
    """Do they point back to something said before?"""
    return any(
        each.lower in _POINTING
        or (
            (
                each.lower in {"that", "this", "there"}
                and each.right.tag not in {"be", "have"}
                and not each.right.is_verb
                and each.left.tag != "be"
            )
            or (each.lower == "that" and each.left.tag == "be")
        )
        for each in terms
    )


def same_state(one: str, other: str) -> bool:
    """Are they one state, as "closed" and "resolved" are?"""
    return one == other or any(one in state and other in state for line in STATES for state in line)


def likeness(one: Word, others: Iterable[Word]) -> int:
    """2 if one of the others is the same word, 1 if one can stand for it, and otherwise 0."""
    best = 0
    for other in others:
        if one.stem == other.stem:
            return 2
        if not one.senses.isdisjoint(other.senses):
            best = 1
    return best


def mentions(term: Term, words: Sequence[Word]) -> int:
    """The likeness of a term to some words. Every word of a name has to be among them."""
    if len(term.words) < 2:
        return likeness(term.words[0], words) if term.words else 0
    return min((likeness(each, words) for each in term.words), default=0)


@lru_cache(maxsize=20_000)
def words_of(text: str, lexicon: Lexicon = ENGLISH) -> Words:
    """The words that carry meaning in a name or a sentence, with the synonyms of tools' words."""
    parts = re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text))
    found = [word(part.lower(), lexicon) for part in parts]
    return tuple(_with_synonyms(each) for each in found if each.tag == "word")


def _with_synonyms(each: Word) -> Word:
    senses = each.senses | SYNONYMS.get(each.stem, set())
    if unit := Term(each.text, "word", lower=each.lower).unit:
        senses |= {f"unit {unit}"}
    return each._replace(senses=frozenset(senses))


def spelt(terms: Iterable[Term]) -> str:
    """The terms as text again."""
    text, end = "", 0
    for each in terms:
        if each.end > each.start:  # The "dollars" of "$20" was never written.
            text += each.text if each.start == end else f" {each.text}"
            end = each.end
    return text.strip()


@lru_cache(maxsize=4096)  # Each turn asks again. Terms are shared, so nothing may change them.
def read_terms(text: str, lexicon: Lexicon = ENGLISH) -> Terms:
    """The terms of a text, in order."""
    terms = _with_names(list(_cut(text, lexicon)), text, lexicon)
    for left, right in pairwise(terms):
        left.right, right.left = right, left
    return tuple(terms)


def _cut(text: str, lexicon: Lexicon) -> Iterator[Term]:
    dictated = None if re.match(r"(?i)wh(?:ich|o)\b", text) else _DICTATED.search(text)
    for found in _TERM.finditer(text):
        kind, said, (start, end) = found.lastgroup or "", found[0], found.span()
        if dictated and start == dictated.end() and not _ASKS.match(text, start):
            rest = text[start:].rstrip()
            yield Term(rest, "quoted", rest, words_of(rest, lexicon), start, len(text))
            return
        term = Term(said, kind, None, (), start, end, said.lower().replace("’", "'"), kind)
        if said == "%":
            term.kind, term.lower = "word", "percent"
        if term.kind == "word" or (kind == "number" and term.lower == "one"):
            term.tag = "possessive" if term.lower == "'s" else word(term.lower, lexicon).tag
            term.words = words_of(term.lower, lexicon) if term.tag == "word" else ()
            if "-" in said and not term.words:  # Both halves of "to-do" are words of grammar.
                term.words = words_of(term.lower.replace("-", ""), lexicon)
            term.kind = "word" if term.words else "small"
        elif kind != "symbol":
            term.value = _value(term)
            term.words = (
                words_of(said, lexicon)
                if kind in {"quoted", "compare", "code"}
                or (kind == "date" and said.replace(" ", "").isalpha())
                else ()
            )
        yield term
        if kind == "number" and (unit := _SIGNS.get(said.lstrip("-")[0])):
            yield Term(unit, "word", None, words_of(unit, lexicon), end, end, unit, "word")


def _value(term: Term) -> Any:
    text = term.text
    match term.kind:
        case "quoted":
            return text[1:-1]
        case "number":
            number = float(digits := read_number(text.lstrip("#")))
            if re.search(r"\dk$", term.lower):
                return round(number * 1000)
            return int(digits) if digits.lstrip("-").isdigit() and len(digits) < 300 else number
        case "list":
            try:
                return list(read_literal(f"[{text[1:-1]}]"))
            except ValueError:
                return [each.strip() for each in text[1:-1].split(",")]
        case "date":
            return _iso_date(term.lower) or text
        case "time":
            return _clock_time(term.lower)
        case "compare":
            degree = comparative(term.lower.split()[0])
            falls = degree and degree.direction in {"less", "earlier"} and degree.plain != "old"
            return _COMPARING.get(term.lower, "<" if falls else ">")
    return text


def _iso_date(text: str) -> str:
    """2027-03-04 for "4 March 2027", 2027-03 for "March 2027", and -03-04 for "4 March"."""
    month = next((n for n, name in enumerate(MONTHS, 1) if re.search(rf"\b{name[:3]}", text)), 0)
    if not month or "ago" in text:
        return ""
    year, day = re.search(r"\d{4}", text), re.search(r"(?<!\d)\d\d?(?!\d)", text)
    return f"{year[0] if year else ''}-{month:02}" + (f"-{int(day[0]):02}" if day else "")


def _clock_time(text: str) -> str:
    """19:00 for "7pm"."""
    hour, minute, *_ = [*map(int, re.findall(r"\d+", text) or ["12" if text == "noon" else "0"]), 0]
    if half := re.search(r"([ap])\.?m", text):
        hour = hour % 12 + 12 * (half[1] == "p")
    return f"{hour:02}:{minute:02}"


def _with_names(terms: list[Term], text: str, lexicon: Lexicon) -> list[Term]:
    """Join each run of words with capitals into one name."""
    if text.isupper() and len(terms) > 2:
        return terms
    joined, index = [], 0
    while index < len(terms):
        if length := _name_length(terms, index):
            start, end = terms[index].start, terms[index + length - 1].end
            name = text[start:end]
            words = words_of(name, lexicon)
            joined.append(Term(name, "name", name, words, start, end, name.lower(), "name"))
        else:
            joined.append(terms[index])
        index += length or 1
    return joined


def _name_length(terms: list[Term], index: int) -> int:
    def at(offset: int) -> Term:
        return terms[index + offset] if 0 <= index + offset < len(terms) else EDGE

    def has_a_capital(term: Term) -> bool:
        is_i = term.lower.partition("'")[0] == "i"
        return term.kind in {"word", "small"} and term.text[0].isupper() and not is_i

    first = at(0)
    if not has_a_capital(first) or first.lower == "id" or first.lower.startswith("i'"):
        return 0
    if at(-1).text in ".?!" and not (first.text.isupper() and len(first.text) > 1):
        # Any word has a capital at the start of a sentence.
        is_common = first.kind == "small" or first.lower in FILLER | _VERBS
        is_common = is_common or ENGLISH.could_be_verb(first.lower)
        is_a_subject = at(1).tag in {"possessive", "be", "have"} or (
            ENGLISH.is_inflected(at(1).lower) and at(2).kind != "word"
        )
        is_common = (
            is_common
            or first.lower in BINDING
            or (bool(first.words) and first.words[0].stem in SYNONYMS and not has_a_capital(at(1)))
        )
        if is_common or not (has_a_capital(at(1)) or is_a_subject):
            return 0
    length = 1
    while True:
        gap = next(n for n in range(3) if n == 2 or at(length + n).text not in _INSIDE_A_NAME)
        if at(length).text == "." and at(length - 1).lower in {"dr", "mr", "mrs", "ms", "st"}:
            gap = 1
        following = at(length + gap)
        is_a_code = gap and (first.text.isupper() and len(first.text) > 1)  # "the CEO of Acme"
        if not has_a_capital(following) or is_a_code or following.lower == "id":
            break
        length += gap + 1
    # "Paris, Texas" is one place, and "Paris, Rome and Oslo" are three.
    if at(length).text == "," and has_a_capital(at(length + 1)) and at(-1).tag == "preposition":
        more = 1 + next(n for n in range(1, 9) if n == 8 or not has_a_capital(at(length + 1 + n)))
        is_a_state = re.fullmatch("[A-Z]{2}", at(length + 1).text) and not first.text.isupper()
        if is_a_state or at(length + more).lower not in {",", "and", "or"}:
            length += more
    return length
