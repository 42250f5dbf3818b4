"""Read the sheets of an Excel workbook as tables."""

import io
import re
import warnings
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from datetime import datetime
from decimal import Decimal
from typing import Any
from zipfile import ZipFile

from react_kit.files.errors import FileError
from react_kit.files.limits import MAX_FOLDER_BYTES, MB, check_cells
from react_kit.files.tables import Row, Table, tables_in
from react_kit.files.text import read_bytes, tidy

NOT_CALCULATED = "#UNCALCULATED"  # Stands for a formula that was saved without its result.
MERGED = re.compile(rb"<(?:\w+:)?mergeCell\s+ref=.([A-Z]+\d+:[A-Z]+\d+)")


def workbook_tables(file: str) -> list[Table]:
    """The tables on every visible sheet. A sheet with no table gives one with only a remark."""
    tables = []
    for name, rows in read_sheets(file).items():
        place = f"sheet {name}"
        try:
            found = tables_in(rows, f"{file}, {place}", ",") if rows else []
        except FileError as error:
            why = str(error).removeprefix(f"{file}, ")
            tables.append(Table(file, [], [], ",", [], [why]))
        else:
            tables += [table._replace(place=f"{place}, ") for table in found]
    return tables


def read_sheets(file: str) -> dict[str, list[Row]]:
    from openpyxl import load_workbook  # Slow to import.

    data = io.BytesIO(read_bytes(file))
    try:
        if sum(part.file_size for part in ZipFile(data).infolist()) > MAX_FOLDER_BYTES:
            raise FileError(f"{file}: unzipped, it is over {MAX_FOLDER_BYTES // MB} MB. Split it.")
        with warnings.catch_warnings(action="ignore"):  # Of charts and styles that it passes over.
            values, formulas = (
                load_workbook(data, read_only=True, data_only=only).worksheets
                for only in (True, False)
            )
            return {
                sheet.title: filled_down(list(rows_of(sheet, same_sheet, file)), sheet, file)
                for sheet, same_sheet in zip(values, formulas, strict=True)
                if sheet.sheet_state == "visible"
            }
    except FileError:
        raise
    except Exception:  # A damaged workbook can raise nearly anything.
        raise FileError(
            f"{file}: the workbook is damaged, or has a password. Save it again as .xlsx or CSV."
        ) from None


def rows_of(values: Any, formulas: Any, file: str) -> Iterator[Row]:
    """The rows that hold something, from one sheet opened for its values and for its formulas."""
    values.reset_dimensions()  # Some programs save a wrong size.
    formulas.reset_dimensions()
    count = 0
    for line, (row, written) in enumerate(zip(values.rows, formulas.rows, strict=True), 1):
        count += len(row)
        check_cells(1, count, file)
        cells = [
            NOT_CALCULATED
            if cell.value is None and cell.data_type == "n" and raw.value
            else shown(cell)
            for cell, raw in zip(row, written, strict=True)
        ]
        if any(cells):
            yield Row(line, cells)


def filled_down(rows: list[Row], sheet: Any, file: str) -> list[Row]:
    """Give each row the value of a cell that is merged down over it."""
    from openpyxl.utils import range_boundaries

    with sheet._get_source() as source:  # A read-only sheet does not list its merged cells.
        merged = MERGED.findall(source.read())
    lines, count = [row.line for row in rows], 0
    for area in merged:
        column, top, _, bottom = range_boundaries(area.decode())
        first, *below = rows[bisect_left(lines, top) : bisect_right(lines, bottom)] or [Row(0, [])]
        if first.line != top or len(first.cells) < column:
            continue
        for _, cells in below:
            added = [""] * (column - len(cells))
            count += 1 + len(added)
            cells.extend(added)
            cells[column - 1] = first.cells[column - 1]
            check_cells(1, count, file)
    return rows


def shown(cell: Any) -> str:
    """The cell as text, with the percent or currency sign that its format adds."""
    value = cell.value
    if value is None or cell.font.strike:
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    if not isinstance(value, int | float):
        return tidy(str(value))
    number, style = Decimal(f"{value:.15g}"), cell.number_format  # Excel keeps 15 digits.
    if "%" in re.sub(r'"[^"]*"|\\.', "", style):  # A quoted % multiplies nothing.
        return f"{number.scaleb(2):f}%"
    if re.fullmatch("00+", style) and number == int(number):  # A code such as 007.
        return f"{number:f}".zfill(len(style))
    sign = re.search(r"(?<!\[)[$€£¥₹]", style)
    return f"{sign[0] if sign else ''}{number:f}"
