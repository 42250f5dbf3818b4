"""Read a tool's result into tables of records, whether it is JSON, a repr, rows or a sentence."""

import ast
import csv
import json
import re
import warnings
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from react_kit.english.lexicon import UNITS
from react_kit.english.terms import (
    DATA,
    EDGE,
    STATE_WORDS,
    SYNONYMS,
    Term,
    outwards,
    read_terms,
    words_of,
)
from react_kit.english.words import Words
from react_kit.spelling import sentences

Row = dict[str, Any]  # Nested keys are joined with a space: "loan card".

MAX_LENGTH = 200_000  # Characters of one result.
VALUE, TEXT = (
    "value ",
    "text ",
)  # The keys of a result that is one bare value, and of its whole text.

_ENVELOPE = {"ok", "success", "status", "data", "result", "response", "error", "message"}
_STATED = re.compile(
    r"\b(?:The|Its|Their|His|Her|Your) (\w+(?: \w+)?) (?:is|are) ([^,;]{1,40}?)\.(?= [A-Z]|$)"
)
_TITLE = re.compile(r"\[([^\[\]\n]{1,200})\] ")
_FIELD = re.compile(r"([^\W\d][\w /'()%$.-]{0,40}?)(?:: +| ?= ?)(.+?)\.?")
_NEXT_FIELD = re.compile(r" ?[;,|] (?=[^\W\d][\w ]{0,40}(?:: | ?=))")
_WHOLE_TABLE = re.compile(r'All \d+ (?:entries for "(.*)")?')
_PARTIAL = re.compile(r'(?i)only the first \d|"(?:has_more|truncated)": true|"next\w*": ["\d]')
_FAILED = re.compile(
    r"(?i)\W*(?:nothing|none\b|null\b|unknown|error\b|sorry|invalid|failed)"
    r"|[^.\n]{0,80}?\b(?:not found|does ?n[o']t exist|could ?n[o']t|can ?not|can't|unable to"
    r"|no such|no (?:\w+ ){0,2}(?:results?|rows?|match\w*|data|information|records?|found))|no "
    r"|.{0,80}\bno such\b"
)


@dataclass(frozen=True)
class Table:
    """Records of one kind. A single record is a table of one row that is no list."""

    name: str  # The key that it was under, if any.
    rows: list[Row]
    is_list: bool = False
    complete: bool = True  # Half a list cannot be counted.
    is_prose: bool = False
    is_titled: bool = False  # It is a search's list of "[Title] ..." lines.
    arguments: tuple[str, ...] = ()  # Keys that come from the call, and not from its result.
    links: tuple[str, ...] = ()  # Keys whose values another tool takes.

    def given(self, arguments: Row) -> "Table":
        """With the call's arguments in each row, since a result often leaves out its own id."""
        if self.is_prose:  # A sentence often repeats what it was asked about.
            echoes = {str(each).lower() for each in arguments.values()}
            kept = [
                {k: v for k, v in row.items() if k == VALUE or str(v).lower() not in echoes}
                for row in self.rows
            ]
            return replace(replace(self, rows=kept, is_prose=False).given(arguments), is_prose=True)
        added = {spaced(name): value for name, value in arguments.items()}
        rows = [row | {k: v for k, v in added.items() if k not in row} for row in self.rows]
        own = [
            key
            for key in added
            if all(str(row[key]).lower() == str(added[key]).lower() for row in rows)
        ]
        return replace(self, rows=rows, arguments=tuple(own))


def is_id(key: str) -> bool:
    return (
        key.split()[-1:] in (["id"], ["ids"], ["number"], ["no"], ["sku"], ["ref"])
        and "phone" not in key
    )


def key_words(key: str) -> Words:
    """The words of a key. One such as "from" stands for "sender"."""
    return words_of(DATA["fields"].get(key, key))


def is_empty(cell: Any) -> bool:
    return not cell or str(cell).lower() in {"no", "none", "null", "false", "(nothing)", "-", "0"}


