"""Cut text into words, keeping each name, number and date in one piece."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from react_kit.english.lexicon import DATA, ENGLISH, Lexicon
from react_kit.english.names import join_capitalised_names, join_known_names
from react_kit.english.numbers import DATE, NUMBER, read_date, read_number
from react_kit.english.words import Word, Words, word

_REWRITES = {tuple(old.split()): new.split() for old, new in DATA["rewrite"].items()}
_STARTS_A_REWRITE = {old[0] for old in _REWRITES}
_LONGEST_REWRITE = max(map(len, _REWRITES))
_TOKEN = re.compile(
    rf"""(?P<quoted>"[^"]++"|“[^”]++”|(?<!\w)['‘][^'’]++['’](?!\w))
    |(?P<address>[\w.+-]{{1,64}}@\w[\w.-]*\w|\d\d?:\d\d)
    |(?P<date>{DATE})
    |(?P<number>{NUMBER})
    |(?P<possessive>(?<=\w)'s\b|(?<=s)'(?!\w))
    |(?-i:(?>(?:[A-Z]\.)+)|(?:Dr|Mr|Mrs|Ms|St|Mt|Prof)\.)  # Initials and titles
    |(?:what|who|where|when|how|it)'s\b
    |°?\w++(?>(?:(?:-|'(?!s\b)|/(?=[hs]\b))\w++)*)      # well-known, O'Neill, km/h
        (?-i:(?<=\b[A-Z])[+\#]++)?                      # C++
    |\*\*|\S""",
    re.X | re.I,
)


def split(text: str, names: Iterable[str] = (), lexicon: Lexicon = ENGLISH) -> Words:
    """The words of one sentence or question. Known `names` are found even in lower case."""
    words = join_known_names(_tokens(text.replace("’", "'"), lexicon), names)
    return join_capitalised_names(tuple(_rewritten(words, lexicon)), lexicon)


@lru_cache(maxsize=1024)  # A text is split again whenever a new name comes to light.
def _tokens(text: str, lexicon: Lexicon) -> Words:
    return tuple(_token(match, lexicon) for match in _TOKEN.finditer(text))


def _token(match: re.Match[str], lexicon: Lexicon) -> Word:
    text, start = match[0], match.start()
    token = word(text, lexicon, start == 0 or match.string[start - 1].isspace())
    match match.lastgroup:
        case "quoted":
            return token._replace(text=text[1:-1], tag="name", quoted=True)
        case "address":
            return token._replace(tag="name")
        case "date":
            return token._replace(tag="date", date=read_date(text))
        case "number":
            return token._replace(tag="number", number=read_number(text))
        case "possessive":
            return token._replace(tag="possessive")
    return token


def _rewritten(words: Words, lexicon: Lexicon) -> Iterator[Word]:
    """Put "died" for "passed away", and so on."""
    start = 0
    while start < len(words):
        if old := _wording_at(words, start):
            yield from (word(text, lexicon) for text in _REWRITES[old])
        else:
            yield words[start]
        start += len(old) or 1


def _wording_at(words: Words, start: int) -> tuple[str, ...]:
    """The longest wording to rewrite that starts here. Names are left as they are."""
    if words[start].lower not in _STARTS_A_REWRITE:
        return ()
    longest: tuple[str, ...] = ()
    said: tuple[str, ...] = ()
    for index, each in enumerate(words[start : start + _LONGEST_REWRITE], start):
        if each.tag == "name" or (index > 0 and each.text.istitle()):
            break
        said += (each.lower,)
        if said in _REWRITES:
            longest = said
    return longest
