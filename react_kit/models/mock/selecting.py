"""Answer from records: filter them, find the best, and pick, count or total a field.

Each step uses up the words that it understood. If any are left at the end, there is no answer.
"""

# ruff: noqa: E501, SIM102
import operator
import re
from collections.abc import Callable, Iterator
from decimal import Decimal
from typing import Any, NamedTuple

from react_kit.english.lexicon import DIRECTIONS, ENGLISH, RESTRICTIVE, comparative, stems
from react_kit.english.signatures import Signature
from react_kit.english.terms import (
    DATA,
    EDGE,
    STATE_WORDS,
    STATES,
    Term,
    has_pronoun,
    likeness,
    listed,
    mentions,
    outwards,
    read_terms,
    same_state,
    spelt,
    words_of,
)
from react_kit.english.words import Words, name_key
from react_kit.models.mock.arguments import key_fit
from react_kit.models.mock.goals import Goal, Stuck, Value
from react_kit.models.mock.records import TEXT, VALUE, Row, Table, amount, is_empty, is_id, show

ASKS = {asks: words_of(names) for asks, names in DATA["asks"].items()}
_LINKING, _TOTALLING = stems(listed("linking")), listed("totalling")
_STAGES = DATA["stages"].split()
_GENERIC = listed("generic")
_ORDINALS = {"second": 1, "third": 2, "fourth": 3, "fifth": 4}
_SIGNS = {">": operator.gt, "<": operator.lt, ">=": operator.ge, "<=": operator.le}
_ANY_SCALE = {
    "most",
    "least",
    "more",
    "less",
    "few",
    "high",
    "low",
    "big",
    "large",
    "small",
    "great",
}
_EXISTENCE = {
    "any",
    "anything",
    "there",
    "nothing",
    "no",
    "none",
    "empty",
    "something",
    "exist",
    "exists",
}


class Condition(NamedTuple):
    key: str
    holds: Callable[[Any], bool]
    terms: tuple[Term, ...]
    is_equality: bool = False


