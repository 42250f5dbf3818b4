"""Fill one column of a sheet exported from Canvas or Moodle, and change nothing else.

The kit's table reader tidies cells, so it is not used here: this file goes back to the LMS.
"""

import csv
import io
import re
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from react_kit.classroom.names import words
from react_kit.classroom.pages import number
from react_kit.classroom.records import Student
from react_kit.classroom.roster import NoMatch, Roster, is_same_name
from react_kit.files.text import decode, tidy

_CANVAS_IDENTIFIERS = "ID", "SIS User ID", "SIS Login ID"
_ASSIGNMENT = re.compile(r".+ \(\d+\)")
_PARTICIPANT = re.compile(r"\D+?(\d+)")  # "Participant 17", in any language.
_NUMBER = re.compile(r"\d+([.,]\d+)?")
_NOT_SCALED = "Not scaled: the sheet gives no maximum, so a mark is the points earned."
_EXPORT = "Export the gradebook from Canvas, or the grading worksheet from Moodle, as CSV."
_ANONYMOUS = (
    "is anonymous, and Canvas's export does not hold anonymous ids. Enter its mark in SpeedGrader"
)
_CANVAS_GROUP = (
    ". If it is a group's, Canvas's export does not list the members: type their names in the "
    "notebook's first cell, or enter the mark in SpeedGrader"
)


class _Claim(NamedTuple):
    label: str
    mark: str  # Empty for work that needs review.
    shared: bool  # Among a pair or a group.


@dataclass
class _Row:
    text: str  # Exactly as it was read.
    cells: list[str]
    claims: list[_Claim] = field(default_factory=list)

    def __getitem__(self, column: int) -> str:
        return tidy(self.cells[column]) if column < len(self.cells) else ""


