"""Write one SELECT for a goal, from the schema in a tool's description: `books(title, pages)`."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from react_kit.english.grammar import Phrase
from react_kit.english.lexicon import OPTIONAL, Lexicon, stems
from react_kit.english.words import Word, Words, content, spell
from react_kit.models.mock.acting.goals import Goal
from react_kit.models.mock.acting.rows import rankings_asked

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


def write_select(tables: list[Table], goal: Goal, lexicon: Lexicon) -> str:
    """Empty unless one table accounts for every word, since a dropped word is a wrong answer."""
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
    for scale, largest in rankings_asked(said, lexicon):  # "the heaviest book"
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
