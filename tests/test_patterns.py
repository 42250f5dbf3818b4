import re
from pathlib import Path

import react_kit

POSSESSIVE_GROUP = re.compile(r"(?<!\\)\)(?:[*+?]|\{+[\d,]+\}+)\+")


def test_no_pattern_repeats_a_group_possessively():
    """`(?:...)++` matches wrongly before Python 3.11.5. Write `(?>(?:...)+)`."""
    sources = sorted(Path(react_kit.__file__).parent.rglob("*.py"))
    assert sources
    assert [
        f"{path.name}: {line.strip()}"
        for path in sources
        for line in path.read_text(encoding="utf-8").splitlines()
        if POSSESSIVE_GROUP.search(line)
    ] == []
