"""Find the tools that a text prompt lists, however it lays them out."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any

from react_kit.protocol.literals import closing_bracket, read_literal
from react_kit.protocol.tool_spec import Parameter, ToolSpec

MAX_LENGTH = 20_000  # Characters of one tool's schema or signature.
_TOOL_LINE = re.compile(
    r"^[^\S\n]*+(?:[-*•] |\(?\d+[.)] )?"
    r"[`*]*+(?:def )?(?P<name>[^\W\d](?:[\w.-]*+(?=\()|[\w.]*+))[`*]*+(?P<rest>.*)",
    re.M,
)
_SEPARATOR = re.compile(r"[`*]*+(?: ?-> ?[\w\[\], |]+?)?(?: ?[:,=#]| +(?:-+>?|[–—#])| {2}|$) *")
_BRACKETS = r"\[(?>(?:[^\[\]]|\[(?>(?:[^\[\]]|\[[^\]]*+\])*)\])*)\]"  # Up to three deep.
_PARAMETER = re.compile(
    rf"(\w[\w-]*+)(?: ?: ?((?>(?:{_BRACKETS}|[^,=\[])+)))?"
    rf"""(= ?(?>(?:'[^']*'|"[^"]*"|{_BRACKETS}|[^,])*))?"""
)
_NAME_LIST = re.compile(r"\btools?\b[^:\n]{0,40}:[^\S\n]*+(\S.*)", re.I)
_NEXT_TOOL = re.compile(r"""(?:(?<=[.'"])[,;] ['"]?|\{['"])(\w++)['"]?: """)
_SIGNATURE_ITEM = re.compile(r"^- [\w.-]++\((?:\)|\w++: )", re.M)  # As our own prompt lists a tool.
_DEF = re.compile(r"^[^\S\n]*+(?:async )?def (\w++)(?=\()", re.M)
_DOCSTRING = re.compile(r"""[^\n:]*+:\s*+("{3}|'{3})(.{0,5000}?)\1""", re.S)
_TOOL_NAME = re.compile(r"^[^\w\n]*+tool[ _]name\**+:\**+ *+([\w.-]++)[^\S\n]*+$", re.I | re.M)
_TOOL_FIELD = re.compile(r"^[^\w\n]*+tool[ _](\w++)\**+:\**+ *+", re.I | re.M)
_SCHEMA = re.compile(r"""\{\s*+["']name["']:""")
# Words that open a line of instructions. None of them is taken for the name of a tool.
_HEADINGS = re.compile(
    r"thought|act(?:ion)?(?:_input)?|observation|reflection|(?:final_?)?answer|question|finish"
    r"|tools?(?:_name)?|notes?|rules?|format|examples?|important|remember|instructions?|system"
    r"|user|assistant|begin|hint|tip|warning|otherwise|first|then|finally|input|output|result"
    r"|context|passages?|background",
    re.I,
)


@lru_cache(maxsize=256)
def read_tools(text: str) -> tuple[ToolSpec, ...]:
    """Read lines such as `- search(query: str): Find a page.` or `search - finds a page`."""
    layouts = _tools_in_blocks, _tools_as_functions, _tools_as_schemas
    for read in () if _SIGNATURE_ITEM.search(text) else layouts:
        if found := {tool.name: tool for tool in read(text) if tool.name != "final_answer"}:
            return tuple(found.values())  # Other lines that look like tools are then only examples.
    tools: dict[str, ToolSpec] = {}
    text = "\n".join(map(_one_tool_a_line, text.split("\n")))
    for listing in _NAME_LIST.findall(text):  # "Tools: search, calculator"
        text += "\n" + re.sub(r"(?:[,;]| and) (?=\w+(?:[,;.(:]| \(| and |$))", "\n", listing)
    for line in _TOOL_LINE.finditer(text):
        typed = re.match(r"\((?:\)|\w+: )", line["rest"])  # A signature is a tool, by any name.
        tool = None if _HEADINGS.fullmatch(line["name"]) and not typed else _read_tool(line)
        if tool and tool.name not in tools:
            tools[tool.name] = tool.documented()
    return tuple(tools.values())


def _tools_in_blocks(text: str) -> Iterator[ToolSpec]:
    """`Tool Name:`, followed by `Tool Description:` and `Tool Args:` in either order."""
    _, *pieces = _TOOL_NAME.split(text)
    for name, block in zip(pieces[::2], pieces[1::2], strict=True):
        _, *parts = _TOOL_FIELD.split(block)
        fields = dict(zip((label.lower() for label in parts[::2]), parts[1::2], strict=True))
        description = re.split(r"\n\n(?=\S)", fields.pop("description", ""))[0]
        given = (found for each in fields.values() if (found := _object_at(each, 0)) is not None)
        if (schema := next(given, None)) is None:
            yield ToolSpec(name, " ".join(description.split()))
            continue
        if "properties" not in schema and schema.get("type") != "object":  # Only the properties.
            schema = {"properties": schema, "required": list(schema)}
        with suppress(ValueError):
            yield ToolSpec.from_schema(
                {"name": name, "description": description, "parameters": schema}
            )


def _tools_as_functions(text: str) -> Iterator[ToolSpec]:
    """Python functions with docstrings."""
    for found in _DEF.finditer(text):
        rest = text[found.end() : found.end() + MAX_LENGTH]
        if (end := closing_bracket(rest, 0)) and (docstring := _DOCSTRING.match(rest, end + 1)):
            parameters = _parameters(" ".join(rest[1:end].split()))
            yield ToolSpec(found[1], " ".join(docstring[2].split()), parameters).documented()


def _tools_as_schemas(text: str) -> Iterator[ToolSpec]:
    """Entries of a chat API's `tools`, pasted into the prompt."""
    for found in _SCHEMA.finditer(text) if "description" in text else ():
        entry = _object_at(text, found.start()) or {}
        if "description" in entry and entry.keys() & {"parameters", "input_schema", "inputSchema"}:
            with suppress(ValueError):
                yield ToolSpec.from_schema(entry)


def _object_at(text: str, start: int) -> dict[str, Any] | None:
    text = text[start : start + MAX_LENGTH]
    if text.startswith("{") and (end := closing_bracket(text, 0)):
        with suppress(ValueError):
            return dict(read_literal(text[: end + 1]))
    return None


def _one_tool_a_line(line: str) -> str:
    """Unpack `a: Does this., b: Does that.` and the printed form of a dict."""
    if line.startswith("- ") or not _NEXT_TOOL.search(line) or re.search("act(?:ion)?_input", line):
        return line
    line = re.sub(r"^[\w ]{0,40} (?=\w+: )", "", line)
    return _NEXT_TOOL.sub(r"\n\1: ", line)


def _read_tool(line: re.Match[str]) -> ToolSpec | None:
    name, rest = line["name"].rstrip("."), line["rest"]
    end = closing_bracket(rest, 0) if rest[:1] in {"(", "["} else None
    if end is not None:
        parameters, rest = _parameters(rest[1:end]), rest[end + 1 :]
        separator = _SEPARATOR.match(rest)
        return ToolSpec(name, rest[separator.end() if separator else 0 :].strip(), parameters)
    if rest.startswith(" (") and name.islower():
        return ToolSpec(name, rest.strip(" ()."))
    separator = _SEPARATOR.match(rest)
    if not separator or rest.startswith(",") or not (rest.strip(": ") or name.islower()):
        return None
    return ToolSpec(name, rest[separator.end() :].strip())


def _parameters(text: str) -> tuple[Parameter, ...]:
    return tuple(
        Parameter(found[1], (found[2] or "str").strip(), found[3] and found[3].lstrip("= "))
        for found in _PARAMETER.finditer(_joined_names(text))
    )


def _joined_names(parameters: str) -> str:
    """In `search(search term)`, two words are one name. Quoted text stays as it is."""
    return re.sub(r"""('[^']*+'|"[^"]*+")|(?<=\w) (?=\w)""", lambda m: m[1] or "_", parameters)
