"""react-kit grade SUBMISSIONS --lesson NN --out DIR"""

import argparse
import sys
from pathlib import Path

from react_kit.classroom import sandbox
from react_kit.classroom.assignment import find_assignment
from react_kit.classroom.gradebook import Gradebook
from react_kit.classroom.grading import grading
from react_kit.classroom.records import Settings
from react_kit.classroom.reports import write_reports
from react_kit.classroom.results_folder import ResultsFolder
from react_kit.trace.views import visible

ABSENT_SHOWN = 10


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("submissions", type=Path, metavar="SUBMISSIONS", help="a folder, a zip or one notebook")
    add("--lesson", required=True, metavar="NN", help="the start of the lesson's file name")
    add("--course", type=Path, metavar="DIR", help="the folder of your own lessons")
    add("--out", type=Path, default=Path("grades"), metavar="DIR", help="default: %(default)s")
    add("--overwrite", action="store_true", help="replace the results that are in --out")
    add("--gradebook", type=Path, metavar="FILE", help="a Canvas or Moodle sheet to fill a copy of")
    add("--column", metavar="NAME", help="the gradebook's column to fill")
    add("--replace-marks", action="store_true", help="replace the numbers in that column")
    add("--jobs", type=int, default=Settings.jobs, metavar="N", help="how many to grade at once")
    configure_settings(parser)


def configure_settings(parser: argparse._ActionsContainer) -> None:
    add = parser.add_argument
    add(
        "--seed",
        type=int,
        action="append",
        metavar="N",
        help="decides the checks' inputs; repeat it, and an answer must pass on each",
    )
    add(
        "--points",
        type=_exercise_and_points,
        action="extend",
        nargs="+",
        default=[],
        metavar="NAME=N",
        help="what an exercise is worth, in place of the lesson's own figure",
    )
    add(
        "--timeout",
        type=float,
        default=Settings.seconds,
        metavar="SECONDS",
        help="for each statement and each check (default: %(default)s)",
    )
    add("--memory", type=int, default=Settings.megabytes, metavar="MB", help="default: %(default)s")
    add("--run-all", action="store_true", help="run each notebook whole, with no quick run")


def _exercise_and_points(text: str) -> tuple[str, float]:
    name, _, points = text.partition("=")
    try:
        return name, float(points)
    except ValueError:
        raise argparse.ArgumentTypeError(f"write it as build_agent=2.5, not {text}") from None


def settings_from(options: argparse.Namespace, jobs: int = 1) -> Settings:
    seeds = tuple(options.seed or Settings.seeds)
    return Settings(seeds, options.timeout, options.memory, jobs, options.run_all)


def run(options: argparse.Namespace) -> int:
    try:
        from tqdm import tqdm
    except ModuleNotFoundError:
        raise ValueError(f"Grading needs tqdm: {sys.executable} -m pip install tqdm") from None
    settings, out = settings_from(options, options.jobs), options.out
    assignment = find_assignment(options.lesson, options.course)
    sheet, results = options.gradebook, ResultsFolder(out)
    gradebook = Gradebook(sheet, options.column, options.replace_marks) if sheet else None
    _protect_earlier_work(options, results)
    footnote = f"Seeds: {', '.join(map(str, settings.seeds))}. {sandbox.protection()}"
    print(footnote, flush=True)
    with grading(options.submissions, assignment, settings) as job:
        outline = job.outline.with_points(dict(options.points))
        grades = tqdm(job.grades, "Grading", job.count, unit=" notebooks", mininterval=0.5)
        with results.replacing() as draft:
            summary = write_reports(draft, outline, grades, gradebook, footnote)
    print(summary.sentence())
    for student, reason in summary.to_review:
        print(visible(f"  {student}: {reason}"))
    if gradebook:
        _report_on(gradebook, out)
    if results.kept_in:
        print(f"Files in the way that you may have written or edited are in {results.kept_in}.")
    print(f"Wrote {out / 'grades.csv'} and a page for each student. Open {out / 'summary.html'}.")
    return 0


def _report_on(gradebook: Gradebook, out: Path) -> None:
    """Every doubt is printed. Only the list of students with no mark is cut short."""
    print(f"Marks entered in {out / 'gradebook.csv'}: {gradebook.entered()}.")
    remarks = gradebook.remarks()
    unshown = max(sum(each.startswith("No ") for each in remarks) - ABSENT_SHOWN, 0)
    for remark in remarks[: len(remarks) - unshown]:
        print(visible(f"  {remark}"))
    if unshown:
        print(f"  And {unshown} more with no mark, in {out / 'unmatched.txt'}.")


def _protect_earlier_work(options: argparse.Namespace, results: ResultsFolder) -> None:
    out, submissions = options.out.resolve(), options.submissions.resolve()
    if out.is_file():
        raise ValueError(f"{options.out} is a file. Give a folder for --out.")
    if submissions in (out, out / "feedback"):
        raise ValueError("The submissions are in the --out folder. Give another one.")
    earlier = results.existing()
    if options.gradebook and any(map(options.gradebook.samefile, earlier)):
        raise ValueError(f"The results would replace {options.gradebook}. Give another --out.")
    if earlier and not options.overwrite:
        raise ValueError(f"{earlier[0]} already exists. Give another --out, or add --overwrite.")