def amount(cell: Any) -> Term | None:
    """The number, date or time that a cell is, with its unit to the right of it."""
    is_plain = isinstance(cell, str | int | float) and not isinstance(cell, bool)
    return _amount(str(cell)) if is_plain and len(str(cell)) <= 40 else None


@lru_cache(maxsize=20_000)
def _amount(text: str) -> Term | None:
    first, *rest = read_terms(re.sub(r"(?i)^minus ", "-", text)) or [EDGE]
    if first.kind == "date" and rest and rest[-1].kind == "time":
        return replace(first, value=f"{first.value} {rest[-1].value}")
    words = [each for each in rest if not each.unit and each.kind != "symbol"]
    is_undated = first.kind == "date" and not re.match(r"(?:\d{4})?-", first.value)
    is_plain = len(words) < 2 and all(each.kind == "word" for each in words) and not is_undated
    return first if is_plain and first.kind in {"number", "date", "time"} else None


def show(cell: Any) -> str:
    """A cell as a person would write it."""
    if isinstance(cell, list):
        return ("; " if any(isinstance(each, dict) for each in cell) else ", ").join(
            map(show, cell)
        )
    if isinstance(cell, dict):
        return ", ".join(f"{spaced(key)}: {show(value)}" for key, value in cell.items())
    if isinstance(cell, bool) or cell is None:
        return {True: "yes", False: "no", None: "none"}[cell]
    return "; ".join(str(cell).strip().splitlines())


def failure(text: str) -> str:
    """What went wrong, if a result reports an error or finds nothing. Otherwise nothing."""
    data = read_data(text)
    if isinstance(data, dict):
        failed = data.get("error") or data.get("status") == "error"
        failed = failed or data.get("success") is False or data.get("ok") is False
        return str(data.get("error") or data.get("message") or text) if failed else ""
    return text if isinstance(data, str) and not _TITLE.match(text) and _FAILED.match(text) else ""


@lru_cache(maxsize=1024)  # Each turn's prompt repeats the earlier results.
def read_data(text: str) -> Any:
    """The data in JSON or in a Python repr. Any other text is returned as it is."""
    text = re.sub(
        r"(?s)\A<(\w+)>\s*(.*?)\s*</\1>\Z", r"\2", text.strip()
    )  # As mark_untrusted wraps it.
    if len(text) > MAX_LENGTH or not re.match(r"[\[{(]|-?\d|\w+\(|(?i:true|false)$", text):
        return text
    try:
        data, end = json.JSONDecoder(parse_constant=str).raw_decode(text)
        if end == len(text) or (
            text[end] == "\n" and isinstance(data, dict | list) and text[end + 1] not in "{["
        ):
            return data  # Any text after it is passed over.
        return [json.loads(line) for line in text.splitlines()] if isinstance(data, dict) else text
    except (ValueError, RecursionError):
        pass
    try:
        with warnings.catch_warnings(action="ignore"):
            return _literal(
                ast.parse(re.sub(r"<\w+\.\w+: ('[^']*'|\d+)>", r"\1", text), mode="eval").body
            )
    except (ValueError, SyntaxError, RecursionError, MemoryError, TypeError):
        return text


def _literal(node: ast.expr) -> Any:
    """Like ast.literal_eval, with Order(id=5) as a dict, and date(2027, 3, 4) as its text."""
    match node:
        case ast.List(items) | ast.Tuple(items) | ast.Set(items):
            return [_literal(each) for each in items]
        case ast.Dict(keys, values):
            return {str(_literal(k)): _literal(v) for k, v in zip(keys, values, strict=True) if k}
        case ast.Call(_, [], keywords) if keywords:
            return {str(each.arg): _literal(each.value) for each in keywords}
        case ast.Call(function, arguments) if "date" in ast.unparse(function):
            year, month, day, *time = map(_literal, arguments)
            clock = f" {time[0]:02}:{time[1]:02}" if len(time) > 1 else ""
            return f"{year}-{month:02}-{day:02}{clock}"
        case ast.Call(ast.Name("Decimal"), [argument]):
            return float(_literal(argument))
    value = ast.literal_eval(node)
    if not isinstance(value, str | int | float | None):
        raise ValueError("not plain data")
    return value


