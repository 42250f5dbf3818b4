"""Write a class's results: the table of grades, the pages, and the filled gradebook."""

import csv
import re
from collections.abc import Iterable
from pathlib import Path

from react_kit.classroom.gradebook import Gradebook
from react_kit.classroom.pages import Summary, feedback_page, number
from react_kit.classroom.records import Grade, Outline
from react_kit.trace.views import visible

_UNSAFE_IN_A_NAME = re.compile(
    r"[^\w .,()'\u0300-\u0dff-]|^[ .]|^(?=(con|prn|aux|nul|com\d|lpt\d)(\.|$))", re.I
)


def write_reports(
    out: Path, outline: Outline, grades: Iterable[Grade], gradebook: Gradebook | None, footnote: str
) -> Summary:
    """`out` is a new, empty folder."""
    summary, taken = Summary(outline), set[str]()
    (out / "feedback").mkdir()
    # Without a BOM, Excel garbles accents.
    with (out / "grades.csv").open("w", encoding="utf-8-sig", errors="replace", newline="") as file:
        rows = csv.writer(file)
        rows.writerow(["student", "score", "max_score", "status", *outline.exercises, "reason"])
        for grade in grades:
            rows.writerow(_row(grade, outline))
            name = _feedback_file(grade, taken)
            _write(out / name, feedback_page(grade, outline))
            summary.add(grade, name)
            if gradebook:
                gradebook.enter(grade.submission.student, outline.score(grade), outline.max_score)
    remarks = gradebook.remarks() if gradebook else []
    _write(out / "summary.html", summary.page(footnote, remarks))
    if gradebook:
        (out / "gradebook.csv").write_bytes(gradebook.filled())
        _write(out / "unmatched.txt", "".join(f"{visible(each)}\n" for each in remarks))
    return summary


def _write(path: Path, text: str) -> None:
    path.write_bytes(text.encode(errors="replace"))


def _row(grade: Grade, outline: Outline) -> list[object]:
    score = outline.score(grade)
    marks = [
        "" if score is None else number(outline.points[name] * grade.results[name].passed)
        for name in outline.exercises
    ]
    return [
        _as_text(grade.submission.student.label),
        "" if score is None else number(score),
        number(outline.max_score),
        "needs_review" if score is None else "graded",
        *marks,
        _as_text(grade.reason),
    ]


def _as_text(cell: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    cell = visible(cell).replace("\n", " ")
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell


def _feedback_file(grade: Grade, taken: set[str]) -> str:
    """Canvas and Moodle match an uploaded file to its student by the ids in its name."""
    student, first = grade.submission.student, grade.submission.files[0]
    name = {
        "Canvas": Path(first).stem,
        "Moodle": f"{student.label}_assignsubmission_file_feedback",
    }.get(student.system, student.label)
    name = _UNSAFE_IN_A_NAME.sub("_", name).encode()[:200].decode(errors="ignore") or "_"
    unique, copies = name, 1
    while unique.casefold() in taken:
        copies += 1
        unique = f"{name}-{copies}"
    taken.add(unique.casefold())
    return f"feedback/{unique}.html"
