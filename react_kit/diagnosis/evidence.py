"""Questions about a trace that guards ask during a run, and that diagnosis asks after it."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from react_kit.diagnosis.claims import claimed_words
from react_kit.diagnosis.figures import Figures
from react_kit.english.lexicon import ENGLISH, UNITS
from react_kit.english.numbers import MONTHS, NUMBER
from react_kit.english.reading.observations import is_a_miss
from react_kit.english.words import word
from react_kit.protocol.messages import ERROR, Status
from react_kit.protocol.moves import Action, Input
from react_kit.spelling import fold
from react_kit.trace import Call, Trace

RECENT_ANSWERS = 5  # How far back to look for the working behind a number.

_NUMBER = re.compile(NUMBER, re.I)
# A verdict is drawn from the evidence. It is not copied out of it.
_VERDICT = re.compile(
    r"\A\W*+(?:(?:(?:yes|no|true|false|supports|refutes|not enough info)\b\W*+)+"
    r"|(?:none|neither|both|unknown|not found|n/a)\W*+$)",
    re.I,
)
_WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday"
_EXAMPLES_AND_NOTES = re.compile(
    r"^(?:Question:.*\n(?=Thought|Action)|Notes from your earlier attempts:\n)(?:.+\n?)*", re.M
)
# "Detroit (DTW)", or "DTW (Detroit)".
_NAMED_CODE = re.compile(
    r"((?:[A-Z][\w'’.-]{1,30}+ ){1,5})\(([A-Z]{3})\)|\b([A-Z]{3}) \(([^()]++)\)"
)
_PLAIN_VALUE = re.compile(r"""["']: ?["']([a-z_ ]++)["']""")
_QUALIFIER = re.compile(r"\(([^()]++)\)")  # "Mercury (planet)" is another page than "Mercury".
# Small words and signs that turn a call into another: "to Oslo" is not "from Oslo".
_TURNS = set("from to before after above below over under not no without + - * / ^ % < > =".split())
_TERM = re.compile(r"[^\W_]+|[+*/^%<>=]|(?<![^\W\d])-|-(?![^\W\d])")  # A hyphen is no minus.
# As our toolbox words these, and as LangChain and the ReAct paper's code do.
NO_SUCH_TOOL = re.compile(
    rf"(?:{ERROR})?(?:There is no tool|.{{1,80}} is not a valid tool|Unknown (?:tool|action))"
)
BAD_ARGUMENTS = re.compile(
    rf"(?:{ERROR})?(?:Bad arguments|Error invoking tool .* with kwargs|\d+ validation error)"
)
NOT_SHOWN = "(The log does not show this result.)"
REJECTED = re.compile(r"Invalid (?:[Aa]ction|Format)")


def was_not_made(call: Call) -> bool:
    """Did the loop itself turn the call down? In a log, only the observation's words say so."""
    return any(
        each.match(call.observation or "") for each in (NO_SUCH_TOOL, BAD_ARGUMENTS, REJECTED)
    )


def input_text(given: Input | None) -> str:
    return " ".join(map(str, given.values())) if isinstance(given, dict) else given or ""


def near_identical(earlier: Action, later: Action, question: str) -> bool:
    """The same call again, perhaps padded with a word or two that the question never used."""
    if earlier.tool.lower() != later.tool.lower():
        return False
    if isinstance(earlier.input, dict) and isinstance(later.input, dict):
        if earlier.input.keys() != later.input.keys():
            return False
        if len(later.input) > 1:
            given = earlier.input
            return all(squeezed(given[key]) == squeezed(new) for key, new in later.input.items())
    before, after = (input_text(action.input) for action in (earlier, later))
    several = isinstance(later.input, dict) and len(later.input) > 1
    if several or not re.search(r"[^\W\d]{3}", before):
        return squeezed(before) == squeezed(after)
    if not _same_order(_terms(before), _terms(after)):
        return False
    old, new = stems(before), stems(after)
    padding = new - old
    if padding & stems(" ".join(_QUALIFIER.findall(after))):
        return False
    return (
        old <= new
        and len(padding) <= 2
        and not (padding & stems(question) or _NUMBER.search(" ".join(padding)))
    )