class Gradebook:
    """Call `enter` for each submission, and then read `filled`, `remarks` and `entered`."""

    def __init__(self, path: Path, column: str | None = None, replace_marks: bool = False) -> None:
        self._path, self._replace_marks = path, replace_marks
        text, self._encoding = decode(path)
        self._separator, self._rows = self._split(text)
        filled = [n for n, row in enumerate(self._rows) if sum(map(bool, row.cells)) > 1]
        header = self._rows[filled[0]] if filled else _Row("", [])
        body = {n: self._rows[n] for n in filled[1:]}
        self._headings = [header[i].strip('"') for i in range(len(header.cells))]
        self._remarks: list[str] = []
        self._some_unplaced = False
        self._roster = Roster()
        self._names: dict[int, str] = {}  # Of each student, by row.
        self._by_id: dict[str, set[int]] = defaultdict(set)
        self._groups: dict[str, set[int]] = defaultdict(set)
        self._points: _Row | None = None
        if self._headings[1:2] == ["ID"] or self._headings[:3] == ["LastName", "FirstName", "ID"]:
            self._read_canvas(body, column)
        elif body and all(_PARTICIPANT.fullmatch(row[0]) for row in body.values()):
            self._read_moodle(body, column)
        else:
            raise ValueError(f"{path} has no ID column and no participant numbers. {_EXPORT}")

    def _split(self, text: str) -> tuple[str, list[_Row]]:
        separator = max(",;\t", key=text.lstrip().partition("\n")[0].count)
        lines = io.StringIO(text, newline="").readlines()
        reader = csv.reader(lines, delimiter=separator, strict=True)
        rows, start = [], 0
        try:
            for cells in reader:
                rows.append(_Row("".join(lines[start : reader.line_num]), cells))
                start = reader.line_num
        except csv.Error as error:
            raise ValueError(f"{self._path}, line {start + 1}: {error}. {_EXPORT}") from None
        return separator, rows

    def _read_canvas(self, body: dict[int, _Row], column: str | None) -> None:
        self._system, ids = "Canvas", self._headings.index("ID")
        self._column = self._choose(column, list(filter(_ASSIGNMENT.fullmatch, self._headings)))
        self._maximum = self._column
        self._points = next((r for r in body.values() if r[0] and not r[ids]), _Row("", []))
        if (points := self._points[self._column]) and not _NUMBER.fullmatch(points):
            raise ValueError(f"{self._path}: Points Possible is {points!r}. Write it as 10 or 7.5.")
        about = [i for i, name in enumerate(self._headings) if name in _CANVAS_IDENTIFIERS]
        for n, row in body.items():
            if row[ids]:
                name = ", ".join(row[i] for i in range(ids))
                self._add(n, name, row[ids], [row[i] for i in about])

    def _read_moodle(self, body: dict[int, _Row], column: str | None) -> None:
        self._system = "Moodle"
        self._column = self._choose(column, [name for name in self._headings if name == "Grade"])
        self._maximum = self._column + 1
        scaled = any(row[self._maximum] for row in body.values())
        for n, row in body.items():
            if scaled and not _NUMBER.fullmatch(maximum := row[self._maximum]):
                raise ValueError(
                    f"{self._path}: the maximum grade of {row[0]}, in the column after the marks, "
                    f"is {maximum!r}. It must be a number, such as 10 or 7.5."
                )
            # The headings are translated, so any of these may be an email, a login or a group.
            details = [row[i] for i in range(2, self._column)]
            name = "Participant" if self._headings[1] == "Status" else row[1]  # Blind marking.
            self._add(n, name, re.sub(r"\D", "", row[0]), details)
            for detail in filter(words, details):
                self._groups[_as_file_name(detail)].add(n)

    def _choose(self, wanted: str | None, likely: list[str]) -> int:
        if wanted:
            exact = [name for name in self._headings if name.casefold() == tidy(wanted).casefold()]
            whole = re.compile(
                rf"(?<!\w){re.escape(tidy(wanted))}(?!\w)", re.I
            )  # Not Lab 10 for 1.
            likely = exact or list(filter(whole.search, likely))
        if len(likely) != 1:
            choices = ", ".join(map(repr, likely or self._headings))
            raise ValueError(f"{self._path}: say which column to fill, with --column: {choices}")
        return self._headings.index(likely[0])

    def _add(self, row: int, name: str, lms_id: str, identifiers: list[str]) -> None:
        self._names[row] = name
        self._by_id[lms_id].add(row)
        self._roster.add(row, f"{name} ({lms_id})", name, identifiers)

    def enter(self, student: Student, score: float | None, out_of: float) -> None:
        """Claim the student's row, or their group's rows. `score` is None if it needs review."""
        try:
            rows = self._rows_of(student)
        except NoMatch as doubt:
            self._some_unplaced = True
            self._remarks.append(f"Not entered: {student.label} {doubt}.")
            return
        for row in (self._rows[n] for n in sorted(rows)):
            mark = "" if score is None else self._scaled(row, score, out_of)
            row.claims.append(_Claim(student.label, mark, len(rows) > 1))

    def _rows_of(self, student: Student) -> set[int]:
        if student.place and not (student.typed or student.clues):
            raise NoMatch("has no student's name in its path or its first cell")
        if not student.system:
            return self._roster.find(student.typed, student.clues or [student.label])
        if student.system != self._system:
            raise NoMatch(f"is from {student.system}, and the sheet is from {self._system}")
        name, typed = student.label.removesuffix(f"_{student.id}"), set()
        if group := self._groups.get(_as_file_name(name)):
            return group
        with suppress(NoMatch):
            typed = self._roster.find(student.typed, ())
        if self._system == "Canvas" and name == "anon":
            if not typed:
                raise NoMatch(_ANONYMOUS)
            return typed
        rows = self._by_id.get(student.id, set())
        if len(rows) != 1:
            raise NoMatch(f"has an id that {len(rows) or 'no'} rows of the sheet have")
        (row,) = rows
        # A number in a file's name may equal an id by chance, or be from another course.
        blind = self._system == "Moodle" and words(name) == words(self._rows[row][0])[:-1]
        if blind or is_same_name(name, self._names[row]):
            if others := typed - rows:
                also = self._roster.listed(others, " and ")
                self._remarks.append(f"Check: the notebook of {student.label} names {also}.")
            return rows
        if self._system == "Canvas" and row in typed:  # A group's file has one member's id.
            return typed
        advice = _CANVAS_GROUP if self._system == "Canvas" else ""
        raise NoMatch(f"has the id of {self._roster.listed(rows)}, but another name{advice}")

    def _scaled(self, row: _Row, score: float, out_of: float) -> str:
        maximum = (self._points or row)[self._maximum]
        points = float(maximum.replace(",", ".")) if _NUMBER.fullmatch(maximum) else 0
        if not points and _NOT_SCALED not in self._remarks:
            self._remarks.insert(0, _NOT_SCALED)
        text = number(score * (points or out_of) / out_of)
        return text.replace(".", ",") if "," in maximum else text

    def _decide(self, n: int) -> tuple[str, str]:
        """The mark to write in a student's row, and a remark. Either may be empty."""
        claims, who = self._rows[n].claims, self._roster.listed([n])
        old = self._rows[n][self._column].strip("-") and self._rows[n][self._column]
        if not claims:
            return (
                "",
                "" if old else f"No {'mark' if self._some_unplaced else 'submission'}: {who}.",
            )
        (label, mark, _), *rivals = claims
        if rivals and not all(each.shared and each.mark == mark for each in claims):
            return "", f"Not entered: {' and '.join(c.label for c in claims)} each match {who}."
        if not mark:
            return "", f"Not entered: {label} needs review."
        if not old:
            return mark, ""
        if not _NUMBER.fullmatch(old):  # Such as EX, for excused.
            return "", f"Kept: {who} has {old}, and earned {mark}. To enter that, clear the cell."
        if float(old.replace(",", ".")) == float(mark.replace(",", ".")):
            return old, ""
        if self._replace_marks:
            return mark, f"Replaced: {who} had {old}, now {mark}."
        return "", f"Kept: {who} has {old}, and earned {mark}. To enter that, add --replace-marks."

    def filled(self) -> bytes:
        """The sheet with the marks in it, in its own encoding."""
        lines = [row.text for row in self._rows]
        for n in self._names:
            row, mark = self._rows[n], self._decide(n)[0]
            if mark and mark != row[self._column]:
                cells = row.cells + [""] * (self._column + 1 - len(row.cells))
                cells[self._column] = mark
                line = io.StringIO()
                csv.writer(line, delimiter=self._separator).writerow(cells)
                ending = row.text[len(row.text.rstrip("\r\n")) :]
                lines[n] = line.getvalue().removesuffix("\r\n") + ending
        return "".join(lines).encode(self._encoding)

    def entered(self) -> int:
        return sum(bool(self._decide(n)[0]) for n in self._names)

    def remarks(self) -> list[str]:
        """All that the teacher should know, with the students who have no mark last."""
        remarks = [*self._remarks, *(self._decide(n)[1] for n in self._names)]
        return sorted(dict.fromkeys(filter(None, remarks)), key=lambda each: each.startswith("No "))


def _as_file_name(group: str) -> str:
    """A group's name as Moodle writes it in a file's name."""
    return tidy(re.sub(r"""[&<>"`|':\\/]""", "", group).replace("_", " "))
