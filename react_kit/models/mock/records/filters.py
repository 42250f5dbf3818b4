"""Find the conditions that a question puts on rows: "open", "over 10 votes", "with no owner"."""

import operator
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import takewhile
from typing import Any, NamedTuple

from react_kit.english.asking import ASKS
from react_kit.english.lexicon import ENGLISH, comparative
from react_kit.english.terms import (
    CURRENCIES,
    STATE_WORDS,
    STATES,
    Term,
    has_pronoun,
    mentions,
    outwards,
    read_terms,
    same_state,
    words_of,
)
from react_kit.english.words import name_key
from react_kit.models.mock.records.reading import TEXT, Row, amount, is_empty, is_id
from react_kit.models.mock.records.selection import Column, Selection

SIGNS = {">": operator.gt, "<": operator.lt, ">=": operator.ge, "<=": operator.le}


class Condition(NamedTuple):
    column: Column
    test: Callable[[Any], bool]
    terms: tuple[Term, ...]  # Those that state it.
    is_equality: bool = False

    def holds(self, row: Row) -> bool:
        return self.test(row.get(self.column.key))


def conditions(work: Selection, terms: Sequence[Term]) -> Iterator[Condition]:
    """What these terms require of a row, in the order that they say it."""
    used: set[Term] = set()
    for term in terms:
        if term in used:
            continue
        if found := _comparison(work, term) or _equality(work, term, terms) or _flag(work, term):
            denial = [
                each
                for each in outwards(term, "left", 4)
                if each.is_denial and each.lower != "nothing"
            ]
            used.update(found.terms)
            yield _denied(found, denial) if denial else found


def conditions_meant(work: Selection, stated: list[Condition]) -> list[Condition]:
    """Which row "it" is: the one that something said earlier names."""
    is_named = any(each.terms[0].is_value and each.is_equality for each in stated)
    if len(work.rows) < 2 or is_named or not has_pronoun(work.goal.terms):
        return []
    for said in work.goal.told, *work.goal.context:
        words = [each for each in said[1:] if each.matters and each.lower not in STATE_WORDS]
        found = [
            each
            for each in conditions(work, [each for each in said if each.is_value] or words)
            if singles_out(work, each)
        ]
        if found:
            return [each for each in found if each.column is found[0].column]
    return []


def singles_out(work: Selection, condition: Condition) -> bool:
    """Does it name one row, rather than say something that happens to be true of only one?"""
    is_a_name = condition.is_equality and condition.terms[0].lower not in STATE_WORDS
    return (
        is_a_name and condition.column.kind != "flag" and sum(map(condition.holds, work.rows)) == 1
    )


def narrow(work: Selection, found: Sequence[Condition]) -> None:
    """Values for one column are alternatives, and their rows come in the order they were named."""
    for column in dict.fromkeys(each.column for each in found):
        own = [each for each in found if each.column is column]
        if options := [each for each in own if each.is_equality]:
            work.rows = list(
                {id(row): row for each in options for row in work.rows if each.holds(row)}.values()
            )
        work.rows = [
            row for row in work.rows if all(each.holds(row) for each in own if not each.is_equality)
        ]
        work.choosing.update(term for each in own for term in each.terms)
        work.use(*work.choosing)
        work.use_words(*["or"] * (len(options) > 1))


def _denied(condition: Condition, denial: list[Term]) -> Condition:
    return Condition(
        condition.column, lambda cell: not condition.test(cell), (*condition.terms, *denial)
    )


def _comparison(work: Selection, term: Term) -> Condition | None:
    """As in "more than 10 votes" or "starts before 18:00"."""
    bound = term.right
    if term.kind != "compare" or not bound.is_value:
        return None
    is_a_year = bound.kind == "number" and 999 < bound.value < 3000
    columns = work.measures(bound.kind) + work.measures("date") * is_a_year
    degree = comparative(term.lower.split()[0])
    money = read_terms("price total amount" * (bound.right.unit in CURRENCIES.values()))
    column = work.best(
        columns,
        list(outwards(bound, "right", 2)),
        [*work.left, *read_terms(degree.plain if degree else "")],
        money,
    )
    is_the_only_one = len(columns) == 1 and columns[0].key not in {"count", "total"}
    if not (column := column or (columns[0] if is_the_only_one else None)):
        return None
    units = {found.right.unit for each in column.cells if (found := amount(each))} - {"", "degree"}
    if units and bound.right.unit not in {"", "degree", *units}:
        return None

    def test(cell: Any) -> bool:
        if not (found := amount(cell)):
            return False
        size = (
            int(found.value[:4])
            if is_a_year and re.match(r"\d{4}-", str(found.value))
            else found.value
        )
        return isinstance(size, str) == isinstance(bound.value, str) and SIGNS[term.value](
            size, bound.value
        )

    naming = [
        each
        for each in column.named_by(work.left)
        if each.left.lower not in {"many", "total", "average"}
    ]
    return Condition(column, test, (term, bound, *[bound.right] * bool(bound.right.unit), *naming))


