"""Fill a JSON Schema from a run: from its answer, its results, and what the user stated."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from react_kit.english.signatures import read_signature
from react_kit.english.terms import likeness, read_terms, words_of
from react_kit.models.mock.arguments import STRONG, argument, assignments
from react_kit.models.mock.goals import Goal
from react_kit.models.mock.records.reading import Row, amount, failure, read_tables, show, spaced
from react_kit.models.mock.scratchpad import succeeded
from react_kit.protocol.fitting import fit
from react_kit.protocol.moves import Action, Answer
from react_kit.protocol.schemas import Schema, options
from react_kit.protocol.tool_spec import ToolSpec
from react_kit.protocol.transcript import Transcript

FOR_THE_ANSWER = re.compile(
    r"(?:(?:final|short) )?(?:answer|response|reply|result|output|summary|message|text|value)"
)
_FOR_THE_THOUGHT = re.compile(r"reason(?:ing)?|explanation|thoughts?|rationale|justification")
_FOR_THE_TOOLS = re.compile(r"sources?|tools?(?: used| called)?")
_OPENS_WITH_A_NAME = re.compile(r"[A-Z]\w+(?:,| (?:is|was|has|and|lives|works)\b)")


class Unknown(Exception):
    """The schema requires a value that the run did not find."""


@dataclass
class _Record:
    row: Row
    tool: str  # The tool's name says what the row is of: get_customer's `name` is a customer's.


def fill(schema: Schema, transcript: Transcript, answer: Answer) -> dict[str, Any]:
    """An object that fits the schema. Raises Unknown rather than make up a required value."""
    # What it read on the way to giving up may be about anything.
    records = [] if answer.gives_up else list(_records(transcript, answer))
    return _Filler(transcript, answer).fill(schema, records)


@dataclass
class _Filler:
    transcript: Transcript
    answer: Answer

    def fill(self, schema: Schema, records: list[_Record], is_item: bool = False) -> dict[str, Any]:
        fields = {name: _plain(each) for name, each in schema.get("properties", {}).items()}
        found: dict[str, Any] = {}
        for name, field in fields.items():
            for value in self._values(spaced(name), field, records, is_item):
                with suppress(ValueError, OverflowError):
                    found[name] = _fitted(value, field)
                    break
        if not is_item and found.keys() != fields.keys():
            found = self._stated(schema) | found
            found |= self._answered({k: v for k, v in fields.items() if k not in found}, found)
        for name in schema.get("required", ()):
            if name not in found:
                found[name] = self._blank(name, schema.get("properties", {}).get(name))
        return {name: found[name] for name in fields if name in found}

    def _values(
        self, name: str, field: Schema, records: list[_Record], is_item: bool
    ) -> Iterator[Any]:
        """What might go in a field, best first."""
        is_list, item = field.get("type") == "array", _plain(field.get("items"))
        cells = _cells(name, records)
        if "properties" in field:
            with suppress(Unknown):
                yield self.fill(field, records, is_item)
        elif "properties" in item:
            yield from self._lists(name, item, records)
        elif is_list and (cells or (cells := _cells(name.removesuffix("s"), records))):
            yield [each for cell in cells for each in (cell if isinstance(cell, list) else [cell])]
        elif FOR_THE_ANSWER.fullmatch(name) and not is_item:
            yield self.answer.text
        elif cells:
            named = [each for each in cells if _is_in(each, self.answer.text)]
            yield from next((each for each in (cells, named) if len(each) == 1), ())
        elif _FOR_THE_THOUGHT.fullmatch(name):
            yield self.answer.thought
        elif _FOR_THE_TOOLS.fullmatch(name):
            yield ", ".join(dict.fromkeys(each.tool for each in records))
        elif name == "question" or len(field.get("enum", ())) == 1:
            yield field.get("enum", [self.transcript.question])[0]

    def _lists(self, name: str, item: Schema, records: list[_Record]) -> Iterator[list[Any]]:
        """An object for each record of one tool's, or for each record in a field of that name."""
        inner = [cell for cell in _cells(name, records) if isinstance(cell, list)]
        groups = [[_Record(row, name) for row in read_tables(repr(c))[0].rows] for c in inner[:1]]
        for tool in dict.fromkeys(each.tool for each in reversed(records)):
            groups.append([each for each in records if each.tool == tool])
        for group in groups:
            with suppress(Unknown):
                yield [self.fill(item, [each], is_item=True) for each in group]

    def _stated(self, schema: Schema) -> dict[str, Any]:
        """The values in the user's message, read as arguments are, but with no guessing."""
        tool = read_signature(ToolSpec.from_schema({"name": "note", "parameters": schema}))
        text = self.transcript.question[:2000].rpartition(": ")[2].strip("\"'")
        # At the start of a text, a capital does not mark a name. After another word it does.
        terms = read_terms(f"so {text}" if _OPENS_WITH_A_NAME.match(text) else text)
        found = next(assignments(tool, Goal("", "fact", terms=terms), ()))
        kinds = Counter(each.kind for each in terms if each.is_value)
        stated = {}
        for slot, given in found.values.items():
            kind = given[0].kind
            is_the_only_one = not self.transcript.turns and kinds[kind] == len(given)
            is_sure = kind != "phrase" and (found.evidence[slot] >= STRONG or is_the_only_one)
            values = [argument(slot, each) for each in given]
            if is_sure and not found.doubt and (slot.is_list or len(values) == 1):
                stated[slot.name] = values if slot.is_list else values[0]
        return stated

    def _answered(self, empty: dict[str, Schema], found: dict[str, Any]) -> dict[str, Any]:
        """The answer goes in the field that the question names, or in the only one."""
        question = re.sub(r"(?i)\bhow many\b", "count number", self.transcript.question)
        asked, text = words_of(question), self.answer.text
        named = [k for k in empty if all(likeness(each, asked) for each in words_of(spaced(k)))]
        names = named or ([] if found else list(empty))
        if len(names) == 1 and self.transcript.turns and not self.answer.gives_up:
            with suppress(ValueError, OverflowError):
                return {names[0]: _fitted(text, empty[names[0]])}
        return {}

    def _blank(self, name: str, field: Any) -> Any:
        if isinstance(field, dict) and field.get("default") is not None:
            return field["default"]
        kinds = [each.get("type") for each in options(field)]
        if "null" in kinds:
            return None
        if "array" in kinds and self.answer.gives_up:
            return []
        raise Unknown(f"I found no value for {name}. My answer is: {self.answer.text}")


