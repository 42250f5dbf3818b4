"""Turn the rows of a table into pages of fields."""

import re
from collections.abc import Iterator
from operator import itemgetter

from react_kit.files.fields import BLANKS, UNITS, field, split_unit
from react_kit.files.limits import MAX_NAME, check_name
from react_kit.files.numbers import NUMBER, QUANTITY, in_english
from react_kit.files.report import Pieces, Remark
from react_kit.files.scales import CURRENCY, read_scale
from react_kit.files.tables import YEAR, Row, Table, figures, filled
from react_kit.files.titles import (
    ID,
    NAMELESS,
    title_column,
    titles_by_year,
    with_full_names,
    year_column,
)
from react_kit.files.words import ATTRIBUTES, LABEL_COLUMNS, MONEY, TOTALS, VALUE_COLUMNS
from react_kit.files.workbooks import NOT_CALCULATED

FOOTNOTE = re.compile(
    r"[*†‡¹²³(\[#]|\w+: |(?:\S+ ){5}|(?:all )?(?:figures|values) |.*\bin (?:thousand|[mb]illion)",
    re.IGNORECASE,
)
FOOTNOTE_MARK = re.compile(r"(?:(?<=\d)[¹²³⁴-⁹]{1,2}|(?<=[\da-z%]) ?(?:[*†‡]{1,3}|\[\w{1,2}\]))$")
SCALE_NOTE = re.compile(r"(?:\bin |[(,] ?)((?:(?!\bin )[^(),]){1,30}?)(?=[).,]|$)", re.I)


def row_pages(table: Table) -> Pieces:
    """A title and a text for each row, 'River: Aldwen. Length: 184 km.', and any remarks."""
    for why in *table.skipped, *_drop_what_is_no_data(table):
        yield Remark("left_out", table.place + why)
    if not table.rows:
        return
    _add_units(table)
    table = with_full_names(table)
    column = title_column(table)
    label = "Row" if column is None else table.header[column] or "Name"
    yield Remark("title_columns", "none, so rows are numbered" if column is None else label)
    others = [
        i for i, name in enumerate(table.header) if i != column and not NAMELESS.fullmatch(name)
    ]
    yield from (Remark("left_out", table.place + why) for why in in_english(table, others))
    year = year_column(table)
    series = set() if column is None else titles_by_year(table, column, year)
    years: dict[str, list[list[str]]] = {}
    for number, (_, cells) in enumerate(table.rows, 1):
        title = "" if column is None else cells[column]
        if title in BLANKS or len(title) > MAX_NAME or not re.search(r"[^\W_]", title):
            title = f"Row {number}"
        if not table.is_whole:
            yield Remark("partial", title)
        if title in series:
            yield title, "" if title in years else field(label, title)
            years.setdefault(title, []).append(cells)
        else:
            fields = [field(label, title)] + [field(table.header[i], cells[i]) for i in others]
            yield title, " ".join(filter(None, fields))
    if year is None:
        return
    for title, rows in years.items():
        rows.sort(key=itemgetter(year), reverse=True)  # A long page is cut short from the end.
        fields = [
            field(table.header[i], cells[i], cells[year] if YEAR.fullmatch(cells[year]) else "")
            for cells in rows
            for i in others
            if i != year
        ]
        yield title, " ".join(filter(None, fields))


def _drop_what_is_no_data(table: Table) -> Iterator[str]:
    """Take out footnotes, their marks, totals and formulas with no result. Say what went."""
    while table.rows and len(note := filled(table.rows[-1])) == 1 and FOOTNOTE.match(note[0]):
        table.notes.append(note[0])
        yield f"line {table.rows.pop().line}: the note '{note[0][:40]}'"
    for line, cells in table.rows:
        if NOT_CALCULATED in cells:
            yield f"line {line}: a formula with no saved result. Save the file in Excel."
        cells[:] = ["" if c == NOT_CALCULATED else FOOTNOTE_MARK.sub("", c) for c in cells]
    totals = {row.line: row for row in table.rows if _is_a_total(row, table)}
    yield from (f"line {line}: the totals row '{filled(row)[0]}'" for line, row in totals.items())
    table.rows[:] = [row for row in table.rows if row.line not in totals and any(row.cells)]


