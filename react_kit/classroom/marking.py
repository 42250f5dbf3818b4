"""Try the lesson on this machine, and then decide each submission's marks."""

import re
from collections.abc import Sequence
from dataclasses import replace

from react_kit.classroom import entry_points
from react_kit.classroom.assignment import Assignment
from react_kit.classroom.notebook_files import code_cells
from react_kit.classroom.records import Grade, Job, Outline, Report, Settings, Submission
from react_kit.classroom.supervisor import Stopped, attempt, supervise

QUICK_SECONDS = 1
_CRASH = re.compile(r"Running your work raised \w+|Your code was stopped")


class Marker:
    """Making one tries each check, and raises ValueError with the cause if one cannot run."""

    def __init__(self, assignment: Assignment, settings: Settings) -> None:
        self._assignment, self._settings = assignment, settings
        try:
            self.outline, trial = self._try_checks()
        except Stopped as stop:
            raise ValueError(f"{assignment.name} cannot run here: {stop.cause}.") from None
        self._slow, self._allowed = trial.slow, trial.changes

    def grade(self, submission: Submission, cells: Sequence[str]) -> Grade:
        """A quick run leaves out the lesson's slow demonstrations. It can only give marks.

        Whatever goes wrong in it is decided by running the whole notebook afresh for each seed,
        so that the answer meets its check in the state that the student's own kernel had.
        """
        job = Job(cells, self._settings.seeds, allowed=self._allowed)
        report = Report() if self._settings.run_all else self._run_quickly(job)
        results = dict(report.results)
        undecided = [name for name in self.outline.exercises if not _passed(report, name)]
        if report.results and not (report.doubts or report.notes):
            return Grade(submission, results)
        if report.results and not report.notes:
            job = replace(job, only=undecided)
        doubts = {}
        for seed in self._settings.seeds:
            try:
                report = supervise(replace(job, seeds=[seed]), self._assignment, self._settings)
            except Stopped as stop:
                return Grade(submission, reason=f"The notebook could not be run: {stop.cause}.")
            if report.problem:
                return Grade(submission, reason=report.problem)
            for name in undecided:
                results[name], doubts[name] = report.results[name], report.doubts.get(name, "")
            if not (undecided := [name for name in undecided if _passed(report, name)]):
                break
        reason = next(filter(None, doubts.values()), "")
        return Grade(submission, results, report.notes, reason)

    def _run_quickly(self, job: Job) -> Report:
        settings = replace(self._settings, seconds=min(self._settings.seconds, QUICK_SECONDS))
        try:
            return attempt(replace(job, skip=self._slow), self._assignment, settings)
        except Stopped:
            return Report()

    def _try_checks(self) -> tuple[Outline, Report]:
        """With the solutions if they are at hand. Otherwise with the stubs, and with a dummy."""
        assignment, settings, solved = self._assignment, self._settings, self._assignment.solved
        job = Job([], settings.seeds, is_trial=not solved)
        lesson = supervise(job, assignment, settings, entry_points.describe_lesson)
        if lesson.problem:
            raise ValueError(f"{assignment.name} cannot run here. {lesson.problem}")
        if not lesson.outline["exercises"]:
            raise ValueError(f"{assignment.name} has no exercises.")
        cells = code_cells(solved) if solved else assignment.cells
        trial = supervise(Job(cells, settings.seeds, is_trial=True), assignment, settings)
        if trial.problem:
            raise ValueError(f"{assignment.name} cannot run here. {trial.problem}")
        for name, result in trial.results.items():
            cause = lesson.doubts.get(name) or trial.doubts.get(name)
            crash = _CRASH.match(result.message)
            if solved and not result.passed:
                cause = f"{cause or result}\nThat was with the lesson's own solution."
            elif crash and crash[0].encode() not in assignment.files[assignment.name]:
                cause = result.message  # The saved outputs show no such crash.
            if cause:
                raise ValueError(f"The check of {name} in {assignment.name} fails here: {cause}")
        return Outline(**lesson.outline), trial


def _passed(report: Report, name: str) -> bool:
    return name in report.results and report.results[name].passed
