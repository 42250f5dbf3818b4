"""Questions about a trace that guards ask during a run, and that diagnosis asks after it."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache

from react_kit.diagnosis.claims import claimed_words, without_numbering
from react_kit.english.lexicon import ENGLISH, UNITS
from react_kit.english.numbers import NUMBER, read_number
from react_kit.english.reading.observations import is_a_miss
from react_kit.english.words import word
from react_kit.protocol.messages import ERROR
from react_kit.protocol.moves import Action, Input
from react_kit.spelling import fold
from react_kit.trace import Call, Trace

_NUMBER = re.compile(NUMBER, re.I)
# A verdict is drawn from the evidence. It is not copied out of it.
_VERDICT = re.compile(
    r"\W*+(?:(?:yes|no|true|false|supports|refutes|not enough info)\b"
    r"|(?:none|neither|both|unknown|not found|n/a)\W*+$)",
    re.I,
)
_TITLES = {"sir", "dame", "dr", "mr", "mrs", "ms"}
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

    Not its own earlier answers: a guess does not become true with age. A log may not show the
    question, but the first reply usually says it again.
    """
    question = trace.question or "".join(step.reply for step in trace.steps[:1])
    asked = [run.question for run in trace.earlier]
    shown = [what_it_showed(call) for run in trace.earlier for call in run.calls]
    return "\n".join([*asked, *shown, trace.provided, question])


def unsupported(answer: str, question: str, calls: Iterable[Call]) -> list[str]:
    """The numbers and names in an answer that neither a tool nor the question gave."""
    if _VERDICT.match(answer):
        return []
    seen = "\n".join([question, *map(what_it_showed, calls)])
    answer = without_numbering(answer)
    known = stems(seen)
    return unseen_numbers(answer, seen) + [
        each
        for each in claimed_words(answer)
        if not stems(each) <= known and each.lower() not in UNITS and each.lower() not in _TITLES
    ]


def what_it_showed(call: Call) -> str:
    """A miss repeats the query, and the model's own words are no evidence."""
    result = call.result or ""
    echo = re.escape(input_text(call.input))
    return re.sub(rf'["\[]{echo}["\]]', "", result, count=1) if is_a_miss(result) else result


def unseen_numbers(text: str, seen: str) -> list[str]:
    """Rounding is allowed for: 5.898 has been seen if 5.89832 has."""
    known = [abs(float(read_number(each))) for each in _NUMBER.findall(seen)]
    known += [float(each) for each in re.findall(r"\d+", seen)]
    rounded = cache(lambda places: {round(number, places) for number in known})
    unseen = []
    for each in _NUMBER.findall(text):
        digits = read_number(each)
        places = len(digits.partition(".")[2])
        if abs(float(digits)) not in rounded(min(places, 20)):
            unseen.append(each)
    return unseen


@lru_cache(maxsize=256)
def stems(text: str) -> frozenset[str]:
    parts = re.findall(r"[^\W_]+", fold(text))
    return frozenset(ENGLISH.stem(each) for each in parts if word(each).tag == "word")
