"""Which numbers in an answer were neither seen nor worked out from what was seen."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate, product

from react_kit.diagnosis.claims import CODE, without_layout
from react_kit.english.lexicon import UNITS
from react_kit.english.numbers import NUMBER, read_number

NEARBY = 6  # How many of the answer's own numbers a result may be worked out from.
MOST_ITEMS = 6  # A price may be multiplied by so many people or things.

_NUMBER = re.compile(NUMBER, re.I)
_TIME = re.compile(
    r"(?<![\d:])(\d\d?)(?::(\d\d)|(?= ?[ap]\.?m\b))(?::\d\d)?(?: ?([ap])\.?m\b)?", re.I
)
# A number that stands alone, and is no part of a date, a time or an id.
_AMOUNT = re.compile(r'(?:"(\w+)": ?-?)?(?<![\w:/.,])(?<!\w-)(\d[\d,]*+(?:\.\d++)?)(?![\w:/-])')
_WORKED_OUT = re.compile(
    r"\b(?:total|sum|together|difference|remain|refund|sav[ei]|extra|addition|more|less|new bal"
    r"|how much \w+er\b|\w+er than|cheaper|longer|older)",
    re.I,
)
_COUNTED = re.compile(r"[*_]*+ ([A-Za-z]+)")
_LIST = re.compile(r"\[([^][{}]++)\]")


def unseen_numbers(text: str, seen: str) -> list[str]:
    """Rounding is allowed for: 5.898 has been seen if 5.89832 has."""
    evidence = Figures(seen)
    return [each for each in _NUMBER.findall(text) if not evidence.has(each)]


class Figures:
    """The numbers in what a model was told."""

    def __init__(self, seen: str, results: str = "") -> None:
        self.seen, self.results = seen, results
        self._rounded: dict[int, set[float]] = {}

    def has(self, written: str) -> bool:
        places = _places(written)
        if places not in self._rounded:
            self._rounded[places] = {round(each, places) for each in self._numbers}
        return _value(written) in self._rounded[places]

    def unsupported(self, answer: str, question: str = "") -> Iterator[str]:
        """`question` may say what the answer leaves out: that it is a total or a difference."""
        answer = without_layout(answer)
        squeezed = re.sub(r"[ -]", "", self.seen).upper()
        yield from (each for each in CODE.findall(answer) if each not in squeezed)
        yield from (each[0] for each in _TIME.finditer(answer) if not self._has_time(each))
        text = _TIME.sub("", CODE.sub("", answer))
        nearby: list[float] = []
        for line in re.split(r"\n|(?<=[.!?]) (?=[A-Z])", text):
            found = list(_NUMBER.finditer(line))
            unseen = [each for each in found if not self.has(each[0])]
            nearby += [_value(each[0]) for each in found if self.has(each[0])]
            # Enough amounts give any number by chance, so the text must say that it is worked out.
            is_working = bool(unseen and self.results and _WORKED_OUT.search(f"{line} {question}"))
            for each in unseen:
                written, near = each[0], nearby[-NEARBY:]
                if _follows_from(written, near) or (is_working and self._is_a_total(written, near)):
                    nearby.append(_value(written))
                elif not self._is_a_count(written, _COUNTED.match(line, each.end())):
                    yield written

    def _has_time(self, time: re.Match[str]) -> bool:
        """A result may give a time in parts, as {"hour": 9, "minute": 30}."""
        parts = [each for each in time.group(1, 2) if each and int(each)]
        return _minutes(time) in self._times or all(map(self.has, parts))

    def _is_a_count(self, written: str, counted: re.Match[str] | None) -> bool:
        """As in "the two flights", if a result lists that many. "One" is often no number at all."""
        if not counted or counted[1].lower() in UNITS:
            return False
        is_whole = written.isdigit() or written.isalpha()
        return written.lower() == "one" or (is_whole and 0 < _value(written) <= self._longest_list)

    def _is_a_total(self, written: str, nearby: list[float]) -> bool:
        """Is it the sum or difference of two amounts, perhaps for several people?"""
        amounts = self._amounts | {round(each, 2) for each in nearby}
        shares = (round(_value(written) / items, 2) for items in range(1, MOST_ITEMS + 1))
        return any(
            round(abs(share - each), 2) in amounts or round(share + each, 2) in amounts
            for share, each in product(shares, amounts | {0})
        )

    @cached_property
    def _numbers(self) -> set[float]:
        written = {*_NUMBER.findall(self.seen), *re.findall(r"\d+", self.seen)}
        return set(map(_value, written))

    @cached_property
    def _times(self) -> set[int]:
        return set(map(_minutes, _TIME.finditer(self.seen)))

    @cached_property
    def _amounts(self) -> set[float]:
        """Each amount in the results, and the running total of each field, such as "price"."""
        amounts: set[float] = set()
        for line in self.results.split("\n"):
            fields = defaultdict(list)
            for name, amount in _AMOUNT.findall(line):
                fields[name].append(float(amount.replace(",", "")))
            for name, values in fields.items():
                amounts.update(values, accumulate(values) if name else ())
        return {round(each, 2) for each in amounts}

    @cached_property
    def _longest_list(self) -> int:
        items = (each.count(",") + 1 for each in _LIST.findall(self.results))
        return max([self.results.count("{"), *items])


def _follows_from(written: str, numbers: list[float]) -> bool:
    """Is it one step of arithmetic from numbers that the answer itself gives, or their sum?"""
    results = [*accumulate(reversed(numbers))]
    for place, a in enumerate(numbers):
        for b in numbers[:place]:
            results += [a + b, abs(a - b), a * b]
    return _value(written) in {round(each, _places(written)) for each in results}


def _value(written: str) -> float:
    return abs(float(read_number(written)))


def _places(written: str) -> int:
    """How exact a number is. "2.2 million" is right for 2,165,423."""
    whole, _, decimals = read_number(written).partition(".")
    if written.lower().endswith("llion"):
        return len(whole.rstrip("0")) - len(whole)
    return min(len(decimals), 20)


def _minutes(time: re.Match[str]) -> int:
    hour = int(time[1]) % 12 + 12 * (time[3].lower() == "p") if time[3] else int(time[1])
    return hour * 60 + int(time[2] or 0)