def squeezed(value: object) -> str:
    return fold(str(value)).replace(" ", "")


def _terms(text: str) -> list[str]:
    parts = _TERM.findall(fold(text))
    return [
        each if each in _TURNS else ENGLISH.stem(each)
        for each in parts
        if each in _TURNS or word(each).tag == "word"
    ]


def _same_order(old: list[str], new: list[str]) -> bool:
    """Are the old terms all there, in their order, and with the same directions and signs?"""
    rest = iter(new)
    turns = [[each for each in terms if each in _TURNS] for terms in (old, new)]
    return turns[0] == turns[1] and all(each in rest for each in old)


def given_to(trace: Trace) -> str:
    """What the model had been told before its first step.

    Not its own earlier answers or its notes on them, since a guess does not become true with age,
    and not the worked examples in its instructions. A log may not show the question, but the
    first reply usually says it again.
    """
    question = trace.question or "".join(step.reply for step in trace.steps[:1])
    asked = [run.question for run in trace.earlier]
    shown = [what_it_showed(call) for run in trace.earlier for call in run.calls]
    instructions = _EXAMPLES_AND_NOTES.sub("", trace.instructions)
    return "\n".join([instructions, *asked, *shown, trace.provided, question])


def unsupported(answer: str, trace: Trace, calls: Sequence[Call]) -> list[str]:
    """The numbers and names in an answer that nothing gave. `calls` are those made before it."""
    given, shown = given_to(trace), [*map(what_it_showed, calls)]
    seen = "\n".join([*shown, given])
    if NOT_SHOWN in seen:
        return []
    answer = _VERDICT.sub("", answer)
    results = [what_it_showed(call) for run in trace.earlier for call in run.calls] + shown
    figures = Figures(seen, "\n".join(results))
    numbers = list(dict.fromkeys(figures.unsupported(answer, trace.question)))
    for run in trace.earlier[-RECENT_ANSWERS:] if numbers else ():
        said = run.answer or ""  # It may have worked the number out then.
        if repeated := set(numbers) & set(_NUMBER.findall(said)):
            sound = repeated - set(figures.unsupported(said, run.question))
            numbers = [each for each in numbers if each not in sound]
    known = stems(seen)
    words = [each for each in claimed_words(answer, seen) if not stems(each) <= known]
    spelt_out = stems(" ".join(_spelt_out(answer, seen))) if words else frozenset()
    return numbers + [
        each for each in words if each.lower() not in UNITS and not stems(each) <= spelt_out
    ]


def _spelt_out(answer: str, seen: str) -> Iterator[str]:
    """Words that say in full what the evidence says in short."""
    for month in set(re.findall(r"\b\d{4}-(0[1-9]|1[0-2])-\d\d", seen)):
        yield f"{MONTHS[int(month) - 1]} {MONTHS[int(month) - 1][:3]} {_WEEKDAYS}"
    for found in _NAMED_CODE.finditer(answer):
        if (found[2] or found[3]) in seen:
            yield found[1] or found[4]
    values = stems(" ".join(_PLAIN_VALUE.findall(seen)))  # "economy", as in "Economy Class".
    for first, second in re.findall(r"\b(?=([A-Z][a-z]++) ([A-Z][a-z]++))", answer):
        if stems(first) & values:
            yield second


def what_it_showed(call: Call) -> str:
    """A miss or an error repeats the query, and the model's own words are no evidence."""
    result, given = call.result or "", input_text(call.input)
    if call.status is Status.ERROR:
        own = set(_TERM.findall(given))
        return _TERM.sub(lambda term: term[0] * (term[0] not in own), call.observation or "")
    echo = rf'["\[]{re.escape(given)}["\]]'
    return re.sub(echo, "", result, count=1) if is_a_miss(result) else result


@lru_cache(maxsize=256)
def stems(text: str) -> frozenset[str]:
    parts = re.findall(r"[^\W_]+", fold(text))
    return frozenset(ENGLISH.stem(each) for each in parts if word(each).tag == "word")
