"""Match words against a form such as "subtract {b} from {a}".

`{a}` is a slot for one word or more, `x|y` is either word, and `x?` may be left out.
"""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import islice
from typing import NamedTuple

from react_kit.english.words import Words

Slots = dict[str, Words]
MAX_WAYS = 100  # Of filling one form's slots.


class _Item(NamedTuple):
    slot: str
    spellings: frozenset[str]
    optional: bool


def bindings(pattern: str, words: Words) -> Iterator[Slots]:
    """The ways to fill the slots, with the longest first slot first."""
    return (slots for _, slots in fitting([pattern], words))


def fitting(patterns: Iterable[str], words: Words) -> Iterator[tuple[str, Slots]]:
    """Each pattern in turn, with each way to fill its slots."""
    spellings = ["" if each.tag == "name" else each.lower for each in words]
    present = set(spellings)
    for pattern in patterns:
        items, required = _compile(pattern)
        if not any(map(present.isdisjoint, required)):
            for spans in islice(_bind(items, spellings, 0, set()), MAX_WAYS):
                yield pattern, {slot: words[span] for slot, span in spans.items()}


@cache
def _compile(pattern: str) -> tuple[list[_Item], list[frozenset[str]]]:
    items = [
        _Item(text[1:-1], frozenset(), False)
        if text.startswith("{")
        else _Item("", frozenset(text.removesuffix("?").split("|")), text.endswith("?"))
        for text in pattern.split()
    ]
    return items, [item.spellings for item in items if not (item.slot or item.optional)]


def _bind(
    items: list[_Item], said: list[str], start: int, dead_ends: set[tuple[int, int]]
) -> Iterator[dict[str, slice]]:
    if not items:
        if start == len(said):
            yield {}
        return
    if (len(items), start) in dead_ends:
        return
    item, fitted = items[0], False
    for end in _ends(item, said, start, is_last=len(items) == 1):
        for spans in _bind(items[1:], said, end, dead_ends):
            fitted = True
            yield {item.slot: slice(start, end), **spans} if item.slot else spans
    if not fitted:
        dead_ends.add((len(items), start))


def _ends(item: _Item, said: list[str], start: int, is_last: bool) -> Iterable[int]:
    """Where an item that starts here could end."""
    if item.slot:
        ends = range(len(said), start, -1)
        return ends[:1] if is_last else ends
    taken = [start + 1] if start < len(said) and said[start] in item.spellings else []
    return [*taken, start] if item.optional else taken