@lru_cache(maxsize=1024)
def read_tables(text: str) -> tuple[Table, ...]:
    """Every table in a result, outermost first."""
    if len(text) > MAX_LENGTH:
        return ()
    data = read_data(text)
    try:
        found = _from_text(data) if isinstance(data, str) else _from_data(data, "")
    except RecursionError:
        return ()
    return tuple(replace(each, complete=False) if _PARTIAL.search(text) else each for each in found)


def _from_data(data: Any, name: str) -> list[Table]:
    if isinstance(data, list):
        data = [read_data(each) if isinstance(each, str) and "(" in each else each for each in data]
        return [Table(name, [_row(each) for each in data], is_list=True)]
    if not isinstance(data, dict):
        return [Table(name, [{VALUE: data}])]
    inner = [each for each in data.values() if isinstance(each, dict)]
    if len(inner) == 1 and data.keys() <= _ENVELOPE:
        return _from_data(inner[0], name)
    lists = [key for key, value in data.items() if isinstance(value, list)]
    if (
        len(lists) == 1
        and data.keys() - {*lists} <= _ENVELOPE | {"count"}
        and all(isinstance(each, dict) for each in data[lists[0]])
    ):
        return _from_data(data[lists[0]], spaced(lists[0]))
    tables = [Table(name, [_row(data)])]
    if _is_an_index(data):
        key = name.removesuffix("s") or "name"
        tables.insert(0, Table(name, [{key: k} | _row(v) for k, v in data.items()], is_list=True))
        return tables
    for key, value in data.items():
        if isinstance(value, list | dict):
            tables += [each for each in _from_data(value, spaced(key)) if each.is_list]
    return tables


def _is_an_index(data: Row) -> bool:
    """Are its keys the names of things, as in {"Ada": 3, "Bo": 5}, and not the names of fields?"""
    kinds = {
        frozenset(v) if isinstance(v, dict) else float if type(v) is int else type(v)
        for v in data.values()
    }
    fields = [
        key for key in data if any(w.stem in SYNONYMS or w.lower == "id" for w in words_of(key))
    ]
    is_of_records = all(isinstance(each, dict) for each in data.values())
    return len(data) > 1 and len(kinds) == 1 and (is_of_records or 2 * len(fields) < len(data))


def _row(data: Any, prefix: str = "") -> Row:
    if not isinstance(data, dict):
        return {VALUE: data}
    row: Row = {}
    for key, value in data.items():
        key = f"{prefix}{spaced(key)}"
        if not isinstance(value, dict) or not value:
            row[key] = value
        elif not _is_an_index(value) or not any(isinstance(each, dict) for each in value.values()):
            row |= _row(value, f"{key} ")
    return row


def spaced(key: str) -> str:
    return re.sub(r"_+|(?<=[a-z])(?=[A-Z])", " ", key).strip().lower()