def _equality(work: Selection, term: Term, terms: Sequence[Term]) -> Condition | None:
    """A value that some rows hold, or a word of one. The longest and most exact match wins."""
    beside = [
        each
        for each in (*outwards(term, "left", 4), *outwards(term, "right", 2))
        if each in work.left and each.left.tag != "wh"
    ]
    best: tuple[float, Condition] | None = None
    for column in work.columns:
        labels = [
            each
            for each in column.named_by(beside)
            if mentions(each, column.words) == 2 or not work.names_a_field(each)
        ]
        takes_numbers = labels or is_id(column.key) or "year" in column.key or column.kind == "date"
        if (
            column.key == TEXT
            or column.kind == "flag"
            or (term.kind == "number" and not takes_numbers)
        ):
            continue
        texts = dict.fromkeys(
            str(item)
            for cell in column.cells
            for item in _items(cell)
            if not isinstance(item, dict)
        )
        matches = {text: found for text in texts if (found := _match(work, term, text, terms))}
        if not matches:
            continue
        closeness, run = max(matches.values(), key=lambda pair: pair[0])
        score = closeness + 0.5 * bool(labels) + 0.1 * (column is work.title)
        if not best or score > best[0]:
            closest = {text for text, found in matches.items() if found[0] == closeness}
            said = (*run, *labels) if work.table.is_list or work.goal.is_claim else run
            best = score, Condition(column, _one_of(closest), said, is_equality=True)
    return best[1] if best else None


def _match(
    work: Selection, term: Term, cell: str, terms: Sequence[Term]
) -> tuple[float, tuple[Term, ...]] | None:
    """How closely the terms from this one on match a cell, and which terms do."""
    if term.kind in {"number", "date", "time"}:
        found, said = amount(cell), str(term.value)
        is_a_part = said in cell and (term.kind != "number" or cell.startswith(f"{said}-"))
        return (2, (term,)) if is_a_part or (found and found.value == term.value) else None
    said = name_key(str(term.value or term.text))
    if said == name_key(cell) or (term.kind == "word" and same_state(term.lower, cell.lower())):
        return 2, (term,)
    if term.kind != "word":
        return (
            (1, (term,))
            if term.is_value and said and f" {said} " in f" {name_key(cell)} "
            else None
        )
    own = [each.stem for each in words_of(cell[:200])]
    following = terms[terms.index(term) :]
    run = tuple(
        takewhile(lambda t: t.kind == "word" and all(w.stem in own for w in t.words), following)
    )
    if run and len(own) == sum(len(each.words) for each in run) and not re.search(r"\d", cell):
        return 1 + len(own), run
    means_more = (
        term.is_verb or term.is_degree or mentions(term, work.noun) == 2 or work.names_a_field(term)
    )
    return (0.5 + len(run) / 10, run) if len(run) > means_more else None


def _flag(work: Selection, term: Term) -> Condition | None:
    """As in "available", "in stock", "unassigned" or "with no owner"."""
    if term.kind != "word" or not (work.table.is_list or work.goal.is_claim):
        return None
    flags = [each for each in work.fields if each.kind == "flag"]
    is_out = term.left.left.lower == "out"
    is_held = term.left.lower in {"in", "with"} and not (
        term.right.matters or mentions(term, work.noun) == 2
    )
    is_lacked = is_out or (term.is_negated and mentions(term, work.noun) < 2)
    is_done_to = (
        ENGLISH.is_past(term.lower)
        and work.names_a_field(term)
        and work.asks in {"many", "which"}
        and not term.right.right.is_value
        and not term.left.is_degree
        and term.right.kind != "compare"
    )
    is_done_to = is_done_to and not any(
        each.left.lower == "many" and work.best(work.measures(), [each]) for each in work.left
    )
    column = work.best(work.fields if is_held or is_lacked or is_done_to else flags, [term])
    is_a_state = column and term.lower in STATE_WORDS and column.kind == "text"
    if column and (not is_a_state or column.words[-1].among(ASKS["who"])):
        return Condition(
            column, lambda cell: is_empty(cell) == is_out, (term, *column.named_by(work.left))
        )
    plain = re.sub("^(?:un|in)", "", term.lower)
    pairs = [
        line for line in STATES if len(line) < 4 and any(term.lower in state for state in line)
    ]
    opposites = " ".join(
        each for line in pairs for state in line if term.lower not in state for each in state
    )
    lacked = work.best(work.fields, read_terms(plain * (plain != term.lower))) or work.best(
        flags, read_terms(opposites)
    )
    return Condition(lacked, is_empty, (term,)) if lacked else None


def _items(cell: Any) -> list[Any]:
    return cell if isinstance(cell, list) else [cell]


def _one_of(texts: set[str]) -> Callable[[Any], bool]:
    return lambda cell: not texts.isdisjoint(map(str, _items(cell)))
