"""Find the tables among rows of cells, and read such rows from a CSV or TSV file."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import dropwhile, islice
from typing import NamedTuple

from react_kit.files.errors import FileError
from react_kit.files.limits import check_cells, check_name
from react_kit.files.text import tidy
from react_kit.files.words import ATTRIBUTES, POSTS

SEP_LINE = re.compile(r'\s*"?sep=([,;\t|])"?[,;\t ]*(?=\n)', re.IGNORECASE)
NUMBER = re.compile(r"-?\d[\d., ]*")
NO_FIGURE = re.compile(r"\W+|n/?a|nan|none|null|unknown|tb[acd]|#.*", re.IGNORECASE)
NO_COLUMN_NAME = re.compile(r"^\W?\d|[?!]|(?:\S+ ){6}")
MAX_NOTES = 1000  # Rows above a header.
YEAR = re.compile(r"[12]\d{3}")


class Row(NamedTuple):
    line: int
    cells: list[str]


class Table(NamedTuple):
    """Cells are tidied text, and every row has one for each name in the header."""

    source: str
    header: list[str]
    rows: list[Row]
    separator: str
    notes: list[str]  # The titles and notes around it.
    skipped: list[str]  # What was left out of it: the line, and why.
    place: str = ""  # "sheet Towns, ", to go before a line number.
    is_whole: bool = True  # False if a row could not be read.

    def column(self, index: int) -> list[str]:
        return [row.cells[index] for row in self.rows]


def csv_tables(text: str, source: str) -> list[Table]:
    """The tables in a file's text, whichever of comma, semicolon and tab is between its cells."""
    if declared := SEP_LINE.match(text):
        separator, text = declared[1], "\n" * declared[0].count("\n") + text[declared.end() :]
    else:
        # csv.Sniffer fails on a title line. A tie goes against the comma, which numbers also use.
        separator = max("\t;,", key=lambda candidate: fit(text, candidate, source))
    if not (rows := list(split_rows(text, separator, source))):
        raise FileError(f"{source}: there is nothing in the file. Fill it in, or remove it.")
    return tables_in(rows, source, separator)


def tables_in(rows: list[Row], source: str, separator: str) -> list[Table]:
    """Each table of two or more columns, past any title, empty rows and empty columns."""
    tables, start = [], 0
    while start < len(rows):
        top = start + header_index(rows[start : start + MAX_NOTES], source)
        if top + 1 == len(rows):
            raise FileError(
                f"{source}, line {rows[top].line}: no rows follow the header. Add some."
            )
        end = next((i for i in range(top + 2, len(rows) - 1) if is_a_header(rows, i, top)), None)
        while end and end > top + 2 and is_note(rows[end - 1]):  # The next table's title.
            end -= 1
        notes = [", ".join(filled(row)) for row in rows[start:top]]
        tables.append(make_table(source, rows[top], rows[top + 1 : end], separator, notes))
        start = end or len(rows)
    return tables


def is_a_header(rows: list[Row], at: int, top: int) -> bool:
    """Whether a row begins a second table, below the one whose header is at `top`."""
    row, above, header, first = rows[at], rows[at - 1], rows[top], rows[top + 1]
    if any(map(NO_COLUMN_NAME.search, row.cells)) or is_note(row) or row.cells == header.cells:
        return False
    is_double_spaced = first.line > header.line + 1
    stands_apart = (row.line > above.line + 1 and not is_double_spaced) or is_note(above)
    under_figures = [c for c, old in zip(row.cells, first.cells, strict=False) if figures([old])]
    differs = len(filled(row)) > len(header.cells) or (
        any(under_figures) and not any(NO_FIGURE.fullmatch(cell) for cell in under_figures)
    )
    names = (ATTRIBUTES - POSTS) | {name.casefold() for name in filled(header)}
    has_a_name = any(cell.casefold().split(" (")[0] in names for cell in row.cells)
    return stands_apart + differs + has_a_name >= 2  # Any one sign could be an odd row.


