"""A Gradescope autograder: the zip to upload, and the program that runs inside it."""

import json
import sys
import tempfile
from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

from react_kit.classroom.assignment import Assignment, find_assignment
from react_kit.classroom.grading import grading
from react_kit.classroom.handout import lesson_extras
from react_kit.classroom.notebook_files import code_cells
from react_kit.classroom.pages import number
from react_kit.classroom.records import Grade, Outline, Settings
from react_kit.classroom.submissions import open_pile
from react_kit.classroom.wheel import make_wheel

FORMAT = 2
MEGABYTES = 400  # For a student's code. The default container has 768, and the grader needs some.
# Ubuntu 22.04 has Python 3.10, and an early 3.11 beside it. The last line fails the image's build,
# where the teacher sees it, if the checks cannot run there.
_SETUP = """#!/usr/bin/env bash
set -euo pipefail
python=python3
if ! python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))'; then python=python3.11; fi
apt-get update
DEBIAN_FRONTEND=noninteractive apt-get install -y "$python" "$python-venv" libseccomp2
"$python" -m venv /autograder/venv
/autograder/venv/bin/python -m pip install "/autograder/source/{wheel}"
/autograder/venv/bin/python -P -m react_kit.classroom.gradescope /autograder --trial
"""
_RUN = """#!/usr/bin/env bash
exec /autograder/venv/bin/python -P -m react_kit.classroom.gradescope /autograder
"""
_ONE_NOTEBOOK = "Hand in exactly one notebook (.ipynb) for this lesson."
_NEEDS_REVIEW = (
    "NEEDS REVIEW: this score is not final. Check that this is the right lesson, that it runs from "
    "top to bottom, and that it needs no other package. Then resubmit, or tell your teacher."
)


def autograder(
    assignment: Assignment, settings: Settings, points: Mapping[str, float]
) -> dict[str, bytes]:
    """What the zip holds, by name. `points` replace those of the lesson."""
    with tempfile.TemporaryDirectory() as temporary:
        assignment.write(Path(temporary))
        _try(Path(temporary), assignment, settings, points)
        wheel = make_wheel(Path(temporary))
        contents = {wheel.name: wheel.read_bytes()}
    wanted = lesson_extras([assignment])
    options = {"version": FORMAT, "lesson": assignment.name, "points": points}
    return {
        "setup.sh": _SETUP.format(wheel=wheel.name + wanted).encode(),
        "run_autograder": _RUN.encode(),
        "settings.json": json.dumps(options | asdict(settings) | {"jobs": 1}, indent=1).encode(),
        **contents,
        **{f"lesson/{name}": content for name, content in assignment.files.items()},
    }


def _try(
    folder: Path, assignment: Assignment, settings: Settings, points: Mapping[str, float]
) -> None:
    """Grade the lesson's own notebook. Raises ValueError if that, or the points, will not do."""
    with grading(folder / assignment.name, assignment, settings) as job:
        job.outline.with_points(points)
        if reason := next(job.grades).reason:
            raise ValueError(f"{assignment.name} cannot be graded here: {reason}")


def run(root: Path, trial: bool = False) -> None:
    """Write results.json. A fault of the grader raises, so that Gradescope records no score."""
    options = json.loads((root / "source" / "settings.json").read_bytes())
    if options.pop("version") != FORMAT:
        raise ValueError("This autograder was made by another version of the kit. Make it again.")
    folder, points = root / "source" / "lesson", options.pop("points")
    assignment = find_assignment(options.pop("lesson"), folder)
    if trial:
        _try(folder, assignment, Settings(**options), points)
        return
    results = _grade(root / "submission", assignment, Settings(**options), points)
    (root / "results").mkdir(exist_ok=True)
    (root / "results" / "results.json").write_text(json.dumps(results, indent=1), encoding="utf-8")


def _grade(
    folder: Path, assignment: Assignment, settings: Settings, points: Mapping[str, float]
) -> dict[str, Any]:
    try:
        with open_pile(folder) as pile:
            readable = [each for each in pile.submissions(assignment.name) if not each.problem]
            if len(readable) == 1:
                code_cells(pile.read(readable[0].files[0]))
    except ValueError as error:
        return _ungraded(f"{_ONE_NOTEBOOK} Here, {error}".rstrip(".") + ".")
    with grading(folder, assignment, settings) as job:
        grades = [each for each in job.grades if not each.submission.problem]
    grades = [each for each in grades if each.results] or grades  # Not those of other lessons.
    if len(grades) != 1:
        return _ungraded(_ONE_NOTEBOOK)
    return _results(grades[0], job.outline.with_points(points))


def _results(grade: Grade, outline: Outline) -> dict[str, Any]:
    """Students can resubmit, and any message may quote a secret input. So they see only marks."""
    verdicts = [
        {
            "name": f"{name}: {outline.exercises[name]}",
            "score": outline.points[name] * result.passed,
            "max_score": outline.points[name],
            "output": f"{result.status.capitalize()}.",
            "visibility": "visible",
        }
        for name, result in grade.results.items()
    ]
    details = [grade.reason, *(f"{n}\n{r!r}" for n, r in grade.results.items()), *grade.notes]
    feedback = {
        "name": "Feedback",
        "output": "\n\n".join(filter(None, details)),
        "output_format": "text",
        "visibility": "after_published",
    }
    score = sum(outline.points[name] for name, result in grade.results.items() if result.passed)
    total = f"{number(score)} of {number(outline.max_score)}. Details come with the grades."
    return {
        "score": score,
        "output": _NEEDS_REVIEW if grade.reason else total,
        "output_format": "text",
        "extra_data": {"status": "needs_review" if grade.reason else "graded"},
        "tests": [*verdicts, feedback],
    }


def _ungraded(reason: str) -> dict[str, Any]:
    """Gradescope rejects results with no score."""
    return {
        "score": 0,
        "output": f"NEEDS REVIEW: this was not graded. {reason}",
        "output_format": "text",
        "extra_data": {"status": "needs_review"},
    }


if __name__ == "__main__":
    run(Path(sys.argv[1]), trial="--trial" in sys.argv)
