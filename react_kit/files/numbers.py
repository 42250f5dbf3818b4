"""Write a table's numbers in one form, 1234.5, whichever way the file wrote them."""

import re
from decimal import Decimal

from react_kit.files.tables import Table

DIGITS = r"[0-9]+(?>(?:[.,][0-9]+|[ '’][0-9]{3}(?![0-9]))*)(?:[eE][-+][0-9]{1,2}(?![0-9]))?"
# A cell that is a number or a range, perhaps hedged and with a unit: "about 1,5 km", "$3-4".
QUANTITY = re.compile(
    rf"(?:(?:[Aa]bout|[Aa]pprox\.?|[Oo]ver|[Uu]nder|ca?\.|[~≈<>≤≥$€£¥]) ?)?[-−+]?{DIGITS}"
    rf"(?:(?: ?[-–] ?| to )[-−]?{DIGITS})?(?P<unit>(?: ?[^\s\d.,-][^\s\d]*+\d?){{0,3}})"
)
NUMBER = re.compile(DIGITS)
# How a number looks under each decimal mark. 1,234 and 1.234 fit both.
FORMS = {
    ".": re.compile(r"(\d+|[1-9]\d{0,2}(,\d\d)*([, '’]\d{3})+)(\.\d+)?([eE].+)?"),
    ",": re.compile(r"(\d+|[1-9]\d{0,2}([. '’]\d{3})+)(,\d+)?([eE].+)?"),
}


def in_english(table: Table, columns: list[int]) -> list[str]:
    """Rewrite the numbers in these columns. A column's own habit counts first, then the file's.

    A number that could still be read in two ways is blanked, and the list returned says where.
    """
    habits = {i: {mark for row in table.rows for mark in shown(row.cells[i])} for i in columns}
    in_file = set[str]().union(*habits.values())
    if table.separator in ",|":  # Those who write decimal commas separate cells otherwise.
        in_file.add(".")
    unsettled = []
    for line, cells in table.rows:
        for i in columns:
            if cells[i].isdigit() or not QUANTITY.fullmatch(cells[i]):
                continue
            meanings = {rewrite(cells[i], mark) for mark in habits[i] or in_file or FORMS}
            if len(meanings) > 1:
                unsettled.append(
                    f"line {line}: {cells[i]} could mean {' or '.join(sorted(meanings))}. Write it "
                    "with no thousands separator, or give the decimal an extra 0 at the end."
                )
            cells[i] = meanings.pop() if len(meanings) == 1 else ""
    return unsettled


def readings(number: str) -> dict[str, str]:
    """The number in English form, under each decimal mark that can make sense of it."""
    found = {}
    for mark, form in FORMS.items():
        if form.fullmatch(number):
            plain = re.sub(f"[^0-9eE+{mark}-]", "", number).replace(",", ".")
            found[mark] = f"{Decimal(plain):f}" if "e" in plain.lower() else plain
    return found


def shown(cell: str) -> list[str]:
    """The decimal marks that a cell gives away, as 12,5 and 1,200,000 do."""
    if cell.isdigit() or not QUANTITY.fullmatch(cell):
        return []
    return [
        mark for found in map(readings, NUMBER.findall(cell)) if len(found) == 1 for mark in found
    ]


def rewrite(cell: str, mark: str) -> str:
    """The cell with its numbers in English form, taking `mark` as the decimal mark if in doubt."""

    def english(match: re.Match[str]) -> str:
        found = readings(match[0])  # A date, 31.01.2024, has none.
        return found.get(mark) or next(iter(found.values()), match[0])

    return NUMBER.sub(english, cell).replace("−", "-")
