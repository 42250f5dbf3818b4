"""Gather the rows of a table again from the pages that they became."""

import re
from collections.abc import Iterable, Iterator

from react_kit.spelling import fold

LIST_BUDGET = 16_000  # Characters. A longer table is not listed.
_COLUMN = re.compile(r"(?:^|\. )([^.:(\n]{1,60})(?:\([^)]{0,30}\))?: ")


def list_table(pages: Iterable[tuple[str, str]], name: str, every_row: bool, is_whole: bool) -> str:
    """The rows with a column of this name, one to a line. Empty unless they are one table."""
    forms, size = singular_and_plural(name), 0
    tables: dict[str, list[str]] = {}  # By title column.
    for title, text in pages:
        for row in _rows_on(title, text):
            columns = [" ".join(re.findall(r"[^\W_]+", fold(c))) for c in _COLUMN.findall(row)]
            if columns and (every_row or not forms.isdisjoint(columns)):
                tables.setdefault(columns[0], []).append(f"[{title}] {row}")
                size += len(title) + len(row) + 4
        if size > LIST_BUDGET:
            return ""
    found = [tables[label] for label in tables if label in forms] or list(tables.values())
    if len(found) != 1 or len(found[0]) < 2:
        return ""
    if not is_whole:
        return "\n".join([*found[0], "The table has more rows, which could not be read."])
    return "\n".join([f'All {len(found[0])} entries for "{name}":', *found[0]])


def singular_and_plural(noun: str) -> set[str]:
    """Every spelling that either might have. Those that are no word match nothing."""
    endings = [("", "s"), ("", "es"), ("y", "ies")]
    swaps = [*endings, *((plural, singular) for singular, plural in endings)]
    return {noun, *(noun.removesuffix(old) + new for old, new in swaps if noun.endswith(old))}


def _rows_on(title: str, text: str) -> Iterator[str]:
    """A row opens with its title column, "Planet: Mars.". In a row by years, a new line follows."""
    if f": {title}".casefold() in text.casefold():
        opening = rf"^[^:\n]{{1,40}}: {re.escape(title.rstrip('.'))}(?:\.|(?<=[!?]))"
        for found in re.finditer(rf"{opening}(?:\n(?=.*\(\d{{4}}\): ))?.*", text, re.M | re.I):
            yield found[0].replace("\n", " ")