def _records(transcript: Transcript, answer: Answer) -> Iterator[_Record]:
    """The rows of the results. Of a list, only those that the answer names."""
    specs = {each.name: each for each in transcript.tools}
    earlier = [turn for each in transcript.earlier[-1:] for turn in each.turns]
    for turn in filter(succeeded, transcript.turns or earlier):
        if isinstance(call := turn.move, Action) and not failure(turn.observation):
            arguments = specs.get(call.tool, ToolSpec(call.tool)).arguments(call.input)
            for table in read_tables(turn.observation):
                rows = table.given(arguments).rows
                if len(rows) > 1:
                    counts = Counter(show(cell) for row in rows for cell in row.values())
                    own = {c for c, n in counts.items() if n == 1 and _is_in(c, answer.text)}
                    rows = [row for row in rows if own & set(map(show, row.values()))]
                yield from (_Record(row, call.tool) for row in rows)


def _cells(name: str, records: list[_Record]) -> list[Any]:
    """The different values under the keys that best match a field's name."""
    wanted = {each.stem for each in words_of(name)}
    by_score: dict[int, dict[str, Any]] = {}
    for record in records:
        topic = {each.stem for each in words_of(spaced(record.tool))}
        for key, cell in record.row.items():
            own = {each.stem for each in words_of(key)}
            if key == name or (own and wanted):
                # "total" for total; "total" of get_order for order_total; "address city" for city.
                tests = key == name, own <= wanted <= own | topic, f" {key}".endswith(f" {name}")
                if True in tests:
                    by_score.setdefault(tests.index(True), {})[repr(cell)] = cell
    return list(by_score[min(by_score)].values()) if by_score else []


def _is_in(cell: Any, text: str) -> bool:
    said = show(cell)
    return said in text and bool(re.search(rf"(?<![\w.]){re.escape(said)}(?!\w|\.\d)", text))


def _plain(field: Any) -> Schema:
    """A field's schema, without the alternative of null."""
    return next((each for each in options(field) if each.get("type") != "null"), {})


def _fitted(value: Any, field: Schema) -> Any:
    """As `fit`, but "18 °C" may be 18, "Yes, it is" true, and "a, b and c" a list."""
    if isinstance(value, str) and field.get("type") == "boolean":
        value = re.split("[,.:]", value)[0]
    if isinstance(value, str) and field.get("type") == "array" and not value.startswith("["):
        value = [each for each in re.split(r"[,;] (?:and )?| and ", value) if each]
    if isinstance(value, str) and field.get("type") in ("integer", "number"):
        number = amount(value)
        value = number.value if number and number.kind == "number" else value
    return fit(value, field)
