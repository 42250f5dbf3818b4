"""Choose the column that gives each row of a table its title."""

import re
from collections import Counter

from react_kit.files.fields import BLANKS, split_unit
from react_kit.files.numbers import QUANTITY
from react_kit.files.tables import YEAR, Row, Table
from react_kit.files.words import ATTRIBUTES

PROPER_NAME = re.compile(r"[A-Z][a-z]\D*")
NAMELESS = re.compile(r"#?|Unnamed: 0")
ID = re.compile(
    r"(?:(.*?)(?:[ _]|(?-i:(?<=[a-z])(?=I))))?id|(s\.? ?)?no\.?|nr\.?|number|row|index|rank", re.I
)
GIVEN_NAME = re.compile(r"(first|given|fore|christian)[ _-]?name|first|name", re.I)
FAMILY_NAME = re.compile(r"(last|family|sur)[ _-]?name|last", re.I)


def title_column(table: Table) -> int | None:
    """The column that names the rows, or else one of ids. None if no column tells rows apart."""
    names = [name.casefold() for name in table.header]
    if "name" in names:
        return names.index("name")
    year, ids, candidates = year_column(table), [], []
    for i, name in enumerate(table.header):
        cells = [cell for cell in table.column(i) if cell not in BLANKS]
        counts_up = any(
            all(cell in BLANKS or cell == str(n) for n, cell in enumerate(table.column(i), first))
            for first in (0, 1)
        )
        if 2 * len(cells) <= len(table.rows) or (i == year and is_a_series(table, i)):
            continue
        if counts_up or (ID.fullmatch(name) and not all(map(PROPER_NAME.fullmatch, cells))):
            ids += [i] * (len(set(cells)) == len(cells) and not NAMELESS.fullmatch(name))
        elif not all(map(QUANTITY.fullmatch, cells)) or _are_labels(i, name, cells):
            candidates.append(i)
    if not candidates:
        return ids[0] if ids else None
    first = candidates[0]
    if re.fullmatch(r"\d+([-/.])\d+\1\d+", table.rows[0].cells[first]):  # A name beats a date.
        first = next((i for i in candidates[1:] if _variety(table, i) == 1), first)
    if titles_by_year(table, first, year):
        return first
    if ids and ids[0] < first:
        # In "order_id, customer" a row is an order. In "river_id, river" the second names it.
        thing = ((found := ID.fullmatch(names[ids[0]])) and found[1]) or ""
        names_another = thing not in names[first] and not re.search("name|title", names[first])
        if names_another or _variety(table, first) < 1:
            return ids[0]
    if _variety(table, first) > 0.5:
        return first
    distinct = (i for i in candidates if _variety(table, i) == 1)
    return next(distinct, first if _variety(table, first) >= 0.2 else None)


def _are_labels(column: int, name: str, figures: list[str]) -> bool:
    """Figures can be names, as in Room 101, but not if they measure something or repeat."""
    is_a_measure = NAMELESS.fullmatch(name) or split_unit(name)[2] or name.casefold() in ATTRIBUTES
    is_a_year = name.casefold() == "year"
    are_distinct = len(set(figures)) == len(figures) and "." not in "".join(figures)
    return column < 2 and not is_a_measure and (are_distinct or is_a_year)


def _variety(table: Table, column: int) -> float:
    """1 if no two rows have the same value in this column, and near 0 if most do."""
    cells = [cell for cell in table.column(column) if cell not in BLANKS]
    return len(set(cells)) / len(cells)


def with_full_names(table: Table) -> Table:
    """Join a first and a last name in one column, if either alone would be the title."""
    given, family = (
        [i for i, name in enumerate(table.header) if kind.fullmatch(name)]
        for kind in (GIVEN_NAME, FAMILY_NAME)
    )
    if len(given) != 1 or len(family) != 1:
        return table
    header, rows = table.header.copy(), [Row(line, cells.copy()) for line, cells in table.rows]
    for _, cells in rows:
        first, last = cells[given[0]], cells[family[0]]
        is_full = header[given[0]].casefold() == "name" and first.endswith(f" {last}")
        if last not in BLANKS and not is_full:
            cells[given[0]] = last if first in BLANKS else f"{first} {last}"
    before = table.header[: min(given + family)]
    if not all(ID.fullmatch(name) for name in before) and title_column(table) not in given + family:
        return table
    header[given[0]] = "Name"
    return table._replace(header=header, rows=rows)


def year_column(table: Table) -> int | None:
    """The column headed Year, if there is a thing and a fact about it besides."""
    names = [name.casefold() for name in table.header]
    if "year" not in names or len(names) < 3:
        return None
    year = names.index("year")
    return year if all(YEAR.fullmatch(c) or c in BLANKS for c in table.column(year)) else None


def titles_by_year(table: Table, column: int, year: int | None) -> set[str]:
    """The things whose rows say how they stood in a year, and not when they began."""
    if year is None or year == column:
        return set()
    pairs = {(row.cells[column], row.cells[year]) for row in table.rows}
    if 2 * len(pairs) <= len(
        table.rows
    ):  # Many rows to a year: these are no readings of one thing.
        return set()
    counts = Counter(title for title, _ in pairs)
    repeated = {title for title, count in counts.items() if count > 1}
    # One remake does not turn a list of films into a series.
    return set(counts) if 2 * len(repeated) >= len(counts) else repeated


def is_a_series(table: Table, year: int) -> bool:
    """Whether the column after Year names things that come round again, each once a year."""
    if year + 2 >= len(table.header):
        return False
    years, things = table.column(year), table.column(year + 1)
    if any(thing in BLANKS or QUANTITY.fullmatch(thing) for thing in things):
        return False
    pairs = set(zip(years, things, strict=True))
    return len(pairs) == len(years) > max(len(set(years)), len(set(things)))
