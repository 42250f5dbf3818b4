"""Fill a JSON Schema from a run: from its answer, and from the fields of its results."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from react_kit.protocol.fitting import fit
from react_kit.protocol.literals import read_literal
from react_kit.protocol.moves import Action, Answer
from react_kit.protocol.schemas import Schema, options
from react_kit.protocol.tool_spec import ToolSpec
from react_kit.protocol.transcript import Transcript


class Unknown(Exception):
    """The schema requires a value that the run did not find."""


def fill(schema: Schema, transcript: Transcript, answer: Answer) -> dict[str, Any]:
    rows = list(_rows(transcript))
    filled = {}
    for name, field in schema.get("properties", {}).items():
        is_list = any(each.get("type") == "array" for each in options(field))
        values = [row[key] for row in rows for key in (name, name[:-1]) if key in row]
        for value in [values] if is_list else [*values[-1:], answer.text, None]:
            with suppress(ValueError):
                filled[name] = fit(value, field)
                break
        else:
            raise Unknown(f"I found no value for {name}.")
    return filled


def forced_call(tools: Sequence[ToolSpec], transcript: Transcript) -> Action:
    for turn in reversed(transcript.turns):
        if isinstance(turn.move, Action) and turn.move.tool in [tool.name for tool in tools]:
            return Action(turn.move.tool, turn.move.input)
    return Action(tools[0].name, re.sub(r"\s+", " ", transcript.question))


def _rows(transcript: Transcript) -> Iterator[dict[str, Any]]:
    for turn in transcript.turns:
        with suppress(ValueError):
            if isinstance(row := read_literal(turn.observation), dict):
                yield row