def _from_text(text: str) -> list[Table]:
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    whole = _WHOLE_TABLE.match(text)
    if whole or _TITLE.match(text):  # A search shows some of its pages, unless it says "All".
        rows = [row for line in lines if (row := _fields(_TITLE.sub("", line, count=1)))]
        return (
            [
                Table(
                    (whole and whole[1]) or "",
                    rows,
                    is_list=True,
                    complete=bool(whole),
                    is_titled=True,
                )
            ]
            if rows
            else []
        )
    if len(lines) > 1 and (rows := _grid(lines)):
        return [Table("", rows, is_list=True), Table("", [{TEXT: text}])]
    lines = [re.sub(r"^(?:[-*•]|\d+[.)]) ", "", line) for line in lines]
    records = [_fields(line) for line in lines]
    if len(listed := [each for each in records if len(each) > 1]) > 1:
        return [Table("", listed, is_list=True)]
    row = {key: value for record in records for key, value in record.items()}
    if len(lines) > 1:
        items = [{VALUE: line} for line in lines if not line.endswith(":")]
        is_alike = all(map(amount, row.values())) or all(
            each.lower() in STATE_WORDS for each in row.values()
        )
        others = (
            _from_data(row, "")[:1]
            if len(row) == len(lines) and is_alike and _is_an_index(row)
            else []
        )
        return [
            Table("", [row | {TEXT: text}]),
            *(others or [Table("", items, is_list=True)] * (len(row) < len(lines))),
        ]
    if len(row) > 1:
        return [Table("", [row | {TEXT: text}])]
    if len(text.split()) < 2 or not text:
        return [Table("", [{VALUE: text}])]
    return [Table("", [_amounts(text) | row | {VALUE: text}], is_prose=True)]


def _fields(line: str) -> Row:
    """The fields in "Town: Suva; Height: 53 m", or in "port = 80"."""
    if ": " not in line and "=" not in line:
        return {}
    line = re.sub(r": No\. (?=[A-Z])", ": No; ", line)  # Here it is not short for "number".
    parts = [part for sentence in sentences(line) for part in _NEXT_FIELD.split(sentence)]
    found = [each for part in parts if (each := _FIELD.fullmatch(part))]
    return {spaced(each[1]): each[2] for each in found if each[1].count(" ") < 5}


def _grid(lines: list[str]) -> list[Row]:
    """The rows of CSV text, or of a Markdown table."""
    mark = next((each for each in "|\t," if each in lines[0]), "")
    if not mark or ": " in lines[0]:
        return []
    lines = [line.strip("| ") for line in lines if line.strip("|-: ")]
    try:
        header, *rows = (
            [cell.strip() for cell in row] for row in csv.reader(lines, delimiter=mark)
        )
    except (csv.Error, ValueError):
        return []
    if any(len(row) != len(header) for row in rows) or re.search(r"\d", lines[0]):
        return []
    return [dict(zip(map(spaced, header), row, strict=True)) for row in rows]


def _amounts(sentence: str) -> Row:
    """The values in a sentence, each under the words beside it: "humidity 60%", or "9 °C"."""
    found: dict[str, list[str]] = {}
    sentence = re.sub(r"(?i)\bminus ", "-", sentence[:1000])
    for term in read_terms(sentence):
        if term.lower in STATE_WORDS and term.kind == "word":
            found.setdefault("status", []).append(term.text)
        elif term.is_value:
            unit = term.right if term.kind == "number" and term.right.unit else None
            unit = unit.right if unit and unit.unit == "degree" and unit.right.unit else unit
            said = sentence[term.start : (unit or term).end]
            if key := " ".join(dict.fromkeys(_labels(term, unit))):
                found.setdefault(key, []).append(said)
    stated = {key.lower(): value for key, value in _STATED.findall(sentence)}
    return {
        key: values[0]
        for key, values in found.items()
        if len(values) == 1 and values[0] not in stated.values()
    } | stated


def _labels(term: Term, unit: Term | None) -> list[str]:
    before = []
    for each in outwards(term, "left", 4):
        if each.kind == "word" and each.matters:
            before.append(each.lower)
        elif before or each.is_value:
            break
    if term.kind != "number":
        return [*before[:2], *[term.kind] * (term.kind in {"date", "time", "email"})]
    after = [each.lower for each in outwards(term, "right", 3) if each.kind == "word"][
        : 2 if not unit else 1
    ]
    measures = [UNITS[unit.lower].dimension] if unit and unit.lower in UNITS else []
    return [*before[:2], *(each for each in after if not each.startswith("°")), *measures]
