"""Questions about a trace that guards ask during a run, and that diagnosis asks after it."""

import re
from collections.abc import Iterable, Sequence
from functools import cache

from react_kit.diagnosis.claims import claimed_words, without_numbering
from react_kit.english.lexicon import ENGLISH, UNITS
from react_kit.english.numbers import NUMBER, read_number
from react_kit.english.reading.observations import is_a_miss
from react_kit.english.words import name_key, word
from react_kit.models.mock.review import review
from react_kit.protocol.moves import Action, Input
from react_kit.spelling import fold
from react_kit.trace import Step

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
# How a prompt carries what the user and the tools said before this question of a chat.
EARLIER = "Earlier in this conversation: "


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
            return all(_squeezed(given[key]) == _squeezed(new) for key, new in later.input.items())
    before, after = (input_text(action.input) for action in (earlier, later))
    several = isinstance(later.input, dict) and len(later.input) > 1
    if several or not re.search(r"[^\W\d]{3}", before):
        return _squeezed(before) == _squeezed(after)
    if not _same_order(_terms(before), _terms(after)):
        return False
    old, new = _stems(before), _stems(after)
    padding = new - old
    if padding & _stems(" ".join(_QUALIFIER.findall(after))):
        return False
    return (
        old <= new
        and len(padding) <= 2
        and not (padding & _stems(question) or _NUMBER.search(" ".join(padding)))
    )


def _squeezed(value: object) -> str:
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


def said_earlier(steps: Sequence[Step]) -> list[str]:
    """What a chat had established before the question that these steps work on."""
    return re.findall(rf"^{EARLIER}(.*)", steps[0].prompt, re.M) if steps else []


def unsupported(answer: str, question: str, steps: Iterable[Step]) -> list[str]:
    """The numbers and names in an answer that neither a tool nor the question gave."""
    if _VERDICT.match(answer):
        return []
    seen = "\n".join([question, *map(what_it_showed, steps)])
    answer = without_numbering(answer)
    known = _stems(seen)
    return unseen_numbers(answer, seen) + [
        each
        for each in claimed_words(answer)
        if not _stems(each) <= known and each.lower() not in UNITS and each.lower() not in _TITLES
    ]


def what_it_showed(step: Step) -> str:
    """A miss repeats the query, and the model's own words are no evidence."""
    result = step.result or ""
    echo = re.escape(input_text(step.input))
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


def left_undone(answer: str, prompt: str) -> str:
    """What is still to be found, if the answer is only a half-way result.

    This takes an understanding of the question, so it borrows the mock's reader. It works on any
    model's run, but only for the forms of question that the mock reads.
    """
    opinion, said = review(prompt), f" {name_key(answer)} "
    half_way = any(f" {name_key(each.value)} " in said for each in opinion.found)
    opening_sentence = answer.endswith(".") and f"] {answer}" in prompt  # Copied from a page.
    return opinion.next_goal if half_way or opening_sentence else ""


def _stems(text: str) -> set[str]:
    parts = re.findall(r"[^\W_]+", fold(text))
    return {ENGLISH.stem(each) for each in parts if word(each).tag == "word"}
