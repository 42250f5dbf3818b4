"""The layout of an observation: its lines, titles, "Label: value" fields and bare values."""

import json
import re
from typing import Any

from react_kit.english.clauses import Parser
from react_kit.english.cursor import TooHardError
from react_kit.english.grammar import Phrase, named
from react_kit.english.lexicon import Lexicon
from react_kit.english.reading.values import LONGEST_VALUE
from react_kit.english.splitting import split
from react_kit.spelling import sentences

TITLE = re.compile(r"\[([^\[\]\n]{1,200})\]")
_FIELD = re.compile(r"([^\W\d][\w /'()%-]{0,40}): (.+?)\.?")
_NEXT_FIELD = re.compile(r"[;,|] (?=[^\W\d][\w ]{0,40}: )")
_MISS = re.compile(
    r"^\W*(?:nothing|none|null|unknown|error|sorry|invalid|failed|n/a)\b"
    r"|\b(?:unavailable|not (?:found|available)"
    r"|(?:could ?n[o']t|can ?not|can't|did ?n[o']t|do ?n[o']t) (?:find|know|have)"
    r"|no (?:\w+ )?(?:result|row|match|page|such|data|information|record|entry|article|answer))",
    re.I,
)


def is_a_miss(observation: str) -> bool:
    """Does it open as "Nothing matches", "Error" or "Sorry, I cannot" do?"""
    opening = observation[:100].partition(". ")[0].strip()
    return not opening or (not TITLE.match(observation) and bool(_MISS.search(opening)))


def lines(observation: str) -> list[str]:
    """The lines of an observation. A JSON object becomes a line of fields."""
    try:
        data: Any = json.loads(observation) if observation.startswith(("{", "[")) else None
        if data is not None:
            return [_line(row) for row in (data if isinstance(data, list) else [data])]
    except (ValueError, RecursionError):
        pass
    return observation.split("\n")


def _line(row: object) -> str:
    if isinstance(row, dict):
        return "; ".join(f"{key}: {value}" for key, value in row.items())
    return str(row)


def fields(line: str) -> list[tuple[str, str]]:
    """The labels and values in "Town: Suva; Height: 53 m"."""
    if ": " not in line:
        return []
    parts = [part for sentence in sentences(line) for part in _NEXT_FIELD.split(sentence)]
    return [(found[1], found[2]) for part in parts if (found := _FIELD.fullmatch(part))]


def signed(text: str) -> str:
    """With "minus 5" as "-5". In "9 minus 5" it is no sign."""
    return re.sub(r"(?<![\d)] )\b(?:minus|negative) (?=\d)", "-", text, flags=re.I)


def read_value(text: str, lexicon: Lexicon) -> Phrase:
    """A value on its own, such as a table cell or what a calculator returns."""
    if len(text) > LONGEST_VALUE:
        return named(text)
    parser = Parser(split(signed(text), (), lexicon), asking=False)
    try:
        phrase = parser.phrase()
    except TooHardError:
        return named(text)
    return (
        phrase
        if phrase and parser.done and not parser.is_qualified and (phrase.number or phrase.is_time)
        else named(signed(text))
    )
