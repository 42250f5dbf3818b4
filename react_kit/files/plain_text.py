"""Find the title lines of a plain text file, and mark them as Markdown headings."""

import re
from itertools import pairwise

from react_kit.files.markdown import FIELD, HEADING, ITEM, UNDERLINE
from react_kit.files.outline import starts_with
from react_kit.files.words import SECTIONS
from react_kit.spelling import ends_sentence

# The first line of a wrapped paragraph has no full stop either, but it reads like a sentence.
UNFINISHED = re.compile(
    r"\b(?:is|are|was|were|has|have|had)\b|\b(?:a|an|the|of|in|on|at|by|to|and|for|from)$|[,;:]$"
)


def with_headings(text: str) -> str:
    lines = [line.strip() for line in text.split("\n")]
    if any(HEADING.match(line) for line in lines):
        return text
    filled = [i for i, line in enumerate(lines) if line]
    marked, seen_title = lines.copy(), False
    for i, next_filled in pairwise(filled):
        above, line, below = lines[i - 1] if i else "", lines[i], lines[next_filled]
        fresh_start = not above or UNDERLINE.fullmatch(above) or ends_sentence(above)
        # Markdown knows an underlined title already.
        if fresh_start and not UNDERLINE.fullmatch(lines[i + 1]) and is_title(line, below):
            divides = seen_title and line.casefold() in SECTIONS and not starts_with(line, below)
            marked[i], seen_title = ("### " if divides else "## ") + line, True
    return "\n".join(marked)


def is_title(line: str, below: str) -> bool:
    if len(line) > 120 or ITEM.match(line) or not any(sign.isalnum() for sign in line):
        return False
    if starts_with(line.rstrip(":"), below[:200]):
        return True
    if ends_sentence(line) or FIELD.match(line) or UNFINISHED.search(line):
        return False
    return len(line) <= 50 and not below[0].islower()
