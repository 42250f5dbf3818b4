"""Read JSON: a list of records, or an object that maps each title to its text or attributes."""

import json
from collections.abc import Iterator

from react_kit.files.errors import FileError
from react_kit.files.fields import field
from react_kit.files.limits import MAX_LINES, check_cells, check_name
from react_kit.files.markdown import Heading, blocks
from react_kit.files.outline import articles
from react_kit.files.report import Pieces
from react_kit.files.rows import row_pages
from react_kit.files.tables import Row, Table
from react_kit.files.text import tidy

EXAMPLE = '{"Aldwen": "Aldwen is a river."} or [{"River": "Brusk", "Length (km)": 342}]'
Object = tuple[tuple[str, object], ...]  # As pairs, so that a repeated key is kept.


def json_pages(text: str, source: str) -> Pieces:
    if text.count(",") + text.count("\\n") > MAX_LINES:
        raise FileError(f"{source}: the file is over the limit of {MAX_LINES:,} items. Split it.")
    try:
        # Numbers keep their digits.
        data = json.loads(
            text.rstrip() or "{}", object_pairs_hook=tuple, parse_int=str, parse_float=str
        )
        for key, value in data if isinstance(data, tuple) else [("", data)]:
            yield from entry_pages(check_name(tidy(key), source), value, source)
    except json.JSONDecodeError as error:
        raise FileError(
            f"{source}, line {error.lineno}: this is not valid JSON ({error.msg}). Check the "
            "quotes and commas: JSON allows no comments, and no comma after the last item."
        ) from None
    except RecursionError:
        raise FileError(f"{source}: the JSON is nested too deeply. Write {EXAMPLE}") from None


def entry_pages(title: str, value: object, source: str) -> Pieces:
    where = f"{source}, under '{title}'" if title else source
    if isinstance(value, list) and value and all(isinstance(each, tuple) for each in value):
        yield from row_pages(as_table(value, where))
    elif not title:
        raise FileError(f"{source}: every text needs a title. Write {EXAMPLE}")
    elif isinstance(value, tuple):
        yield title, " ".join(filter(None, (field(*each) for each in cells(value, where))))
    else:
        yield title, ""
        # The key is the title, so any heading in the text is only a line of it.
        found = blocks("\n\n".join(texts(value, where)), where)
        yield from articles((b.title if isinstance(b, Heading) else b for b in found), title)


def as_table(objects: list[Object], where: str) -> Table:
    records = [dict(cells(each, where)) for each in objects]
    header = list(dict.fromkeys(name for record in records for name in record))
    check_cells(len(records), len(header), where)
    rows = [Row(n, [each.get(name, "") for name in header]) for n, each in enumerate(records, 1)]
    return Table(where, header, [row for row in rows if any(row.cells)], ",", [], [])


def cells(record: Object, where: str, outer: str = "") -> Iterator[tuple[str, str]]:
    """Each name with its value as text. {"home": {"town": "Vel"}} gives "home town"."""
    for key, value in record:
        name = check_name(tidy(f"{outer} {key}"), where)
        if isinstance(value, tuple):
            yield from cells(value, where, name)
        else:
            yield name, tidy(", ".join(texts(value, where)))


def texts(value: object, where: str) -> Iterator[str]:
    """A value, or each one in a list, as text."""
    if isinstance(value, list):
        yield from (text for item in value for text in texts(item, where))
    elif isinstance(value, tuple):
        yield f"({', '.join(' '.join(cell) for cell in cells(value, where))})"
    elif isinstance(value, bool):
        yield "yes" if value else "no"
    elif value is not None:
        yield str(value)
