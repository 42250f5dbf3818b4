"""Split Markdown into headings, paragraphs of plain text and tables."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from react_kit.files.errors import FileError
from react_kit.files.inline import plain
from react_kit.files.limits import check_cells, check_name
from react_kit.files.tables import Row, Table, make_table
from react_kit.files.text import tidy
from react_kit.spelling import ends_sentence

FRONT_MATTER = re.compile(r"\s*+(---|\+\+\+) *\n\s*+([\w-]+ *[:=].*?)\n\1 *(?=\n|\Z)", re.DOTALL)
TITLE_KEY = re.compile(r"^title *[:=](.*)", re.MULTILINE | re.IGNORECASE)
COMMENT = re.compile(r"`[^`\n]*+`|(<!--.*?(?:-->|\Z))", re.DOTALL)
QUOTE = re.compile(r"^(?>(?:>\s*+)+)(?:\[![A-Z]++\])?")
HEADING = re.compile(r"(#{1,6})(?:\s|$|(?=[A-Z].*[^.]$))(.*)")  # People forget the space.
UNDERLINE = re.compile(r"=+|--+")
FENCE = re.compile(r"(`{3,}+)[^`]*+|(~{3,}+)[^~]*+")
NO_WORDS = re.compile(
    r"[-*_=\s]*+|\[[^\]^]++\]:\s*+[^\s/.#]*+[/.#]\S*+(?:\s++[\"'(].*)?"
)  # Rule, link
ITEM = re.compile(r"(?:[-*+•]|(\d{1,3})[.)])\s++(?:\[[ xX]\]\s)?")
FIELD = re.compile(r"[*_]*+[A-Z][\w ()]{0,30}[*_]*+:[*_]*+\s")
TABLE_RULE = re.compile(r"(?=.*\|)(?=.*-)[-:|\s]++")


class Heading(NamedTuple):
    level: int
    title: str


Block = Heading | Table | str


def front_matter(text: str) -> tuple[str, str]:
    """The title that the front matter gives, if any, and the text with blank lines in its place."""
    match = FRONT_MATTER.match(text)
    if not match:
        return "", text
    key = TITLE_KEY.search(match[2])
    title = key[1].strip(" \"'") if key else ""
    return plain(title), "\n" * match[0].count("\n") + text[match.end() :]


def blocks(text: str, source: str) -> Iterator[Block]:
    lines = [QUOTE.sub("", line.strip()).strip() for line in uncommented(text, source).split("\n")]
    lines.append("")  # Every line now has a next one.
    at = 0
    while at < len(lines) - 1:
        line, end = lines[at], at + 1
        where = f"{source}, line {at + 1}"
        if not line or NO_WORDS.fullmatch(line):
            pass
        elif heading := HEADING.match(line):
            words = heading[2].rstrip("#") if heading[2].rstrip("#").endswith(" ") else heading[2]
            if title := plain(words).rstrip(": "):
                yield Heading(len(heading[1]), check_name(title, where))
        elif fence := FENCE.fullmatch(line):
            end = fence_end(lines, at, fence[1] or fence[2], where)
            yield from filter(None, (tidy(code) for code in lines[at + 1 : end - 1]))
        elif starts_table(lines, at):
            end = next(i for i in range(at + 2, len(lines)) if "|" not in lines[i])
            yield pipe_table(lines, at, end, source)
        elif is_underlined(lines, at):
            if title := plain(line).rstrip(": "):
                yield Heading(1 if lines[end][0] == "=" else 2, check_name(title, where))
        else:
            end = next(i for i in range(at + 1, len(lines)) if ends_paragraph(lines, at, i))
            item = ITEM.match(line)
            joined = " ".join(part.removesuffix("\\") for part in lines[at:end])
            if paragraph := plain(joined[item.end() if item else 0 :]):
                yield paragraph
        at = end


def uncommented(text: str, source: str) -> str:
    def blank(match: re.Match[str]) -> str:
        if match[1] and not match[1].endswith("-->"):
            line = text.count("\n", 0, match.start()) + 1
            raise FileError(f"{source}, line {line}: the comment is never closed. End it with -->")
        return "\n" * match[1].count("\n") if match[1] else match[0]

    return COMMENT.sub(blank, text) if "<!--" in text else text


def fence_end(lines: list[str], at: int, fence: str, where: str) -> int:
    for i in range(at + 1, len(lines)):
        if lines[i].startswith(fence) and not lines[i].strip(fence[0]):
            return i + 1
    raise FileError(f"{where}: the code block is never closed. End it with {fence[:10]}")


def starts_table(lines: list[str], at: int) -> bool:
    return "|" in lines[at] and bool(TABLE_RULE.fullmatch(lines[at + 1]))


def is_underlined(lines: list[str], at: int) -> bool:
    """Whether the line is a setext heading. Dashes under a sentence or an item are only a rule."""
    line, below = lines[at], lines[at + 1]
    if not UNDERLINE.fullmatch(below):
        return False
    is_sentence = ends_sentence(line) and not line.endswith("?")
    return below[0] == "=" or not (is_sentence or ITEM.match(line) or FIELD.match(line))


def ends_paragraph(lines: list[str], start: int, at: int) -> bool:
    """Whether the line at `at` is no longer part of the paragraph that began at `start`."""
    line, first = lines[at], lines[start][:50]
    if NO_WORDS.fullmatch(line) or HEADING.match(line) or FENCE.fullmatch(line):
        return True
    if item := ITEM.match(line):
        # Wrapped prose can start a line with "212. It", so only a 1 opens a numbered list.
        return item[1] in (None, "1") or bool(ITEM.match(first))
    if FIELD.match(line) and FIELD.match(first):
        return True
    follows_sentence = ends_sentence(lines[at - 1])
    return starts_table(lines, at) or (follows_sentence and is_underlined(lines, at))


def pipe_table(lines: list[str], start: int, end: int, source: str) -> Table:
    check_cells(1, sum(line.count("|") for line in lines[start:end]), source)
    header, _, *rows = (Row(i + 1, cells(lines[i])) for i in range(start, end))
    rows = [row for row in rows if any(row.cells)]
    if not any(header.cells) and len(header.cells) == 2:
        header = Row(header.line, ["Attribute", "Value"])
    above = filter(None, lines[max(0, start - 2) : start])  # It may give the table's scale.
    return make_table(source, header, rows, "|", [plain(line) for line in above if len(line) < 80])


def cells(line: str) -> list[str]:
    parts = re.split(r"(?<!\\)\|", line.removeprefix("|"))
    return [plain(cell) for cell in (parts if parts[-1] else parts[:-1])]
