"""Work out what "cheapest" or "older" measures, and keep the best row."""

import re
from typing import NamedTuple

from react_kit.english.lexicon import DIRECTIONS, comparative
from react_kit.english.terms import Term, mentions, outwards, read_terms
from react_kit.models.mock.goals import Stuck
from react_kit.models.mock.records.reading import amount, is_empty
from react_kit.models.mock.records.selection import Column, Selection

_ORDINALS = {"second": 1, "third": 2, "fourth": 3, "fifth": 4}
_AMOUNTS = {"most", "least", "more", "less", "few"}
_ANY_SIZE = _AMOUNTS | {"high", "low", "big", "large", "small", "great", "top"}


class Scale(NamedTuple):
    column: Column
    largest: bool  # Does the largest value win?


def scale_asked(work: Selection) -> Scale | Stuck | None:
    """The column that the question compares rows by, if it does. Its words are used up."""
    degrees = [
        each
        for each in work.left
        if each.is_degree
        and not work.names_a_field(each)
        and mentions(each, work.tools[-1].topic) < 2
    ]
    if not degrees or not work.rows or not (work.table.is_list or len(work.rows) > 1):
        return None
    if not work.table.complete:
        return Stuck("I have seen only some of the entries, so I cannot compare them all.")
    degree = next((each for each in degrees if each.lower not in {"first", "last"}), degrees[0])
    before = set(work.left)
    scale = _scale(work, degree)
    cells = [row.get(scale.column.key) for row in work.rows] if scale else []
    sizes = [amount(each) for each in cells if not is_empty(each) or each == 0]
    if (
        not scale
        or not all(sizes)
        or len({(each.kind, each.right.unit) for each in sizes if each}) != 1
    ):
        return Stuck(f'I cannot tell which field "{degree.text}" compares.')
    # A table of rivers has a column of continents, but does not say which continent is biggest.
    noun = work.best([each for each in work.fields if each.kind == "text"], [degree.right])
    if (
        noun
        and noun is not work.title
        and (work.table.is_titled or len(set(map(str, noun.cells))) < len(noun.cells))
    ):
        return Stuck(f"The rows do not measure each {noun.key}.")
    work.use(degree)
    work.use_words("or", "than")
    work.compared = scale.column
    work.choosing |= before - set(work.left)
    return scale


def keep_best(work: Selection, scale: Scale) -> None:
    """Keep the rows that come first, or second for "the second longest"."""
    ordinals = [each for each in work.left if each.lower in _ORDINALS and each.right.is_degree]
    place = _ORDINALS[ordinals[0].lower] if ordinals else 0
    work.use(*ordinals)
    sizes = [
        (found.value, row) for row in work.rows if (found := amount(row.get(scale.column.key)))
    ]
    ranked = sorted({size for size, _ in sizes}, reverse=scale.largest)
    work.rows = [row for size, row in sizes if size in ranked[place : place + 1]]


def _scale(work: Selection, term: Term) -> Scale | None:
    root = re.sub("i?e(?:st|r)$", "", term.lower)
    plain, direction = comparative(term.lower) or (root, "less" if root == "worst" else "more")
    largest = direction in {"more", "later"}
    if plain in _AMOUNTS and term.right.lower in DIRECTIONS:  # "the least heavy"
        work.use(term.right)
        plain, direction = term.right.lower, DIRECTIONS[term.right.lower]
        largest = largest == (direction in {"more", "later"})
    numbers = work.measures()
    if plain in {"old", "young"} and (age := work.best(numbers, read_terms("age"))):
        return Scale(age, not largest)
    if direction in {"earlier", "later"}:
        years = [each for each in numbers if work.fit(each, read_terms("year born founded"))]
        times = work.measures("date") or years or work.measures("time")
        column = (
            times[0]
            if len(times) == 1
            else work.best(times, work.left, read_terms("date start depart created"))
        )
        work.use(
            *(
                each
                for each in (column.named_by(work.left) if column else ())
                if each.is_verb or work.asks in {"which", "who"}
            )
        )
        return Scale(column, largest) if column else None
    adjective = (
        ()
        if plain in _ANY_SIZE - {"big", "large", "small"}
        else read_terms(f"{plain} {plain}y {plain[:-1]}")
    )
    after = [
        each
        for each in outwards(term, "right", 2)
        if each in work.left and mentions(each, work.noun) < 2
    ]
    elsewhere = [each for each in work.left if each.left.tag != "wh"]
    wordings = (after, adjective) if plain in _ANY_SIZE else (adjective, after)
    column = work.best(
        numbers,
        *wordings,
        elsewhere,
        read_terms("height" * (plain in {"high", "low"} and not after)),
    )
    if plain in {"fast", "quick", "slow"} and not (
        column and work.fit(column, read_terms("speed")) > 1
    ):
        column, largest = work.best(numbers, read_terms("duration")), not largest
    if not column and plain in _ANY_SIZE and not after:
        column = (
            numbers[0] if len(numbers) == 1 else work.best(numbers, read_terms("size total amount"))
        )
    # "The highest price" asks for the price, and "the tea with the highest price" for the tea.
    asks_for_a_row = (
        work.asks in {"which", "who"}
        or "or" in work.said
        or (
            work.table.is_titled and work.title is not None and bool(work.title.named_by(work.left))
        )
        or any(
            mentions(each, work.noun) and not (column and column.named_by([each]))
            for each in work.left
        )
    )
    if column and (
        asks_for_a_row
        or len(column.named_by(work.left))
        < len([each for each in work.left if work.names_a_field(each)])
        or "than" in work.said
        or work.goal.slot
    ):
        work.use(*column.named_by(work.left))
    return Scale(column, largest) if column else None