class Selection:
    """One goal, worked out on one table.

    After `answer`, `rows` are those that were chosen and `left` are the terms not understood.
    """

    def __init__(self, goal: Goal, table: Table, tools: list[Signature], placed: set[Term]) -> None:
        self.goal, self.table, self.tools, self.rows = goal, table, tools, table.rows
        self.left = [
            each for each in goal.terms if each not in placed and (each.matters or each.is_switch)
        ]
        self._use(*(each for each in self.left if each.lower == "if" and not goal.is_claim))
        self.keys = list(dict.fromkeys(key for row in table.rows for key in row))
        self.said = {each.lower for each in goal.terms}
        self.asks = what_is_asked(goal)
        self.known = tuple(each for tool in tools for each in tool.words) + words_of(table.name)
        self.noun = words_of(table.name) + tools[-1].topic
        self.expression = ""  # A sum that is still to be done.
        self.is_whole = False  # No field was asked for, so the answer is the record.
        self.is_only_an_id = False
        self.is_filtered = False
        self.choosing: set[Term] = set()  # The terms that chose the rows.
        self.key = ""  # The field that was picked.

    def answer(self) -> Value | Stuck:
        if self.goal.is_claim:
            return self._test()
        before = set(self.left)
        self._filter()
        found = self._best()
        self.choosing = before - set(self.left)
        found = found or self._read()
        if isinstance(found, Stuck) and found.is_final:
            return Stuck(found.reason)
        return self._unplaced(forgives_verbs=self._has_named_a_field) or found

    # Keys

    _has_named_a_field = False

    def _words(self, key: str) -> Words:
        """Those of a key. A bare value is whatever the tool says that it gives."""
        if key in (TEXT, VALUE):
            return (*self.tools[-1].gives, *words_of(f"{self.table.name} {key}"))
        return words_of(key)

    def _naming(self, key: str, terms: list[Term] | None = None) -> list[Term]:
        """The terms that name a key."""
        terms = self.left if terms is None else terms
        return [
            each
            for each in terms
            if each.kind in {"word", "name", "code"} and mentions(each, self._words(key))
        ]

    def _fit(self, key: str, terms: list[Term]) -> float:
        """How well these terms name a key. Words of the key that go unsaid count against it."""
        said = [each for term in self._naming(key, terms) for each in term.words]
        if key in {TEXT, VALUE}:
            return 0.9 * max((likeness(each, self._words(key)) for each in said), default=0)
        scores = [likeness(each, said) for each in self._words(key)]
        unsaid = [each for each, score in zip(self._words(key), scores, strict=True) if not score]
        if any(each.lower in listed("narrowing") for each in unsaid):
            return 0  # The old price is not the price.
        costs = [0.1 if each.lower == "name" or each.among(self.noun) else 0.2 for each in unsaid]
        return sum(scores) and sum(scores) - sum(costs)

    def _best_key(self, keys: list[str], terms: list[Term]) -> str:
        """The one key that these terms name best, or nothing."""
        scores = sorted(((self._fit(key, terms), key) for key in keys), reverse=True)
        is_clear = scores and scores[0][0] > 0 and (len(scores) == 1 or scores[0][0] > scores[1][0])
        return scores[0][1] if is_clear else ""

    def _cells(self, key: str) -> list[Any]:
        return [row[key] for row in self.rows or self.table.rows if row.get(key) is not None]

    def _kind(self, key: str) -> str:
        """Whether a key holds a "number", "date", "time", "flag" or "text"."""
        cells = [each for each in self._cells(key) if not is_empty(each) or each == 0]
        if cells and all(
            isinstance(each, bool) or str(each).lower() in {"yes", "no"} for each in cells
        ):
            return "flag"
        kinds = {found.kind if (found := amount(each)) else "text" for each in cells[:50]}
        return kinds.pop() if len(kinds) == 1 else "text"

    def _measures(self, kind: str = "number") -> list[str]:
        return [
            key
            for key in self.keys
            if self._kind(key) == kind and not is_id(key) and key not in self.table.arguments
        ]

    def _use(self, *terms: Term) -> None:
        self.left = [each for each in self.left if each not in terms]

    # Filters

    def _conditions(self, terms: list[Term]) -> Iterator[Condition]:
        """What these terms require of a row, in the order that they say it."""
        used: set[Term] = set()
        for term in terms:
            if term in used:
                continue
            if found := self._comparison(term) or self._equality(term, terms) or self._flag(term):
                denial = [each for each in outwards(found.terms[0], "left", 4) if each.is_denial]
                if denial and not (
                    self.goal.is_claim and self.table.is_list and denial[0].lower in _EXISTENCE
                ):
                    found = Condition(found.key, _negation(found.holds), (*found.terms, *denial))
                used.update(found.terms)
                yield found

    def _comparison(self, term: Term) -> Condition | None:
        """As in "more than 10 votes" or "starts before 18:00"."""
        if term.kind != "compare" or not term.right.is_value:
            return None
        bound = term.right
        keys = self._measures(bound.kind) + (
            self._measures("date") if bound.kind == "number" and 999 < bound.value < 3000 else []
        )
        beside = [each for each in outwards(bound, "right", 2) if each.kind == "word"]
        adjective = (
            read_terms(degree.plain) if (degree := comparative(term.lower.split()[0])) else ()
        )
        key = self._best_key(keys, beside) or self._best_key(keys, [*self.left, *adjective])
        key = key or (keys[0] if len(keys) == 1 else "")
        if not key and bound.right.unit in {"USD", "EUR", "GBP"}:
            key = self._best_key(keys, list(read_terms("price total amount")))
        units = {found.right.unit for each in self._cells(key) if (found := amount(each))} - {
            "",
            "degree",
        }
        if not key or (units and bound.right.unit not in {"", "degree", *units}):
            return None

        def holds(cell: Any) -> bool:
            if not (found := amount(cell)):
                return False
            size = (
                int(found.value[:4])
                if found.kind != bound.kind and found.value[:4].isdigit()
                else found.value
            )
            return isinstance(size, str) == isinstance(bound.value, str) and bool(
                _SIGNS[term.value](size, bound.value)
            )

        unit = [bound.right] if bound.right.unit else []
        is_asked_for = [
            each for each in self._naming(key) if each.left.lower in {"many", "total", "average"}
        ]
        return Condition(
            key,
            holds,
            (term, bound, *unit, *(each for each in self._naming(key) if each not in is_asked_for)),
        )

    def _equality(self, term: Term, terms: list[Term]) -> Condition | None:
        """A value that some rows hold, or a word of one. The longest and most exact match wins."""
        best: tuple[float, Condition] | None = None
        if (
            self.goal.is_claim
            and not self.table.is_list
            and term.lower in STATE_WORDS
            and sum(str(cell).lower() in STATE_WORDS for cell in self.rows[0].values()) > 1
        ):
            return None  # It takes more care to tell which field is meant.
        beside = [
            each
            for each in (*outwards(term, "left", 4), *outwards(term, "right", 2))
            if each in self.left
        ]
        for key in self.keys:
            named = [
                each
                for each in self._naming(key, beside)
                if each is not term and each.left.tag != "wh"
            ]
            if key == TEXT or (
                term.kind == "number"
                and not (named or is_id(key) or "year" in key or self._kind(key) == "date")
            ):
                continue
            items = [
                item
                for cell in self._cells(key)
                for item in (cell if isinstance(cell, list) else [cell])
            ]
            matches = {
                str(item): found for item in items if (found := self._match(term, str(item), terms))
            }
            if not matches:
                continue
            closeness, run = max(matches.values(), key=lambda pair: pair[0])
            texts = {text for text, (each, _) in matches.items() if each == closeness}
            score = closeness + 0.5 * bool(named) + 0.1 * (key == self._title_key())
            if not best or score > best[0]:
                labelled = [
                    each
                    for each in named
                    if (self.table.is_list or self.goal.is_claim)
                    and not any(
                        mentions(each, words_of(other)) > mentions(each, self._words(key))
                        for other in self.keys
                    )
                ]
                best = score, Condition(key, _one_of(texts), (*run, *labelled), is_equality=True)
        return best[1] if best else None

    def _match(
        self, term: Term, cell: str, terms: list[Term]
    ) -> tuple[float, tuple[Term, ...]] | None:
        """How closely the terms from this one on match a cell, and which terms do."""
        if term.kind in {"number", "date", "time"}:
            said = str(term.value)
            is_part = term.kind != "number" or (len(said) == 4 and cell[4:5] == "-")
            if (
                cell.removesuffix(".0") == said
                or ((found := amount(cell)) and found.value == term.value)
                or (is_part and said in cell)
            ):
                return 2, (term,)
            return None
        said = name_key(str(term.value or term.text))
        if said == name_key(cell) or same_state(term.lower, cell.lower()):
            return 2, (term,)
        if term.kind != "word":
            is_part = term.is_value and said and f" {said} " in f" {name_key(cell)} "
            return (1, (term,)) if is_part else None
        own = [each.stem for each in words_of(cell[:200])]
        run = []
        for each in terms[terms.index(term) :]:
            if each.kind != "word" or not all(w.stem in own for w in each.words):
                break
            run.append(each)
        if not run:
            return None
        if len(own) == sum(len(each.words) for each in run) and not re.search(r"\d", cell):
            return 1 + len(own), tuple(run)
        names_something_else = (
            term.is_verb
            or term.is_degree
            or mentions(term, self.noun) == 2
            or any(mentions(term, words_of(key)) == 2 for key in self.keys)
        )
        return None if names_something_else and len(run) == 1 else (0.5 + len(run) / 10, tuple(run))

    def _flag(self, term: Term) -> Condition | None:
        """As in "available", "unassigned" or "with no owner"."""
        if term.kind != "word" or not (self.table.is_list or self.goal.is_claim):
            return None
        flags = [key for key in self.keys if self._kind(key) == "flag"]
        is_denied = any(each.is_denial or each.lower == "out" for each in outwards(term, "left", 3))
        is_held = (
            term.left.lower in {"in", "with"}
            and term.right.kind != "word"
            and not term.right.is_value
            and term.right.kind != "compare"
        )
        if key := self._best_key(self.keys if is_denied or is_held else flags, [term]):
            if mentions(term, self.noun) == 2 and key not in flags:
                return None
            is_out = term.left.left.lower == "out"
            return Condition(key, lambda cell: is_empty(cell) == is_out, (term, *self._naming(key)))
        plain = re.sub("^(?:un|in)", "", term.lower)
        if plain != term.lower and (key := self._best_key(self.keys, list(read_terms(plain)))):
            return Condition(key, is_empty, (term,))
        opposites = [
            each
            for line in STATES
            if len(line) < 4 and any(term.lower in state for state in line)
            for state in line
            for each in state
            if term.lower not in state
        ]
        if key := self._best_key(flags, list(read_terms(" ".join(opposites)))):
            return Condition(key, is_empty, (term,))  # What is not done is pending.
        return None

    def _filter(self) -> None:
        conditions = list(self._conditions(self.left))
        if not self.table.is_list and len(self.rows) == 1:
            # There is nothing to choose. Words that describe the record are accounted for.
            for each in conditions:
                if each.holds(self.rows[0].get(each.key)) and not self._is_a_field(each.terms[0]):
                    self._use(*each.terms)
            return
        if has_pronoun(self.goal.terms) or self.goal.slot:
            conditions += self._conditions_meant(conditions)
        self._apply(conditions)

    def _is_a_field(self, term: Term) -> bool:
        return term.kind == "word" and any(mentions(term, self._words(key)) for key in self.keys)

    def _conditions_meant(self, stated: list[Condition]) -> list[Condition]:
        """Which row "it" is: the one that something said earlier names."""
        if len(self.rows) < 2 or any(
            each.terms[0].is_value and each.is_equality for each in stated
        ):
            return []
        for said in (self.goal.told, *self.goal.context) if has_pronoun(self.goal.terms) else ():
            terms = [each for each in said if each.is_value] or [
                each for each in said[1:] if each.matters and each.lower not in STATE_WORDS
            ]
            found = [
                each
                for each in self._conditions(terms)
                if each.is_equality and sum(each.holds(row.get(each.key)) for row in self.rows) == 1
            ]
            if found:
                return [each for each in found if each.key == found[0].key]
        return []

    def _apply(self, conditions: list[Condition]) -> None:
        """Values for one key are alternatives, and their rows come in the order they were named."""
        for key in dict.fromkeys(each.key for each in conditions):
            own = [each for each in conditions if each.key == key]
            if options := [each for each in own if each.is_equality]:
                chosen = {
                    id(row): row
                    for each in options
                    for row in self.rows
                    if each.holds(row.get(key))
                }
                self.rows = list(chosen.values())
            self.rows = [
                row
                for row in self.rows
                if all(each.holds(row.get(key)) for each in own if not each.is_equality)
            ]
            self._use(*(term for each in own for term in each.terms))
            if len(options) > 1:
                self._use(*(each for each in self.left if each.lower == "or"))
            self.is_filtered = True

    # The best of several

    def _best(self) -> Value | Stuck | None:
        """Keep the cheapest row, or answer "How much cheaper is A than B?"."""
        degrees = [
            each
            for each in self.left
            if (each.is_degree or each.lower in {"best", "worst", "top"})
            and mentions(each, self.tools[-1].topic) < 2
        ]
        degrees = [
            each
            for each in degrees
            if not any(likeness(each.words[0], words_of(key)) == 2 for key in self.keys)
        ]
        if "difference" in self.said and len(self.rows) == 2:
            return self._difference(self._best_key(self._measures(), self.left), None)
        if not degrees or not (self.table.is_list or len(self.rows) > 1) or not self.rows:
            return None
        degree = next((each for each in degrees if each.lower not in {"first", "last"}), degrees[0])
        key, largest, used = self._scale(degree)
        sizes = [found for row in self.rows if (found := amount(row.get(key)))]
        if not self.table.complete:
            return Stuck(
                "I have seen only some of the entries, so I cannot compare them all.", is_final=True
            )
        if (
            not sizes
            or len({(each.kind, each.right.unit) for each in sizes}) > 1
            or len(sizes) < len([each for each in self._cells(key) if not is_empty(each)])
        ):
            return Stuck(f'I cannot tell which field "{degree.text}" compares.', is_final=True)
        self._use(degree, *used, *(each for each in self.left if each.lower in {"or", "than"}))
        if "than" in self.said:
            return self._difference(key, largest)
        place = _ORDINALS.get(degree.left.lower, 0)
        self._use(*[degree.left] * bool(place))
        ranked = sorted({each.value for each in sizes}, reverse=largest)
        self.rows = [
            row
            for row in self.rows
            if (found := amount(row.get(key))) and found.value in ranked[place : place + 1]
        ]
        self.is_filtered, self.compared = True, key
        if self.asks in {"much", "many"} or (
            used and degree.right in used and self.asks != "which" and not self._mentions_the_rows()
        ):
            self.left += [
                each for each in used if not self._best_key(self.keys, self.left)
            ]  # "the highest price"
        return None

    compared = ""

    def _mentions_the_rows(self) -> bool:
        return self.asks == "who" or any(mentions(each, self.noun) for each in self.left)

    def _scale(self, term: Term) -> tuple[str, bool, list[Term]]:
        """The key that a comparative measures, whether more of it wins, and the words that say so."""
        plain, direction = comparative(term.lower) or (
            re.sub("i?e(?:st|r)$", "", term.lower),
            "less" if term.lower == "worst" else "more",
        )
        largest, used = direction in {"more", "later"}, []
        if plain in {"most", "least", "more", "less"} and term.right.lower in DIRECTIONS:
            plain, direction, used = term.right.lower, DIRECTIONS[term.right.lower], [term.right]
            largest = largest == (direction in {"more", "later"})
        after = [
            each for each in outwards(term, "right", 3) if each in self.left and each.kind == "word"
        ]
        numbers, adjective = (
            self._measures(),
            [*read_terms(plain), *read_terms(plain + "y"), *read_terms(term.lower)],
        )
        if direction in {"earlier", "later"}:
            if plain in {"old", "young"} and (
                key := self._best_key(numbers, list(read_terms("age")))
            ):
                return key, not largest, used
            for keys in (
                self._measures("date"),
                [
                    key
                    for key in numbers
                    if self._best_key([key], list(read_terms("year born founded")))
                ],
                self._measures("time"),
            ):
                key = self._best_key(keys, self.left) or (
                    keys[0]
                    if len(keys) == 1
                    else self._best_key(keys, list(read_terms("date start depart created")))
                )
                if key:
                    return key, largest, used + [each for each in self._naming(key) if each.is_verb]
            return "", largest, used
        if key := self._best_key(numbers, after):
            if plain in _ANY_SCALE or not self._best_key(numbers, adjective):
                return key, largest, used + self._naming(key, after)
        if plain not in _ANY_SCALE - {"big", "large", "small"} and (
            key := self._best_key(numbers, adjective)
        ):
            takes_time = plain in {"fast", "quick", "slow"} and not mentions(
                read_terms("speed")[0], words_of(key)
            )
            return key, largest != takes_time, used
        if plain in {"fast", "quick", "slow"}:
            return self._best_key(numbers, list(read_terms("duration"))), not largest, used
        if key := self._best_key(numbers, [each for each in self.left if each.left.tag != "wh"]):
            return key, largest, used + self._naming(key)
        if plain in _ANY_SCALE:
            return (
                (
                    numbers[0]
                    if len(numbers) == 1
                    else self._best_key(numbers, list(read_terms("size total amount")))
                ),
                largest,
                used,
            )
        return (
            (
                numbers[0]
                if numbers == [VALUE] and adjective and mentions(adjective[0], self.known)
                else ""
            ),
            largest,
            used,
        )

    def _difference(self, key: str, largest: bool | None) -> Value | Stuck:
        key = key or next(iter(self._measures()), "") * (len(self._measures()) == 1)
        sizes = [found.value for row in self.rows if (found := amount(row.get(key)))]
        if len(sizes) != 2:
            return Stuck("I need two amounts to compare.")
        self._use(
            *self._naming(key),
            *(each for each in self.left if each.lower == "difference" or each.unit),
        )
        self._has_named_a_field = True
        if self.goal.is_claim:
            return self._verdict(sizes[0] != sizes[1] and (sizes[0] > sizes[1]) == largest, key)
        if isinstance(sizes[0], str):
            return Stuck("I cannot subtract dates.", is_final=True)
        first, second = (
            sorted(sizes, reverse=True) if largest is None else sizes if largest else sizes[::-1]
        )
        return self._sum(f"{first} - {_operand(second)}", key)

    # The value that is asked for

    def _read(self) -> Value | Stuck:
        if self.asks == "many" and (count := self._count()):
            return count
        if not self.rows:
            return Stuck("Nothing in the result fits.")
        keys = self._keys_asked()
        if isinstance(keys, Stuck):
            return keys
        if (
            len(self.rows) > 1
            and len(keys) == 1
            and self._kind(keys[0]) == "number"
            and (total := self._total(keys[0]))
        ):
            return total
        if len(self.rows) > 1 and not self.table.complete:
            return Stuck("I have seen only some of the entries.", is_final=True)
        if keys and any(
            row.get(key) is None or row[key] in ([], "") for row in self.rows for key in keys
        ):
            return Stuck(f"The result has no value for {keys[0]}.", is_final=True)
        return self._priced(keys) or self._values(keys)

    def _count(self) -> Value | Stuck | None:
        """The number of rows, or of items in a field. None if a field holds the number itself."""
        first = next(
            (
                each.right
                for each in self.goal.terms
                if each.lower == "many" or (each.lower == "of" and each.left.lower == "number")
            ),
            None,
        )
        counted = [
            each
            for each in ((first, *outwards(first, "right", 2)) if first else self.left)
            if each.kind == "word" and not each.is_verb
        ]
        self._use(*(each for each in self.left if each.lower in {"count", "number"}))
        exact = [
            key
            for key in self.keys
            if not is_id(key)
            and any(mentions(each, words_of(key)) == 2 for each in counted if each in self.left)
        ]
        are_rows = (
            any(mentions(each, self.noun + self.tools[-1].gives) for each in counted)
            or not self._measures()
        )
        if not self.table.is_list:
            key = (
                self._best_key(
                    [key for key in self.keys if isinstance(self.rows[0].get(key), list)], self.left
                )
                if len(self.rows) == 1
                else ""
            )
            self._use(*self._naming(key))
            return self._number(len(self.rows[0][key]), key) if key else None
        if any(self._kind(key) == "number" for key in exact):
            return None
        if not are_rows and (
            self._best_key(self._measures(), self.left)
            or self._best_key(self._measures(), list(read_terms("quantity")))
        ):
            return None
        if not self.table.complete:
            return Stuck(
                "I have seen only some of the entries, so I cannot count them.", is_final=True
            )
        self._use(
            *(each for each in self.left if each.lower in _TOTALLING or mentions(each, self.noun))
        )
        key = self._best_key(
            [key for key in self.keys if key != VALUE],
            [each for each in counted if each in self.left],
        )
        if key and not (are_rows and not exact):  # "How many customers" counts each one once.
            self._use(*self._naming(key, counted))
            cells = [
                item
                for row in self.rows
                for cell in [row.get(key)]
                for item in (cell if isinstance(cell, list) else [cell])
            ]
            return self._number(len({str(each) for each in cells if each is not None}), key)
        return self._number(len(self.rows), spelt(counted))

    def _keys_asked(self) -> list[str] | Stuck:
        """The fields to answer with. With none, the answer is the rows themselves."""
        keys = [key for key in self.keys if self._suits(key)]
        terms = [
            each for each in self.left if not (each.lower in _TOTALLING and self._totals(each))
        ]
        if self.table.is_list and not self.goal.slot:  # "Which orders" asks for no field.
            terms = [
                each
                for each in terms
                if mentions(each, self.noun) < 2
                or (
                    self._fit(self._best_key(keys, [each]) or "id", [each]) >= 2
                    and len(self.rows) == 1
                    and self.asks != "which"
                )
                or self._best_key(keys, [each]) == VALUE
            ]
        scores = sorted(
            ((self._fit(key, terms) + self._expected(key), key) for key in keys),
            key=lambda pair: -pair[0],
        )
        best = [key for score, key in scores if score > 0 and score == scores[0][0]]
        if (
            not best
            and self.is_filtered
            and len(self.rows) == 1
            and VALUE in keys
            and len(self.keys) - len(self.table.arguments) == 2
            and self.asks != "which"
        ):
            best = [VALUE]  # Of {"Ada": 3, "Bo": 5}.
        if not best:
            only = (
                self._measures()
                if self.asks in {"much", "many"}
                or self.said & (_TOTALLING | {"average"})
                or (
                    self.goal.slot
                    and self.goal.slot.is_numeric
                    and self.goal.slot.takes != "id"
                    and VALUE in self.keys
                )
                else []
            )
            if len(only) == 1 and not self.goal.is_for_a_change:
                return only
            if (self.asks in {"", "which", "in"} and not self.goal.slot) or (
                self.asks == "who" and self.table.is_list
            ):
                return []
            return Stuck(f"The result has no field for that. It has {', '.join(self.keys)}.")
        if len(best) > 1 and (self.goal.slot or len(best) > 3 or self._fit(best[0], terms) < 1.5):
            coordinated = "and" in self.said and len(
                {tuple(self._naming(key, terms)) for key in best}
            ) == len(best)
            if not coordinated:
                return Stuck(f"That could mean {' or '.join(best)}.")
        named = [each for key in best for each in self._naming(key, terms)]
        is_generic = len(words_of(best[0])) == 1 and any(
            best[0] == each.lower for each in ASKS.get(self.asks, ())[:3]
        )
        self._has_named_a_field = (
            any(not each.is_verb for each in named) or is_generic or bool(named and self.asks)
        )
        self._use(*(each for each in named if self._is_best_named_by(each, best, keys)))
        # "The name and email" asks for two fields.
        while (
            "and" in self.said
            and not self.goal.slot
            and (
                more := self._best_key(
                    [key for key in keys if key not in best],
                    [
                        each
                        for each in self.left
                        if {
                            each.left.lower,
                            each.right.lower,
                            each.left.left.lower,
                            each.right.right.lower,
                        }
                        & {"and", ","}
                    ],
                )
            )
        ):
            best.append(more)
            self._use(*self._naming(more))
        self.key = best[0]
        self.is_only_an_id = (
            self.asks in {"who", "which"}
            and is_id(best[0])
            and "id" not in self.said
            and not self.goal.slot
        )
        order = {each: n for n, each in enumerate(self.goal.terms)}
        return sorted(
            best,
            key=lambda key: min(
                (order[each] for each in self._naming(key, list(order))), default=0
            ),
        )

    def _is_best_named_by(self, term: Term, chosen: list[str], keys: list[str]) -> bool:
        """In "the manager's name", "manager" is not used up by a key that only resembles it."""
        own = max(mentions(term, self._words(key)) for key in chosen)
        return (
            own == 2
            or term.is_verb
            or not any(
                mentions(term, words_of(key)) == 2
                for key in keys
                if key not in self.table.arguments
            )
        )

    def _totals(self, term: Term) -> bool:
        """Is this "total" a sum to do, and not the name of a field?"""
        return len(self.rows) > 1 and bool(
            self._best_key(
                self._measures(),
                [each for each in self.left if each is not term and mentions(each, self.noun) < 2],
            )
        )

    def _suits(self, key: str) -> bool:
        """Is this key's value of the right type for the question?"""
        kind, slot = self._kind(key), self.goal.slot
        if key in self.table.arguments and not slot:
            return False
        if slot:
            return not slot.is_numeric or kind == "number"
        if self.asks in {"much", "many", "how"}:
            return not is_id(key) and (
                kind not in {"flag", "date"}
                and (
                    kind != "text"
                    or self.asks == "how"
                    or key == VALUE
                    or not self._cells(key)
                    or bool(re.search(r"\d", str(self._cells(key)[0])))
                )
            )
        if self.asks == "when":
            return kind != "flag" and (
                kind in {"date", "time"}
                or key == VALUE
                or any(each.among(ASKS["when"]) for each in words_of(key))
                or bool(re.match(r"[12]\d{3}$", str(next(iter(self._cells(key)), ""))))
            )
        if self.asks in {"who", "where"}:
            return kind == "text" or (
                kind == "number"
                and self._fit(key, list(read_terms("days"))) == 0
                and (is_id(key) or key in self.table.links)
            )
        return True

    def _expected(self, key: str) -> float:
        """Evidence for a key from the question word, or from the parameter that it is to fill."""
        words, slot = self._words(key), self.goal.slot
        if slot:
            fits = sum(
                likeness(each, words)
                for each in slot.words
                if each.lower not in {"name", "title"} or len(slot.words) == 1
            )
            as_a_key = key_fit(
                slot, key, next(iter(self._cells(key)), None), words if key == VALUE else self.noun
            )
            if slot.takes == "id" or (as_a_key and not slot.is_numeric):
                return 2 * as_a_key or -9
            is_typed = slot.takes in {"date", "time"} and self._kind(key) == slot.takes
            is_the_text = slot.takes == "text" and key in {TEXT, VALUE}
            hinted = (
                any(mentions(each, words) == 2 for each in self.goal.hints if each.kind == "word")
                and key not in self.table.arguments
                and not is_id(key)
            )
            is_the_row = (
                slot.takes in {"path", "name", ""}
                and not slot.is_numeric
                and self.table.is_list
                and key == self._title_key()
                and any(
                    each.among(self.noun)
                    for each in (*slot.words, *words_of("file" * (slot.takes == "path")))
                )
            )
            return (
                1.2 * fits
                + is_typed
                + is_the_text
                + is_the_row
                + 1.5 * hinted * (slot.is_numeric or fits > 0)
                - 0.01 * len(words) * bool(fits)
            )
        wanted = ASKS.get(
            "much"
            if self.asks in {"", "which"}
            and self.said & (_TOTALLING | {"average"})
            and len(self.rows) > 1
            else self.asks,
            (),
        )
        ranks = [n for n, each in enumerate(wanted) if likeness(each, words) == 2] or [
            20 for each in wanted if likeness(each, words)
        ]
        if self.asks == "when" and self._kind(key) in {"date", "time"}:
            return 0.9 + 0.05 * (self._kind(key) == "date") + 0.01 * bool(ranks)
        if (
            self.asks == "who"
            and key in {"name", "title"}
            and not any(each.among(ASKS["who"]) for each in self.noun)
            and any(each.among(ASKS["who"][1:]) for other in self.keys for each in words_of(other))
        ):
            return 0  # The name of a pet or a song is no answer to "who".
        if self.asks == "who" and ranks and key not in {"name", VALUE}:
            return 0.8 - 0.3 * is_id(key) + 0.15 * key.endswith("name")
        return 0.9 - ranks[0] / 100 if ranks else 0

    def _total(self, key: str) -> Value | Stuck | None:
        is_mean = bool(self.said & {"average", "mean"})
        in_all = re.search(
            r"(?i)\b(?:in all|between them|add(?:s|ed)? up|spen[dt]|owe)\b", self.goal.text
        )
        is_sum = (
            self.said & _TOTALLING
            or in_all
            or (self.asks == "many" and self.table.is_list and "each" not in self.said)
        )
        if self.goal.slot or not (is_mean or is_sum):
            return None
        sizes = [found for row in self.rows if (found := amount(row.get(key)))]
        if (
            not self.table.complete
            or len(sizes) < len(self.rows)
            or len({each.right.unit for each in sizes}) > 1
        ):
            return Stuck(f"I do not have a comparable {key} for every entry.", is_final=True)
        self._use(
            *(each for each in self.left if each.lower in _TOTALLING | {"average", "mean", "add"})
        )
        total = " + ".join(_operand(each.value) for each in sizes)
        return self._sum(f"({total}) / {len(sizes)}" if is_mean else total, key)

    def _priced(self, keys: list[str]) -> Value | None:
        """What 6 tickets cost is 6 times the price of one."""
        counts = [
            each
            for each in self.left
            if each.kind == "number"
            and not each.right.unit
            and (each.right.is_value or each.right.lower.endswith("s") or each.right.lower == "of")
        ]
        if (
            len(counts) != 1
            or len(keys) != 1
            or len(self.rows) != 1
            or mentions(read_terms("price")[0], self._words(keys[0])) != 2
        ):
            return None
        if not (price := amount(self.rows[0][keys[0]])):
            return None
        self._use(
            counts[0],
            *(
                each
                for each in self.left
                if each.lower in _TOTALLING or each.lower in {"units", "copies"}
            ),
        )
        return self._sum(f"{counts[0].value} * {price.value}", keys[0])

    def _sum(self, expression: str, key: str) -> Value:
        self.expression = expression
        cells = [f"{self._label(row)}: {show(row.get(key))}" for row in self.rows[:6]]
        return Value(
            expression,
            rows=self.rows,
            said=f"That is {'; '.join(cells)}." if len(self.rows) <= 6 else "",
        )

    def _number(self, count: int, what: str) -> Value:
        return Value(
            str(count), number=str(count), data=count, rows=self.rows, said=f"I count {count}."
        )

    def _values(self, keys: list[str]) -> Value:
        self._use(
            *(
                each
                for each in self.left
                if each.lower == "each"
                or (each.lower in _TOTALLING and len(self.rows) == 1 and keys != [VALUE])
                or (each.lower == "else" and self.table.is_list)
            )
        )
        if self.table.is_list and keys in ([], [self._title_key()]) and not self.goal.slot:
            self.is_whole = not keys and not self.is_filtered
            texts = [self._label(row, keys == []) for row in self.rows]
            text = ", ".join(texts) if all("," not in each for each in texts) else "; ".join(texts)
            extra = (
                f", whose {self.compared} is {show(self.rows[0].get(self.compared))}"
                if self.compared
                else ""
            )
            return Value(
                text, name=text, data=text, rows=self.rows, said=f"That gives {text}{extra}."
            )
        if not keys and self.compared:
            text = ", ".join(map(self._label, self.rows))
            return Value(text, name=text, data=text, rows=self.rows, said=f"That gives {text}.")
        if not keys:
            self.is_whole = True
            keys = (
                [TEXT]
                if TEXT in self.keys
                else [VALUE]
                if VALUE in self.keys
                else [key for key in self.keys if key not in self.table.arguments]
            )
        texts = [
            show(row.get(keys[0]))
            if len(keys) == 1
            else ", ".join(f"{key}: {show(row.get(key))}" for key in keys)
            for row in self.rows
        ]
        data = [row.get(keys[0]) for row in self.rows]
        if len(texts) > 1:
            text = "; ".join(
                f"{self._label(row)}: {each}" for row, each in zip(self.rows, texts, strict=True)
            )
            return Value(text, name=text, data=data, rows=self.rows)
        said = (
            ""
            if len(keys) > 1 or keys[0] in {VALUE, TEXT}
            else f"The {keys[0]} {'are' if isinstance(data[0], list) else 'is'} {texts[0].rstrip('.')}."
        )
        is_a_number = type(data[0]) in {int, float} and len(keys) == 1
        number = f"{Decimal(str(data[0])):f}" if is_a_number else ""
        return Value(
            texts[0],
            name="" if is_a_number else texts[0],
            number=number,
            data=data[0],
            rows=self.rows,
            said=said,
        )

    def _title_key(self) -> str:
        """The key that says which row is which."""
        varying = [
            key
            for key in self.table.arguments
            if len({str(row.get(key)) for row in self.table.rows}) > 1
        ]
        names = [
            key
            for key in self.keys
            if key.split()[-1:] in (["name"], ["title"])
            and (" " not in key or words_of(key)[0].among(self.noun))
        ]
        return next(iter([*varying, *names, *self.keys[:1]]), "")

    def _label(self, row: Row, in_full: bool = False) -> str:
        """What to call a row. In full, that is both its name and its id."""
        title = self._title_key()
        others = [
            key
            for key in self.keys
            if is_id(key) != is_id(title)
            and key not in self.table.arguments
            and (is_id(title) <= (self._kind(key) == "text"))
        ]
        if not in_full or not others or (not is_id(title) and others[0] != self.keys[0]):
            return show(row.get(title))
        return f"{show(row.get(title))} ({show(row.get(others[0]))})"

    # Yes or no

    def _test(self) -> Value | Stuck:
        is_a_list = self.table.is_list
        is_about_existence = is_a_list and bool(self.said & _EXISTENCE)
        conditions = list(self._conditions(self.left))
        if len(self.rows) > 1 and not is_about_existence:
            conditions[:0] = self._conditions_meant(conditions)
        if "than" in self.said and not any(each.kind == "compare" for each in self.left):
            self._apply(conditions)
            return (
                self._unplaced(True)
                if (found := self._best()) and self._unplaced(True)
                else found or Stuck("I need two amounts to compare.")
            )  # type: ignore[return-value]
        bound = next(
            (
                each
                for each in self.left
                if each.kind == "compare" and mentions(each.right.right, self.noun)
            ),
            None,
        )
        if is_a_list and bound:  # "more than 2 orders"
            self._apply([each for each in conditions if bound not in each.terms])
            self._use(bound, bound.right)
            return self._checked(_SIGNS[bound.value](len(self.rows), bound.right.value), "")
        # The first conditions say which row is meant, and the others are what is claimed of it.
        conditions.sort(
            key=lambda each: (
                not (
                    each.is_equality
                    and sum(each.holds(row.get(each.key)) for row in self.rows) == 1
                    and each.terms[0].lower not in STATE_WORDS
                )
            )
        )
        while conditions and (
            is_about_existence
            or (
                is_a_list and (len(self.rows) > 1 or (not self.is_filtered and len(conditions) > 1))
            )
        ):
            self._apply([conditions.pop(0)])
        if is_a_list and (is_about_existence or not (conditions or self._predicate())):
            denials = [each for each in self.left if each.is_denial or each.lower == "empty"]
            if (
                has_pronoun(self.goal.terms) and not self.table.arguments and not self.is_filtered
            ) or (
                not is_about_existence
                and (
                    has_pronoun(self.goal.terms)
                    or (not self.is_filtered and not self.table.arguments)
                )
            ):
                return Stuck("I cannot tell which entry is meant.")
            self._use(*denials, *(each for each in self.left if each.lower in _EXISTENCE))
            return self._checked(bool(self.rows) != bool(denials), "")
        if len(self.rows) != 1:
            return Stuck("I cannot tell which entry is meant.")
        row = self.rows[0]
        self._use(*(term for each in conditions for term in each.terms))
        verdicts = [(each.holds(row.get(each.key)), each.key, True) for each in conditions]
        if self._predicate() and (verdict := self._test_the_rest(row)):
            verdicts.append(verdict)
        if (
            not verdicts
            and isinstance(row.get(VALUE), bool)
            and self._naming(VALUE, list(self.goal.terms))
        ):
            verdicts.append((row[VALUE], VALUE, True))
        if not verdicts or any(
            row.get(key) is None and key in self._measures() for _, key, _ in verdicts
        ):
            return self._unplaced(False) or Stuck("The result does not settle that.")
        holds, key, is_sure = next((each for each in verdicts if not each[0]), verdicts[-1])
        return self._checked(holds, key, is_sure)

    def _predicate(self) -> list[Term]:
        """The terms left that could be what is claimed."""
        return [
            each for each in self.left
            if not each.is_denial and (each.lower in STATE_WORDS or not (mentions(each, self.noun) and not any(self._fit(key, [each]) >= 2 for key in self.keys if key not in self.table.arguments)))
            and not (each.is_verb and each.words[0].stem in _LINKING)
        ]  # fmt: skip

    def _test_the_rest(self, row: Row) -> tuple[bool, str, bool] | None:
        """A claim that no cell bears out: "it has shipped", "the owner is Bo", "it has fines"."""
        terms = self._predicate()
        keys = [key for key in self.keys if key not in self.table.arguments]
        denials = [each for each in self.left if each.is_denial]
        states = [each for each in terms if each.lower in STATE_WORDS]
        key = self._best_key(keys, [each for each in terms if each not in states])
        others = [each for each in terms if each not in self._naming(key)]
        held = [
            k
            for k in ([key] if key and len(others) == 1 else keys)
            if str(row.get(k)).lower() in STATE_WORDS or k.split()[-1] in {"status", "state"}
        ]
        rivals = [k for k in held for each in states if _rules_out(str(row[k]).lower(), each.lower)]
        rivals += [
            k for k in held for each in states if same_state(str(row[k]).lower(), each.lower)
        ]
        if len(rivals) > 1:  # The lock, or the light? What was said before may tell.
            rivals = [
                found
                for said in self.goal.context[:1]
                if (found := self._best_key(rivals, list(said)))
            ]
        holds, is_sure = False, True
        if states and len(rivals) == 1 and len(others) == 1:
            key, cell = rivals[0], str(row[rivals[0]]).lower()
            stages = [
                next((n for n, stage in enumerate(_STAGES) if same_state(each, stage)), -1)
                for each in (others[0].lower, cell)
            ]
            holds = same_state(others[0].lower, cell)
            if 0 <= stages[0] < stages[1]:  # What is delivered has been shipped.
                holds, is_sure = True, any(each.tag == "have" for each in self.goal.terms)
        elif (
            len(held) == 1
            and len(others) == 1
            and others[0].kind in {"word", "small"}
            and (key or ENGLISH.is_past(others[0].lower) or states)
        ):
            key, is_sure = held[0], False
        elif key and len(others) == 1 and others[0].is_value and key not in {VALUE, TEXT}:
            pass  # The field holds some other value.
        elif [each.lower for each in others] == ["empty"] and (key or VALUE in row or TEXT in row):
            key = key or (TEXT if TEXT in row else VALUE)
            holds = is_empty(row[key])
        elif (
            (key := key or self._best_key(keys, terms))
            and not set(terms) - set(self._naming(key))
            and self._can_be_had(key, terms)
        ):
            holds, others = not is_empty(row.get(key)), []
        else:
            return None
        self._use(*others, *denials, *self._naming(key))
        return holds != bool(denials), key, is_sure

    def _can_be_had(self, key: str, terms: list[Term]) -> bool:
        """ "It has fines" asks if a field is empty. "It is cold" does not."""
        if self._kind(key) == "flag" or not self._cells(key):
            return True
        is_had = self.said & {
            "has",
            "have",
            "any",
            "owe",
            "owes",
            "in",
            "on",
            "there",
            "left",
        } or ENGLISH.is_past(terms[0].lower)
        return (
            bool(is_had)
            and terms[0].lower not in DIRECTIONS
            and key not in {VALUE, TEXT}
            and str(self._cells(key)[0]).lower() not in STATE_WORDS
        )

    def _checked(self, holds: bool, key: str, is_sure: bool = True) -> Value | Stuck:
        if self.table.is_list and not self.table.complete and not (holds and self.rows):
            return Stuck("I have seen only some of the entries.")
        return self._unplaced(forgives_verbs=False) or self._verdict(holds, key, is_sure)

    def _verdict(self, holds: bool, key: str, is_sure: bool = True) -> Value:
        cells = " against ".join(show(row.get(key)) for row in self.rows)
        said = (
            f"the {'result' if key in {VALUE, TEXT} else key} is {cells or 'empty'}"
            if key
            else f"I count {len(self.rows)}"
        )
        text = (
            f"{'Yes' if holds else 'No'}, {said}." if is_sure else f"{said[0].upper()}{said[1:]}."
        )
        return Value(
            text,
            name=text,
            data=holds,
            rows=self.rows,
            said=f"{said[0].upper()}{said[1:]}.",
            is_sure=is_sure,
        )

    # Accounting

    def _unplaced(self, forgives_verbs: bool) -> Stuck | None:
        """A verb may only tie together what was understood. Any other word could change the meaning."""
        in_the_text = (
            words_of(str(self.rows[0].get(VALUE, ""))) if self.table.is_prose and self.rows else ()
        )
        left = []
        for term in self.left:
            is_another_field = any(
                mentions(term, words_of(key)) == 2
                for key in self.keys
                if key not in self.table.arguments
            ) and not mentions(term, self.noun)
            is_known = term.kind in {"word", "name", "date"} and (
                mentions(term, (*self.known, *in_the_text))
                or (term.unit and self._is_the_unit(term))
            )
            if (
                is_known
                and self.is_whole
                and not self.table.is_prose
                and TEXT not in self.keys
                and VALUE not in self.keys
            ):
                is_known = mentions(term, self.noun + self.tools[-1].gives[:3])
            if (
                is_known
                and term.kind == "word"
                and (
                    term.words[0].stem in RESTRICTIVE or term.is_degree or term.lower in STATE_WORDS
                )
            ):
                is_known = mentions(term, (*self.known, *in_the_text)) == 2 and not (
                    self.table.is_list
                    and term.lower in STATE_WORDS
                    and not mentions(term, self.noun)
                )
            is_generic = term.lower in _GENERIC and (
                term.left.tag == "wh"
                or (term.left.kind == "word" and term.left.matters and term.left not in self.left)
            )
            is_generic = is_generic or (
                term.kind == "word" and term.words[0].kind == "work" and "title" in self.keys
            )
            if not term.matters or is_generic or (is_known and not is_another_field):
                continue
            is_linking = (
                term.kind == "word"
                and term.words[0].stem in _LINKING
                and (term.is_verb or ENGLISH.is_inflected(term.lower))
            )
            # In "the email of whoever manages Bo", the verb leads to another record.
            leads_on = len(self.tools) == 1 and any(
                each.lower in {"who", "whoever", "that"} and each.left is not EDGE
                for each in outwards(term, "left", 3)
            )
            is_loose = (
                forgives_verbs
                and not self.goal.is_for_a_change
                and term.is_verb
                and term.left is not EDGE
                and not leads_on
                and (len(self.rows) == 1 or not self.table.is_list)
            )
            if not (is_linking or is_loose):
                left.append(term)
        self.left = left
        words = " or ".join(f'"{each.text.strip(chr(34))}"' for each in left[:3])
        return Stuck(f"I could not place {words}.") if left else None

    def _is_the_unit(self, term: Term) -> bool:
        """Do the records give this unit, or give no unit at all for "how many degrees"?"""
        units = {
            found.right.unit
            for key in self.keys
            for cell in self._cells(key)[:1]
            if (found := amount(cell))
        }
        return term.unit in units or term.unit == "degree"