def split_rows(text: str, separator: str, source: str) -> Iterator[Row]:
    """The rows that hold something."""
    # Strict mode reports an unclosed quote, but also minds stray spaces around a quoted cell.
    text = re.sub(rf'" +(?=[{separator}\n]|\Z)', '"', text.replace("\xa0", " "))
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    line, count = 1, 0
    try:
        for cells in reader:
            count += len(cells)
            check_cells(1, count, source)
            if any(cells := [tidy(cell) for cell in cells]):
                yield Row(line, cells)
            line = reader.line_num + 1
    except csv.Error:
        raise FileError(
            f"{source}, line {line}: a cell opens with a quote but does not end with one, or is "
            f"over {csv.field_size_limit():,} characters. Close the quote, and double any quotes "
            'inside the cell ("").'
        ) from None


def fit(text: str, separator: str, source: str) -> tuple[bool, int]:
    """Whether the separator splits any early row, and how many more than it then leaves whole."""
    splits = []
    with suppress(FileError):  # The wrong separator trips over quotes.
        for row in islice(split_rows(text[:500_000], separator, source), 50):
            splits.append(len(row.cells) > 1)
    from_first = dropwhile(lambda split: not split, splits)
    return any(splits), sum(1 if split else -1 for split in from_first)


def header_index(rows: list[Row], source: str) -> int:
    """How many rows of titles and notes stand above the header."""
    count = len(rows)
    # Two columns with an empty corner, ",Length", would pass for a title.
    corner = not rows[0].cells[0] and all(len(row.cells) == 2 for row in rows[:2])
    rows = rows if corner else list(dropwhile(is_note, rows))
    if not rows:
        raise FileError(
            f"{source}: no row names two or more columns. Start with a header such as "
            "'River,Length (km)', with commas, semicolons or tabs between the cells."
        )
    if len(rows) > 2:
        # "Rivers, 2024" is a title too, if a wider row of names and a row of figures follow.
        first, second, third = (filled(row) for row in rows[:3])
        if len(first) < len(second) >= len(third) and not figures(second) and figures(third):
            rows = rows[1:]
    if found := [cell for cell in figures(rows[0].cells) if not YEAR.fullmatch(cell)]:
        raise FileError(
            f"{source}, line {rows[0].line}: the header holds the number {found[0][:30]}, so it "
            "looks like data. Add a first row that names each column in words."
        )
    return count - len(rows)


def is_note(row: Row) -> bool:
    """Whether a row at the top is a title, a '# comment' or an 'Exported:,today'."""
    cells = filled(row)
    if len(cells) < 2 or cells[0].startswith("# "):
        return True
    return cells[0].endswith(":") and not cells[1].endswith(":")


def filled(row: Row) -> list[str]:
    return [cell for cell in row.cells if cell]


def figures(cells: list[str]) -> list[str]:
    return [cell for cell in cells if NUMBER.fullmatch(cell)]


def make_table(
    source: str, header: Row, rows: list[Row], separator: str, notes: list[str]
) -> Table:
    """Square the rows off under the header. Only the first column may go without a name."""
    check_cells(len(rows), len(header.cells), source)
    named = {i for i, name in enumerate(header.cells) if name}
    first = min(i for row in (header, *rows) for i, cell in enumerate(row.cells) if cell)
    columns, body, skipped, is_whole = sorted(named | {first}), [], [], True

    def pick(row: Row) -> list[str]:
        return [row.cells[i] if i < len(row.cells) else "" for i in columns]

    for row in rows:
        stray = [i for i, cell in enumerate(row.cells) if cell and i not in named and i != first]
        # A cell past the end of the header shows that a separator has pushed the others along.
        is_shifted = stray and stray[-1] >= len(header.cells)
        is_whole &= not is_shifted
        if stray:
            skipped.append(
                f"line {row.line}: {'in this row, ' if is_shifted else ''}"
                f"'{row.cells[stray[0]][:30]}' is in column {stray[0] + 1}, which has no name on "
                f"line {header.line}. Name the column, or quote any cell that holds {separator!r}."
            )
        if not is_shifted and row.cells != header.cells:  # Pasted tables repeat their header.
            body.append(Row(row.line, pick(row)))
    names = [check_name(name, f"{source}, line {header.line}") for name in pick(header)]
    return Table(source, names, body, separator, notes, skipped, is_whole=is_whole)
