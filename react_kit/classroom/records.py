"""What goes into grading, and what comes out."""

import os
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from react_kit.course import Result

LEARNERS_SEED = 0


@dataclass(frozen=True)
class Settings:
    seeds: Sequence[int] = (1001, 1002)  # An answer must pass on each.
    seconds: float = 5  # For one statement, or one check.
    megabytes: int = 1024
    jobs: int = min(os.cpu_count() or 1, 8)
    run_all: bool = False  # Go straight to the whole notebook, with no quick run.

    def __post_init__(self) -> None:
        if not self.seeds or LEARNERS_SEED in self.seeds:
            raise ValueError(f"Choose a seed other than {LEARNERS_SEED}, which the learners use.")
        if not (0 < self.seconds < float("inf") and self.megabytes >= 64 and self.jobs > 0):
            raise ValueError("The time limit and jobs must be above 0, and memory at least 64 MB.")

    @property
    def seconds_in_all(self) -> float:
        return max(12 * self.seconds, 30)


@dataclass(frozen=True)
class Job:
    """One run of one notebook, in a process of its own."""

    cells: Sequence[str]
    seeds: Sequence[int]
    skip: Collection[str] = ()  # Statements of the lesson's that a quick run leaves out.
    only: Collection[str] = ()  # The exercises that still need a verdict, if not all do.
    stopped: dict[str, str] = field(default_factory=dict)  # Why each step ended an earlier run.
    is_trial: bool = False  # It is the lesson's own notebook, and no student's.
    allowed: Collection[str] = ()  # The changes to the kit that the lesson itself makes.


@dataclass(frozen=True)
class Report:
    """What that process found."""

    results: Mapping[str, Result] = field(default_factory=dict)
    notes: Sequence[str] = ()  # On the student's code that did not run.
    # For each attempted answer that did not pass: why it may be right all the same, or "".
    doubts: Mapping[str, str] = field(default_factory=dict)
    problem: str = ""  # Why there are no results.
    slow: Sequence[str] = ()  # The statements that took long.
    changes: Sequence[str] = ()  # What was changed in the kit.
    outline: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Student:
    label: str  # As in grades.csv.
    system: Literal["Canvas", "Moodle", ""] = ""
    id: str = ""
    typed: str = ""  # The name or names in the notebook.
    place: str = ""  # Without an LMS: the folder or file that is theirs.
    clues: tuple[str, ...] = ()  # The parts of that path that may name them.


@dataclass(frozen=True)
class Submission:
    student: Student
    files: Sequence[str]  # Relative to the folder or the zip.
    problem: str = ""


@dataclass(frozen=True)
class Grade:
    submission: Submission
    results: Mapping[str, Result] = field(default_factory=dict)
    notes: Sequence[str] = ()  # On code that did not run.
    reason: str = ""  # Why it needs review, if it does.

    @property
    def score(self) -> int | None:
        """How many exercises passed. `Outline.score` weighs them by their points."""
        return None if self.reason else sum(result.passed for result in self.results.values())


@dataclass(frozen=True)
class Outline:
    """What the reports need to know, apart from the grades."""

    title: str
    exercises: Mapping[str, str]  # The title of each, by name.
    points: Mapping[str, float]  # What each exercise is worth, by name.
    ignored: Sequence[str] = ()  # The files that were handed in, and have no row.

    @property
    def max_score(self) -> float:
        return sum(self.points.values())

    def score(self, grade: Grade) -> float | None:
        """The points earned, or None for work that needs review."""
        earned = (self.points[name] for name, result in grade.results.items() if result.passed)
        return None if grade.reason else sum(earned)

    def with_points(self, changed: Mapping[str, float]) -> "Outline":
        """The same outline, with the teacher's own points for some exercises."""
        for name, points in (everything := {**self.points, **changed}).items():
            if name not in self.exercises:
                raise ValueError(f"There is no exercise {name}, only {', '.join(self.exercises)}.")
            if not (isinstance(points, int | float) and 0 <= points < float("inf")):
                raise ValueError(f"The points for {name} must be 0 or more, not {points!r}.")
        if not any(everything.values()):
            raise ValueError("At least one exercise must be worth more than 0 points.")
        return replace(self, points=everything)
