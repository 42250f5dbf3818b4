"""One goal at work on one table: the rows still in play, and the words not yet understood."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from react_kit.english.asking import what_is_asked
from react_kit.english.lexicon import ENGLISH, RESTRICTIVE, stems
from react_kit.english.signatures import Signature
from react_kit.english.terms import (
    EDGE,
    STATE_WORDS,
    Term,
    likeness,
    listed,
    mentions,
    outwards,
    read_terms,
    same_state,
    words_of,
)
from react_kit.english.words import Words
from react_kit.models.mock.goals import Goal, Stuck, cannot_place
from react_kit.models.mock.records.reading import (
    TEXT,
    VALUE,
    Row,
    Table,
    amount,
    is_empty,
    is_id,
    key_words,
    show,
)

LINKING = stems(listed("linking"))
_GENERIC, _NARROWING = listed("generic"), listed("narrowing")


@dataclass(frozen=True, eq=False)
class Column:
    key: str
    words: Words  # Of its key. A bare value is whatever the tool says that it gives.
    cells: list[Any]
    is_argument: bool  # It comes from the call, and not from its result.

    @property
    def is_bare(self) -> bool:
        return self.key in {VALUE, TEXT}

    @cached_property
    def kind(self) -> str:
        """What it holds: "number", "date", "time", "flag", "list" or "text"."""
        cells = [
            each for each in self.cells[:50] if not is_empty(each) or each in (0, "0", "No", "no")
        ]
        if cells and all(str(each).lower() in {"true", "false", "yes", "no"} for each in cells):
            return "flag"
        if any(isinstance(each, list) for each in self.cells):
            return "list"
        kinds = {found.kind if (found := amount(each)) else "text" for each in cells}
        return kinds.pop() if len(kinds) == 1 else "text"

    def named_by(self, terms: Iterable[Term]) -> list[Term]:
        said = self.key.split()  # The "to" of "days to harvest" is a part of its name too.
        return [
            each
            for each in terms
            if self._is_named_by(each) or (each.kind == "small" and each.lower in said)
        ]

    def _is_named_by(self, term: Term) -> bool:
        # "In Fahrenheit" asks for a unit, and is no other word for the temperature.
        asks_for_a_unit = term.unit not in {"", "degree"} and term.left.lower == "in"
        return term.kind != "quoted" and mentions(term, self.words) > asks_for_a_unit


class Selection:
    """Each step narrows `rows`, and takes the terms that it understood out of `left`."""

    def __init__(self, goal: Goal, table: Table, tools: list[Signature], placed: set[Term]) -> None:
        self.goal, self.table, self.tools, self.rows = goal, table, tools, table.rows
        self.left = [
            each for each in goal.terms if each not in placed and (each.matters or each.is_switch)
        ]
        self.said = {each.lower for each in goal.terms}
        self.asks = "" if goal.slot else what_is_asked(goal.terms)
        self.noun = words_of(table.name) + tools[-1].topic  # What the rows are.
        self.columns = [
            self._column(key) for key in dict.fromkeys(key for row in table.rows for key in row)
        ]
        self.fields = [each for each in self.columns if not each.is_argument]
        if table.is_list and self.columns and not self.columns[0].is_bare:  # As `lot_no` does.
            self.noun += tuple(
                each
                for each in self.columns[0].words[:1]
                if each.lower not in _GENERIC | {"id", "title"}
            )
        self.choosing: set[Term] = set()  # The terms that chose the rows.
        self.compared: Column | None = None
        self.picked: list[Column] = []
        self.expression = ""  # A sum that is still to be done.

    def _column(self, key: str) -> Column:
        words = (
            (
                *self.tools[0 if key == VALUE and not self.table.is_list else -1].gives,
                *words_of(f"{self.table.name} {key}"),
            )
            if key in {VALUE, TEXT}
            else key_words(key)
        )
        cells = [row[key] for row in self.table.rows if row.get(key) is not None]
        return Column(key, words, cells, key in self.table.arguments)

    def use(self, *terms: Term) -> None:
        self.left = [each for each in self.left if each not in terms]

    def use_words(self, *words: str) -> None:
        self.left = [each for each in self.left if each.lower not in words]

    def measures(self, kind: str = "number") -> list[Column]:
        return [each for each in self.fields if each.kind == kind and not is_id(each.key)]

    def fit(self, column: Column, terms: Sequence[Term]) -> float:
        """How well terms name a column. Words of its key that go unsaid count against it."""
        naming = [
            each
            for each in column.named_by(terms)
            if column.is_bare or mentions(each, column.words) == 2 or mentions(each, self.noun) < 2
        ]
        said = [each for term in naming for each in term.words]
        scores = [likeness(each, said) for each in column.words]
        if column.is_bare:
            return (0.4 if column.key == TEXT else 0.9) * max(scores, default=0)
        unsaid = [each for each, score in zip(column.words, scores, strict=True) if not score]
        if not any(scores) or any(each.lower in _NARROWING for each in unsaid):
            return 0  # The old price is not the price.
        return sum(scores) - sum(
            0.1 if each.lower == "name" or each.among(self.noun) else 0.2 for each in unsaid
        )

    def best(self, columns: Sequence[Column], *wordings: Sequence[Term]) -> Column | None:
        """The one column that is named best, by the first of these wordings to single one out."""
        for terms in wordings:
            scores = [self.fit(each, terms) for each in columns]
            if (top := max(scores, default=0)) > 0 and scores.count(top) == 1:
                return columns[scores.index(top)]
        return None

    def names_a_field(self, term: Term) -> bool:
        """Is it the very word of some key?"""
        return any(mentions(term, each.words) == 2 for each in self.fields if not each.is_bare)

    @cached_property
    def title(self) -> Column | None:
        """The column that says which row is which."""
        varying = [
            each for each in self.columns if each.is_argument and len(set(map(str, each.cells))) > 1
        ]
        names = [
            each
            for each in self.columns
            if each.key.endswith(("name", "title"))
            and (" " not in each.key or each.words[0].among(self.noun))
        ]
        return next(iter([*varying, *names, *self.columns]), None)

    def label(self, row: Row, in_full: bool = False) -> str:
        """What to call a row. In full, that is both its name and its id."""
        title, first = self.title or self.columns[0], self.columns[0]
        texts = [each for each in self.fields if each.kind == "text" and not is_id(each.key)]
        others = (
            texts if is_id(title.key) else [first] * (is_id(first.key) and not first.is_argument)
        )
        name = show(row.get(title.key))
        return f"{name} ({show(row.get(others[0].key))})" if in_full and others else name

    def unplaced(self, forgives_verbs: bool) -> Stuck | None:
        """A verb may only tie together what was understood. Any other word may matter."""
        self.left = [
            each
            for each in self.left
            if each.matters
            and not self._is_explained(each)
            and not self._only_ties(each, forgives_verbs)
        ]
        return Stuck(f"I could not place {cannot_place(self.left)}.") if self.left else None

    def _is_explained(self, term: Term) -> bool:
        """Is it a word of the tool's own, or one that adds nothing to the word before it?"""
        if (
            term.lower in {"whole", "entire", "result"}
            or (term.lower == "worth" and self.compared)
            or (term.lower == "if" and not self.goal.is_claim)
        ):
            return True
        if (
            term.lower in {"after", "before", "per", "until"} and not self.table.is_list
        ):  # It may be the tool's own word.
            return term.lower == "per" or term.lower in self.tools[-1].spec.summary.lower().split()
        if term.lower in {"compare", "called"}:
            return bool(self.picked or self.compared)
        if term.lower == "behind":
            return self.asks not in {"much", "many", "how"}
        if (
            term.kind == "word"
            and term.left.unit
            and term.left.left.kind == "number"
            and term.left.left not in self.left
        ):
            return True  # The ball of "a 6 kg ball" only carries the value.
        if term.lower == "worth" and not (
            self.compared or any(each.named_by([term]) for each in self.picked)
        ):
            return False
        if term.kind not in {"word", "name", "date"}:
            return False
        follows = term.left.tag == "wh" or (term.left.kind == "word" and term.left not in self.left)
        if (
            term.lower in _GENERIC and follows and (term.lower, term.right.lower) != ("type", "of")
        ) or (
            term.kind == "word"
            and term.words[0].kind == "work"
            and self.table.is_titled
            and any(each.key in {"title", "name"} for each in self.columns)
        ):
            return True
        if term.unit == "degree" or (
            term.unit
            and any(
                term.unit == found.right.unit
                for each in self.picked
                for cell in each.cells[:1]
                if (found := amount(cell))
            )
        ):
            return True
        if (
            not self.picked
            and term.is_verb
            and not self.goal.is_claim
            and mentions(term, self.noun) < 2
        ):
            return any(mentions(term, tool.words) == 2 for tool in self.tools[:1])
        if self.names_a_field(term) and not mentions(term, self.noun):
            return False  # In "the email of the manager", the manager is another record.
        if (
            len(self.tools) > 1
            and any(
                each.is_bare and each not in self.picked and each.named_by([term])
                for each in self.fields
            )
            and not mentions(term, self.noun)
        ):
            return False
        known = (*self.noun, *(each for tool in self.tools for each in tool.words))
        if self.table.is_prose:
            known += words_of(str(self.table.rows[0][VALUE]))
        if not self.picked and term.lower.endswith("er") and not term.is_degree:
            # A tool that lists what is packed says nothing of the packer.
            known = tuple(each for each in known if not term.lower.startswith(f"{each.lower}er"))
        if term.lower in STATE_WORDS and self.table.is_list:
            return self._is_true_of_all(term)
        if (
            term.is_degree
            and term.right.kind == "word"
            and not term.right.is_verb
            and term.right.matters
        ):
            return all(mentions(each, self.tools[0].words) for each in (term, term.right))
        if term.unit and term.left.lower == "in":
            return any(f"unit {term.unit}" in each.senses for each in known)
        narrows = term.kind == "word" and (
            term.words[0].stem in RESTRICTIVE or term.is_degree or term.lower in STATE_WORDS
        )
        return mentions(term, known) > narrows or (term.lower == "times" and self.asks == "many")

    def _is_true_of_all(self, state: Term) -> bool:
        """Does the tool list only things in this state, as one for "free rooms" does?"""
        tool = self.tools[-1]
        said = [
            each.lower
            for each in words_of(f"{tool.name} {tool.spec.summary}")
            if each.lower in STATE_WORDS
        ]
        is_denied = any(each.is_denial for each in read_terms(tool.spec.summary))
        return bool(mentions(state, self.noun)) or (
            len(said) == 1 and same_state(state.lower, said[0]) != is_denied
        )

    def _only_ties(self, term: Term, forgives_verbs: bool) -> bool:
        if term.kind != "word" or term.left is EDGE:
            return False
        if term.words[0].stem in LINKING and (term.is_verb or ENGLISH.is_inflected(term.lower)):
            return True
        # In "the email of whoever manages Bo", the verb leads to another record.
        leads_on = len(self.tools) == 1 and any(
            each.lower in {"who", "whoever", "that"} and each.left is not EDGE
            for each in outwards(term, "left", 3)
        )
        has_many = (self.table.is_list and len(self.rows) != 1) or any(
            each.kind == "list" for each in self.picked
        )
        could_choose = has_many and (ENGLISH.is_past(term.lower) or term.lower in STATE_WORDS)
        return (
            forgives_verbs
            and term.is_verb
            and not (leads_on or could_choose or self.goal.is_for_a_change)
        )
