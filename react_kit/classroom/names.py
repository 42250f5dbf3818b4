"""People's names: the one that a learner types into a notebook, and the words of any name."""

import json
import re
import unicodedata

from react_kit.files.text import tidy
from react_kit.spelling import fold

MAX_NAME_LENGTH = 200
_TOP_CELLS = 3
_NAME_LINE = re.compile(
    r"^[#*_> \t]*(?:(?:your|full|student)?\s?names?|students?)[*_ \t]*[:：](.*)", re.I | re.M
)


def words(name: str) -> list[str]:
    """The name's words and numbers, without accents, capitals or punctuation, in any script."""
    # \w would drop the vowel signs of Indian scripts, and the voicing marks of Japanese.
    kept = (c if unicodedata.category(c)[0] in "LMN" else " " for c in fold(name).replace("'", ""))
    return "".join(kept).split()


def typed_name(content: bytes) -> str:
    """What follows "Your name:" or "Name:" in a notebook, or "". Nothing is run."""
    try:
        for index, cell in enumerate(json.loads(content, strict=False)["cells"]):
            text = "".join(cell.get("source") or "").strip()
            if cell.get("cell_type") == "code":
                text = "\n".join(line for line in text.splitlines() if line.startswith("#"))
            if cell.get("id") == "your-name" or re.match(r"Your\sname:", text):
                lines = _NAME_LINE.sub(r"\1", text).splitlines()  # Ours holds nothing else.
            elif index < _TOP_CELLS or (cell.get("cell_type") != "code" and "\n" not in text):
                lines = _NAME_LINE.findall(text)
            else:
                continue
            names = (tidy(line[:MAX_NAME_LENGTH]).strip("*_ \"'") for line in lines)
            if name := "; ".join(filter(words, names))[:MAX_NAME_LENGTH]:
                return name
    except (ValueError, RecursionError, AttributeError, KeyError, TypeError):
        pass  # Grading says what is wrong with the file.
    return ""
