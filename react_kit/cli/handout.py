"""react-kit handout [--lesson NN] [--out FILE] [--with-wheels | --gradescope]"""

import argparse
from pathlib import Path

from react_kit.classroom.archives import write_zip
from react_kit.classroom.assignment import find_assignment, find_assignments
from react_kit.classroom.gradescope import MEGABYTES, autograder
from react_kit.classroom.handout import handout
from react_kit.cli.grade import configure_settings, settings_from
from react_kit.course.library import check_installed_kit_is_current


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--lesson", action="extend", nargs="+", default=[], metavar="NN", help="default: all")
    add("--course", type=Path, metavar="DIR", help="the folder of your own lessons")
    add("--out", type=Path, metavar="FILE", help="default: handout.zip, or autograder.zip")
    add("--overwrite", action="store_true", help="replace that file if it exists")
    kind = parser.add_mutually_exclusive_group()
    kind.add_argument(
        "--with-wheels",
        action="store_true",
        help="add all that is needed to install with no network, on this platform and Python",
    )
    kind.add_argument(
        "--gradescope", action="store_true", help="make an autograder for one lesson instead"
    )
    configure_settings(parser.add_argument_group("with --gradescope"))
    parser.set_defaults(memory=MEGABYTES)


def run(options: argparse.Namespace) -> int:
    out = options.out or Path("autograder.zip" if options.gradescope else "handout.zip")
    if out.is_dir():
        raise ValueError(f"{out} is a folder. Give the zip's own name, such as {out / 'lab.zip'}.")
    if out.exists() and not options.overwrite:
        raise ValueError(f"{out} already exists. Give another --out, or add --overwrite.")
    check_installed_kit_is_current()
    assignments = find_assignments(options.lesson, options.course)
    if options.gradescope:
        if len(assignments) != 1:
            raise ValueError("An autograder is for one lesson. Choose it with --lesson.")
        assignment = find_assignment(assignments[0].name, options.course)  # With its hidden data.
        contents = autograder(assignment, settings_from(options), dict(options.points))
        if not options.seed:
            print("The default seeds are public. Add --seed with a long number of your own.")
    else:
        if options.with_wheels:
            print("Downloading the wheels. This can take a few minutes.", flush=True)
        contents = handout(assignments, options.with_wheels)
    out.parent.mkdir(parents=True, exist_ok=True)
    write_zip(out, contents)
    names = ", ".join(name.partition("/")[2] for name in contents if name.startswith("lesson"))
    print(f"Wrote {out} ({out.stat().st_size / 1e6:.1f} MB) with {names}.")
    return 0
