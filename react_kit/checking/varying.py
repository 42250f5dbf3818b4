"""Find the parts of an output that move by themselves: ids, addresses, timings and token counts.

Each pattern asks for a cue as well as a shape, because a price or an answer must never match.
"""

import math
import re
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

Span = tuple[int, int]

_SECONDS_IN = {"ns": 1e-9, "us": 1e-6, "µs": 1e-6, "μs": 1e-6, "ms": 1e-3, "mi": 1e-3}
_NUMBER = r"\d{1,9}(?:\.\d{1,20})?(?:e-\d+)?"
# A clock gives fractions, so "45 seconds" is a fact.
_DURATION = rf"(?:{_NUMBER} ?(?:[nuµμm]s|milliseconds)|(?=\d+\.){_NUMBER} ?s(?:ecs?|econds)?)\b"
_CLOCK = r"(?:\d{4}-\d\d-\d\d[T ])?\d\d:\d\d:\d\d"
_IDS = [
    re.compile(pattern)
    for pattern in (
        r"([\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})",
        r"\b(?:chatcmpl|cmpl|call|toolu|msg|resp|req|run|fc|fp|rs|thread|asst|trace|span)[-_]"
        r"((?=[a-zA-Z]*\d|[a-z]*[A-Z][A-Z]*[a-z]+[A-Z])[a-zA-Z\d]{10,})\b",
        r"(?:\b|_)(?i:id)\W{1,4}([\da-f]{32})\b",
        r"\bT_([\da-f]{5})(?![\da-f])",  # A styled table from pandas.
        r" at (0x[\da-fA-F]{6,16})\b",
        r"\b(?:localhost|127\.0\.0\.1):(\d{5})\b",
        r"(?<!\S)(\S{0,200}ipykernel_\d+[/\\]\d+\.py)",  # The place of a warning.
        r"(?<![^\s\"'(])([^\s\"'(]{1,200})(?=[/\\]site-packages[/\\])",
        r"\bcreated(?:_at)?\W{1,4}(\d{10}(?:\.\d+)?)\b",
        rf"\b({_CLOCK}\.(?!0+(?!\d))\d{{3,9}})",  # No timetable has fractions of a second.
        rf"(?m)^(?:stderr: )?\[?({_CLOCK}(?:,\d+)?)(?=.{{0,60}}\b(?:DEBUG|INFO|WARNING|ERROR)\b)",
        r"\[(\d[\d:]{4,7}(?:<[\d:?]{1,8})?, +[\d.?]+ ?\w*/\w+)",  # A progress bar.
        r"(?m)^((?:CPU times|Wall time): .*s|.* per loop \(mean ± .*)$",
        r"data:image/[\w+]+;base64,([\w+/=]+)",
    )
]
_TIMINGS = [
    re.compile(pattern, re.I)
    for pattern in (
        r"\b(?:took|elapsed|latency|duration|(?:run ?)?time(?: taken)?|"
        r"(?:done|finished|completed|passed|failed|ran|answered|loaded)(?: [\w ]{1,30})? in)"
        rf"\W{{1,4}}({_DURATION})",
        rf"[(\[]({_DURATION})[)\]]",
        rf"\b({_DURATION}) elapsed",
        rf"(?:\b|_)(?:elapsed|latency)(?:_time|_s|_seconds)?\W{{1,4}}({_NUMBER})(?![\w.]| ?[a-z])",
        rf"(?:\b|_)(?:elapsed|latency|duration|time)_ms\W{{1,4}}(?P<ms>{_NUMBER})",
    )
]
_COUNT = r"(\d{1,3}(?:,\d{3})+|\d+)"
_TOKENS = [
    re.compile(rf"\b{_COUNT}(?= (?:(?:input|output|prompt|completion|total) )?tokens\b)"),
    re.compile(
        rf"(?i)(?<!max_)(?<!max_output_)(?<!max_completion_)tokens"
        rf"(?: used| in| out| per \w+| by step)?(?:['\"]?[:=] *|  +)(?:about )?{_COUNT}"
    ),
]
_TABLE_CELL = re.compile(r"[^\s|]+(?: [^\s|]+)*")


class Run(NamedTuple):
    """What is known of the new run, to tell a value that was measured from one that was meant."""

    code: str = ""
    seconds: float = math.inf


def random_parts(saved: str, new: str, run: Run) -> tuple[list[Span], list[Span]]:
    """Where each text has ids, addresses and timings."""
    found = [[*_matches(_IDS, text), *_matches(_TIMINGS, text)] for text in (saved, new)]
    meant = {match[1] for match in found[1] if _is_meant(match, run)}
    old, now = ([match.span(1) for match in each if match[1] not in meant] for each in found)
    return old, now


def _matches(patterns: list[re.Pattern[str]], text: str) -> Iterator[re.Match[str]]:
    return chain.from_iterable(pattern.finditer(text) for pattern in patterns)


def _is_meant(match: re.Match[str], run: Run) -> bool:
    """A value is no accident if the code spells it out, or if no clock here could have read it."""
    if match.re not in _TIMINGS:
        return len(match[1]) > 8 and match[1] in run.code
    _, number, unit = re.split(f"({_NUMBER}) ?", match[1].lower(), maxsplit=1)
    line = match.string[max(0, match.start() - 300) : match.start()].rpartition("\n")[2]
    return (
        float(number) * _SECONDS_IN.get(match.lastgroup or unit[:2], 1) > run.seconds
        or ("." in number and len(number.replace(".", "").strip("0")) > 2 and number in run.code)
        or line.lstrip().startswith(("Answer:", "Final Answer:"))
    )


def token_counts(text: str) -> list[Span]:
    """Where the text has a count of tokens, in a sentence, a record or a column of a table."""
    spans = [found.span(1) for pattern in _TOKENS for found in pattern.finditer(text)]
    header: list[str] = []
    caption = ""
    for line in re.finditer(r".+", text) if spans or "token" in text.lower() else ():
        cells = list(_TABLE_CELL.finditer(text, *line.span()))
        if len(cells) < 2:
            header, caption = [], line[0].lower()
        elif len(cells) != len(header):
            header = [cell[0].lower() for cell in cells]
        else:
            spans += [
                cell.span()
                for name, cell in zip(header[1:], cells[1:], strict=True)
                if ("tokens" in name or caption.startswith("tokens by"))
                and re.fullmatch(r"[\d,.]+", cell[0])
            ]
    return spans
