"""Write a sum out for the calculator, and check that its amounts can go together."""

import re
from collections.abc import Callable, Iterator, Mapping
from itertools import combinations

from react_kit.english.grammar import Phrase
from react_kit.english.lexicon import ENGLISH, PEOPLE
from react_kit.english.planning.plan import Arithmetic, Lookup, Node
from react_kit.english.reading.values import dimension, say, units
from react_kit.english.words import Word
from react_kit.models.mock.goals import Stuck


class Sum:
    """A sum, with those inside it that `can_wait`: a calculator takes them all in one go."""

    def __init__(self, node: Arithmetic, can_wait: Callable[[Node], bool]) -> None:
        self._node = node
        self._parts: list[Sum | Node] = [
            Sum(each, can_wait) if isinstance(each, Arithmetic) and can_wait(each) else each
            for each in node.operands
        ]

    def leaves(self) -> Iterator[Node]:
        """What has to be known first."""
        for part in self._parts:
            yield from part.leaves() if isinstance(part, Sum) else [part]

    def keeps_its_unit(self) -> bool:
        """Totals, differences and means of metres are metres. Products and ratios are not."""
        template = self._node.template.removesuffix(f") / {len(self._parts)}")
        inner = [part for part in self._parts if isinstance(part, Sum)]
        scales = re.search(r"[*/^]|sqrt|mod|factorial", template)
        return not scales and all(part.keeps_its_unit() for part in inner)

    def written(self, amounts: Mapping[Node, Phrase]) -> str:
        numbers = []
        for part in self._parts:
            text = part.written(amounts) if isinstance(part, Sum) else amounts[part].number
            numbers.append(f"({text})" if isinstance(part, Sum) or text.startswith("-") else text)
        text = self._node.template.format(*numbers)
        return f"{text} - 1" if self._before_the_birthday(amounts) else text

    def _before_the_birthday(self, amounts: Mapping[Node, Phrase]) -> bool:
        if not self._node.is_age:
            return False
        then, born = (amounts.get(each, Phrase()).date for each in self._node.operands)
        if not (then and born and then.month and born.month):
            return False
        return (then.month, then.day) < (born.month, born.day)


def unit_clash(amounts: list[Phrase], same_unit: bool, nodes: list[Node]) -> Stuck | None:
    """Metres cannot be added to feet or divided by them. They can be divided by hours."""
    asked_for = [
        each for node in nodes if isinstance(node, Lookup) for each in node.frames[0].words
    ]
    for first, other in combinations(amounts, 2):
        if units(first) != units(other):
            clash = same_unit or dimension(first) == dimension(other)
        else:
            one, two = _unlisted_unit(first, asked_for), _unlisted_unit(other, asked_for)
            clash = same_unit and bool(one and two and not one.like(two))
        if clash:
            pair = f"{say(first)} and {say(other)}"
            return Stuck(f"{pair} are in different units, and I know no conversions.")
    return None


def _unlisted_unit(amount: Phrase, asked_for: list[Word]) -> Word | None:
    """The ducats of a price of "40 ducats", but not the rooms of "40 rooms" when we count rooms."""
    if len(amount.words) != 1 or units(amount):
        return None
    noun = amount.words[0]
    is_what_is_counted = (
        noun.among(asked_for) or noun.stem in PEOPLE or noun.stem in ENGLISH.measure_names
    )
    return None if is_what_is_counted or not asked_for else noun
