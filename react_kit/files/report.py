"""What the readers make of a file: pieces of pages, and remarks on how they were got."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import PurePath
from typing import NamedTuple

HEADINGS = ("File", "Pages", "Title column", "Encoding", "Left out")


class Remark(NamedTuple):
    """One entry for a list in the FileReport, which `about` names."""

    about: str
    text: str


Pieces = Iterator[tuple[str, str] | Remark]  # A piece is a page's title, and text for that page.


@dataclass
class FileReport:
    """What was made of one file. If it gave no pages, `left_out` says why."""

    path: str
    encoding: str = ""
    pages: list[str] = field(default_factory=list)  # Their titles.
    title_columns: list[str] = field(default_factory=list)  # One for each table.
    left_out: list[str] = field(default_factory=list)
    partial: list[str] = field(default_factory=list)  # The pages of any table that lost a row.


def summary(reports: list[FileReport], most: int = 20) -> list[tuple[str, ...]]:
    """A row under HEADINGS for each file. Of many, those with something left out come first."""
    shown = sorted(reports, key=lambda each: len(reports) > most and not each.left_out)
    rows: list[tuple[str, ...]] = [
        (
            PurePath(each.path).name,
            f"{len(each.pages):,} ({_first_few(each.pages)})" if each.pages else "0",
            _first_few(each.title_columns),
            each.encoding,
            _first_few(each.left_out, " | "),
        )
        for each in shown[:most]
    ]
    return rows + [(f"and {len(shown) - most:,} more", "", "", "", "")] * (len(shown) > most)


def _first_few(texts: list[str], joint: str = ", ") -> str:
    return joint.join(texts[:3] + ["…"] * (len(texts) > 3))