def _is_a_total(row: Row, table: Table) -> bool:
    """True of "Total" and "All towns". "All Saints" is one only if the other rows add up to it."""
    label, *values = filled(row) or [""]
    words = re.findall(r"\w+", label.casefold())
    if TOTALS.isdisjoint(words) or not all(QUANTITY.fullmatch(v) or v in BLANKS for v in values):
        return False
    column = table.header[row.cells.index(label)].casefold()[:4]
    if all(word in TOTALS or (column and word.startswith(column)) for word in words):
        return True
    if not any(row is each for each in (table.rows[0], table.rows[-1])):
        return False
    digits = [
        [int(re.sub(r"\D", "", cell)[:30] or 0) for cell in (own, *table.column(i))]
        for i, own in enumerate(row.cells)
        if figures([own])
    ]
    return len(table.rows) > 2 and any(0 < 2 * own == sum(every) for own, *every in digits)


def _add_units(table: Table) -> None:
    """Move units to the figures that they belong to: from a Unit column, a row or a note."""
    if len(table.rows) > 1 and all(map(_is_a_unit, filled(table.rows[0]))):
        for i, unit in enumerate(table.rows.pop(0).cells):
            table.header[i] += f" ({unit.strip('()[]')})" * bool(
                unit and not split_unit(table.header[i])[2]
            )
    bare = [
        i
        for i, name in enumerate(table.header)
        if 2 * sum(bool(NUMBER.fullmatch(c.lstrip("-−"))) for c in table.column(i))
        > len(table.rows)
        and not (split_unit(name)[2] or ID.fullmatch(name) or re.search("(?i)year|^#?$", name))
    ]
    for i, name in enumerate(table.header):
        beside = next((each for each in (i - 1, i + 1) if each in bare), None)
        if beside is None or not any(map(_is_a_unit, table.column(i))):
            continue
        is_money = name.casefold() == "currency" and table.header[beside].casefold() in MONEY
        if is_money or name.casefold() in {"unit", "units", "uom"}:
            for _, cells in table.rows:
                if cells[i] not in BLANKS and NUMBER.fullmatch(cells[beside].lstrip("-−")):
                    cells[beside] += f" {cells[i]}"
    for note in table.notes:
        for unit in SCALE_NOTE.findall(note):
            scale, rest = read_scale(unit)
            if scale and (not rest or _is_a_unit(rest) or rest == "people"):
                named = [i for i in bare if table.header[i].casefold() in note.casefold()]
                for i in named or bare:
                    table.header[i] += "" if split_unit(table.header[i])[2] else f" ({unit})"


def _is_a_unit(cell: str) -> bool:
    unit = cell.strip("()[]")
    return unit in UNITS or unit in UNITS.values() or bool(CURRENCY.fullmatch(unit))


def attribute_fields(table: Table) -> list[str | Remark] | None:
    """The fields of a two-column table of one thing's attributes; None for any other table."""
    if len(table.header) != 2 or not table.rows:
        return None
    left, right = (name.casefold().rstrip(":") for name in table.header)
    if left not in LABEL_COLUMNS and right not in VALUE_COLUMNS:
        labels = [cell.casefold().split("(")[0].strip(": ") for cell in table.column(0)]
        if 2 * sum(label in ATTRIBUTES for label in labels) < len(labels):
            return None
        # Markdown demands a header, so people put their first fact there.
        table.rows.insert(0, Row(table.rows[0].line - 2, table.header))
    remarks = [Remark("left_out", why) for why in (*table.skipped, *in_english(table, [1]))]
    fields = [
        field(check_name(label, f"{table.source}, line {line}"), value)
        for line, (label, value) in table.rows
    ]
    return [*remarks, " ".join(filter(None, fields))]
