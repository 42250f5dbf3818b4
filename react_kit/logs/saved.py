"""Read the JSON that holds runs: our own traces, notebooks, and lists of chat messages."""

import json
import re
from collections.abc import Iterator
from typing import Any

from react_kit.logs.chats import read_chats
from react_kit.logs.episodes import LoggedRun
from react_kit.logs.langchain import BANNER
from react_kit.trace import Trace

_OURS = re.compile(r'"format":\s*+"react-kit-|\A\s*+\{\s*+"(?:episodes|cells)":')
_CHAT = re.compile(r'"(?:role|type)":\s*+"(?:user|assistant|human|ai)"')
_OPENING = re.compile(r'[\s\[]*+\{\s*+"(?!thought|act)', re.I)
_GAP = re.compile(r"\s*+")


def is_saved(text: str) -> bool:
    """A transcript can start with a brace too, if its replies are JSON."""
    return text.lstrip()[:1] in {"{", "["} and bool(_OURS.search(text))


def is_chat(text: str) -> bool:
    return bool(_OPENING.match(text) and _CHAT.search(text))


def read_saved_chats(text: str) -> list[LoggedRun]:
    """A file may hold one conversation, or have a conversation or a message on each line."""
    return read_chats(list(_values(text)))


def read_saved(text: str) -> Iterator[LoggedRun | str]:
    """Each trace. For a notebook, the text that its cells printed."""
    for value in _values(text):
        match value:
            case {"format": "react-kit-recording"}:
                raise ValueError(
                    "this holds a model's replies, not whole runs. Replay it with ReplayLLM, "
                    "and save each trace"
                )
            case {"format": "react-kit-runs"}:
                continue  # The heading of a recording. Its traces follow.
            case {"cells": list(cells)}:
                outputs = list(_printed(cells))  # Other cells' output is no part of a message.
                yield "".join(each for each in outputs if not BANNER.search(each))
                yield "\n".join(each for each in outputs if BANNER.search(each))
            case {"episodes": list(traces)} | list(traces):
                yield from map(_run, traces)
            case _:
                yield _run(value)


def _values(text: str) -> Iterator[Any]:
    """One JSON value after another, whether on a line each or not."""
    decoder, position = json.JSONDecoder(), 0
    while (gap := _GAP.match(text, position)) and gap.end() < len(text):
        try:
            value, position = decoder.raw_decode(text, gap.end())
        except (ValueError, RecursionError) as error:
            raise ValueError(f"this is not valid JSON, or it is cut off ({error})") from None
        yield value


def _run(data: Any) -> LoggedRun:
    trace = Trace.from_json(json.dumps(data))
    correct, expected = data.get("correct"), data.get("expected")
    return LoggedRun(
        trace,
        correct if isinstance(correct, bool) else None,
        expected if isinstance(expected, str) else None,
    )


def _printed(cells: list[Any]) -> Iterator[str]:
    try:
        for cell in cells:
            yield "".join(
                "".join(output.get("text") or [*output.get("data", {}).get("text/plain", []), "\n"])
                for output in cell.get("outputs", [])
            )
    except (AttributeError, TypeError):
        raise ValueError("this notebook is damaged") from None
