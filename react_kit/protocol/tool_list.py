"""Find the tools that a text prompt lists, however it lays them out."""

import re
from functools import lru_cache

from react_kit.protocol.literals import closing_bracket
from react_kit.protocol.tool_spec import Parameter, ToolSpec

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
# Words that open a line of instructions. None of them is taken for the name of a tool.
_HEADINGS = re.compile(
    r"thought|act(?:ion)?(?:_input)?|observation|reflection|(?:final_?)?answer|question|finish"
    r"|tools?(?:_name)?|notes?|rules?|format|examples?|important|remember|instructions?|system"
    r"|user|assistant|begin|hint|tip|warning|otherwise|first|then|finally|input|output|result",
    re.I,
)


@lru_cache(maxsize=256)
def read_tools(text: str) -> tuple[ToolSpec, ...]:
    """Read lines such as `- search(query: str): Find a page.` or `search - finds a page`."""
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
        parameters = tuple(
            Parameter(found[1], (found[2] or "str").strip(), found[3] and found[3].lstrip("= "))
            for found in _PARAMETER.finditer(_joined_names(rest[1:end]))
        )
        rest = rest[end + 1 :]
        separator = _SEPARATOR.match(rest)
        return ToolSpec(name, rest[separator.end() if separator else 0 :].strip(), parameters)
    if rest.startswith(" (") and name.islower():
        return ToolSpec(name, rest.strip(" ()."))
    separator = _SEPARATOR.match(rest)
    if not separator or rest.startswith(",") or not (rest.strip(": ") or name.islower()):
        return None
    return ToolSpec(name, rest[separator.end() :].strip())


def _joined_names(parameters: str) -> str:
    """In `search(search term)`, two words are one name. Quoted text stays as it is."""
    return re.sub(r"""('[^']*+'|"[^"]*+")|(?<=\w) (?=\w)""", lambda m: m[1] or "_", parameters)
