"""Write one SELECT for a goal, from the schema in a tool's description: `books(title, pages)`."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from react_kit.english.grammar import Phrase, named
from react_kit.english.lexicon import (
    DATA,
    DIRECTIONS,
    OPTIONAL,
    Lexicon,
    comparative,
    listed,
    stems,
)
from react_kit.english.signatures import Signature
from react_kit.english.words import Word, Words, content, is_superlative, spell, word
from react_kit.models.mock.goals import Goal

_TABLE = re.compile(r"\b(\w++) ?\(((?>(?:\w++(?: \w++)?, ?)+)\w++(?: \w++)?)\)")
_AGGREGATES = {"total": "SUM", "average": "AVG", "mean": "AVG"}
_SAY_NOTHING = OPTIONAL | stems(["many", "much", "have", "database", "table", *_AGGREGATES])


class Table(NamedTuple):
    name: str
    columns: list[str]  # The first is taken to name the row.

    def column_for(self, wanted: Sequence[Word], lexicon: Lexicon) -> str:
        fits = [
            each for each in self.columns if all(w.among(content(each, lexicon)) for w in wanted)
        ]
        return min(fits, key=len, default="") if wanted else ""


def read_schema(description: str) -> list[Table]:
    if not re.search(r"\b(?:sql|sqlite|select)\b", description, re.I):
        return []
    return [
        Table(name, [column.split()[0] for column in columns.split(",")])
        for name, columns in _TABLE.findall(description)
    ]


def write_select(tool: Signature, goal: Goal, lexicon: Lexicon) -> str:
    """Empty unless one table accounts for every word, since a dropped word is a wrong answer."""
    if not goal.words:  # The grammar could not read it, so every word has to be in the schema.
        terms = [each for each in goal.terms if each.matters]
        if not terms or any(each.kind not in {"word", "name", "quoted"} for each in terms):
            return ""
        words = tuple(each.words[-1] for each in terms if not each.is_value)
        goal = replace(
            goal, words=words, given=[("", named(each.value)) for each in terms if each.is_value]
        )
    tables = read_schema(tool.spec.description)
    return next(filter(None, (_select(table, goal, lexicon) for table in tables)), "")


def _select(table: Table, goal: Goal, lexicon: Lexicon) -> str:
    own = content(table.name, lexicon)
    said, values = goal.words, []
    for _, each in goal.given:
        if each.is_description and each.words[-1].among(own):  # "The books" is no value to match.
            said += each.words
        else:
            values.append(each)
    if any(each.number or each.links for each in values):
        return ""
    source = _source(table, values, lexicon)
    names_the_rows = any(each.among(own) for each in said)
    for scale, largest in _scales(said, lexicon):  # "the heaviest book"
        if names_the_rows and (by := table.column_for(scale, lexicon)):
            order = "DESC" if largest else "ASC"
            return f"SELECT {table.columns[0]} {source} ORDER BY {by} {order} LIMIT 1"
    rest = [each for each in said if not each.among(own) and each.stem not in _SAY_NOTHING]
    if column := table.column_for(rest, lexicon):
        if functions := [_AGGREGATES[each.lower] for each in said if each.lower in _AGGREGATES]:
            return f"SELECT {functions[0]}({column}) {source}"  # "the average weight"
        if len(values) == 1:  # "the weight of Tides"
            its_row = f"{table.columns[0]} = {_literal(values[0], own)} COLLATE NOCASE"
            return f"SELECT {column} FROM {table.name} WHERE {its_row}"
        return f"SELECT {column} {source}" if values else ""
    if names_the_rows and not rest and re.search("how many|number of", goal.text, re.I):
        # With no row to count, it is likelier that the question was about something else.
        return f"SELECT {'NULLIF(COUNT(*), 0)' if values else 'COUNT(*)'} {source}"
    return ""


def _scales(words: Words, lexicon: Lexicon) -> list[tuple[Words, bool]]:
    """What "cheapest boat" or "most expensive boat" may measure, and whether the largest wins."""
    degree = comparative(words[0].lower) if len(words) > 1 and is_superlative(words[0]) else None
    if not degree:
        return []
    between, largest = words[1:-1], degree.direction in {"more", "later"}
    if between:
        falls = degree.plain in {"most", "least"} and DIRECTIONS.get(between[0].lower) == "less"
        return [(between, largest != falls)]
    if degree.plain in {"old", "young", "new"}:  # The oldest has the most age, and the first year.
        return [((word("age"),), not largest), ((word("year"),), largest)]
    names = DATA["sizes"].split() if degree.plain in listed("vague_sizes") else [degree.plain]
    return [((word(name, lexicon),), largest) for name in names]


def _source(table: Table, values: list[Phrase], lexicon: Lexicon) -> str:
    """We cannot know which column holds a value, so look for it in all of them."""
    if not values:
        return f"FROM {table.name}"
    columns = ", ".join(table.columns)
    schema = content(f"{table.name} {columns}", lexicon)
    tests = [f"{_literal(each, schema)} COLLATE NOCASE IN ({columns})" for each in values]
    return f"FROM {table.name} WHERE {' AND '.join(tests)}"


def _literal(value: Phrase, schema: Words) -> str:
    """In "the poetry shelf", the value is poetry if a column is called shelf."""
    own_words = [each for each in value.words if not each.among(schema)]
    text = value.name or spell(own_words or value.words) or value.text
    return "'" + text.replace("'", "''") + "'"
