"""react-kit site DIR [--lesson NN] [--course DIR] [--overwrite]"""

import argparse
from pathlib import Path

from react_kit.classroom.assignment import find_assignments
from react_kit.classroom.site.building import build_site


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("folder", type=Path, metavar="DIR", help="a new or empty folder")
    add("--lesson", action="extend", nargs="+", default=[], metavar="NN", help="default: all")
    add("--course", type=Path, metavar="DIR", help="the folder of your own lessons")
    add("--overwrite", action="store_true", help="replace the site that is in DIR")
    parser.epilog = "Building needs npm and a network. The site needs only a static file server."


def run(options: argparse.Namespace) -> int:
    folder = options.folder.expanduser()
    assignments = find_assignments(options.lesson, options.course)
    print("Building the site. This can take a minute.", flush=True)
    size, lacking = build_site(folder, assignments, options.overwrite)
    for name, module in lacking.items():
        print(f"{name} is there to read, not to run: a browser cannot import {module}.")
    lessons = "1 lesson" if len(assignments) == 1 else f"{len(assignments)} lessons"
    print(f"Wrote {folder} ({size / 1e6:.1f} MB) with {lessons}. To try it, run:")
    print(f'  python -m http.server --bind 127.0.0.1 --directory "{folder}"')
    return 0
