"""Plain-text helpers that tools and models both need."""

import re
import unicodedata
from functools import lru_cache

# The words that multiply a number, each with its count of zeros, and their abbreviations.
SCALES = {"hundred": 2, "thousand": 3, "lakh": 5, "million": 6, "crore": 7, "billion": 9,
          "trillion": 12}  # fmt: skip
SHORT_SCALES = {"k": "thousand", "mn": "million", "mln": "million", "mio": "million",
                "bn": "billion", "bln": "billion", "trn": "trillion"}  # fmt: skip

_ACCENTS = re.compile("[\u0300-\u036f]")
# A full stop after an initial (J. K. Rowling) or a short title (St. Ives) ends no sentence.
_SENTENCE_END = re.compile(
    r"(?<=[.!?])(?<!\b[A-Z]\.)(?<!\b(?:Dr|Mr|Ms|St|Mt|No|Jr|vs)\.)(?<!\b(?:Mrs|Rev|Gen|Col)\.)"
    r"(?<!\b(?:Prof|Capt)\.) ++(?![a-z][a-z ](?![\w ()]{0,30}: ))"
    r"|(?<=°[CF]\.) ++|(?<=\b[A-Z]\.) ++(?=(?:It|Its|He|She|His|Her|They|The) |[\w ]{1,30}: )|\n"
    r"|(?<=\.[\"”)]) ++(?=[A-Z])"
)


@lru_cache(maxsize=20_000)
def fold(text: str) -> str:
    """The form in which we compare words: no accents and no capitals."""
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", text)).casefold().replace("’", "'")


def sentences(text: str) -> list[str]:
    return [sentence.strip() for sentence in _SENTENCE_END.split(text) if sentence.strip()]


def ends_sentence(line: str) -> bool:
    """Whether a line ends as a sentence does. "Acme Ltd." may be a whole line, and does not."""
    end = line[-12:].rstrip("\"”')*_")
    return not end.endswith(("Inc.", "Ltd.", "Co.", "Sr.")) and sentences(f"{end} Z")[-1] == "Z"


def namesake_in(text: str, first_name: str, full_name: str) -> bool:
    """Whether the text gives this first name to someone else: Ada Kim, where we know Ada Lee."""
    surnames = re.findall(rf"(?=[A-Z])(?i:\b{re.escape(first_name)}) ([A-Z]\w+)", text)
    return any(fold(each) not in fold(full_name) for each in surnames)
