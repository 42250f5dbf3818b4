"""Write a table's numbers in one form, 1234.5, whichever way the file wrote them."""

import re
from decimal import Decimal

from react_kit.files.errors import FileError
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


def in_english(table: Table, columns: list[int]) -> None:
    """Rewrite the numbers in these columns. A column's own habit counts first, then the file's."""
    habits = {i: {mark for row in table.rows for mark in shown(row.cells[i])} for i in columns}
    in_file = set[str]().union(*habits.values())
    if table.separator in ",|":  # Those who write decimal commas separate cells otherwise.
        in_file.add(".")
    for row in table.rows:
        where = f"{table.source}, line {row.line}"
        for i in columns:
            if QUANTITY.fullmatch(row.cells[i]):
                row.cells[i] = rewrite(row.cells[i], habits[i] or in_file, where)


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


def rewrite(cell: str, marks: set[str], where: str) -> str:
    def english(match: re.Match[str]) -> str:
        found = readings(match[0])
        if len(set(found.values())) < 2:
            return next(iter(found.values()), match[0])  # A date, 31.01.2024, has no reading.
        if len(marks) == 1:
            return found[min(marks)]
        raise FileError(
            f"{where}: {match[0]} could mean {' or '.join(sorted(found.values()))}, and the rest "
            "of the table does not settle it. Write numbers without thousands separators, and "
            "give a decimal like this one an extra 0 at the end."
        )

    return cell if cell.isdigit() else NUMBER.sub(english, cell).replace("−", "-")
