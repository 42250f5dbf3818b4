"""What the readers make of a file: pieces of pages, and remarks on how they were got."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple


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
