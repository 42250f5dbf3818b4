"""Read files and folders as pages: a title and its plain text."""

import os
from collections.abc import Callable
from pathlib import Path

from react_kit.files.errors import FileError
from react_kit.files.folders import list_files
from react_kit.files.json_pages import json_pages
from react_kit.files.limits import check_name
from react_kit.files.markdown import blocks, front_matter
from react_kit.files.outline import articles
from react_kit.files.plain_text import with_headings
from react_kit.files.report import FileReport, Pieces, Remark
from react_kit.files.rows import row_pages
from react_kit.files.tables import csv_tables
from react_kit.files.text import checked, decode, tidy, unfenced, unreadable
from react_kit.files.workbooks import workbook_tables

KINDS = ".md, .txt, .csv, .tsv, .xlsx or .json"
ENCODINGS = {"utf_16": "UTF-16", "cp1252": "Windows-1252"}


def read_pages(*paths: str | os.PathLike[str]) -> tuple[dict[str, str], list[FileReport]]:
    """Each title with its text, and a report on each file. Texts with one title share a page.

    In a folder, a file that cannot be read is left out. FileError if a path gives no page at all.
    """
    titles: dict[str, str] = {}
    texts: dict[str, list[str]] = {}
    reports: dict[str, FileReport] = {}  # By real path, so that no file is read twice.
    for path in paths:
        files = {os.path.realpath(file): file for file in files_at(path)}
        for real, file in files.items():
            if real in reports:
                continue
            reports[real], pieces = read_file(file)
            for title, text in pieces:
                title = titles.setdefault(title.casefold(), title)
                texts.setdefault(title, []).append(text)
        if not any(reports[real].pages for real in files):
            first = reports[next(iter(files))]
            joint = ", " if first.left_out[0].startswith(("line ", "sheet ", "under ")) else ": "
            raise FileError(first.path + joint + first.left_out[0])
    pages = {title: "\n".join(filter(None, parts)) for title, parts in texts.items()}
    return pages, list(reports.values())


def files_at(path: str | os.PathLike[str]) -> list[str]:
    if not os.fspath(path):  # Path("") would be the whole working folder.
        raise FileError("The path is empty. Give the path of a file or a folder.")
    root = Path(os.path.expanduser(path))  # noqa: PTH111 (Path's version raises on "~$notes.md")
    try:
        root.stat()
    except OSError as error:
        raise unreadable(root, error) from None
    if not (files := list_files(root) if root.is_dir() else [str(root)]):
        raise FileError(f"{root}: the folder has no files to read. Add a {KINDS} file.")
    return files


def read_file(file: str) -> tuple[FileReport, list[tuple[str, str]]]:
    """The report on a file, and its pieces of pages. There are none if it cannot be read."""
    report, pieces = FileReport(file), []
    try:
        for piece in pieces_of(report):
            if isinstance(piece, Remark):
                getattr(report, piece.about).append(piece.text)
            else:
                pieces.append(piece)
    except FileError as error:
        return FileReport(file, left_out=[str(error).removeprefix(file).lstrip(":, ")]), []
    if not any(text for _, text in pieces):
        report.left_out.append("there is no text in the file. Fill it in, or remove it.")
        return report, []
    report.pages = list(dict.fromkeys(title for title, _ in pieces))
    return report, pieces


def pieces_of(report: FileReport) -> Pieces:
    file, kind = report.path, report.path.rpartition(".")[2].lower()
    if kind == "xlsx":
        return (piece for table in workbook_tables(file) for piece in row_pages(table))
    if kind not in TEXT_READERS:
        raise FileError(f"{file}: this kind of file cannot be read. Save it as {KINDS}.")
    text, encoding = decode(file)
    report.encoding = ENCODINGS.get(encoding, "UTF-8")
    return TEXT_READERS[kind](unfenced(checked(text, file)), file)


def from_markdown(text: str, file: str, prepare: Callable[[str], str] = str) -> Pieces:
    title, text = front_matter(text)
    name = file.rpartition(os.sep)[2]
    title = title or tidy(name.rpartition(".")[0].replace("_", " ")) or name
    return articles(blocks(prepare(text), file), check_name(title, file))


def from_csv(text: str, file: str) -> Pieces:
    return (piece for table in csv_tables(text, file) for piece in row_pages(table))


TEXT_READERS: dict[str, Callable[[str, str], Pieces]] = {
    "md": from_markdown,
    "markdown": from_markdown,
    "txt": lambda text, file: from_markdown(text, file, with_headings),
    "csv": from_csv,
    "tsv": from_csv,
    "json": json_pages,
}