def what_is_asked(goal: Goal) -> str:
    """The question word: who, where, when, which, much, many, how, "in" (what is in it), or nothing."""
    if goal.slot:
        return ""
    for term in goal.terms:
        if term.lower == "how" and term.right.lower in {"much", "many"}:
            return term.right.lower
        if (term.lower == "count" and term.left is EDGE) or (
            term.lower,
            term.right.lower,
            term.left.lower,
        ) in {("number", "of", "the"), ("number", "of", "total")}:
            return "many"
        if term.lower == "what" and term.right.lower == "time":
            return "when"
        if term.lower == "what" and (term.right.lower, term.right.right.lower) == ("is", "in"):
            return "in"
        if (
            term.tag == "wh"
            and term.lower != "that"
            and (term.left is EDGE or term.left.tag == "preposition")
        ):
            is_a_measure = term.lower == "how" and term.right.kind == "word"
            is_which = term.lower == "what" and term.right.kind == "word"
            asks = {
                "whose": "who",
                "whom": "who",
                "what": "which" * is_which,
                "how": "how" * is_a_measure,
            }
            if found := asks.get(term.lower, term.lower):
                return found
    return ""


def _rules_out(one: str, other: str) -> bool:
    families = [
        line
        for line in STATES
        if any(one in each for each in line) and any(other in each for each in line)
    ]
    return bool(families) and not same_state(one, other)


def _one_of(texts: set[str]) -> Callable[[Any], bool]:
    return lambda cell: not texts.isdisjoint(map(str, cell if isinstance(cell, list) else [cell]))


def _negation(holds: Callable[[Any], bool]) -> Callable[[Any], bool]:
    return lambda cell: not holds(cell)


def _operand(number: object) -> str:
    return f"({number})" if str(number).startswith("-") else str(number)
