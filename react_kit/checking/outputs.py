"""A cell's outputs as texts that can be compared, from the plainest to the most exact."""

import html
import json
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import reduce
from typing import Any, NamedTuple

Outputs = Sequence[Mapping[str, Any]]  # As in a notebook file: a text may be a list of lines.

_TERMINAL_CODE = re.compile(r"\x1b\[[\d;?]*[a-zA-Z]")
_BLOCK_END = re.compile(r"</(?:div|p|tr|li|h\d|pre|summary)>|<br ?/?>")
_NOT_TEXT = re.compile(r"<(style|script)\b.*?(?:</\1>|\Z)|<[^<>]*>", re.S)


class Views(NamedTuple):
    """Later views are only worth showing where the earlier ones are alike."""

    plain: str
    formatted: str  # The words of HTML, Markdown, JSON and the like.
    markup: str
    pictures: str


def views(outputs: Outputs) -> Views:
    parts: dict[str, list[str]] = {name: [] for name in Views._fields}
    # When a stream is flushed, and so where it falls among the other outputs, is up to chance.
    for stream in "stdout", "stderr":
        text = "".join("".join(out["text"]) for out in outputs if out.get("name") == stream)
        if text := on_screen(text).removesuffix("\n"):
            parts["plain"].append(
                re.sub(r"(?m)^", "stderr: ", text) if stream == "stderr" else text
            )
    for output in outputs:
        for view, text in _contents(output):
            parts[view].append(text)
    return Views(*("\n".join(filter(None, texts)) for texts in parts.values()))


def on_screen(text: str) -> str:
    """The text without colours, and without what a carriage return wrote over."""
    lines = _TERMINAL_CODE.sub("", text).split("\n")
    return "\n".join(
        reduce(lambda under, over: over + under[len(over) :], line.split("\r")) for line in lines
    )


def _contents(output: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    if output["output_type"] == "error":
        yield "plain", on_screen(f"{output['ename']}: {output['evalue']}")
    for kind, value in sorted(output.get("data", {}).items()):
        if "vnd.jupyter.widget" in kind or "vnd.google.colab" in kind:
            continue  # These hold only a handle on something in a kernel that has gone.
        is_json = kind.endswith("json")
        text = json.dumps(value, indent=1, sort_keys=True, ensure_ascii=False) if is_json else value
        text = "".join(text)
        if kind == "text/plain":
            yield "plain", on_screen(text)
        elif kind.startswith("image/") or kind == "application/pdf":
            yield "pictures", "".join(text.split())
        elif kind == "text/html":
            yield "formatted", _words_of(text)
            yield "markup", text
        else:
            yield "formatted", text


def _words_of(markup: str) -> str:
    markup = _BLOCK_END.sub("\n", re.sub(r"</t[dh]>\s*(?=<t[dh])", " | ", markup))
    lines = html.unescape(_NOT_TEXT.sub(" ", markup)).split("\n")
    return "\n".join(" ".join(line.split()) for line in lines if line.strip())
