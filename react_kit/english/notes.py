"""What a note says about each tool, however it is worded.

A note is written after a failure, so a word of doubt near a tool's name means "avoid it". That
would be too bold a reading of instructions or of an error message.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from react_kit.english.words import content
from react_kit.protocol.tool_spec import ToolSpec

_CLAUSE_END = re.compile(
    r"[.;:!?,](?: |$)| [-–—] |\b(?:but|so|and|because|since|as|while)\b"
    r"|(?=\b(?:instead of|rather than|not the|over the)\b)"
)
_DOUBT = re.compile(
    r"\b(?:wrong|incorrect|inaccurate|unreliable|stale|outdated|out.of.date|old|older|obsolete"
    r"|mistaken?|error|careful|beware|avoid|skip|ignore|disregard|distrust"
    r"|instead of|rather than|over the)\b"
)
_DENIAL = re.compile(r"\b(?:not|never|no longer|cannot|stop)\b|n't\b")
_APPROVAL = re.compile(
    r"\b(?:use|try|prefer|ask|check|verify|confirm|trust|trusted|consult|rely|look|search the"
    r"|go to|get|take|right|correct|accurate|reliable|current|newer|better|up.to.date)\b"
)
_NAME = re.compile(r"[A-Z][\w-]+(?: (?:of )?[A-Z][\w-]+)*")
_IN_QUOTES = re.compile(r'["“][^"“”]*["”]')


def verdicts(note: str, tools: Sequence[ToolSpec]) -> Iterator[tuple[str, str]]:
    """("avoid" or "prefer", a tool's name), for each clause that judges a tool."""
    called, latest = _names_for(tools), ""
    for clause in _CLAUSE_END.split(_IN_QUOTES.sub("", note).lower().replace("’", "'")):
        named = [called[each] for each in re.findall(r"\w+", clause) if each in called]
        doubted, denied = bool(_DOUBT.search(clause)), bool(_DENIAL.search(clause))
        approved = bool(_APPROVAL.search(clause))
        latest = named[-1] if named else latest  # In "search the guidebook", the first is a verb.
        if not named and not (latest and doubted and re.search(r"\bits?\b", clause)):
            continue
        if doubted != denied and (doubted or approved or clause.startswith("not the")):
            yield "avoid", latest
        elif approved and not doubted:
            yield "prefer", latest


def doubted_figures(note: str) -> Iterator[str]:
    """The 53 in "Your answer, 53 metres, was wrong", and in "It is not 53 metres"."""
    for part in re.split(r"[.;!?] ", note.lower()):
        doubt, figure = _DOUBT.search(part), re.search(r"\d(?:[\d.,]*\d)?", part)
        if doubt and figure and figure.end() < doubt.start() and not _DENIAL.search(part):
            yield figure[0]
        yield from re.findall(r"\b(?:is not|isn't|no longer) (\d(?:[\d.,]*\d)?)", part)


def topic(note: str, tools: Sequence[ToolSpec]) -> str:
    """The first name in the note that is not a tool's, such as "Eiffel Tower", or ""."""
    called = _names_for(tools)
    for found in _NAME.finditer(note):
        before = note[max(0, found.start() - 2) : found.start()]
        opens_a_sentence = not re.fullmatch(r"[\w,;] ", before)
        words = [each.text for each in content(found[0]) if each.lower not in called]
        if words and ((len(words) > 1 and " " in found[0]) or not opens_a_sentence):
            return " ".join(words)
    page = re.search(r"['’]s ([\w ]{1,60}) (?:page|entry|article)\b", note)
    return page[1] if page else ""


def _names_for(tools: Sequence[ToolSpec]) -> dict[str, str]:
    """A tool goes by its name, or by the source that it alone searches: "the encyclopedia"."""
    sources = {
        tool.name.lower(): found[1].lower()
        for tool in tools
        if (found := re.match(r"\w+ (?:an?|the) (\w+)", tool.description))
    }
    counts = Counter(sources.values())
    called = {source: name for name, source in sources.items() if counts[source] == 1}
    return called | {tool.name.lower(): tool.name.lower() for tool in tools}
